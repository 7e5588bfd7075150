//! A graph that passed the checker, and what can be asked of it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use wg_runtime::Plan;

use crate::checks::sizes;
use crate::checks::suite::Suite;
use crate::checks::targets::Target;
use crate::checks::weights::Extents;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::driver::{Accepted, Opened, Pipeline};
use crate::emit::{dot, js};
use crate::files::Weights;
use crate::graph::{Graph, plan};
use crate::model::{Case, ConstInit, GraphJson};
use crate::passes;
use crate::types::TensorType;

/// A graph whose names, data types and shapes are right, with the type of each value.
///
/// The queries name a node by its index in `graph().nodes`. They share an index that the first
/// one builds in linear time.
#[derive(Clone)]
pub struct Checked {
    pub(crate) typed: Graph,
    warnings: Vec<Diagnostic>,
    /// Graphs made from this one are checked with the same allowances and targets.
    pub(super) allowed: Vec<Code>,
    targets: Vec<Target>,
    pub(crate) tests: Tests,
    /// They are made only when they are wanted.
    cases: OnceLock<Vec<Case>>,
}

#[derive(Clone)]
pub(crate) enum Tests {
    Checked(Arc<Suite>),
    /// A module's `cases`.
    Expanded(fn() -> Vec<Case>),
}

impl Checked {
    pub(crate) fn new(typed: Graph, warnings: Vec<Diagnostic>, pipeline: &Pipeline) -> Self {
        let (allowed, targets) = (pipeline.allowed.clone(), pipeline.targets.clone());
        Self {
            typed,
            warnings,
            allowed,
            targets,
            tests: Tests::Expanded(Vec::new),
            cases: OnceLock::new(),
        }
    }

    /// It takes in the weights, if the settings say so.
    pub(crate) fn of(
        Accepted { mut graph, extents, warnings, mut suite, .. }: Accepted,
        pipeline: &Pipeline,
        opened: &Opened,
    ) -> Result<Self, Diagnostics> {
        if let Some(weights) = opened.weights.as_ref().filter(|_| opened.embeds()) {
            for (graph, extents) in &mut suite.graphs {
                embed(weights, Arc::make_mut(graph), extents)?;
            }
            embed(weights, &mut graph.json, &extents)?;
        }
        suite.reference = Some(super::reference::run);
        Ok(Self { tests: Tests::Checked(Arc::new(suite)), ..Self::new(graph, warnings, pipeline) })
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
        self.typed[self.typed.value_or_output(value)?].ty.as_ref()
    }

    /// What a caller must keep to when choosing the dynamic sizes, beyond their maxima, such as
    /// `total = past + seq` or `h is even`. The wording may change between releases.
    pub fn conditions(&self) -> Vec<String> {
        sizes::conditions(&self.typed.symbols)
    }

    /// The `test` blocks that have data, in source order. A graph that
    /// [`specialize`](Self::specialize) or [`subgraph`](Self::subgraph) made has none.
    pub fn cases(&self) -> &[Case] {
        self.cases.get_or_init(|| match &self.tests {
            Tests::Checked(suite) => suite.cases(),
            Tests::Expanded(cases) => cases(),
        })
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

    /// The graph as an engine takes it: the specification's calls, with every default filled in.
    /// What no output needs is left out, inputs too.
    ///
    /// # Errors
    ///
    /// If a size is dynamic, there is no output, or an operator or option is not WebNN's.
    pub fn plan(&self) -> Result<Plan, Diagnostics> {
        plan::of(&self.typed)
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

    /// The graph with these dynamic sizes fixed, in inputs and in options, checked again.
    /// Those that follow from them are fixed too, and the others stay dynamic.
    ///
    /// # Errors
    ///
    /// If a name is unknown or given two sizes, if a size is 0 or past its maximum, or if the
    /// sizes break one of the graph's [`conditions`](Self::conditions).
    pub fn specialize(&self, sizes: &[(&str, u32)]) -> Result<Checked, Diagnostics> {
        let pipeline = self.pipeline();
        let fixed = pipeline.specialize(&self.typed, sizes)?;
        Ok(Self::new(fixed.graph, fixed.warnings, &pipeline))
    }

    /// The part of the graph that computes the outputs or values `to` from the values `from`.
    ///
    /// Each value of `from` that is needed becomes an input with its inferred type; a computed size
    /// such as `n + 1` becomes a dynamic size of that name. The part remembers what that stands for,
    /// and the [`conditions`](Self::conditions) of the nodes before the cut. Of the other inputs, the constants and
    /// the nodes, only those that `to` needs are kept, so an empty `from` prunes dead nodes.
    ///
    /// # Errors
    ///
    /// If a name is unknown, `to` is empty, or the type of a cut value is unknown.
    pub fn subgraph(&self, from: &[&str], to: &[&str]) -> Result<Checked, Diagnostics> {
        let pipeline = self.pipeline();
        let check = |earlier| Ok(pipeline.check_draft(earlier)?.graph);
        let part = pipeline.check_draft(passes::subgraph(&self.typed, from, to, &check)?)?;
        Ok(Self::new(part.graph, part.warnings, &pipeline))
    }

    /// What checks a graph that is made from this one.
    fn pipeline(&self) -> Pipeline<'static> {
        let (allowed, targets) = (self.allowed.clone(), self.targets.clone());
        Pipeline { allowed, targets, is_derived: true, ..Pipeline::default() }
    }
}

/// Replaces each `@weights` reference with its bytes.
fn embed(weights: &Weights, graph: &mut GraphJson, extents: &Extents) -> Result<(), Diagnostics> {
    for (key, constant) in &mut graph.consts {
        if let Some(extent) = extents.get(key) {
            let bytes = weights.read(extent).map_err(Diagnostics::single)?;
            constant.init = ConstInit::InlineBytes { bytes };
        }
    }
    Ok(())
}

impl fmt::Debug for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checked")
            .field("graph", self.graph())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
