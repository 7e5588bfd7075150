//! Draws source lines with marks under them, in rustc's layout.
//!
//! It reads only a window around each mark, so a graph on one huge line costs no more than any other.

use unicode_width::UnicodeWidthStr;

use super::Source;
use crate::source::{Position, Span};

/// Characters kept before, inside and after a mark.
const WINDOW: usize = 80;

pub(super) struct Mark<'a> {
    span: Span,
    line: usize,
    label: Option<&'a str>,
}

impl<'a> Mark<'a> {
    pub(super) fn primary(span: Span, line: usize) -> Self {
        let label = None;
        Self { span, line, label }
    }

    pub(super) fn related(span: Span, line: usize, label: &'a str) -> Self {
        let label = Some(label);
        Self { span, line, label }
    }
}

pub(super) fn render(source: Source, position: Position, mut marks: Vec<Mark>) -> String {
    marks.sort_by_key(|mark| mark.span.start);
    let last_line = marks.last().map_or(position.line, |mark| mark.line);
    let width = last_line.to_string().len();
    let Position { line, column } = position;
    let mut out = match source.name {
        Some(name) => format!("\n{:width$}--> {name}:{line}:{column}", ""),
        None => format!("\n{:width$}--> line {line}, column {column}", ""),
    };
    let mut drawn = None;
    for mark in marks {
        let (before, marked, after) = window(source.text, mark.span);
        let row = format!("{:>width$} | {before}{marked}{after}", mark.line);
        if drawn.as_ref() != Some(&row) {
            out += &format!("\n{:width$} |\n{}", "", row.trim_end());
            drawn = Some(row);
        }
        let (indent, length) = (" ".repeat(before.width()), marked.width().max(1));
        let underline = match mark.label {
            Some(label) => format!("{} {label} here", "-".repeat(length)),
            None => "^".repeat(length),
        };
        out += &format!("\n{:width$} | {indent}{underline}", "");
    }
    out
}

/// The text before, inside and after `span` on its first line.
fn window(text: &str, span: Span) -> (String, String, String) {
    let (head, tail) = text.split_at_checked(span.start).unwrap_or((text, ""));
    let before = visible(head.chars().rev()).chars().rev().collect();
    let (inside, rest) = tail.split_at_checked(span.end - span.start).unwrap_or((tail, ""));
    let is_whole = inside.chars().nth(WINDOW).is_none() && !inside.contains('\n');
    let after = if is_whole { rest } else { "" };
    (before, visible(inside.chars()), visible(after.chars()))
}

/// Characters up to a line break, with nothing that would steer a terminal.
fn visible(chars: impl Iterator<Item = char>) -> String {
    let mut out = String::new();
    for (index, c) in chars.take_while(|&c| c != '\n').enumerate() {
        match c {
            _ if index == WINDOW => return out + "...",
            '\t' => out += "    ",
            '\r' => {}
            _ if super::wording::is_invisible(c) => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(c),
        }
    }
    out
}
