//! What rust-analyzer is given beside a graph, and rustc never is.
//!
//! Each name of the graph becomes a hidden Rust item that has the span of its definition, and is
//! used once with the span of each use. rust-analyzer then does for the graph what it does for Rust.

mod items;

use std::sync::LazyLock;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use wg_core::compiler::{Glossary, Trace};

use self::items::Writer;
use crate::input::{Graph, Source};
use crate::settings::Set;
use crate::tokens::Tokens;

/// To complete a word, rust-analyzer expands the macro once more with this typed at the cursor.
const CURSOR: &str = "raCompletionMarker";

/// rust-analyzer searches the whole expansion for each token that it colours.
const MAX_TEXT_BYTES: usize = 128 << 10;

/// Whether rust-analyzer is expanding the macro. `Span::local_file` cannot tell: rustc too has
/// none for a dependency whose paths are remapped.
pub(crate) fn is_expanding() -> bool {
    static IS_EXPANDING: LazyLock<bool> = LazyLock::new(|| {
        let program = std::env::current_exe().unwrap_or_default();
        program.file_name().unwrap_or_default().to_string_lossy().starts_with("rust-analyzer")
    });
    *IS_EXPANDING
}

/// A graph in the token form, as the user sees it.
pub(crate) struct View<'a> {
    tokens: &'a Tokens,
    sets: &'a [Set],
    /// Without the cursor.
    text: String,
    /// Where the word with the cursor starts, and that word.
    cursor: Option<(usize, Ident)>,
}

impl<'a> View<'a> {
    /// `None` unless rust-analyzer is asking.
    pub(crate) fn of(graph: &'a Graph) -> Option<Self> {
        let Source::Tokens(tokens) = &graph.source else {
            return None;
        };
        if !is_expanding() || tokens.text.len() > MAX_TEXT_BYTES {
            return None;
        }
        let cursor = tokens.text.find(CURSOR).and_then(|at| {
            let token = tokens.within(at..at + 1).next()?;
            Some((token.start, items::word(token.text, token.span)?))
        });
        Some(Self {
            tokens,
            sets: &graph.settings.sets,
            text: tokens.text.replacen(CURSOR, "", cursor.iter().len()),
            cursor,
        })
    }

    /// An item that names nothing. It must come first in its expansion: see [`menus`].
    pub(crate) fn items(&self, trace: &Trace) -> Option<TokenStream> {
        let glossary = Glossary::of(&self.text, trace, self.cursor.as_ref().map(|(at, _)| *at))?;
        let word = self.cursor.as_ref().map(|(_, word)| word);
        let menus = menus(&glossary, word);
        // With a cursor, rust-analyzer looks at nothing else.
        let scopes = word.is_none().then(|| Writer::new(self.tokens, self.sets).scopes(&glossary));
        Some(quote! {
            #[allow(warnings, nonstandard_style)]
            const _: () = { mod wg { #menus #scopes } };
        })
    }
}

/// A path into each scope, at which rust-analyzer offers that scope's terms and nothing of Rust's.
///
/// It finds the cursor in the expansion that has one, but looks names up at the same offset of the
/// expansion that has none. So the two must be alike up to there.
fn menus(glossary: &Glossary, cursor: Option<&Ident>) -> TokenStream {
    let paths = glossary.scopes.iter().enumerate().map(|(index, scope)| {
        let (module, usual) = (format_ident!("{}", scope.title), items::placeholder());
        let last = cursor.filter(|_| glossary.offered == Some(index)).unwrap_or(&usual);
        quote!(#module::#last;)
    });
    quote!(const _: () = { #(#paths)* };)
}
