//! Turns pest's pairs into the syntax tree, leaving out each item that holds a slip.

use std::borrow::Cow;
use std::collections::HashSet;

use super::slips::Slips;
use super::spelling::{is_bare_name, unquote};
use super::tree::{
    Annotation, Call, Declaration, Digits, Expr, File, Header, Name, Output, Statement, Target,
    Type,
};
use super::{Pair, Pairs, Rule, span_of};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::FileId;
use crate::source::Span;

type Built<T> = Result<T, Diagnostic>;

pub(super) fn file<'a>(text: &'a str, pairs: Pairs<'a>, report: &mut Report) -> Built<File<'a>> {
    let mut builder = Builder {
        text,
        slips: Slips::new(text),
        report,
        file: File::default(),
        unquoted_names: HashSet::new(),
        skipped_to: 0,
    };
    builder.graph(pairs)?;
    Ok(builder.file)
}

struct Builder<'a, 'r> {
    text: &'a str,
    slips: Slips<'a>,
    report: &'r mut Report,
    file: File<'a>,
    /// Words that need quotes; each is reported once.
    unquoted_names: HashSet<&'a str>,
    /// Where the last item that was left out ends.
    skipped_to: usize,
}

/// The children of a pair, with a look at the next one.
struct Children<'a> {
    next: Option<Pair<'a>>,
    rest: Pairs<'a>,
    parent: Span,
    /// Where the child that was taken last ends.
    last: usize,
}

impl<'a> Children<'a> {
    fn of(pair: Pair<'a>) -> Self {
        let parent = span_of(&pair);
        let mut rest = pair.into_inner();
        let next = rest.next();
        Self { next, rest, parent, last: parent.start }
    }

    fn next(&mut self) -> Option<Pair<'a>> {
        let pair = std::mem::replace(&mut self.next, self.rest.next())?;
        self.last = span_of(&pair).end;
        Some(pair)
    }

    fn next_if(&mut self, rule: Rule) -> Option<Pair<'a>> {
        match &self.next {
            Some(pair) if pair.as_rule() == rule => self.next(),
            _ => None,
        }
    }

    fn is_empty(&self) -> bool {
        self.next.is_none()
    }
}

