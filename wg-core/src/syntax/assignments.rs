//! Tells an assignment from an item of its block. In `params { let w = 2; w = w * 2; N = w; }`, the
//! second item assigns, and the third makes a parameter.

use std::collections::HashSet;

use super::items::Context;
use super::slips::Slips;
use super::tree::{Item, ItemKind, Section};
use super::{Rule, Text};

/// What `let` has named so far in a block of parameters, declarations, outputs or test data.
///
/// Variables from outside do not count: `for N in [1, 2] { test "{N}" { params { N = N; } } }`.
#[derive(Default)]
pub(super) struct BlockVariables<'a> {
    names: HashSet<&'a str>,
    in_order: Vec<&'a str>,
}

impl<'a> BlockVariables<'a> {
    /// What to give [`close`](Self::close) at the end of a body that starts here.
    pub(super) fn open(&self) -> usize {
        self.in_order.len()
    }

    pub(super) fn close(&mut self, opened: usize) {
        for name in self.in_order.drain(opened..) {
            self.names.remove(name);
        }
    }

    pub(super) fn add(&mut self, item: &Item, context: Context, text: Text<'a>) {
        let is_in_block = matches!(context, Context::Section(_) | Context::Data)
            && context != Context::Section(Section::Nodes);
        let (ItemKind::Let(binding), true) = (&item.kind, is_in_block) else { return };
        for target in &binding.pattern.targets {
            let name = text.at(target.name.span);
            if name != "_" && self.names.insert(name) {
                self.in_order.push(name);
            }
        }
    }

    /// Whether an item assigns these variables and nothing else. `x = x;` would assign nothing, so
    /// it hands the variable to the block.
    pub(super) fn are_assigned(&self, item: &str, slips: Slips) -> bool {
        if self.in_order.is_empty() {
            return false;
        }
        let (mut tokens, mut last) = (slips.tokens(slips.0.span(item).start), "");
        while let Some(token) = tokens.next() {
            match (token.rule, token.text) {
                (Rule::word, name) if self.names.contains(name) => last = name,
                (_, "[" | "," | "]") => {}
                (_, "=") => {
                    let mut next = || tokens.next().map_or("", |token| token.text);
                    return !(next() == last && matches!(next(), ";" | "," | "}"));
                }
                _ => break,
            }
        }
        false
    }
}
