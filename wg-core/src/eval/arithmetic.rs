//! The operators between values that are known at build time.

use std::cmp::Ordering;
use std::rc::Rc;

use super::invalid;
use super::value::{Truncation, Value};
use crate::diagnostic::{Diagnostic, Quoted};
use crate::model::Number;
use crate::source::Span;
use crate::types::Size;

pub(super) const NOT_YET_KNOWN: &str = "a dynamic size is not known until the graph runs";
/// What one operation on polynomials costs, beside one on numbers.
pub(super) const STEPS_ON_SIZES: usize = 40;

type Outcome = Result<Value, Diagnostic>;

pub(super) fn infix(sign: &str, left: &Value, right: &Value, span: Span) -> Outcome {
    let is_arithmetic = matches!(sign, "+" | "-" | "*" | "/" | "%");
    match (sign, left, right) {
        ("&&" | "||", Value::Bool(_), Value::Bool(last)) => Ok(Value::Bool(*last)),
        ("==" | "!=", ..) => Ok(Value::Bool(equal(left, right, span)? == (sign == "=="))),
        (
            _,
            Value::Number(Number::Integer(a), first),
            Value::Number(Number::Integer(b), second),
        ) if is_arithmetic => {
            let result = on_integers(sign, *a, *b, span)?;
            let own = (sign == "/" && a % b != 0)
                .then(|| Rc::new(Truncation { span, dividend: *a, divisor: *b }));
            Ok(Value::Number(
                Number::Integer(result),
                first.clone().or(own).or_else(|| second.clone()),
            ))
        }
        (_, Value::Number(a, _), Value::Number(b, _)) if is_arithmetic => {
            on_floats(sign, *a, *b, span)
        }
        ("<" | "<=" | ">" | ">=", Value::Number(a, _), Value::Number(b, _)) => {
            Ok(Value::Bool(order(*a, *b).is_some_and(|order| match order {
                Ordering::Less => sign.starts_with('<'),
                Ordering::Equal => sign.ends_with('='),
                Ordering::Greater => sign.starts_with('>'),
            })))
        }
        _ => match (sign, size(left), size(right)) {
            ("+" | "-" | "*" | "/", Some(a), Some(b)) => on_sizes(sign, &a, &b, span),
            _ => Err(mismatch(sign, left, right, span)),
        },
    }
}

fn order(a: Number, b: Number) -> Option<Ordering> {
    match (a, b) {
        (Number::Integer(a), Number::Integer(b)) => Some(a.cmp(&b)),
        _ => a.to_f64().partial_cmp(&b.to_f64()),
    }
}

fn size(value: &Value) -> Option<Size> {
    match value {
        Value::Number(Number::Integer(integer), _) => Some(Size::Fixed(*integer)),
        Value::Size(size) => Some(size.clone()),
        Value::Dyn(dimension) => Some(Size::symbol(&dimension.name, dimension.max_size)),
        _ => None,
    }
}

fn mismatch(sign: &str, left: &Value, right: &Value, span: Span) -> Diagnostic {
    let message = format!("`{sign}` cannot take {} and {}", left.described(), right.described());
    let error = invalid(message, span);
    match (sign, left, right) {
        ("&&" | "||", ..) => error.note("it joins two conditions, each `true` or `false`"),
        ("+", Value::List(_), _) | ("+", _, Value::List(_)) => {
            error.advise("lists are joined as in `[..a, ..b]`")
        }
        _ if left.is_dynamic() || right.is_dynamic() => error.note(format_args!(
            "{NOT_YET_KNOWN}; it takes only `+ - * /`, with sizes and integers"
        )),
        _ => error,
    }
}

fn equal(left: &Value, right: &Value, span: Span) -> Result<bool, Diagnostic> {
    Ok(match (left, right) {
        (Value::Number(a, _), Value::Number(b, _)) => order(*a, *b) == Some(Ordering::Equal),
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Text(a, _), Value::Text(b, _)) => a == b,
        (Value::DataType(a), Value::DataType(b)) => a == b,
        (Value::Function(a), Value::Function(b)) => a.is(b),
        (Value::Null, other) | (other, Value::Null) => matches!(other, Value::Null),
        (Value::List(a), Value::List(b)) if a.items.len() != b.items.len() => false,
        (Value::List(a), Value::List(b)) => {
            let mut pairs = a.items.iter().zip(&b.items);
            pairs.try_fold(true, |all, (a, b)| if all { equal(a, b, span) } else { Ok(false) })?
        }
        _ if left.is_dynamic() && size(left) == size(right) => true,
        _ => return Err(mismatch("==", left, right, span)),
    })
}

fn on_integers(sign: &str, a: i128, b: i128, span: Span) -> Result<i128, Diagnostic> {
    let result = match sign {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        _ if b == 0 => return Err(division_by_zero(span)),
        "/" => a.checked_div(b),
        _ => a.checked_rem(b),
    };
    result.ok_or_else(|| overflow(format_args!("{a} {sign} {b}"), span))
}

pub(super) fn overflow(operation: std::fmt::Arguments, span: Span) -> Diagnostic {
    invalid(format!("{operation} overflows"), span).note("integers have 128 bits")
}

fn division_by_zero(span: Span) -> Diagnostic {
    invalid("this divides by zero", span)
}

fn on_floats(sign: &str, left: Number, right: Number, span: Span) -> Outcome {
    let (a, b) = (left.to_f64(), right.to_f64());
    let result = match sign {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        _ if b == 0.0 => return Err(division_by_zero(span).advise("an infinity is written `inf`")),
        "/" => a / b,
        _ => a % b,
    };
    float(result, &[left, right], format_args!("{left} {sign} {right}"), span)
}

/// Refuses an infinity or a NaN that finite numbers gave, which nobody means.
pub(super) fn float(
    result: f64,
    from: &[Number],
    operation: std::fmt::Arguments,
    span: Span,
) -> Outcome {
    if result.is_finite() || from.iter().any(|number| !number.is_finite()) {
        return Ok(Number::Float(result).into());
    }
    let problem = if result.is_nan() { "is not a number" } else { "is infinite" };
    Err(invalid(format!("{operation} {problem}"), span)
        .advise("if that is meant, write `inf`, `-inf` or `nan`"))
}

fn on_sizes(sign: &str, a: &Size, b: &Size, span: Span) -> Outcome {
    let result = match (sign, b) {
        ("+", _) => a + b,
        ("-", _) => a - b,
        ("*", _) => a * b,
        (_, Size::Fixed(0)) => return Err(division_by_zero(span)),
        (_, Size::Fixed(divisor @ 1..)) => a.floor_div(*divisor),
        (_, Size::Fixed(divisor)) => a.floor_div(divisor.saturating_neg()) * -1,
        (_, Size::Dynamic(_)) => a.divided_exactly(b).ok_or_else(|| {
            let [a, b] = [a, b].map(|size| Quoted(&size.to_string()).to_string());
            invalid(format!("{a} is not a multiple of {b}"), span)
                .note("a dynamic size divides only a size that has it as a factor")
        })?,
    };
    // Arithmetic on sizes saturates, or gives up on a formula that has grown too long.
    let bounds = result.bounds();
    match bounds.least == i128::MIN || bounds.most == i128::MAX {
        true => Err(overflow(format_args!("this size"), span)),
        false => Ok(result.into()),
    }
}
