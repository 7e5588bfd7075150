#![doc = include_str!("../README.md")]

mod compute;
mod engine;
mod error;
mod from_plan;
mod prepare;

use webnn_wg::{GraphJson, Tensors};

pub use crate::engine::Engine;
pub use crate::error::Error;
use crate::prepare::Prepared;

/// Builds a graph on rustnn with ONNX Runtime, runs it once on the CPU, and gives every output.
///
/// Dynamic sizes take their values from `inputs`.
///
/// # Errors
///
/// - An input is missing, unknown, or of the wrong data type or shape.
/// - The graph is not valid at these sizes, or has a constant without data.
/// - ONNX Runtime's library cannot be loaded.
/// - rustnn refuses the graph, or panics on it.
pub fn run(graph: &GraphJson, inputs: &Tensors) -> Result<Tensors, Error> {
    let prepared = Prepared::new(graph, inputs)?;
    compute::load_library()?;
    Ok(compute::guarded(|| compute::once(prepared, inputs))?)
}
