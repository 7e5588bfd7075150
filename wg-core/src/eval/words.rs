//! What a word or a string comes to where it stands.

use std::borrow::Cow;

use super::value::{Tensor, Value};
use super::{Eval, Evaluator, Failed, invalid};
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::graph::{Lookup, ValueId};
use crate::model::{DataType, Number};
use crate::resolve::Reach;
use crate::source::Span;
use crate::syntax::Word;
use crate::syntax::spelling::is_non_finite;
use crate::syntax::tree::{Link, Name, Piece};

/// `true`, `false` or `null`, which no bare word can redefine.
pub(super) fn keyword(word: &str) -> Option<Value> {
    match word {
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        "null" => Some(Value::Null),
        _ => None,
    }
}

pub(super) fn non_finite(word: &str) -> Option<Number> {
    is_non_finite(word).then(|| Number::parse(word).ok())?
}

/// What a word means if the text gives it no meaning of its own.
pub(super) fn predefined(word: &str) -> Option<Value> {
    non_finite(word)
        .map(Value::from)
        .or_else(|| DataType::from_short_name(word).map(Value::DataType))
}

impl<'t> Evaluator<'t> {
    /// Whether any parameter or variable is in scope.
    pub(super) fn has_names(&self) -> bool {
        self.scope.has_variables()
            || self.program.has_parameters && self.scope.reach() != Reach::Nothing
    }

    pub(super) fn name(&mut self, name: &'t Name<'t>) -> Eval<Value> {
        let Some(word) = name.as_word() else {
            return self.string(name).map(|(text, reach)| Value::Text(text.into(), reach));
        };
        let known = self.defined_word(name).or_else(|| predefined(word).map(Ok));
        match known.or_else(|| self.function_value(name)) {
            Some(value) => value,
            None => self.unknown_word(word, name.span, |error| error),
        }
    }

    /// `None` if the text gives the word no meaning here.
    pub(super) fn defined_word(&mut self, name: &'t Name<'t>) -> Option<Eval<Value>> {
        self.stem(name, name.word(), 0).or_else(|| self.field_in(name.word(), name.link.get()))
    }

    /// `word` is what is left of the name once this many fields have been taken off it.
    fn stem(&mut self, name: &'t Name<'t>, word: Word<'t>, taken_off: u8) -> Option<Eval<Value>> {
        if let Some(value) = keyword(word.text) {
            return Some(Ok(value));
        }
        if let Some(value) = self.scope.read(name, taken_off).map(usable) {
            self.warn_of_other_reading(word);
            return Some(value);
        }
        match self.graph_value(word.text, self.scope.reach()) {
            Lookup::Found(id) => return Some(Ok(self.tensor_by_word(id, word))),
            Lookup::Refused if self.is_counting => return Some(Ok(Value::some_tensor())),
            Lookup::Refused if self.is_checked() => return Some(Err(Failed)),
            Lookup::Refused | Lookup::Unknown => {}
        }
        let stem = name.word().stems().nth(usize::from(taken_off) + 1);
        let (stem, (_, field)) = stem.zip(word.field()).filter(|_| self.rules.has_fields)?;
        // In `layer.0` or `fc.bias`, the whole is more likely a misspelt name.
        if word.tensor_field().is_none() && self.scope.read(name, taken_off + 1).is_none() {
            return None;
        }
        let base = self.stem(name, stem, taken_off + 1)?;
        Some(base.and_then(|base| self.field(base, field.text, word.span)))
    }

    /// The variable or the parameter that is the whole word.
    pub(super) fn variable(&self, word: &Name) -> Option<Eval<Value>> {
        self.scope.read(word, 0).map(usable)
    }

    /// Whether a word is a variable or a parameter, the `shape` or `dtype` of one, or a field of a record.
    pub(super) fn is_of_variable(&self, word: &Name) -> bool {
        self.scope.read(word, 0).is_some()
            || self.scope.read(word, 1).is_some() && word.word().tensor_field().is_some()
            || self.record_in(&word.text, word.link.get()).is_some()
    }

    pub(super) fn graph_value(&self, name: &str, reach: Reach) -> Lookup {
        match self.builder.find(name) {
            _ if reach == Reach::Nothing => Lookup::Unknown,
            Lookup::Found(id) if !reach.has(self.builder.graph()[id].producer().is_some()) => {
                Lookup::Unknown
            }
            found => found,
        }
    }

    pub(super) fn tensor(&self, id: ValueId) -> Value {
        let ty = self.builder.graph()[id].ty.clone();
        Value::Tensor(Tensor { id, ty, graph: self.graph_number })
    }

    /// The graph value that a bare word names.
    fn tensor_by_word(&mut self, id: ValueId, word: Word) -> Value {
        self.warn_of_other_reading(word);
        if self.shared.has_lent(word.text) && self.program.main().defined.has(word.text) {
            let shown = Quoted(word.text);
            let message =
                format!("no variable {shown} is in scope, so this reads the weights of that name");
            let warning = Diagnostic::new(Code::Misleading, message).at(word.span);
            self.warn_once(warning.advise(format_args!(
                "a variable ends with its block, so make it before the block; for the weights, write \"{}\"",
                clip(word.text)
            )));
        }
        self.tensor(id)
    }

