//! Goes through the syntax tree, and ties each name to its definition.
//!
//! Unlike the evaluator, it visits every part once, whether or not it runs or has an error.

use std::collections::HashMap;

use super::scopes::{
    BUILTINS, DECLARED, FIELDS, FUNCTIONS, NODES, OUTPUTS, PARAMS, Scopes, TermId,
};
use super::{Glossary, Role, Signature};
use crate::source::Span;
use crate::syntax::tree::{
    Annotation, Body, Call, Conditional, Declaration, Expr, File, Function, Item, ItemKind, Name,
    Pattern, Piece, Repetition, Section, Type,
};
use crate::syntax::{DefinedNames, Text};

/// Where a name that is no variable's is looked for.
type Reach = &'static [usize];
pub(super) const ANYWHERE: Reach = &[NODES, DECLARED, PARAMS];
const TENSORS: Reach = &[NODES, DECLARED];

pub(super) struct Resolver<'t> {
    pub text: Text<'t>,
    defined: &'t DefinedNames,
    pub scopes: Scopes,
    context: Context<'t>,
    /// For each name, the variables that have it, the innermost last.
    variables: HashMap<&'t str, Vec<TermId>>,
    /// The names of those variables, in the order in which they were bound.
    bound: Vec<&'t str>,
    /// Names that wait for all of the graph's to be known.
    pending: Vec<(&'t str, Span, Reach)>,
    cursor: Option<usize>,
    context_at_cursor: Context<'t>,
}

/// What holds for the items of one body.
#[derive(Clone, Copy)]
struct Context<'t> {
    section: Option<Section>,
    is_in_test: bool,
    function: Option<&'t str>,
    scope: usize,
    /// Where the body ends.
    end: usize,
}

impl<'t> Resolver<'t> {
    pub(super) fn run(
        file: &'t File<'t>,
        imported: &[Signature],
        cursor: Option<usize>,
    ) -> Glossary {
        let end = file.text.all.len();
        let context =
            Context { section: None, is_in_test: false, function: None, scope: NODES, end };
        let mut resolver = Self {
            text: file.text,
            defined: &file.defined,
            scopes: Scopes::new(),
            context,
            variables: HashMap::new(),
            bound: Vec::new(),
            pending: Vec::new(),
            cursor,
            context_at_cursor: context,
        };
        resolver.graph(&file.items, imported);
        for (word, at, reach) in std::mem::take(&mut resolver.pending) {
            resolver.scopes.refer(reach, word, at);
        }
        resolver.context = resolver.context_at_cursor;
        let offered = cursor.and_then(|cursor| resolver.offer(cursor, resolver.context.scope));
        resolver.scopes.finish(offered)
    }

