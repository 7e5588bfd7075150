//! Sizes, what is known about them, and tensor types.

mod size;
mod symbols;
mod tensor_type;

pub(crate) use size::{Size, Verdict};
pub(crate) use symbols::{Symbols, check_maximum, dynamic_in_v1};
pub use tensor_type::TensorType;
