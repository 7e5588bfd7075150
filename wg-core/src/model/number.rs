//! Numbers as users write them, and as the bytes of each data type.

use std::fmt;

use serde_json::Value;

use crate::diagnostic::limits::{MAX_FILL_BYTES, MAX_TOTAL_FILL_BYTES, MIB};
use crate::model::DataType;

/// Integers stay apart from floats because `f64` cannot hold every `i64` or `u64`.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Number {
    Integer(i128),
    Float(f64),
}

#[derive(Debug, PartialEq)]
pub(crate) enum BadNumber {
    Malformed,
    TooLarge,
    TooSmall,
}

impl Number {
    /// Reads a decimal number, or `inf`, `infinity` or `nan` in any case.
    pub(crate) fn parse(text: &str) -> Result<Self, BadNumber> {
        match text.parse::<i128>() {
            Ok(0) if text.starts_with('-') => return Ok(Self::Float(-0.0)),
            Ok(integer) => return Ok(Self::Integer(integer)),
            Err(_) => {}
        }
        let float: f64 = text.parse().map_err(|_| BadNumber::Malformed)?;
        let mut mantissa = text.bytes().take_while(|b| !b.eq_ignore_ascii_case(&b'e'));
        let has_nonzero_digit = mantissa.any(|b| matches!(b, b'1'..=b'9'));
        if has_nonzero_digit && float.is_infinite() {
            Err(BadNumber::TooLarge)
        } else if has_nonzero_digit && float == 0.0 {
            Err(BadNumber::TooSmall)
        } else {
            Ok(Self::Float(float))
        }
    }

    pub(crate) fn from_json(value: &Value) -> Option<Self> {
        let number = value.as_number()?;
        match number.as_i128() {
            Some(integer) => Some(Self::Integer(integer)),
            None => number.as_f64().map(Self::Float),
        }
    }

    /// Also reads a string, which is the only way for JSON to hold an infinity.
    pub(crate) fn from_json_or_string(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => Self::parse(text).ok(),
            _ => Self::from_json(value),
        }
    }

    pub(crate) fn to_json(self) -> Value {
        if let Self::Integer(integer) = self
            && let Some(number) = serde_json::Number::from_i128(integer)
        {
            return Value::Number(number);
        }
        match self.to_f64() {
            f64::INFINITY => "Infinity".into(),
            f64::NEG_INFINITY => "-Infinity".into(),
            float if float.is_nan() => "NaN".into(),
            float => float.into(),
        }
    }

    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Float(float) => float,
        }
    }

    pub(crate) fn is_finite(self) -> bool {
        self.to_f64().is_finite()
    }

    /// The number as an integer, if it is certain to be one.
    pub(crate) fn whole(self) -> Option<i128> {
        match self {
            Self::Integer(integer) => Some(integer),
            // From here on, reading the number may have rounded it.
            Self::Float(float) if float.abs() >= (1_u64 << 53) as f64 => None,
            Self::Float(float) => (float.fract() == 0.0).then_some(float as i128),
        }
    }

    /// WebNN's cast of an option to an operand's type, which rounds and saturates.
    pub(crate) fn cast(self, to: DataType) -> Self {
        match (to.integer_range(), self) {
            (Some(range), Self::Integer(integer)) => {
                Self::Integer(integer.clamp(*range.start(), *range.end()))
            }
            (Some(_), Self::Float(float)) => {
                Self::Integer(float.round_ties_even() as i128).cast(to)
            }
            (None, _) if to == DataType::Float16 => Self::Float(round_to_f16(self.to_f64())),
            (None, _) => Self::Float((self.to_f64() as f32).into()),
        }
    }

    /// The bits of one element, or why the type cannot hold the number.
    pub(crate) fn to_bits(self, data_type: DataType) -> Result<u64, String> {
        if let Some(range) = data_type.integer_range() {
            return match self.whole() {
                Some(integer) if range.contains(&integer) => {
                    Ok(integer as u64 & u64::MAX >> (64 - data_type.bits()))
                }
                None if self.to_f64().fract() == 0.0 => Err(format!(
                    "{self} is not exact as {data_type}\nhelp: write an integer in its range, with no `.` or exponent"
                )),
                _ => Err(format!(
                    "{self} does not fit {data_type}, which holds the whole numbers from {} to {}",
                    range.start(),
                    range.end()
                )),
            };
        }
        let rounded = self.cast(data_type).to_f64();
        if self.is_finite() && rounded.is_infinite() {
            return Err(format!(
                "{self} is too large for {data_type}; write `inf` or `-inf` for an infinity"
            ));
        }
        Ok(match data_type {
            DataType::Float16 => f16_bits(rounded).into(),
            _ => (rounded as f32).to_bits().into(),
        })
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::Float(float) => write!(f, "{float:?}"),
        }
    }
}

