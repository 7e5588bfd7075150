//! A graph that passed the checker, and what can be asked of it.

mod dot;
mod index;
mod queries;
mod specialize;
mod subgraph;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use self::index::{Index, Value};
use crate::api::pipeline::Pipeline;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::graph::check::Analysis;
use crate::graph::draft::{Assertion, Draft};
use crate::model::GraphJson;
use crate::types::TensorType;

/// A graph whose names, data types and shapes are right, with the type of each value.
///
/// The queries name a node by its index in `graph().nodes`. They share an index that the first
/// one builds in linear time.
#[derive(Clone)]
pub struct Checked {
    analysis: Analysis,
    warnings: Vec<Diagnostic>,
    /// Graphs made from this one are checked with the same allowances.
    allowed: Vec<Code>,
    index: OnceLock<Index>,
}

impl Checked {
    pub(crate) fn new(analysis: Analysis, warnings: Vec<Diagnostic>, allowed: Vec<Code>) -> Self {
        let index = OnceLock::new();
        Self { analysis, warnings, allowed, index }
    }

    /// The graph, with any spelling that rustnn would misread replaced by the standard one.
    pub fn graph(&self) -> &GraphJson {
        &self.analysis.graph
    }

    /// [`graph`](Self::graph), by value.
    pub fn into_graph(self) -> GraphJson {
        self.analysis.graph
    }

    /// The type of an input, a constant or a node's result; failing that, of the output with this
    /// name. `None` if there is no such name, or if an unknown operator hides the type.
    pub fn type_of(&self, value: &str) -> Option<&TensorType> {
        self.value(value)?.ty.as_ref()
    }

    /// The warnings, in source order.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings.iter()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.analysis))
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.index().value(self.value_name(name)?)
    }

    /// Checks a graph that was made from this one. `assertions` are by the name of the value.
    fn check_derived(
        &self,
        graph: GraphJson,
        assertions: &BTreeMap<String, Assertion>,
    ) -> Result<Self, Diagnostics> {
        let mut draft = Draft::from(graph);
        for (index, node) in draft.graph.nodes.iter().enumerate() {
            for (result, name) in node.results().iter().enumerate() {
                let assertion = assertions.get(name).map(|ty| ((index, result), ty.clone()));
                draft.hints.assertions.extend(assertion);
            }
        }
        let pipeline = Pipeline { allowed: self.allowed.clone(), ..Pipeline::default() };
        let outcome = pipeline.check_draft(draft);
        Ok(Self::new(outcome.analysis, outcome.verdict?, pipeline.allowed))
    }

    /// `name` if a value has it, or else the value that the output `name` exports.
    fn value_name<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        match self.index().value(name) {
            Some(_) => Some(name),
            None => self.graph().outputs.get(name).map(String::as_str),
        }
    }
}

impl fmt::Debug for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checked")
            .field("graph", self.graph())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
