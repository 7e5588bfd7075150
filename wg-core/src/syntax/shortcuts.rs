//! Lets the whole grammar read a plain item as quickly as the flat one does.

use super::children::Children;
use super::flat::Flat;
use super::items::{Context, Items};
use super::outline::Reader;
use super::tree::{Annotation, Call, Declaration, Expr, Item, ItemKind, Section};
use super::{Pair, Parsed, Rule};
use crate::source::Span;

impl<'a> Reader<'a, '_> {
    /// `pair` is what a shortcut matched. If anything in it could mean more than it does in a flat
    /// graph, it is parsed again the long way.
    pub(super) fn add_usual(
        &mut self,
        pair: Pair<'a>,
        items: &mut Items<'a>,
        context: Context,
        owner: Span,
    ) -> Parsed<()> {
        let written = pair.as_str();
        if let Some(kind) = self.plain_item(pair, context).filter(|_| !items.has_run_on) {
            items.read.push(Item { kind, span: self.text.span(written) });
            return Ok(());
        }
        let mut again = Children::new(written, self.text.pairs(Rule::some_items, written)?);
        while let Some(pair) = again.next() {
            self.add_item(pair, items, context, owner)?;
        }
        Ok(())
    }

    fn plain_item(&self, pair: Pair<'a>, context: Context) -> Option<ItemKind<'a>> {
        let (flat, rule, parts) = (Flat(self.text), pair.as_rule(), &mut Children::of(pair));
        match (rule, context) {
            (
                Rule::usual_statement,
                Context::Section(Section::Nodes) | Context::Function | Context::Values,
            ) => {
                let statement = flat.usual_statement(parts)?;
                let mut is_plain = self.is_plain(&statement.value);
                for target in &statement.pattern.targets {
                    is_plain &= self.defined.leaves_whole(&target.name.text);
                }
                is_plain.then_some(ItemKind::Assignment(statement))
            }
            (Rule::usual_declaration, Context::Section(Section::Inputs)) => {
                self.plain_declaration(parts).map(ItemKind::Input)
            }
            (Rule::usual_declaration, Context::Section(Section::Consts)) => {
                self.plain_declaration(parts).map(ItemKind::Constant)
            }
            _ => None,
        }
    }

    fn plain_declaration(&self, parts: &mut Children<'a>) -> Option<Box<Declaration<'a>>> {
        let declaration = Flat(self.text).usual_declaration(parts)?;
        match &declaration.annotations[..] {
            [Annotation::Call(call)] if !self.has_plain_arguments(call) => None,
            _ => Some(declaration),
        }
    }

    fn has_plain_arguments(&self, call: &Call) -> bool {
        let mut is_plain = true;
        for operand in &call.positional {
            is_plain &= self.is_plain(operand);
        }
        for (key, value) in &call.named {
            is_plain &= self.defined.leaves_whole(&key.text) && self.is_plain(value);
        }
        is_plain
    }

    fn is_plain(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Name(name) if name.is_quoted => {
                !name.text.contains('{') && !name.text.contains('}')
            }
            Expr::Name(name) => self.defined.leaves_whole(&name.text),
            // Its sign is an operator there.
            Expr::Number(digits) => digits.text.as_bytes()[0] != b'-',
            Expr::Call(call) => self.has_plain_arguments(call),
            _ => true,
        }
    }
}
