//! Lines and columns.

use super::without_byte_order_mark;

/// A line and a column in characters, both from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Finds the positions of ascending offsets in one pass, however long the lines are.
pub struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: text.len() - without_byte_order_mark(text).len(),
            position: Position { line: 1, column: 1 },
        }
    }

    pub fn advance_to(&mut self, offset: usize) -> Position {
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
