//! Visits every part of a tree, without recursion.

use super::tree::{
    Annotation, Assignment, Body, Call, Conditional, Expr, Item, ItemKind, Name, Pattern, Piece,
    Repetition, Target, Type,
};

#[derive(Clone, Copy)]
pub(crate) enum Syntax<'t> {
    Item(&'t Item<'t>),
    Type(&'t Type<'t>),
    Annotation(&'t Call<'t>),
    Expr(&'t Expr<'t>),
}

/// The parts that are yet to be visited, in no particular order.
#[derive(Default)]
pub(crate) struct Walk<'t>(Vec<Syntax<'t>>);

impl<'t> Walk<'t> {
    pub(crate) fn of(items: &'t [Item<'t>]) -> Self {
        Self(items.iter().map(Syntax::Item).collect())
    }

    /// The next part. What is inside it is visited only if it is given to [`enter`](Self::enter).
    pub(crate) fn next(&mut self) -> Option<Syntax<'t>> {
        self.0.pop()
    }

    pub(crate) fn add(&mut self, exprs: impl IntoIterator<Item = &'t Expr<'t>>) {
        self.0.extend(exprs.into_iter().map(Syntax::Expr));
    }

    pub(crate) fn enter(&mut self, syntax: Syntax<'t>) {
        match syntax {
            Syntax::Item(item) => self.item(&item.kind),
            Syntax::Type(ty) => self.add([&ty.dtype].into_iter().chain(&ty.sizes)),
            Syntax::Annotation(call) => self.call(call),
            Syntax::Expr(expr) => self.expr(expr),
        }
    }

    fn item(&mut self, item: &'t ItemKind<'t>) {
        match item {
            ItemKind::Section(_, body) | ItemKind::Settings(body) => self.body(body),
            ItemKind::Function(function) => {
                self.add(function.parameters.iter().filter_map(|(_, default)| default.as_ref()));
                self.body(&function.body);
            }
            ItemKind::Test(test) => {
                self.name(&test.name);
                self.annotations(&test.annotations);
                self.body(&test.body);
            }
            ItemKind::If(conditional) => self.conditional(conditional),
            ItemKind::For(repetition) => self.repetition(repetition),
            ItemKind::Entry(entry) => {
                self.target(&entry.target);
                self.add([&entry.value]);
            }
            ItemKind::Input(declaration)
            | ItemKind::Constant(declaration)
            | ItemKind::Const(declaration) => {
                self.name(&declaration.name);
                self.0.push(Syntax::Type(&declaration.ty));
                self.annotations(&declaration.annotations);
            }
            ItemKind::Let(Assignment { pattern, value })
            | ItemKind::Assignment(Assignment { pattern, value }) => {
                self.pattern(pattern);
                self.add([value]);
            }
            ItemKind::Output(output) => {
                [&output.name].into_iter().chain(&output.value).for_each(|name| self.name(name));
            }
            ItemKind::Effect(expr) | ItemKind::Value(expr) => self.add([expr]),
            ItemKind::Import(_) | ItemKind::Broken => {}
        }
    }

    fn expr(&mut self, expr: &'t Expr<'t>) {
        match expr {
            Expr::Name(name) => self.name(name),
            Expr::Number(_) => {}
            Expr::List(items, _) => self.add(items),
            Expr::Object(entries, _) => self.add(entries.iter().map(|(_, value)| value)),
            Expr::Call(call) => self.call(call),
            Expr::Group(inner, _) | Expr::Prefixed(_, inner) | Expr::Member(inner, _) => {
                self.add([&**inner]);
            }
            Expr::Chain(first, rest) => {
                self.add([&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)));
            }
            Expr::Range(range) => self.add(range.start.iter().chain(&range.end)),
            Expr::Index(parts, _) => self.add(parts),
            Expr::If(conditional) => self.conditional(conditional),
            Expr::For(repetition) => self.repetition(repetition),
        }
    }

    fn body(&mut self, body: &'t Body<'t>) {
        self.0.extend(body.items.iter().map(Syntax::Item));
    }

    fn conditional(&mut self, conditional: &'t Conditional<'t>) {
        for (condition, body) in &conditional.branches {
            self.add([condition]);
            self.body(body);
        }
        conditional.otherwise.iter().for_each(|body| self.body(body));
    }

    fn repetition(&mut self, repetition: &'t Repetition<'t>) {
        self.pattern(&repetition.pattern);
        self.add([&repetition.source]);
        self.body(&repetition.body);
    }

    fn pattern(&mut self, pattern: &'t Pattern<'t>) {
        pattern.targets.iter().for_each(|target| self.target(target));
    }

    fn target(&mut self, target: &'t Target<'t>) {
        self.name(&target.name);
        self.0.extend(target.assertion.as_deref().map(Syntax::Type));
    }

    fn annotations(&mut self, annotations: &'t [Annotation<'t>]) {
        self.0.extend(annotations.iter().filter_map(|annotation| match annotation {
            Annotation::Call(call) => Some(Syntax::Annotation(call)),
            Annotation::Bytes { .. } => None,
        }));
    }

    fn call(&mut self, call: &'t Call<'t>) {
        self.add(call.positional.iter().chain(call.named.iter().map(|(_, value)| value)));
    }

    fn name(&mut self, name: &'t Name<'t>) {
        if let Some(Ok(pieces)) = name.template.as_deref() {
            self.add(pieces.iter().filter_map(|piece| match piece {
                Piece::Hole(expr) => Some(expr),
                Piece::Text(_) => None,
            }));
        }
    }
}
