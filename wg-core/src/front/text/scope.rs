//! The parameters and variables that an expression can see.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::value::{Reach, Value};
use crate::front::glossary::Trace;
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
    parameter_indices: BTreeMap<&'t str, usize>,
    /// Those of every open block, each with the index of the one that it shadows.
    variables: Vec<(Variable<'t>, Option<usize>)>,
    latest: BTreeMap<&'t str, usize>,
    inside: Inside<'t>,
    pub trace: Option<&'t RefCell<Trace>>,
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

    pub(super) fn add_parameter(&mut self, name: &'t Name<'t>, value: Value) {
        self.record(name, &value);
        self.parameter_indices.insert(&name.text, self.parameters.len());
        self.parameters.push(Variable { name, value });
    }

    /// Where the graph has a parameter of this name, whether or not that can be seen from here.
    pub(super) fn parameter_span(&self, name: &str) -> Option<Span> {
        Some(self.parameters[*self.parameter_indices.get(name)?].name.span)
    }

    /// A variable, or else a parameter.
    pub(super) fn find(&self, name: &str) -> Option<&Variable<'t>> {
        match self.index(name) {
            Some(index) => Some(&self.variables[index].0),
            None if self.parameters.is_empty() || self.reach() == Reach::Nothing => None,
            None => Some(&self.parameters[*self.parameter_indices.get(name)?]),
        }
    }

    fn index(&self, name: &str) -> Option<usize> {
        if !self.has_variables() {
            return None;
        }
        self.latest.get(name).copied().filter(|index| *index >= self.inside.first_variable)
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.index(name).is_some()
    }

    /// Does nothing unless `name` is a variable.
    pub(super) fn assign(&mut self, name: &str, value: Value) {
        if let Some(index) = self.index(name) {
            self.record(self.variables[index].0.name, &value);
            self.variables[index].0.value = value;
        }
    }

    pub(super) fn bind(&mut self, name: &'t Name<'t>, value: Value) {
        if name.text != "_" {
            self.record(name, &value);
            let shadowed = self.latest.insert(&name.text, self.variables.len());
            self.variables.push((Variable { name, value }, shadowed));
        }
    }

    /// The variables in sight, the oldest first.
    pub(super) fn variables(&self) -> impl DoubleEndedIterator<Item = &Variable<'t>> {
        self.variables[self.inside.first_variable..].iter().map(|(variable, _)| variable)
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
            && let Some((Variable { name, .. }, shadowed)) = self.variables.pop()
        {
            match shadowed {
                Some(index) => self.latest.insert(&name.text, index),
                None => self.latest.remove(&*name.text),
            };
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
