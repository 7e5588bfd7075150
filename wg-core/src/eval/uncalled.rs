//! Checks the functions that no call has run. Nothing is known of their arguments, so only their
//! names can be wrong.

use super::builtins::KIND;
use super::{Evaluator, invalid};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::library;
use crate::ops;
use crate::resolve::{Loose, is_predefined};
use crate::syntax::spelling::is_built_in;
use crate::syntax::tree::{Call, Name};

pub(super) fn defines_a_value(name: &Name, shown: &str) -> Diagnostic {
    invalid(format!("a function cannot define the graph value {}", Quoted(shown)), name.span)
        .advise("start the statement with `let`, and return what the graph needs")
}

impl<'t> Evaluator<'t> {
    pub(super) fn check_uncalled_functions(&mut self) {
        let names = self.names;
        for &(id, loose) in &names.loose {
            if self.called[id.index()] {
                continue;
            }
            let function = names.functions.get(id);
            let caller = self.scope.enter(Some(function));
            for (argument, _) in &function.parameters {
                self.scope.bind(argument, super::value::Value::Failed);
            }
            match loose {
                Loose::Word(word) => self.check_word(word),
                Loose::Call(call) => self.check_callee(call),
                Loose::Target(name) => self.add(self.softened(defines_a_value(name, &name.text))),
            }
            self.scope.leave(caller);
        }
    }

    /// A graph stays valid while the function is not called. A file of functions is only for calling.
    fn softened(&self, error: Diagnostic) -> Diagnostic {
        match self.program.is_library() {
            true => error,
            false => error.recoded(Code::Misleading).note("a call of this function would fail"),
        }
    }

    fn check_word(&mut self, name: &Name) {
        if self.function_value(name).is_some() {
            return;
        }
        let (defined, reach) = (&self.program.file(name.span.file).defined, self.scope.reach());
        let is_in_reach = name.word().stems().any(|stem| {
            is_built_in(stem.text)
                || self.names.declaration(stem.text, reach).is_some()
                || defined.may_make(stem.text)
                || self.shared.has_lent(stem.text)
        });
        if !is_built_in(&name.text) && !defined.may_have_stem(&name.text) {
            self.unknown(&name.text, name.span, &|error| error);
        } else if !is_in_reach && !self.report().has_errors() {
            let message = format!("{} is out of sight from this function", Quoted(&name.text));
            let error = Diagnostic::new(Code::UnknownName, message).at(name.span);
            self.add(self.softened(error.advise("pass it as an argument")));
        }
    }

    fn check_callee(&mut self, call: &Call) {
        let name = &*call.name.text;
        if self.function_named(&call.name).is_err()
            || is_predefined(name)
            || name == KIND
            || super::recipes::NAMES.contains(&name)
            || self.refuse_misspelt_function(call).is_err()
        {
            return;
        }
        let error = Diagnostic::new(Code::UnknownOp, format!("unknown operator {}", Quoted(name)));
        let error = match library::pointer(name) {
            Some(pointer) => error.advise(format_args!("there is {pointer}")),
            None => {
                let operators = ops::all().map(|op| op.name);
                error.suggest(self.builder.report.speller.nearest(name, operators))
            }
        };
        self.add(error.at(call.name.span));
    }
}
