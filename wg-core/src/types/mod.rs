//! Sizes, what is known about them, and tensor types.

pub(crate) mod conditions;
mod inheritance;
mod needs;
mod size;
mod symbols;
mod tensor_type;

pub(crate) use conditions::Condition;
pub(crate) use inheritance::Fixed;
pub(crate) use needs::{Cause, KeptAxis, Need, Relation, Restatement};
pub(crate) use size::{Size, Symbol, Verdict};
pub(crate) use symbols::{Name, Role, Symbols, check_maximum, dynamic_in_v1};
pub use tensor_type::TensorType;
