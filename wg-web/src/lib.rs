#![doc = include_str!("../README.md")]

mod browser;
mod engine;
mod fetch;
mod replay;

pub use crate::engine::{Device, Engine};
pub use crate::fetch::{fetch, fetch_with_progress};
