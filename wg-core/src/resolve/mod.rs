//! Ties each name to its declaration, in one pass over all files. Every rule of scope is here.
//!
//! A variable or a function is linked in the tree. A graph value is not, since only evaluation
//! shows what a string such as `"past.{i}"` names; [`Reach`] says which of them a place can see.

mod broken;
mod functions;
mod misleading;
mod pass;
mod program;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

pub(crate) use self::broken::Brackets;
pub(crate) use self::functions::{BUILT_IN, Callee, Functions, is_predefined};
pub(crate) use self::program::{Files, Program};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};
use crate::syntax::Word;
use crate::syntax::tree::{Call, Expr, Function, FunctionId, Name, Section, VariableId};

/// What the names of a program mean.
#[derive(Default)]
pub(crate) struct Names<'t> {
    pub variables: Vec<Variable<'t>>,
    pub functions: Functions<'t>,
    /// For each call that two used files have a function for, those functions.
    pub clashes: Vec<[FunctionId; 2]>,
    /// Each record that has a field.
    pub records: Vec<RecordSite<'t>>,
    /// The graph values whose names are written out.
    pub declarations: Vec<Declaration<'t>>,
    /// What is left without a link in each function.
    pub loose: Vec<(FunctionId, Loose<'t>)>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Empty unless an editor asks.
    pub mentions: Vec<(Word<'t>, Meaning<'t>)>,
    /// Likewise. Of those that hold a place, the one that starts last is right.
    pub sights: Vec<(Range<usize>, Sight)>,
    parameters: HashMap<&'t str, usize>,
    /// What each item with a syntax error would have bound or assigned.
    spoiled: HashMap<Span, Vec<VariableId>>,
    /// The first of `declarations` with each name. A graph without errors seldom needs it.
    declared: OnceCell<HashMap<&'t str, usize>>,
}

pub(crate) struct Variable<'t> {
    pub name: Word<'t>,
    pub kind: VariableKind,
    /// What is in sight where it is bound.
    pub sight: Sight,
    is_read: bool,
    /// The variable of the same name that it hides.
    shadowed: Option<VariableId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum VariableKind {
    Parameter,
    Argument,
    Local,
}

/// A place's function, and its newest variable, from which the others can be followed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sight {
    pub function: Option<FunctionId>,
    pub newest: Option<VariableId>,
}

/// Where a record is written.
pub(crate) struct RecordSite<'t> {
    pub fields: &'t [(Name<'t>, Expr<'t>)],
    /// It is written as an operator's option, so its keys are data.
    pub is_option: bool,
    /// The variables from outside it that its fields name.
    pub captures: Vec<VariableId>,
}

pub(crate) struct Declaration<'t> {
    pub name: Word<'t>,
    pub section: Section,
    /// It is in no `if` and no loop.
    pub is_certain: bool,
}

/// Which graph values a piece of text can name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// In a used file.
    Nothing,
    /// In one of the graph's functions: inputs and constants.
    Declarations,
    Everything,
}

#[derive(Clone, Copy)]
pub(crate) enum Loose<'t> {
    /// A word that cannot be mere text.
    Word(&'t Name<'t>),
    Call(&'t Call<'t>),
    /// The name of a graph value, which a function cannot define.
    Target(&'t Name<'t>),
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning<'t> {
    Variable(VariableId),
    /// A graph value, if one of this name is within reach.
    Value(Reach),
    /// The same, and if there is none, a function or an operator.
    ValueOr(Reach, Callee),
    /// The name that an item of `outputs` gives to a value.
    NewOutput,
    /// An output that a test expects.
    Output,
    Callee(Callee),
    /// A named argument in a call of this name.
    Key(Callee, &'t str),
    Field,
}

impl Reach {
    pub(crate) fn inside(function: Option<&Function>) -> Self {
        match function {
            None => Self::Everything,
            Some(function) if function.name.span.file == FileId::MAIN => Self::Declarations,
            Some(_) => Self::Nothing,
        }
    }

    pub(crate) fn has(self, is_node: bool) -> bool {
        self >= if is_node { Self::Everything } else { Self::Declarations }
    }
}

impl<'t> Names<'t> {
    /// A flat graph has no variable and no function.
    pub(crate) fn of(program: &'t Program<'t>) -> Self {
        if program.is_flat { Self::default() } else { pass::run(program, false) }
    }

    pub(crate) fn for_editor(program: &'t Program<'t>) -> Self {
        pass::run(program, true)
    }

    pub(crate) fn variable(&self, id: VariableId) -> &Variable<'t> {
        &self.variables[id.index()]
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<VariableId> {
        match self.parameters.is_empty() {
            true => None,
            false => self.parameters.get(name).map(|index| VariableId::new(*index)),
        }
    }

    pub(crate) fn spoiled_by(&self, item: Span) -> &[VariableId] {
        self.spoiled.get(&item).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn declaration(&self, name: &str, reach: Reach) -> Option<&Declaration<'t>> {
        let declared = self.declared.get_or_init(|| {
            let mut declared = HashMap::new();
            for index in (0..self.declarations.len()).rev() {
                declared.insert(self.declarations[index].name.text, index);
            }
            declared
        });
        let first = &self.declarations[*declared.get(name)?];
        reach.has(first.section == Section::Nodes).then_some(first)
    }
}
