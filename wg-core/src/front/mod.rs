//! Reads JSON, and drives the builder with what it says.

pub(crate) mod draft;
pub(crate) mod graph_json;
pub(crate) mod json;
pub(crate) mod source_map;
