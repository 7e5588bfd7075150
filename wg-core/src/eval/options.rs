//! Turns the named arguments of a call into a node's options.

use serde_json::{Map, Value as Json};

use super::expressions::literal;
use super::nodes::Argument;
use super::unknown::is_in_capitals;
use super::value::Value;
use super::{Eval, Evaluator, Failed, builtins, repeated, words};
use crate::diagnostic::limits::{MAX_NESTING, too_deep};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::graph::Lookup;
use crate::model::{Dimension, Number, OPERAND_KEYS};
use crate::ops::{self, Content, Op};
use crate::resolve::BUILT_IN;
use crate::source::Span;
use crate::syntax::spelling::is_bare_name;
use crate::syntax::tree::{Call, Expr, Link, Name};

type Entries<'t> = &'t [(Name<'t>, Expr<'t>)];

/// Where in an option a value stands.
#[derive(Clone, Copy)]
struct Slot {
    content: Content,
    /// The lists and objects around it.
    depth: usize,
}

impl<'t> Evaluator<'t> {
    /// `operands` receives the options that name a tensor. `input` is the call's first operand.
    pub(super) fn options(
        &mut self,
        op: Option<&Op>,
        entries: Entries<'t>,
        input: Option<&Value>,
        options: &mut Map<String, Json>,
        operands: &mut Vec<(&'static str, Argument<'t>)>,
    ) -> Eval<()> {
        let has_floats = matches!(input, Some(Value::Tensor(tensor)) if tensor.ty.as_ref().is_some_and(|ty| ty.data_type.integer_range().is_none()));
        self.object(entries, options, &mut |this, key, expr| {
            let slot = Slot { content: Content::of(op, key, has_floats), depth: 0 };
            match OPERAND_KEYS.into_iter().find(|known| *known == key) {
                None => this.option(expr, slot),
                Some(key) => {
                    let is_certain = op.is_none_or(|op| op.takes_operand_option(key));
                    let (json, operand) = this.operand_option(expr, slot, is_certain)?;
                    operands.extend(operand.map(|operand| (key, operand)));
                    Ok(json)
                }
            }
        })
    }

    pub(super) fn implied_options(
        &mut self,
        entries: &[(&str, Value)],
        span: Span,
    ) -> Eval<Map<String, Json>> {
        let (mut options, slot) = (Map::new(), Slot { content: Content::Unknown, depth: 0 });
        for (key, value) in entries {
            options.insert((*key).to_owned(), self.json(value, slot, span)?);
        }
        Ok(options)
    }

    fn object(
        &mut self,
        entries: Entries<'t>,
        map: &mut Map<String, Json>,
        read: &mut dyn FnMut(&mut Self, &str, &'t Expr<'t>) -> Eval<Json>,
    ) -> Eval<()> {
        let mut outcome = Ok(());
        for (key, expr) in entries {
            self.spend_bytes(key.text.len(), key.span)?;
            let value = read(self, &key.text, expr).inspect_err(|_| outcome = Err(Failed));
            if map.insert(key.text.to_string(), value.unwrap_or_default()).is_some() {
                let first =
                    entries.iter().map(|(other, _)| other).find(|other| other.text == key.text);
                let first = first.unwrap_or(key).span;
                return Err(self.fail(repeated(
                    Code::DuplicateOption,
                    "given",
                    &key.text,
                    key.span,
                    first,
                )));
            }
        }
        outcome
    }

    /// Under a key that the operator does not have, a string may be only a string.
    fn operand_option(
        &mut self,
        expr: &'t Expr<'t>,
        slot: Slot,
        is_certain: bool,
    ) -> Eval<(Json, Option<Argument<'t>>)> {
        let mut operand = match expr {
            Expr::Name(name)
                if name.as_word().is_some_and(|word| words::keyword(word).is_none()) =>
            {
                Argument::written(self.word_as_text(expr)?, name.span)
            }
            Expr::Number(_) | Expr::List(..) | Expr::Object(..) => {
                return Ok((self.option(expr, slot)?, None));
            }
            _ => self.argument(expr)?,
        };
        self.own(&operand.value, operand.span)?;
        let name = self.graph_name(&operand.value);
        match &operand.value {
            Value::Text(text, reach)
                if !is_certain && matches!(self.graph_value(text, *reach), Lookup::Unknown) =>
            {
                return Ok((name.into(), None));
            }
            Value::Tensor(_) | Value::Text(..) => self.resolve(&mut operand, &|error, _| error),
            other => return Ok((self.json(other, slot, operand.span)?, None)),
        }
        Ok((name.into(), Some(operand)))
    }

    /// Where only a parameter or a variable makes a word an expression.
    pub(super) fn word_as_text(&mut self, expr: &'t Expr<'t>) -> Eval<Value> {
        let written = self.source(expr.span());
        let is_word = !written.starts_with('"')
            && matches!(expr, Expr::Name(_) | Expr::Chain(..) | Expr::Range(_));
        let is_variable = || match expr {
            Expr::Name(name) => self.is_of_variable(name),
            _ => expr.first_word().is_some_and(|first| match first.link.get() {
                Link::Reads { variable, .. } => self.scope.value(variable).is_some(),
                link => self.record_in(&first.text, link).is_some(),
            }),
        };
        match is_word && is_bare_name(written) && !is_variable() {
            true => Ok(Value::Text(written.into(), self.scope.reach())),
            false => self.eval(expr),
        }
    }

