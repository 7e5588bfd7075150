//! Numbers as users write them, and as the bytes of each data type.

mod decimal;
mod narrow;

use std::fmt;
use std::ops::Neg;

use serde_json::Value;

use self::narrow::is_tie;
pub use self::narrow::{f16_bits, round_to_f16, widen_f16};
use crate::DataType;
use crate::diagnostic::{Code, Diagnostic};

/// From here on, an `f64` may be a whole number only because it was rounded.
const WHOLE_F64_LIMIT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Integers stay apart from floats because `f64` cannot hold every `i64` or `u64`.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Number {
    Integer(i128),
    Float(f64),
    /// A literal that is not quite `float`, where the difference would show: `float` is whole, or
    /// halfway between two values of a narrower type. Arithmetic takes it as `float`.
    Near {
        float: f64,
        /// The literal is further from zero.
        is_beyond: bool,
    },
}

#[derive(Debug, PartialEq)]
pub enum BadNumber {
    Malformed,
    TooLarge,
    TooSmall,
}

impl Number {
    /// Reads a decimal literal, which may have `_` after any digit, or `inf`, `infinity` or `nan`
    /// in any case.
    pub fn parse(text: &str) -> Result<Self, BadNumber> {
        decimal::parse(&decimal::without_separators(text))
    }

    /// A float stands for the decimal that JSON and `.webnn` text print for it.
    pub fn from_json(value: &Value) -> Option<Self> {
        let number = value.as_number()?;
        match (number.as_i128(), number.as_f64()?) {
            (Some(integer), _) => Some(Self::Integer(integer)),
            (None, float) if is_tie(float) => decimal::parse(&format!("{float:e}")).ok(),
            (None, float) => Some(Self::Float(float)),
        }
    }

