//! Compiler errors and warnings, with what stable Rust offers.

use proc_macro::TokenTree;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use wg_core::compiler::Message;

use crate::editor;
use crate::input::{Graph, Source};

/// One or more `compile_error!`s, and any warnings beside them. They are items.
#[derive(Clone)]
pub(crate) struct Errors(TokenStream);

impl Errors {
    /// rustc underlines a macro call from its name to its closing brace. The name has no path, since
    /// with the user's span `::core` would not resolve in the 2015 edition.
    fn between(first: Span, last: Span, text: &str) -> Self {
        let mut braces = Group::new(Delimiter::Brace, quote!(#text));
        braces.set_span(last);
        Self(quote_spanned!(first=> compile_error! #braces))
    }

    /// For a message that is about tokens of the macro call itself.
    pub(crate) fn about(spans: impl Into<Spans>, message: &Message) -> Self {
        let Spans { first, last } = spans.into();
        Self::between(first, last, &compose(message, "", Vec::new()))
    }

    pub(crate) fn of_graph(graph: &Graph, messages: &[Message]) -> Self {
        let errors = messages.iter().map(|message| {
            if message.is_warning {
                let warning = warning(graph, message);
                return Self(quote!(const _: () = #warning;));
            }
            let (first, last, text) = place(graph, message);
            Self::between(first, last, &text)
        });
        errors.collect()
    }
}

/// The first and the last token to underline.
#[derive(Clone, Copy)]
pub(crate) struct Spans {
    pub first: Span,
    pub last: Span,
}

impl From<Span> for Spans {
    fn from(span: Span) -> Self {
        Self { first: span, last: span }
    }
}

impl From<proc_macro::Span> for Spans {
    fn from(span: proc_macro::Span) -> Self {
        Span::from(span).into()
    }
}

/// With no tokens, the macro call.
impl From<&[TokenTree]> for Spans {
    fn from(tokens: &[TokenTree]) -> Self {
        let span =
            |tree: Option<&TokenTree>| tree.map_or_else(Span::call_site, |t| t.span().into());
        Self { first: span(tokens.first()), last: span(tokens.last()) }
    }
}

impl FromIterator<Errors> for Errors {
    fn from_iter<I: IntoIterator<Item = Errors>>(errors: I) -> Self {
        Self(errors.into_iter().map(|errors| errors.0).collect())
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// A statement that makes rustc warn. Using something deprecated is the only stable way.
pub(crate) fn warning(graph: &Graph, message: &Message) -> TokenStream {
    // rust-analyzer shows the warning that `cargo check` gives, and would show this one on hover.
    if editor::is_expanding() {
        return quote!({});
    }
    let (first, _, text) = place(graph, message);
    let constant = Ident::new("WARNING", first);
    quote!({
        mod wg {
            #[deprecated(note = #text)]
            pub(super) const WARNING: u8 = 0;
        }
        let _ = wg::#constant;
    })
}

/// The first and last token to underline, and the whole text.
fn place(graph: &Graph, message: &Message) -> (Span, Span, String) {
    if let Some(setting) = message.setting {
        let Spans { first, last } = graph.settings.spans_of(setting);
        return (first, last, compose(message, &message.snippet, Vec::new()));
    }
    let (spans, snippet) = match (&graph.source, &message.range) {
        (Source::Tokens(tokens), Some(range)) => {
            let notes = message.related.iter().filter_map(|(offset, label)| {
                Some(format!("note: {label} at {}", location(tokens.span_at(*offset))?))
            });
            let last = range.end.saturating_sub(1).max(range.start);
            let text = match message.is_elsewhere {
                true => compose(message, &message.snippet, Vec::new()),
                false => compose(message, "", notes.collect()),
            };
            return (tokens.span_at(range.start).into(), tokens.span_at(last).into(), text);
        }
        (source, _) => (source.spans(), message.snippet.as_str()),
    };
    (spans.first, spans.last, compose(message, snippet, Vec::new()))
}

/// An error can underline only one place, so a second is given in words. Nothing else depends on
/// positions, since rust-analyzer puts every token at 1:1.
fn location(span: proc_macro::Span) -> Option<String> {
    let (line, column) = (span.line(), span.column());
    (line > 1 || column > 1).then(|| format!("{}:{line}:{column}", span.file()))
}

fn compose(message: &Message, snippet: &str, notes: Vec<String>) -> String {
    let start = [message.headline.as_str(), snippet].into_iter().filter(|part| !part.is_empty());
    Vec::from_iter(start.chain(message.advice.iter().chain(&notes).map(String::as_str))).join("\n")
}
