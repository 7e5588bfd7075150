//! One call of a plan, and the values of its options.

use std::fmt;

use super::{CallEntry, OperandEntry, OptionEntry, Plan, Setting, Value};
use crate::DataType;

/// One call of an operator in a [`Plan`]. All names are the specification's.
///
/// An *operand* is an argument that is a tensor, and an *option* is any other.
#[derive(Clone, Copy)]
pub struct Call<'p> {
    pub(super) plan: &'p Plan,
    pub(super) entry: &'p CallEntry,
}

/// The value of an option.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Argument<'p> {
    /// A flag.
    Bool(bool),
    /// An axis or a count; or a bound of `clamp` or the value of `pad`, cast to an integer type.
    Int(i128),
    /// A list of axes, sizes or counts.
    Ints(&'p [u32]),
    /// A number as it was written; or a bound of `clamp` or the value of `pad`, cast to a float type.
    Float(f64),
    /// The `scales` of `resample2d`.
    Floats(&'p [f32]),
    /// A choice, such as `"nchw"`.
    Word(&'p str),
    /// The `activations` of a recurrent operator.
    Words(&'p [&'p str]),
    /// The type of a result.
    DataType(DataType),
}

impl<'p> Call<'p> {
    /// The name of `MLGraphBuilder`'s method.
    pub fn operator(self) -> &'p str {
        self.entry.operator
    }

    /// What to call it in a message: the node's `label`, or else its name.
    pub fn label(self) -> &'p str {
        &self.entry.label
    }

    /// One or more, in order.
    #[inline]
    pub fn results(self) -> impl ExactSizeIterator<Item = Value<'p>> + DoubleEndedIterator + Clone {
        self.plan.values_in(self.entry.results.clone())
    }

    /// `None` if the operator has no such operand, or if it is optional and was left out.
    pub fn operand(self, name: &str) -> Option<Value<'p>> {
        let found = self.operand_entries().iter().find(|operand| operand.name == name)?;
        Some(self.plan.value(found.value))
    }

    /// Each operand with its name. `concat` gives `inputs` once for each.
    #[inline]
    pub fn operands(
        self,
    ) -> impl ExactSizeIterator<Item = (&'p str, Value<'p>)> + DoubleEndedIterator + Clone {
        self.operand_entries().iter().map(|operand| (operand.name, self.plan.value(operand.value)))
    }

    /// `None` if the operator has no such option, or if it has no default and was left out.
    pub fn option(self, name: &str) -> Option<Argument<'p>> {
        Some(self.option_entry(name)?.setting.argument())
    }

    /// Each option with its name. The [`label`](Self::label) is not among them.
    #[inline]
    pub fn options(
        self,
    ) -> impl ExactSizeIterator<Item = (&'p str, Argument<'p>)> + DoubleEndedIterator + Clone {
        self.option_entries().iter().map(|option| (option.name, option.setting.argument()))
    }

    /// The names of the operands and options that the builder's method takes in order, each once.
    /// The rest go in its dictionary.
    #[inline]
    pub fn positional(self) -> impl Iterator<Item = &'p str> + Clone {
        let operands = self.operand_entries().iter().filter(|operand| operand.is_positional);
        let options = self.option_entries().iter().filter(|option| option.is_positional);
        operands.map(|operand| operand.name).chain(options.map(|option| option.name))
    }

    /// `false` for a default that was filled in.
    #[doc(hidden)]
    pub fn is_written(self, option: &str) -> bool {
        self.option_entry(option).is_some_and(|option| option.is_written)
    }

    fn operand_entries(self) -> &'p [OperandEntry] {
        &self.plan.operands[self.entry.operands.clone()]
    }

    fn option_entries(self) -> &'p [OptionEntry] {
        &self.plan.options[self.entry.options.clone()]
    }

    fn option_entry(self, name: &str) -> Option<&'p OptionEntry> {
        self.option_entries().iter().find(|option| option.name == name)
    }
}

impl Setting {
    fn argument(&self) -> Argument<'_> {
        match self {
            Self::Bool(flag) => Argument::Bool(*flag),
            Self::Int(number) => Argument::Int(*number),
            Self::Ints(numbers) => Argument::Ints(numbers),
            Self::Float(number) => Argument::Float(*number),
            Self::Floats(numbers) => Argument::Floats(numbers),
            Self::Word(word) => Argument::Word(word),
            Self::Words(words) => Argument::Words(words),
            Self::DataType(data_type) => Argument::DataType(*data_type),
        }
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for result in self.results() {
            write!(f, "{result:?} ")?;
        }
        write!(f, "= {}", self.operator())?;
        for (name, value) in self.operands() {
            write!(f, " {name}={:?}", value.name())?;
        }
        for (name, argument) in self.options() {
            write!(f, " {name}={argument:?}")?;
        }
        Ok(())
    }
}
