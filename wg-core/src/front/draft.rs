//! A `GraphJson` on its way to the builder, with what it cannot say about itself.

use std::collections::HashMap;

use crate::graph::Assertion;
use crate::model::GraphJson;
use crate::types::Symbols;

pub(crate) struct Draft {
    pub graph: GraphJson,
    pub hints: Hints,
    /// What is known of the sizes from the graph that this one was made from.
    pub symbols: Symbols,
}

#[derive(Default)]
pub(crate) struct Hints {
    /// By the name of the value.
    pub assertions: HashMap<String, Assertion>,
}

impl From<GraphJson> for Draft {
    fn from(graph: GraphJson) -> Self {
        Self { graph, hints: Hints::default(), symbols: Symbols::default() }
    }
}
