//! The checker: names, then declarations, then each node's types.

mod declarations;
mod names;
mod nodes;
mod respell;
mod usage;

use std::collections::BTreeMap;

use crate::diagnostic::Report;
use crate::graph::draft::{Assertion, Draft};
use crate::graph::place::Locator;
use crate::model::{GraphJson, Node};
use crate::types::Symbols;
use crate::types::TensorType;

/// A graph in standard spelling, with what was inferred about it. Whole only if nothing was refused.
#[derive(Clone)]
pub(crate) struct Analysis {
    pub graph: GraphJson,
    /// The type of each result of each node, in order.
    pub result_types: Vec<Option<TensorType>>,
    /// By the name of the value.
    pub assertions: BTreeMap<String, Assertion>,
}

impl Analysis {
    /// The inputs, the constants, then each node's results, with their types.
    pub(crate) fn values(&self) -> impl Iterator<Item = (&String, Option<TensorType>)> {
        let GraphJson { inputs, consts, nodes, .. } = &self.graph;
        let inputs = inputs.iter().map(|(name, input)| (name, Some(TensorType::of_input(input))));
        let consts = consts.iter().map(|(name, decl)| (name, Some(TensorType::of_const(decl))));
        let results = nodes.iter().flat_map(Node::results).zip(self.result_types.iter().cloned());
        inputs.chain(consts).chain(results)
    }
}

pub(crate) fn analyze(
    draft: Draft,
    warn_unused: bool,
    locator: &Locator,
    report: &mut Report,
) -> Analysis {
    let Draft { graph, hints } = draft;
    let mut symbols = Symbols::default();
    let links = names::resolve(&graph, &hints, locator, report);
    let declared = declarations::check(&graph, &mut symbols, locator, report);
    let inferred =
        nodes::infer(&graph, &hints, &links, declared.types, &mut symbols, locator, report);
    usage::check_outputs(&graph, &links, locator, report);
    if warn_unused && !report.has_errors() {
        usage::warn_unused(&graph, &hints, &links, locator, report);
    }
    let mut analysis =
        Analysis { graph, result_types: inferred.result_types, assertions: inferred.assertions };
    respell::apply(&mut analysis, declared.filled, inferred.edits);
    analysis
}
