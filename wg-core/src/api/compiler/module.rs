//! What only `wg_module!` asks for.

use super::{Blob, Compiled};
use crate::api::checked::Checked;
use crate::api::pipeline::{Accepted, Pipeline};
use crate::api::target_files::target;
use crate::checks::sizes;
use crate::emit::blob::{Terms, decode_recheck};
use crate::front::draft::Draft;
use crate::model::GraphJson;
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
pub fn recheck(graph: GraphJson, text: &str, bytes: &[u8]) -> Checked {
    let (Terms { allowed, targets }, assertions, manifest_offsets) = decode_recheck(text, bytes);
    let mut draft = Draft::from(graph);
    draft.hints.assertions = assertions;
    let targets = targets.iter().map(|(name, dump)| target(name, dump.as_deref()));
    let targets = targets.collect::<Result<_, _>>().expect("the targets were read at build time");
    let pipeline = Pipeline { allowed, targets, ..Pipeline::default() };
    let Accepted { mut graph, warnings, .. } =
        pipeline.check_draft(draft).expect("the graph was checked at build time");
    graph.manifest_offsets = manifest_offsets;
    Checked::new(graph, warnings, pipeline)
}
