//! What a graph needs of its dynamic sizes, and whether any sizes meet it all.

mod condition;
mod display;
mod group;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use condition::Condition;
pub(crate) use display::summary;
pub(crate) use group::{Group, Outcome};
pub(crate) use solver::Fuel;
