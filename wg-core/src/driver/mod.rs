//! Runs the stages, for the macro and for the API.

pub mod compiler;
#[cfg(feature = "format")]
pub mod format;
mod options;
mod pipeline;
mod text;

pub use options::Options;
pub(crate) use pipeline::{Accepted, Outcome, Pipeline};
