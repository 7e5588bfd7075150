//! Sorts what `resolve` has found into the scopes of a glossary.

use std::collections::HashMap;

use super::trace::{code, paragraph};
use super::{Glossary, Role, Scope, Term, builtins};
use crate::library;
use crate::ops;
use crate::resolve::{Callee, Meaning, Names, Program, Reach, Sight, VariableKind};
use crate::source::FileId;
use crate::syntax::Word;
use crate::syntax::tree::{Brought, FunctionId, Section};

/// Past this many scopes, a new one offers the graph's names but no earlier variables. An editor
/// copies each scope into all that descend from it.
const MAX_CHAINED: usize = 512;

const BUILTINS: usize = 0;
const FUNCTIONS: usize = 1;
const PARAMS: usize = 2;
/// Inputs and constants, which functions see.
const DECLARED: usize = 3;
const NODES: usize = 4;
/// Those that have a name of their own.
const OUTPUTS: usize = 5;
pub(super) const FIELDS: usize = 6;
/// What `use std::nn::{..}` can list.
pub(super) const LIBRARY: usize = 7;

pub(crate) struct Scopes<'t> {
    pub names: &'t Names<'t>,
    program: &'t Program<'t>,
    scopes: Vec<Scope>,
    /// For each scope, the place of each name.
    places: Vec<HashMap<String, usize>>,
    /// The scope of each variable. Those of used files have none.
    of_variables: Vec<Option<usize>>,
    /// The scope with each function's arguments, if it is in sight.
    of_functions: Vec<Option<usize>>,
    /// The scope with the options of each operator that is called.
    of_operators: HashMap<String, usize>,
    of_namespaces: HashMap<String, usize>,
    /// The scope of each function that is called, though another has its name.
    of_hidden: HashMap<usize, usize>,
}

impl<'t> Scopes<'t> {
    pub(crate) fn of(program: &'t Program<'t>, names: &'t Names<'t>) -> Self {
        let mut all = Self {
            names,
            program,
            scopes: Vec::new(),
            places: Vec::new(),
            of_variables: Vec::new(),
            of_functions: vec![None; names.functions.count()],
            of_operators: HashMap::new(),
            of_namespaces: HashMap::new(),
            of_hidden: HashMap::new(),
        };
        let mut parent = None;
        for title in ["builtins", "functions", "params", "declarations", "nodes"] {
            parent = Some(all.add_scope(title.to_owned(), parent));
        }
        all.add_scope("outputs".to_owned(), None);
        all.add_scope("fields".to_owned(), None);
        all.add_scope("library".to_owned(), None);
        if program.main().text.all.contains("std::nn::") {
            builtins::library().for_each(|term| all.add(LIBRARY, term));
        }
        builtins::callables()
            .chain(builtins::data_types())
            .for_each(|term| all.add(BUILTINS, term));
        all.add_fields();
        for id in names.functions.in_sight(0) {
            all.add_function(id, FUNCTIONS);
        }
        all.add_namespaces(program);
        all.add_variables();
        for declaration in &names.declarations {
            let (scope, role) = match declaration.section {
                Section::Inputs => (DECLARED, Role::Input),
                Section::Consts => (DECLARED, Role::Constant),
                _ => (NODES, Role::Value),
            };
            all.define(scope, declaration.name, role);
        }
        for (word, meaning) in &names.mentions {
            if let Meaning::NewOutput = meaning {
                all.define(OUTPUTS, *word, Role::Output);
            }
        }
        names.mentions.iter().for_each(|(word, meaning)| all.add_mention(*word, *meaning));
        all
    }

    fn add_scope(&mut self, title: String, parent: Option<usize>) -> usize {
        self.scopes.push(Scope { title, parent, terms: Vec::new() });
        self.places.push(HashMap::new());
        self.scopes.len() - 1
    }

    /// A scope for variables.
    fn open(&mut self, parent: usize) -> usize {
        let count = self.scopes.len();
        let parent = if count < MAX_CHAINED { parent } else { parent.min(NODES) };
        self.add_scope(format!("scope_{count}"), Some(parent))
    }

