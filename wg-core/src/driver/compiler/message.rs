//! Diagnostics as the macro passes them to rustc.

use std::ops::Range;

use crate::diagnostic::limits::MAX_SHOWN;
use crate::diagnostic::{Advice, Code, Diagnostic, count};
use crate::source::FileId;

/// A diagnostic in the parts that a compiler message is made from.
#[derive(Default)]
pub struct Message {
    /// It is a warning, and not an error.
    pub is_warning: bool,
    /// The first line, with the code.
    pub headline: String,
    /// The location and the source lines, unless it is about no text.
    pub snippet: String,
    /// The `help:` and `note:` lines.
    pub advice: Vec<String>,
    /// The bytes of the graph's own text that it is about, or else that led to it.
    pub range: Option<Range<usize>>,
    /// Other places in the text, each with what is there.
    pub related: Vec<(usize, String)>,
    /// It is about another file than the graph's, so only the snippet shows the place.
    pub is_elsewhere: bool,
    /// The setting that it is about, rather than the graph.
    pub setting: Option<Setting>,
}

/// One setting of a macro call. The number counts those of its kind.
#[derive(Clone, Copy)]
pub enum Setting {
    /// `weights` and its files, or else `embed`.
    Weights,
    /// A code in `expect`.
    Expect(usize),
    /// A `target`.
    Target(usize),
    /// A parameter in `set`.
    Set(usize),
    /// A pattern in `skip`.
    Skip(usize),
    /// The `unsupported` in `skip`.
    SkipUnsupported,
    /// `runner`.
    Runner,
}

impl Message {
    /// For a fault that the macro finds itself.
    pub fn new(code: Code, summary: impl Into<String>) -> Self {
        Self::from(&Diagnostic::new(code, summary))
    }

    pub(super) fn about(setting: Setting, error: &Diagnostic) -> Self {
        Self { setting: Some(setting), ..Self::from(error) }
    }

    /// Adds a `help:` line.
    #[must_use]
    pub fn advise(mut self, advice: impl Into<String>) -> Self {
        self.advice.push(Advice::Help(advice.into()).to_string());
        self
    }
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        let marks = diagnostic.marks();
        let in_graph = || marks.iter().filter(|mark| mark.span.file == FileId::MAIN);
        Self {
            is_warning: !diagnostic.is_error(),
            headline: format!("{} [{}]", diagnostic.summary(), diagnostic.code()),
            snippet: if marks.is_empty() { String::new() } else { diagnostic.snippet() },
            advice: diagnostic.advice().iter().map(ToString::to_string).collect(),
            range: match marks.first() {
                Some(own) if own.span.file == FileId::MAIN => Some(own.span.range()),
                _ => in_graph().next_back().map(|mark| mark.span.range()),
            },
            related: in_graph()
                .filter_map(|mark| Some((mark.span.start, mark.label.clone()?)))
                .collect(),
            is_elsewhere: marks.iter().any(|mark| mark.span.file != FileId::MAIN),
            setting: (diagnostic.kind() == Code::OddWeights).then_some(Setting::Weights),
        }
    }
}

/// The first errors and a count of the rest, then the warnings likewise. `sets` is how many
/// parameters are set.
pub(super) fn messages<'a>(
    diagnostics: impl Iterator<Item = &'a Diagnostic>,
    sets: usize,
) -> Vec<Message> {
    let (errors, warnings): (Vec<_>, _) = diagnostics.partition(|found| found.is_error());
    let message = |found: &Diagnostic| match found.marks().first().map(|own| own.span.file) {
        Some(FileId(file @ 1..)) if file <= sets => {
            Message { snippet: String::new(), ..Message::about(Setting::Set(file - 1), found) }
        }
        _ => Message::from(found),
    };
    let mut shown = Vec::new();
    for (all, noun) in [(errors, "more error"), (warnings, "more warning")] {
        shown.extend(all.iter().take(MAX_SHOWN).map(|&one| message(one)));
        if let Some(&next) = all.get(MAX_SHOWN) {
            let headline = format!("... and {}", count(all.len() - MAX_SHOWN, noun));
            let Message { is_warning, range, .. } = Message::from(next);
            shown.push(Message { is_warning, headline, range, ..Message::default() });
        }
    }
    shown
}
