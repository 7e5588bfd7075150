//! What the evaluator of expressions asks of the table.

use super::entry::{Dtypes, Kind, Op};
use crate::model::DataType;

/// The operator that a sign such as `+` stands for, between or before this many tensors.
pub(crate) fn with_sign(sign: &str, operands: usize) -> Option<&'static Op> {
    super::all().find(|op| op.sign == Some(sign) && op.operands.len() == operands)
}

/// Where a number that stands for an operand gets its data type.
pub(crate) enum ScalarType {
    Fixed(DataType),
    /// From the operand at this position.
    Like(usize),
}

/// What an option holds, which decides what a bare word in it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Text,
    /// The operator has no such option, or makes no use of it.
    Unknown,
    /// Choices, data types or the name of an operand.
    Words,
    Floats,
    /// Integers, sizes or flags.
    Exact,
}

impl Content {
    /// With `has_floats`, the call's first operand holds floats.
    pub(crate) fn of(op: Option<&Op>, key: &str, has_floats: bool) -> Self {
        let mut forms = op.into_iter().chain(op.and_then(|op| op.other_form));
        match forms.find_map(|op| op.option(key)).map(|(_, param, _)| param.kind) {
            _ if matches!(key, "label" | "metadata") => Self::Text,
            None | Some(Kind::Anything) => Self::Unknown,
            Some(
                Kind::Operand(_)
                | Kind::Choice(_)
                | Kind::Choices(..)
                | Kind::DataType(_)
                | Kind::Text,
            ) => Self::Words,
            Some(Kind::Float | Kind::Scales) => Self::Floats,
            Some(Kind::Number) if has_floats => Self::Floats,
            Some(_) => Self::Exact,
        }
    }
}

impl Op {
    /// The type to suggest for a constant that is to be the operand at `position`.
    pub(crate) fn usual_type(&self, position: usize) -> DataType {
        match self.operands.get(position).map(|operand| operand.dtypes) {
            Some(Dtypes::OneOf([first, ..])) => *first,
            _ => DataType::Float32,
        }
    }

    /// `None` if the operand at `position` cannot be a number.
    pub(crate) fn scalar_type(&self, position: usize) -> Option<ScalarType> {
        let operand = self.operands.get(position).filter(|_| self.is_elementwise)?;
        let mut operands = self.operands.iter();
        match operand.dtypes {
            Dtypes::OneOf([only]) => Some(ScalarType::Fixed(*only)),
            Dtypes::SameAs(name) => {
                operands.position(|other| other.name == name).map(ScalarType::Like)
            }
            Dtypes::OneOf(_) => operands
                .position(
                    |other| matches!(other.dtypes, Dtypes::SameAs(name) if name == operand.name),
                )
                .map(ScalarType::Like),
        }
    }
}
