//! Words the error for a name that means nothing where it stands.

use std::cell::OnceCell;

use super::lists::FIELDS;
use super::{Evaluator, Failed};
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::graph::Lookup;
use crate::graph::unknown_operand::used_before_definition;
use crate::model::DataType;
use crate::resolve::Reach;
use crate::source::Span;
use crate::syntax::tree::Section;
use crate::syntax::{DefinedNames, Word};

const NUMBERS: [(&str, f64); 6] = {
    use std::f64::consts::{E, LN_2, PI, SQRT_2, TAU};
    [("PI", PI), ("pi", PI), ("TAU", TAU), ("E", E), ("SQRT_2", SQRT_2), ("LN_2", LN_2)]
};

/// What is needed only once a name has led nowhere.
#[derive(Default)]
pub(super) struct Unresolved<'t> {
    /// After an error, some statements did not run.
    pub has_skipped: bool,
    /// Names in text that did not parse.
    broken: OnceCell<DefinedNames<'t>>,
}

/// A word in capitals is likely a Rust constant.
pub(super) fn is_in_capitals(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && !word.contains(|c: char| c.is_ascii_lowercase())
}

/// The value of a constant that mathematics has, as in `PI` or `math.pi`.
fn known_number(word: &str) -> Option<f64> {
    let is_named = |name: &str| {
        word.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with('.'))
    };
    NUMBERS.iter().find(|(name, _)| is_named(name)).map(|(_, number)| *number)
}

