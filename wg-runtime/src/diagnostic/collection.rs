//! All that was found in a graph that was refused.

use std::fmt;

use super::limits::MAX_SHOWN;
use super::{Colour, Diagnostic, count};

/// Why a graph was refused: one or more errors, and any warnings.
///
/// It displays the first 50 errors and a count of the rest, then the warnings likewise.
#[derive(Clone)]
pub struct Diagnostics(pub(super) Vec<Diagnostic>);

impl Diagnostics {
    #[doc(hidden)]
    pub fn single(error: Diagnostic) -> Self {
        Self(vec![error])
    }

    #[doc(hidden)]
    pub fn map(self, change: impl FnMut(Diagnostic) -> Diagnostic) -> Self {
        Self(self.0.into_iter().map(change).collect())
    }

    /// Every error, in source order.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// Every warning, in source order.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().filter(|diagnostic| !diagnostic.is_error())
    }
}

/// The errors and the warnings, in source order.
impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// The first errors and a count of the rest, then the warnings likewise.
pub fn show(diagnostics: &[&Diagnostic], colour: Colour) -> String {
    let mut paragraphs = Vec::new();
    for (is_error, noun) in [(true, "more error"), (false, "more warning")] {
        let mut alike = diagnostics.iter().filter(|diagnostic| diagnostic.is_error() == is_error);
        paragraphs.extend(alike.by_ref().take(MAX_SHOWN).map(|diagnostic| diagnostic.show(colour)));
        if let rest @ 1.. = alike.count() {
            paragraphs.push(format!("... and {}", count(rest, noun)));
        }
    }
    paragraphs.join("\n\n")
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&show(&Vec::from_iter(self), Colour::Off))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
