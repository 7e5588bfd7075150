//! What evaluation shows about a text's names. It is recorded only when asked for.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::diagnostic::{Code, Diagnostic, clip};
use crate::resolve::{Files, Program};
use crate::source::{FileId, Span};
use crate::syntax::Text;

const MAX_SHOWN: usize = 4;

/// What a name took at one place.
#[derive(Default)]
pub struct Taken {
    /// The first few types or values that differ.
    pub values: Vec<String>,
    /// Whether any was a tensor.
    pub has_tensor: bool,
}

/// What the evaluator has noted. Offsets are in the graph's own text, unless a file is given.
#[derive(Default)]
pub struct Trace {
    /// By the place of the name.
    pub taken: HashMap<(FileId, usize), Taken>,
    /// For each test with data: where its name is, and how many of how many outputs were computed.
    pub tests: Vec<(usize, usize, usize)>,
    /// For each wrong expectation: where the output is named, and the reference's numbers.
    pub corrections: Vec<(usize, String)>,
    /// Evaluation stops once there are any.
    pub waiting_edits: Option<Arc<AtomicUsize>>,
    /// What each `use` named: the file that has it, its path, and the file that it led to.
    uses: Vec<(FileId, String, FileId)>,
    used_texts: Vec<(FileId, String)>,
    /// Words that fit a template, but are no names.
    pub(super) unmade: Vec<String>,
    /// Where each input is named.
    pub inputs: HashMap<String, usize>,
    /// Where each output is named.
    pub outputs: HashMap<String, usize>,
}

impl Files for Trace {
    fn open(&self, from: FileId, path: &str) -> Result<Text<'_>, Diagnostic> {
        let used = self.uses.iter().find(|(file, written, _)| *file == from && written == path);
        let text = used.and_then(|(.., id)| self.used_texts.iter().find(|(file, _)| file == id));
        text.map(|(file, all)| Text { file: *file, all })
            .ok_or_else(|| Diagnostic::new(Code::UnreadableFile, "checking did not read this file"))
    }
}

impl Trace {
    /// So that the text can be read again as it was, without opening a file.
    pub(crate) fn keep_files(&mut self, program: &Program, unmade: &[String]) {
        (self.uses, self.used_texts, self.unmade) = (Vec::new(), Vec::new(), unmade.to_vec());
        for (index, unit) in program.units.iter().enumerate() {
            let Text { file, all } = unit.file.text;
            for (import, used) in program.imports(index) {
                let path = import.path.text.to_string();
                self.uses.push((file, path, program.units[used].file.text.file));
            }
            if !matches!(file, FileId::MAIN | FileId::LIBRARY) {
                self.used_texts.push((file, all.to_owned()));
            }
        }
    }

    pub(crate) fn record(&mut self, name: Span, value: &dyn Display, is_tensor: bool) {
        if name.file == FileId::LIBRARY {
            return;
        }
        let taken = self.taken.entry((name.file, name.start)).or_default();
        taken.has_tensor |= is_tensor;
        // One more than is shown tells that there are more.
        if taken.values.len() <= MAX_SHOWN {
            let value = value.to_string();
            if !taken.values.contains(&value) {
                taken.values.push(value);
            }
        }
    }

    pub(crate) fn should_stop(&self) -> bool {
        self.waiting_edits.as_ref().is_some_and(|edits| edits.load(Ordering::Relaxed) > 0)
    }
}

impl Taken {
    /// The first few values of these that differ, each as `show` makes it, and then `...`.
    pub fn list(all: &mut dyn Iterator<Item = &Self>, show: fn(&str) -> String) -> Vec<String> {
        let mut distinct = Vec::new();
        for value in all.flat_map(|taken| &taken.values) {
            if distinct.len() <= MAX_SHOWN && !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        let mut shown = Vec::from_iter(distinct.iter().take(MAX_SHOWN).map(|value| show(value)));
        shown.extend((distinct.len() > MAX_SHOWN).then(|| "...".to_owned()));
        shown
    }
}

/// A Markdown code span that the text cannot break out of.
pub fn code(text: &str) -> String {
    format!("`{}`", clip(text).replace('`', "'"))
}

/// A user's comment as a paragraph to add, in which no tag can open.
pub(crate) fn paragraph(comment: &str) -> String {
    if comment.is_empty() { String::new() } else { format!("\n\n{}", comment.replace('<', "&lt;")) }
}
