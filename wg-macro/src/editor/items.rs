//! Writes a module for each scope of a graph, with an item for each term.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{TokenStreamExt, format_ident, quote};
use wg_core::compiler::{Glossary, Role, Scope, Term};

use crate::identifier::{is_keyword, spell};
use crate::module::code;
use crate::settings::Set;
use crate::tokens::{Token, Tokens};

/// What each module has, privately, so that a path into it resolves. It is long, since
/// rust-analyzer looks as far into it as the cursor is into the word that is being typed.
pub(super) fn placeholder() -> Ident {
    format_ident!("{:_<64}", "")
}

/// The identifier that is spelt as `name` is, if there is one.
pub(super) fn word(name: &str, span: proc_macro::Span) -> Option<Ident> {
    let is_word = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match name {
        "_" | "self" | "Self" | "super" | "crate" => None,
        _ if !is_word => None,
        _ if is_keyword(name) => Some(Ident::new_raw(name, span.into())),
        _ => Some(Ident::new(name, span.into())),
    }
}

pub(super) struct Writer<'a> {
    tokens: &'a Tokens,
    sets: &'a [Set],
    /// The types that say, in a hover, what kind of thing a name is.
    nouns: BTreeSet<String>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(tokens: &'a Tokens, sets: &'a [Set]) -> Self {
        Self { tokens, sets, nouns: BTreeSet::new() }
    }

    pub(super) fn scopes(mut self, glossary: &Glossary) -> TokenStream {
        let scopes =
            Vec::from_iter(glossary.scopes.iter().map(|scope| self.scope(glossary, scope)));
        let nouns = self.nouns.iter().map(|noun| format_ident!("{noun}"));
        quote!(#(#scopes)* mod nouns { #(pub enum #nouns {})* pub enum Any {} })
    }

    fn scope(&mut self, glossary: &Glossary, scope: &Scope) -> TokenStream {
        let (mut items, mut uses) = (TokenStream::new(), TokenStream::new());
        for (index, term) in scope.terms.iter().enumerate() {
            self.term(term, index, &mut items, &mut uses);
        }
        let (title, placeholder) = (format_ident!("{}", scope.title), placeholder());
        let parent =
            scope.parent.map(|at| format_ident!("{}", glossary.scopes[at].title)).into_iter();
        quote!(mod #title {
            #(pub use super::#parent::*;)*
            use super::nouns::*;
            #items
            const #placeholder: () = { #uses };
        })
    }

    fn term(&mut self, term: &Term, index: usize, items: &mut TokenStream, uses: &mut TokenStream) {
        let mut defining =
            term.definition().into_iter().flat_map(|range| self.tokens.within(range));
        let first = defining.next();
        let span = first.map_or_else(proc_macro::Span::call_site, |token| token.span);
        // rust-analyzer finds no uses of a keyword, so it would rename only the definition.
        let spelt = word(&term.name, span).filter(|_| first.is_none() || !is_keyword(&term.name));
        let (name, visibility, about) = match spelt {
            Some(name) => (name, Some(quote!(pub)), term.about.clone()),
            // Under another name, and private, it is neither renamed in part nor offered.
            None => {
                let name = format!("{}_{index}_", spell(&term.name, |c| c.is_ascii()));
                (
                    Ident::new(&name, span.into()),
                    None,
                    format!("{}: {}", code(&term.name), term.about),
                )
            }
        };
        let comments = first.into_iter().flat_map(|token| self.tokens.docs_of_item_at(token.start));
        items.append_all(quote!(#[doc = #about] #[doc = ""] #(#[doc = #comments])* #visibility));
        items.append_all(match &term.role {
            Role::Callable(arguments) => {
                let arguments = arguments.iter().map(|argument| {
                    word(argument, proc_macro::Span::call_site()).unwrap_or(format_ident!("__"))
                });
                quote!(fn #name(#(#arguments: Any),*) {})
            }
            role => {
                let noun = format_ident!("{}", format!("{role:?}"));
                self.nouns.insert(noun.to_string());
                quote!(const #name: #noun;)
            }
        });
        let sets = self.sets.iter().filter(|_| term.role == Role::Parameter);
        let in_sets =
            sets.flat_map(|set| [&set.name, &set.value]).flat_map(|t| t.within(0..t.text.len()));
        for token in defining.chain(in_sets.filter(|token| token.text == term.name)) {
            uses.append_all(mention(&name, token.span.into()));
        }
        for range in &term.uses {
            for token in self.tokens.within(range.clone()) {
                uses.append_all(match token.start < range.start && token.text.starts_with('"') {
                    true => hole(&term.name, token, range).filter(|_| visibility.is_some()),
                    false => Some(mention(&name, token.span.into())),
                });
            }
        }
    }
}

fn mention(name: &Ident, span: Span) -> TokenStream {
    let mut name = name.clone();
    name.set_span(span);
    quote!(#name;)
}

/// A use at `range`, inside a string. rust-analyzer follows names in a format string by their
/// offset, so this one has the name at the offset that it has in the user's.
fn hole(name: &str, string: Token, range: &Range<usize>) -> Option<TokenStream> {
    // An escape or a raw string's `r` may have moved it.
    let later = string.text.get(range.end - string.start..)?.matches(name).count();
    let (offset, _) = string.written.rmatch_indices(name).nth(later)?;
    let padding = " ".repeat(offset.checked_sub("\"{".len())?);
    let mut template = Literal::string(&format!("{padding}{{{name}}}"));
    template.set_span(string.span.into());
    Some(quote!(::core::format_args!(#template);))
}
