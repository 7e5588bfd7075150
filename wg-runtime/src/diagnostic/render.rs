//! Prints a diagnostic in rustc's layout.

use std::fmt;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::{Advice, Diagnostic, Mark};
use crate::source::Position;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.show(Colour::Off))
    }
}

/// Whether text is to have a terminal's escape codes.
#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    /// Plain text.
    Off,
    /// rustc's colours.
    On,
}

impl Diagnostic {
    pub(super) fn show(&self, colour: Colour) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let advice = self.advice().iter().map(|advice| match advice {
            Advice::Help(text) => Level::HELP.message(text),
            Advice::Note(text) => Level::NOTE.message(text),
        });
        let title = Group::with_title(level.primary_title(self.summary()).id(self.code()));
        render(title, self.marks(), advice.map(Element::from).collect(), colour)
    }

    /// The location and the source lines alone, for a compiler message to carry.
    #[doc(hidden)]
    pub fn snippet(&self) -> String {
        render(Group::with_level(Level::ERROR), self.marks(), Vec::new(), Colour::Off)
    }
}

/// Each excerpt is a group of its own, since a window does not know the lines or columns before it.
fn render<'a>(
    title: Group<'a>,
    marks: &'a [Mark],
    advice: Vec<Element<'a>>,
    colour: Colour,
) -> String {
    let mut elements = elements(marks).into_iter();
    let mut groups = vec![title.elements(elements.next())];
    groups.extend(elements.map(|element| Group::with_level(Level::ERROR).element(element)));
    let last = groups.pop().map(|last| last.elements(advice));
    groups.extend(last);
    let renderer = if colour == Colour::On { Renderer::styled() } else { Renderer::plain() };
    // Excerpts are short already, and are not to be cut again.
    let rendered = renderer.term_width(1000).render(&groups);
    // Where two groups meet, each draws an empty gutter.
    let mut lines = Vec::from_iter(rendered.lines().map(str::trim_end));
    lines.dedup();
    lines.join("\n")
}

/// The fault's own file comes first. Marks on one line share it.
fn elements(marks: &[Mark]) -> Vec<Element<'_>> {
    let Some(own) = marks.first() else {
        return Vec::new();
    };
    let mut sorted = Vec::from_iter(marks);
    sorted.sort_by_key(|mark| (mark.span.file != own.span.file, mark.span));
    let mut elements = Vec::new();
    for in_file in sorted.chunk_by(|a, b| a.span.file == b.span.file) {
        let first = if in_file[0].span.file == own.span.file { own } else { in_file[0] };
        let Position { line, column } = first.position;
        elements.push(Element::from(match &first.file_name {
            Some(name) => Origin::path(&**name).line(line).char_column(column),
            None => Origin::path(format!("line {line}, column {column}")),
        }));
        let share_a_line =
            |a: &&Mark, b: &&Mark| a.position.line == b.position.line && a.excerpt.0 == b.excerpt.0;
        for on_line in in_file.chunk_by(share_a_line) {
            let annotations = on_line.iter().map(|mark| match &mark.label {
                None => AnnotationKind::Primary.span(mark.excerpt.1.clone()),
                Some(label) => AnnotationKind::Context
                    .span(mark.excerpt.1.clone())
                    .label(format!("{label} here")),
            });
            let snippet =
                Snippet::source(&on_line[0].excerpt.0).line_start(on_line[0].position.line);
            elements.push(snippet.annotations(annotations).into());
        }
    }
    elements
}
