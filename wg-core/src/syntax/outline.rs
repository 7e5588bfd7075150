//! Turns the whole grammar's pairs into the syntax tree: here the outline of a file, and names.

use std::collections::HashSet;

use super::assignments::BlockVariables;
use super::children::Children;
use super::items::Context;
use super::slips::Slips;
use super::spelling::is_bare_name;
use super::tree::{Expr, File, Header, Name, Piece, Template};
use super::{DefinedNames, Pair, Pairs, Parsed, Rule, Text};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::Span;

pub(super) struct Reader<'a, 'r> {
    pub text: Text<'a>,
    pub slips: Slips<'a>,
    pub defined: &'r DefinedNames<'r>,
    pub report: &'r mut Report,
    pub warnings: Vec<Diagnostic>,
    pub block_variables: BlockVariables<'a>,
    /// The names that are being read are of variables, which take no quotes.
    names_a_variable: bool,
    skipped_names: Vec<&'a str>,
    /// Words that need quotes; each is reported once.
    unquoted_names: HashSet<&'a str>,
    /// Where the last item that was left out ends.
    pub skipped_to: usize,
    /// The first block whose brace is missing. The graph's may then seem to be.
    pub unclosed_body: Option<Span>,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub(super) fn new(
        text: Text<'a>,
        defined: &'r DefinedNames<'r>,
        report: &'r mut Report,
    ) -> Self {
        Self {
            text,
            slips: Slips(text),
            defined,
            report,
            warnings: Vec::new(),
            block_variables: BlockVariables::default(),
            names_a_variable: false,
            skipped_names: Vec::new(),
            unquoted_names: HashSet::new(),
            skipped_to: 0,
            unclosed_body: None,
        }
    }

