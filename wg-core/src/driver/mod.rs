//! Runs the stages, for the macro and for the API.

pub mod compiler;
#[cfg(feature = "format")]
pub mod format;
mod opened;
mod options;
mod pipeline;
mod text;

pub(crate) use opened::Opened;
pub(crate) use options::Embed;
pub use options::Options;
pub use pipeline::Place;
pub(crate) use pipeline::{Accepted, Pipeline};