/// Lays elements out little-endian, with 4-bit ones low nibble first.
pub(crate) fn pack(elements: &[u64], data_type: DataType) -> Vec<u8> {
    match data_type.bits() as usize / 8 {
        0 => elements
            .chunks(2)
            .map(|pair| pair.iter().rfold(0, |byte, &bits| byte << 4 | bits as u8))
            .collect(),
        width => {
            elements.iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(width)).collect()
        }
    }
}

/// Turns `@scalar`s into bytes, within the limits for one graph.
#[derive(Default)]
pub(crate) struct Filler {
    used: usize,
}

impl Filler {
    /// Repeats one element of a type that is at least a byte wide.
    pub(crate) fn fill(
        &mut self,
        bits: u64,
        data_type: DataType,
        shape: &[u32],
    ) -> Result<Vec<u8>, String> {
        let length = usize::try_from(data_type.byte_length(shape)).unwrap_or(usize::MAX);
        if length > MAX_FILL_BYTES || self.used + length > MAX_TOTAL_FILL_BYTES {
            return Err(format!(
                "this `@scalar` has to be stored as bytes, and the limit is {} MiB for one and {} MiB \
                 for a graph\nhelp: declare it with the shape `[]` and `expand` it",
                MAX_FILL_BYTES / MIB,
                MAX_TOTAL_FILL_BYTES / MIB
            ));
        }
        self.used += length;
        let element = pack(&[bits], data_type);
        Ok(element.repeat(length / element.len()))
    }
}

// The crate `half` would add zerocopy and its derive macro to every user's build, for these two
// functions.

/// The exponent that `f16` gives a magnitude, and the gap between its neighbours there.
fn f16_scale(magnitude: f64) -> (i32, f64) {
    let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).clamp(-14, 15);
    (exponent, f64::from(1_u32 << (exponent + 14)) / 16_777_216.0)
}

fn round_to_f16(value: f64) -> f64 {
    let (_, gap) = f16_scale(value.abs());
    let rounded = (value / gap).round_ties_even() * gap;
    if rounded.abs() > 65504.0 { f64::INFINITY.copysign(value) } else { rounded }
}

/// The bits of a value that `f16` holds exactly.
fn f16_bits(value: f64) -> u16 {
    let sign = u16::from(value.is_sign_negative()) << 15;
    let (exponent, gap) = f16_scale(value.abs());
    match value.abs() {
        f64::INFINITY => sign | 0x7c00,
        magnitude if magnitude.is_nan() => 0x7e00,
        // A normal number's leading bit carries into the exponent field.
        magnitude => sign | ((((exponent + 14) as u16) << 10) + (magnitude / gap) as u16),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_f16(bits: u16) -> f64 {
        let (exponent, fraction) = (i32::from(bits >> 10), f64::from(bits & 0x3ff));
        match exponent {
            0 => fraction * 2_f64.powi(-24),
            _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
        }
    }

    #[test]
    fn every_f16_is_kept_and_every_tie_goes_to_even() {
        let encode = |value| Number::Float(value).to_bits(DataType::Float16).unwrap() as u16;
        for bits in 0..0x7bff {
            let (value, next) = (decode_f16(bits), decode_f16(bits + 1));
            let middle = (value + next) / 2.0;
            assert_eq!(encode(value), bits);
            assert_eq!(encode(-value), bits | 0x8000);
            assert_eq!(encode(middle), bits + bits % 2);
            assert_eq!(encode(middle.next_up()), bits + 1);
            assert_eq!(encode(middle.next_down()), bits);
        }
        assert_eq!(encode(65519.0), 0x7bff);
        assert_eq!(encode(f64::NEG_INFINITY), 0xfc00);
        assert_eq!(encode(f64::NAN), 0x7e00);
        assert!(Number::Float(65520.0).to_bits(DataType::Float16).is_err());
    }

    #[test]
    fn numbers_that_f64_would_change_are_refused() {
        assert_eq!(Number::parse("1e999"), Err(BadNumber::TooLarge));
        assert_eq!(Number::parse("-1e-999"), Err(BadNumber::TooSmall));
        assert_eq!(Number::parse("0.0e12"), Ok(Number::Float(0.0)));
        assert_eq!(Number::parse("1_000"), Err(BadNumber::Malformed));
    }
}