    pub(super) fn file(&mut self, pairs: Pairs<'a>, is_graph: bool) -> Parsed<File<'a>> {
        let (comments, mut header, mut items) = (self.text.comments(&pairs), None, Vec::new());
        let (mut end, mut has_excess): (Option<Span>, _) = (None, false);
        // After a slip in the outline, a missing last brace is only its echo.
        let mut is_sound = is_graph;
        let closes_twice =
            pairs.clone().filter(|pair| pair.as_rule() == Rule::graph_end).count() > 1;
        let mut children = Children::new(self.text.all, pairs);
        while let Some((rule, pair)) =
            children.next_with_rule().filter(|(rule, _)| *rule != Rule::EOI)
        {
            let span = self.span(&pair);
            if let (Some(end), false) = (end, has_excess) {
                self.slips.refuse_second_graph(span.start)?;
                self.report.add(self.slips.after_graph_end(end, &pair, closes_twice));
                has_excess = true;
            }
            match rule {
                Rule::header => {
                    self.slips.refuse_items_above_header(span.start)?;
                    let read = self.header(&mut Children::of(pair));
                    header = self.recover(read, span)?;
                    is_sound = header.is_some();
                }
                Rule::graph_end => end = Some(span),
                Rule::no_section if end.is_some() => self.skip(span),
                Rule::no_section => {
                    self.report.add(self.slips.not_a_section(span.start, is_graph));
                    self.skip(span);
                    is_sound = false;
                }
                _ => {
                    let context = if is_graph { Context::Graph } else { Context::Used };
                    items.push(self.item(pair, context, span)?.0);
                }
            }
        }
        if end.is_none() && is_sound && self.unclosed_body.is_none() {
            self.report.add(self.slips.unclosed_graph());
            self.unclosed_body = Some(self.text.span(self.text.all));
        }
        super::settings::read(&items, self.report);
        self.warnings.extend(self.text.settings_in(&comments));
        Ok(File {
            warnings: std::mem::take(&mut self.warnings),
            text: self.text,
            is_library: !is_graph,
            header,
            sections: super::tree::section_indices(&items),
            items,
            end,
            comments,
            defined: DefinedNames::default(),
            skipped_names: std::mem::take(&mut self.skipped_names),
        })
    }

    pub(super) fn setting_value(mut self, pairs: Pairs<'a>) -> Parsed<Expr<'a>> {
        let mut children = Children::new(self.text.all, pairs);
        let value = self.next_expr(&mut children)?;
        self.expect(&mut children, &[Rule::EOI]).map(|_| value)
    }

    fn header(&mut self, children: &mut Children<'a>) -> Parsed<Header<'a>> {
        let header = Header {
            title: self.text.string(self.expect(children, &[Rule::string])?.as_str())?,
            version: self.text.digits(self.expect(children, &[Rule::version])?.as_str()),
            quantized: children.next_if(Rule::quantized).is_some(),
        };
        self.finish(children).map(|()| header)
    }

    pub(super) fn span(&self, pair: &Pair) -> Span {
        self.text.span(pair.as_str())
    }

    /// Reports a slip and goes on without the item. `Err` is a limit, past which nothing was read.
    pub(super) fn recover<T>(&mut self, read: Parsed<T>, item: Span) -> Parsed<Option<T>> {
        match read {
            Err(error) if error.kind() == Code::Limit => return Err(error),
            Err(_) => self.skip(item),
            Ok(_) => {}
        }
        Ok(self.report.take(read))
    }

    /// Notes all that could be a name, bare or quoted. Too many does no harm.
    pub(super) fn skip(&mut self, span: Span) {
        self.skipped_to = span.end;
        let text = self.text.at(span);
        let bare = text.split(|c: char| c.is_whitespace() || "()[]{},;:=+-*".contains(c));
        let bare = bare.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()));
        self.skipped_names.extend(bare.chain(text.split('"').skip(1).step_by(2)));
    }

    /// The next child if it has one of `rules`. Any other is a slip that stands in its place.
    pub(super) fn expect(&self, children: &mut Children<'a>, rules: &[Rule]) -> Parsed<Pair<'a>> {
        let parent = self.text.span(children.parent);
        match children.next_with_rule() {
            Some((rule, pair)) if rules.contains(&rule) => Ok(pair),
            Some((_, slip)) => Err(self.slips.explain(&slip, parent)),
            None => Err(Diagnostic::new(Code::Syntax, "this is incomplete").at(parent)),
        }
    }

    pub(super) fn finish(&self, children: &mut Children<'a>) -> Parsed<()> {
        if children.is_empty() { Ok(()) } else { self.expect(children, &[]).map(drop) }
    }

    pub(super) fn next_name(&mut self, children: &mut Children<'a>) -> Parsed<Name<'a>> {
        let pair =
            self.expect(children, &[Rule::new_name, Rule::word, Rule::hyphenated, Rule::string])?;
        match pair.as_str() {
            written if written.starts_with('"') => self.string(written),
            written => Ok(self.word(written)),
        }
    }

    /// Reads something that names variables, parameters or a function.
    pub(super) fn naming<T>(
        &mut self,
        children: &mut Children<'a>,
        read: fn(&mut Self, &mut Children<'a>) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.names_a_variable, true);
        let read = read(self, children);
        self.names_a_variable = outer;
        read
    }

    pub(super) fn word(&mut self, written: &'a str) -> Name<'a> {
        if !is_bare_name(written) && self.unquoted_names.insert(written) {
            let span = self.text.span(written);
            self.report.add(match self.names_a_variable {
                true => self.slips.needs_respelling(span),
                false => self.slips.needs_quotes(span),
            });
            // Where it is used, a hyphen reads as a minus.
            self.skipped_names.extend(written.split('-').chain([written]));
        }
        self.text.word(written)
    }

    pub(super) fn string(&mut self, written: &'a str) -> Parsed<Name<'a>> {
        let mut name = self.text.string(written)?;
        if name.text.contains(['{', '}']) {
            name.template = Some(Box::new(self.template(written)));
        }
        Ok(name)
    }

    /// Nothing is reported, since the string may turn out to be plain.
    fn template(&mut self, written: &'a str) -> Template<'a> {
        let inside = super::spelling::inside_quotes(written);
        let mut children = Children::new(inside, self.text.pairs(Rule::template, inside)?);
        let (mut pieces, mut unreported) = (Vec::new(), Report::default());
        let mut reader = Reader::new(self.text, self.defined, &mut unreported);
        while let Some(rule) = children.peek() {
            let pair = self.expect(&mut children, &[Rule::text, Rule::brace, Rule::expression])?;
            pieces.push(match rule {
                Rule::text => Piece::Text(self.text.unescape(pair.as_str())?),
                Rule::brace => Piece::Text(pair.as_str()[..1].into()),
                _ => Piece::Hole(reader.expr(pair)?),
            });
        }
        match unreported.has_errors() {
            true => Err(self.slips.not_a_hole(self.text.span(inside))),
            false => Ok(pieces),
        }
    }
}
