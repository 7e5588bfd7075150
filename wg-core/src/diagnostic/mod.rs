//! Errors and warnings.

mod code;
pub(crate) mod limits;
mod report;
mod snippet;
mod suggest;
mod wording;

use std::fmt;

pub(crate) use code::{Code, Level};
pub(crate) use report::{Report, Source};
pub(crate) use suggest::{Speller, nearest, squash};
pub(crate) use wording::{Quoted, clip, count, is_invisible, list, one_of};

use crate::diagnostic::limits::MAX_SHOWN;
use crate::source::{Position, Span};

/// One error or warning. It displays with a snippet of the source, where there is one.
#[derive(Clone)]
pub struct Diagnostic {
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) span: Option<Span>,
    /// Other places that explain this one, each with what is there.
    pub(crate) related: Box<[(Span, String)]>,
    position: Option<Position>,
    snippet: Box<str>,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            span: None,
            related: Box::default(),
            position: None,
            snippet: Box::default(),
        }
    }

    pub(crate) fn at(mut self, span: impl Into<Option<Span>>) -> Self {
        self.span = span.into();
        self
    }

    pub(crate) fn help(mut self, advice: impl fmt::Display) -> Self {
        self.message += &format!("\nhelp: {advice}");
        self
    }

    pub(crate) fn note(mut self, fact: impl fmt::Display) -> Self {
        self.message += &format!("\nnote: {fact}");
        self
    }

    pub(crate) fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.help(format_args!("did you mean {}?", Quoted(name))),
            None => self,
        }
    }

    /// Points at a second place. `label` is completed by "here" or by "at FILE:LINE".
    pub(crate) fn related(mut self, span: impl Into<Option<Span>>, label: String) -> Self {
        let added = span.into().map(|span| (span, label));
        self.related = self.related.into_iter().chain(added).collect();
        self
    }

    /// The kind of fault, as a snake_case word that never changes, such as `shape_mismatch`.
    pub fn code(&self) -> &str {
        self.code.word()
    }

    /// What is wrong, then any `help:` and `note:` lines. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line in the source, from 1. `None` if the fault is not in any text.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|position| position.line)
    }

    /// The column in the source, in characters from 1. `None` if the fault is not in any text.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|position| position.column)
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.code.level() == Level::Warning
    }

    /// The location and source lines, each starting with a line break.
    pub(crate) fn snippet(&self) -> &str {
        &self.snippet
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_warning() { "warning" } else { "error" };
        let mut lines = self.message.lines();
        let headline = lines.next().unwrap_or_default();
        write!(f, "{level}[{}]: {headline}{}", self.code(), self.snippet)?;
        let gutter = self.snippet.find("-->").map_or(2, |at| at.max(2));
        lines.try_for_each(|line| write!(f, "\n{:gutter$}= {line}", ""))
    }
}

/// Why a graph was refused: one or more errors. It displays the first 50, then a count of the rest.
#[derive(Clone)]
pub struct Diagnostics {
    errors: Vec<Diagnostic>,
}

impl Diagnostics {
    pub(crate) fn single(error: Diagnostic) -> Self {
        Self { errors: vec![error] }
    }

    /// Every error, in source order.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, error) in self.errors.iter().take(MAX_SHOWN).enumerate() {
            let separator = if index == 0 { "" } else { "\n\n" };
            write!(f, "{separator}{error}")?;
        }
        match self.errors.len().saturating_sub(MAX_SHOWN) {
            0 => Ok(()),
            rest => write!(f, "\n\n... and {}", count(rest, "more error")),
        }
    }
}

// `unwrap`, and `?` in `main`, print with `Debug`; they should show the snippets too.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
