//! What the layout asks about stretches of tokens, each answered without going through them.

use std::ops::Range;

use super::tokens::{Kind, Token};

/// Brackets that are no wider than this gain nothing from being broken.
const NARROW: usize = 16;

/// Indices of tokens.
pub(super) type Stretch = Range<usize>;

pub(super) struct Outline<'t> {
    pub tokens: &'t [Token<'t>],
    /// For an opening bracket, the index of the closing one; and the other way round.
    partners: Vec<usize>,
    /// The sum over all tokens before each: of their widths and spaces, and of the kept line breaks.
    widths: Vec<usize>,
    breaks: Vec<usize>,
}

impl<'t> Outline<'t> {
    pub(super) fn new(tokens: &'t [Token<'t>]) -> Self {
        let (mut partners, mut open) = (Vec::from_iter(0..tokens.len()), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            if token.kind == Kind::Open {
                open.push(index);
            } else if let Some(opening) = open.pop_if(|_| token.kind == Kind::Close) {
                partners.swap(opening, index);
            }
        }
        let (mut widths, mut breaks, mut starts_row) =
            (vec![0], vec![0], vec![false; tokens.len()]);
        for (index, token) in tokens.iter().enumerate() {
            if token.kind == Kind::Open && token.is('[') {
                rows(tokens, &partners, index).into_iter().for_each(|row| starts_row[row] = true);
            }
            widths.push(widths[index] + usize::from(token.is_spaced) + token.text.chars().count());
            let is_kept = starts_row[index] || index > 0 && keeps_break(&tokens[index - 1], token);
            breaks.push(breaks[index] + usize::from(is_kept));
        }
        Self { tokens, partners, widths, breaks }
    }

    pub(super) fn partner(&self, index: usize) -> usize {
        self.partners[index]
    }

    /// On one line, with the space before it.
    pub(super) fn width(&self, stretch: Stretch) -> usize {
        self.widths[stretch.end] - self.widths[stretch.start]
    }

    /// Whether a line break inside it is to be kept.
    pub(super) fn has_break(&self, stretch: Stretch) -> bool {
        self.breaks[stretch.end] > self.breaks[stretch.start + 1]
    }

    /// Its tokens outside all brackets, and the opening brackets.
    pub(super) fn top(&self, stretch: Stretch) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| self.partners.get(index).map(|last| last + 1);
        std::iter::successors(Some(stretch.start), next)
            .take_while(move |&index| index < stretch.end)
    }

    /// Whether the token opens a body of items.
    pub(super) fn is_block(&self, index: usize) -> bool {
        self.tokens[index].kind == Kind::Open && self.tokens[index + 1].starts_item
    }

    /// Whether the token opens brackets whose contents may get lines of their own.
    pub(super) fn is_breakable(&self, index: usize) -> bool {
        let close = self.partners[index];
        close > index
            && (self.is_block(index)
                || self.has_break(index..close + 1)
                || close > index + 2 && self.width(index + 1..close) > NARROW)
    }

    /// The width up to the first place where brackets can break, or else with `tail` after it.
    pub(super) fn head_width(&self, stretch: Stretch, tail: usize) -> usize {
        match self.top(stretch.clone()).find(|&index| self.is_breakable(index)) {
            Some(open) => self.width(stretch.start..open + 1),
            None => self.width(stretch) + tail,
        }
    }

    /// Its items, or else what its commas separate.
    pub(super) fn parts(&self, stretch: Stretch) -> Vec<Stretch> {
        let has_items = self.tokens[stretch.start].starts_item;
        let starts = self.top(stretch.clone()).filter(|&index| match has_items {
            true => self.tokens[index].starts_item,
            false => index == stretch.start || self.tokens[index - 1].is(','),
        });
        between(Vec::from_iter(starts), stretch.end)
    }

    /// Splits it before each of its loosest operators. An `if` or a `for` stays whole.
    pub(super) fn operands(&self, stretch: Stretch) -> Vec<Stretch> {
        let top = || self.top(stretch.clone());
        let is_control = top().any(|index| self.tokens[index].is('{'));
        let signs = || {
            top().filter(|&index| {
                !is_control && index > stretch.start && self.tokens[index].kind == Kind::Infix
            })
        };
        let tightness = |index: usize| match self.tokens[index].text {
            "||" | "&&" => 0,
            "+" | "-" => 2,
            "*" | "/" | "%" => 3,
            _ => 1,
        };
        let loosest = signs().map(tightness).min();
        let starts = signs().filter(|&index| Some(tightness(index)) == loosest);
        between([stretch.start].into_iter().chain(starts).collect(), stretch.end)
    }

    /// Splits `name: type = value` after the `=`, and a constant before its annotation.
    pub(super) fn declaration(&self, stretch: Stretch) -> Option<[Stretch; 2]> {
        let is_cut = |&index: &usize| {
            let follows_equals = index > stretch.start && self.tokens[index - 1].text == "=";
            follows_equals || self.tokens[index].text.starts_with('@')
        };
        let cut = self.top(stretch.clone()).find(is_cut)?;
        let declared = &self.tokens[stretch.start..cut];
        let is_typed = declared.iter().any(|token| token.is(':'));
        (is_typed && !declared.iter().any(|token| token.is('{')))
            .then_some([stretch.start..cut, cut..stretch.end])
    }
}

/// Where the later rows start, if the list that opens here is a matrix: lines of equally many items.
fn rows(tokens: &[Token], partners: &[usize], open: usize) -> Vec<usize> {
    let (mut starts, mut lengths, mut index) = (Vec::new(), vec![1], open + 1);
    while index < partners[open] {
        if tokens[index - 1].is(',') {
            if tokens[index].starts_line() {
                starts.push(index);
                lengths.push(0);
            }
            lengths[starts.len()] += 1;
        }
        index = partners[index].max(index) + 1;
    }
    if lengths.iter().all(|&length| length > 1 && length == lengths[0]) {
        starts
    } else {
        Vec::new()
    }
}

fn between(starts: Vec<usize>, end: usize) -> Vec<Stretch> {
    let ends = starts.iter().skip(1).chain([&end]);
    starts.iter().zip(ends).map(|(&start, &end)| start..end).collect()
}

/// A line break says something where it opens out brackets, or parts items or the rows of a matrix.
fn keeps_break(last: &Token, token: &Token) -> bool {
    let is_meant = match (last.kind, token.kind) {
        (Kind::Open, kind) => kind != Kind::Close,
        _ => token.starts_item || token.is('}') || last.is(',') && token.is('['),
    };
    !token.comments.is_empty() || is_meant && token.starts_line()
}
