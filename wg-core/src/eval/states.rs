//! `@state`, which says of an input that it stays on the engine between runs.

use std::collections::HashMap;

use super::value::Value;
use super::{Eval, Evaluator, Failed, repeated};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::graph::Lookup;
use crate::source::Span;
use crate::syntax::tree::Annotation;
use crate::types::{TensorType, Verdict};

/// An input with `@state`.
#[derive(Clone)]
pub struct State {
    /// Its name.
    pub input: String,
    /// The output that becomes its next value.
    pub output: Option<String>,
    span: Span,
}

impl<'t> Evaluator<'t> {
    pub(super) fn annotate_input(&mut self, name: &str, all: &'t [Annotation<'t>]) -> Eval<()> {
        let is_state =
            |it: &Annotation| matches!(it, Annotation::Call(call) if call.name.text == "@state");
        if let Some(other) = all.iter().find(|annotation| !is_state(annotation)) {
            let error =
                Diagnostic::new(Code::Syntax, "an input has no initializer").at(other.span());
            return Err(self.fail(error.advise("move the declaration to the `consts` block")));
        }
        let call = match all {
            [Annotation::Call(call)] => call,
            [first, second, ..] => {
                return Err(self.fail(repeated(
                    Code::Syntax,
                    "given",
                    "@state",
                    second.span(),
                    first.span(),
                )));
            }
            _ => return Ok(()),
        };
        let output = match (&call.positional[..], &call.named[..]) {
            ([], []) => None,
            ([output], []) => match self.word_as_text(output)? {
                Value::Text(output, _) => Some(output.to_string()),
                other => return Err(self.expected("the name of an output", &other, output.span())),
            },
            _ => {
                let message = "`@state` takes the name of one output, or nothing";
                return Err(self.fail(Diagnostic::new(Code::InvalidCall, message).at(call.span)));
            }
        };
        self.states.push(State { input: name.to_owned(), output, span: call.span });
        Ok(())
    }

    /// Once the outputs are known.
    pub(super) fn check_states(&mut self) {
        let (states, mut fed) = (std::mem::take(&mut self.states), HashMap::new());
        for (index, State { input, output, span }) in states.iter().enumerate() {
            let Some(output) = output else { continue };
            let _: Eval<()> = match fed.insert(output.as_str(), index) {
                None => self.check_state(input, output, *span),
                Some(first) => {
                    let (first, output) = (&states[first], Quoted(output));
                    let message = format!(
                        "the output {output} feeds both {} and {}",
                        Quoted(&first.input),
                        Quoted(input)
                    );
                    let error = Diagnostic::new(Code::DuplicateName, message).at(*span);
                    Err(self.fail(error.advise(
                        "export the value under a second name, as in `outputs { y; z = y; }`",
                    )))
                }
            };
        }
        self.states = states;
    }

    fn check_state(&mut self, input: &str, output: &str, span: Span) -> Eval<()> {
        let Some(value) = self.builder.graph().json.outputs.get(output) else {
            return Err(self.no_output(output, span));
        };
        let type_of = |name| match self.builder.find(name) {
            Lookup::Found(id) => self.builder.graph()[id].ty.clone().ok_or(Failed),
            Lookup::Refused | Lookup::Unknown => Err(Failed),
        };
        let (old, new) = (type_of(input)?, type_of(value)?);
        let message =
            format!("{} is {old}, but its next value {} is {new}", Quoted(input), Quoted(output));
        let error = match (old.data_type == new.data_type, self.has_one_shape(&old, &new)) {
            (true, true) => return Ok(()),
            (false, _) => Diagnostic::new(Code::DtypeMismatch, message)
                .advise(format_args!("`cast` the output to {}", old.data_type)),
            (true, false) => Diagnostic::new(Code::ShapeMismatch, message).advise(
                "state keeps its shape: give a cache a fixed length, and fill it with `nn::cache_write`",
            ),
        };
        Err(self.fail(error.at(span)))
    }

    fn has_one_shape(&mut self, a: &TensorType, b: &TensorType) -> bool {
        let (mut pairs, symbols) = (a.shape.iter().zip(&*b.shape), self.builder.symbols());
        a.rank() == b.rank() && pairs.all(|(a, b)| symbols.compare(a, b) == Verdict::Always)
    }

    fn no_output(&mut self, name: &str, span: Span) -> Failed {
        if self.unresolved.has_skipped || self.is_excused(name, span) {
            return Failed;
        }
        let message = format!("the graph has no output {}", Quoted(name));
        let error = Diagnostic::new(Code::UnknownName, message).at(span);
        let error = match self.builder.find(name) {
            Lookup::Found(_) => {
                error.advise("`@state` names an output, so add this value to `outputs`")
            }
            _ => {
                let outputs = self.outputs.keys().map(String::as_str);
                error.suggest(self.builder.report.speller.nearest(name, outputs))
            }
        };
        self.fail(error)
    }
}
