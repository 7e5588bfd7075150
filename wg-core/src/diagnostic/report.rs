//! Collects the diagnostics of every stage.

use super::{Code, Diagnostic, Diagnostics, Locator, Speller, locate};
use crate::source::Source;

#[derive(Clone, Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    allowed: Vec<Code>,
    pub speller: Speller,
}

impl Report {
    pub(crate) fn allowing(allowed: Vec<Code>) -> Self {
        Self { allowed, ..Self::default() }
    }

    /// An empty report with the same allowances.
    pub(crate) fn alike(&self) -> Self {
        Self::allowing(self.allowed.clone())
    }

    pub(crate) fn allows(&self, code: Code) -> bool {
        self.allowed.contains(&code)
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        if !self.allows(diagnostic.kind()) {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.push(diagnostic);
        }
    }

    /// Adds what was found in another reading of the same text. A warning that is about no place
    /// in it has been given already.
    pub(crate) fn absorb(&mut self, other: Self) {
        let is_news = |found: &Diagnostic| found.is_error() || found.has_place();
        other.diagnostics.into_iter().filter(is_news).for_each(|found| self.add(found));
    }

    /// Reports the error of `result`, if it is one.
    pub(crate) fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    pub(crate) fn has(&self, code: Code) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.kind() == code)
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(crate) fn into_first_error(self) -> Option<Diagnostic> {
        self.diagnostics.into_iter().find(Diagnostic::is_error)
    }

    /// Ends the report with an error past which nothing can be read.
    pub(crate) fn fail(
        mut self,
        error: Diagnostic,
        sources: &[Source],
        locator: &dyn Locator,
    ) -> Diagnostics {
        self.diagnostics.push(error);
        Diagnostics(locate::all(self.diagnostics, sources, locator))
    }

    /// The warnings if there is no error, in source order. `sources` has one text for each `FileId`.
    pub(crate) fn finish(
        self,
        sources: &[Source],
        locator: &dyn Locator,
    ) -> Result<Vec<Diagnostic>, Diagnostics> {
        let located = locate::all(self.diagnostics, sources, locator);
        if self.errors == 0 { Ok(located) } else { Err(Diagnostics(located)) }
    }
}
