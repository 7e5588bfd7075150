//! Turns the pairs of a flat graph into the syntax tree.
//!
//! It reports nothing. Text with any slip gives `None`, and is then read by the whole grammar.

use super::children::Children;
use super::tree::{
    Annotation, Assignment, Body, Call, Declaration, Expr, File, Header, Item, ItemKind, Name,
    Output, Pattern, Section, Target, Type,
};
use super::{DefinedNames, Pair, Pairs, Rule, Text};

pub(super) fn file<'a>(text: Text<'a>, pairs: Pairs<'a>) -> Option<File<'a>> {
    let (flat, comments) = (Flat(text), text.comments(&pairs));
    let mut children = Children::new(text.all, pairs);
    let header = Some(flat.header(Children::of(children.next()?))?);
    let mut items = Vec::new();
    while let Some(section) = children.next_if(Rule::flat_section) {
        items.push(flat.section(Children::of(section))?);
    }
    let end = Some(text.span(children.next()?.as_str()));
    let (defined, skipped_names) = (DefinedNames::default(), Vec::new());
    let sections = super::tree::section_indices(&items);
    let warnings = text.settings_in(&comments);
    Some(File {
        warnings,
        text,
        is_library: false,
        header,
        items,
        sections,
        end,
        comments,
        defined,
        skipped_names,
    })
}

#[derive(Clone, Copy)]
pub(super) struct Flat<'a>(pub Text<'a>);

impl<'a> Flat<'a> {
    fn header(self, mut children: Children<'a>) -> Option<Header<'a>> {
        let header = Header {
            title: self.0.string(children.next_if(Rule::string)?.as_str()).ok()?,
            version: self.0.digits(children.next_if(Rule::version)?.as_str()),
            quantized: children.next_if(Rule::quantized).is_some(),
        };
        children.is_empty().then_some(header)
    }

    fn section(self, mut children: Children<'a>) -> Option<Item<'a>> {
        let (section, span) =
            (Section::named(children.next()?.as_str())?, self.0.span(children.parent));
        let mut items = Vec::new();
        while let Some((rule, pair)) = children.next_with_rule() {
            let parts = &mut Children::of(pair);
            let kind = match rule {
                Rule::usual_statement => ItemKind::Assignment(self.usual_statement(parts)?),
                Rule::flat_statement => ItemKind::Assignment(self.statement(parts)?),
                Rule::flat_output => ItemKind::Output(self.output(parts)?),
                _ => {
                    let declaration = match rule {
                        Rule::usual_declaration => self.usual_declaration(parts)?,
                        _ => self.declaration(parts)?,
                    };
                    match section {
                        Section::Inputs => ItemKind::Input(declaration),
                        _ => ItemKind::Constant(declaration),
                    }
                }
            };
            items.push(Item { kind, span: self.0.span(parts.parent) });
        }
        let mut after_keyword = self.0.lex(span.start + section.keyword().len());
        let opening = after_keyword.find(|token| token.text == "{")?;
        Some(Item {
            kind: ItemKind::Section(section, Body { items, span: opening.span.to(span) }),
            span,
        })
    }

    fn declaration(self, children: &mut Children<'a>) -> Option<Box<Declaration<'a>>> {
        let (name, ty) = (self.name(children)?, self.tensor_type(children.next()?)?);
        let mut annotations = Vec::new();
        while let Some(pair) = children.next() {
            let mut parts = Children::of(pair);
            let (marker, span) = (self.0.word(parts.next()?.as_str()), self.0.span(parts.parent));
            annotations.push(match parts.next_with_rule()? {
                (Rule::byte_list, list) => {
                    Annotation::Bytes { list: self.0.digits(list.as_str()), span }
                }
                (_, arguments) => Annotation::Call(self.call(marker, arguments)?),
            });
        }
        Some(Box::new(Declaration { name, ty, annotations }))
    }

    fn tensor_type(self, pair: Pair<'a>) -> Option<Type<'a>> {
        let mut children = Children::of(pair);
        let (dtype, sizes) = (Expr::Name(self.name(&mut children)?), self.list(children.next()?)?);
        Some(Type { dtype, sizes, span: self.0.span(children.parent) })
    }

    fn statement(self, children: &mut Children<'a>) -> Option<Assignment<'a>> {
        let pattern = match children.next_if(Rule::flat_targets).map(Children::of) {
            None => Pattern { targets: vec![self.target(children)?], is_bracketed: false },
            Some(mut inner) => {
                let mut targets = Vec::new();
                while !inner.is_empty() {
                    targets.push(self.target(&mut inner)?);
                }
                Pattern { targets, is_bracketed: true }
            }
        };
        Some(Assignment { pattern, value: self.expr(children)? })
    }

    fn target(self, children: &mut Children<'a>) -> Option<Target<'a>> {
        let name = self.name(children)?;
        let assertion = match children.next_if(Rule::flat_type) {
            Some(pair) => Some(Box::new(self.tensor_type(pair)?)),
            None => None,
        };
        Some(Target { name, assertion })
    }

    fn output(self, children: &mut Children<'a>) -> Option<Box<Output<'a>>> {
        let name = self.name(children)?;
        let value = if children.is_empty() { None } else { Some(self.name(children)?) };
        Some(Box::new(Output { name, value }))
    }

    fn expr(self, children: &mut Children<'a>) -> Option<Expr<'a>> {
        if let Rule::flat_word | Rule::string = children.peek()? {
            let name = self.name(children)?;
            return Some(match children.next_if(Rule::flat_arguments) {
                Some(arguments) => Expr::Call(Box::new(self.call(name, arguments)?)),
                None => Expr::Name(name),
            });
        }
        let (rule, pair) = children.next_with_rule()?;
        let written = self.0.digits(pair.as_str());
        Some(match rule {
            Rule::flat_list => Expr::List(self.list(pair)?, written.span),
            Rule::flat_object => {
                let (mut inner, mut entries) = (Children::of(pair), Vec::new());
                while !inner.is_empty() {
                    entries.push((self.name(&mut inner)?, self.expr(&mut inner)?));
                }
                Expr::Object(entries, written.span)
            }
            _ => Expr::Number(written),
        })
    }

    fn list(self, pair: Pair<'a>) -> Option<Vec<Expr<'a>>> {
        let (mut children, mut items) = (Children::of(pair), Vec::new());
        while !children.is_empty() {
            items.push(self.expr(&mut children)?);
        }
        Some(items)
    }

    fn call(self, name: Name<'a>, arguments: Pair<'a>) -> Option<Call<'a>> {
        let mut children = Children::of(arguments);
        let span = name.span.to(self.0.span(children.parent));
        let (mut positional, mut named) = (Vec::with_capacity(2), Vec::new());
        while !children.is_empty() {
            match (self.expr(&mut children)?, children.next_if(Rule::flat_assigned)) {
                (Expr::Name(key), Some(value)) => {
                    named.push((key, self.expr(&mut Children::of(value))?))
                }
                (operand, _) => positional.push(operand),
            }
        }
        Some(Call::new(name, positional, named, span))
    }

    fn name(self, children: &mut Children<'a>) -> Option<Name<'a>> {
        match children.next_with_rule()? {
            (Rule::string, pair) => self.0.string(pair.as_str()).ok(),
            (_, pair) => Some(self.0.word(pair.as_str())),
        }
    }
}
