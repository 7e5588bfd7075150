//! Between offsets and the protocol's positions.

use std::ops::Range;

use lsp_types::Position;
use wg_core::editor::without_byte_order_mark;

/// What a column counts.
#[derive(Clone, Copy, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|it| it.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["utf-8", "utf-16", "utf-32"][self as usize]
    }

    fn width(self, c: char) -> usize {
        [c.len_utf8(), c.len_utf16(), 1][self as usize]
    }
}

/// Offsets are in `text`, which leaves out a byte order mark. Columns count it.
pub struct Lines<'a> {
    pub text: &'a str,
    encoding: Encoding,
    mark_width: usize,
    starts: Vec<usize>,
    /// The end of each character past ASCII, and how many more bytes than units lie before that.
    surplus: Vec<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn new(whole: &'a str, encoding: Encoding) -> Self {
        let text = without_byte_order_mark(whole);
        let mark_width = if text.len() < whole.len() { encoding.width('\u{feff}') } else { 0 };
        let (mut starts, mut surplus, mut sum) = (vec![0], Vec::new(), 0);
        for (at, c) in text.char_indices() {
            if c == '\n' || c == '\r' && !text[at + 1..].starts_with('\n') {
                starts.push(at + 1);
            } else if !c.is_ascii() {
                sum += c.len_utf8() - encoding.width(c);
                surplus.push((at + c.len_utf8(), sum));
            }
        }
        Self { text, encoding, mark_width, starts, surplus }
    }

    fn units_before(&self, offset: usize) -> usize {
        let before = self.surplus.partition_point(|(end, _)| *end <= offset);
        offset - self.surplus[..before].last().map_or(0, |(_, sum)| *sum)
    }

    fn indent(&self, line: usize) -> usize {
        if line == 0 { self.mark_width } else { 0 }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        let line = self.starts.partition_point(|start| *start <= offset) - 1;
        let column = self.units_before(offset) - self.units_before(self.starts[line]);
        Position::new(line as u32, (self.indent(line) + column) as u32)
    }

    pub fn range(&self, range: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(range.start), self.position(range.end))
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.starts.get(line as usize) else { return self.text.len() };
        let mut column = self.indent(line as usize);
        let found = self.text[start..].find(|c| {
            column += self.encoding.width(c);
            column > character as usize || c == '\n' || c == '\r'
        });
        found.map_or(self.text.len(), |at| start + at)
    }

    pub fn offsets(&self, range: lsp_types::Range) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|position| self.offset(position));
        start.min(end)..start.max(end)
    }
}
