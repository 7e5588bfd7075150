//! Text to a spanned syntax tree.

mod build;
mod slips;
pub(crate) mod spelling;
pub(crate) mod tree;

use pest::Parser;

use crate::diagnostic::limits::check_length;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::FileId;
use crate::source::Span;

pub(crate) use grammar::Rule;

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
    check_length(text.len() as u64)?;
    // The grammar matches any text, so only a limit that the program has set in pest can refuse it.
    let pairs = grammar::Grammar::parse(Rule::file, text).map_err(|error| {
        let cause = error.variant.message();
        Diagnostic::new(Code::Limit, format!("the parser gave up: {cause}"))
    })?;
    if pairs.clone().all(|pair| pair.as_rule() != Rule::graph_end) {
        check_strings_end(text)?;
    }
    build::file(text, pairs, report)
}

/// A missing quote pairs up all later ones wrongly, so no other error would make sense.
fn check_strings_end(text: &str) -> Result<(), Diagnostic> {
    let mut first_to_cross_a_line = None;
    for pair in grammar::Grammar::parse(Rule::strings, text).into_iter().flatten() {
        let start = span_of(&pair).start;
        match pair.as_rule() {
            Rule::string if pair.as_str().contains('\n') => {
                first_to_cross_a_line.get_or_insert(start);
            }
            Rule::endless_string => {
                let quote = first_to_cross_a_line.unwrap_or(start);
                let error = Diagnostic::new(Code::Syntax, "this string has no closing `\"`");
                return Err(error.at(FileId::MAIN.span(quote, quote + 1)));
            }
            _ => {}
        }
    }
    Ok(())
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
        let span = FileId::MAIN.span_of(pair.as_str(), text);
        offset = span.end;
        Some(Lexeme { rule: pair.as_rule(), text: pair.as_str(), span })
    })
}

fn span_of(pair: &Pair) -> Span {
    let span = pair.as_span();
    FileId::MAIN.span(span.start(), span.end())
}
