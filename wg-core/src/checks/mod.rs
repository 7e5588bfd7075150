//! What needs the whole graph.

pub(crate) mod weights;
