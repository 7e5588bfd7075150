//! Puts tokens on lines. What was written on one line stays there if it fits.

use super::outline::{Outline, Stretch};
use super::tokens::{Kind, Token};

const LINE_WIDTH: usize = 100;
const TAB_WIDTH: usize = 4;

/// Where the text stands, and how its lines are written.
pub(crate) struct Margin<'a> {
    /// What is before the text on its first line. The other lines get its indentation.
    pub before: &'a str,
    /// One level of indentation.
    pub step: &'a str,
    pub line_ending: &'a str,
}

/// The text does not end its last line.
pub(crate) fn lay_out(tokens: &[Token], margin: &Margin) -> String {
    let outline = &Outline::new(tokens);
    let (column, out) = (width_of(margin.before), String::new());
    let mut page = Page { outline, margin, out, column, depth: 0, place: Place::LineStart };
    let end = tokens.len() - 1;
    for item in outline.parts(0..end) {
        page.new_line(item.start, 0);
        page.part(item, 0);
    }
    page.comments(end, 0);
    page.out
}

fn width_of(text: &str) -> usize {
    text.chars().map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// What was written last.
#[derive(PartialEq)]
enum Place {
    LineStart,
    AfterOpening,
    AfterOther,
}

struct Page<'a> {
    outline: &'a Outline<'a>,
    margin: &'a Margin<'a>,
    out: String,
    column: usize,
    /// The indentation of the present line.
    depth: usize,
    place: Place,
}

