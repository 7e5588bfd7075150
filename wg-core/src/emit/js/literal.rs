//! Strings, numbers and lists as JavaScript spells them.

use std::fmt::Write;

use wg_runtime::Value;

use crate::model::{DataType, Number};

/// A longer statement is spread over several lines.
pub(super) const WIDTH: usize = 98;

/// Also safe inside a `<script>` element, and after `//`.
pub(super) fn string(text: &str) -> String {
    let mut out = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' => out += "\\\"",
            '\\' => out += "\\\\",
            '\n' => out += "\\n",
            ' '..='~' if letter != '<' => out.push(letter),
            _ if letter.is_alphanumeric() => out.push(letter),
            _ => write!(out, "\\u{{{:x}}}", u32::from(letter)).expect("a string takes any text"),
        }
    }
    out + "\""
}

/// `item` writes the one at an index.
pub(super) fn array(length: usize, item: &dyn Fn(usize) -> String) -> String {
    let mut out = String::from('[');
    for index in 0..length {
        out += if index == 0 { "" } else { ", " };
        out += &item(index);
    }
    out + "]"
}

/// An object literal, with what stands before and after it in its statement.
pub(super) fn object(before: &str, properties: &[String], after: &str) -> String {
    let line = format!("{before}{{ {} }}{after}", properties.join(", "));
    match properties {
        [] => format!("{before}{{}}{after}"),
        _ if line.len() <= WIDTH => line,
        _ => format!("{before}{{\n  {},\n}}{after}", properties.join(",\n  ")),
    }
}

pub(super) fn descriptor(value: Value) -> String {
    format!("{{ dataType: \"{}\", shape: {:?} }}", value.data_type().long_name(), value.shape())
}

pub(super) fn double(value: f64) -> String {
    match value {
        f64::INFINITY => "Infinity".to_owned(),
        f64::NEG_INFINITY => "-Infinity".to_owned(),
        _ => {
            let digits = format!("{value:?}");
            digits.strip_suffix(".0").map(str::to_owned).unwrap_or(digits)
        }
    }
}

/// What `number` is as `data_type`. A float has the fewest digits that still give it after
/// JavaScript has read them as an `f64`.
pub(super) fn element(number: Number, data_type: DataType) -> String {
    match number.cast(data_type) {
        Number::Integer(integer) if data_type.bits() == 64 => format!("{integer}n"),
        Number::Integer(integer) => integer.to_string(),
        float => {
            let exact = float.to_f64();
            // 65504 would otherwise be 65500, which is the same `f16` but looks wrong.
            let is_whole = exact.fract() == 0.0 && exact.abs() < 1e9;
            for digits in 0..if is_whole { 0 } else { 9 } {
                if let Ok(short) = format!("{exact:.digits$e}").parse()
                    && Number::Float(short).cast(data_type) == float
                {
                    return double(short);
                }
            }
            double(exact)
        }
    }
}

/// The typed array with one item for each element, or else for each two.
pub(super) fn array_type(data_type: DataType) -> &'static str {
    match data_type {
        DataType::Float32 => "Float32Array",
        DataType::Float16 => "Float16Array",
        DataType::Int64 => "BigInt64Array",
        DataType::Uint64 => "BigUint64Array",
        DataType::Int32 => "Int32Array",
        DataType::Uint32 => "Uint32Array",
        DataType::Int8 => "Int8Array",
        DataType::Uint8 | DataType::Int4 | DataType::Uint4 => "Uint8Array",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_float_comes_back_through_a_double() {
        let mut random = fastrand::Rng::with_seed(1);
        let awkward = [0x15ae_43fd, 0x8000_0000, 1, 0x7f7f_ffff];
        for bits in awkward.into_iter().chain((0..5000).map(|_| random.u32(..0x7f80_0000))) {
            let text = element(Number::Float(f32::from_bits(bits).into()), DataType::Float32);
            assert_eq!((text.parse::<f64>().unwrap() as f32).to_bits(), bits, "{text}");
        }
        assert_eq!(element(Number::Float(0.1), DataType::Float16), "0.1");
        assert_eq!(element(Number::Float(f64::NAN), DataType::Float16), "NaN");
    }

    #[test]
    fn a_string_cannot_end_its_line_or_its_script() {
        let escaped = r#""\u{3c}/script>\"\\\n\u{2028}高""#;
        assert_eq!(string("</script>\"\\\n\u{2028}高"), escaped);
    }
}
