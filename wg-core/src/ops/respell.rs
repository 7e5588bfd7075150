//! Changes that turn a dialect spelling which rustnn would misread into the standard one.

use serde_json::Value;

use super::bound::{Argument, Arguments};
use super::entry::{Kind, Param};
use crate::model::{ConstDecl, DataType, Dimension, Node, Number};
use crate::types::Size;

pub(crate) enum Edit {
    Set(&'static str, Value),
    Remove(&'static str),
    Rename {
        from: &'static str,
        to: &'static str,
    },
    /// Moves the last positional operand to this option.
    NameLastOperand(&'static str),
    Operator(&'static str),
    /// The node is a constant in disguise.
    Declare(Box<ConstDecl>),
}

impl Edit {
    /// Returns the constant that replaces the node, if there is one.
    pub(crate) fn apply(self, node: &mut Node) -> Option<ConstDecl> {
        let entry = match self {
            Self::Set(key, value) => Some((key, value)),
            Self::Rename { from, to } => node.options.remove(from).map(|value| (to, value)),
            Self::NameLastOperand(key) => node.inputs.pop().map(|name| (key, name.into())),
            Self::Remove(key) => {
                node.options.remove(key);
                None
            }
            Self::Operator(op) => {
                node.op = op.to_owned();
                None
            }
            Self::Declare(constant) => return Some(*constant),
        };
        let entry = entry.map(|(key, value)| (key.to_owned(), value));
        node.options.extend(entry);
        None
    }
}

/// Whether `value` is one of the ways in which real files ask for an option's default.
pub(super) fn is_marker(param: &Param, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty() && matches!(param.kind, Kind::Choice(_)),
        Value::Array(items) => items.is_empty() && param.empty_is_default,
        _ => false,
    }
}

pub(super) fn rustnn_reads_marker(param: &Param, marker: &Value) -> bool {
    match marker {
        Value::Null => param.rustnn_reads_null,
        Value::String(_) => param.rustnn_reads_empty_word,
        _ => true,
    }
}

/// What the entry asks for whatever the operands' types are.
pub(super) fn by_options(arguments: &Arguments, edits: &mut Vec<Edit>) {
    let op = arguments.op;
    for (param, value) in op.params.iter().zip(&arguments.values) {
        if let (true, &(None, Argument::Bool(default))) = (param.is_spelled_out, value) {
            edits.push(Edit::Set(param.name, default.into()));
        }
    }
    if let Some(standard) = op.standard_op().filter(|_| (op.is_misread)(arguments)) {
        edits.push(Edit::Operator(standard.name));
        // These would mean something now.
        let gained = standard.params.iter().filter(|param| op.option(param.name).is_none());
        edits.extend(gained.flat_map(Param::spellings).map(Edit::Remove));
    }
}

/// What to write for a value that rustnn would misread: `f16` for a type, `1.0` for an integer, or
/// a number to be cast to `operand`, the first operand's type.
pub(super) fn standard_value(
    kind: &Kind,
    argument: &Argument,
    written: &Value,
    operand: Option<DataType>,
) -> Option<Value> {
    let integer = |value: &Value| match Number::from_json(value).and_then(Number::whole) {
        Some(whole) => Number::Integer(whole).to_json(),
        None => value.clone(),
    };
    match (argument, written) {
        (Argument::DataType(data_type), _) if written != data_type.long_name() => {
            Some(data_type.long_name().into())
        }
        (Argument::Int(_), _) if written.is_f64() => Some(integer(written)),
        (Argument::Ints(_) | Argument::Sizes(_), Value::Array(items)) => {
            let has_float = items.iter().any(Value::is_f64);
            has_float.then(|| items.iter().map(integer).collect())
        }
        (Argument::Number(number), _) if matches!(kind, Kind::Number) => miscast(*number, operand?),
        _ => None,
    }
}

/// The number as `data_type`, if rustnn would get another: it drops a fraction instead of
/// rounding, skips NaN as a bound, and narrows a float by way of `f32`.
fn miscast(number: Number, data_type: DataType) -> Option<Value> {
    let (float, right) = (number.to_f64(), number.cast(data_type));
    let is_misread = match (number, data_type.integer_range()) {
        (Number::Integer(_), Some(_)) => false,
        (_, Some(_)) => float.is_nan() || Number::Float(float.trunc()).cast(data_type) != right,
        (_, None) => {
            !float.is_nan() && Number::Float((float as f32).into()).cast(data_type) != right
        }
    };
    is_misread.then(|| right.to_json())
}

pub(super) fn written_sizes(sizes: &[Size]) -> Value {
    let written = |size: &Size| match size.to_dimension() {
        Dimension::Static(size) => size.into(),
        Dimension::Dynamic(dimension) => dimension.to_value(),
    };
    sizes.iter().map(written).collect()
}
