//! Numbers and option values.

use serde_json::{Map, Value};

use super::{Lowered, repeated};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::DynamicDimension;
use crate::model::{BadNumber, Number};
use crate::syntax::tree::{Call, Digits, Expr, Name};

const NON_FINITE_WORDS: [&str; 4] = ["inf", "Infinity", "nan", "NaN"];

/// What a bare `inf` or `nan` means in a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Words {
    Numbers,
    Text,
}

pub(super) fn number(digits: Digits) -> Lowered<Number> {
    Number::parse(digits.text).map_err(|fault| {
        let (problem, advice) = match fault {
            BadNumber::TooLarge => ("is too large", "write `inf` or `-inf` for an infinity"),
            BadNumber::TooSmall => ("is too small to tell from zero", "write `0`"),
            BadNumber::Malformed => (
                "is not a number",
                "numbers are decimal, with no suffix or `_`: `12`, `-0.5`, `1e-3`",
            ),
        };
        let message = format!("{} {problem}", Quoted(digits.text));
        let error = Diagnostic::new(Code::InvalidNumber, message);
        error.at(digits.span).advise(advice)
    })
}

/// A place where nothing but a number may stand.
pub(super) fn number_in(expr: &Expr) -> Lowered<Number> {
    let found = match expr {
        Expr::Number(digits) => Some(number(*digits)?),
        Expr::Name(name) => non_finite(name),
        _ => None,
    };
    found.ok_or_else(|| Diagnostic::new(Code::InvalidNumber, "expected a number").at(expr.span()))
}

fn non_finite(name: &Name) -> Option<Number> {
    let word = name.as_word().filter(|w| NON_FINITE_WORDS.contains(w))?;
    Number::parse(word).ok()
}

pub(super) fn whole_u32(digits: Digits, what: &str) -> Lowered<u32> {
    digits.text.parse().or_else(|_| {
        number(digits)?;
        let (found, most) = (Quoted(digits.text), u32::MAX);
        let message = format!("{what} must be a whole number up to {most}, but this is {found}");
        Err(Diagnostic::new(Code::InvalidNumber, message).at(digits.span))
    })
}

pub(super) fn is_dyn(call: &Call) -> bool {
    call.name.as_word() == Some("dyn")
}

pub(super) fn dynamic_dimension(call: &Call) -> Lowered<DynamicDimension> {
    match (&call.positional[..], &call.named[..]) {
        ([Expr::Name(name), Expr::Number(max)], []) => Ok(DynamicDimension {
            name: name.text.to_string(),
            max_size: whole_u32(*max, "a maximum size")?,
        }),
        _ => Err(Diagnostic::new(Code::Syntax, "`dyn` takes a name and a maximum size")
            .at(call.span)
            .advise("write it like `dyn(\"batch\", 8)`")),
    }
}

/// `true`, `false` or `null`.
pub(super) fn keyword(name: &Name) -> Option<Value> {
    match name.as_word()? {
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        "null" => Some(Value::Null),
        _ => None,
    }
}

pub(super) fn value(expr: &Expr, words: Words) -> Lowered<Value> {
    match expr {
        Expr::Number(digits) => number(*digits).map(Number::to_json),
        Expr::Name(name) => Ok(match non_finite(name) {
            Some(number) if words == Words::Numbers => number.to_json(),
            _ => keyword(name).unwrap_or_else(|| name.text.as_ref().into()),
        }),
        Expr::List(items, _) => {
            let mut list = Vec::with_capacity(items.len());
            for item in items {
                list.push(value(item, words)?);
            }
            Ok(Value::Array(list))
        }
        Expr::Object(entries, _) => {
            object(entries, |_, inner| value(inner, Words::Text)).map(Value::Object)
        }
        Expr::Call(call) if is_dyn(call) => Ok(dynamic_dimension(call)?.to_value()),
        Expr::Call(call) => Err(Diagnostic::new(Code::Syntax, "a call cannot stand here")
            .at(call.span)
            .advise("only operands are computed; other options are fixed when the graph is built")),
    }
}

pub(super) fn object<'t, 'a>(
    entries: &'t [(Name<'a>, Expr<'a>)],
    mut lower_value: impl FnMut(&str, &'t Expr<'a>) -> Lowered<Value>,
) -> Lowered<Map<String, Value>> {
    let mut map = Map::new();
    for (key, expr) in entries {
        let value = lower_value(&key.text, expr)?;
        if map.insert(key.text.to_string(), value).is_some() {
            let mut keys = entries.iter().map(|(other, _)| other);
            let first = keys.find(|other| other.text == key.text).unwrap_or(key);
            return Err(repeated(Code::DuplicateOption, "given", key, first));
        }
    }
    Ok(map)
}
