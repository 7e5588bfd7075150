//! Computes a plan as the WebNN specification says. Use it through `webnn_wg::reference`.
//!
//! A call is computed in `f64` or in exact integers, and rounded once to its type. The bits are the
//! same on every machine and in every profile. `families` has a function for each operator.

mod array;
mod cost;
mod engine;
mod families;
mod layout;
mod memory;
mod node;
mod open_rule;
mod product;
mod run;
mod wide;

pub use cost::{cost, total_cost};
pub use engine::Engine;
pub use families::has_operator;
pub use open_rule::OpenRule;
pub use run::{Computed, Watcher, compute, constant, run, watch};
