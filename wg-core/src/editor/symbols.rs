//! The named parts of a text, for an editor's outline.

use std::ops::Range;

use crate::syntax::settings::KEYWORD;
use crate::syntax::tree::{Item, ItemKind, Link, Name};

/// One named part.
pub struct Symbol {
    /// Without quotes.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// All of it.
    pub range: Range<usize>,
    /// Its name.
    pub selection: Range<usize>,
    /// Those of a block.
    pub children: Vec<Symbol>,
}

/// What a [`Symbol`] is.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum SymbolKind {
    Block,
    Function,
    Test,
    Entry,
    Constant,
    Value,
}

/// What is in an `if` or a `for` counts as beside it.
pub(super) fn symbols(items: &[Item]) -> Vec<Symbol> {
    let mut all = Vec::new();
    for item in items {
        let named = |name: &Name, kind| Symbol {
            name: name.text.to_string(),
            kind,
            range: item.span.range(),
            selection: name.span.range(),
            children: Vec::new(),
        };
        let block = |keyword: &str, items| Symbol {
            name: keyword.to_owned(),
            kind: SymbolKind::Block,
            range: item.span.range(),
            selection: item.span.start..item.span.start + keyword.len(),
            children: symbols(items),
        };
        match &item.kind {
            ItemKind::Section(section, body) => all.push(block(section.keyword(), &body.items)),
            ItemKind::Settings(body) => all.push(block(KEYWORD, &body.items)),
            ItemKind::Function(function) => all.push(named(&function.name, SymbolKind::Function)),
            ItemKind::Test(test) => all.push(named(&test.name, SymbolKind::Test)),
            ItemKind::Entry(entry) => all.push(named(&entry.target.name, SymbolKind::Entry)),
            ItemKind::Input(input) => all.push(named(&input.name, SymbolKind::Value)),
            ItemKind::Constant(it) | ItemKind::Const(it) => {
                all.push(named(&it.name, SymbolKind::Constant));
            }
            ItemKind::Output(output) => all.push(named(&output.name, SymbolKind::Value)),
            ItemKind::Assignment(assignment) => {
                let names = assignment.pattern.targets.iter().map(|target| &target.name);
                let new = names.filter(|name| !matches!(name.link.get(), Link::Assigns(_)));
                all.extend(new.map(|name| named(name, SymbolKind::Value)));
            }
            ItemKind::If(conditional) => {
                let bodies = conditional.branches.iter().map(|(_, body)| body);
                bodies.chain(&conditional.otherwise).for_each(|it| all.extend(symbols(&it.items)));
            }
            ItemKind::For(repetition) => all.extend(symbols(&repetition.body.items)),
            _ => {}
        }
    }
    all
}
