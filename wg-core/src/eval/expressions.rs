//! Works out an expression, and hands each kind to the file that knows it.

use std::borrow::Cow;

use super::nodes::Argument;
use super::value::{Truncation, Value};
use super::{Eval, Evaluator, Failed, arithmetic, invalid};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::{BadNumber, Number};
use crate::source::Span;
use crate::syntax::tree::{Body, Conditional, Digits, Expr, Sign};

pub(super) fn literal(digits: Digits) -> Result<Number, Diagnostic> {
    Number::parse(digits.text).map_err(|fault| {
        let (problem, advice) = match fault {
            BadNumber::TooLarge => ("is too large", "write `inf` or `-inf` for an infinity"),
            BadNumber::TooSmall => ("is too small to tell from zero", "write `0`"),
            BadNumber::Malformed => {
                ("is not a number", "numbers are decimal, with no suffix: `32_000`, `-0.5`, `1e-3`")
            }
        };
        let message = format!("{} {problem}", Quoted(digits.text));
        Diagnostic::new(Code::InvalidNumber, message).at(digits.span).advise(advice)
    })
}

impl<'t> Evaluator<'t> {
    pub(super) fn eval(&mut self, expr: &'t Expr<'t>) -> Eval<Value> {
        let span = expr.span();
        self.descend(span)?;
        let value = match expr {
            Expr::Name(name) => self.name(name),
            Expr::Number(digits) => self.ok(literal(*digits)).map(Value::from),
            Expr::List(items, _) => self.list(items, span),
            Expr::Object(fields, _) => self.record(fields, span),
            Expr::Call(call) => self.call_for_value(call, None),
            Expr::Group(inner, _) => self.eval(inner),
            Expr::Prefixed(sign, operand) => self.prefixed(*sign, operand),
            Expr::Chain(first, rest) => self.chain(first, rest),
            Expr::Range(range) => self.range(range, span),
            Expr::Index(parts, _) => self.index(&parts[0], &parts[1..], span),
            Expr::Member(base, field) => {
                self.eval(base).and_then(|base| self.field(base, &field.text, span))
            }
            Expr::If(_) | Expr::For(_) => self.choice(expr),
        };
        self.ascend();
        value
    }

    /// The error for a value of the wrong kind.
    pub(super) fn expected(&mut self, wanted: &str, found: &Value, span: Span) -> Failed {
        if let Value::Function(function) = found
            && self.source(span) == function.name
            && self.is_checked()
        {
            return self.unknown(&function.name, span, &|error| error);
        }
        let error = invalid(format!("expected {wanted}, found {}", found.described()), span);
        self.fail(match found {
            Value::Dyn(_) | Value::Size(_) => error.note(arithmetic::NOT_YET_KNOWN),
            Value::Nothing => error
                .note("a function or a branch gives a value only if it ends in one, without `;`"),
            _ => error,
        })
    }

    /// Warns that a number which lost a remainder is now taken as a float.
    pub(super) fn suspect(&mut self, truncation: &Truncation) {
        let &Truncation { span, dividend, divisor } = truncation;
        if !self.warned.contains(&span) {
            let quotient = dividend / divisor;
            let message = format!(
                "{dividend} / {divisor} is {quotient} between integers, and then becomes a float"
            );
            let advice = "write one side as a float, as in `1.0 / 2`; to round down on purpose, write `floor(...)`";
            self.warn_once(Diagnostic::new(Code::SuspectValue, message).at(span).advise(advice));
        }
    }

    /// The body that runs, if any does.
    pub(super) fn branch(
        &mut self,
        conditional: &'t Conditional<'t>,
    ) -> Eval<Option<&'t Body<'t>>> {
        for (condition, body) in &conditional.branches {
            if self.condition(condition)? {
                return Ok(Some(body));
            }
        }
        Ok(conditional.otherwise.as_ref())
    }

    pub(super) fn condition(&mut self, expr: &'t Expr<'t>) -> Eval<bool> {
        self.budget.spent.branches += 1;
        match self.eval(expr)? {
            Value::Bool(holds) => Ok(holds),
            Value::Tensor(_) => Err(self.fail(
                invalid(
                    "a condition must be known at build time, but this is a tensor",
                    expr.span(),
                )
                .advise(
                    "to choose between tensors as the graph runs, write `where(condition, a, b)`",
                ),
            )),
            other => Err(self.expected("`true` or `false`", &other, expr.span())),
        }
    }

    /// An `if` that stands for one value.
    fn choice(&mut self, expr: &'t Expr<'t>) -> Eval<Value> {
        let mut values = Vec::new();
        self.splice(expr, &mut values);
        self.only_value(values, expr.span())
    }

    /// What a body gave, where it may give at most one value.
    pub(super) fn only_value(&mut self, mut values: Vec<Value>, span: Span) -> Eval<Value> {
        match values.pop() {
            Some(Value::Failed) => Err(Failed),
            _ if values.iter().any(|value| !matches!(value, Value::Failed | Value::Nothing)) => {
                let error = invalid("this gives several values, where one is wanted", span);
                Err(self.fail(
                    error.advise("put them in a list: `[a, b]`, or `[for i in 0..n { ... }]`"),
                ))
            }
            last => Ok(last.unwrap_or(Value::Nothing)),
        }
    }

