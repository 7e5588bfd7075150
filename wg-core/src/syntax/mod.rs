//! Text to a spanned syntax tree.

mod build;
mod prescan;
mod slips;
pub(crate) mod spelling;
pub(crate) mod tree;

use pest::Parser;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::span::Span;

pub(crate) use grammar::Rule;
pub(crate) use prescan::{check_length, too_deep};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(crate) struct Grammar;
}

pub(crate) const BLOCKS: [&str; 4] = ["inputs", "consts", "nodes", "outputs"];

type Pair<'a> = pest::iterators::Pair<'a, Rule>;
type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

/// Reads all that can be read and reports the rest. `Err` is a fault that stops all reading.
pub(crate) fn parse<'a>(text: &'a str, report: &mut Report) -> Result<tree::File<'a>, Diagnostic> {
    prescan::check(text)?;
    // The grammar matches any text, so only one of pest's own guards can refuse it.
    let pairs = grammar::Grammar::parse(Rule::file, text).map_err(|error| {
        let cause = error.variant.message();
        Diagnostic::new(Code::Limit, format!("the parser gave up: {cause}"))
    })?;
    Ok(build::file(text, pairs, report))
}

/// A token and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Lexeme<'a> {
    pub rule: Rule,
    pub text: &'a str,
    pub span: Span,
}

/// The tokens of any text from `offset` on, comments included. Each is read on demand.
pub(crate) fn lex(text: &str, mut offset: usize) -> impl Iterator<Item = Lexeme<'_>> {
    std::iter::from_fn(move || {
        let rest = text[offset..].trim_start_matches([' ', '\n', '\r', '\t']);
        let pair = grammar::Grammar::parse(Rule::token, rest).ok()?.next()?;
        let span = Span::of_slice(pair.as_str(), text);
        offset = span.end;
        Some(Lexeme { rule: pair.as_rule(), text: pair.as_str(), span })
    })
}

fn span_of(pair: &Pair) -> Span {
    let span = pair.as_span();
    Span::new(span.start(), span.end())
}
