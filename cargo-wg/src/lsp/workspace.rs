//! The open texts, and what checking has found in them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Position,
    Url,
};
use tempfile::TempDir;
use wg_core::Diagnostic;
use wg_core::editor::{
    Analysis, Code, FileId, LIBRARY, Subject, UsedFile, without_byte_order_mark,
};

use super::lines::{Encoding, Lines};

pub struct Document {
    pub version: i32,
    /// As the client has it.
    pub text: String,
    path: Option<PathBuf>,
    /// Without links, as a `use` knows it.
    identity: Option<PathBuf>,
    pub analysis: Analysis,
    is_stale: bool,
}

#[derive(Default)]
pub struct Workspace {
    pub encoding: Encoding,
    documents: BTreeMap<Url, Document>,
    /// One was closed since the last check.
    has_lost_one: bool,
    /// The folder with a copy of `std::nn`.
    library: OnceCell<io::Result<TempDir>>,
}

/// A text that positions can be in.
pub struct File<'a> {
    pub url: Url,
    pub lines: Lines<'a>,
}

const LIBRARY_FILE: &str = "nn.webnn";

/// The file need not exist yet.
pub fn identity(path: &Path) -> PathBuf {
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

pub fn path_of(url: &Url) -> Option<PathBuf> {
    url.to_file_path().ok().filter(|_| url.scheme() == "file")
}

impl Document {
    pub fn subject<'a>(&'a self, buffers: &'a [(PathBuf, String)]) -> Subject<'a> {
        Subject { path: self.path.as_deref(), text: without_byte_order_mark(&self.text), buffers }
    }

    /// It is the copy that a definition opens. Its calls follow rules of their own.
    pub fn is_library(&self) -> bool {
        self.text == LIBRARY
    }

    /// What its last check called the file with this identity.
    fn id_of(&self, identity: Option<&PathBuf>) -> Option<FileId> {
        let index = self.analysis.used.iter().position(|used| Some(&used.path) == identity)?;
        Some(FileId(index + 1))
    }
}

impl Workspace {
    pub fn documents(&self) -> &BTreeMap<Url, Document> {
        &self.documents
    }

    pub fn open(
        &mut self,
        DidOpenTextDocumentParams { text_document: it }: DidOpenTextDocumentParams,
    ) {
        let path = path_of(&it.uri);
        let (identity, analysis) = (path.as_deref().map(identity), Analysis::default());
        let (version, text) = (it.version, it.text);
        self.documents
            .insert(it.uri, Document { version, text, path, identity, analysis, is_stale: true });
        self.doubt_the_disk();
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(document) = self.documents.get_mut(&params.text_document.uri) else { return };
        for change in params.content_changes {
            let Some(range) = change.range else {
                document.text = change.text;
                continue;
            };
            let lines = Lines::new(&document.text, self.encoding);
            let (within, mark) = (lines.offsets(range), document.text.len() - lines.text.len());
            let [start, end] = [
                (range.start.min(range.end), within.start),
                (range.end.max(range.start), within.end),
            ]
            .map(|(at, offset)| if at == Position::new(0, 0) { 0 } else { mark + offset });
            document.text.replace_range(start..end, &change.text);
        }
        (document.version, document.is_stale) = (params.text_document.version, true);
        let changed = document.identity.clone();
        for other in self.documents.values_mut() {
            other.is_stale |= other.id_of(changed.as_ref()).is_some();
        }
    }

    pub fn close(&mut self, params: DidCloseTextDocumentParams) {
        self.has_lost_one |= self.documents.remove(&params.text_document.uri).is_some();
        self.doubt_the_disk();
    }

    /// Any file that a text names may have come, gone or changed.
    pub fn doubt_the_disk(&mut self) {
        for document in self.documents.values_mut() {
            let Analysis { used, weights, diagnostics, .. } = &document.analysis;
            document.is_stale |= !used.is_empty() || weights.is_some() || !diagnostics.is_empty();
        }
    }

    pub fn is_stale(&self) -> bool {
        self.has_lost_one || self.documents.values().any(|document| document.is_stale)
    }

    /// The texts that a `use` can name.
    pub fn buffers(&self) -> Vec<(PathBuf, String)> {
        let usable = self.documents.values().filter(|it| !it.subject(&[]).is_graph());
        usable.filter_map(|it| Some((it.identity.clone()?, it.text.clone()))).collect()
    }

    /// Checks the stale texts, and says which they were. `None` if an edit came to wait meanwhile.
    pub fn check(&mut self, waiting_edits: Option<&Arc<AtomicUsize>>) -> Option<Vec<Url>> {
        let (buffers, mut checked) = (self.buffers(), Vec::new());
        for (url, document) in self.documents.iter_mut().filter(|(_, it)| it.is_stale) {
            let analyze = || match document.is_library() {
                true => Analysis::default(),
                false => Analysis::of(document.subject(&buffers), waiting_edits.cloned()),
            };
            let analysis = catch_unwind(AssertUnwindSafe(analyze)).unwrap_or_else(|_| {
                let error =
                    Diagnostic::new(Code::Limit, "a bug in cargo wg keeps it from checking this");
                Analysis { diagnostics: vec![error], ..Analysis::default() }
            });
            if waiting_edits.is_some_and(|edits| edits.load(Ordering::Relaxed) > 0) {
                return None;
            }
            document.analysis = analysis;
            checked.push(url.clone());
        }
        self.documents.values_mut().for_each(|document| document.is_stale = false);
        self.has_lost_one = false;
        Some(checked)
    }

    /// The checks that have read this text, each with what it called it.
    pub fn analyses_of(&self, url: &Url) -> Vec<(&Analysis, FileId)> {
        let own = self.documents.get(url);
        let identity = own.map_or_else(|| path_of(url), |own| own.identity.clone());
        let users = self
            .documents
            .values()
            .filter_map(|it| Some((&it.analysis, it.id_of(identity.as_ref())?)));
        own.map(|own| (&own.analysis, FileId::MAIN)).into_iter().chain(users).collect()
    }

    pub fn file(&self, url: &Url) -> Option<File<'_>> {
        Some(File {
            url: url.clone(),
            lines: Lines::new(&self.documents.get(url)?.text, self.encoding),
        })
    }

    /// The open text, if it is open. No editor counts the byte order mark of a file that it opens.
    pub fn used_file<'a>(&'a self, used: &'a UsedFile) -> Option<File<'a>> {
        match self.documents.iter().find(|(_, it)| it.identity.as_ref() == Some(&used.path)) {
            Some((url, _)) => self.file(url),
            None => {
                let lines = Lines::new(without_byte_order_mark(&used.text), self.encoding);
                Some(File { url: Url::from_file_path(&used.path).ok()?, lines })
            }
        }
    }

    /// A read-only copy, which lasts as long as the server.
    pub fn library_file(&self) -> io::Result<File<'static>> {
        let folder = self.library.get_or_init(|| {
            let folder = TempDir::with_prefix("std-")?;
            let path = folder.path().join(LIBRARY_FILE);
            fs::write(&path, LIBRARY)?;
            let mut permissions = fs::metadata(&path)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(path, permissions).map(|()| folder)
        });
        let folder = folder.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
        let url = Url::from_file_path(std::path::absolute(folder.path().join(LIBRARY_FILE))?);
        let url = url.map_err(|()| io::Error::other("its folder has no URL"))?;
        Ok(File { url, lines: Lines::new(LIBRARY, self.encoding) })
    }
}
