//! `GraphJson` and its parts: what a graph is, apart from whether it is right.

mod case;
mod data_type;
mod graph_json;
#[cfg(any(feature = "webnn-graph-03", feature = "webnn-graph-04"))]
mod interop;
mod mismatch;
mod number;
mod tensor;

pub use case::Case;
pub(crate) use case::Tolerance;
pub use data_type::DataType;
pub(crate) use data_type::element_count;
pub use graph_json::{
    ConstDecl, ConstInit, Dimension, DynamicDimension, GraphJson, Node, OperandDesc,
};
pub(crate) use graph_json::{FORMAT, OPERAND_KEYS};
pub use mismatch::Mismatch;
pub(crate) use number::{BadNumber, Filler, Number, pack};
pub use tensor::{Tensor, Tensors};
