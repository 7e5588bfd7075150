//! Numbers that cedab91 rounded to an f64 before it gave them their type.

use serde_json::Value;

use crate::difference::Difference;
use crate::sample::Sample;

/// What may be a number's digits, without its sign.
fn literals(sample: &Sample) -> impl Iterator<Item = &str> {
    let words = sample.text.split(|c: char| !c.is_ascii_digit() && !".eE+-".contains(c));
    words.map(|word| word.trim_start_matches('-'))
}

fn floats(constant: &Value) -> Option<Vec<f32>> {
    let bytes: Vec<u8> = serde_json::from_value(constant["init"]["bytes"].clone()).ok()?;
    let floats = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    (constant["dataType"] == "float32").then(|| floats.collect())
}

/// Each changed element was a literal rounded twice, and is now that literal rounded once.
pub fn rounded_twice(difference: &Difference, sample: &Sample) -> bool {
    let Difference::Constant { old, new, .. } = difference else { return false };
    let Some((before, after)) = floats(old).zip(floats(new)) else { return false };
    let is_explained = |(old, new): (&f32, &f32)| {
        let is_cause = |literal: &str| {
            literal.parse().is_ok_and(|wide: f64| wide as f32 == old.abs())
                && literal.parse() == Ok(new.abs())
        };
        old.to_bits() == new.to_bits() || literals(sample).any(is_cause)
    };
    old["shape"] == new["shape"] && before.iter().zip(&after).all(is_explained)
}

/// A constant is refused for a fraction that an f64 is too coarse to keep.
pub fn lost_fraction(difference: &Difference, sample: &Sample) -> bool {
    let is_lost = |literal: &str| {
        let fraction = literal.split_once('.').map_or("", |(_, digits)| digits.trim_matches('0'));
        !fraction.is_empty() && literal.parse().is_ok_and(|wide: f64| wide.fract() == 0.0)
    };
    matches!(difference, Difference::Refused(refusal) if refusal.shown.contains("has a fraction"))
        && literals(sample).any(is_lost)
}
