//! Says which call of the specification a node stands for.

use std::borrow::Cow;

use serde_json::Value;

use super::bound::{Argument, Arguments};
use super::entry::{Count, Dtypes, Kind, Op, Param, Preset, StandsFor};
use super::find;
use super::respell::is_marker;
use crate::model::Number;
use crate::types::TensorType;

pub(crate) enum Standard<'a> {
    /// It has the node's operands, under the same names, and the node's results.
    Call {
        /// Of a standard operator. Its options that are not standard mean nothing any more.
        arguments: Cow<'a, Arguments>,
        /// An operand that the node left out: its name, and the type of a constant of zeros.
        zeros: Option<(&'static str, TensorType)>,
    },
    /// A constant that holds the sizes of this type, which is the operand's. Its data is not read.
    Sizes(&'a TensorType),
}

impl Op {
    /// The operator that this one stands for.
    pub(super) fn standard_op(&self) -> Option<&'static Self> {
        match self.stands_for? {
            StandsFor::Call(name) => find(name),
            StandsFor::Sizes | StandsFor::Declaration => None,
        }
    }

    /// Whether the result depends on more than the operands' types.
    pub(crate) fn reads_elements(&self) -> bool {
        !matches!(self.stands_for, Some(StandsFor::Sizes))
    }

    /// Whether a node may have the option. rustnn writes a dialect operator with all the options
    /// of the one that it stands for, empty.
    pub(crate) fn accepts(&self, key: &str, value: &Value) -> bool {
        let borrowed = || self.standard_op()?.option(key);
        self.option(key).is_some()
            || borrowed().is_some_and(|(_, param, _)| is_marker(param, value))
    }
}

impl Arguments {
    /// `operand` gives the type of the operand with a name. `None` if a type that it takes is unknown.
    pub(crate) fn standard<'a>(
        &'a self,
        operand: impl Fn(&str) -> Option<&'a TensorType>,
        result: &TensorType,
    ) -> Option<Standard<'a>> {
        let arguments = match self.op.stands_for {
            None => Cow::Borrowed(self),
            Some(StandsFor::Call(_)) => Cow::Owned(self.passed_to(self.op.standard_op()?, result)),
            Some(StandsFor::Sizes) => {
                return operand(self.op.operands[0].name).map(Standard::Sizes);
            }
            Some(StandsFor::Declaration) => return None,
        };
        let mut zeros = None;
        for declared in self.op.operands {
            if let (Count::ZerosLike(other), None) = (declared.count, operand(declared.name)) {
                let data_type = match declared.dtypes {
                    Dtypes::SameAs(other) => operand(other)?.data_type,
                    Dtypes::OneOf(_) => result.data_type,
                };
                zeros = Some((declared.name, operand(other)?.with_data_type(data_type)));
            }
        }
        Some(Standard::Call { arguments, zeros })
    }

    /// What an engine is to take an option as: its default if it has no effect, and cast if it
    /// stands for an element. `None` if it is an operand, is not standard, or has no value.
    pub(crate) fn standard_option(
        &self,
        index: usize,
        input: &TensorType,
    ) -> Option<Cow<'_, Argument>> {
        let (param, (_, stored)) = (&self.op.params[index], &self.values[index]);
        let argument = match (stored, param.preset) {
            _ if !param.is_standard => return None,
            _ if !(param.is_used)(self) => Cow::Owned(param.preset.value(Some(input.rank()))),
            (Argument::Absent, Preset::WholeImage) => {
                Cow::Owned(Argument::Sizes(self.window(input).into()))
            }
            (Argument::Absent | Argument::Other, _) => return None,
            _ => Cow::Borrowed(stored),
        };
        Some(match *argument {
            Argument::Number(number) if param.is_cast() => {
                Cow::Owned(Argument::Number(number.cast(input.data_type)))
            }
            Argument::Number(number) => {
                Cow::Owned(Argument::Number(Number::Float(number.to_f64())))
            }
            _ => argument,
        })
    }

    fn passed_to(&self, op: &'static Op, result: &TensorType) -> Self {
        let value = |param: &Param| {
            let own = self.op.params.iter().position(|own| own.name == param.name);
            match (param.kind, own.filter(|_| param.is_standard)) {
                (Kind::Reshaping, _) => (Some(param.name), Argument::Sizes(result.shape.to_vec())),
                (_, Some(index)) => self.values[index].clone(),
                (_, None) => (None, param.preset.value(None)),
            }
        };
        Self { op, values: op.params.iter().map(value).collect() }
    }
}
