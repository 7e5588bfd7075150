//! Goes through the children of one of pest's pairs.

use super::tree::Digits;
use super::{Pair, Pairs, Rule, Text};

/// The children without comments, with a look at the next one.
pub(super) struct Children<'a> {
    next: Option<(Rule, Pair<'a>)>,
    rest: Pairs<'a>,
    /// The text of the whole.
    pub parent: &'a str,
}

impl<'a> Children<'a> {
    pub(super) fn of(pair: Pair<'a>) -> Self {
        Self::new(pair.as_str(), pair.into_inner())
    }

    pub(super) fn new(parent: &'a str, rest: Pairs<'a>) -> Self {
        let mut children = Self { next: None, rest, parent };
        children.next_with_rule();
        children
    }

    pub(super) fn next_with_rule(&mut self) -> Option<(Rule, Pair<'a>)> {
        loop {
            let after = self.rest.next().map(|pair| (pair.as_rule(), pair));
            if !matches!(after, Some((Rule::comment, _))) {
                return std::mem::replace(&mut self.next, after);
            }
        }
    }

    pub(super) fn next(&mut self) -> Option<Pair<'a>> {
        Some(self.next_with_rule()?.1)
    }

    pub(super) fn peek(&self) -> Option<Rule> {
        Some(self.next.as_ref()?.0)
    }

    pub(super) fn next_if(&mut self, wanted: Rule) -> Option<Pair<'a>> {
        match &self.next {
            Some((rule, _)) if *rule == wanted => self.next(),
            _ => None,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.next.is_none()
    }
}

impl<'a> Text<'a> {
    pub(super) fn digits(self, text: &'a str) -> Digits<'a> {
        Digits { text, span: self.span(text) }
    }
}
