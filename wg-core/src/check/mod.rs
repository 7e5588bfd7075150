//! The checker: names, then declarations, then each node's types.

mod declarations;
mod names;
mod nodes;
mod respell;
mod usage;

use std::collections::HashMap;

use crate::diagnostic::Report;
use crate::draft::{Assertion, Draft};
use crate::graph::GraphJson;
use crate::place::Locator;
use crate::symbols::Symbols;
use crate::tensor_type::TensorType;

/// A graph in standard spelling, with what was inferred about it. Whole only if nothing was refused.
#[derive(Clone)]
pub(crate) struct Analysis {
    pub graph: GraphJson,
    /// The type of each result of each node, in order.
    pub result_types: Vec<Option<TensorType>>,
    /// The assertions that are the only source of a value's type.
    pub given_types: HashMap<String, Assertion>,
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
        Analysis { graph, result_types: inferred.result_types, given_types: inferred.given_types };
    respell::apply(&mut analysis, declared.filled, inferred.edits);
    analysis
}