    fn prefixed(&mut self, sign: Sign<'t>, operand: &'t Expr<'t>) -> Eval<Value> {
        let (mut argument, span) = (self.argument(operand)?, sign.span.to(operand.span()));
        argument.value = self.no_function(argument.value, argument.span)?;
        let value = match (sign.text, &argument.value) {
            (_, Value::Tensor(_) | Value::Text(..)) => {
                return self.signed_node(sign, vec![argument], span);
            }
            // As in a flat graph, where the sign is part of the literal.
            ("-", Value::Number(Number::Integer(0), _)) if matches!(operand, Expr::Number(_)) => {
                Number::Float(-0.0).into()
            }
            ("-", Value::Number(number, truncation)) => Value::Number(-*number, truncation.clone()),
            ("-", size) if size.is_dynamic() => {
                return self.infix_on_values(sign, &Value::integer(0), size, span);
            }
            ("!", Value::Bool(flag)) => Value::Bool(!flag),
            ("!", other) => return Err(self.expected("`true` or `false`", other, argument.span)),
            (_, other) => return Err(self.expected("a number or a tensor", other, argument.span)),
        };
        Ok(value)
    }

    fn chain(&mut self, first: &'t Expr<'t>, rest: &'t [(Sign<'t>, Expr<'t>)]) -> Eval<Value> {
        let mut left = self.argument(first);
        for (sign, expr) in rest {
            self.budget.spent.branches += usize::from(matches!(sign.text, "&&" | "||"));
            match (sign.text, left.as_ref().map(|left| &left.value)) {
                ("&&", Ok(Value::Bool(false)))
                | ("||", Ok(Value::Bool(true)))
                | ("&&" | "||", Err(_)) => break,
                _ => {}
            }
            // The right side may have a mistake of its own.
            left = match (left, self.argument(expr)) {
                (Ok(left), Ok(right)) => self.infix(*sign, left, right),
                _ => Err(Failed),
            };
        }
        left.map(|left| left.value)
    }

    fn infix(
        &mut self,
        sign: Sign<'t>,
        mut left: Argument<'t>,
        mut right: Argument<'t>,
    ) -> Eval<Argument<'t>> {
        let span = left.span.to(right.span);
        let is_equality = matches!(sign.text, "==" | "!=");
        if matches!((&left.value, &right.value), (Value::Function(_), _) | (_, Value::Function(_)))
        {
            let compares = |value: &Value| matches!(value, Value::Function(_) | Value::Null);
            if !(is_equality && compares(&left.value) && compares(&right.value)) {
                let first = self.no_function(left.value, left.span);
                (right.value, left.value) = (self.no_function(right.value, right.span)?, first?);
            }
        }
        let is_tensor = |value: &Value| {
            matches!(value, Value::Tensor(_)) || matches!(value, Value::Text(..)) && !is_equality
        };
        // `null` is the natural default of an optional argument.
        let asks_if_null =
            is_equality && [&left, &right].iter().any(|side| matches!(side.value, Value::Null));
        let value = match (is_tensor(&left.value) || is_tensor(&right.value)) && !asks_if_null {
            true => self.signed_node(sign, vec![left, right], span),
            false => self.infix_on_values(sign, &left.value, &right.value, span),
        };
        Ok(Argument::written(value?, span))
    }

    fn infix_on_values(
        &mut self,
        sign: Sign,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Eval<Value> {
        if let (Value::Number(a, _), Value::Number(b, _)) = (left, right)
            && matches!(a, Number::Integer(_)) != matches!(b, Number::Integer(_))
        {
            self.suspect_floats([left, right]);
        }
        if let Value::List(list) = left {
            self.spend_steps(list.weight, span)?;
        }
        if matches!(sign.text, "==" | "!=") && right.weight() == left.weight() {
            self.spend_on_text(left.text_length().min(right.text_length()), span)?;
        }
        let (left, right) = (self.as_size(left, span), self.as_size(right, span));
        if left.is_dynamic() || right.is_dynamic() {
            self.spend_steps(arithmetic::STEPS_ON_SIZES, span)?;
        }
        self.ok(arithmetic::infix(sign.text, &left, &right, span))
    }

    /// These values are about to be taken as floats.
    pub(super) fn suspect_floats<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) {
        for value in values {
            if let Value::Number(_, Some(truncation)) = value {
                self.suspect(truncation);
            }
        }
    }

    /// A `dyn` as arithmetic takes it.
    pub(super) fn as_size<'v>(&mut self, value: &'v Value, span: Span) -> Cow<'v, Value> {
        let Value::Dyn(dimension) = value else {
            return Cow::Borrowed(value);
        };
        let (size, warning) = self.builder.symbols().size(dimension);
        if let Some(warning) = warning.filter(|_| self.is_checked()) {
            self.add(warning.at(span));
        }
        Cow::Owned(size.into())
    }
}
