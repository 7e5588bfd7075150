//! Words the error for a number or a list that stands where a tensor is wanted.

use super::nodes::Argument;
use super::value::Value;
use super::{Evaluator, words};
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::ops;
use crate::source::Span;
use crate::syntax::tree::{Call, Expr};

impl Evaluator<'_> {
    pub(super) fn literal_operand(&self, call: &Call, literal: &Argument) -> Diagnostic {
        let error = |span: Span| {
            let message = format!(
                "{}: {} is not an operand",
                clip(&call.name.text),
                Quoted(self.source(span))
            );
            Diagnostic::new(Code::LiteralOperand, message).at(span)
        };
        let op = ops::find(&call.name.text);
        match &literal.value {
            Value::Bool(_) | Value::Null if words::keyword(self.source(literal.span)).is_some() => {
                let word = self.source(literal.span);
                let advice = format!(
                    "name the option that it is for, or write \"{word}\" for a value with that name"
                );
                return error(literal.span).advise(advice);
            }
            Value::List(list) if !list.items.is_empty() => {
                return error(literal.span).advise("a list of operands cannot hold another list");
            }
            Value::Nothing => return error(literal.span).note("it gives no value"),
            Value::Number(..)
                if op.is_some_and(|op| {
                    op.is_elementwise && call.positional.len() <= op.operands.len()
                }) =>
            {
                let error = error(literal.span)
                    .note("a number takes the data type of a tensor beside it, and there is none");
                return error.advise(self.constant_advice(literal, "or use `const`"));
            }
            _ => {}
        }
        let rest = Vec::from_iter(
            call.positional.iter().map(Expr::span).filter(|other| other.end >= literal.span.end),
        );
        let named = rest.iter().enumerate().map(|(nth, span)| {
            Some(format!("{}={}", op?.named_argument(nth)?, self.source(*span)))
        });
        let error = error(rest.first().copied().unwrap_or(literal.span));
        match named.collect::<Option<Vec<_>>>() {
            Some(named) => error.advise(format_args!(
                "arguments that are not tensors are named: write {}",
                Quoted(&named.join(", "))
            )),
            None => {
                let whole = call.positional.iter().find(|expr| expr.span().end >= literal.span.end);
                match whole {
                    Some(Expr::List(items, span)) => error.advise(declare(&format!(
                        "k: f32[{}] @values({});",
                        items.len(),
                        self.source(*span)
                    ))),
                    _ => error.advise(self.constant_advice(literal, "or use `const`")),
                }
            }
        }
    }

    pub(super) fn constant_advice(&self, literal: &Argument, otherwise: &str) -> String {
        let written = self.source(literal.span);
        let advice = match &literal.value {
            Value::Number(..) => declare(&format!("k: f32[] @scalar({written});")),
            Value::List(list) if matches!(list.items.first(), Some(Value::Tensor(_))) => {
                return "give each tensor a name, as in `[a, b] = ...`, or start the statement with `let`".to_owned();
            }
            Value::List(list) => {
                declare(&format!("k: f32[{}] @values({written});", list.items.len()))
            }
            _ => "options are written `key=value`".to_owned(),
        };
        if self.has_names() { format!("{advice}, {otherwise}") } else { advice }
    }
}

fn declare(declaration: &str) -> String {
    format!("declare it in `consts`, as in {}", Quoted(declaration))
}
