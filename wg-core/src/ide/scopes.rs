//! Keeps the glossary as it grows, and finds the term that a name means.

use std::collections::HashMap;

use super::{Glossary, Role, Scope, Signature, Term, builtins};
use crate::ops;
use crate::source::Span;

/// Past this many scopes, a new one offers the graph's names but no earlier variables. An editor
/// copies each scope into all that descend from it.
const MAX_CHAINED: usize = 512;

pub(super) const BUILTINS: usize = 0;
pub(super) const FUNCTIONS: usize = 1;
pub(super) const PARAMS: usize = 2;
/// Inputs and constants, which functions see.
pub(super) const DECLARED: usize = 3;
pub(super) const NODES: usize = 4;
/// Those that have a name of their own.
pub(super) const OUTPUTS: usize = 5;
pub(super) const FIELDS: usize = 6;

/// A term's scope, and its place there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TermId(usize, usize);

#[derive(Default)]
pub(super) struct Scopes {
    scopes: Vec<Scope>,
    /// For each scope, the place of each name.
    places: Vec<HashMap<String, usize>>,
    /// The scope with each callable's named arguments.
    keys: HashMap<TermId, usize>,
}

impl Scopes {
    pub(super) fn new() -> Self {
        let mut all = Self::default();
        let mut parent = None;
        for title in ["builtins", "functions", "params", "declarations", "nodes"] {
            parent = Some(all.add_scope(title.to_owned(), parent));
        }
        all.add_scope("outputs".to_owned(), None);
        all.add_scope("fields".to_owned(), None);
        all.extend(BUILTINS, builtins::callables().chain(builtins::data_types()));
        all.extend(FIELDS, builtins::fields());
        all
    }

    fn add_scope(&mut self, title: String, parent: Option<usize>) -> usize {
        self.scopes.push(Scope { title, parent, terms: Vec::new() });
        self.places.push(HashMap::new());
        self.scopes.len() - 1
    }

    fn extend(&mut self, scope: usize, terms: impl Iterator<Item = Term>) {
        terms.for_each(|term| _ = self.add(scope, term));
    }

    fn add(&mut self, scope: usize, term: Term) -> TermId {
        let terms = &mut self.scopes[scope].terms;
        self.places[scope].insert(term.name.clone(), terms.len());
        terms.push(term);
        TermId(scope, terms.len() - 1)
    }

    /// A scope for variables.
    pub(super) fn open(&mut self, parent: usize) -> usize {
        let count = self.scopes.len();
        let parent = if count < MAX_CHAINED { parent } else { parent.min(NODES) };
        self.add_scope(format!("scope_{count}"), Some(parent))
    }

    /// A second definition, as in the other branch of an `if`, counts as a use of the first.
    pub(super) fn define(&mut self, scope: usize, name: &str, at: Span, role: Role) -> TermId {
        if let Some(first) = self.find(&[scope], name) {
            self.add_use(first, at);
            return first;
        }
        self.add(scope, Term { definition: Some(at.range()), ..Term::new(name, role, "") })
    }

    /// The term of the first of `scopes` that has this name.
    pub(super) fn find(&self, scopes: &[usize], name: &str) -> Option<TermId> {
        scopes.iter().find_map(|&scope| Some(TermId(scope, *self.places[scope].get(name)?)))
    }

    pub(super) fn term(&mut self, TermId(scope, place): TermId) -> &mut Term {
        &mut self.scopes[scope].terms[place]
    }

    pub(super) fn add_use(&mut self, term: TermId, at: Span) {
        self.term(term).uses.push(at.range());
    }

    /// Notes a use if one of `scopes` has the name.
    pub(super) fn refer(&mut self, scopes: &[usize], name: &str, at: Span) -> Option<TermId> {
        self.find(scopes, name).inspect(|&term| self.add_use(term, at))
    }

    pub(super) fn open_arguments(&mut self, function: TermId) -> usize {
        let scope = self.open(DECLARED);
        self.keys.insert(function, scope);
        scope
    }

    /// Adds a function of a used file, unless a nearer one has its name.
    pub(super) fn import(&mut self, signature: &Signature) {
        if self.find(&[FUNCTIONS], &signature.name).is_none() {
            let about = format!("{}, from a used file.", signature.about());
            let function = self.add(FUNCTIONS, Term::new(&signature.name, signature.role(), about));
            let (scope, arguments) = (self.open_arguments(function), signature.arguments.iter());
            self.extend(scope, arguments.map(|(name, _)| Term::new(name, Role::Argument, "")));
        }
    }

    /// The scope with a callable's named arguments. An operator gets its own when first asked.
    pub(super) fn keys(&mut self, callable: TermId) -> Option<usize> {
        if let Some(&scope) = self.keys.get(&callable) {
            return Some(scope);
        }
        let op = self.operator(callable)?;
        let scope = self.add_scope(format!("options_of_{}", op.name), None);
        self.extend(scope, builtins::options(op));
        self.term(callable).about = op.description();
        self.keys.insert(callable, scope);
        Some(scope)
    }

    pub(super) fn operator(&self, TermId(scope, place): TermId) -> Option<&'static ops::Op> {
        ops::find(&self.scopes[scope].terms[place].name).filter(|_| scope == BUILTINS)
    }

    pub(super) fn finish(self, offered: Option<usize>) -> Glossary {
        Glossary { scopes: self.scopes, offered }
    }
}
