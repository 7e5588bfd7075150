//! Reads text and JSON, and drives the builder with what they say.

pub(crate) mod draft;
pub(crate) mod glossary;
pub(crate) mod graph_json;
pub(crate) mod json;
mod names;
pub(crate) mod source_map;
pub(crate) mod text;

use crate::diagnostic::Report;
use crate::graph::Graph;
use crate::source::Origin;

/// What a front end hands to the checks of the whole graph.
pub(crate) struct Built {
    pub graph: Graph,
    pub report: Report,
    /// Where outputs are, or would be, written.
    pub outputs_block: Origin,
    /// No error kept a part of the text from being run.
    pub is_whole: bool,
}
