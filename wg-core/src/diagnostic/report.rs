//! Collects the diagnostics of every stage, then puts them in source order.

use super::{Code, Diagnostic, Diagnostics, Level, Speller, snippet};
use crate::diagnostic::limits::MAX_SHOWN;
use crate::source::Cursor;

/// The text that spans point into.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// What to call the text in a location, usually a path.
    pub name: Option<&'a str>,
}

#[derive(Default)]
pub(crate) struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    allowed: Vec<Code>,
    pub speller: Speller,
}

impl Report {
    pub(crate) fn allowing(allowed: Vec<Code>) -> Self {
        Self { allowed, ..Self::default() }
    }

    pub(crate) fn allows(&self, code: Code) -> bool {
        self.allowed.contains(&code)
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        match diagnostic.code.level() {
            _ if self.allows(diagnostic.code) => {}
            Level::Warning => self.warnings.push(diagnostic),
            Level::Error | Level::Waivable => self.errors.push(diagnostic),
        }
    }

    /// Reports the error of `result`, if it is one.
    pub(crate) fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub(crate) fn has(&self, code: Code) -> bool {
        self.errors.iter().any(|error| error.code == code)
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The warnings, or else the errors.
    pub(crate) fn finish(self, source: Source) -> Result<Vec<Diagnostic>, Diagnostics> {
        if self.errors.is_empty() {
            Ok(source.locate(self.warnings))
        } else {
            let errors = source.locate(self.errors);
            Err(Diagnostics { errors })
        }
    }
}

impl Source<'_> {
    fn locate(self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| span.start));
        let mut cursor = Cursor::new(self.text);
        let mut related_offsets = Vec::new();
        for diagnostic in diagnostics.iter().take(MAX_SHOWN) {
            related_offsets.extend(diagnostic.related.iter().map(|(span, _)| span.start));
        }
        related_offsets.sort_unstable();
        let lines: Vec<_> = related_offsets
            .into_iter()
            .map(|offset| (offset, cursor.advance_to(offset).line))
            .collect();
        let line_of = |offset| lines[lines.partition_point(|&(known, _)| known < offset)].1;

        let mut cursor = Cursor::new(self.text);
        for (index, diagnostic) in diagnostics.iter_mut().enumerate() {
            let Some(span) = diagnostic.span else {
                continue;
            };
            let position = cursor.advance_to(span.start);
            diagnostic.position = Some(position);
            let mut marks = Vec::new();
            if index < MAX_SHOWN {
                marks.push(snippet::Mark::primary(span, position.line));
                marks.extend(diagnostic.related.iter().map(|(span, label)| {
                    snippet::Mark::related(*span, line_of(span.start), label)
                }));
            }
            diagnostic.snippet = snippet::render(self, position, marks).into();
        }
        diagnostics
    }
}
