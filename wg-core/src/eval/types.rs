//! Tensor types in declarations and assertions.

use super::expressions::literal;
use super::unknown::is_in_capitals;
use super::value::Value;
use super::{Eval, Evaluator, Failed, words};
use crate::diagnostic::limits::check_rank;
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::graph::{Assertion, Lookup};
use crate::model::{DataType, Dimension, Number, OperandDesc};
use crate::source::Span;
use crate::syntax::spelling::is_built_in;
use crate::syntax::tree::{Digits, Expr, Link, Name, Type};
use crate::types::Size;

pub(super) fn version(digits: Digits) -> Result<u32, Diagnostic> {
    digits.text.parse().or_else(|_| {
        literal(digits)?;
        Err(not_u32(
            Code::InvalidNumber,
            "a version",
            &Quoted(digits.text).to_string(),
            digits.span,
        ))
    })
}

fn not_u32(code: Code, what: &str, found: &str, span: Span) -> Diagnostic {
    let message = format!("{what} must be a whole number up to {}, but this is {found}", u32::MAX);
    Diagnostic::new(code, message).at(span)
}

fn not_a_size(dynamic_name: &str, span: Span) -> Diagnostic {
    let example = format!("dyn(\"{dynamic_name}\", 8)");
    let advice =
        format!("write a number, or a name and a maximum for a dynamic size: {}", Quoted(&example));
    Diagnostic::new(Code::InvalidShape, "expected a size").at(span).advise(advice)
}

fn is_literal(expr: &Expr) -> bool {
    match expr {
        Expr::Prefixed(_, operand) => is_literal(operand),
        other => matches!(other, Expr::Number(_)),
    }
}

impl<'t> Evaluator<'t> {
    pub(super) fn input_type(&mut self, ty: &'t Type<'t>) -> Eval<OperandDesc> {
        let (data_type, shape) =
            (self.data_type(&ty.dtype), self.sizes(ty, None, |size, _| Ok(size)));
        Ok(OperandDesc { data_type: data_type?, shape: shape? })
    }

    pub(super) fn constant_type(&mut self, ty: &'t Type<'t>) -> Eval<(DataType, Vec<u32>)> {
        let fixed = |size, span| match size {
            Dimension::Static(size) => Ok(size),
            Dimension::Dynamic(size) => {
                let message =
                    format!("a constant's sizes are fixed, but {} is dynamic", Quoted(&size.name));
                Err(Diagnostic::new(Code::InvalidShape, message).at(span))
            }
        };
        let (data_type, shape) = (self.data_type(&ty.dtype), self.sizes(ty, None, fixed));
        Ok((data_type?, shape?))
    }

    pub(super) fn asserted_type(&mut self, ty: &'t Type<'t>) -> Eval<Assertion> {
        let (data_type, sizes) =
            (self.data_type(&ty.dtype), self.sizes(ty, Some(None), |size, _| Ok(Some(size))));
        Ok(Assertion { data_type: data_type?, sizes: sizes?, is_only_source: false })
    }

    fn data_type(&mut self, expr: &'t Expr<'t>) -> Eval<DataType> {
        if let Expr::Name(name) = expr
            && let Some(word) = name.as_word()
            && self.variable(name).is_none()
            && self.record_in(word, name.link.get()).is_none()
            && name.word().tensor_field().is_none_or(|(_, field)| field.text != "dtype")
        {
            return match DataType::from_short_name(word) {
                Some(data_type) => Ok(data_type),
                None if self.is_excused(word, name.span) => Err(Failed),
                None => {
                    let meant = self.builder.report.speller.nearest(word, self.scope.candidates());
                    Err(self.fail(DataType::unknown(word).at(name.span).suggest(meant)))
                }
            };
        }
        match self.eval(expr)? {
            Value::DataType(data_type) => Ok(data_type),
            other => Err(self.expected("a data type", &other, expr.span())),
        }
    }

    /// `any` is what `_` stands for, where it may stand.
    fn sizes<T: Clone>(
        &mut self,
        ty: &'t Type<'t>,
        any: Option<T>,
        convert: impl Fn(Dimension, Span) -> Result<T, Diagnostic>,
    ) -> Eval<Vec<T>> {
        let (mut sizes, mut values) = (Vec::with_capacity(ty.sizes.len()), Vec::new());
        for expr in &ty.sizes {
            match (expr, &any) {
                (Expr::Name(name), Some(any)) if name.as_word() == Some("_") => {
                    sizes.push(Ok(any.clone()))
                }
                (Expr::Name(name), None) if name.as_word() == Some("_") => {
                    sizes.push(Err(self.fail(not_a_size("batch", name.span))))
                }
                _ if expr.is_spliced() => self.splice(expr, &mut values),
                (Expr::Name(name), _) if self.is_stray_size(name) => {
                    let example = format!("dyn(\"{}\", 8)", name.text);
                    let advice = format!("for a dynamic size, write {}", Quoted(&example));
                    let hint = |error: Diagnostic| match error.help() {
                        None => {
                            error.advise(&advice).advise("for a fixed one, define it in `params`")
                        }
                        Some(_) => error,
                    };
                    sizes.push(Err(self.unknown(&name.text, name.span, &hint)));
                }
                _ => values.push(
                    self.eval_or(expr, |word| not_a_size(word, expr.span()))
                        .unwrap_or(Value::Failed),
                ),
            }
            self.ok(check_rank(sizes.len() + values.len()).map_err(|error| error.at(ty.span)))?;
            for value in values.drain(..) {
                let size = self
                    .dimension(value, expr)
                    .and_then(|size| self.ok(convert(size, expr.span())));
                // One mistake is enough for one spread.
                sizes.push(size);
                if matches!(sizes.last(), Some(Err(_))) {
                    break;
                }
            }
        }
        sizes.into_iter().collect()
    }

