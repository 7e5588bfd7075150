//! A graph as a row of tokens, each with the comments before it and whether a space precedes it.

use std::ops::Range;

use super::leaves::Leaves;
use crate::syntax::tree::File;

const BLANK: [char; 4] = [' ', '\t', '\n', '\r'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A bare name, an annotation's, or parts that were written as one word, as in `n/2`.
    Word,
    Number,
    String,
    Prefix,
    Infix,
    /// `.`, `..` or `..=`.
    Dots,
    Open,
    Close,
    /// `,`, `;` or `:`.
    Separator,
    /// A keyword, `=`, or the empty token that ends the text.
    Other,
    Comment,
}

pub(crate) struct Token<'a> {
    /// With any `/* comment */` that is right before it.
    pub(super) text: &'a str,
    pub(super) kind: Kind,
    /// The white space before it, as written.
    pub(super) gap: &'a str,
    /// The comments before it that end their lines.
    pub(super) comments: Vec<Token<'a>>,
    pub(super) starts_item: bool,
    /// Whether a space precedes it, unless it starts a line.
    pub(super) is_spaced: bool,
    /// It is among the names that a `use` lists, or is the brace after them.
    is_in_path: bool,
    start: usize,
}

impl Token<'_> {
    pub(super) fn starts_line(&self) -> bool {
        self.gap.contains(['\n', '\r'])
    }

    pub(super) fn follows_blank_line(&self) -> bool {
        ['\n', '\r'].into_iter().any(|end| self.gap.matches(end).count() > 1)
    }

    pub(super) fn is(&self, punctuation: char) -> bool {
        self.text.ends_with(punctuation) && !matches!(self.kind, Kind::Word | Kind::String)
    }

    /// Whether they differ in nothing but white space.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let mut comments = self.comments.iter().zip(&other.comments);
        (self.text, self.starts_item, self.comments.len())
            == (other.text, other.starts_item, other.comments.len())
            && comments.all(|(a, b)| a.text == b.text)
    }
}

/// `written` is the file's text, or else is as long and has `comments` where that has spaces.
pub(crate) fn tokens<'a>(
    file: &File,
    written: &'a str,
    comments: &[Range<usize>],
) -> Vec<Token<'a>> {
    let Leaves { spans, item_starts } = Leaves::of(file, comments);
    let mut row = Row { written, end: 0, tokens: Vec::new(), comments: Vec::new() };
    for (range, kind) in spans.into_iter().chain([(written.len()..written.len(), Kind::Other)]) {
        if range.start >= row.end {
            row.add_punctuation(range.start);
            row.add(range, kind);
        }
    }
    let mut tokens = row.tokens;
    for index in 0..tokens.len() {
        tokens[index].starts_item = item_starts.contains(&tokens[index].start);
        tokens[index].is_in_path = match &tokens[..index] {
            [.., last] if last.is_in_path => !last.is('}'),
            [.., first, second, last] => first.is(':') && second.is(':') && last.is('{'),
            _ => false,
        };
        tokens[index].is_spaced = is_spaced(&tokens[..index], &tokens[index]);
    }
    tokens
}

struct Row<'a> {
    written: &'a str,
    /// Where the last token or comment ends.
    end: usize,
    tokens: Vec<Token<'a>>,
    comments: Vec<Token<'a>>,
}

impl Row<'_> {
    /// What lies between the tree's leaves: brackets and the like, keywords, and the list of `@bytes`.
    fn add_punctuation(&mut self, up_to: usize) {
        loop {
            let rest = self.written[self.end..up_to].trim_start_matches(BLANK);
            let Some(first) = rest.chars().next() else { return };
            let kind = match first {
                '(' | '[' | '{' => Kind::Open,
                ')' | ']' | '}' => Kind::Close,
                ',' | ';' | ':' => Kind::Separator,
                '.' => Kind::Dots,
                '@' => Kind::Word,
                '0'..='9' => Kind::Number,
                _ => Kind::Other,
            };
            let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
            let after = match is_in_word(first) || first == '@' {
                true => rest[1..].trim_start_matches(is_in_word),
                false => &rest[first.len_utf8()..],
            };
            self.add(up_to - rest.len()..up_to - after.len(), kind);
        }
    }

    fn add(&mut self, range: Range<usize>, kind: Kind) {
        let (written, Range { start, end }) = (self.written, range);
        let gap = &written[std::mem::replace(&mut self.end, end)..start];
        let (text, comments) = (&written[start..end], Vec::new());
        let mut token = Token {
            text,
            kind,
            gap,
            comments,
            starts_item: false,
            is_spaced: false,
            is_in_path: false,
            start,
        };
        if kind == Kind::Comment {
            return self.comments.push(Token { text: text.trim_end_matches(BLANK), ..token });
        }
        while let Some(comment) = self.comments.pop_if(|_| !token.starts_line() && start < end) {
            (token.text, token.gap) = (&written[comment.start..end], comment.gap);
        }
        token.comments = std::mem::take(&mut self.comments);
        // Spaces could change how a word is read.
        if let [.., word, joint] = &mut self.tokens[..]
            && word.kind == Kind::Word
            && matches!(joint.text, "/" | "..")
            && matches!(joint.kind, Kind::Infix | Kind::Dots)
            && matches!(kind, Kind::Word | Kind::Number)
            && joint.gap.is_empty()
            && joint.start + joint.text.len() == start
        {
            word.text = &written[joint.start - word.text.len()..end];
            self.tokens.pop();
        } else {
            self.tokens.push(token);
        }
    }
}

fn is_spaced(before: &[Token], next: &Token) -> bool {
    let Some(last) = before.last() else { return false };
    let was_spaced = !next.gap.is_empty();
    match (last.kind, next.kind) {
        (Kind::Open, Kind::Close) => false,
        // As in `use std::nn::{linear, silu};`.
        _ if matches!(before, [.., first, second] if first.is(':') && second.is(':')) => false,
        _ if next.is_in_path => last.is(','),
        (Kind::Open, _) => last.is('{'),
        (_, Kind::Close) => next.is('}'),
        _ if next.starts_item => true,
        (Kind::Prefix, _) | (_, Kind::Separator) => false,
        // Dots would become part of a word or a number.
        (Kind::Word, Kind::Dots) => was_spaced,
        (Kind::Number, Kind::Dots) => was_spaced && (last.text.ends_with('.') || next.text == "."),
        (Kind::String | Kind::Close, Kind::Dots) => false,
        (Kind::Dots, _) => {
            let follows_word = matches!(before, [.., word, _] if word.kind == Kind::Word);
            next.is('{') || was_spaced && (follows_word || next.text.starts_with(['.', '/']))
        }
        (Kind::Word | Kind::Number | Kind::String | Kind::Close, Kind::Open) => next.is('{'),
        _ => true,
    }
}