    fn graph(&mut self, items: &'t [Item<'t>], imported: &[Signature]) {
        let functions = items.iter().filter_map(|item| match &item.kind {
            ItemKind::Function(function) => Some((&**function, self.declare(function))),
            _ => None,
        });
        let functions = Vec::from_iter(functions);
        imported.iter().for_each(|signature| self.scopes.import(signature));
        for (function, arguments) in functions {
            self.function(function, arguments);
        }
        // Variables at graph level are for tests alone, so sections go before any is bound.
        let (sections, others): (Vec<_>, Vec<_>) =
            items.iter().partition(|item| matches!(item.kind, ItemKind::Section(..)));
        sections.iter().for_each(|section| self.item(section));
        self.cursor.take_if(|at| sections.iter().any(|section| section.span.range().contains(at)));
        others.into_iter().for_each(|item| self.item(item));
    }

    /// Gives the scope of its arguments.
    fn declare(&mut self, function: &'t Function<'t>) -> usize {
        let (name, signature) = (&function.name, Signature::of(function, self.text));
        let term = self.scopes.define(FUNCTIONS, &name.text, name.span, signature.role());
        self.scopes.term(term).about = signature.about();
        let scope = self.scopes.open_arguments(term);
        for (argument, _) in &function.parameters {
            self.scopes.define(scope, &argument.text, argument.span, Role::Argument);
        }
        scope
    }

    fn function(&mut self, function: &'t Function<'t>, arguments: usize) {
        self.nested(function.body.span.end, |this| {
            this.context.function = Some(&function.name.text);
            this.enter(arguments, function.name.span.end);
            for (name, default) in &function.parameters {
                default.iter().for_each(|default| this.expr(default));
                if let Some(term) = this.scopes.find(&[arguments], &name.text) {
                    this.reveal(&name.text, term);
                }
            }
            this.body(&function.body);
        });
    }

    /// Runs `visit`, whose variables and changes of context last until `end`.
    fn nested(&mut self, end: usize, visit: impl FnOnce(&mut Self)) {
        let (outer, bound) = (self.context, self.bound.len());
        self.context.end = end;
        visit(self);
        for name in self.bound.drain(bound..) {
            self.variables.get_mut(name).and_then(Vec::pop);
        }
        self.context = outer;
    }

    /// Makes `scope` the current one, from the offset `from` to the end of the body.
    fn enter(&mut self, scope: usize, from: usize) {
        self.context.scope = scope;
        if self.cursor.is_some_and(|cursor| (from..self.context.end).contains(&cursor)) {
            self.context_at_cursor = self.context;
        }
    }

    fn reveal(&mut self, name: &'t str, term: TermId) {
        self.variables.entry(name).or_default().push(term);
        self.bound.push(name);
    }

    /// Binds a variable that is visible from the offset `from`.
    pub(super) fn bind(&mut self, name: &'t str, at: Span, from: usize) {
        let scope = self.scopes.open(self.context.scope);
        let term = self.scopes.define(scope, name, at, Role::Variable);
        self.enter(scope, from);
        self.reveal(name, term);
    }

    fn bind_all(&mut self, pattern: &'t Pattern<'t>, from: usize) {
        self.assertions(pattern);
        for target in pattern.targets.iter().filter(|target| target.name.text != "_") {
            self.bind(&target.name.text, target.name.span, from);
        }
    }

    fn assertions(&mut self, pattern: &'t Pattern<'t>) {
        let types = pattern.targets.iter().filter_map(|target| target.assertion.as_deref());
        types.for_each(|ty| self.ty(ty));
    }

    fn body(&mut self, body: &'t Body<'t>) {
        self.nested(body.span.end, |this| body.items.iter().for_each(|item| this.item(item)));
    }

    fn item(&mut self, item: &'t Item<'t>) {
        match &item.kind {
            ItemKind::Section(section, body) => self.nested(body.span.end, |this| {
                this.context.section = Some(*section);
                this.body(body);
            }),
            ItemKind::Test(test) => self.nested(item.span.end, |this| {
                this.context.is_in_test = true;
                this.holes(&test.name);
                this.annotations(&test.annotations);
                this.body(&test.body);
            }),
            ItemKind::If(conditional) => self.conditional(conditional),
            ItemKind::For(repetition) => self.repetition(repetition),
            ItemKind::Entry(entry) => {
                entry.target.assertion.iter().for_each(|ty| self.ty(ty));
                self.expr(&entry.value);
                self.target(&entry.target.name);
            }
            ItemKind::Input(declaration) | ItemKind::Constant(declaration) => {
                self.declaration(declaration);
                self.target(&declaration.name);
            }
            ItemKind::Const(declaration) => {
                self.declaration(declaration);
                self.bind(&declaration.name.text, declaration.name.span, item.span.end);
            }
            ItemKind::Let(assignment) => {
                self.expr(&assignment.value);
                self.bind_all(&assignment.pattern, item.span.end);
            }
            ItemKind::Assignment(assignment) => {
                self.expr(&assignment.value);
                self.assertions(&assignment.pattern);
                assignment.pattern.targets.iter().for_each(|target| self.target(&target.name));
            }
            ItemKind::Output(output) => {
                output.value.iter().for_each(|_| self.target(&output.name));
                self.name(output.value(), ANYWHERE);
            }
            ItemKind::Effect(expr) | ItemKind::Value(expr) => self.expr(expr),
            ItemKind::Broken => self.broken(item.span),
            ItemKind::Function(_) | ItemKind::Import(_) => {}
        }
    }

    fn target(&mut self, name: &'t Name<'t>) {
        self.holes(name);
        self.assign(&name.text, name.span, !name.is_quoted);
    }

    /// The name before an item's `=` or `:`.
    pub(super) fn assign(&mut self, name: &'t str, at: Span, is_word: bool) {
        let (scope, role) = match self.context.section {
            Some(Section::Params) if self.context.is_in_test => {
                return self.pending.push((name, at, &[PARAMS]));
            }
            Some(Section::Inputs) if self.context.is_in_test => {
                return self.pending.push((name, at, &[DECLARED]));
            }
            Some(Section::Outputs) if self.context.is_in_test => {
                return self.pending.push((name, at, &[OUTPUTS, NODES, DECLARED]));
            }
            Some(Section::Params) => (PARAMS, Role::Parameter),
            Some(Section::Inputs) => (DECLARED, Role::Input),
            Some(Section::Consts) => (DECLARED, Role::Constant),
            Some(Section::Outputs) => (OUTPUTS, Role::Output),
            Some(Section::Nodes) | None => match self.variable(name).filter(|_| is_word) {
                Some(variable) => return self.scopes.add_use(variable, at),
                None => (NODES, Role::Value),
            },
        };
        self.scopes.define(scope, name, at, role);
    }

    fn variable(&self, name: &str) -> Option<TermId> {
        self.variables.get(name)?.last().copied()
    }

    pub(super) fn is_defined(&self, word: &str) -> bool {
        self.defined.may_have(word)
    }

    fn declaration(&mut self, declaration: &'t Declaration<'t>) {
        self.ty(&declaration.ty);
        self.annotations(&declaration.annotations);
    }

    fn annotations(&mut self, annotations: &'t [Annotation<'t>]) {
        for annotation in annotations {
            if let Annotation::Call(call) = annotation {
                call.positional.iter().for_each(|argument| self.literal(argument));
            }
        }
    }

    fn ty(&mut self, ty: &'t Type<'t>) {
        [&ty.dtype].into_iter().chain(&ty.sizes).for_each(|part| self.literal(part));
    }

    fn conditional(&mut self, conditional: &'t Conditional<'t>) {
        for (condition, body) in &conditional.branches {
            self.expr(condition);
            self.body(body);
        }
        conditional.otherwise.iter().for_each(|body| self.body(body));
    }

    fn repetition(&mut self, Repetition { pattern, source, body, .. }: &'t Repetition<'t>) {
        self.expr(source);
        self.nested(body.span.end, |this| {
            this.bind_all(pattern, body.span.start);
            this.body(body);
        });
    }

    /// An expression in which a lone name is never a tensor's, as in `mode = linear`.
    fn literal(&mut self, expr: &'t Expr<'t>) {
        match expr {
            Expr::Name(name) => self.name(name, &[PARAMS]),
            Expr::List(items, _) => items.iter().for_each(|item| self.literal(item)),
            _ => self.expr(expr),
        }
    }

    fn expr(&mut self, expr: &'t Expr<'t>) {
        match expr {
            Expr::Name(name) => self.name(name, ANYWHERE),
            Expr::Number(_) => {}
            Expr::List(items, _) => items.iter().for_each(|item| self.expr(item)),
            Expr::Object(entries, _) => entries.iter().for_each(|(_, value)| self.literal(value)),
            Expr::Call(call) => self.call(call),
            Expr::Group(inner, _) | Expr::Prefixed(_, inner) => self.expr(inner),
            Expr::Member(base, field) => {
                self.expr(base);
                self.scopes.refer(&[FIELDS], &field.text, field.span);
            }
            Expr::Chain(first, rest) => {
                self.expr(first);
                rest.iter().for_each(|(_, operand)| self.expr(operand));
            }
            Expr::Range(range) => range.start.iter().chain(&range.end).for_each(|e| self.expr(e)),
            Expr::Index(parts, _) => parts.iter().for_each(|part| self.expr(part)),
            Expr::If(conditional) => self.conditional(conditional),
            Expr::For(repetition) => self.repetition(repetition),
        }
    }

    fn call(&mut self, Call { name, positional, named, .. }: &'t Call<'t>) {
        let callee = self.callee(&name.text, name.span);
        match name.text == "dyn" {
            true => positional.iter().for_each(|argument| self.literal(argument)),
            false => positional.iter().for_each(|argument| self.expr(argument)),
        }
        let op = callee.and_then(|callee| self.scopes.operator(callee));
        for (key, value) in named {
            self.key(callee, &key.text, key.span);
            let is_function = callee.is_some() && op.is_none();
            match is_function || op.is_some_and(|op| op.takes_operand_option(&key.text)) {
                true => self.expr(value),
                false => self.literal(value),
            }
        }
    }

    /// A function wins over an operator of its name, except in its own body.
    pub(super) fn find_callee(&self, name: &str) -> Option<TermId> {
        match self.context.function == Some(name) {
            true => self.scopes.find(&[BUILTINS, FUNCTIONS], name),
            false => self.scopes.find(&[FUNCTIONS, BUILTINS], name),
        }
    }

    pub(super) fn callee(&mut self, name: &str, at: Span) -> Option<TermId> {
        let callee = self.find_callee(name)?;
        self.scopes.add_use(callee, at);
        self.scopes.keys(callee);
        Some(callee)
    }

    pub(super) fn key(&mut self, callee: Option<TermId>, key: &str, at: Span) {
        if let Some(keys) = callee.and_then(|callee| self.scopes.keys(callee)) {
            self.scopes.refer(&[keys], key, at);
        }
    }

    fn name(&mut self, name: &'t Name<'t>, reach: Reach) {
        self.holes(name);
        match name.is_quoted {
            true if reach == ANYWHERE => self.pending.push((&name.text, name.span, TENSORS)),
            true => {}
            false => self.word(&name.text, name.span, reach),
        }
    }

    /// A word that is read. It may end in a field, as `x.shape` does.
    pub(super) fn word(&mut self, word: &'t str, at: Span, reach: Reach) {
        if let Some(variable) = self.variable(word) {
            return self.scopes.add_use(variable, at);
        }
        match word.rsplit_once('.') {
            Some((stem, field))
                if !self.is_defined(word) && self.scopes.find(&[FIELDS], field).is_some() =>
            {
                self.scopes.refer(&[FIELDS], field, Span { start: at.end - field.len(), ..at });
                self.word(stem, Span { end: at.start + stem.len(), ..at }, ANYWHERE);
            }
            _ => self.pending.push((word, at, reach)),
        }
    }

    fn holes(&mut self, name: &'t Name<'t>) {
        for piece in
            name.template.iter().filter_map(|template| (**template).as_ref().ok()).flatten()
        {
            if let Piece::Hole(expr) = piece {
                self.expr(expr);
            }
        }
    }
}
