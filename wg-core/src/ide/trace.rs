//! What evaluation shows about a text's names. It is recorded only when asked for.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, clip};
use crate::resolve::{Files, Program};
use crate::source::{FileId, Span};
use crate::syntax::Text;

const MAX_SHOWN: usize = 4;

/// What the evaluator has noted. Offsets are in the graph's own text.
#[derive(Default)]
pub struct Trace {
    /// The first few types or values that differ, by the offset of the name that took them.
    taken: HashMap<usize, Vec<String>>,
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

    pub(crate) fn record(&mut self, name: Span, value: &dyn Display) {
        if name.file != FileId::MAIN {
            return;
        }
        let taken = self.taken.entry(name.start).or_default();
        // One more than is shown tells that there are more.
        if taken.len() <= MAX_SHOWN {
            let value = value.to_string();
            if !taken.contains(&value) {
                taken.push(value);
            }
        }
    }

    /// What was recorded at any of these places, in Markdown.
    pub(super) fn describe<'a>(&self, places: impl Iterator<Item = &'a Range<usize>>) -> String {
        let mut distinct = Vec::new();
        for value in places.filter_map(|place| self.taken.get(&place.start)).flatten() {
            if distinct.len() <= MAX_SHOWN && !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        let mut shown = Vec::from_iter(distinct.iter().take(MAX_SHOWN).map(|value| code(value)));
        shown.extend((distinct.len() > MAX_SHOWN).then(|| "...".to_owned()));
        shown.join(", ")
    }
}

/// A Markdown code span that the text cannot break out of.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", clip(text).replace('`', "'"))
}

/// A user's comment as a paragraph to add, in which no tag can open.
pub(super) fn paragraph(comment: &str) -> String {
    if comment.is_empty() { String::new() } else { format!("\n\n{}", comment.replace('<', "&lt;")) }
}
