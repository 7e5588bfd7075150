//! Takes a macro's input apart into settings and a graph's text.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use proc_macro::{Delimiter, TokenTree};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::LitStr;
use wg_core::compiler::{Code, Message, read_file};

use crate::messages::{Errors, Spans};
use crate::path::{PathArgument, macro_call};
use crate::settings::Settings;
use crate::tokens::{Tokens, string_literal};

pub(crate) struct Input {
    /// The path of the crate `webnn-wg`.
    pub root: TokenStream,
    pub tokens: Vec<TokenTree>,
}

impl Input {
    pub(crate) fn new(stream: proc_macro::TokenStream) -> Self {
        let mut tokens = flatten(stream).into_iter();
        Self { root: stream_of(tokens.next()), tokens: tokens.collect() }
    }
}

/// Opens the invisible groups in which `macro_rules!` passes a literal, an expression or the like.
pub(crate) fn flatten(stream: proc_macro::TokenStream) -> Vec<TokenTree> {
    let open = |tree| match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        _ => vec![tree],
    };
    stream.into_iter().flat_map(open).collect()
}

pub(crate) fn stream_of(trees: impl IntoIterator<Item = TokenTree>) -> TokenStream {
    proc_macro::TokenStream::from_iter(trees).into()
}

pub(crate) fn is_punct(tree: &TokenTree, character: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if *punct == character)
}

/// The parts between commas, without empty ones.
pub(crate) fn split_commas(tokens: &[TokenTree]) -> impl DoubleEndedIterator<Item = &[TokenTree]> {
    tokens.split(|tree| is_punct(tree, ',')).filter(|part| !part.is_empty())
}

pub(crate) struct Graph {
    pub source: Source,
    /// The graphs of a folder share them.
    pub settings: Rc<Settings>,
}

pub(crate) enum Source {
    Tokens(Tokens),
    String { text: String, span: Span },
    File { text: String, written: PathArgument, path: PathBuf },
}

/// Reads one form of macro input, adding to the settings that it is given.
pub(crate) type Reader = fn(Vec<TokenTree>, Settings) -> Result<Graph, Errors>;

impl Graph {
    /// Attributes, then tokens or a string, with or without `<` and `>` around them.
    pub(crate) fn inline(tokens: Vec<TokenTree>, mut settings: Settings) -> Result<Self, Errors> {
        let mut rest = read_attributes(&tokens, &mut settings)?;
        if let [first, inner @ ..] = rest
            && is_punct(first, '<')
        {
            rest = match inner.split_last() {
                Some((last, inner)) if is_punct(last, '>') => {
                    read_attributes(inner, &mut settings)?
                }
                _ => {
                    let message = Message::new(Code::Syntax, "this `<` has no closing `>`");
                    return Err(Errors::about(first.span(), &message));
                }
            };
        }
        if let Some((name, ..)) = macro_call(rest) {
            let advice = match name.as_str() {
                "include_str" | "include" => "for a file, write `include_wg!(\"path\")`",
                _ => "write the graph as tokens or as one string, or use `include_wg!` for a file",
            };
            let summary = format!("`{name}!` is not expanded in place of a graph");
            return Err(Errors::about(rest, &Message::new(Code::Syntax, summary).advise(advice)));
        }
        let source = match leading_string(rest) {
            Some((string, after)) if after.iter().all(|tree| is_punct(tree, ',')) => {
                Source::String { text: string.value(), span: string.span() }
            }
            Some((_, [next, ..])) if is_punct(next, ',') => {
                let message = Message::new(Code::Syntax, "nothing may follow the graph's string")
                    .advise("settings go before it, as in `#[allow(unused)]`");
                return Err(Errors::about(next.span(), &message));
            }
            _ => Source::Tokens(Tokens::new(rest.to_vec())?),
        };
        Ok(Self { source, settings: Rc::new(settings) })
    }

    /// A path, then settings after commas.
    pub(crate) fn file(tokens: Vec<TokenTree>, mut settings: Settings) -> Result<Self, Errors> {
        let written = read_path(&tokens, &mut settings)?;
        Self::at(written, Rc::new(settings))
    }

