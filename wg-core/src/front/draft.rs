//! A `GraphJson` on its way to the builder, with what it cannot say about itself.

use std::collections::{BTreeMap, HashMap};

use crate::graph::{Assertion, Graph, Whereabouts};
use crate::model::GraphJson;
use crate::types::Symbols;

pub(crate) struct Draft {
    pub graph: GraphJson,
    pub hints: Hints,
    /// What is known of the sizes from the graph that this one was made from.
    pub symbols: Symbols,
    /// As that graph has them.
    pub whereabouts: BTreeMap<String, Whereabouts>,
}

#[derive(Default)]
pub(crate) struct Hints {
    /// By the name of the value.
    pub assertions: HashMap<String, Assertion>,
}

impl From<GraphJson> for Draft {
    fn from(graph: GraphJson) -> Self {
        let (hints, symbols, whereabouts) = Default::default();
        Self { graph, hints, symbols, whereabouts }
    }
}

impl Draft {
    /// For `graph`, which was made from `old` and has its type assertions.
    pub(crate) fn derived(old: &Graph, graph: GraphJson, symbols: Symbols) -> Self {
        let mut hints = Hints::default();
        for value in &old.values {
            if let Some(assertion) = &value.assertion {
                hints.assertions.insert(value.name.to_string(), (**assertion).clone());
            }
        }
        Self { graph, hints, symbols, whereabouts: old.whereabouts.clone() }
    }
}
