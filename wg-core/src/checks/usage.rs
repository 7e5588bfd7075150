//! Checks the outputs, and finds what none of them needs.

use crate::diagnostic::{Code, Diagnostic, Quoted, Report, count};
use crate::graph::{Definition, Graph, Naming, Needed, Output, Value, ValueId};
use crate::source::{Origin, Part};

/// What gets the warning `unused`. Converters leave hundreds of constants that nothing reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unused {
    Nothing,
    Nodes,
    Anything,
}

/// `block` is where outputs would be written.
pub(crate) fn check_outputs(graph: &Graph, block: Origin, report: &mut Report) {
    // After a slip, the outputs may just be among what was skipped.
    if graph.json.outputs.is_empty() && !report.has(Code::Syntax) {
        let error = Diagnostic::new(Code::NoOutputs, "the graph has no outputs")
            .at(block.whole())
            .advise("name a result, as in `outputs { y; }`, or add `allow(no_outputs)`");
        report.add(error);
    }
    for Output { name, value, origin } in &graph.outputs {
        if name.is_empty() {
            let error = Diagnostic::new(Code::InvalidName, "an output's name cannot be empty");
            report.add(error.at(origin.whole()));
        }
        let value = &graph[*value];
        let kind = match value.definition {
            Definition::Input => "an input",
            Definition::Constant => "a constant",
            Definition::Result(_) => continue,
        };
        let shown = if value.naming == Naming::Written { &*value.name } else { name };
        let message = format!("{} is {kind}, which browsers refuse as an output", Quoted(shown));
        let warning = Diagnostic::new(Code::PassthroughOutput, message).at(origin.whole());
        report.add(warning.advise("export a copy that `identity` makes"));
    }
}

/// For a graph with a target. Its unused constants and nodes do no harm there.
pub(crate) fn warn_unused_inputs(graph: &Graph, report: &mut Report) {
    if graph.outputs.is_empty() {
        return;
    }
    let needed = Needed::by_outputs(graph);
    for id in graph.value_ids() {
        let value = &graph[id];
        if value.definition == Definition::Input && !needed.has_value(id) {
            let message = format!("no output needs {}", Quoted(&value.name));
            let warning = Diagnostic::new(Code::Unused, message)
                .at(value.place)
                .advise("remove it, or add `allow(unused)`")
                .note("a browser drops such an input, and then refuses to be given it");
            report.add(warning);
        }
    }
}

/// One warning for each loose end, and none for what only that end needs.
pub(crate) fn warn_unused(graph: &Graph, unused: Unused, report: &mut Report) {
    // With `no_outputs` waived, everything would be unused.
    if unused == Unused::Nothing || graph.outputs.is_empty() {
        return;
    }
    let mut needed = Needed::by_outputs(graph);
    for id in graph.value_ids().rev() {
        let is_fine = match graph[id].producer() {
            // A node that is kept for one result has made them all.
            Some(node) => needed.has_node(node),
            None => unused == Unused::Nodes || needed.has_value(id),
        };
        if is_fine {
            continue;
        }
        let reached = needed.add(graph, id, &|_| false);
        let is_written = |id: &&ValueId| graph[**id].naming == Naming::Written;
        let others = reached[1..].iter().filter(is_written).count();
        let (Value { name, naming, .. }, place) = match graph[id].producer().map(|n| &graph[n]) {
            Some(node) if node.results().len() > 1 => {
                (&graph[node.results().next().unwrap_or(id)], node.origin.part(Part::Results))
            }
            _ => (&graph[id], graph[id].place),
        };
        let mut message = match naming {
            Naming::Written => format!("no output needs {}", Quoted(name)),
            Naming::Generated => "no output needs this".to_owned(),
        };
        if others > 0 {
            let sources = if others == 1 { "value".to_owned() } else { count(others, "value") };
            message += &format!(", nor the {sources} that it is computed from");
        }
        let warning = Diagnostic::new(Code::Unused, message).at(place);
        report.add(warning.advise("remove it, or add `allow(unused)`"));
    }
}
