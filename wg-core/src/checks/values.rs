//! Warns of constants and options that are certain to go wrong. Only inline data is looked at.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::{Definition, Graph, Naming, Operand, TypedNode, ValueId};
use crate::model::{ConstDecl, ConstInit, DataType, Number, element_count};
use crate::ops::{Argument, Arguments, Purpose};
use crate::source::Part;
use crate::types::TensorType;

pub(crate) fn check(graph: &Graph, report: &mut Report) {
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
    let mut checker = Checker { graph, extremes: HashMap::new() };
    for node in &graph.nodes {
        // Without a result's type, the call was refused or its operands were never compared.
        let result = node.results().next().and_then(|id| graph[id].ty.as_ref());
        let (Some(arguments), Some(result)) = (&node.arguments, result) else {
            continue;
        };
        let mut add = |warning: Diagnostic, part| {
            report.add(warning.about(arguments.op.name).at(node.origin.part(part)));
        };
        for (declared, operand) in arguments.op.operands.iter().zip(&node.operands) {
            let found =
                declared.purpose.and_then(|purpose| checker.operand(node, operand, purpose));
            found.into_iter().for_each(|warning| add(warning, operand.part));
        }
        if result.data_type == DataType::Float16 {
            f16_options(arguments).for_each(|(key, warning)| add(warning, Part::Value(key)));
        }
    }
}

fn suspect(message: String) -> Diagnostic {
    Diagnostic::new(Code::SuspectValue, message)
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

fn overflows_f16(number: Number) -> bool {
    number.is_finite() && !number.cast(DataType::Float16).is_finite()
}

const F16_RANGE: &str = "f16 holds from -65504 to 65504; write `inf` or `-inf` for an infinity";

/// The warnings for a call whose result is `f16`, each with its option's key.
fn f16_options(arguments: &Arguments) -> impl Iterator<Item = (&'static str, Diagnostic)> {
    arguments.op.params.iter().zip(&arguments.values).filter_map(|(param, value)| {
        let &(Some(key), Argument::Number(number)) = value else {
            return None;
        };
        let warning = if overflows_f16(number) {
            suspect(format!("`{key}` is {}, which becomes infinite in f16", shown(number)))
                .advise(F16_RANGE)
        } else {
            let warning = number.vanishing(DataType::Float16).filter(|_| param.is_guard)?;
            warning.about(format_args!("`{key}`"))
        };
        (param.is_used)(arguments).then_some((key, warning))
    })
}

/// Of some elements, those that are the first to go wrong in any use.
#[derive(Clone, Copy)]
struct Extremes {
    least: Number,
    most: Number,
    has_zero: bool,
    /// The finite one that is furthest from zero.
    largest: Number,
}

impl Extremes {
    fn of(first: Number, rest: impl Iterator<Item = Number>) -> Self {
        let mut all =
            Self { least: first, most: first, has_zero: false, largest: Number::Integer(0) };
        for number in std::iter::once(first).chain(rest) {
            let value = number.to_f64();
            if value < all.least.to_f64() || value.is_nan() {
                all.least = number;
            }
            if value > all.most.to_f64() {
                all.most = number;
            }
            if value.is_finite() && value.abs() > all.largest.to_f64().abs() {
                all.largest = number;
            }
            all.has_zero |= value == 0.0;
        }
        all
    }

    /// One for each column of the constant, read as rows of `columns` elements.
    fn by_column(constant: &ConstDecl, columns: usize) -> Vec<Self> {
        let ConstDecl { data_type, shape, init } = constant;
        if let ConstInit::InlineBytes { bytes } = init {
            let at = |index| Number::stored(bytes, *data_type, index);
            let column = |first| (first..element_count(shape) as usize).step_by(columns).map(at);
            return Vec::from_iter((0..columns).map(|first| Self::of(at(first), column(first))));
        }
        let scalar = constant.scalar().map(|number| number.cast(*data_type));
        scalar.map_or(Vec::new(), |number| vec![Self::of(number, std::iter::empty()); columns])
    }
}

struct Checker<'a> {
    graph: &'a Graph,
    /// By constant and number of columns, so that one with many users is read once.
    extremes: HashMap<(ValueId, usize), Vec<Extremes>>,
}

impl Checker<'_> {
    fn operand(
        &mut self,
        node: &TypedNode,
        operand: &Operand,
        purpose: Purpose,
    ) -> Option<Diagnostic> {
        let (graph, value) = (self.graph, &self.graph[operand.value]);
        let type_of = |id: ValueId| graph[id].ty.as_ref();
        let (data_type, result) = (value.ty.as_ref()?.data_type, type_of(node.results().next()?)?);
        let is_harmless = match purpose {
            Purpose::Divisor => data_type.integer_range().is_none(),
            Purpose::Converted => result.data_type != DataType::Float16,
            Purpose::Indices { .. } | Purpose::Coordinates | Purpose::Scale => false,
        };
        if is_harmless || value.definition != Definition::Constant {
            return None;
        }
        let constant = graph.json.consts.get(&*value.name)?;
        let input = type_of(node.operands[0].value)?;
        let columns = match purpose {
            Purpose::Coordinates => (*constant.shape.last()? as usize).min(input.rank()),
            _ => 1,
        };
        let read = || Extremes::by_column(constant, columns);
        let extremes = self.extremes.entry((operand.value, columns)).or_insert_with(read);
        let first = *extremes.first()?;
        let name = match value.naming {
            Naming::Written => Quoted(&value.name).to_string(),
            Naming::Generated => "this constant".to_owned(),
        };
        let holds = |number| format!("{name} holds {}", shown(number));
        let warning = match purpose {
            Purpose::Indices { axis } => {
                outside(input, node.arguments.as_ref()?.axis(axis), first, holds)?
            }
            Purpose::Coordinates => {
                let mut columns = extremes.iter().enumerate();
                columns.find_map(|(axis, column)| outside(input, axis, *column, holds))?
            }
            Purpose::Scale if first.least.to_f64() > 0.0 => return None,
            Purpose::Scale => {
                suspect(format!("{}, but a scale must be positive", holds(first.least)))
            }
            Purpose::Divisor if !first.has_zero => return None,
            Purpose::Divisor => {
                suspect(format!("{name} holds 0, and an integer cannot be divided by it"))
            }
            Purpose::Converted if overflows_f16(first.largest) => {
                suspect(format!("{}, which becomes infinite in f16", holds(first.largest)))
                    .advise(F16_RANGE)
            }
            // Real weights have a few tiny elements, and lose nothing by them.
            Purpose::Converted => {
                first.largest.vanishing(DataType::Float16)?;
                suspect(format!("{}, which becomes zero in f16", holds(first.largest)))
            }
        };
        Some(match value.naming {
            Naming::Written => warning.related(value.place, format!("{name} is defined")),
            Naming::Generated => warning,
        })
    }
}

/// The warning for an index that is outside the axis, however large a dynamic size may be.
fn outside(
    input: &TensorType,
    axis: usize,
    indices: Extremes,
    holds: impl Fn(Number) -> String,
) -> Option<Diagnostic> {
    let size = input.shape.get(axis)?.bounds().most;
    let is_outside =
        |index: &Number| index.whole().is_some_and(|index| !(-size..size).contains(&index));
    let index = [indices.most, indices.least].into_iter().find(is_outside)?;
    let warning = suspect(format!("{}, which is outside axis {axis} of {input}", holds(index)));
    let last = size - 1;
    Some(warning.advise(format_args!(
        "an index there is from 0 to {last}, or from -{size} to -1 to count from the end"
    )))
}
