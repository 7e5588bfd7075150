//! Procedural macros behind the `webnn-wg` crate.