    fn option(&mut self, expr: &'t Expr<'t>, slot: Slot) -> Eval<Json> {
        let (span, inner) = (expr.span(), Slot { depth: slot.depth + 1, ..slot });
        let value = match expr {
            Expr::Number(digits) => return self.ok(literal(*digits)).map(Number::to_json),
            Expr::List(items, _) if !items.iter().any(Expr::is_spliced) => {
                self.spend_steps(items.len(), span)?;
                let items = Vec::from_iter(items.iter().map(|item| self.option(item, inner)));
                return items.into_iter().collect();
            }
            Expr::Object(entries, _) => {
                let (mut map, inner) = (Map::new(), Slot { content: Content::Text, ..inner });
                self.object(entries, &mut map, &mut |this, _, expr| this.option(expr, inner))?;
                return Ok(map.into());
            }
            Expr::Name(name) if !name.is_quoted => self.option_word(expr, name, slot)?,
            Expr::Chain(..) if slot.content == Content::Words && self.is_hyphenated(expr) => {
                return Ok(self.source(span).replace(' ', "").into());
            }
            Expr::Call(call) if !self.gives_a_plain_value(call)? => {
                return Err(self.fail(computed_option(Code::Syntax, "a call", span)));
            }
            _ if matches!(slot.content, Content::Text | Content::Unknown) => {
                self.word_as_text(expr)?
            }
            _ => self.eval(expr)?,
        };
        self.spend_values(value.weight(), span)?;
        self.json(&value, slot, span)
    }

    fn gives_a_plain_value(&mut self, call: &Call) -> Eval<bool> {
        let name = &*call.name.text;
        if self.held_function(call)?.is_some()
            || self.function_named(&call.name)?.is_some()
            || name == builtins::KIND
        {
            return Ok(true);
        }
        if ops::find(name).is_none() {
            self.refuse_misspelt_function(call)?;
        }
        Ok(BUILT_IN.contains(&name) || builtins::OF_NUMBERS.contains(&name))
    }

    /// `nearest-neighbor`, which the grammar takes for a difference.
    fn is_hyphenated(&self, expr: &Expr) -> bool {
        let is_word = |expr: &Expr| matches!(expr, Expr::Name(name) if !name.is_quoted && self.variable(name).is_none());
        matches!(expr, Expr::Chain(first, rest) if is_word(first) && rest.iter().all(|(sign, part)| sign.text == "-" && is_word(part)))
    }

    /// A word that means nothing here is a string.
    fn option_word(&mut self, expr: &'t Expr<'t>, name: &'t Name<'t>, slot: Slot) -> Eval<Value> {
        let word = &*name.text;
        let text = Value::Text(word.into(), self.scope.reach());
        if let Some(value) = words::keyword(word).map(Ok).or_else(|| self.variable(name)) {
            return value;
        }
        if let Some(number) = words::non_finite(word).filter(|_| slot.content != Content::Text) {
            return Ok(number.into());
        }
        if !self.rules.has_computed_options
            || matches!(slot.content, Content::Text | Content::Unknown)
        {
            return self.word_as_text(expr);
        }
        // A graph value may well be called `nhwc` or `constant`.
        if !matches!(self.graph_value(word, self.scope.reach()), Lookup::Unknown) {
            return Ok(text);
        }
        if let Some(value) = self.defined_word(name) {
            return value;
        }
        let has_field = name.word().tensor_field().is_some();
        let is_misspelt = slot.content != Content::Words
            && Number::parse(word).is_err()
            && (self.has_names() || is_in_capitals(word));
        if !self.is_checked() || !has_field && !is_misspelt {
            return Ok(text);
        }
        // As a string it would be refused too, but with no word of the name that was meant.
        let is_string = !has_field && (slot.depth == 0 || !self.has_names());
        Err(self.unknown(word, expr.span(), &|error| {
            if is_string { error.recoded(Code::InvalidOption) } else { error }
        }))
    }

    fn json(&mut self, value: &Value, slot: Slot, span: Span) -> Eval<Json> {
        Ok(match value {
            Value::Number(number, _) => {
                self.suspect_floats(Some(value).filter(|_| slot.content == Content::Floats));
                number.to_json()
            }
            Value::Bool(flag) => (*flag).into(),
            Value::Null => Json::Null,
            Value::Text(text, _) => self.spend_bytes(text.len(), span).map(|()| (**text).into())?,
            Value::DataType(data_type) => data_type.long_name().into(),
            Value::Dyn(dimension) => {
                self.spend_bytes(dimension.name.len(), span).map(|()| dimension.to_value())?
            }
            Value::Size(size) => match self.dimension_of(size, span)? {
                Dimension::Static(size) => size.into(),
                Dimension::Dynamic(size) => size.to_value(),
            },
            Value::List(list) if slot.depth + list.depth >= MAX_NESTING => {
                return Err(self.fail(too_deep().at(span)));
            }
            Value::List(list) => {
                let inner = Slot { depth: slot.depth + 1, ..slot };
                list.items.iter().map(|item| self.json(item, inner, span)).collect::<Eval<_>>()?
            }
            Value::Tensor(_) => {
                return Err(self.fail(computed_option(Code::InvalidOption, "a tensor", span)));
            }
            Value::Function(function) if slot.content == Content::Words || !self.is_checked() => {
                function.name.as_str().into()
            }
            Value::Function(_) => return Err(self.expected("a value", value, span)),
            Value::Record(_) => {
                let message = format!(
                    "the record in {} must be written out as the option's value",
                    Quoted(self.source(span))
                );
                return Err(self.fail(super::invalid(message, span)));
            }
            Value::Recipe(_) | Value::Nothing | Value::Failed => {
                return Err(self.expected("a value", value, span));
            }
        })
    }
}

fn computed_option(code: Code, what: &str, span: Span) -> Diagnostic {
    Diagnostic::new(code, format!("{what} cannot stand here"))
        .at(span)
        .advise("only operands are computed; other options are fixed when the graph is built")
}