    /// Also reads a string, which is the only way for JSON to hold an infinity.
    pub fn from_json_or_string(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => decimal::parse(text).ok(),
            _ => Self::from_json(value),
        }
    }

    /// The `value` of a `scalar` initializer: the number as written, unless a reader would then
    /// round it twice and miss the nearest float, in which case it is that float. An error if JSON
    /// would hide a fraction from an integer type.
    pub fn to_scalar(self, data_type: DataType) -> Result<Value, Diagnostic> {
        let written = self.to_json();
        if data_type.integer_range().is_some() {
            return if self.hides_a_fraction() { Err(self.misfit(data_type)) } else { Ok(written) };
        }
        let nearest = self.cast(data_type);
        let through_f32 = Self::Float((self.to_f64() as f32).into());
        let mut readings = Self::from_json(&written).into_iter().chain([through_f32]);
        let is_misread = readings.any(|reading| reading.cast(data_type) != nearest);
        Ok(if is_misread && nearest.is_finite() { nearest.to_json() } else { written })
    }

    pub fn to_json(self) -> Value {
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

    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Float(float) | Self::Near { float, .. } => float,
        }
    }

    pub fn is_finite(self) -> bool {
        self.to_f64().is_finite()
    }

    /// The number as an integer, if it is certain to be one.
    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Integer(integer) => Some(integer),
            Self::Float(float) if float.abs() < WHOLE_F64_LIMIT && float.fract() == 0.0 => {
                Some(float as i128)
            }
            Self::Float(_) | Self::Near { .. } => None,
        }
    }

    fn hides_a_fraction(self) -> bool {
        matches!(self, Self::Near { float, .. } if Self::Float(float).whole().is_some())
    }

    /// An `f64` that rounds to each narrower float as the number itself does.
    fn off_the_tie(self) -> f64 {
        match self {
            Self::Near { float, is_beyond } if is_tie(float) => {
                if is_beyond == (float > 0.0) {
                    float.next_up()
                } else {
                    float.next_down()
                }
            }
            _ => self.to_f64(),
        }
    }

    /// WebNN's cast of an option to an operand's type, which rounds and saturates.
    pub fn cast(self, to: DataType) -> Self {
        match (to.integer_range(), self) {
            (Some(range), Self::Integer(integer)) => {
                Self::Integer(integer.clamp(*range.start(), *range.end()))
            }
            (Some(_), _) => Self::Integer(self.to_f64().round_ties_even() as i128).cast(to),
            (None, _) if to == DataType::Float16 => Self::Float(round_to_f16(self.off_the_tie())),
            (None, Self::Integer(integer)) => Self::Float((integer as f32).into()),
            (None, _) => Self::Float((self.off_the_tie() as f32).into()),
        }
    }

    /// The warning for a number that is not zero, but is as `data_type`. Only `f16` gets one.
    pub fn vanishing(self, data_type: DataType) -> Option<Diagnostic> {
        let vanishes = data_type == DataType::Float16
            && self.to_f64() != 0.0
            && self.cast(data_type).to_f64() == 0.0;
        vanishes.then(|| {
            Diagnostic::new(Code::SuspectValue, format!("{self} becomes zero in f16"))
                .advise("the smallest that f16 holds is 6e-8; use a larger number, or f32")
        })
    }

    /// The bits of one element, or why the type cannot hold the number.
    pub fn to_bits(self, data_type: DataType) -> Result<u64, Diagnostic> {
        if let Some(range) = data_type.integer_range() {
            return match self.whole() {
                Some(integer) if range.contains(&integer) => {
                    Ok(Self::Integer(integer).exact_bits(data_type))
                }
                _ => Err(self.misfit(data_type)),
            };
        }
        let rounded = self.cast(data_type);
        if self.is_finite() && !rounded.is_finite() {
            let message = format!("{self} is too large for {data_type}");
            return Err(
                self.offer_limit(data_type, Diagnostic::new(Code::InvalidConstant, message))
            );
        }
        Ok(rounded.exact_bits(data_type))
    }

    /// Adds what to write for a number that is too large for a float type. Most such are masks,
    /// for which an infinity is the worse choice.
    pub fn offer_limit(self, data_type: DataType, diagnostic: Diagnostic) -> Diagnostic {
        let limit = if data_type == DataType::Float16 { "65504" } else { "3.4028235e38" };
        let (sign, end) = if self.to_f64() < 0.0 { ("-", "lowest") } else { ("", "highest") };
        diagnostic
            .advise(format_args!("write {sign}{limit}, the {end} that {data_type} holds"))
            .note(format_args!("there is also `{sign}inf`, but 0 times that is NaN"))
    }

    /// The bits of a number that has been [cast](Self::cast) to the type.
    pub fn exact_bits(self, data_type: DataType) -> u64 {
        match (self, data_type) {
            (Self::Integer(integer), _) => integer as u64 & u64::MAX >> (64 - data_type.bits()),
            (float, DataType::Float16) => f16_bits(float.to_f64()).into(),
            (float, _) => (float.to_f64() as f32).to_bits().into(),
        }
    }

    /// Why an integer type cannot hold the number.
    fn misfit(self, data_type: DataType) -> Diagnostic {
        let invalid = |message| Diagnostic::new(Code::InvalidConstant, message);
        match data_type.integer_range() {
            _ if self.hides_a_fraction() => invalid(format!(
                "this number has a fraction, but {data_type} holds only whole numbers"
            )),
            Some(range) if self.whole().is_some() || self.to_f64().fract() != 0.0 => {
                invalid(format!(
                    "{self} does not fit {data_type}, which holds the whole numbers from {} to {}",
                    range.start(),
                    range.end()
                ))
            }
            _ => invalid(format!("{self} is not exact as {data_type}"))
                .advise("write an integer in its range, with no `.` or exponent"),
        }
    }
}

/// Keeps a literal exact. The negation of `i128::MIN` is a float.
impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Integer(integer) => {
                integer.checked_neg().map_or(Self::Float(-self.to_f64()), Self::Integer)
            }
            Self::Float(float) => Self::Float(-float),
            Self::Near { float, is_beyond } => Self::Near { float: -float, is_beyond },
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::Float(float) | Self::Near { float, .. } => write!(f, "{float:?}"),
        }
    }
}

