//! Reads the items that the shortcuts of `flat.pest` match, into the tree that `flat.rs` would give.

use super::children::Children;
use super::flat::Flat;
use super::tree::{Annotation, Assignment, Call, Declaration, Expr, Name, Pattern, Target, Type};
use super::{Pair, Rule};
use crate::source::Span;

/// Gives each name that such an item defines.
pub(super) fn usual_targets<'a>(item: &'a str, each: &mut dyn FnMut(&'a str)) {
    let (bytes, mut start, mut at) = (item.as_bytes(), 0, 0);
    loop {
        if let end @ (b'[' | b']' | b',' | b' ' | b':' | b'=') = bytes[at] {
            if at > start {
                each(&item[start..at]);
            }
            if let b':' | b'=' = end {
                return;
            }
            start = at + 1;
        }
        at += 1;
    }
}

impl<'a> Flat<'a> {
    pub(super) fn usual_declaration(
        self,
        parts: &mut Children<'a>,
    ) -> Option<Box<Declaration<'a>>> {
        let (name, dtype) = (self.next_word(parts)?, self.next_word(parts)?);
        let list = parts.next()?.as_str();
        let span = dtype.span.to(self.0.span(list));
        let ty = Type { dtype: Expr::Name(dtype), sizes: self.usual_list(list)?, span };
        let mut annotations = Vec::new();
        if let Some(marker) = self.next_word(parts) {
            let positional = vec![self.usual_value(parts.next_with_rule()?)?];
            annotations = vec![Annotation::Call(self.up_to_semicolon(marker, positional, parts))];
        }
        Some(Box::new(Declaration { name, ty, annotations }))
    }

    pub(super) fn usual_statement(self, parts: &mut Children<'a>) -> Option<Assignment<'a>> {
        let (mut targets, mut word) = (Vec::with_capacity(1), self.next_word(parts)?);
        while !self.is_before(b'(', &word) {
            targets.push(Target { name: word, assertion: None });
            word = self.next_word(parts)?;
        }
        let mut call = self.up_to_semicolon(word, Vec::with_capacity(2), parts);
        while let Some(word) = self.next_word(parts) {
            match self.is_before(b'=', &word) {
                true => call.named.push((word, self.usual_value(parts.next_with_rule()?)?)),
                false => call.positional.push(Expr::Name(word)),
            }
        }
        let pattern = Pattern { targets, is_bracketed: parts.parent.as_bytes()[0] == b'[' };
        Some(Assignment { pattern, value: Expr::Call(Box::new(call)) })
    }

    /// A call that ends its item.
    fn up_to_semicolon(
        self,
        name: Name<'a>,
        positional: Vec<Expr<'a>>,
        item: &Children,
    ) -> Call<'a> {
        let span = Span { end: self.0.span(item.parent).end - 1, ..name.span };
        Call::new(name, positional, Vec::new(), span)
    }

    fn usual_value(self, (rule, pair): (Rule, Pair<'a>)) -> Option<Expr<'a>> {
        let written = pair.as_str();
        Some(match rule {
            Rule::usual_list => Expr::List(self.usual_list(written)?, self.0.span(written)),
            Rule::flat_number => Expr::Number(self.0.digits(written)),
            Rule::string => Expr::Name(self.0.string(written).ok()?),
            _ => Expr::Name(self.0.word(written)),
        })
    }

    fn usual_list(self, list: &'a str) -> Option<Vec<Expr<'a>>> {
        let mut parts = list[1..list.len() - 1].split(',').map(str::trim_ascii_start);
        let mut items = Vec::new();
        while let Some(part) = parts.next() {
            match part.as_bytes() {
                [] => {}
                [b'd', ..] => items.push(self.usual_dyn(part, parts.next()?)?),
                _ => items.push(Expr::Number(self.0.digits(part))),
            }
        }
        Some(items)
    }

    /// From `dyn("n"` and `8)`.
    fn usual_dyn(self, start: &'a str, end: &'a str) -> Option<Expr<'a>> {
        let name = self.0.word(&start[.."dyn".len()]);
        let title = Expr::Name(self.0.string(&start["dyn(".len()..]).ok()?);
        let positional = vec![title, Expr::Number(self.0.digits(&end[..end.len() - 1]))];
        let span = name.span.to(self.0.span(end));
        Some(Expr::Call(Box::new(Call::new(name, positional, Vec::new(), span))))
    }

    fn next_word(self, parts: &mut Children<'a>) -> Option<Name<'a>> {
        Some(self.0.word(parts.next()?.as_str()))
    }

    fn is_before(self, byte: u8, word: &Name) -> bool {
        self.0.all.as_bytes()[word.span.end] == byte
    }
}
