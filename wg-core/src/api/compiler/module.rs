//! What only `wg_module!` asks for.

use std::fmt::Debug;
use std::ops::Range;

use super::{Blob, Compiled};
use crate::api::checked::Checked;
use crate::api::pipeline::{Accepted, Pipeline};
use crate::api::target_files::target;
use crate::checks::sizes;
use crate::emit::blob::{Terms, decode_recheck};
use crate::front::draft::Draft;
use crate::model::{Case, GraphJson, Tensors};
use crate::types::TensorType;

/// An input or an output, with its type if that is known.
pub type Port<'a> = (&'a String, Option<TensorType>);

impl Compiled {
    /// The graph's name.
    pub fn name(&self) -> Option<&str> {
        self.graph.json.name.as_deref()
    }

    /// The graph's inputs.
    pub fn inputs(&self) -> Vec<Port<'_>> {
        let inputs = self.graph.json.inputs.iter();
        inputs.map(|(name, input)| (name, Some(TensorType::of_input(input)))).collect()
    }

    /// The graph's outputs.
    pub fn outputs(&self) -> Vec<Port<'_>> {
        let type_of = |value: &str| self.graph[self.graph.find(value)?].ty.clone();
        self.graph.json.outputs.iter().map(|(name, value)| (name, type_of(value))).collect()
    }

    /// What a caller must keep to when choosing the dynamic sizes.
    pub fn conditions(&self) -> Vec<String> {
        sizes::conditions(&self.graph.symbols)
    }

    /// The name of each test with data, and where that is in the graph's text.
    pub fn tests(&self) -> Vec<(&str, Range<usize>)> {
        self.suite.trials.iter().map(|trial| (trial.name.as_str(), trial.range.clone())).collect()
    }

    /// Those tests, for `decode_cases`.
    pub fn cases_blob(&self) -> Blob {
        Blob::of_suite(&self.suite)
    }

    /// What [`recheck`] needs beside the graph. `None` if the graph was not accepted as valid.
    pub fn recheck_blob(&self) -> Option<Blob> {
        Some(Blob::of_recheck(&self.graph, self.terms.as_ref()?))
    }
}

/// Checks a module's graph in the user's program, as the macro did.
///
/// # Panics
///
/// Only if this crate refuses a graph that it wrote itself.
pub fn recheck(graph: GraphJson, cases: fn() -> Vec<Case>, text: &str, bytes: &[u8]) -> Checked {
    let (Terms { allowed, targets }, assertions, manifest_offsets) = decode_recheck(text, bytes);
    let mut draft = Draft::from(graph);
    draft.hints.assertions = assertions;
    let targets = targets.iter().map(|(name, dump)| target(name, dump.as_deref()));
    let targets = targets.collect::<Result<_, _>>().expect("the targets were read at build time");
    let pipeline = Pipeline { allowed, targets, ..Pipeline::default() };
    let Accepted { mut graph, warnings, .. } =
        pipeline.check_draft(draft).expect("the graph was checked at build time");
    graph.manifest_offsets = manifest_offsets;
    let mut checked = Checked::new(graph, warnings, &pipeline);
    checked.make_cases = cases;
    checked
}

/// The body of a `#[test]`.
///
/// # Panics
///
/// If the engine fails, or gives other outputs than the case expects.
#[track_caller]
pub fn run_case<E: Debug>(
    case: &Case,
    run: impl FnOnce(&GraphJson, &Tensors) -> Result<Tensors, E>,
) {
    match run(case.graph(), case.inputs()).map(|outputs| case.verify(&outputs)) {
        Ok(Ok(())) => {}
        Ok(Err(mismatch)) => panic!("{mismatch}"),
        Err(error) => panic!("the runner failed on the test {:?}: {error:?}", case.name()),
    }
}
