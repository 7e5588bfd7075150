//! The parameters and variables that an expression can see.

use std::cell::RefCell;
use std::collections::HashMap;

use super::value::{Reach, Value};
use crate::ide::Trace;
use crate::source::{FileId, Span};
use crate::syntax::tree::{Function, Name};

#[derive(Clone)]
pub(super) struct Variable<'t> {
    pub name: &'t Name<'t>,
    pub value: Value,
}

#[derive(Default)]
pub(super) struct Scope<'t> {
    /// In the order in which they are written.
    pub parameters: Vec<Variable<'t>>,
    variables: Vec<Bound<'t>>,
    /// Each name that has ever been bound has a place in `meanings`, so a block ends with no lookup.
    places: HashMap<&'t str, usize>,
    meanings: Vec<Meaning>,
    inside: Inside<'t>,
    pub trace: Option<&'t RefCell<Trace>>,
}

/// A variable of a block that is open.
struct Bound<'t> {
    variable: Variable<'t>,
    place: usize,
    shadowed: Option<usize>,
}

/// The newest variable and the parameter that have one name, by their indices.
#[derive(Clone, Copy, Default)]
struct Meaning {
    variable: Option<usize>,
    parameter: Option<usize>,
}

/// The function that is running, if any is.
#[derive(Clone, Copy, Default)]
pub(super) struct Inside<'t> {
    function: Option<&'t Function<'t>>,
    /// The variables before this index are its callers'.
    first_variable: usize,
}

impl<'t> Scope<'t> {
    pub(super) fn emptied(&self) -> Self {
        Self { trace: self.trace, ..Self::default() }
    }

    pub(super) fn function(&self) -> Option<&'t Function<'t>> {
        self.inside.function
    }

    /// The file whose text is running.
    pub(super) fn file(&self) -> FileId {
        self.function().map_or(FileId::MAIN, |function| function.name.span.file)
    }

    pub(super) fn reach(&self) -> Reach {
        match self.inside.function {
            None => Reach::Everything,
            Some(function) if function.name.span.file == FileId::MAIN => Reach::Declarations,
            Some(_) => Reach::Nothing,
        }
    }

    pub(super) fn has_variables(&self) -> bool {
        self.variables.len() > self.inside.first_variable
    }

    fn record(&self, name: &Name, value: &Value) {
        if let Some(trace) = self.trace
            && !matches!(value, Value::Failed)
        {
            trace.borrow_mut().record(name.span, value);
        }
    }

    fn place(&mut self, name: &'t Name<'t>) -> usize {
        let place = *self.places.entry(&name.text).or_insert(self.meanings.len());
        if place == self.meanings.len() {
            self.meanings.push(Meaning::default());
        }
        place
    }

    /// Without a variable that is out of sight.
    fn meaning(&self, name: &str) -> Meaning {
        let Some(&place) = self.places.get(name) else {
            return Meaning::default();
        };
        let Meaning { variable, parameter } = self.meanings[place];
        Meaning {
            variable: variable.filter(|index| *index >= self.inside.first_variable),
            parameter,
        }
    }

    pub(super) fn add_parameter(&mut self, name: &'t Name<'t>, value: Value) {
        self.record(name, &value);
        let place = self.place(name);
        self.meanings[place].parameter = Some(self.parameters.len());
        self.parameters.push(Variable { name, value });
    }

    /// Where the graph has a parameter of this name, whether or not that can be seen from here.
    pub(super) fn parameter_span(&self, name: &str) -> Option<Span> {
        Some(self.parameters[self.meaning(name).parameter?].name.span)
    }

    /// A variable, or else a parameter.
    pub(super) fn find(&self, name: &str) -> Option<&Variable<'t>> {
        match self.meaning(name) {
            Meaning { variable: Some(index), .. } => Some(&self.variables[index].variable),
            _ if self.reach() == Reach::Nothing => None,
            Meaning { parameter, .. } => Some(&self.parameters[parameter?]),
        }
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.meaning(name).variable.is_some()
    }

    /// Does nothing unless `name` is a variable.
    pub(super) fn assign(&mut self, name: &str, value: Value) {
        if let Some(index) = self.meaning(name).variable {
            self.record(self.variables[index].variable.name, &value);
            self.variables[index].variable.value = value;
        }
    }

    pub(super) fn bind(&mut self, name: &'t Name<'t>, value: Value) {
        if name.text != "_" {
            self.record(name, &value);
            let place = self.place(name);
            let shadowed = self.meanings[place].variable.replace(self.variables.len());
            self.variables.push(Bound { variable: Variable { name, value }, place, shadowed });
        }
    }

    /// The variables in sight, the oldest first.
    pub(super) fn variables(&self) -> impl DoubleEndedIterator<Item = &Variable<'t>> {
        self.variables[self.inside.first_variable..].iter().map(|bound| &bound.variable)
    }

    /// The names in sight, the newest first.
    pub(super) fn names(&self) -> impl Iterator<Item = &'t str> {
        let parameters = self.parameters.iter().filter(|_| self.reach() != Reach::Nothing);
        self.variables().rev().chain(parameters).map(|variable| &*variable.name.text)
    }

    /// What to give [`close`](Self::close) at the end of a block that starts here.
    pub(super) fn open(&self) -> usize {
        self.variables.len()
    }

    pub(super) fn close(&mut self, opened: usize) {
        while self.variables.len() > opened
            && let Some(Bound { place, shadowed, .. }) = self.variables.pop()
        {
            self.meanings[place].variable = shadowed;
        }
    }

    /// Hides every variable, until [`leave`](Self::leave) is given what this returns.
    pub(super) fn enter(&mut self, function: &'t Function<'t>) -> Inside<'t> {
        let inside = Inside { function: Some(function), first_variable: self.variables.len() };
        std::mem::replace(&mut self.inside, inside)
    }

    pub(super) fn leave(&mut self, caller: Inside<'t>) {
        self.close(self.inside.first_variable);
        self.inside = caller;
    }
}
