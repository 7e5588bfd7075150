//! Checks the outputs, and finds what none of them needs.

use super::names::Links;
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::draft::Hints;
use crate::graph::place::{Locator, NodePart, Place};
use crate::model::GraphJson;

pub(super) fn check_outputs(
    graph: &GraphJson,
    links: &Links,
    locator: &Locator,
    report: &mut Report,
) {
    // After a slip, the outputs may just be among what was skipped.
    if graph.outputs.is_empty() && !report.has(Code::Syntax) {
        let error = Diagnostic::new(Code::NoOutputs, "the graph has no outputs")
            .at(locator.span(Place::Outputs))
            .help("name a result, as in `outputs { y; }`, or add `allow(no_outputs)`");
        report.add(error);
    }
    for &(name, id) in &links.outputs {
        let span = || locator.span(Place::Output(name));
        if name.is_empty() {
            report.add(
                Diagnostic::new(Code::InvalidName, "an output's name cannot be empty").at(span()),
            );
        }
        let value = &links.values[id];
        let kind = match value.definition {
            Place::Input(..) => "an input",
            Place::Node(index, _) if graph.nodes[index].op != "constant" => continue,
            _ => "a constant",
        };
        let message =
            format!("{} is {kind}, which browsers refuse as an output", Quoted(value.name));
        let warning = Diagnostic::new(Code::PassthroughOutput, message).at(span());
        report.add(warning.help("export a copy that `identity` makes"));
    }
}

pub(super) fn warn_unused(
    graph: &GraphJson,
    hints: &Hints,
    links: &Links,
    locator: &Locator,
    report: &mut Report,
) {
    // With `no_outputs` waived, everything would be unused.
    if graph.outputs.is_empty() {
        return;
    }
    let mut is_needed = vec![false; links.values.len()];
    for &(_, id) in &links.outputs {
        is_needed[id] = true;
    }
    let mut warn = |name: &str, place| {
        let warning = Diagnostic::new(Code::Unused, format!("no output needs {}", Quoted(name)));
        report.add(warning.at(locator.span(place)).help("remove it, or add `allow(unused)`"));
    };
    for (index, node) in links.nodes.iter().enumerate().rev() {
        if is_needed[node.results.clone()].contains(&true) {
            for id in links.uses(index).iter().filter_map(|used| used.value) {
                is_needed[id] = true;
            }
        } else if !hints.nested_nodes.contains(&index) {
            warn(&graph.nodes[index].id, Place::Node(index, NodePart::Results));
        }
    }
    let declared = graph.inputs.len() + graph.consts.len();
    for (value, is_needed) in links.values[..declared].iter().zip(is_needed) {
        if !is_needed {
            warn(value.name, value.definition);
        }
    }
}
