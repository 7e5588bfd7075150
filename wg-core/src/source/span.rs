//! Places in source text.

use std::ops::Range;

/// A range of bytes in the source text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of `self` to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// Where `part`, a slice of `text`, lies in it.
    pub(crate) fn of_slice(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

pub(crate) fn last_character(text: &str) -> Span {
    let start = text.char_indices().next_back().map_or(0, |(start, _)| start);
    Span::new(start, text.len())
}

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

/// A line and a column in characters, both from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// Finds the positions of ascending offsets in one pass, however long the lines are.
pub(crate) struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: text.len() - without_byte_order_mark(text).len(),
            position: Position { line: 1, column: 1 },
        }
    }

    pub(crate) fn advance_to(&mut self, offset: usize) -> Position {
        let Some(mut passed) = self.text.get(self.offset..offset) else {
            return self.position;
        };
        while let Some((_, next_line)) = passed.split_once('\n') {
            self.position.line += 1;
            self.position.column = 1;
            passed = next_line;
        }
        self.position.column += passed.chars().count();
        self.offset = offset;
        self.position
    }
}
