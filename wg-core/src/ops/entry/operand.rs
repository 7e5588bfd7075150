//! What an entry says about a tensor that the operator takes.

use super::{Kind, Param, Preset, param};
use crate::diagnostic::limits::MAX_RANK;
use crate::model::DataType::{self, *};

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub name: &'static str,
    pub dtypes: Dtypes,
    pub rank: Rank,
    pub count: Count,
    pub purpose: Option<Purpose>,
}

/// A use of an operand's elements for which some numbers are certain to go wrong.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Positions along the axis of the first operand that this option gives.
    Indices {
        axis: &'static str,
    },
    /// Positions in the first operand, with one along its own last axis for each leading axis.
    Coordinates,
    /// The step between quantized values.
    Scale,
    Divisor,
    /// They are converted to the result's data type.
    Converted,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    One,
    /// The specification requires it. Left out, it is zeros in the shape of this operand.
    ZerosLike(&'static str),
    OneOrMore,
}

#[derive(Clone, Copy)]
pub(crate) enum Dtypes {
    OneOf(&'static [DataType]),
    SameAs(&'static str),
}

#[derive(Clone, Copy)]
pub(crate) enum Rank {
    Within(usize, usize),
    SameAs(&'static str),
}

pub(crate) const FLOATS: Dtypes = Dtypes::OneOf(&[Float32, Float16]);
pub(crate) const SIGNED: Dtypes = Dtypes::OneOf(&[Float32, Float16, Int8, Int32, Int64]);
pub(crate) const SUMMABLE: Dtypes =
    Dtypes::OneOf(&[Float32, Float16, Int32, Uint32, Int64, Uint64]);
pub(crate) const BOOLEAN: Dtypes = Dtypes::OneOf(&[Uint8]);
/// What the specification calls "any".
pub(crate) const NUMBERS: Dtypes =
    Dtypes::OneOf(&[Float32, Float16, Int8, Uint8, Int32, Uint32, Int64, Uint64]);
/// With the 4-bit types, for operators that only move data.
pub(crate) const ANY: Dtypes = Dtypes::OneOf(&DataType::ALL);

pub(crate) const fn same_as(operand: &'static str) -> Dtypes {
    Dtypes::SameAs(operand)
}

pub(crate) const fn operand(name: &'static str, dtypes: Dtypes) -> Operand {
    Operand { name, dtypes, rank: Rank::Within(0, MAX_RANK), count: Count::One, purpose: None }
}

impl Operand {
    pub(crate) const fn ranks(self, least: usize, most: usize) -> Self {
        let rank = Rank::Within(least, most);
        Self { rank, ..self }
    }

    pub(crate) const fn rank(self, rank: usize) -> Self {
        self.ranks(rank, rank)
    }

    pub(crate) const fn min_rank(self, least: usize) -> Self {
        self.ranks(least, MAX_RANK)
    }

    pub(crate) const fn rank_of(self, other: &'static str) -> Self {
        let rank = Rank::SameAs(other);
        Self { rank, ..self }
    }

    pub(crate) const fn count(self, count: Count) -> Self {
        Self { count, ..self }
    }

    pub(crate) const fn purpose(self, purpose: Purpose) -> Self {
        Self { purpose: Some(purpose), ..self }
    }

    /// The operand is optional and passed by name, as in `bias=b`.
    pub(crate) const fn by_name(self) -> Param {
        param(self.name, Kind::Operand(self), Preset::Absent("none"))
    }
}