    /// `x/scale` is a name here, but `x` and `scale` are too.
    fn warn_of_other_reading(&mut self, word: Word) {
        let is_known = |part: &str| {
            !matches!(self.graph_value(part, self.scope.reach()), Lookup::Unknown)
                || self.has_names() && self.scope.candidates().contains(&part)
        };
        let Some((left, sign, right)) = word.other_reading(&is_known) else { return };
        // Converters number a value's parts so, and only tokens could have lost spaces.
        if self.program.is_flat && !self.job.is_inline && !is_known(right) {
            return;
        }
        let [name, left, right] = [word.text, left, right].map(clip);
        let message = format!("this is the name `{name}`, and not `{left} {sign} {right}`");
        let advice = match self.scope.candidates().contains(&word.text) {
            true => "or give the variable another name".to_owned(),
            false => format!("or \"{name}\" for the name"),
        };
        let warning = Diagnostic::new(Code::Misleading, message).at(word.span);
        self.warn_once(
            warning.advise(format_args!("write `({left}) {sign} {right}` to compute, {advice}")),
        );
    }

    /// Where a tensor is wanted, a string names a graph value. In an unchecked graph, one that
    /// names none stays as it is.
    pub(super) fn resolved(
        &mut self,
        value: Value,
        span: Span,
        hint: &dyn Fn(Diagnostic, &str) -> Diagnostic,
    ) -> Eval<Value> {
        let Value::Text(name, reach) = &value else {
            return self.no_function(value, span);
        };
        self.note_if_kind(name);
        self.spend_on_text(name.len(), span)?;
        match self.graph_value(name, *reach) {
            Lookup::Found(id) if self.source(span) == &**name => {
                Ok(self.tensor_by_word(id, Word { text: name, span }))
            }
            Lookup::Found(id) => Ok(self.tensor(id)),
            _ if !self.is_checked() => Ok(value),
            Lookup::Refused => Err(Failed),
            Lookup::Unknown => Err(self.unknown(name, span, &|error| hint(error, name))),
        }
    }

    /// Refuses a tensor of another graph than the one that is being built.
    pub(super) fn own(&mut self, value: &Value, span: Span) -> Eval<()> {
        if !matches!(value, Value::Tensor(tensor) if tensor.graph != self.graph_number) {
            return Ok(());
        }
        let message = "this tensor was made outside the test, so it is not in the test's graph";
        let error = Diagnostic::new(Code::InvalidTest, message).at(span);
        Err(self.fail(error.advise("make it in the test's `params`, as in `W = table(k);`")))
    }

    /// A word as it is, or a string with its holes filled in.
    pub(super) fn string(&mut self, name: &'t Name<'t>) -> Eval<(Cow<'t, str>, Reach)> {
        let mut reach = self.scope.reach();
        let pieces = match (name.link.get(), &name.template) {
            (Link::Filled, Some(template)) => match &**template {
                Ok(pieces) => pieces,
                Err(error) => return Err(self.fail(error.clone())),
            },
            _ => return Ok((Cow::Borrowed(&name.text), reach)),
        };
        let mut text = String::new();
        for piece in pieces {
            let before = text.len();
            match piece {
                Piece::Text(part) => text += part,
                Piece::Hole(expr) => {
                    let value = self.eval(expr)?;
                    let value = self.no_function(value, expr.span())?;
                    if let Value::Text(_, own) = value {
                        reach = reach.max(own);
                    }
                    self.spend_steps(value.weight(), name.span)?;
                    if let Err(part) = value.fill(&mut text, self.budget.bytes_left()) {
                        return Err(self.fail(no_text(part, expr.span())));
                    }
                }
            }
            self.spend_bytes(text.len() - before, name.span)?;
        }
        Ok((Cow::Owned(text), reach))
    }

    /// An unchecked graph keeps the word as a name.
    pub(super) fn unknown_word(
        &mut self,
        word: &str,
        span: Span,
        hint: impl Fn(Diagnostic) -> Diagnostic,
    ) -> Eval<Value> {
        match self.is_checked() {
            true => Err(self.unknown(word, span, &hint)),
            false => Ok(Value::Text(word.into(), Reach::Nothing)),
        }
    }
}

fn usable(value: &Value) -> Eval<Value> {
    if let Value::Failed = value { Err(Failed) } else { Ok(value.clone()) }
}

fn no_text(value: &Value, span: Span) -> Diagnostic {
    let error = invalid(format!("a string cannot hold {}", value.described()), span);
    match value {
        Value::Tensor(_) => error.advise("it can hold a tensor's `.shape` and `.dtype`"),
        _ => error,
    }
}
