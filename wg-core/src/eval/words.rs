//! What a word or a string means where it stands, and the error if it means nothing.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::lists::FIELDS;
use super::value::{Reach, Tensor, Value};
use super::{Eval, Evaluator, Failed, invalid};
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::graph::unknown_operand::used_before_definition;
use crate::graph::{Lookup, ValueId};
use crate::model::{DataType, Number};
use crate::source::Span;
use crate::syntax::DefinedNames;
use crate::syntax::spelling::is_non_finite;
use crate::syntax::tree::{File, ItemKind, Name, Piece};

/// Fields in a row that are taken off a word, as in `x.shape`.
const MAX_FIELDS: usize = 4;
/// Variables and parameters among which a misspelt name is looked for.
const MAX_CANDIDATES: usize = 256;

/// What is needed only once a name has led nowhere.
#[derive(Default)]
pub(super) struct Unresolved<'t> {
    /// After an error, some statements did not run.
    pub has_skipped: bool,
    /// What a `let` that did not parse would have made.
    pub broken_variables: HashSet<&'t str>,
    /// Names in text that did not parse.
    broken: OnceCell<DefinedNames>,
    /// Where each name that is certain to be defined is first.
    definitions: OnceCell<HashMap<&'t str, Span>>,
}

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

/// A word in capitals is likely a Rust constant.
pub(super) fn is_in_capitals(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && !word.contains(|c: char| c.is_ascii_lowercase())
}

