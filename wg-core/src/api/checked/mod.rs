//! A graph that passed the checker, and what can be asked of it.

mod queries;
mod specialize;
mod subgraph;

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use crate::api::pipeline::{Accepted, Pipeline};
use crate::checks::sizes;
use crate::checks::targets::Target;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::{dot, js};
use crate::front::draft::Draft;
use crate::graph::{Assertion, Graph, ValueId};
use crate::model::{Case, GraphJson};
use crate::types::{Symbols, TensorType};

/// A graph whose names, data types and shapes are right, with the type of each value.
///
/// The queries name a node by its index in `graph().nodes`. They share an index that the first
/// one builds in linear time.
#[derive(Clone)]
pub struct Checked {
    pub(crate) typed: Graph,
    warnings: Vec<Diagnostic>,
    /// Graphs made from this one are checked with the same allowances and targets.
    allowed: Vec<Code>,
    targets: Vec<Target>,
    pub(crate) cases: OnceLock<Vec<Case>>,
    /// Fills in the above, so that a module's cases are only built when they are wanted.
    pub(crate) make_cases: fn() -> Vec<Case>,
}

impl Checked {
    pub(crate) fn new(typed: Graph, warnings: Vec<Diagnostic>, pipeline: &Pipeline) -> Self {
        let (allowed, targets) = (pipeline.allowed.clone(), pipeline.targets.clone());
        Self { typed, warnings, allowed, targets, cases: OnceLock::new(), make_cases: Vec::new }
    }

    /// The graph, with any spelling that rustnn would misread replaced by the standard one.
    pub fn graph(&self) -> &GraphJson {
        &self.typed.json
    }

    /// [`graph`](Self::graph), by value.
    pub fn into_graph(self) -> GraphJson {
        self.typed.json
    }

    /// The type of an input, a constant or a node's result; failing that, of the output with this
    /// name. `None` if there is no such name, or if an unknown operator hides the type.
    pub fn type_of(&self, value: &str) -> Option<&TensorType> {
        self.typed[self.value(value)?].ty.as_ref()
    }

    /// What a caller must keep to when choosing the dynamic sizes, beyond their maxima, such as
    /// `total = past + seq` or `h is even`. The wording may change between releases.
    pub fn conditions(&self) -> Vec<String> {
        sizes::conditions(&self.typed.symbols)
    }

    /// The `test` blocks that have data, in source order. A graph that
    /// [`specialize`](Self::specialize) or [`subgraph`](Self::subgraph) made has none.
    pub fn cases(&self) -> &[Case] {
        self.cases.get_or_init(self.make_cases)
    }

    /// The warnings, in source order.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings.iter()
    }

    /// The graph for Graphviz: operators in boxes, types on edges, inputs in blue, constants in
    /// grey and outputs in green. A name is shortened past 160 characters.
    pub fn to_dot(&self) -> String {
        dot::draw(&self.typed)
    }

    /// An ES module whose `build(context, weights)` builds the graph in a browser, with standard
    /// WebNN calls, and returns `{ graph, inputs, outputs }`.
    ///
    /// `weights` is an `ArrayBuffer` of the safetensors file, or of the `.weights` file if the
    /// graph was checked against a manifest. What no output needs is left out, inputs too.
    ///
    /// # Errors
    ///
    /// If a size is dynamic, there is no output, or an operator or option is not WebNN's.
    pub fn to_js(&self) -> Result<String, Diagnostics> {
        js::write(&self.typed)
    }

    /// The value with this name, or else the one that the output with this name exports.
    fn value(&self, name: &str) -> Option<ValueId> {
        self.typed.find(name).or_else(|| self.typed.find(self.graph().outputs.get(name)?))
    }

    /// The type assertions, by the name of the value.
    fn assertions(&self) -> HashMap<String, Assertion> {
        let values = self.typed.values.iter();
        values
            .filter_map(|value| Some((value.name.to_string(), *value.assertion.clone()?)))
            .collect()
    }

    /// Checks a graph that was made from this one.
    fn check_derived(
        &self,
        graph: GraphJson,
        assertions: HashMap<String, Assertion>,
        symbols: Symbols,
    ) -> Result<Self, Diagnostics> {
        let mut draft = Draft { symbols, ..Draft::from(graph) };
        draft.hints.assertions = assertions;
        let (allowed, targets) = (self.allowed.clone(), self.targets.clone());
        let pipeline = Pipeline { allowed, targets, ..Pipeline::default() };
        let Accepted { mut graph, warnings, .. } = pipeline.check_draft(draft)?;
        graph.manifest_offsets.clone_from(&self.typed.manifest_offsets);
        Ok(Self::new(graph, warnings, &pipeline))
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