/// Lays elements out little-endian, with 4-bit ones low nibble first.
pub fn pack(elements: &[u64], data_type: DataType) -> Vec<u8> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn message(error: Diagnostic) -> String {
        error.message().to_owned()
    }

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
    }

    #[test]
    fn separators_are_for_literals_only() {
        assert_eq!(Number::parse("32_000"), Ok(Number::Integer(32_000)));
        assert_eq!(Number::parse("-1__0.2_5e0_1"), Ok(Number::Float(-102.5)));
        for text in ["_1", "-_1", "1._5", "1_f32", "in_f"] {
            assert_eq!(Number::parse(text), Err(BadNumber::Malformed), "{text}");
        }
        assert_eq!(Number::from_json_or_string(&"1_000".into()), None);
    }

    fn bits(text: &str, data_type: DataType) -> Result<u64, String> {
        Number::parse(text).unwrap().to_bits(data_type).map_err(message)
    }

    /// A tie's exact digits, and decimals on each side that are too close for `f64` to tell.
    fn around(tie: f64) -> [String; 3] {
        let exact = format!("{tie:.200}");
        let last = exact.rfind(|c| !"0.".contains(c)).unwrap();
        let lowered = char::from(exact.as_bytes()[last] - 1);
        let below = format!("{}{lowered}{}", &exact[..last], exact[last + 1..].replace('0', "9"));
        [below, exact.clone(), exact + "1"]
    }

    /// The element that a reader makes of a scalar by way of `f32`, and by way of its text.
    fn readings(text: &str, data_type: DataType) -> [Result<u64, String>; 2] {
        let value = Number::parse(text).unwrap().to_scalar(data_type).unwrap();
        let narrowed = Number::Float((value.as_f64().unwrap() as f32).into());
        [narrowed.to_bits(data_type).map_err(message), bits(&value.to_string(), data_type)]
    }

    #[test]
    fn a_literal_is_rounded_once() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let low = f32::from_bits(random.u32(..0x7f7f_ffff) >> (random.u32(..2) * 9));
            for text in around((f64::from(low) + f64::from(low.next_up())) / 2.0) {
                for text in [format!("-{text}"), text] {
                    let nearest = Ok(text.parse::<f32>().unwrap().to_bits().into());
                    assert_eq!(bits(&text, DataType::Float32), nearest, "{text}");
                    assert_eq!(readings(&text, DataType::Float32), [nearest.clone(), nearest]);
                }
            }
            let low = random.u16(..0x7bff);
            let texts = around((decode_f16(low) + decode_f16(low + 1)) / 2.0);
            for (text, nearest) in texts.iter().zip([low, low + low % 2, low + 1]) {
                let nearest = Ok(nearest.into());
                assert_eq!(bits(text, DataType::Float16), nearest, "{text}");
                assert_eq!(readings(text, DataType::Float16), [nearest.clone(), nearest]);
            }
        }
        assert_eq!(bits("7.038531e-26", DataType::Float32), Ok(0x15ae_43fd));
        assert_eq!(bits("1152921573326323713", DataType::Float32), Ok(0x5d80_0001));
        assert_eq!(bits("65519.9999999999999999", DataType::Float16), Ok(0x7bff));
        assert_eq!(readings("1.00048829", DataType::Float16), [Ok(0x3c01), Ok(0x3c01)]);
        assert_eq!(
            Number::Float(0.1).to_scalar(DataType::Float16).map_err(message),
            Ok(0.1.into())
        );
    }

    #[test]
    fn no_fraction_is_lost_in_an_integer_type() {
        for text in ["4503599627370497.5", "1.00000000000000001", "-0.99999999999999999999e3"] {
            let number = Number::parse(text).unwrap();
            assert!(
                number.to_bits(DataType::Int64).unwrap_err().message().contains("fraction"),
                "{text}"
            );
            assert!((-number).to_scalar(DataType::Int64).is_err(), "{text}");
        }
        assert_eq!(bits("4503599627370497.0", DataType::Int64), Ok(4_503_599_627_370_497));
        assert_eq!(bits("0.001000000000000000000e6", DataType::Int32), Ok(1000));
    }
}