    /// A second term of one name, as in the other branch of an `if`, is left out.
    fn add(&mut self, scope: usize, term: Term) {
        let terms = &mut self.scopes[scope].terms;
        if *self.places[scope].entry(term.name.clone()).or_insert(terms.len()) == terms.len() {
            terms.push(term);
        }
    }

    fn define(&mut self, scope: usize, name: Word, role: Role) {
        self.add(scope, Term { home: Some(name.span), ..Term::new(name.text, role, "") });
    }

    fn term(&mut self, scope: usize, name: &str) -> Option<&mut Term> {
        Some(&mut self.scopes[scope].terms[*self.places[scope].get(name)?])
    }

    /// Which record is before a `.` is not known here, so only a key that one record has is a home.
    fn add_fields(&mut self) {
        builtins::fields().for_each(|term| self.add(FIELDS, term));
        let records = self.names.records.iter().filter(|record| !record.is_option);
        for (key, _) in records.flat_map(|record| record.fields) {
            let Some(known) = self.term(FIELDS, &key.text) else {
                self.define(FIELDS, key.word(), Role::Field);
                continue;
            };
            let keys = known.home.take().into_iter().chain([key.span]);
            known.uses.extend(keys.filter(|key| key.file == FileId::MAIN).map(|key| key.range()));
        }
    }

    fn add_namespaces(&mut self, program: &Program) {
        for (import, unit) in program.imports(0) {
            let Brought::Namespace(name) = &import.brings else { continue };
            let scope = self.add_scope(format!("namespace_{}", self.scopes.len()), None);
            self.of_namespaces.insert(name.text.to_string(), scope);
            let about = format!("The functions of {}.", code(&import.path.text));
            // The `nn` of `std::nn` cannot be renamed.
            let home = Some(name.span).filter(|at| at.end > import.path.span.end);
            self.add(FUNCTIONS, Term { home, ..Term::new(&name.text, Role::Module, about) });
            for id in self.names.functions.of_unit(unit) {
                if import.path.is_quoted
                    || library::find(&self.names.functions.get(id).name.text).is_some()
                {
                    self.add_function(id, scope);
                }
            }
            if !import.path.is_quoted {
                builtins::library().for_each(|term| self.add(scope, term));
            }
        }
    }

    /// The scope of the functions that a name in front of `::` gives.
    pub(super) fn namespace(&self, name: &str) -> Option<usize> {
        self.of_namespaces.get(name).copied()
    }

    fn add_function(&mut self, id: FunctionId, home: usize) {
        let (program, function) = (self.program, self.names.functions.get(id));
        let name = function.name.word();
        let scope = self.of_functions[id.index()].unwrap_or_else(|| self.open(DECLARED));
        let (mut required, mut shown) = (Vec::new(), Vec::new());
        for (argument, default) in &function.parameters {
            self.define(scope, argument.word(), Role::Argument);
            let default = default.as_ref().map(|expr| program.text(name.span.file).at(expr.span()));
            required.extend(default.is_none().then(|| argument.text.to_string()));
            shown.push(default.map_or(argument.text.to_string(), |default| {
                format!("{} = {default}", argument.text)
            }));
        }
        self.of_functions[id.index()] = Some(scope);
        let is_own = name.span.file == FileId::MAIN;
        let mut about = code(&format!("{}({})", name.text, shown.join(", ")))
            + if is_own { "" } else { ", from a used file." };
        match library::find(name.text).filter(|_| name.span.file == FileId::LIBRARY) {
            Some(entry) => about = builtins::describe(entry),
            None => {
                about += &paragraph(&program.text(name.span.file).comment_above(name.span.start))
            }
        }
        self.add(
            home,
            Term { home: Some(name.span), ..Term::new(name.text, Role::Callable(required), about) },
        );
    }

    fn add_variables(&mut self) {
        for variable in &self.names.variables {
            let (scope, role) = match variable.kind {
                _ if variable.name.span.file != FileId::MAIN => (None, Role::Variable),
                VariableKind::Parameter => (Some(PARAMS), Role::Parameter),
                VariableKind::Argument => (Some(self.scope_of(variable.sight)), Role::Argument),
                VariableKind::Local => {
                    (Some(self.open(self.scope_of(variable.sight))), Role::Variable)
                }
            };
            scope.into_iter().for_each(|scope| self.define(scope, variable.name, role.clone()));
            self.of_variables.push(scope);
        }
    }

