//! Constants and their initializers.

use super::values::number_in;
use super::{Lowered, types};
use crate::diagnostic::{Code, Diagnostic, Quoted, list, nearest};
use crate::model::{ConstDecl, ConstInit};
use crate::model::{DataType, element_count};
use crate::model::{Filler, pack};
use crate::source::FileId;
use crate::source::Span;
use crate::syntax::tree::{Annotation, Call, Declaration, Digits, Expr};

/// Each initializer with an example of its argument.
const INITIALIZERS: [(&str, &str); 4] =
    [("@weights", "\"name\""), ("@scalar", "0.5"), ("@values", "[1, 2.5]"), ("@bytes", "[0, 255]")];

pub(super) fn lower(declaration: &Declaration, filler: &mut Filler) -> Lowered<ConstDecl> {
    let (data_type, shape) = types::constant(&declaration.ty)?;
    let init = match &declaration.annotations[..] {
        [] => ConstInit::Weights { r#ref: declaration.name.text.to_string() },
        [Annotation::Bytes { list, .. }] => ConstInit::InlineBytes { bytes: byte_list(*list)? },
        [Annotation::Call(call)] => initializer(call, data_type, &shape, filler)?,
        [first, second, ..] => {
            let message = format!("{} has two initializers", Quoted(&declaration.name.text));
            return Err(invalid(message, second.span())
                .related(first.span(), "the first is")
                .advise("keep one"));
        }
    };
    Ok(ConstDecl { data_type, shape, init })
}

fn invalid(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::new(Code::InvalidConstant, message).at(span)
}

fn initializer(
    call: &Call,
    data_type: DataType,
    shape: &[u32],
    filler: &mut Filler,
) -> Lowered<ConstInit> {
    let bytes = match (&*call.name.text, &call.positional[..], &call.named[..]) {
        ("@weights", [Expr::Name(name)], []) => {
            let r#ref = name.text.to_string();
            return Ok(ConstInit::Weights { r#ref });
        }
        ("@scalar", [expr @ (Expr::Number(_) | Expr::Name(_))], []) => {
            let number = number_in(expr)?;
            if number.is_finite() {
                number.to_scalar(data_type).map_err(|error| error.at(expr.span()))?;
                let value = number.to_json();
                return Ok(ConstInit::Scalar { value });
            }
            let filled = filler.fill(element(expr, data_type)?, data_type, shape);
            filled.map_err(|error| error.at(call.span))?
        }
        ("@values", [values], []) => pack(&elements(values, data_type, shape)?, data_type),
        ("@bytes", [Expr::List(items, _)], []) => {
            let bytes = items.iter().map(|item| match item {
                Expr::Number(digits) => byte(*digits),
                _ => Err(invalid("expected a byte, from 0 to 255", item.span())),
            });
            bytes.collect::<Lowered<_>>()?
        }
        _ => return Err(misused(call)),
    };
    Ok(ConstInit::InlineBytes { bytes })
}

fn misused(call: &Call) -> Diagnostic {
    let name = &*call.name.text;
    if let Some((_, example)) = INITIALIZERS.iter().find(|(known, _)| *known == name) {
        let message = format!("`{name}` takes one argument, as in `{name}({example})`");
        return invalid(message, call.span);
    }
    let error = invalid(format!("unknown initializer {}", Quoted(name)), call.name.span);
    match nearest(name, INITIALIZERS.map(|(known, _)| known)) {
        None => error.advise("use `@weights`, `@scalar`, `@values` or `@bytes`"),
        meant => error.suggest(meant),
    }
}

fn byte(digits: Digits) -> Lowered<u8> {
    digits.text.parse().map_err(|_| {
        let message = format!("a byte is from 0 to 255, but this is {}", Quoted(digits.text));
        invalid(message, digits.span).advise("to give elements instead of bytes, use `@values`")
    })
}

/// Reads a list that the grammar knows to hold only digits, commas and spaces.
fn byte_list(list: Digits) -> Lowered<Vec<u8>> {
    let inside = list.text[1..list.text.len() - 1].trim_ascii();
    if inside.is_empty() {
        return Ok(Vec::new());
    }
    let mut bytes = Vec::with_capacity(inside.len() / 2);
    for item in inside.strip_suffix(',').unwrap_or(inside).split(',') {
        let text = item.trim_ascii();
        if let Ok(byte) = text.parse() {
            bytes.push(byte);
            continue;
        }
        let start = list.span.start + FileId::MAIN.span_of(text, list.text).start;
        let span = FileId::MAIN.span(start, start + text.len().max(1));
        if text.is_empty() || text.contains(char::is_whitespace) {
            return Err(Diagnostic::new(Code::Syntax, "put one `,` between bytes").at(span));
        }
        bytes.push(byte(Digits { text, span })?);
    }
    Ok(bytes)
}

fn element(expr: &Expr, data_type: DataType) -> Lowered<u64> {
    let bits = number_in(expr)?.to_bits(data_type);
    bits.map_err(|error| error.at(expr.span()))
}

/// The bits of each element of `@values`, which is flat or nested like the shape.
fn elements(values: &Expr, data_type: DataType, shape: &[u32]) -> Lowered<Vec<u64>> {
    let ty = format!("{data_type}{}", list(shape));
    let mut leaves = Vec::new();
    match values {
        Expr::List(items, span) if !items.iter().any(|item| matches!(item, Expr::List(..))) => {
            let (given, needed) = (items.len(), element_count(shape));
            if given as u64 != needed {
                let message = format!("{ty} has {needed} elements, but this list has {given}");
                return Err(invalid(message, *span));
            }
            leaves.extend(items);
        }
        _ => flatten(values, shape, &ty, &mut leaves)?,
    }
    let leaves = leaves.into_iter();
    leaves.map(|leaf| element(leaf, data_type)).collect()
}

fn flatten<'t, 'a>(
    expr: &'t Expr<'a>,
    shape: &[u32],
    ty: &str,
    leaves: &mut Vec<&'t Expr<'a>>,
) -> Lowered<()> {
    match (expr, shape) {
        (_, []) => leaves.push(expr),
        (Expr::List(items, _), [size, inner @ ..]) if items.len() == *size as usize => {
            for item in items {
                flatten(item, inner, ty, leaves)?;
            }
        }
        (_, [size, ..]) => {
            let message = format!("{ty} needs a list of {size} here");
            return Err(invalid(message, expr.span())
                .advise("`@values` is one flat list, or lists nested like the shape"));
        }
    }
    Ok(())
}
