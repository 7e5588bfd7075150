//! All of the crate's I/O.

mod sources;
pub(crate) mod targets;
mod tensors;
mod text;
mod weights;

pub(crate) use sources::{Access, Sources};
pub use tensors::TensorFile;
pub(crate) use tensors::TensorFiles;
pub(crate) use text::{Format, list_graphs, read_input, read_text};
pub(crate) use weights::Weights;
