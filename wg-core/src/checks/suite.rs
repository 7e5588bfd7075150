//! A graph's tests with data, once they are checked.

use std::ops::Range;
use std::sync::Arc;

use super::weights::Extents;
use crate::model::{Case, GraphJson, Tensors, Tolerance};

#[derive(Default)]
pub(crate) struct Suite {
    /// Each has static sizes. Beside it is where its weights are.
    pub graphs: Vec<(GraphJson, Extents)>,
    pub cases: Vec<StoredCase>,
}

/// A [`Case`] whose graph is an index, so that weights go into each graph only once.
pub(crate) struct StoredCase {
    pub name: String,
    /// Where the name is in the graph's text.
    pub range: Range<usize>,
    pub graph: usize,
    pub inputs: Tensors,
    pub expected: Tensors,
    pub tolerance: Tolerance,
}

impl Suite {
    pub(crate) fn into_cases(self) -> Vec<Case> {
        let graphs = Vec::from_iter(self.graphs.into_iter().map(|(graph, _)| Arc::new(graph)));
        let case = |StoredCase { name, graph, inputs, expected, tolerance, .. }| {
            Case::new(name, graphs[graph].clone(), inputs, expected, tolerance)
        };
        self.cases.into_iter().map(case).collect()
    }
}
