//! What users call.

mod checked;
pub mod command;
mod entry_points;
pub mod expansion;
mod locate;
mod lone_node;
mod once;
mod queries;
mod reference;

pub use checked::Checked;
pub use entry_points::{check, check_file, check_json, check_with, parse_wg_text};
pub use locate::{Culprit, locate};
pub use once::once;
pub use reference::run;
