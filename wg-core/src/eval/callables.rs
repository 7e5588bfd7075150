//! Functions and operators as values.

use std::rc::Rc;

use super::builtins::KIND;
use super::value::{Callable, Value};
use super::{Eval, Evaluator, Failed};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::resolve::{Reach, is_predefined};
use crate::source::Span;
use crate::syntax::tree::{Call, Link, Name};

impl Evaluator<'_> {
    /// The function that a word names. `None` if there is none, or if a value has that name.
    pub(super) fn function_value(&mut self, name: &Name) -> Option<Eval<Value>> {
        let word = &*name.text;
        let is_a_value = || {
            self.names.parameter(word).is_some()
                || self.names.declaration(word, Reach::Everything).is_some()
        };
        if !self.rules.has_functions || self.scope.reach() != Reach::Nothing && is_a_value() {
            return None;
        }
        let id = match self.function_named(name) {
            Ok(None) if !is_predefined(word) && word != KIND => return None,
            id => id,
        };
        Some(id.map(|id| Value::Function(Rc::new(Callable { name: word.to_owned(), id }))))
    }

    /// The function that the name of a call holds, if it is a variable or a field that holds one.
    pub(super) fn held_function(&mut self, call: &Call) -> Eval<Option<Rc<Callable>>> {
        let (name, holder) = (&call.name, call.holder.get());
        let value = match holder {
            Link::None => return Ok(None),
            Link::Reads { variable, fields: 0 } => self.scope.value(variable).cloned(),
            _ => self.field_in(name.word(), holder).transpose()?,
        };
        let means_another = name.link.get() != Link::None || is_predefined(&name.text);
        match value {
            Some(Value::Function(function)) => Ok(Some(function)),
            Some(Value::Failed) if self.is_counting || !means_another => Err(Failed),
            Some(other) if !means_another && self.is_refused(None) && name.text != KIND => {
                let message = format!("unknown function or operator {}", Quoted(&name.text));
                let error = Diagnostic::new(Code::UnknownOp, message).at(name.span);
                let held = format!("{} holds {}", Quoted(&name.text), other.described());
                Err(self.fail(error.note(held)))
            }
            _ => Ok(None),
        }
    }

    /// Where no function can stand, its name is a word that means nothing, as in released text.
    pub(super) fn no_function(&mut self, value: Value, span: Span) -> Eval<Value> {
        let Value::Function(function) = &value else { return Ok(value) };
        if !self.is_checked() || self.source(span) == function.name {
            return self.unknown_word(&function.name, span, |error| error);
        }
        let message = format!("{} cannot stand here", value.described());
        Err(self.fail(Diagnostic::new(Code::UnknownName, message).at(span).advise("call it")))
    }
}
