//! Words the error for a number or a list that stands where a tensor is wanted.

use super::builtins::OF_NUMBERS;
use super::nodes::Argument;
use super::value::Value;
use super::{Evaluator, words};
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::model::DataType;
use crate::ops::{self, Op};
use crate::source::Span;
use crate::syntax::tree::{Call, Expr, Section};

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
        let position = call.positional.iter().position(|expr| expr.span().end >= literal.span.end);
        let rest = &call.positional[position.unwrap_or(call.positional.len())..];
        let is_word = words::keyword(self.source(literal.span)).is_some();
        let is_option = || {
            let past_operands = op.filter(|op| position >= Some(op.operands.len()));
            matches!(literal.value, Value::Bool(_))
                && past_operands.is_some_and(|op| self.as_options(op, call, rest).is_some())
        };
        match &literal.value {
            Value::Bool(_) | Value::Null if is_word && !is_option() => {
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
            Value::Number(..) if self.section != Some(Section::Nodes) => {
                let advice =
                    format!("write the result; only {} work on numbers", OF_NUMBERS.join(", "));
                return error(literal.span).advise(advice);
            }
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
        let error = error(rest.first().map_or(literal.span, Expr::span));
        // No option can take the place of an operand that the call needs.
        let is_wanted = op.zip(position).is_some_and(|(op, position)| {
            position < op.operands.len() && !matches!(rest, [Expr::Object(..), ..])
        });
        let data_type = op.zip(position).map_or(DataType::Float32, |(op, at)| op.usual_type(at));
        match (op.filter(|_| !is_wanted).and_then(|op| self.as_options(op, call, rest)), rest) {
            (Some(named), _) if named.is_empty() => error.advise("remove it"),
            (Some(named), _) => error.advise(format_args!(
                "arguments that are not tensors are named: write {}",
                Quoted(&named.join(", "))
            )),
            (None, [Expr::List(items, span), ..]) => {
                let (length, written) = (items.len(), self.source(*span));
                error.advise(declare(&format!("k: {data_type}[{length}] @values({written});")))
            }
            (None, _) => error.advise(self.typed_advice(literal, data_type, "or use `const`")),
        }
    }

    /// Arguments after the operands as `key=value`, if the operator has an option left for each.
    fn as_options(&self, op: &Op, call: &Call, arguments: &[Expr]) -> Option<Vec<String>> {
        let mut free = op.options_by_position();
        free.retain(|param| call.named.iter().all(|(key, _)| param.spelling(&key.text).is_none()));
        let (mut free, mut named) = (free.into_iter(), Vec::new());
        for argument in arguments {
            // JavaScript passes the options in an object.
            if let Expr::Object(entries, _) = argument {
                for (key, value) in entries {
                    named.push(format!("{}={}", key.text, self.source(value.span())));
                }
                continue;
            }
            let (param, written) = (free.next()?, self.source(argument.span()));
            named.push(match argument {
                Expr::Number(_) if param.takes_axes() => format!("{}=[{written}]", param.name),
                _ => format!("{}={written}", param.name),
            });
        }
        Some(named)
    }

    pub(super) fn constant_advice(&self, literal: &Argument, otherwise: &str) -> String {
        self.typed_advice(literal, DataType::Float32, otherwise)
    }

    fn typed_advice(&self, literal: &Argument, data_type: DataType, otherwise: &str) -> String {
        let written = self.source(literal.span);
        let advice = match &literal.value {
            Value::Number(..) => declare(&format!("k: {data_type}[] @scalar({written});")),
            Value::List(list) if matches!(list.items.first(), Some(Value::Tensor(_))) => {
                return "give each tensor a name, as in `[a, b] = ...`, or start the statement with `let`".to_owned();
            }
            Value::List(list) => {
                declare(&format!("k: {data_type}[{}] @values({written});", list.items.len()))
            }
            _ => "options are written `key=value`".to_owned(),
        };
        if self.has_names() { format!("{advice}, {otherwise}") } else { advice }
    }
}

fn declare(declaration: &str) -> String {
    format!("declare it in `consts`, as in {}", Quoted(declaration))
}
