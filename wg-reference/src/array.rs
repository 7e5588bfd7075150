//! Tensors' elements, which are kept in their own type and widened one at a time.

use std::ops::RangeInclusive;

use wg_runtime::DataType::{self, *};
use wg_runtime::Value;
use wg_runtime::number::{f16_bits, round_to_f16, widen_f16};

use crate::layout::Layout;
use crate::memory::{OutOfMemory, zeros};
use crate::wide::Wide::{self, Float, Integer};

const QUIET_NAN: u32 = 0x7fc0_0000;

/// An operand, whose elements are counted as its layout walks them.
pub(crate) struct Array<'a> {
    pub data_type: DataType,
    pub layout: Layout,
    bytes: &'a [u8],
}

impl<'a> Array<'a> {
    pub(crate) fn new(value: Value, bytes: &'a [u8]) -> Self {
        Self { data_type: value.data_type(), layout: Layout::of(value.shape()), bytes }
    }

    pub(crate) fn broadcast(self, shape: &[usize]) -> Self {
        Self { layout: self.layout.broadcast(shape), ..self }
    }

    pub(crate) fn ending_in(self, last: &[usize]) -> Self {
        Self { layout: self.layout.ending_in(last), ..self }
    }

    pub(crate) fn relabeled(self, have: &str, want: &str) -> Self {
        Self { layout: self.layout.relabeled(have, want), ..self }
    }

    pub(crate) fn in_blocks(self, shape: &[usize]) -> Self {
        Self { layout: self.layout.in_blocks(shape), ..self }
    }

    pub(crate) fn size(&self, axis: usize) -> usize {
        self.layout.size(axis)
    }

    /// An element as it is stored, for an operator that only moves it.
    pub(crate) fn bits(&self, index: usize) -> u64 {
        let (bytes, place) = (self.bytes, self.layout.place(index));
        match self.data_type {
            Int4 | Uint4 => (bytes[place / 2] >> (place % 2 * 4) & 0xf) as u64,
            Int8 | Uint8 => bytes[place] as u64,
            Float16 => bytes[place * 2] as u64 | (bytes[place * 2 + 1] as u64) << 8,
            Float32 | Int32 | Uint32 => word(bytes, place) as u64,
            Int64 | Uint64 => {
                word(bytes, place * 2) as u64 | (word(bytes, place * 2 + 1) as u64) << 32
            }
        }
    }

    /// An element of a float type.
    pub(crate) fn float(&self, index: usize) -> f64 {
        match self.data_type {
            Float32 => f32::from_bits(word(self.bytes, self.layout.place(index))) as f64,
            _ => widen_f16(self.bits(index) as u16),
        }
    }

    pub(crate) fn get(&self, index: usize) -> Wide {
        match self.data_type {
            Float32 | Float16 => Float(self.float(index)),
            integers => Integer(low_bits(self.bits(index), integers)),
        }
    }

    /// Fills `line` with the floats from `first` on.
    pub(crate) fn read(&self, first: usize, line: &mut [f64]) {
        for (offset, element) in line.iter_mut().enumerate() {
            *element = self.float(first + offset);
        }
    }
}

/// An element of an operand that may be left out.
pub(crate) fn element_or(absent: f64, operand: &Option<Array>, index: usize) -> f64 {
    match operand {
        Some(operand) => operand.float(index),
        None => absent,
    }
}

fn word(bytes: &[u8], place: usize) -> u32 {
    let at = place * 4;
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// The integer of this type that has the same low bits.
pub(crate) fn low_bits(bits: u64, data_type: DataType) -> i128 {
    let spare = 64 - data_type.bits();
    match data_type {
        Int4 | Int8 | Int32 | Int64 => ((bits << spare) as i64 >> spare) as i128,
        _ => (bits << spare >> spare) as i128,
    }
}

/// The values of an integer type.
pub(crate) fn range(data_type: DataType) -> RangeInclusive<i128> {
    data_type.integer_range().expect("it is an integer type")
}

pub(crate) fn saturate(integer: i128, data_type: DataType) -> i128 {
    let range = range(data_type);
    integer.clamp(*range.start(), *range.end())
}

/// A result that is being written. It starts as zeros.
pub(crate) struct Output {
    data_type: DataType,
    pub bytes: Vec<u8>,
    pub has_wrapped: bool,
}

impl Output {
    pub(crate) fn new(value: Value) -> Result<Self, OutOfMemory> {
        let data_type = value.data_type();
        let bits = value.element_count() as u64 * u64::from(data_type.bits());
        Ok(Self { data_type, bytes: zeros(bits.div_ceil(8))?, has_wrapped: false })
    }

    pub(crate) fn set_bits(&mut self, place: usize, bits: u64) {
        let bytes = &mut *self.bytes;
        match self.data_type {
            Int4 | Uint4 => {
                let (byte, shift) = (&mut bytes[place / 2], place % 2 * 4);
                *byte = *byte & !(0xf << shift) | (bits as u8 & 0xf) << shift;
            }
            Int8 | Uint8 => bytes[place] = bits as u8,
            Float16 => [bytes[place * 2], bytes[place * 2 + 1]] = (bits as u16).to_le_bytes(),
            Float32 | Int32 | Uint32 => set_word(bytes, place, bits as u32),
            Int64 | Uint64 => {
                set_word(bytes, place * 2, bits as u32);
                set_word(bytes, place * 2 + 1, (bits >> 32) as u32);
            }
        }
    }

    pub(crate) fn set(&mut self, place: usize, value: Wide) {
        if let Integer(integer) = value
            && !matches!(self.data_type, Float32 | Float16)
        {
            self.has_wrapped |= low_bits(integer as u64, self.data_type) != integer;
        }
        self.set_bits(place, round(value, self.data_type));
    }
}

/// The one rounding: to the bits of the nearest float, ties to even, or to an integer's low bits.
/// The sign and payload of a NaN depend on the processor, so they are dropped.
pub(crate) fn round(value: Wide, data_type: DataType) -> u64 {
    match (data_type, value) {
        (Float32, Float(float)) if float.is_nan() => QUIET_NAN as u64,
        (Float32, Float(float)) => (float as f32).to_bits() as u64,
        (Float32, Integer(integer)) => (integer as f32).to_bits() as u64,
        (Float16, _) => f16_bits(round_to_f16(value.float())) as u64,
        _ => value.integer() as u64,
    }
}

fn set_word(bytes: &mut [u8], place: usize, word: u32) {
    let at = place * 4;
    [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]] = word.to_le_bytes();
}
