//! `cargo wg`, run as a user runs it.

mod commands;
mod common;
mod fmt;
mod lsp;
mod page;
mod released;
mod run;
mod test;
#[cfg(unix)]
mod weights;
mod writing;
