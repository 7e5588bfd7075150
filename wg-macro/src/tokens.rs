//! Turns a macro's tokens back into graph text, without looking at their positions.

use proc_macro::{Delimiter, Group, Literal, Punct, Spacing, Span, TokenTree};
use wg_core::compiler::quote;

use crate::messages::Errors;

/// Text, and the token that each part of it came from.
pub(crate) struct Tokens {
    pub text: String,
    /// By the offset at which each token starts.
    spans: Vec<(usize, Span)>,
    last: Last,
}

/// The kind of token that the text ends with.
#[derive(PartialEq)]
enum Last {
    Punctuation,
    Word,
    /// A literal that is not part of a name.
    Literal,
}

/// A group that is being read, and how it closes.
type Open = (std::vec::IntoIter<TokenTree>, Option<(char, Span)>);

impl Tokens {
    pub(crate) fn new(trees: Vec<TokenTree>) -> Result<Self, Errors> {
        let mut tokens = Self { text: String::new(), spans: Vec::new(), last: Last::Punctuation };
        // A stack of its own, since rustc allows nesting far deeper than recursion would.
        let mut open: Vec<Open> = vec![(trees.into_iter(), None)];
        while let Some((trees, _)) = open.last_mut() {
            match trees.next() {
                Some(TokenTree::Ident(ident)) => {
                    let word = ident.to_string();
                    tokens.word(word.strip_prefix("r#").unwrap_or(&word), ident.span());
                }
                Some(TokenTree::Literal(literal)) => tokens.literal(literal),
                Some(TokenTree::Punct(hash)) if hash == '#' => {
                    skip_doc_comment(hash.span(), trees)?
                }
                Some(TokenTree::Punct(punct)) => tokens.punctuation(punct.as_char(), punct.span()),
                Some(TokenTree::Group(group)) => {
                    let brackets = match group.delimiter() {
                        Delimiter::Parenthesis => Some(('(', ')')),
                        Delimiter::Bracket => Some(('[', ']')),
                        Delimiter::Brace => Some(('{', '}')),
                        // A `macro_rules!` fragment such as `$n:expr` is one operand.
                        Delimiter::None if tokens.stands_alone(trees.as_slice().first()) => None,
                        Delimiter::None => is_compound(&group).then_some(('(', ')')),
                    };
                    if let Some((opening, _)) = brackets {
                        tokens.punctuation(opening, group.span_open());
                    }
                    let closing = brackets.map(|(_, closing)| (closing, group.span_close()));
                    open.push((Vec::from_iter(group.stream()).into_iter(), closing));
                }
                None => {
                    if let Some((_, Some((closing, span)))) = open.pop() {
                        tokens.punctuation(closing, span);
                    }
                }
            }
        }
        Ok(tokens)
    }

    /// A name such as `/enc/layer.0` is several tokens, so only two words get a space between them.
    fn start(&mut self, span: Span, needs_space: bool) {
        if needs_space {
            self.text.push(' ');
        }
        self.spans.push((self.text.len(), span));
    }

    /// Whether no operator is beside what comes now, if `next` follows it.
    fn stands_alone(&self, next: Option<&TokenTree>) -> bool {
        let ends = |punct: &Punct| {
            ",;:".contains(punct.as_char()) || *punct == '=' && punct.spacing() == Spacing::Alone
        };
        self.text.ends_with(['{', '}', '[', '(', ',', ';', '='])
            && !["==", "!=", "<=", ">="].iter().any(|sign| self.text.ends_with(sign))
            && next.is_none_or(|next| matches!(next, TokenTree::Punct(punct) if ends(punct)))
    }

    fn word(&mut self, word: &str, span: Span) {
        self.start(span, self.last != Last::Punctuation);
        self.text.push_str(word);
        self.last = Last::Word;
    }

    fn punctuation(&mut self, character: char, span: Span) {
        // Joined, `/ /` would start a comment, and `1 .5` would be one number.
        let needs_space = match character {
            '/' => self.text.ends_with('/'),
            '.' => self.last == Last::Literal,
            _ => false,
        };
        self.start(span, needs_space);
        self.text.push(character);
        self.last = Last::Punctuation;
    }

    fn literal(&mut self, literal: Literal) {
        let (span, mut written) = (literal.span(), literal.to_string());
        // Rust has escapes and raw strings that the graph language does not.
        if (written.starts_with('r') || written.contains('\\'))
            && let Some(string) = string_literal(&literal)
        {
            written = quote(&string.value()) + string.suffix();
        }
        let is_in_name = self.text.ends_with(['.', '/', '$']);
        self.word(&written, span);
        if !is_in_name {
            self.last = Last::Literal;
        }
    }

    /// The token that the byte at `offset` belongs to.
    pub(crate) fn span_at(&self, offset: usize) -> Span {
        let after = self.spans.partition_point(|(start, _)| *start <= offset);
        self.spans.get(after.saturating_sub(1)).map_or_else(Span::call_site, |(_, span)| *span)
    }
}

/// Whether a fragment has an operator between two operands. A signed number, a type or a whole
/// item has none.
fn is_compound(fragment: &Group) -> bool {
    let trees = Vec::from_iter(fragment.stream());
    let signs = String::from_iter(trees.iter().skip(1).filter_map(|tree| match tree {
        TokenTree::Punct(punct) => Some(punct.as_char()),
        _ => None,
    }));
    let has_operator = signs.contains(['+', '-', '*', '/', '%', '<', '>', '&', '|'])
        || ["==", "!=", ".."].iter().any(|sign| signs.contains(sign));
    has_operator && !signs.contains([';', ':'])
}

pub(crate) fn string_literal(literal: &Literal) -> Option<syn::LitStr> {
    syn::parse(TokenTree::Literal(literal.clone()).into()).ok()
}

/// Rust hands a `///` comment over as `#[doc = "..."]`. Any other `#` is a comment of the text form.
fn skip_doc_comment(hash: Span, rest: &mut impl Iterator<Item = TokenTree>) -> Result<(), Errors> {
    let next = rest.find(|tree| !matches!(tree, TokenTree::Punct(bang) if *bang == '!'));
    let text = match next {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Bracket => {
            if group.stream().into_iter().next().is_some_and(|name| name.to_string() == "doc") {
                return Ok(());
            }
            "settings go before `webnn_graph` [syntax]"
        }
        _ => {
            "Rust does not read `#` comments [syntax]\n\
             help: write `//`, or pass the graph as a string: `wg!(r#\"...\"#)`"
        }
    };
    Err(Errors::at(hash, text))
}