    /// A word in a shape that nothing defines, as `batch` in `f32[batch, W]`.
    fn is_stray_size(&self, name: &Name) -> bool {
        self.has_names()
            && self.is_checked()
            && matches!(name.link.get(), Link::None | Link::Calls(_))
            && name.as_word().is_some_and(|word| !is_built_in(word) && !word.contains('.'))
            && matches!(self.graph_value(&name.text, self.scope.reach()), Lookup::Unknown)
    }

    fn dimension(&mut self, value: Value, expr: &Expr) -> Eval<Dimension> {
        let span = expr.span();
        match value {
            Value::Number(Number::Integer(-1), _) if is_literal(expr) => {
                Err(self.fail(not_a_size("batch", span)))
            }
            Value::Number(number, _) => {
                self.whole_u32(number, expr, "a size").map(Dimension::Static)
            }
            Value::Dyn(dimension) => {
                self.spend_bytes(dimension.name.len(), span)?;
                Ok(Dimension::Dynamic((*dimension).clone()))
            }
            Value::Size(size) => self.dimension_of(&size, span),
            Value::Failed => Err(Failed),
            Value::Text(name, _) if !self.has_names() => Err(self.fail(not_a_size(&name, span))),
            _ if !self.has_names()
                && matches!(expr, Expr::Name(_) | Expr::List(..) | Expr::Object(..))
                && !self.source(span).contains('.') =>
            {
                Err(self.fail(not_a_size("batch", span)))
            }
            list @ Value::List(_) => {
                let error =
                    super::invalid(format!("expected a size, found {}", list.described()), span);
                let spread = format!("..{}", self.source(span));
                Err(self.fail(
                    error.advise(format_args!(
                        "to use its items as sizes, write {}",
                        Quoted(&spread)
                    )),
                ))
            }
            other => Err(self.expected("a size", &other, span)),
        }
    }

    /// How `GraphJson` writes a size that the text computes.
    pub(super) fn dimension_of(&mut self, size: &Size, span: Span) -> Eval<Dimension> {
        if size.is_unknown() {
            return Err(self.hidden_type(span));
        }
        let dimension = self.builder.symbols().define(size);
        if let Dimension::Dynamic(dynamic) = &dimension {
            self.spend_bytes(dynamic.name.len(), span)?;
        }
        Ok(dimension)
    }

    /// `expr` gave the number.
    pub(super) fn whole_u32(&mut self, number: Number, expr: &Expr, what: &str) -> Eval<u32> {
        let code = match number {
            Number::Integer(integer @ 0..=0xffff_ffff) => return Ok(integer as u32),
            _ if is_literal(expr) => {
                let found = Quoted(self.source(expr.span())).to_string();
                return Err(self.fail(not_u32(Code::InvalidNumber, what, &found, expr.span())));
            }
            Number::Integer(_) => Code::InvalidShape,
            _ => Code::InvalidExpression,
        };
        let error = not_u32(code, what, &Value::from(number).described(), expr.span());
        Err(self.fail(match code {
            Code::InvalidExpression => error.advise("round it with `floor` or `ceil`"),
            _ => error,
        }))
    }

    /// As `eval`. But where there is no parameter or variable for an unknown word to be a slip
    /// for, `stray` has a better error.
    pub(super) fn eval_or(
        &mut self,
        expr: &'t Expr<'t>,
        stray: impl FnOnce(&str) -> Diagnostic,
    ) -> Eval<Value> {
        let word = match expr {
            Expr::Name(name) if !self.has_names() => name.as_word(),
            _ => None,
        };
        let Some(word) = word.filter(|word| !word.contains('.')) else {
            return self.eval(expr);
        };
        if let Some(value) =
            words::keyword(word).or_else(|| words::non_finite(word).map(Value::from))
        {
            return Ok(value);
        }
        if self.is_excused(word, expr.span()) {
            return Err(Failed);
        }
        let error = stray(word);
        if !is_in_capitals(word) {
            return Err(self.fail(error));
        }
        let unknown = Diagnostic::new(error.kind(), format!("unknown name {}", Quoted(word)));
        Err(self.fail(self.advise_constant(unknown.at(expr.span()), word)))
    }
}
