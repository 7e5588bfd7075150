//! The target `rustnn-0.6`: builds the graph again, with each call that rustnn would get wrong
//! replaced by calls that mean the same to any engine, or else refused.

mod call;
mod faults;
mod names;
mod numbers;
mod recurrent;
mod windows;
mod writer;

use std::mem::take;

use call::Refusal;
use names::Names;
use writer::Writer;

use crate::checks::targets::{RUSTNN, lacks};
use crate::diagnostic::{Diagnostic, Report, clip};
use crate::graph::{Definition, Graph};

/// `graph` has no errors.
pub(crate) fn adapt(graph: &mut Graph, report: &mut Report) {
    let names = Names::plan(graph, report);
    let mut writer = Writer::new(graph, names, report.alike());
    let (mut inputs, mut consts) = (take(&mut graph.json.inputs), take(&mut graph.json.consts));
    for id in graph.value_ids() {
        let value = &graph[id];
        match value.definition {
            Definition::Input => {
                if let Some(input) = inputs.remove(&*value.name) {
                    writer.keep_input(value, input);
                }
            }
            Definition::Constant => {
                if let Some(constant) = consts.remove(&*value.name) {
                    report.take(writer.keep_constant(value, constant));
                }
            }
            Definition::Result(node) if graph[node].results().next() == Some(id) => {
                let written = &graph.json.nodes[node.0];
                if let Err(refusal) = writer.keep_node(written, graph[node].origin, value.naming) {
                    let error = refusal.explain().about(clip(&written.op));
                    report.add(error.at(graph[node].origin.whole()));
                }
                graph[node].results().for_each(|result| writer.keep_assertion(&graph[result]));
            }
            Definition::Result(_) => {}
        }
    }
    for output in &graph.outputs {
        let kept = writer.keep_output(output, &graph[output.value].name);
        report.take(kept.map_err(|refusal| refusal.explain().at(output.origin.whole())));
    }
    // The conditions on dynamic sizes stay those of the graph as it was written.
    let (symbols, whereabouts) = (take(&mut graph.symbols), take(&mut graph.whereabouts));
    *graph = writer.finish();
    (graph.symbols, graph.whereabouts) = (symbols, whereabouts);
}

impl Refusal {
    fn explain(self) -> Diagnostic {
        let error = lacks(RUSTNN, &self.lacks).advise(self.way_round);
        self.found.into_iter().fold(error, Diagnostic::note)
    }
}
