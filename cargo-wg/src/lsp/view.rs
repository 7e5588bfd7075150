//! One text, read for one request.

use std::ops::Range;

use lsp_types::{TextDocumentPositionParams, Url};
use wg_core::editor::{FileId, Outline, Role, Taken, Term};
use wg_core::{Token, TokenClass, tokenize};

use super::workspace::{File, Workspace};

pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub file: File<'a>,
    pub outline: Outline,
}

/// A cursor at either end of a word is on it.
pub fn touches(range: &Range<usize>, offset: usize) -> bool {
    range.start <= offset && offset <= range.end
}

impl<'a> View<'a> {
    /// `None` unless the text is open.
    pub fn of(workspace: &'a Workspace, url: &Url, cursor: Option<usize>) -> Option<Self> {
        let (document, buffers) = (workspace.documents().get(url)?, workspace.buffers());
        let outline = Outline::of(document.subject(&buffers), cursor);
        Some(Self { workspace, file: workspace.file(url)?, outline })
    }

    /// With the offset of the position.
    pub fn at(workspace: &'a Workspace, at: &TextDocumentPositionParams) -> Option<(Self, usize)> {
        let view = Self::of(workspace, &at.text_document.uri, None)?;
        let offset = view.file.lines.offset(at.position);
        Some((view, offset))
    }

    pub fn text(&self) -> &'a str {
        self.file.lines.text
    }

    /// A hole comes before the string that it is in, and a word that starts here before one that ends.
    pub fn term_at(&self, offset: usize) -> Option<(&Term, Range<usize>)> {
        let places = self.outline.terms().flat_map(|term| term.places().map(move |at| (term, at)));
        places
            .filter(|(_, at)| touches(at, offset))
            .min_by_key(|(_, at)| (at.end == offset, at.len()))
    }

    /// The string or comment that the cursor is inside.
    pub fn prose_at(&self, offset: usize) -> Option<Token> {
        let token =
            tokenize(self.text()).into_iter().rfind(|token| token.range().start < offset)?;
        let written = &self.text()[token.range()];
        let is_closed = written.len() > 1 && written.starts_with('"') && written.ends_with('"');
        let is_inside = offset + usize::from(is_closed) <= token.range().end;
        (is_inside && matches!(token.class(), TokenClass::String | TokenClass::Comment))
            .then_some(token)
    }

    /// Not `std::nn`.
    pub fn file_of(&self, id: FileId) -> Option<File<'_>> {
        match id.0.checked_sub(1) {
            None => self.workspace.file(&self.file.url),
            Some(index) => self.workspace.used_file(self.outline.used.get(index)?),
        }
    }

    /// What the name that starts here came to, in the checks of all open texts.
    pub fn taken_at(&self, starts: &[usize]) -> Vec<&'a Taken> {
        taken(self.workspace, &self.file.url, starts)
    }

    /// The same, wherever a term stands. A field is noted where it is read, and not at its home.
    pub fn taken_by(&self, term: &Term) -> Vec<&'a Taken> {
        match term.home.filter(|home| home.file != FileId::MAIN && term.role != Role::Field) {
            None => self.taken_at(&Vec::from_iter(term.places().map(|place| place.start))),
            Some(home) => match self.file_of(home.file) {
                Some(file) => taken(self.workspace, &file.url, &[home.start]),
                None => Vec::new(),
            },
        }
    }
}

fn taken<'a>(workspace: &'a Workspace, url: &Url, starts: &[usize]) -> Vec<&'a Taken> {
    let mut found = Vec::new();
    for (analysis, id) in workspace.analyses_of(url) {
        found.extend(starts.iter().filter_map(|start| analysis.trace.taken.get(&(id, *start))));
    }
    found
}
