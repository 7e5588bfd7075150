//! Errors and warnings. They are data until `render.rs` prints them.

mod code;
mod collection;
pub mod limits;
mod locate;
mod render;
mod report;
mod suggest;
mod wording;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

pub use code::{Code, Level};
pub use collection::{Diagnostics, show};
pub use locate::{Location, Locator, Mark, Nowhere, locate_each};
pub use render::Colour;
pub use report::Report;
pub use suggest::{Speller, nearest, squash};
pub use wording::{Quoted, clip, count, first_names, is_invisible, list, one_of};

/// One error or warning. It displays with a snippet of the source, where there is one.
#[derive(Clone)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone)]
struct Details {
    code: Code,
    summary: String,
    advice: Vec<Advice>,
    location: Option<Location>,
    /// Other places that explain this one, each with what is there.
    related: Vec<(Location, String)>,
    /// What the two above came to in the source; the first is the fault's own.
    marks: Vec<Mark>,
    message: OnceLock<String>,
}

/// A line that follows the summary.
#[derive(Clone, PartialEq)]
pub enum Advice {
    Help(String),
    Note(String),
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Help(text) => write!(f, "help: {text}"),
            Self::Note(text) => write!(f, "note: {text}"),
        }
    }
}

impl Diagnostic {
    /// `summary` is one line.
    #[doc(hidden)]
    pub fn new(code: Code, summary: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            summary: summary.into(),
            advice: Vec::new(),
            location: None,
            related: Vec::new(),
            marks: Vec::new(),
            message: OnceLock::new(),
        }))
    }

    fn edit(mut self, change: impl FnOnce(&mut Details)) -> Self {
        change(&mut self.0);
        self.0.message.take();
        self
    }

    /// Points at a `Span` or a `Place`.
    #[doc(hidden)]
    pub fn at(self, location: impl Into<Location>) -> Self {
        self.edit(|details| details.location = Some(location.into()))
    }

    #[doc(hidden)]
    pub fn recoded(self, code: Code) -> Self {
        self.edit(|details| details.code = code)
    }

    /// What it points at, if that is a span and its report is not finished.
    #[doc(hidden)]
    pub fn span(&self) -> Option<crate::source::Span> {
        match self.0.location {
            Some(Location::Span(span)) => Some(span),
            _ => None,
        }
    }

    /// The part of a graph that it is about, while its report is not finished.
    #[doc(hidden)]
    pub fn origin(&self) -> Option<crate::source::Origin> {
        self.0.location.as_ref()?.origin()
    }

    #[doc(hidden)]
    pub fn reworded(self, summary: String) -> Self {
        self.edit(|details| details.summary = summary)
    }

    /// Starts the summary with what it is about, as in "matmul: ...".
    #[doc(hidden)]
    pub fn about(self, subject: impl fmt::Display) -> Self {
        self.edit(|details| details.summary = format!("{subject}: {}", details.summary))
    }

    #[doc(hidden)]
    pub fn advise(self, advice: impl fmt::Display) -> Self {
        self.edit(|details| details.advice.push(Advice::Help(advice.to_string())))
    }

    #[doc(hidden)]
    pub fn note(self, fact: impl fmt::Display) -> Self {
        self.edit(|details| details.advice.push(Advice::Note(fact.to_string())))
    }

    /// Adds another error, with its notes, as the reason for this one.
    #[doc(hidden)]
    pub fn because(self, cause: &Self) -> Self {
        let notes = cause.advice().iter().filter(|advice| matches!(advice, Advice::Note(_)));
        self.note(format_args!("{} [{}]", cause.summary(), cause.code()))
            .edit(|details| details.advice.extend(notes.cloned()))
    }

    #[doc(hidden)]
    pub fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.advise(format_args!("did you mean {}?", Quoted(name))),
            None => self,
        }
    }

    /// Points at a second place. `label` is completed by "here" or by "at FILE:LINE".
    #[doc(hidden)]
    pub fn related(self, location: impl Into<Location>, label: impl Into<String>) -> Self {
        let added = (location.into(), label.into());
        match self.0.related.contains(&added) {
            true => self,
            false => self.edit(|details| details.related.push(added)),
        }
    }

    #[doc(hidden)]
    pub fn kind(&self) -> Code {
        self.0.code
    }

    #[doc(hidden)]
    pub fn summary(&self) -> &str {
        &self.0.summary
    }

    #[doc(hidden)]
    pub fn advice(&self) -> &[Advice] {
        &self.0.advice
    }

    /// Where it is in the source, then the related places. Empty until its report is finished.
    #[doc(hidden)]
    pub fn marks(&self) -> &[Mark] {
        &self.0.marks
    }

    /// The kind of fault, as a snake_case word that never changes, such as `shape_mismatch`.
    pub fn code(&self) -> &str {
        self.0.code.word()
    }

    /// Whether it is an error, and not a warning.
    pub fn is_error(&self) -> bool {
        self.0.code.level() != Level::Warning
    }

    /// What is wrong, then any `help:` and `note:` lines. The wording may change between releases.
    pub fn message(&self) -> &str {
        self.0.message.get_or_init(|| {
            let lines = self.advice().iter().map(|advice| format!("\n{advice}"));
            self.summary().to_owned() + &String::from_iter(lines)
        })
    }

    /// What to do about it: the first `help:` line, without that word.
    pub fn help(&self) -> Option<&str> {
        self.advice().iter().find_map(|advice| match advice {
            Advice::Help(text) => Some(text.as_str()),
            Advice::Note(_) => None,
        })
    }

    /// The file that [`line`](Self::line) and [`range`](Self::range) are in, as messages name it;
    /// `set` for the value of a parameter that was set. `None` for text that was given as a string,
    /// and if the fault is not in any text.
    pub fn file(&self) -> Option<&Path> {
        Some(Path::new(self.marks().first()?.file_name.as_deref()?))
    }

    /// The line in the source, from 1. `None` if the fault is not in any text.
    pub fn line(&self) -> Option<usize> {
        Some(self.marks().first()?.position.line)
    }

    /// The column in the source, in characters from 1. `None` if the fault is not in any text.
    pub fn column(&self) -> Option<usize> {
        Some(self.marks().first()?.position.column)
    }

    /// The bytes of the source that it is about. `None` if the fault is not in any text.
    pub fn range(&self) -> Option<Range<usize>> {
        Some(self.marks().first()?.span.range())
    }
}

// `unwrap`, and `?` in `main`, print with `Debug`; they should show the snippet too.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
