//! Collects the diagnostics of every stage.

use std::collections::HashSet;

use super::{Code, Diagnostic, Diagnostics, Locator, Speller, locate};
use crate::source::Source;

#[derive(Clone, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    allowed: Vec<Code>,
    pub speller: Speller,
    /// Nobody will see it, so reading may go on past a fault whose echoes would mislead.
    pub is_unseen: bool,
}

impl Report {
    pub fn allowing(allowed: Vec<Code>) -> Self {
        Self { allowed, ..Self::default() }
    }

    /// An empty report with the same allowances.
    pub fn alike(&self) -> Self {
        Self::allowing(self.allowed.clone())
    }

    pub fn allows(&self, code: Code) -> bool {
        self.allowed.contains(&code)
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        if !self.allows(diagnostic.kind()) {
            self.insist(diagnostic);
        }
    }

    /// Adds it whatever is allowed.
    pub fn insist(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        self.diagnostics.push(diagnostic);
    }

    /// Adds what was found in another reading of the same text. A warning that is about no place
    /// in it has been given already.
    pub fn absorb(&mut self, other: Self) {
        let is_news = |found: &Diagnostic| found.is_error() || found.origin().is_some();
        other.diagnostics.into_iter().filter(is_news).for_each(|found| self.add(found));
    }

    /// Adds what another check of the same parts found, but for the warnings that a part has
    /// already. Gives what it added.
    pub fn add_news(&mut self, other: Self) -> &[Diagnostic] {
        let (mut known, count) = (HashSet::new(), self.diagnostics.len());
        if !other.diagnostics.is_empty() {
            for found in &self.diagnostics {
                known.insert((found.kind(), found.origin()));
            }
        }
        for found in other.diagnostics {
            if found.is_error() || !known.contains(&(found.kind(), found.origin())) {
                self.add(found);
            }
        }
        &self.diagnostics[count..]
    }

    /// Reports the error of `result`, if it is one.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn has(&self, code: Code) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.kind() == code)
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn into_first_error(self) -> Option<Diagnostic> {
        self.diagnostics.into_iter().find(Diagnostic::is_error)
    }

    /// Ends the report with an error past which nothing can be read.
    pub fn fail(
        mut self,
        error: Diagnostic,
        sources: &[Source],
        locator: &dyn Locator,
    ) -> Diagnostics {
        self.diagnostics.push(error);
        Diagnostics(locate::all(self.diagnostics, sources, locator))
    }

    /// The warnings if there is no error, in source order. `sources` has one text for each `FileId`.
    pub fn finish(
        self,
        sources: &[Source],
        locator: &dyn Locator,
    ) -> Result<Vec<Diagnostic>, Diagnostics> {
        let located = locate::all(self.diagnostics, sources, locator);
        if self.errors == 0 { Ok(located) } else { Err(Diagnostics(located)) }
    }
}
