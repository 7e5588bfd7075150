//! All of the crate's I/O.

mod graphs;
mod sources;
pub(crate) mod targets;
mod tensors;

pub(crate) use graphs::{Format, list_graphs};
#[cfg(feature = "editor")]
pub(crate) use sources::Used;
pub(crate) use sources::{Access, Sources};
pub use tensors::TensorFile;
pub(crate) use tensors::TensorFiles;
pub(crate) use wg_runtime::text_file::{cannot_open, read_input, read_text};
pub(crate) use wg_runtime::weights::Files as Weights;
