//! What `cargo wg lsp` asks for. Offsets count from after a byte order mark.

mod analysis;
mod outline;
mod symbols;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub use self::analysis::Analysis;
pub use self::outline::{CallSite, Outline};
pub use self::symbols::{Symbol, SymbolKind};
pub use crate::diagnostic::{Advice, Code};
use crate::files::{Access, Sources};
pub use crate::ide::{Role, Taken, Term, code};
pub use crate::library::TEXT as LIBRARY;
use crate::source::Source;
pub use crate::source::{FileId, Span, without_byte_order_mark};
use crate::syntax::spelling::{is_bare_name, quote};
use crate::syntax::{Rule, Text};

/// A text, with the others that the editor holds.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Absolute. `None` for a text that is in no file.
    pub path: Option<&'a Path>,
    /// With no byte order mark.
    pub text: &'a str,
    /// They come before the disk.
    pub buffers: &'a [(PathBuf, String)],
}

/// A file that a `use` leads to.
pub struct UsedFile {
    /// Without links.
    pub path: PathBuf,
    /// As it was read.
    pub text: String,
    /// The path in the subject's own `use` that leads there, as it is written.
    pub door: String,
}

impl Subject<'_> {
    fn access(&self) -> Access<'_> {
        let folder = self.path.and_then(Path::parent).map(Path::to_owned);
        Access { folder, root: None, in_memory: self.buffers, is_for_editor: true }
    }

    fn source(&self) -> Source<'_> {
        Source { text: self.text, name: None }
    }

    /// Whether it starts as a graph does, so that no `use` can name it.
    pub fn is_graph(&self) -> bool {
        let mut tokens = Text { file: FileId::MAIN, all: self.text }.lex(0);
        tokens.find(|token| token.rule != Rule::comment).is_some_and(|it| it.text == "webnn_graph")
    }

    /// A new file may become either, and only a graph's errors would be in the way.
    fn is_functions(&self) -> bool {
        let text = Text { file: FileId::MAIN, all: self.text };
        text.is_library() || text.lex(0).all(|token| token.rule == Rule::comment)
    }
}

/// The first has `FileId(1)`.
fn used_files(sources: &Sources) -> Vec<UsedFile> {
    let copy = |used: &crate::files::Used| UsedFile {
        path: used.path.clone(),
        text: used.text.clone(),
        door: used.door.clone(),
    };
    sources.used().map(copy).collect()
}

/// A name as a text writes it: in quotes, if it needs them.
pub fn spelt(name: &str) -> Cow<'_, str> {
    if !name.is_empty() && is_bare_name(name) { name.into() } else { quote(name).into() }
}

/// The `///` comment above the line that has `offset`, as a paragraph of Markdown to add.
pub fn comment_above(all: &str, offset: usize) -> String {
    crate::ide::paragraph(&Text { file: FileId::MAIN, all }.comment_above(offset))
}