impl Page<'_> {
    /// One item or argument. `tail` is the width of what must follow on its last line.
    fn part(&mut self, part: Stretch, tail: usize) {
        self.pieces(&self.outline.operands(part), self.depth + 1, tail);
    }

    /// Each but the first may start a line at `depth`.
    fn pieces(&mut self, pieces: &[Stretch], depth: usize, tail: usize) {
        let outline = self.outline;
        for (index, operand) in pieces.iter().enumerate() {
            let tail = if index + 1 == pieces.len() { tail } else { 0 };
            let whole = outline.width(operand.clone()) + tail;
            let is_whole = !outline.has_break(operand.clone())
                && width_of(self.indentation()) + depth * width_of(self.margin.step) + whole
                    <= LINE_WIDTH;
            let needed = if is_whole { whole } else { outline.head_width(operand.clone(), tail) };
            if index > 0 && self.column + needed > LINE_WIDTH {
                self.new_line(operand.start, depth);
            }
            match &self.finer(operand.clone(), tail)[..] {
                [] | [_] => self.tokens(operand.clone(), depth, tail),
                finer => self.pieces(finer, depth, tail),
            }
        }
    }

    /// Further places to break an operand, if its first line would overflow or break in a type.
    fn finer(&self, operand: Stretch, tail: usize) -> Vec<Stretch> {
        let outline = self.outline;
        match outline.declaration(operand.clone()) {
            Some([declared, rest]) if self.fits(declared.clone(), 0) => {
                match self.fits(declared.clone(), outline.head_width(rest.clone(), tail)) {
                    true => Vec::new(),
                    false => vec![declared, rest],
                }
            }
            None if self.column + outline.head_width(operand.clone(), tail) > LINE_WIDTH => {
                outline.operands(operand)
            }
            _ => Vec::new(),
        }
    }

    /// After a comment, they go on at `depth`.
    fn tokens(&mut self, stretch: Stretch, depth: usize, tail: usize) {
        let outline = self.outline;
        for index in outline.top(stretch.clone()) {
            let token = &outline.tokens[index];
            if self.place != Place::LineStart && !token.comments.is_empty() {
                self.new_line(index, depth - usize::from(token.text == "else" || token.is('{')));
            }
            let whole = index..outline.partner(index) + 1;
            if !outline.is_breakable(index) {
                self.write(whole);
                continue;
            }
            let tail = outline.head_width(whole.end..stretch.end, tail);
            match self.fits(whole.clone(), tail) {
                true => self.write(whole),
                false => self.broken(index, tail),
            }
        }
    }

    /// Brackets that take several lines.
    fn broken(&mut self, open: usize, tail: usize) {
        let (outline, depth) = (self.outline, self.depth);
        let close = outline.partner(open);
        let parts = outline.parts(open + 1..close);
        let hugs = self.can_hug(open, &parts);
        self.write(open..open + 1);
        if hugs {
            self.tokens(open + 1..close, depth + 1, tail + outline.width(close..close + 1));
            return self.write(close..close + 1);
        }
        let keeps_lines = outline.has_break(open..close + 1);
        let share_a_line = |_: &Stretch, next: &Stretch| match keeps_lines {
            true => !outline.tokens[next.start].starts_line(),
            false => !outline.is_block(open),
        };
        parts.chunk_by(share_a_line).for_each(|line| self.line_of_parts(line, depth + 1));
        self.comments(close, depth + 1);
        self.start_line(false, depth);
        self.write(close..close + 1);
    }

    /// Whether only inner brackets at the end need to break, as in `@values([` and `[for i in a {`.
    fn can_hug(&self, open: usize, parts: &[Stretch]) -> bool {
        let (outline, Some(last)) = (self.outline, parts.last()) else { return false };
        let inner = outline.partner(last.end - 1);
        !outline.tokens[open].is('{')
            && outline.is_breakable(inner)
            && (parts.len() == 1 || outline.has_break(inner..last.end))
            && outline.operands(last.clone()).len() == 1
            && outline.tokens[last.end].comments.is_empty()
            && self.fits(open..inner + 1, 0)
    }

    /// If they do not fit on one line, numbers fill lines, and anything else gets a line each.
    fn line_of_parts(&mut self, parts: &[Stretch], depth: usize) {
        let (outline, [first, .., last] | [first @ last]) = (self.outline, parts) else { return };
        self.new_line(first.start, depth);
        let line = first.start..last.end;
        let is_number =
            |token: &Token| matches!(token.kind, Kind::Number | Kind::Prefix) || token.is(',');
        let fills = self.fits(line.clone(), 0) || outline.tokens[line].iter().all(is_number);
        for part in parts {
            if part != first && !(fills && self.fits(part.clone(), 0)) {
                self.new_line(part.start, depth);
            }
            self.part(part.clone(), 0);
        }
    }

    fn fits(&self, stretch: Stretch, tail: usize) -> bool {
        let outline = self.outline;
        let space = self.place == Place::LineStart && outline.tokens[stretch.start].is_spaced;
        let width = outline.width(stretch.clone()) - usize::from(space);
        !outline.has_break(stretch) && self.column + width + tail <= LINE_WIDTH
    }

    fn write(&mut self, stretch: Stretch) {
        for token in &self.outline.tokens[stretch] {
            let space = if token.is_spaced && self.place != Place::LineStart { " " } else { "" };
            self.out.extend([space, token.text]);
            self.column += space.len() + token.text.chars().count();
            self.place =
                if token.kind == Kind::Open { Place::AfterOpening } else { Place::AfterOther };
        }
    }

    /// Writes the comments before a token, and starts its line.
    fn new_line(&mut self, index: usize, depth: usize) {
        self.comments(index, depth);
        self.start_line(self.outline.tokens[index].follows_blank_line(), depth);
    }

    /// One at the end of a line keeps its distance, which may align it with others.
    fn comments(&mut self, index: usize, depth: usize) {
        for comment in &self.outline.tokens[index].comments {
            if comment.starts_line() || self.out.is_empty() {
                self.start_line(comment.follows_blank_line(), depth);
            } else {
                self.out += if comment.gap.is_empty() { " " } else { comment.gap };
            }
            self.out += comment.text;
            self.place = Place::AfterOther;
        }
    }

    fn start_line(&mut self, after_blank_line: bool, depth: usize) {
        if self.out.is_empty() {
            return;
        }
        let Margin { step, line_ending, .. } = self.margin;
        let endings = 1 + usize::from(after_blank_line && self.place != Place::AfterOpening);
        let indentation = self.indentation().to_owned() + &step.repeat(depth);
        self.out.extend([&line_ending.repeat(endings), &indentation].map(String::as_str));
        (self.column, self.depth, self.place) = (width_of(&indentation), depth, Place::LineStart);
    }

    fn indentation(&self) -> &str {
        let before = self.margin.before;
        &before[..before.len() - before.trim_start_matches([' ', '\t']).len()]
    }
}
