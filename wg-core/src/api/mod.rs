//! What users and the macro call. Nothing else in the crate does I/O.

pub(crate) mod checked;
pub mod command;
pub mod compiler;
mod entry_points;
pub(crate) mod files;
mod fixtures;
#[cfg(feature = "format")]
pub mod format;
pub(crate) mod options;
pub(crate) mod pipeline;
mod sources;
mod target_files;
mod weights_files;

pub use checked::Checked;
pub use entry_points::{check, check_file, check_json, check_with, parse_wg_text};
pub use options::Options;
