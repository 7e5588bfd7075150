//! Notes what the graph's names came to, for an editor or for documentation.

use super::Evaluator;
use crate::diagnostic::Locator;
use crate::graph::{Definition, Naming};
use crate::ide::Trace;

impl Evaluator<'_> {
    /// Variables and parameters were noted as they were bound.
    pub(super) fn complete(&self, trace: &mut Trace) {
        let graph = self.builder.graph();
        for value in graph.values.iter().filter(|value| value.naming == Naming::Written) {
            let Some(span) = self.origins.span(value.place.origin, value.place.part) else {
                continue;
            };
            value.ty.iter().for_each(|ty| trace.record(span, ty, true));
            if value.definition == Definition::Input {
                trace.inputs.insert(value.name.to_string(), span.start);
            }
        }
        for output in &graph.outputs {
            let (name, ty) = (self.outputs.get(&output.name), graph[output.value].ty.as_ref());
            name.zip(ty).into_iter().for_each(|(name, ty)| trace.record(*name, ty, true));
        }
        trace.outputs.extend(self.outputs.iter().map(|(name, span)| (name.clone(), span.start)));
    }
}