    /// The scope whose terms are those in sight.
    pub(super) fn scope_of(&self, Sight { function, newest }: Sight) -> usize {
        let of_variable = newest.and_then(|id| self.of_variables[id.index()]);
        of_variable.or_else(|| self.of_functions[function?.index()]).unwrap_or(NODES)
    }

    fn add_mention(&mut self, word: Word, meaning: Meaning) {
        let scope = match meaning {
            Meaning::Variable(id) => self.of_variables[id.index()],
            Meaning::NewOutput => Some(OUTPUTS),
            Meaning::Output if self.places[OUTPUTS].contains_key(word.text) => Some(OUTPUTS),
            Meaning::Output => self.scope_of_value(word.text, Reach::Everything),
            Meaning::Value(reach) => self.scope_of_value(word.text, reach),
            Meaning::ValueOr(reach, callee) => match self.scope_of_value(word.text, reach) {
                None if reach != Reach::Nothing || callee.function().is_some() => {
                    return self.add_mention(word, Meaning::Callee(callee));
                }
                scope => scope,
            },
            Meaning::Callee(callee) => {
                if let Some((namespace, name)) = word.path() {
                    self.add_use(Some(FUNCTIONS), namespace);
                    return self.add_use(self.namespace(namespace.text), name);
                }
                self.keys(callee, word.text);
                Some(callee.function().map_or(BUILTINS, |id| self.scope_of_function(id)))
            }
            Meaning::Key(callee, name) => self.keys(callee, name),
            Meaning::Field => Some(FIELDS),
        };
        self.add_use(scope, word);
    }

    fn scope_of_function(&mut self, id: FunctionId) -> usize {
        let name = &self.names.functions.get(id).name;
        if self.term(FUNCTIONS, &name.text).is_some_and(|term| term.home == Some(name.span)) {
            return FUNCTIONS;
        }
        self.of_hidden.get(&id.index()).copied().unwrap_or_else(|| {
            let scope = self.add_scope(format!("hidden_{}", id.index()), None);
            self.of_hidden.insert(id.index(), scope);
            self.add_function(id, scope);
            scope
        })
    }

    #[cfg(feature = "editor")]
    pub(crate) fn terms(&self, scope: usize) -> &[Term] {
        &self.scopes[scope].terms
    }

    /// What a call of this name or path is of.
    #[cfg(feature = "editor")]
    pub(crate) fn callable(&self, written: &str) -> Option<&Term> {
        let find = |scope: usize, name| Some(&self.terms(scope)[*self.places[scope].get(name)?]);
        match written.split_once("::") {
            Some((namespace, name)) => find(self.namespace(namespace)?, name),
            None => find(FUNCTIONS, written).or_else(|| find(BUILTINS, written)),
        }
    }

    fn add_use(&mut self, scope: Option<usize>, word: Word) {
        if let Some(term) = scope.and_then(|scope| self.term(scope, word.text))
            && term.definition() != Some(word.span.range())
        {
            term.uses.push(word.span.range());
        }
    }

    fn scope_of_value(&self, name: &str, reach: Reach) -> Option<usize> {
        let declaration = self.names.declaration(name, reach)?;
        Some(if declaration.section == Section::Nodes { NODES } else { DECLARED })
    }

    /// The scope with the named arguments of a call. An operator gets its own when first asked.
    pub(crate) fn keys(&mut self, callee: Callee, name: &str) -> Option<usize> {
        if let Some(function) = callee.function() {
            return self.of_functions[function.index()];
        }
        if let Some(&scope) = self.of_operators.get(name) {
            return Some(scope);
        }
        let op = ops::find(name)?;
        self.term(BUILTINS, name)?.about = op.description();
        let scope = self.add_scope(format!("options_of_{}", op.name), None);
        builtins::options(op).for_each(|term| self.add(scope, term));
        self.of_operators.insert(name.to_owned(), scope);
        Some(scope)
    }

    pub(crate) fn finish(self, offered: Option<usize>) -> Glossary {
        Glossary { scopes: self.scopes, offered }
    }
}
