//! A graph as its reader left it.

use super::Graph;
use crate::diagnostic::Report;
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
