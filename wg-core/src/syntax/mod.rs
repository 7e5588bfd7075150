//! Text to a spanned syntax tree.

mod assignments;
mod balance;
mod children;
mod expressions;
mod flat;
pub(crate) mod habits;
mod imports;
mod items;
mod misleading;
mod outline;
pub(crate) mod settings;
mod shortcuts;
mod slips;
pub(crate) mod spelling;
pub(crate) mod tree;
mod usual;
pub(crate) mod walk;
mod words;

use pest::Parser;

pub(crate) use self::grammar::Rule;
use self::outline::Reader;
use self::tree::{Expr, File};
pub(crate) use self::words::{DefinedNames, Word};
use crate::diagnostic::limits::check_length;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::library;
use crate::source::{FileId, Span};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tokens.pest"]
    #[grammar = "syntax/flat.pest"]
    #[grammar = "syntax/grammar.pest"]
    pub(crate) struct Grammar;
}

type Pair<'a> = pest::iterators::Pair<'a, Rule>;
type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;
type Parsed<T> = Result<T, Diagnostic>;

/// One file's text.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub file: FileId,
    pub all: &'a str,
}

impl<'a> Text<'a> {
    /// Where `part`, a slice of this text, is.
    pub(crate) fn span(self, part: &str) -> Span {
        self.file.span_of(part, self.all)
    }

    pub(crate) fn at(self, span: Span) -> &'a str {
        &self.all[span.range()]
    }

    /// The tree of a flat graph, in which every word is whole. `None` for any other text.
    pub(crate) fn parse_flat(self) -> Option<File<'a>> {
        check_length(self.all.len() as u64).ok()?;
        flat::file(self, grammar::Grammar::parse(Rule::flat_file, self.all).ok()?)
    }

    /// Reads all that can be read and reports the rest. `Err` is a fault that stops all reading.
    ///
    /// No string with braces gives any of the names `unmade`.
    pub(crate) fn parse_graph(self, unmade: &[String], report: &mut Report) -> Parsed<File<'a>> {
        self.parse_file(Rule::graph_file, unmade, report)
    }

    /// [`parse_graph`](Self::parse_graph) for a file that a `use` names.
    pub(crate) fn parse_used(self, report: &mut Report) -> Parsed<File<'a>> {
        slips::Slips(self)
            .used_graph()
            .map_or_else(|| self.parse_file(Rule::used_file, &[], report), Err)
    }

    /// These functions of `std::nn`, as if they were all of it.
    pub(crate) fn parse_library(functions: &[&'a str], report: &mut Report) -> Parsed<File<'a>> {
        let text = Self { file: FileId::LIBRARY, all: library::TEXT };
        let (mut defined, mut parsed) = (DefinedNames::default(), Vec::new());
        defined.namespaces.push(library::NAMESPACE);
        for code in functions {
            let pairs = text.pairs(Rule::function, code)?;
            defined.learn(&pairs);
            parsed.extend(pairs);
        }
        let mut reader = Reader::new(text, &defined, report);
        let mut file = reader.file(text.pairs(Rule::used_file, &text.all[..0])?, false)?;
        for pair in parsed {
            let span = reader.span(&pair);
            file.items.push(reader.item(pair, items::Context::Used, span)?.0);
        }
        Ok(File { defined, ..file })
    }

    /// The `///` comment above the line that has `offset`, without its slashes.
    pub(crate) fn comment_above(self, offset: usize) -> String {
        let above = &self.all[..self.all[..offset].rfind('\n').unwrap_or(0)];
        let lines = above.lines().rev().map_while(|line| line.trim().strip_prefix("///"));
        let mut lines = Vec::from_iter(lines.map(|line| line.strip_prefix(' ').unwrap_or(line)));
        lines.reverse();
        lines.join("\n")
    }

    /// Whether it is meant for a file that a `use` names, and not for a graph.
    pub(crate) fn is_library(self) -> bool {
        let slips = slips::Slips(self);
        matches!(slips.found(0), "fn" | "use") && slips.header_after(0).is_none()
    }

    /// `value`, a part of this text, as a `set` on a graph that defines these names.
    pub(crate) fn parse_setting(
        self,
        value: &'a str,
        defined: &DefinedNames,
        report: &mut Report,
    ) -> Parsed<Expr<'a>> {
        Reader::new(self, defined, report).setting_value(self.pairs(Rule::setting_value, value)?)
    }

    fn parse_file(self, rule: Rule, unmade: &[String], report: &mut Report) -> Parsed<File<'a>> {
        let pairs = self.pairs(rule, self.all)?;
        let (defined, mut slips) = (DefinedNames::of(&pairs, unmade), report.alike());
        let mut reader = Reader::new(self, &defined, &mut slips);
        let file = reader.file(pairs, rule == Rule::graph_file);
        let unclosed_body = reader.unclosed_body;
        if !report.is_unseen && self.all.contains("/*") && (slips.has_errors() || !defined.has("/"))
        {
            slips::Slips(self).refuse_block_comment()?;
        }
        if !report.is_unseen && file.is_ok() && slips.has_errors() {
            self.check_balance(rule, &slips, unclosed_body)?;
        }
        report.absorb(slips);
        let file = file?;
        Ok(File { defined, ..file })
    }

    /// The rule matches any text, so only a limit inside pest can refuse `part`.
    fn pairs(self, rule: Rule, part: &'a str) -> Parsed<Pairs<'a>> {
        check_length(part.len() as u64)?;
        grammar::Grammar::parse(rule, part).map_err(|error| {
            let cause = error.variant.message();
            Diagnostic::new(Code::Limit, format!("the parser gave up: {cause}"))
        })
    }

    fn comments(self, pairs: &Pairs) -> Vec<Span> {
        // Looking for one character is much quicker than for two.
        if !(self.all.contains('#') || self.all.contains('/') && self.all.contains("//")) {
            return Vec::new();
        }
        let comments = pairs.clone().flatten().filter(|pair| pair.as_rule() == Rule::comment);
        comments.map(|comment| self.span(comment.as_str())).collect()
    }

    /// The tokens from `offset` on, comments included. Each is read on demand.
    pub(crate) fn lex(self, mut offset: usize) -> impl Iterator<Item = Lexeme<'a>> {
        std::iter::from_fn(move || {
            let rest = self.all[offset..].trim_start_matches([' ', '\n', '\r', '\t']);
            let pair = grammar::Grammar::parse(Rule::token, rest).ok()?.next()?;
            let span = self.span(pair.as_str());
            offset = span.end;
            Some(Lexeme { rule: pair.as_rule(), text: pair.as_str(), span })
        })
    }
}

/// A token and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Lexeme<'a> {
    pub rule: Rule,
    pub text: &'a str,
    pub span: Span,
}
