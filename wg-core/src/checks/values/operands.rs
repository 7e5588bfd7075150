//! Holds a known operand to what its operator uses it for.

use super::elements::{Elements, Extremes};
use super::known::Known;
use super::{Findings, holds, shown};
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, TypedNode, ValueId};
use crate::model::{DataType, Number};
use crate::ops::{Arguments, Purpose};
use crate::types::TensorType;

pub(super) fn check(known: &mut Known, node: &TypedNode, call: &Arguments, found: &mut Findings) {
    for (declared, operand) in call.op.operands.iter().zip(&node.operands) {
        if let Some(purpose) = declared.purpose
            && let Some(warning) = misuse(known, node, operand.value, purpose)
        {
            found.add(warning, operand.part);
        }
    }
}

fn misuse(
    known: &mut Known,
    node: &TypedNode,
    id: ValueId,
    purpose: Purpose,
) -> Option<Diagnostic> {
    let graph = known.graph;
    let type_of = |id: ValueId| graph[id].ty.as_ref();
    let (input, result) = (type_of(node.operands[0].value)?, type_of(node.results().next()?)?);
    let is_integer = type_of(id)?.data_type.integer_range().is_some();
    match purpose {
        Purpose::Indices { axis } => {
            let axis = node.arguments.as_ref()?.axis(axis);
            outside(graph, id, known.elements(id)?.extremes(), input, axis)
        }
        Purpose::Coordinates => {
            let indices = known.elements(id)?;
            if *indices.shape.last()? as usize > input.rank() {
                return None;
            }
            let mut columns = indices.columns().iter().enumerate();
            columns.find_map(|(axis, column)| outside(graph, id, *column, input, axis))
        }
        Purpose::Scale => {
            let all = known.elements(id)?.extremes();
            let least = if all.has_nan { Number::Float(f64::NAN) } else { all.least };
            (all.has_nan || least.to_f64() <= 0.0).then(|| {
                holds(graph, id, format_args!("{}, but a scale must be positive", shown(least)))
            })
        }
        Purpose::Divisor => (is_integer && known.elements(id)?.extremes().has_zero)
            .then(|| holds(graph, id, format_args!("0, and an integer cannot be divided by it"))),
        Purpose::Converted if result.data_type.integer_range().is_some() => None,
        Purpose::Converted if is_integer => {
            let (to, integers) = (result.data_type, known.elements(id)?);
            let exact = if to == DataType::Float16 { 1 << 11 } else { 1 << f32::MANTISSA_DIGITS };
            // Sorting costs about as much as reading them eight times.
            let may_merge = known.extremes(id)?.largest.to_f64().abs() > f64::from(exact)
                && known.may_read(integers.stored().saturating_mul(8));
            let [a, b] = may_merge.then(|| merged(&integers, to))??;
            let both = shown(Number::Integer(a).cast(to));
            let warning =
                holds(graph, id, format_args!("{a} and {b}, which both become {both} in {to}"));
            Some(warning.note(format_args!("{to} holds every integer only up to {exact}")).advise(
                match to {
                    DataType::Float16 => "compute in f32, and cast the result to f16",
                    _ => "subtract what they have in common before the cast",
                },
            ))
        }
        // Real weights have a few tiny elements, and lose nothing by them.
        Purpose::Converted if result.data_type == DataType::Float16 => {
            let largest = known.elements(id)?.extremes().largest;
            largest.vanishing(DataType::Float16)?;
            Some(holds(graph, id, format_args!("{}, which becomes zero in f16", shown(largest))))
        }
        Purpose::Converted => None,
    }
}

/// The least two integers that are one number as a float.
fn merged(integers: &Elements, to: DataType) -> Option<[i128; 2]> {
    let mut sorted = Vec::with_capacity(integers.stored());
    for index in 0..integers.stored() {
        sorted.push(integers.at(index).whole()?);
    }
    sorted.sort_unstable();
    let cast = |integer| Number::Integer(integer).cast(to);
    let pair =
        sorted.windows(2).find(|pair| pair[0] != pair[1] && cast(pair[0]) == cast(pair[1]))?;
    Some([pair[0], pair[1]])
}

/// The warning for an index that is outside the axis, however large a dynamic size may be.
fn outside(
    graph: &Graph,
    id: ValueId,
    indices: Extremes,
    input: &TensorType,
    axis: usize,
) -> Option<Diagnostic> {
    let size = input.shape.get(axis)?.bounds().most;
    let is_outside =
        |index: &Number| index.whole().is_some_and(|index| !(-size..size).contains(&index));
    let index = [indices.most, indices.least].into_iter().find(is_outside)?;
    let warning =
        holds(graph, id, format_args!("{index}, which is outside axis {axis} of {input}"));
    let last = size - 1;
    Some(warning.advise(format_args!(
        "an index there is from 0 to {last}, or from -{size} to -1 to count from the end"
    )))
}
