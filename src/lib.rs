//! WebNN graphs, checked at compile time.

pub use wg_core::*;
