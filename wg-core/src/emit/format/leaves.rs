//! What the syntax tree says about the text: where its names, numbers and signs are, and its items.
//!
//! No lexer could tell as much, since `/b` is a name in `f(/b)` and a division in `(a)/b`.

use std::collections::HashSet;
use std::ops::Range;

use super::tokens::Kind;
use crate::source::Span;
use crate::syntax::tree::{Brought, Call, Expr, File, ItemKind, Name, Pattern};
use crate::syntax::walk::{Syntax, Walk};

#[derive(Default)]
pub(super) struct Leaves {
    /// In order. The parts of a template follow the string that has them.
    pub spans: Vec<(Range<usize>, Kind)>,
    pub item_starts: HashSet<usize>,
}

impl Leaves {
    /// `comments` are those that the parser was not shown.
    pub(super) fn of(file: &File, comments: &[Range<usize>]) -> Self {
        let mut leaves = Self::default();
        let comments = file.comments.iter().map(|span| span.range()).chain(comments.to_vec());
        leaves.spans.extend(comments.map(|range| (range, Kind::Comment)));
        leaves.names(file.header.iter().map(|header| &header.title));
        let mut walk = Walk::of(&file.items);
        while let Some(syntax) = walk.next() {
            match syntax {
                Syntax::Item(item) => {
                    leaves.item_starts.insert(item.span.start);
                    leaves.item(&item.kind);
                }
                Syntax::Annotation(call) => leaves.call(call),
                Syntax::Expr(expr) => leaves.expr(expr),
                Syntax::Type(_) => {}
            }
            walk.enter(syntax);
        }
        leaves.spans.sort_by_key(|(range, _)| range.start);
        leaves
    }

    fn add(&mut self, span: Span, kind: Kind) {
        self.spans.push((span.range(), kind));
    }

    fn names<'a>(&mut self, names: impl IntoIterator<Item = &'a Name<'a>>) {
        for name in names {
            self.add(name.span, if name.is_quoted { Kind::String } else { Kind::Word });
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        self.names(pattern.targets.iter().map(|target| &target.name));
    }

    fn call(&mut self, call: &Call) {
        self.names([&call.name].into_iter().chain(call.named.iter().map(|(key, _)| key)));
    }

    fn item(&mut self, item: &ItemKind) {
        match item {
            ItemKind::Import(import) => {
                self.names([&import.path]);
                match &import.brings {
                    Brought::All => {}
                    Brought::Namespace(name) => self.names([name]),
                    Brought::Listed(names) => self.names(names),
                }
            }
            ItemKind::Function(function) => {
                self.names([&function.name]);
                self.names(function.parameters.iter().map(|(name, _)| name));
            }
            ItemKind::Test(test) => self.names([&test.name]),
            ItemKind::For(repetition) => self.pattern(&repetition.pattern),
            ItemKind::Entry(entry) => self.names([&entry.target.name]),
            ItemKind::Input(declaration)
            | ItemKind::Constant(declaration)
            | ItemKind::Const(declaration) => self.names([&declaration.name]),
            ItemKind::Let(assignment) | ItemKind::Assignment(assignment) => {
                self.pattern(&assignment.pattern);
            }
            ItemKind::Output(output) => self.names([&output.name].into_iter().chain(&output.value)),
            ItemKind::Section(..)
            | ItemKind::Settings(_)
            | ItemKind::If(_)
            | ItemKind::Effect(_)
            | ItemKind::Value(_)
            | ItemKind::Broken => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Name(name) => self.names([name]),
            // In a flat graph, a number has its sign in it.
            Expr::Number(number) if number.text.starts_with('-') => {
                let Span { start, end, .. } = number.span;
                self.spans
                    .extend([(start..start + 1, Kind::Prefix), (start + 1..end, Kind::Number)]);
            }
            Expr::Number(number) => self.add(number.span, Kind::Number),
            Expr::Object(entries, _) => self.names(entries.iter().map(|(key, _)| key)),
            Expr::Call(call) => self.call(call),
            Expr::Prefixed(sign, _) => self.add(sign.span, Kind::Prefix),
            Expr::Chain(_, rest) => {
                rest.iter().for_each(|(sign, _)| self.add(sign.span, Kind::Infix))
            }
            Expr::Range(range) => self.add(range.sign.span, Kind::Dots),
            Expr::Member(_, field) => self.names([&**field]),
            Expr::For(repetition) => self.pattern(&repetition.pattern),
            Expr::List(..) | Expr::Group(..) | Expr::Index(..) | Expr::If(_) => {}
        }
    }
}
