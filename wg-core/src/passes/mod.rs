//! Each pass takes a valid graph and gives another.

pub(crate) mod rustnn;
mod specialize;
mod subgraph;

pub(crate) use specialize::{SamePlaces, mark_if_partly_fixed, specialize};
pub(crate) use subgraph::subgraph;
