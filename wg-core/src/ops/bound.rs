//! A node's options, read as the kinds that its table entry declares.
//!
//! Asking for a name or kind that the entry does not declare is a bug in this crate. That panics
//! whatever the graph, so the tests of each entry find it.

use std::borrow::Cow;

use super::entry::{Op, Preset};
use crate::diagnostic::limits::MAX_RANK;
use crate::model::{DataType, Number};
use crate::types::{Size, TensorType};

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

/// The defaults that depend on the rank are slices of these, so that a node need not store them.
static ASCENDING: [i128; MAX_RANK] = counting(0, 1);
static DESCENDING: [i128; MAX_RANK] = counting(MAX_RANK as i128 - 1, -1);
static ONES: [i128; MAX_RANK] = counting(1, 0);

const fn counting(first: i128, step: i128) -> [i128; MAX_RANK] {
    let (mut numbers, mut index) = ([first; MAX_RANK], 1);
    while index < MAX_RANK {
        numbers[index] = numbers[index - 1] + step;
        index += 1;
    }
    numbers
}

impl Preset {
    /// `rank` is the first operand's. It is unknown only where no rule runs and nothing is planned.
    pub(super) fn value(self, rank: Option<usize>) -> Argument {
        let ints = |values| Argument::Ints(Cow::Borrowed(values));
        match (self, rank) {
            (Self::Bool(value), _) => Argument::Bool(value),
            (Self::Int(value), _) => Argument::Int(value),
            (Self::Ints(values), _) => ints(values),
            (Self::Number(number), _) => Argument::Number(number),
            (Self::Scales(scales), _) => Argument::Scales(scales.to_vec()),
            (Self::Word(word), _) => Argument::Word(word),
            (Self::Words(words), _) => Argument::Words(words.to_vec()),
            (Self::DataType(data_type), _) => Argument::DataType(data_type),
            (Self::AxesFrom(first), Some(rank)) => ints(&ASCENDING[first.min(rank)..rank]),
            (Self::AxesReversed, Some(rank)) => ints(&DESCENDING[MAX_RANK - rank..]),
            (Self::Ones, Some(rank)) => ints(&ONES[..rank]),
            (Self::AxesFrom(_) | Self::AxesReversed | Self::Ones, None)
            | (Self::Required | Self::RequiredUnless(_) | Self::ResultCount, _)
            | (Self::Absent(_) | Self::WholeImage, _) => Argument::Absent,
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

    pub(crate) fn given_number(&self, name: &str) -> Option<Number> {
        self.key(name).map(|_| self.number(name))
    }

    /// A pool's `windowDimensions`.
    pub(crate) fn window(&self, input: &TensorType) -> [Size; 2] {
        if let Some(&[height, width]) = self.optional_ints("windowDimensions") {
            return [Size::Fixed(height), Size::Fixed(width)];
        }
        let height = if self.word("layout") == "nchw" { 2 } else { 1 };
        [input.shape[height].clone(), input.shape[height + 1].clone()]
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
        axes -> Vec<usize> {
            Argument::Ints(values) => values.iter().map(|&axis| axis as usize).collect(),
            Argument::Absent => Vec::new(),
        }
        sizes -> &[Size] { Argument::Sizes(sizes) => sizes, }
        number -> Number { Argument::Number(number) => *number, }
        text -> &str { Argument::Text(text) => text, }
        word -> &'static str { Argument::Word(word) => word, }
        data_type -> DataType { Argument::DataType(data_type) => *data_type, }
    }
}
