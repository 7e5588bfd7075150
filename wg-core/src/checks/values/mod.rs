//! Warns of numbers that are certain to go wrong. Only data in the text is looked at, and what
//! nodes compute from that alone.

mod elements;
mod infinities;
mod known;
mod operands;
mod softmax;

pub(crate) use softmax::warn_of_lone_elements;

use self::known::Known;
use super::work::Work;
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::{Definition, Graph, Naming, NodeId, ValueId};
use crate::model::{ConstDecl, DataType, Number};
use crate::ops::{Argument, Arguments};
use crate::source::Part;

pub(crate) fn check(graph: &Graph, work: &Work, report: &mut Report) {
    if report.allows(Code::SuspectValue) {
        return;
    }
    for value in &graph.values {
        if value.definition == Definition::Constant
            && value.ty.as_ref().is_some_and(|ty| ty.data_type == DataType::Float16)
            && let Some(number) = graph.json.consts.get(&*value.name).and_then(ConstDecl::scalar)
            && let Some(warning) = number.vanishing(DataType::Float16)
        {
            report.add(warning.at(value.place.origin.part(Part::Init)));
        }
    }
    let mut known = Known::new(graph, work, !report.has_errors());
    for (index, node) in graph.nodes.iter().enumerate() {
        let id = NodeId(index);
        let is_constant = known.pass(id);
        // Without a result's type, the call was refused or its operands were never compared.
        let result = node.results().next().and_then(|id| graph[id].ty.as_ref());
        let (Some(arguments), Some(result)) = (&node.arguments, result) else {
            continue;
        };
        let mut found = Findings { graph, id, report, is_empty: true };
        if result.data_type == DataType::Float16 {
            f16_options(arguments, &mut found);
        }
        if is_constant && found.is_empty {
            infinities::made(&mut known, id, &mut found);
        }
        if found.is_empty {
            operands::check(&mut known, node, arguments, &mut found);
        }
        match arguments.op.name {
            "mul" if found.is_empty => infinities::multiplied(&mut known, node, &mut found),
            "softmax" => softmax::check(&mut known, node, arguments.axis("axis"), &mut found),
            _ => {}
        }
        // A fault is told at the first node that shows it.
        if !found.is_empty {
            known.forget(id);
        }
    }
}

/// Takes the warnings about one node.
struct Findings<'a> {
    graph: &'a Graph,
    id: NodeId,
    report: &'a mut Report,
    is_empty: bool,
}

impl Findings<'_> {
    fn add(&mut self, warning: Diagnostic, part: Part<'static>) {
        self.add_at(self.id, warning, part);
    }

    /// For a fault that only shows at this node, but is to be mended at an earlier one.
    fn add_at(&mut self, id: NodeId, warning: Diagnostic, part: Part<'static>) {
        let warning = warning.about(&self.graph.json.nodes[id.0].op);
        self.report.add(warning.at(self.graph[id].origin.part(part)));
        self.is_empty = false;
    }
}

fn suspect(message: String) -> Diagnostic {
    Diagnostic::new(Code::SuspectValue, message)
}

/// A warning that starts with what a constant value holds, and shows where that is defined.
fn holds(graph: &Graph, id: ValueId, what: std::fmt::Arguments) -> Diagnostic {
    let (value, name) = (&graph[id], Quoted(&graph[id].name));
    match value.naming {
        Naming::Written => suspect(format!("{name} holds {what}"))
            .related(value.place, format!("{name} is defined")),
        Naming::Generated => suspect(format!("this constant holds {what}")),
    }
}

/// A float is narrowed, since one that was widened from `f32` has digits that nobody wrote.
fn shown(number: Number) -> String {
    match (number, number.to_f64() as f32) {
        (Number::Integer(integer), _) => integer.to_string(),
        (_, float) if float.is_infinite() => number.to_string(),
        (_, float) if float.abs() >= 1e6 => format!("{float:e}"),
        (_, float) => format!("{float:?}"),
    }
}

/// For a call whose result is `f16`.
fn f16_options(arguments: &Arguments, found: &mut Findings) {
    for (param, value) in arguments.op.params.iter().zip(&arguments.values) {
        let &(Some(key), Argument::Number(number)) = value else {
            continue;
        };
        let warning = if number.is_finite() && !number.cast(DataType::Float16).is_finite() {
            let message = format!("`{key}` is {}, which becomes infinite in f16", shown(number));
            Some(number.offer_limit(DataType::Float16, suspect(message)))
        } else {
            let warning = number.vanishing(DataType::Float16).filter(|_| param.is_guard);
            warning.map(|warning| warning.about(format_args!("`{key}`")))
        };
        if let Some(warning) = warning.filter(|_| (param.is_used)(arguments)) {
            found.add(warning, Part::Value(key));
        }
    }
}
