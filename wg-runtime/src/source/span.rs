//! Ranges of source text.

use std::ops::Range;

/// One of the texts that a graph is read from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

impl FileId {
    /// The text with the graph itself.
    pub const MAIN: Self = Self(0);
    /// `std::nn`. No diagnostic points into it, so it is not among the sources that they are shown from.
    pub const LIBRARY: Self = Self(usize::MAX);

    pub fn span(self, start: usize, end: usize) -> Span {
        Span { file: self, start, end }
    }

    /// Where `part`, a slice of this file's `text`, lies in it.
    pub fn span_of(self, part: &str, text: &str) -> Span {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        self.span(start, start + part.len())
    }

    /// The last character of `start`, with which this file's text begins.
    pub fn last_character(self, start: &str) -> Span {
        self.span(start.char_indices().next_back().map_or(0, |(at, _)| at), start.len())
    }
}

/// A range of bytes in one file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}
