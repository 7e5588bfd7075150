//! Each pass takes a valid graph and gives another.

pub(crate) mod rustnn;
mod specialize;
mod subgraph;

pub(crate) use specialize::specialize;
pub(crate) use subgraph::subgraph;
