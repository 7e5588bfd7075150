//! A node's options, read as the kinds that its table entry declares.
//!
//! Asking for a name or kind that the entry does not declare is a bug in this crate. That panics
//! whatever the graph, so the tests of each entry find it.

use std::borrow::Cow;

use super::entry::{Op, Preset};
use crate::model::{DataType, Number};
use crate::types::Size;

/// The value of an option.
#[derive(Clone)]
pub(crate) enum Argument {
    Absent,
    Bool(bool),
    Int(i128),
    Ints(Cow<'static, [i128]>),
    Sizes(Vec<Size>),
    Number(Number),
    Scales(Vec<f32>),
    Word(&'static str),
    Words(Vec<&'static str>),
    DataType(DataType),
    Text(Box<str>),
    /// The name of an operand, which is kept with the others, or a value that means nothing.
    Other,
}

impl From<Preset> for Argument {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Bool(value) => Self::Bool(value),
            Preset::Int(value) => Self::Int(value),
            Preset::Ints(values) => Self::Ints(values.into()),
            Preset::Word(word) => Self::Word(word),
            Preset::DataType(data_type) => Self::DataType(data_type),
            Preset::Absent(_)
            | Preset::Required
            | Preset::RequiredUnless(_)
            | Preset::ResultCount => Self::Absent,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Arguments {
    pub op: &'static Op,
    /// For each of the entry's options, the key that it was given under, and its value.
    pub values: Vec<(Option<&'static str>, Argument)>,
}

/// Defines the methods that read an option of one kind.
macro_rules! getters {
    ($($name:ident -> $ty:ty { $($pattern:pat => $value:expr,)+ })*) => {$(
        pub(crate) fn $name(&self, name: &str) -> $ty {
            match self.argument(name) {
                $($pattern => $value,)+
                _ => self.undeclared(name),
            }
        }
    )*};
}

impl Arguments {
    fn position(&self, name: &str) -> usize {
        let found = self.op.params.iter().position(|param| param.name == name);
        found.unwrap_or_else(|| self.undeclared(name))
    }

    pub(crate) fn argument(&self, name: &str) -> &Argument {
        &self.values[self.position(name)].1
    }

    pub(crate) fn is_given(&self, name: &str) -> bool {
        self.key(name).is_some()
    }

    /// The key that the option was given under, if it was given.
    pub(crate) fn key(&self, name: &str) -> Option<&'static str> {
        self.values[self.position(name)].0
    }

    pub(super) fn undeclared(&self, name: &str) -> ! {
        unreachable!("the entry for {} does not declare `{name}` so", self.op.name)
    }

    getters! {
        flag -> bool { Argument::Bool(value) => *value, }
        int -> i128 { Argument::Int(value) => *value, }
        axis -> usize { Argument::Int(value) => *value as usize, }
        ints -> &[i128] { Argument::Ints(values) => values, }
        optional_ints -> Option<&[i128]> {
            Argument::Ints(values) => Some(values),
            Argument::Absent => None,
        }
        axes -> Option<Vec<usize>> {
            Argument::Ints(values) => Some(values.iter().map(|&axis| axis as usize).collect()),
            Argument::Absent => None,
        }
        sizes -> &[Size] { Argument::Sizes(sizes) => sizes, }
        number -> Option<Number> {
            Argument::Number(number) => Some(*number),
            Argument::Absent => None,
        }
        text -> &str { Argument::Text(text) => text, }
        word -> &'static str { Argument::Word(word) => word, }
        data_type -> DataType { Argument::DataType(data_type) => *data_type, }
    }
}
