//! The typed graph.

pub(crate) mod check;
pub(crate) mod draft;
pub(crate) mod place;
