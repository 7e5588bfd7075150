#![doc = include_str!("../README.md")]

mod engine;
mod error;
mod prepare;

use std::panic::catch_unwind;

use webnn_wg::{GraphJson, Tensors};

use crate::error::Cause;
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
    engine::load_library()?;
    let cause = match catch_unwind(|| engine::compute(prepared, inputs)) {
        Ok(Ok(outputs)) => return Ok(outputs),
        Ok(Err(refusal)) => Cause::Refusal(refusal.to_string()),
        Err(payload) => Cause::panic(payload.as_ref()),
    };
    Err(cause.into())
}
