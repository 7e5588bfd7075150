//! The elements of a value that is known while checking.

use std::borrow::Cow;
use std::cell::OnceCell;

use crate::model::{DataType, Number, element_count};
use crate::types::TensorType;

pub(super) struct Elements<'a> {
    pub data_type: DataType,
    pub shape: Vec<u32>,
    pub content: Content<'a>,
    // Kept, so that a constant with many users is read once.
    pub extremes: OnceCell<Extremes>,
    columns: OnceCell<Vec<Extremes>>,
}

pub(super) enum Content<'a> {
    /// Such a value costs the same at any size.
    Same(Number),
    Bytes(Cow<'a, [u8]>),
}

/// Of some elements, those that are the first to go wrong in any use.
#[derive(Clone, Copy)]
pub(super) struct Extremes {
    /// These two are NaN only if all are.
    pub least: Number,
    pub most: Number,
    /// The finite one that is furthest from zero.
    pub largest: Number,
    pub has_zero: bool,
    pub has_nan: bool,
}

impl Extremes {
    pub(super) fn has(&self, infinity: f64) -> bool {
        self.least.to_f64() == infinity || self.most.to_f64() == infinity
    }

    pub(super) fn are_finite(&self) -> bool {
        !self.has_nan && self.least.is_finite() && self.most.is_finite()
    }
}

impl<'a> Elements<'a> {
    pub(super) fn same(ty: &TensorType, number: Number) -> Self {
        Self::new(ty, Content::Same(number))
    }

    pub(super) fn of_bytes(ty: &TensorType, bytes: Cow<'a, [u8]>) -> Self {
        let width = ty.data_type.bits() as usize / 8;
        match width > 0 && bytes[width..] == bytes[..bytes.len() - width] {
            true => Self::same(ty, Number::stored(&bytes, ty.data_type, 0)),
            false => Self::new(ty, Content::Bytes(bytes)),
        }
    }

    fn new(ty: &TensorType, content: Content<'a>) -> Self {
        let (extremes, columns) = Default::default();
        Self { data_type: ty.data_type, shape: ty.max_shape(), content, extremes, columns }
    }

    /// How many have to be read to have seen all.
    pub(super) fn stored(&self) -> usize {
        match self.content {
            Content::Same(_) => 1,
            Content::Bytes(_) => element_count(&self.shape) as usize,
        }
    }

    pub(super) fn at(&self, index: usize) -> Number {
        match &self.content {
            Content::Same(number) => *number,
            Content::Bytes(bytes) => Number::stored(bytes, self.data_type, index),
        }
    }

    /// The element that broadcasting puts at a flat index of the shape `outer`.
    pub(super) fn broadcast_at(&self, mut index: usize, outer: &[u32]) -> Number {
        let (mut place, mut stride) = (0, 1);
        for (&own, &other) in self.shape.iter().rev().zip(outer.iter().rev()) {
            place += index % other as usize % own as usize * stride;
            (index, stride) = (index / other as usize, stride * own as usize);
        }
        self.at(place)
    }

    pub(super) fn extremes(&self) -> Extremes {
        *self.extremes.get_or_init(|| self.scan(0, 1))
    }

    /// One for each position along the last axis, which is short.
    pub(super) fn columns(&self) -> &[Extremes] {
        let columns = self.shape.last().map_or(1, |&size| size as usize);
        self.columns.get_or_init(|| (0..columns).map(|first| self.scan(first, columns)).collect())
    }

    fn scan(&self, first: usize, step: usize) -> Extremes {
        let (start, largest) = (self.at(first), Number::Integer(0));
        let mut all =
            Extremes { least: start, most: start, largest, has_zero: false, has_nan: false };
        let (mut least, mut most, mut largest) = (f64::INFINITY, f64::NEG_INFINITY, 0.0);
        let (mut index, end) = (first, self.stored().max(first + 1));
        while index < end {
            let number = self.at(index);
            let value = number.to_f64();
            if value <= least {
                (all.least, least) = (number, value);
            }
            if value >= most {
                (all.most, most) = (number, value);
            }
            if value.is_finite() && value.abs() > largest {
                (all.largest, largest) = (number, value.abs());
            }
            all.has_zero |= value == 0.0;
            all.has_nan |= value.is_nan();
            index += step;
        }
        all
    }
}
