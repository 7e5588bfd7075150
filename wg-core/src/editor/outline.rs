//! What a text says without being evaluated: its names, and the places of its parts.

use std::ops::Range;

use super::symbols::{Symbol, symbols};
use super::{Subject, UsedFile, used_files};
use crate::diagnostic::Report;
use crate::files::Sources;
use crate::ide::{Glossary, Role, Scopes, Term};
use crate::resolve::{Brackets, Names, Program};
use crate::source::FileId;
use crate::syntax::tree::{Annotation, Declaration, Expr, ItemKind};
use crate::syntax::walk::{Syntax, Walk};
use crate::syntax::{Rule, Text};

/// Ranges are in the text itself.
#[derive(Default)]
pub struct Outline {
    /// The terms that evaluation describes have no `about`.
    pub glossary: Glossary,
    /// The files that its terms may be defined in.
    pub used: Vec<UsedFile>,
    /// The innermost one around the cursor.
    pub call: Option<CallSite>,
    /// The tree, as far as it has names.
    pub symbols: Vec<Symbol>,
    /// The path in each `use`, and the file that it names.
    pub imports: Vec<(Range<usize>, FileId)>,
    /// Each name before the `=` of a statement that asserts no type.
    pub targets: Vec<Range<usize>>,
    /// The name and the value of each item of `params`, and of a test's blocks.
    pub entries: Vec<[Range<usize>; 2]>,
    /// The name of each constant that is in the weights, and what says its name there.
    pub weights: Vec<[Range<usize>; 2]>,
    /// Each test's keyword, and its name.
    pub tests: Vec<[Range<usize>; 2]>,
}

/// A call that is being written.
pub struct CallSite {
    /// As it is written.
    pub name: String,
    /// What it does, in Markdown.
    pub about: String,
    /// Those that go by position, and then the others.
    pub arguments: Vec<String>,
    /// The scope whose terms are its named arguments.
    pub keys: Option<usize>,
    /// The argument that the cursor is in.
    pub active: Option<usize>,
    /// The cursor is where a named argument is likely to start.
    pub wants_key: bool,
}

impl Outline {
    /// `cursor` is where a word starts, or could. An unreadable text has an empty outline.
    pub fn of(subject: Subject, cursor: Option<usize>) -> Self {
        let (access, report) = (subject.access(), &mut Report::default());
        report.is_unseen = true;
        let sources = Sources::new(subject.source(), &[], &access);
        let text = sources.main();
        let file = match subject.is_functions() {
            true => text.parse_used(report),
            false => text.parse_graph(&[], report),
        };
        let Ok(program) = file.and_then(|file| Program::load(file, &sources, report)) else {
            return Self::default();
        };
        let names = Names::for_editor(&program);
        let mut scopes = Scopes::of(&program, &names);
        let offered = cursor.and_then(|cursor| scopes.offer(text, cursor));
        let call = cursor.and_then(|cursor| call_at(&mut scopes, text, cursor));
        let mut outline = Self {
            glossary: scopes.finish(offered),
            used: used_files(&sources),
            call,
            symbols: symbols(&program.main().items),
            ..Self::default()
        };
        for (import, unit) in program.imports(0) {
            outline.imports.push((import.path.span.range(), program.units[unit].file.text.file));
        }
        let mut walk = Walk::of(&program.main().items);
        while let Some(syntax) = walk.next() {
            if let Syntax::Item(item) = syntax {
                outline.add(&item.kind, item.span.start);
            }
            walk.enter(syntax);
        }
        outline
    }

    /// Those of all scopes.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.glossary.scopes.iter().flat_map(|scope| &scope.terms)
    }

    fn add(&mut self, item: &ItemKind, start: usize) {
        match item {
            ItemKind::Let(assignment) | ItemKind::Assignment(assignment) => {
                let bare = assignment.pattern.targets.iter().filter(|it| it.assertion.is_none());
                self.targets.extend(bare.map(|target| target.name.span.range()));
            }
            ItemKind::Entry(entry) => {
                self.entries.push([entry.target.name.span.range(), entry.value.span().range()]);
            }
            ItemKind::Constant(constant) | ItemKind::Const(constant) => {
                let name = constant.name.span.range();
                self.weights.extend(name_in_weights(constant).map(|stored| [name, stored]));
            }
            ItemKind::Test(test) => {
                self.tests.push([start..start + "test".len(), test.name.span.range()]);
            }
            _ => {}
        }
    }
}

fn name_in_weights(constant: &Declaration) -> Option<Range<usize>> {
    match constant.annotations.first() {
        None => Some(constant.name.span.range()),
        Some(Annotation::Call(call)) if call.name.text == "@weights" => {
            call.positional.first().map(Expr::span).map(|span| span.range())
        }
        Some(_) => None,
    }
}

fn call_at(scopes: &mut Scopes, text: Text, cursor: usize) -> Option<CallSite> {
    let mut brackets = Brackets::default();
    for token in text.lex(0).take_while(|token| token.span.end <= cursor) {
        if token.rule != Rule::comment {
            brackets.pass(token.text);
        }
    }
    let sight = scopes.sight_at(cursor);
    let (depth, bracket) = brackets.open.iter().rev().enumerate().find(|(_, open)| {
        open.callee.is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_'))
    })?;
    let name = bracket.callee?;
    let keys = scopes.keys(scopes.names.functions.callee(name, sight.function), name);
    let term = scopes.callable(name)?;
    let Role::Callable(required) = &term.role else { return None };
    let mut arguments = required.clone();
    let named = keys.into_iter().flat_map(|keys| scopes.terms(keys)).map(|key| &key.name);
    arguments.extend(named.filter(|key| !required.contains(key)).cloned());
    let active = match bracket.key {
        Some(key) => arguments.iter().position(|argument| argument == key),
        None => (!bracket.has_named).then_some(bracket.arguments),
    };
    let is_past_required = bracket.has_named || bracket.arguments >= required.len();
    let wants_key = is_past_required && depth == 0 && matches!(brackets.last, "(" | ",");
    let (name, about) = (name.to_owned(), term.about.clone());
    Some(CallSite { name, about, arguments, keys, active, wants_key })
}