    pub(crate) fn at(written: PathArgument, settings: Rc<Settings>) -> Result<Self, Errors> {
        let path = manifest_dir()?.join(&written.text);
        let text = read_file(&path, &written.text).map_err(|mut message| {
            if path.is_dir() {
                *message = message.advise(
                    "for a module of each file there, end the path in `wg_module!` with `/`",
                );
            }
            unreadable(&written, &path, *message)
        })?;
        Ok(Self { source: Source::File { text, written, path }, settings })
    }

    /// Every path in the call.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathArgument> {
        let own = match &self.source {
            Source::File { written, .. } => Some(written),
            _ => None,
        };
        own.into_iter().chain(self.settings.paths())
    }
}

impl Source {
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Tokens(Tokens { text, .. })
            | Self::String { text, .. }
            | Self::File { text, .. } => text,
        }
    }

    /// The `///` comment on the item whose name is at `offset`, as attributes that end a paragraph.
    pub(crate) fn comment_at(&self, offset: usize) -> TokenStream {
        let lines = match self {
            Self::Tokens(tokens) => tokens.docs_of_item_at(offset),
            Self::String { .. } | Self::File { .. } => &[],
        };
        let end = (!lines.is_empty()).then(|| quote!(#[doc = ""]));
        quote!(#(#[doc = #lines])* #end)
    }

    /// Where to point when no token in particular is at fault.
    pub(crate) fn spans(&self) -> Spans {
        match self {
            Self::Tokens(tokens) => tokens.span_at(0).into(),
            Self::String { span, .. } => (*span).into(),
            Self::File { written, .. } => written.spans,
        }
    }
}

/// Reads a path, and the settings after it.
pub(crate) fn read_path(
    tokens: &[TokenTree],
    settings: &mut Settings,
) -> Result<PathArgument, Errors> {
    let (written, rest) = PathArgument::read(tokens)?;
    if let Some(next) = rest.first().filter(|next| !is_punct(next, ',')) {
        let message = Message::new(Code::Syntax, "expected `,` after the path");
        return Err(Errors::about(next.span(), &message));
    }
    settings.read(rest).map(|()| written)
}

pub(crate) fn unreadable(written: &PathArgument, path: &Path, mut message: Message) -> Errors {
    if !path.exists() && Path::new(&written.text).is_relative() {
        message = message.advise("the path starts from the folder with `Cargo.toml`");
    }
    Errors::about(written.spans, &message)
}

/// It is absolute, since `include_bytes!` would start a relative path from the source file.
pub(crate) fn manifest_dir() -> Result<PathBuf, Errors> {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").map(|folder| Path::new(".").join(folder));
    folder.and_then(|folder| std::path::absolute(folder).ok()).ok_or_else(|| {
        let summary = "paths start from `CARGO_MANIFEST_DIR`, which is not set";
        Errors::about(Span::call_site(), &Message::new(Code::UnreadableFile, summary))
    })
}

/// The string that `tokens` start with, and what follows it.
fn leading_string(tokens: &[TokenTree]) -> Option<(LitStr, &[TokenTree])> {
    let [TokenTree::Literal(literal), rest @ ..] = tokens else {
        return None;
    };
    Some((string_literal(literal)?, rest))
}

/// Reads `#[...]` and `#![...]` as settings, and returns what follows them.
fn read_attributes<'a>(
    mut tokens: &'a [TokenTree],
    settings: &mut Settings,
) -> Result<&'a [TokenTree], Errors> {
    while let Some((contents, rest)) = split_attribute(tokens) {
        settings.read(&contents)?;
        tokens = rest;
    }
    Ok(tokens)
}

/// The inside of the attribute that `tokens` start with, and what follows it.
pub(crate) fn split_attribute(tokens: &[TokenTree]) -> Option<(Vec<TokenTree>, &[TokenTree])> {
    let (hash, rest) = tokens.split_first()?;
    let bangs = usize::from(is_punct(rest.first()?, '!'));
    match &rest[bangs..] {
        [TokenTree::Group(group), rest @ ..]
            if is_punct(hash, '#') && group.delimiter() == Delimiter::Bracket =>
        {
            Some((flatten(group.stream()), rest))
        }
        _ => None,
    }
}