pub(super) fn advise_parameter(error: Diagnostic, word: &str) -> Diagnostic {
    let word = clip(word);
    error.note("a macro cannot see Rust's constants").advise(format_args!(
        "define it in the graph, as in `params {{ {word} = 8; }}`; from `wg_module!`, Rust then has it as `net::params::{word}`"
    ))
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
        match self.defined_word(word, name.span).or_else(|| predefined(word).map(Ok)) {
            Some(value) => value,
            None => self.unknown_word(word, name.span, |error| error),
        }
    }

    /// `None` if the text gives the word no meaning here.
    pub(super) fn defined_word(&mut self, word: &str, span: Span) -> Option<Eval<Value>> {
        self.word_with_fields(word, span, MAX_FIELDS)
    }

    fn word_with_fields(&mut self, word: &str, span: Span, fields: usize) -> Option<Eval<Value>> {
        if let Some(value) = keyword(word).map(Ok).or_else(|| self.variable(word)) {
            return Some(value);
        }
        match self.graph_value(word, self.scope.reach()) {
            Lookup::Found(id) => return Some(Ok(self.tensor(id))),
            Lookup::Refused if self.is_checked() => return Some(Err(Failed)),
            Lookup::Refused | Lookup::Unknown => {}
        }
        let (stem, field) =
            word.rsplit_once('.').filter(|_| fields > 0 && !self.program.is_flat)?;
        // In `layer.0` or `fc.bias`, the whole is more likely a misspelt name.
        if !matches!(field, "shape" | "dtype") && self.scope.find(stem).is_none() {
            return None;
        }
        let base =
            self.word_with_fields(stem, Span { end: span.start + stem.len(), ..span }, fields - 1)?;
        Some(base.and_then(|base| self.field(base, field, span)))
    }

    /// A variable or a parameter.
    pub(super) fn variable(&self, word: &str) -> Option<Eval<Value>> {
        Some(match &self.scope.find(word)?.value {
            Value::Failed => Err(Failed),
            value => Ok(value.clone()),
        })
    }

    /// Whether a word is a variable or a parameter, or starts with one.
    pub(super) fn starts_with_variable(&self, word: &str) -> bool {
        let mut ends =
            word.match_indices(['.', '/']).map(|(end, _)| end).take(64).chain([word.len()]);
        self.has_names() && ends.any(|end| self.scope.find(&word[..end]).is_some())
    }

    pub(super) fn graph_value(&self, name: &str, reach: Reach) -> Lookup {
        match (self.builder.find(name), reach) {
            (_, Reach::Nothing) => Lookup::Unknown,
            (Lookup::Found(id), Reach::Declarations)
                if self.builder.graph()[id].producer().is_some() =>
            {
                Lookup::Unknown
            }
            (found, _) => found,
        }
    }

    pub(super) fn tensor(&self, id: ValueId) -> Value {
        Value::Tensor(Tensor { id, ty: self.builder.graph()[id].ty.clone() })
    }

    /// Where a tensor is wanted, a string names a graph value. In an unchecked graph, one that
    /// names none stays as it is.
    pub(super) fn resolved(
        &mut self,
        value: Value,
        span: Span,
        hint: impl FnOnce(Diagnostic, &str) -> Diagnostic,
    ) -> Eval<Value> {
        let Value::Text(name, reach) = &value else {
            return Ok(value);
        };
        match self.graph_value(name, *reach) {
            Lookup::Found(id) => Ok(self.tensor(id)),
            _ if !self.is_checked() => Ok(value),
            Lookup::Refused => Err(Failed),
            Lookup::Unknown => Err(self.unknown(name, span, |error| hint(error, name))),
        }
    }

    /// A word as it is, or a string with its holes filled in.
    pub(super) fn string(&mut self, name: &'t Name<'t>) -> Eval<(Cow<'t, str>, Reach)> {
        match name.template.is_some() && self.has_names() {
            true => self.filled(name),
            false => Ok((Cow::Borrowed(&name.text), self.scope.reach())),
        }
    }

    /// The same, whether or not a variable is in scope.
    pub(super) fn filled(&mut self, name: &'t Name<'t>) -> Eval<(Cow<'t, str>, Reach)> {
        let mut reach = self.scope.reach();
        let pieces = match name.template.as_deref() {
            None => return Ok((Cow::Borrowed(&name.text), reach)),
            Some(Err(error)) => return Err(self.fail(error.clone())),
            Some(Ok(pieces)) => pieces,
        };
        let mut text = String::new();
        for piece in pieces {
            let before = text.len();
            match piece {
                Piece::Text(part) => text += part,
                Piece::Hole(expr) => {
                    let value = self.eval(expr)?;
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
        hint: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Eval<Value> {
        match self.is_checked() {
            true => Err(self.unknown(word, span, hint)),
            false => Ok(Value::Text(word.into(), Reach::Nothing)),
        }
    }

    /// Whether the name may be unknown only because of an earlier error.
    pub(super) fn is_excused(&self, name: &str, span: Span) -> bool {
        let broken = self.unresolved.broken.get_or_init(|| {
            self.program.files().flat_map(|file| &file.skipped_names).copied().collect()
        });
        // A string can carry the name of a graph value into a used file.
        let files = [self.program.file(span.file), self.program.main()];
        broken.may_have(name)
            || self.unresolved.has_skipped && files.iter().any(|file| file.defined.may_have(name))
    }

    pub(super) fn unknown(
        &mut self,
        name: &str,
        span: Span,
        hint: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Failed {
        let stem = name.strip_suffix(".shape").or(name.strip_suffix(".dtype"));
        let (name, span) = match stem.filter(|_| self.source(span) == name) {
            Some(stem) => (stem, Span { end: span.start + stem.len(), ..span }),
            None => (name, span),
        };
        // The whole grammar reads a flat graph with an error again, and words it then.
        if self.program.is_flat {
            return self.fail(Diagnostic::new(Code::UnknownName, ""));
        }
        if self.is_excused(name, span) {
            return Failed;
        }
        let error = self.explain_unknown(name, span);
        self.fail(hint(error.at(span)))
    }

    fn explain_unknown(&mut self, name: &str, span: Span) -> Diagnostic {
        let plain = Diagnostic::new(Code::UnknownName, format!("unknown name {}", Quoted(name)));
        let (reach, main) = (self.scope.reach(), self.program.main());
        let definitions = self.unresolved.definitions.get_or_init(|| definitions(main));
        let is_defined = !matches!(self.builder.find(name), Lookup::Unknown);
        let is_argument = "pass it as an argument";
        match (definitions.get(name), reach) {
            (Some(_), Reach::Nothing) => {
                return plain
                    .note("a function in a used file sees only its arguments")
                    .advise(is_argument);
            }
            (_, Reach::Declarations) if is_defined => {
                let rule = "a function sees its arguments, and the graph's parameters, inputs and constants";
                return plain.note(rule).advise(is_argument);
            }
            (Some(definition), _) if self.scope.find(name).is_none() && !is_defined => {
                return used_before_definition(name, *definition);
            }
            _ => {}
        }
        if self.scope.find(name).is_some() {
            return plain
                .advise("a string names a graph value; for the variable, leave out the quotes");
        }
        if self.program.function_names(span.file).any(|function| function == name) {
            return plain
                .advise(format_args!("a function is not a value; call it: `{}(...)`", clip(name)));
        }
        if self.program.file(span.file).defined.has(name) {
            let why = "it is defined out of sight from here: in another block or function, or in a branch that is not taken";
            return plain.note(why);
        }
        if let "True" | "False" = name {
            return plain.suggest(Some(&name.to_lowercase()));
        }
        let others = Vec::from_iter(self.scope.names().take(MAX_CANDIDATES));
        let error = match reach {
            Reach::Nothing => plain.suggest(self.builder.report.speller.nearest(name, others)),
            _ => self.builder.unknown_name(name, &others),
        };
        let is_field = |(stem, _)| matches!(self.graph_value(stem, reach), Lookup::Found(_));
        match DataType::from_habit(name) {
            _ if error.help().is_some() => error,
            Some(meant) => error.advise(format_args!("the data type is written `{meant}`")),
            None if self.program.is_setting(span.file) => error
                .advise("a value is read as an expression, so a string needs quotes of its own"),
            None if is_in_capitals(name) => advise_parameter(error, name),
            None if name.rsplit_once('.').is_some_and(is_field) => error.note(FIELDS),
            None => error,
        }
    }
}

fn no_text(value: &Value, span: Span) -> Diagnostic {
    let error = invalid(format!("a string cannot hold {}", value.described()), span);
    match value {
        Value::Tensor(_) => error.advise("it can hold a tensor's `.shape` and `.dtype`"),
        _ => error,
    }
}

fn definitions<'t>(file: &'t File<'t>) -> HashMap<&'t str, Span> {
    let (mut found, mut variables) = (HashMap::new(), Vec::new());
    let bodies = file.items.iter().filter_map(|item| match &item.kind {
        ItemKind::Section(_, body) => Some(body),
        _ => None,
    });
    for item in bodies.flat_map(|body| &body.items) {
        let mut add = |name: &'t Name<'t>| {
            found.entry(&*name.text).or_insert(name.span);
        };
        match &item.kind {
            ItemKind::Entry(entry) => add(&entry.target.name),
            ItemKind::Input(declaration) | ItemKind::Constant(declaration) => {
                add(&declaration.name)
            }
            ItemKind::Assignment(assignment) => {
                assignment.pattern.targets.iter().for_each(|target| add(&target.name))
            }
            ItemKind::Let(binding) => variables.extend(&binding.pattern.targets),
            _ => {}
        }
    }
    for variable in variables {
        found.remove(&*variable.name.text);
    }
    found
}
