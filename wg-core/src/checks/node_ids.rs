//! Warns of two nodes with one `id`. Only JSON can have them: there, `outputs` names the results.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::Graph;

pub(crate) fn check(graph: &Graph, report: &mut Report) {
    let nodes = &graph.json.nodes;
    // An id that also names a result is already held to being unique.
    if nodes.iter().all(|node| node.results().first() == Some(&node.id)) {
        return;
    }
    let mut firsts = HashMap::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let first = *firsts.entry(&node.id).or_insert(index);
        if first != index && nodes[first].results() != node.results() {
            let id = Quoted(&node.id);
            let message = format!("nodes {first} and {index} both have the id {id}");
            let warning = Diagnostic::new(Code::DuplicateId, message)
                .at(graph.nodes[index].origin.whole())
                .related(graph.nodes[first].origin.whole(), "the first is")
                .advise("give each its own; webnn-graph's validator refuses such a graph");
            report.add(warning);
        }
    }
}
