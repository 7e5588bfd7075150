//! A graph on its way to the checker, with what `GraphJson` cannot say about it.

use std::collections::{BTreeMap, HashSet};

use crate::model::DataType;
use crate::model::{Dimension, GraphJson};

pub(crate) struct Draft {
    pub graph: GraphJson,
    pub hints: Hints,
}

#[derive(Default)]
pub(crate) struct Hints {
    /// By the index of the node and of its result.
    pub assertions: BTreeMap<(usize, usize), Assertion>,
    /// Names whose definitions were refused. Their uses stay quiet.
    pub failed_names: HashSet<String>,
    /// Nodes that were nested calls, so the user has never seen their names.
    pub nested_nodes: HashSet<usize>,
}

impl From<GraphJson> for Draft {
    fn from(graph: GraphJson) -> Self {
        let hints = Hints::default();
        Self { graph, hints }
    }
}

/// The type written after a result's name.
#[derive(Debug, Clone)]
pub(crate) struct Assertion {
    pub data_type: DataType,
    /// `None` stands for `_`.
    pub sizes: Vec<Option<Dimension>>,
    /// The checker found no type to hold it against, so it is the value's type.
    pub is_only_source: bool,
}
