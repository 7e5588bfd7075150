//! All of the crate's I/O.

mod sources;
pub(crate) mod targets;
mod tensors;
mod text;
mod weights;

pub(crate) use sources::{Access, Sources};
pub(crate) use tensors::{TensorFile, TensorFiles};
pub(crate) use text::{Format, read_input, read_text};
pub(crate) use weights::Weights;
