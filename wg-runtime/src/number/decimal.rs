//! Reads decimal text without losing what a narrower type needs to know about it.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::narrow::is_tie;
use super::{BadNumber, Number, WHOLE_F64_LIMIT};

pub(super) fn parse(text: &str) -> Result<Number, BadNumber> {
    match text.parse::<i128>() {
        Ok(0) if text.starts_with('-') => return Ok(Number::Float(-0.0)),
        Ok(integer) => return Ok(Number::Integer(integer)),
        Err(_) => {}
    }
    let float: f64 = text.parse().map_err(|_| BadNumber::Malformed)?;
    if float == 0.0 || !float.is_finite() {
        return match significant_digits(text).next() {
            None => Ok(Number::Float(float)),
            Some(_) if float == 0.0 => Err(BadNumber::TooSmall),
            Some(_) => Err(BadNumber::TooLarge),
        };
    }
    // No two numbers of up to `DIGITS` digits share an `f64`, so a short text hides no fraction.
    let may_hide_a_fraction =
        text.len() > f64::DIGITS as usize && float.fract() == 0.0 && float.abs() < WHOLE_F64_LIMIT;
    if !may_hide_a_fraction && !is_tie(float) {
        return Ok(Number::Float(float));
    }
    Ok(match compare_magnitudes(text, float) {
        Ordering::Equal => Number::Float(float),
        side => Number::Near { float, is_beyond: side.is_gt() },
    })
}

/// Takes out each `_` that follows a digit, as in a Rust literal.
pub(super) fn without_separators(text: &str) -> Cow<'_, str> {
    if !text.contains('_') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if c != '_' || !plain.ends_with(|last: char| last.is_ascii_digit()) {
            plain.push(c);
        }
    }
    plain.into()
}

/// The digits before the exponent, from the first that is not 0.
fn significant_digits(text: &str) -> impl Iterator<Item = u8> {
    let mantissa = text.bytes().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    mantissa.filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0')
}

/// Compares a decimal with the `f64` nearest to it, which is whole or a tie.
fn compare_magnitudes(text: &str, float: f64) -> Ordering {
    // The longest such float, a tie between two subnormal `f32`s, has 113 digits.
    let exact = format!("{float:.120e}");
    let digits = |text| {
        let mut digits: Vec<u8> = significant_digits(text).collect();
        while digits.pop_if(|digit| *digit == b'0').is_some() {}
        digits
    };
    let (written, exact) = (digits(text), digits(&exact));
    // The two are so close that their exponents differ only across a power of ten.
    match (written.first(), exact.first()) {
        (Some(b'9'), Some(b'1')) => Ordering::Less,
        (Some(b'1'), Some(b'9')) => Ordering::Greater,
        _ => written.cmp(&exact),
    }
}
