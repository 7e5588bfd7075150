//! The values that parameters and variables have now. `resolve` has said which one a name means.
//!
//! No function calls itself, but a record's field may call the one that reads it. So a binding keeps
//! the value that it hides.

use std::cell::RefCell;

use super::value::Value;
use crate::ide::Trace;
use crate::resolve::{Names, Reach};
use crate::source::{FileId, Span};
use crate::syntax::tree::{Function, Link, Name, VariableId};

/// Those among which a message looks for a name.
const MAX_CANDIDATES: usize = 256;

/// Some variables with their values, to be bound again later.
pub(super) type Snapshot = Vec<(VariableId, Value)>;

pub(super) struct Scope<'t> {
    names: &'t Names<'t>,
    /// By id. `None` before it is bound, and after its block.
    values: Vec<Option<Value>>,
    /// In the order in which they are written.
    parameters: Vec<VariableId>,
    /// The variables of the blocks that are open.
    bound: Vec<VariableId>,
    /// Each place in `bound` whose variable had a value, with that.
    hidden: Vec<(usize, Value)>,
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
    pub(super) fn new(names: &'t Names<'t>) -> Self {
        let (values, inside) = (vec![None; names.variables.len()], Inside::default());
        let (parameters, bound, hidden) = Default::default();
        Self { names, values, parameters, bound, hidden, inside, trace: None }
    }

    pub(super) fn clear(&mut self) {
        self.close(0);
        while let Some(id) = self.parameters.pop() {
            self.values[id.index()] = None;
        }
        self.inside = Inside::default();
    }

    pub(super) fn function(&self) -> Option<&'t Function<'t>> {
        self.inside.function
    }

    pub(super) fn is_in_library(&self) -> bool {
        self.inside.function.is_some_and(|function| function.name.span.file == FileId::LIBRARY)
    }

    pub(super) fn reach(&self) -> Reach {
        Reach::inside(self.inside.function)
    }

    pub(super) fn has_variables(&self) -> bool {
        self.bound.len() > self.inside.first_variable
    }

    pub(super) fn value(&self, id: VariableId) -> Option<&Value> {
        self.values[id.index()].as_ref()
    }

    /// The variable that a word is, once this many fields have been taken off it.
    pub(super) fn read(&self, word: &Name, taken_off: u8) -> Option<&Value> {
        match word.link.get() {
            Link::Reads { variable, fields } if fields == taken_off => self.value(variable),
            _ => None,
        }
    }

    pub(super) fn set(&mut self, id: VariableId, value: Value) {
        self.set_at(id, value, self.names.variable(id).name.span);
    }

    /// `name` is where the text gives it the value.
    fn set_at(&mut self, id: VariableId, value: Value, name: Span) {
        self.note(name, &value);
        self.values[id.index()] = Some(value);
    }

    /// Tells the trace, if there is one, what the name at this place came to.
    pub(super) fn note(&self, name: Span, value: &Value) {
        if let Some(trace) = self.trace
            && !matches!(value, Value::Failed)
        {
            trace.borrow_mut().record(name, value, value.is_typed());
        }
    }

    pub(super) fn add_parameter(&mut self, id: VariableId, value: Value) {
        if self.value(id).is_none() {
            self.parameters.push(id);
        }
        self.set(id, value);
    }

    /// Where the graph has a parameter of this name, whether or not that can be seen from here.
    pub(super) fn parameter_span(&self, name: &str) -> Option<Span> {
        let id = self.names.parameter(name).filter(|id| self.value(*id).is_some())?;
        Some(self.names.variable(id).name.span)
    }

    /// It has no value until the block ends, or until it is given one.
    pub(super) fn hide(&mut self, id: VariableId) {
        if let Some(value) = self.values[id.index()].take() {
            self.hidden.push((self.bound.len(), value));
        }
        self.bound.push(id);
    }

    /// It has its value until the block ends.
    pub(super) fn bind_id(&mut self, id: VariableId, value: Value) {
        self.hide(id);
        self.set(id, value);
    }

    /// After an error, nothing is known of the variable.
    pub(super) fn spoil(&mut self, id: VariableId) {
        match self.value(id) {
            Some(_) => self.set(id, Value::Failed),
            None => self.bind_id(id, Value::Failed),
        }
    }

    /// Does nothing for `_`.
    pub(super) fn bind(&mut self, name: &Name, value: Value) {
        if let Link::Binds(id) = name.link.get() {
            self.bind_id(id, value);
        }
    }

    /// Does nothing unless the name is of a variable that has a value.
    pub(super) fn assign(&mut self, name: &Name, value: Value) {
        if let Link::Assigns(id) = name.link.get()
            && self.value(id).is_some()
        {
            self.set_at(id, value, name.span);
        }
    }

    fn snapshot(&self, ids: &[VariableId]) -> Snapshot {
        let mut snapshot = Vec::with_capacity(ids.len());
        for &id in ids {
            snapshot.push((id, self.value(id).cloned().unwrap_or(Value::Failed)));
        }
        snapshot
    }

    pub(super) fn parameters(&self) -> Snapshot {
        self.snapshot(&self.parameters)
    }

    /// Those in sight, the oldest first.
    pub(super) fn variables(&self) -> Snapshot {
        self.snapshot(&self.bound[self.inside.first_variable..])
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.iter().for_each(|(id, value)| self.bind_id(*id, value.clone()));
    }

    /// For a message: the names in sight, the newest first.
    pub(super) fn candidates(&self) -> Vec<&'t str> {
        let parameters = if self.reach() == Reach::Nothing { &[][..] } else { &self.parameters };
        let ids = self.bound[self.inside.first_variable..].iter().rev().chain(parameters);
        ids.take(MAX_CANDIDATES).map(|id| self.names.variable(*id).name.text).collect()
    }

    /// What to give [`close`](Self::close) at the end of a block that starts here.
    pub(super) fn open(&self) -> usize {
        self.bound.len()
    }

    pub(super) fn close(&mut self, opened: usize) {
        while self.bound.len() > opened
            && let Some(id) = self.bound.pop()
        {
            let hidden = self.hidden.pop_if(|(place, _)| *place == self.bound.len());
            self.values[id.index()] = hidden.map(|(_, value)| value);
        }
    }

    /// It lasts until [`leave`](Self::leave) is given what this returns.
    pub(super) fn enter(&mut self, function: Option<&'t Function<'t>>) -> Inside<'t> {
        let inside = Inside { function, first_variable: self.bound.len() };
        std::mem::replace(&mut self.inside, inside)
    }

    pub(super) fn leave(&mut self, caller: Inside<'t>) {
        self.close(self.inside.first_variable);
        self.inside = caller;
    }
}