impl<'a> Builder<'a, '_> {
    fn graph(&mut self, pairs: Pairs<'a>) -> Built<()> {
        let mut end: Option<Span> = None;
        let mut has_excess = false;
        // After a slip in the outline, a missing last brace is only its echo.
        let mut is_sound = true;
        let mut outputs_span = None;
        let closes_twice =
            pairs.clone().filter(|pair| pair.as_rule() == Rule::graph_end).count() > 1;
        for pair in pairs {
            let (rule, span) = (pair.as_rule(), span_of(&pair));
            if rule == Rule::EOI {
                break;
            }
            if let Some(end) = end
                && !has_excess
            {
                self.report.add(self.slips.after_graph_end(end, &pair, closes_twice));
                has_excess = true;
            }
            match rule {
                Rule::header => {
                    self.file.header = self.item(pair, Self::header)?;
                    is_sound = self.file.header.is_some();
                }
                Rule::graph_end => end = Some(span),
                Rule::no_block if end.is_some() => self.skip(span),
                Rule::no_block => {
                    self.report.add(self.slips.explain(&pair, span));
                    self.skip(span);
                    is_sound = false;
                }
                _ => is_sound &= self.block(pair)?,
            }
            if rule == Rule::outputs {
                outputs_span = Some(span);
            }
        }
        if end.is_none() && is_sound {
            self.report.add(self.slips.unclosed_graph());
        }
        self.file.outputs_span = outputs_span.or(end).unwrap_or_default();
        Ok(())
    }

    /// Returns whether the block is closed.
    fn block(&mut self, block: Pair<'a>) -> Built<bool> {
        let (kind, span) = (block.as_rule(), span_of(&block));
        for pair in block.into_inner() {
            match pair.as_rule() {
                Rule::declaration => {
                    let declaration = self.item(pair, Self::declaration)?;
                    match kind {
                        Rule::inputs => self.file.inputs.extend(declaration),
                        _ => self.file.consts.extend(declaration),
                    }
                }
                Rule::statement => {
                    let statement = self.item(pair, Self::statement)?;
                    self.file.statements.extend(statement);
                }
                Rule::output => {
                    let output = self.item(pair, Self::output)?;
                    self.file.outputs.extend(output);
                }
                Rule::no_closing_brace => {
                    // A broken item with a `{` in it may have taken the brace for its own.
                    let between = &self.text[self.skipped_to.max(span.start)..span.end];
                    if !between.trim().is_empty() || self.text[..self.skipped_to].ends_with(';') {
                        self.report.add(self.slips.explain(&pair, span));
                    }
                    return Ok(false);
                }
                _ => {
                    self.report.add(self.slips.explain(&pair, span));
                    self.skip(span_of(&pair));
                }
            }
        }
        Ok(true)
    }

    /// Reports a slip and goes on without the item. `Err` is a limit, past which nothing was read.
    fn item<T>(
        &mut self,
        pair: Pair<'a>,
        build: fn(&mut Self, &mut Children<'a>) -> Built<T>,
    ) -> Built<Option<T>> {
        let mut children = Children::of(pair);
        let built = build(self, &mut children).and_then(|item| {
            // The item itself is whole, so it is still worth checking.
            let last = children.last;
            if let Some(slip) = children.next_if(Rule::no_semicolon) {
                self.report.add(self.slips.missing_semicolon(last, &slip));
            }
            self.finish(&mut children).map(|()| item)
        });
        match built {
            Err(error) if error.kind() == Code::Limit => return Err(error),
            Err(_) => self.skip(children.parent),
            Ok(_) => {}
        }
        Ok(self.report.take(built))
    }

    /// Notes all that could be a name, bare or quoted. Too many does no harm.
    fn skip(&mut self, span: Span) {
        self.skipped_to = span.end;
        let text = &self.text[span.range()];
        let bare = text.split(|c: char| c.is_whitespace() || "()[]{},;:=".contains(c));
        let bare = bare.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()));
        self.file.skipped_names.extend(bare.chain(text.split('"').skip(1).step_by(2)));
    }

    /// The next child if it has one of `rules`. Any other is a slip that stands in its place.
    fn expect(&self, children: &mut Children<'a>, rules: &[Rule]) -> Built<Pair<'a>> {
        match children.next() {
            Some(pair) if rules.contains(&pair.as_rule()) => Ok(pair),
            Some(slip) => Err(self.slips.explain(&slip, children.parent)),
            None => Err(self.slips.incomplete(children.parent)),
        }
    }

    fn finish(&self, children: &mut Children<'a>) -> Built<()> {
        match children.next() {
            Some(slip) => Err(self.slips.explain(&slip, children.parent)),
            None => Ok(()),
        }
    }

    fn header(&mut self, children: &mut Children<'a>) -> Built<Header<'a>> {
        Ok(Header {
            title: self.next_name(children)?,
            version: digits(&self.expect(children, &[Rule::version])?),
            quantized: children.next_if(Rule::quantized).is_some(),
        })
    }

    fn declaration(&mut self, children: &mut Children<'a>) -> Built<Declaration<'a>> {
        let name = self.next_name(children)?;
        let ty = self.expect(children, &[Rule::tensor_type])?;
        let ty = self.tensor_type(ty)?;
        let mut annotations = Vec::new();
        while let Some(pair) = children.next_if(Rule::annotation) {
            annotations.push(self.annotation(pair)?);
        }
        Ok(Declaration { name, ty, annotations })
    }

    fn tensor_type(&mut self, pair: Pair<'a>) -> Built<Type<'a>> {
        let mut children = Children::of(pair);
        let dtype = self.next_name(&mut children)?;
        let list = self.expect(&mut children, &[Rule::list])?;
        Ok(Type { dtype, sizes: self.list(list)?, span: children.parent })
    }

    fn annotation(&mut self, pair: Pair<'a>) -> Built<Annotation<'a>> {
        let mut children = Children::of(pair);
        let marker = self.expect(&mut children, &[Rule::marker])?;
        if let Some(list) = children.next_if(Rule::byte_list) {
            let (list, span) = (digits(&list), children.parent);
            return Ok(Annotation::Bytes { list, span });
        }
        let arguments = self.expect(&mut children, &[Rule::arguments])?;
        let name = self.name(&marker)?;
        self.call(name, arguments).map(Annotation::Call)
    }

    fn statement(&mut self, children: &mut Children<'a>) -> Built<Statement<'a>> {
        let bracketed = children.next_if(Rule::targets).map(Children::of);
        let is_bracketed = bracketed.is_some();
        let mut targets = Vec::with_capacity(1);
        match bracketed {
            Some(mut inner) => {
                while !inner.is_empty() {
                    targets.push(self.target(&mut inner)?);
                }
            }
            None => targets.push(self.target(children)?),
        }
        Ok(Statement { targets, is_bracketed, value: self.expr(children)? })
    }

    fn target(&mut self, children: &mut Children<'a>) -> Built<Target<'a>> {
        let name = self.next_name(children)?;
        let assertion = match children.next_if(Rule::tensor_type) {
            Some(pair) => Some(Box::new(self.tensor_type(pair)?)),
            None => None,
        };
        Ok(Target { name, assertion })
    }

    fn output(&mut self, children: &mut Children<'a>) -> Built<Output<'a>> {
        let name = self.next_name(children)?;
        let value = if children.is_empty() { None } else { Some(self.next_name(children)?) };
        Ok(Output { name, value })
    }

    fn expr(&mut self, children: &mut Children<'a>) -> Built<Expr<'a>> {
        use Rule::{list, number, object, string, word};
        let pair = self.expect(children, &[word, number, list, string, object])?;
        Ok(match pair.as_rule() {
            Rule::number => Expr::Number(digits(&pair)),
            Rule::list => {
                let span = span_of(&pair);
                Expr::List(self.list(pair)?, span)
            }
            Rule::object => self.object(pair)?,
            _ => {
                let name = self.name(&pair)?;
                match children.next_if(Rule::arguments) {
                    Some(arguments) => Expr::Call(Box::new(self.call(name, arguments)?)),
                    None => Expr::Name(name),
                }
            }
        })
    }

    /// Runs `read` until the brackets are empty.
    fn inside(
        &mut self,
        brackets: Pair<'a>,
        mut read: impl FnMut(&mut Self, &mut Children<'a>) -> Built<()>,
    ) -> Built<()> {
        let mut children = Children::of(brackets);
        while !children.is_empty() {
            read(self, &mut children)?;
        }
        Ok(())
    }

    fn list(&mut self, pair: Pair<'a>) -> Built<Vec<Expr<'a>>> {
        let mut items = Vec::new();
        self.inside(pair, |this, children| {
            match children.next_if(Rule::naturals) {
                Some(naturals) => items.extend(naturals.as_str().split(',').map(|item| {
                    let text = item.trim_ascii_start();
                    Expr::Number(Digits { text, span: FileId::MAIN.span_of(text, this.text) })
                })),
                None => items.push(this.expr(children)?),
            }
            Ok(())
        })?;
        Ok(items)
    }

    fn object(&mut self, pair: Pair<'a>) -> Built<Expr<'a>> {
        let (span, mut entries) = (span_of(&pair), Vec::new());
        self.inside(pair, |this, children| {
            let key = this.next_name(children)?;
            let entry = this.expect(children, &[Rule::entry])?;
            entries.push((key, this.expr(&mut Children::of(entry))?));
            Ok(())
        })?;
        Ok(Expr::Object(entries, span))
    }

    fn call(&mut self, name: Name<'a>, arguments: Pair<'a>) -> Built<Call<'a>> {
        let span = name.span.to(span_of(&arguments));
        let (mut positional, mut named) = (Vec::with_capacity(2), Vec::new());
        self.inside(arguments, |this, children| {
            match (this.expr(children)?, children.next_if(Rule::assigned)) {
                (Expr::Name(key), Some(value)) => {
                    named.push((key, this.expr(&mut Children::of(value))?));
                }
                (operand, _) => positional.push(operand),
            }
            Ok(())
        })?;
        Ok(Call { name, positional, named, span })
    }

    fn next_name(&mut self, children: &mut Children<'a>) -> Built<Name<'a>> {
        let pair = self.expect(children, &[Rule::word, Rule::string])?;
        self.name(&pair)
    }

    fn name(&mut self, pair: &Pair<'a>) -> Built<Name<'a>> {
        let (rule, span) = (pair.as_rule(), span_of(pair));
        let written = &self.text[span.range()];
        if rule == Rule::word && !is_bare_name(written) && self.unquoted_names.insert(written) {
            self.report.add(self.slips.needs_quotes(span));
            self.file.skipped_names.push(written);
        }
        let is_quoted = rule == Rule::string;
        let text = if is_quoted { unquote(written, span.start)? } else { Cow::Borrowed(written) };
        Ok(Name { text, span, is_quoted })
    }
}

fn digits<'a>(pair: &Pair<'a>) -> Digits<'a> {
    Digits { text: pair.as_str(), span: span_of(pair) }
}