impl Evaluator<'_> {
    /// Whether the name may be unknown only because of an earlier error.
    pub(super) fn is_excused(&self, name: &str, span: Span) -> bool {
        let broken = self.unresolved.broken.get_or_init(|| {
            let mut broken = DefinedNames::default();
            for unit in &self.program.units {
                unit.file.skipped_names.iter().for_each(|name| broken.add(name));
            }
            broken
        });
        // A string can carry the name of a graph value into a used file.
        let files = [self.program.file(span.file), self.program.main()];
        self.is_counting
            || broken.may_have(name)
            || self.unresolved.has_skipped && files.iter().any(|file| file.defined.may_have(name))
    }

    pub(super) fn unknown(
        &mut self,
        name: &str,
        span: Span,
        hint: &dyn Fn(Diagnostic) -> Diagnostic,
    ) -> Failed {
        if !self.rules.explains_errors {
            return self.fail(Diagnostic::new(Code::UnknownName, ""));
        }
        self.note_if_unmade(name, span);
        let Word { text: name, span } = self.without_field(name, span);
        if self.is_excused(name, span) {
            return Failed;
        }
        let error = self.explain_unknown(name, span);
        self.fail(hint(error.at(span)))
    }

    fn without_field<'a>(&self, name: &'a str, span: Span) -> Word<'a> {
        let word = Word { text: name, span };
        word.tensor_field().filter(|_| self.source(span) == name).map_or(word, |(stem, _)| stem)
    }

    /// `v/scale` was kept whole since `"{n}/scale"` might give that name. It does not, so the text
    /// is to be read again.
    fn note_if_unmade(&self, name: &str, span: Span) {
        let (word, defined) = (self.without_field(name, span), &self.program.main().defined);
        if self.source(span) == name
            && !self.is_counting
            && defined.may_make(word.text)
            && !defined.has(word.text)
            && word.other_reading(&|part| defined.has_stem(part)).is_some()
        {
            let mut unmade = self.job.unmade.borrow_mut();
            if unmade.len() < super::MAX_UNMADE && unmade.iter().all(|other| other != word.text) {
                unmade.push(word.text.to_owned());
            }
        }
    }

    fn explain_unknown(&mut self, name: &str, span: Span) -> Diagnostic {
        let plain = Diagnostic::new(Code::UnknownName, format!("unknown name {}", Quoted(name)));
        let (reach, others) = (self.scope.reach(), self.scope.candidates());
        let (is_variable, parameter) = (others.contains(&name), self.names.parameter(name));
        let declared = self.names.declaration(name, Reach::Everything).filter(|one| one.is_certain);
        let definition = parameter.map(|id| self.names.variable(id).name);
        let definition = definition.or(declared.map(|declared| declared.name));
        let is_defined = !matches!(self.builder.find(name), Lookup::Unknown);
        let is_argument = "pass it as an argument";
        match (definition, reach) {
            (Some(_), Reach::Nothing) => {
                return plain
                    .note("a function in a used file sees only its arguments")
                    .advise(is_argument);
            }
            (_, Reach::Declarations) if is_defined => {
                let rule = "a function sees its arguments, and the graph's parameters, inputs and constants";
                return plain.note(rule).advise(is_argument);
            }
            (Some(definition), _) if !is_variable && !is_defined => {
                return self.too_early(definition, declared.map(|declared| declared.section));
            }
            _ => {}
        }
        if is_variable {
            return plain
                .advise("a string names a graph value; for the variable, leave out the quotes");
        }
        if self.function_names(span).contains(&name)
            || self.program.file(span.file).defined.is_path(name)
        {
            let advice = format!("a function cannot stand here; call it: `{}(...)`", clip(name));
            return plain.advise(advice);
        }
        if self.program.file(span.file).defined.has(name) {
            let why = "it is defined out of sight from here: in another block or function, or in a branch that is not taken";
            return plain.note(why);
        }
        if let "True" | "False" = name {
            return plain.suggest(Some(&name.to_lowercase()));
        }
        if known_number(name).is_some() {
            return self.advise_constant(plain, name);
        }
        let error = match reach {
            Reach::Nothing => plain.suggest(self.builder.report.speller.nearest(name, others)),
            _ => self.builder.unknown_name(name, &others),
        };
        let is_field =
            |(stem, _): (Word, _)| matches!(self.graph_value(stem.text, reach), Lookup::Found(_));
        match DataType::from_habit(name) {
            _ if error.help().is_some() => error,
            Some(meant) => error.advise(format_args!("the data type is written `{meant}`")),
            None if self.program.is_setting(span.file) => error
                .advise("a value is read as an expression, so a string needs quotes of its own"),
            None if is_in_capitals(name) => self.advise_constant(error, name),
            None if Word { text: name, span }.field().is_some_and(is_field) => error.note(FIELDS),
            None => error,
        }
    }

    /// `defined_in` is `None` for a parameter.
    fn too_early(&self, definition: Word, defined_in: Option<Section>) -> Diagnostic {
        let (name, is_in_test) = (Quoted(definition.text), self.section.is_none());
        let advice = match (self.section, defined_in) {
            (Some(Section::Params), None) => "a parameter can use only those before it",
            (Some(Section::Params), Some(_)) => {
                "parameters come first; give the size to one, as in `params { W = 8; }`, and write the input's type with it: `x: f32[W];`"
            }
            (_, Some(_)) if is_in_test => {
                "a test can ask only for the `shape` and `dtype` of an input, inside its `inputs` and `outputs`"
            }
            (Some(Section::Inputs), Some(Section::Consts | Section::Nodes))
            | (Some(Section::Consts), Some(Section::Nodes)) => {
                "inputs come first, then constants, then nodes; a size that they share goes in `params`"
            }
            _ => return used_before_definition(definition.text, definition.span),
        };
        Diagnostic::new(Code::UseBeforeDefinition, format!("{name} is used before it is defined"))
            .related(definition.span, format!("{name} is defined"))
            .advise(advice)
    }

    /// For a word that another language would have as a constant.
    pub(super) fn advise_constant(&self, error: Diagnostic, word: &str) -> Diagnostic {
        if let Some(number) = known_number(word) {
            return error.advise(format_args!("write the number: `{number}`"));
        }
        let (error, word) = (error.note("a macro cannot see Rust's constants"), clip(word));
        match self.scope.reach() {
            Reach::Nothing => error.advise(format_args!(
                "pass it as an argument, or define it in this function, as in `let {word} = 8;`"
            )),
            _ => error.advise(format_args!(
                "define it in the graph, as in `params {{ {word} = 8; }}`; from `wg_module!`, Rust then has it as `net::params::{word}`"
            )),
        }
    }
}
