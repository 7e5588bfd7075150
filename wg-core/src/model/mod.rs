//! `GraphJson` and its parts: what a graph is, apart from whether it is right.

mod case;
mod constants;
mod draw;
mod graph_json;
#[cfg(any(feature = "webnn-graph-03", feature = "webnn-graph-04"))]
mod interop;
mod mismatch;
mod written;

pub use case::Case;
pub(crate) use case::{Tolerance, coordinates};
pub(crate) use constants::Filler;
pub(crate) use draw::Draw;
pub use graph_json::{
    ConstDecl, ConstInit, Dimension, DynamicDimension, GraphJson, Node, OperandDesc,
};
pub(crate) use graph_json::{FORMAT, OPERAND_KEYS};
pub(crate) use mismatch::Fault;
pub use mismatch::Mismatch;
pub(crate) use wg_runtime::element_count;
pub(crate) use wg_runtime::number::{BadNumber, Number, pack};
pub use wg_runtime::{DataType, Element, Tensor, Tensors};
pub(crate) use written::written;
