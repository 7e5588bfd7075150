//! Turns a macro's tokens back into graph text, without looking at their positions.

use std::collections::HashMap;
use std::ops::Range;

use proc_macro::{Delimiter, Group, Literal, Punct, Spacing, Span, TokenTree};
use wg_core::compiler::{Code, Message, quote};

use crate::input::flatten;
use crate::messages::Errors;

/// Text, and the token that each part of it came from.
#[derive(Default)]
pub(crate) struct Tokens {
    pub text: String,
    /// By the offset at which each token starts.
    spans: Vec<(usize, Span)>,
    /// The `///` comments before a token, by its place among `spans`.
    docs: HashMap<usize, Vec<String>>,
    /// How a string was written, if the text has it otherwise. Likewise by its place.
    respelled: HashMap<usize, String>,
    last: Last,
}

/// One of Rust's tokens.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub start: usize,
    /// As the graph's text has it.
    pub text: &'a str,
    pub written: &'a str,
    pub span: Span,
}

/// The kind of token that the text ends with.
#[derive(Default, PartialEq)]
enum Last {
    #[default]
    Punctuation,
    Word,
    /// A literal that is not part of a name.
    Literal,
}

/// A group that is being read, and how it closes.
type Open = (std::vec::IntoIter<TokenTree>, Option<(char, Span)>);

impl Tokens {
    pub(crate) fn new(trees: Vec<TokenTree>) -> Result<Self, Errors> {
        let mut tokens = Self::default();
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
                    let comment = doc_comment(hash.span(), trees)?;
                    tokens.docs.entry(tokens.spans.len()).or_default().extend(comment);
                }
                Some(TokenTree::Punct(punct)) => tokens.punctuation(punct.as_char(), punct.span()),
                Some(TokenTree::Group(group)) => {
                    let brackets = match group.delimiter() {
                        Delimiter::Parenthesis => Some(('(', ')')),
                        Delimiter::Bracket => Some(('[', ']')),
                        Delimiter::Brace => Some(('{', '}')),
                        // A `macro_rules!` fragment such as `$n:expr` is one operand.
                        Delimiter::None if tokens.stands_alone(trees.as_slice().first()) => None,
                        Delimiter::None => {
                            let is_left_operand = is_choice(&group) && goes_on(trees.as_slice());
                            (is_left_operand || is_compound(&group)).then_some(('(', ')'))
                        }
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
            let text = quote(&string.value()) + string.suffix();
            self.respelled.insert(self.spans.len(), std::mem::replace(&mut written, text));
        }
        let is_in_name = self.text.ends_with(['.', '/', '$']);
        self.word(&written, span);
        if !is_in_name {
            self.last = Last::Literal;
        }
    }

    /// The token that the byte at `offset` belongs to.
    pub(crate) fn span_at(&self, offset: usize) -> Span {
        self.spans.get(self.index_at(offset)).map_or_else(Span::call_site, |(_, span)| *span)
    }

    fn index_at(&self, offset: usize) -> usize {
        self.spans.partition_point(|(start, _)| *start <= offset).saturating_sub(1)
    }

    fn token(&self, index: usize) -> Option<Token<'_>> {
        let &(start, span) = self.spans.get(index)?;
        let end = self.spans.get(index + 1).map_or(self.text.len(), |(next, _)| *next);
        let text = self.text[start..end].trim_end();
        Some(Token { start, text, written: self.respelled.get(&index).map_or(text, |w| w), span })
    }

    /// The tokens that these bytes belong to.
    pub(crate) fn within(&self, bytes: Range<usize>) -> impl Iterator<Item = Token<'_>> {
        let onward = (self.index_at(bytes.start)..).map_while(|index| self.token(index));
        onward.take_while(move |token| token.start < bytes.end)
    }

    pub(crate) fn has_docs(&self) -> bool {
        !self.docs.is_empty()
    }

    /// The lines of the `///` comment on the item whose name is at `offset`.
    pub(crate) fn docs_of_item_at(&self, offset: usize) -> &[String] {
        let name = self.index_at(offset);
        let before = name.checked_sub(1).and_then(|index| self.token(index));
        let has_keyword = before.is_some_and(|token| matches!(token.text, "fn" | "let" | "const"));
        self.docs.get(&(name - usize::from(has_keyword))).map_or(&[], Vec::as_slice)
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

/// Whether a fragment is an `if` that gives a value. At the start of an item it would end the item.
fn is_choice(fragment: &Group) -> bool {
    let is_word =
        |tree: &TokenTree, word| matches!(tree, TokenTree::Ident(own) if own.to_string() == word);
    let trees = flatten(fragment.stream());
    let [first, .., otherwise, TokenTree::Group(last)] = &trees[..] else { return false };
    let ends_a_statement = |tree| matches!(tree, TokenTree::Punct(end) if end == ';');
    is_word(first, "if")
        && is_word(otherwise, "else")
        && !last.stream().into_iter().last().is_none_or(ends_a_statement)
}

/// Whether an operator or an index comes next.
fn goes_on(rest: &[TokenTree]) -> bool {
    match rest.first() {
        Some(TokenTree::Punct(punct)) => !",;#".contains(punct.as_char()),
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Bracket,
        _ => false,
    }
}

pub(crate) fn string_literal(literal: &Literal) -> Option<syn::LitStr> {
    syn::parse(TokenTree::Literal(literal.clone()).into()).ok()
}

/// Rust hands a `///` comment over as `#[doc = "..."]`. Any other `#` is a comment of the text form.
fn doc_comment(
    hash: Span,
    rest: &mut impl Iterator<Item = TokenTree>,
) -> Result<Option<String>, Errors> {
    let next = rest.find(|tree| !matches!(tree, TokenTree::Punct(bang) if *bang == '!'));
    let message = match next {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Bracket => {
            match &flatten(group.stream())[..] {
                [name, _, TokenTree::Literal(line)] if name.to_string() == "doc" => {
                    return Ok(string_literal(line).map(|line| line.value()));
                }
                [name, ..] if name.to_string() == "doc" => return Ok(None),
                _ => Message::new(Code::Syntax, "settings go before `webnn_graph`"),
            }
        }
        _ => Message::new(Code::Syntax, "Rust does not read `#` comments")
            .advise("write `//`, or pass the graph as a string: `wg!(r#\"...\"#)`"),
    };
    Err(Errors::about(hash, &message))
}
