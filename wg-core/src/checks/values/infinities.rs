//! Finds where a NaN or an infinity comes about that nobody wrote.

use std::rc::Rc;

use super::elements::Elements;
use super::known::Known;
use super::{Findings, holds, shown, suspect};
use crate::diagnostic::{Diagnostic, list};
use crate::graph::{Call, NodeId, TypedNode};
use crate::model::{DataType, coordinates};
use crate::ops::Argument;
use crate::source::Part;

/// For a node whose operands may all be known.
pub(super) fn made(known: &mut Known, id: NodeId, found: &mut Findings) {
    let Some(call) = known.graph.call(id) else { return };
    let is_infinite = |(key, argument): &(Option<_>, Argument)| {
        key.is_some() && matches!(argument, Argument::Number(number) if !number.is_finite())
    };
    if call.result.ty.data_type.integer_range().is_some()
        || call.op.only_moves_data()
        || call.values.iter().any(is_infinite)
    {
        return;
    }
    for port in call.results() {
        if known.extremes(port.value).is_some_and(|all| !all.are_finite())
            && let Some(result) = known.elements(port.value)
            && let Some(warning) = from_finite_numbers(known, &call, &result)
        {
            return found.add(warning, Part::Whole);
        }
    }
}

fn from_finite_numbers(known: &mut Known, call: &Call, result: &Elements) -> Option<Diagnostic> {
    let is_pointwise = call.op.is_pointwise();
    let mut operands: Vec<Rc<Elements>> = Vec::new();
    for (_, port) in call.operands() {
        // Otherwise any element of an operand may have a part in any of the result.
        if !is_pointwise && !known.extremes(port.value)?.are_finite() {
            return None;
        }
        operands.extend(known.elements(port.value).filter(|_| is_pointwise));
    }
    let sources = |index| operands.iter().map(move |it| it.broadcast_at(index, &result.shape));
    let length = operands.iter().map(|it| it.stored()).fold(result.stored(), usize::max);
    let is_made = |&index: &usize| {
        !result.at(index).is_finite() && sources(index).all(|source| source.is_finite())
    };
    let index = (0..length).find(is_made)?;

    let mut message = format!("this gives {}", shown(result.at(index)));
    if length > 1 {
        let shape = Vec::from_iter(result.shape.iter().map(|&size| size as usize));
        message += &format!(" at {}", list(coordinates(index, &shape)));
    }
    let warning = suspect(match is_pointwise {
        true => {
            format!("{message}, from {}", Vec::from_iter(sources(index).map(shown)).join(" and "))
        }
        false => format!("{message}, from finite constants"),
    });
    let overflows =
        result.data_type == DataType::Float16 && result.at(index).to_f64().is_infinite();
    Some(match overflows {
        true => warning.advise("f16 holds only from -65504 to 65504; keep within that, or use f32"),
        false => warning.note("it depends only on constants, so it does on every run"),
    })
}

/// For a `mul`.
pub(super) fn multiplied(known: &mut Known, node: &TypedNode, found: &mut Findings) {
    let graph = known.graph;
    let Some(result) = node.results().next() else { return };
    if graph[result].ty.as_ref().is_none_or(|ty| ty.data_type.integer_range().is_some()) {
        return;
    }
    for operand in &node.operands {
        let Some(all) = known.extremes(operand.value) else { continue };
        let infinity = if all.has(f64::NEG_INFINITY) { f64::NEG_INFINITY } else { f64::INFINITY };
        // Where the other factor is known too, the product tells whether they meet.
        if all.has(infinity) && known.extremes(result).is_none_or(|product| product.has_nan) {
            let finite = if infinity < 0.0 { "-65504" } else { "65504" };
            let warning =
                holds(graph, operand.value, format_args!("{infinity}, and 0 times that is NaN"))
                    .advise(format_args!(
                        "use a finite number such as {finite}, or choose with `where`"
                    ));
            return found.add(warning, operand.part);
        }
    }
}
