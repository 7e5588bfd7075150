//! Reads items, and refuses those that do not belong where they stand.

use super::children::Children;
use super::habits::JUMPS;
use super::outline::Reader;
use super::slips::{DECLARATION, OUTPUT, STATEMENT, error};
use super::tree::{
    Annotation, Assignment, Body, Conditional, Declaration, Entry, Expr, Function, Item, ItemKind,
    Output, Pattern, Repetition, Section, Sign, Target, TestBlock, Type,
};
use super::{Pair, Parsed, Rule};
use crate::diagnostic::{Diagnostic, Quoted};
use crate::source::Span;

/// What a body is the body of. An `if` or a `for` among items passes it on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Graph,
    /// A file that a `use` names.
    Used,
    Section(Section),
    Test,
    /// A test's `inputs`, `consts` or `outputs`.
    Data,
    Function,
    /// An `if` or a `for` inside an expression.
    Values,
}

/// The items of a body so far.
#[derive(Default)]
pub(super) struct Items<'a> {
    pub read: Vec<Item<'a>>,
    /// The last has a slip, and what the grammar took for the next item is the rest of it.
    pub has_run_on: bool,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn body(
        &mut self,
        pair: Pair<'a>,
        context: Context,
        owner: Span,
    ) -> Parsed<Body<'a>> {
        let (span, mut children) = (self.span(&pair), Children::of(pair));
        let (mut items, opened) = (Items::default(), self.block_variables.open());
        while let Some((rule, pair)) = children.next_with_rule() {
            match rule {
                Rule::no_closing_brace => self.lacks_brace(&mut items.read, span, owner),
                Rule::usual_statement | Rule::usual_declaration => {
                    self.add_usual(pair, &mut items, context, owner)?;
                }
                _ => self.add_item(pair, &mut items, context, owner)?,
            }
        }
        self.block_variables.close(opened);
        Ok(Body { items: items.read, span })
    }

    fn lacks_brace(&mut self, items: &mut [Item], body: Span, owner: Span) {
        // A broken item with a `{` in it may have taken the brace for its own.
        let between = &self.text.all[self.skipped_to.clamp(body.start, body.end)..body.end];
        let has_own = !between.trim().is_empty() || self.text.all[..self.skipped_to].ends_with(';');
        if has_own && self.unclosed_body.is_none() {
            self.report.add(self.slips.unclosed_body(owner, body.end));
        }
        self.unclosed_body.get_or_insert(body);
        // An `if` or a `for` may have taken it, along with items that are not its own.
        if let Some(last) = items.last_mut()
            && matches!(last.kind, ItemKind::If(_) | ItemKind::For(_))
        {
            last.kind = ItemKind::Broken;
            self.skip(last.span);
        }
    }

    pub(super) fn add_item(
        &mut self,
        pair: Pair<'a>,
        items: &mut Items<'a>,
        context: Context,
        owner: Span,
    ) -> Parsed<()> {
        if items.has_run_on {
            self.skip(self.span(&pair));
            items.has_run_on = !pair.as_str().ends_with([';', '}']);
            return Ok(());
        }
        let item;
        (item, items.has_run_on) = self.item(pair, context, owner)?;
        if let Some(last) = items.read.last() {
            self.warn_of_operand_after_if(last, &item);
        }
        self.block_variables.add(&item, context, self.text);
        items.read.push(item);
        Ok(())
    }

    /// The item, and whether it has run on.
    pub(super) fn item(
        &mut self,
        pair: Pair<'a>,
        context: Context,
        owner: Span,
    ) -> Parsed<(Item<'a>, bool)> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let last = pair.clone().into_inner().next_back().map(|last| last.as_rule());
        let read = match rule {
            Rule::no_item => Err(self.slips.not_an_item(owner, span.start)),
            _ => self.item_kind(rule, &mut Children::of(pair), context),
        };
        let kind = self.recover(read, span)?;
        let ran_on = kind.is_none() && matches!(last, Some(Rule::run_on | Rule::no_semicolon));
        let item = Item { kind: kind.unwrap_or(ItemKind::Broken), span };
        Ok((item, ran_on))
    }

    fn item_kind(
        &mut self,
        rule: Rule,
        children: &mut Children<'a>,
        context: Context,
    ) -> Parsed<ItemKind<'a>> {
        let span = self.text.span(children.parent);
        if let Some(why) = misplaced(rule, context) {
            return Err(error(why, self.slips.token_span(span.start)));
        }
        let kind = match rule {
            Rule::section => return self.section(children, context),
            Rule::settings => return self.settings(children),
            Rule::function => return self.function(children).map(ItemKind::Function),
            Rule::test => return self.test(children).map(ItemKind::Test),
            Rule::conditional => return self.conditional(children, context).map(ItemKind::If),
            Rule::repetition => return self.repetition(children, context).map(ItemKind::For),
            Rule::import => ItemKind::Import(Box::new(self.import(children)?)),
            Rule::binding => {
                let pattern = self.naming(children, Self::pattern)?;
                ItemKind::Let(Assignment { pattern, value: self.assigned(children)? })
            }
            Rule::constant => ItemKind::Const(self.declaration(children, Section::Consts)?),
            Rule::named => self.named(children, context)?,
            _ => return self.bare(children, context),
        };
        self.end(children, matches!(kind, ItemKind::Output(_))).map(|()| kind)
    }

    /// Checks what ends an item. `is_listed` items need no `;`.
    fn end(&mut self, children: &mut Children<'a>, is_listed: bool) -> Parsed<()> {
        match children.peek() {
            Some(Rule::no_semicolon | Rule::run_on) if is_listed => Ok(()),
            // The item itself is whole, so it is still worth checking.
            Some(Rule::no_semicolon) => {
                let slip = self.expect(children, &[]).err();
                slip.into_iter().for_each(|slip| self.report.add(slip));
                Ok(())
            }
            _ => self.finish(children),
        }
    }

    fn section(&mut self, children: &mut Children<'a>, context: Context) -> Parsed<ItemKind<'a>> {
        let keyword = self.expect(children, &[Rule::section_name])?;
        let (section, span) = (Section::named(keyword.as_str()), self.span(&keyword));
        let (section, inner) = match (section, context) {
            (
                Some(section @ (Section::Inputs | Section::Consts | Section::Outputs)),
                Context::Test,
            ) => (section, Context::Data),
            (Some(section @ Section::Params), _) | (Some(section), Context::Graph) => {
                (section, Context::Section(section))
            }
            _ => {
                return Err(error(
                    "a test has only `params`, `inputs`, `consts` and `outputs`",
                    span,
                ));
            }
        };
        Ok(ItemKind::Section(section, self.next_body(children, inner)?))
    }

    pub(super) fn next_body(
        &mut self,
        children: &mut Children<'a>,
        context: Context,
    ) -> Parsed<Body<'a>> {
        let body = self.expect(children, &[Rule::body, Rule::test_body])?;
        self.body(body, context, self.text.span(children.parent))
    }

    fn function(&mut self, children: &mut Children<'a>) -> Parsed<Box<Function<'a>>> {
        let (name, mut parameters) = (self.naming(children, Self::next_name)?, Vec::new());
        let mut inner = Children::of(self.expect(children, &[Rule::parameters])?);
        while !inner.is_empty() {
            let parameter = self.naming(&mut inner, Self::next_name).map_err(|slip| {
                let has_type = self
                    .text
                    .lex(self.text.span(inner.parent).start)
                    .take(64)
                    .find(|token| matches!(token.text, ":" | ")"));
                has_type
                    .filter(|token| token.text == ":")
                    .map_or(slip, |colon| self.slips.typed_argument(colon.span))
            })?;
            let has_default = inner.peek() == Some(Rule::assigned);
            parameters
                .push((parameter, has_default.then(|| self.assigned(&mut inner)).transpose()?));
        }
        Ok(Box::new(Function {
            name,
            parameters,
            body: self.next_body(children, Context::Function)?,
        }))
    }

    fn test(&mut self, children: &mut Children<'a>) -> Parsed<Box<TestBlock<'a>>> {
        let (name, annotations) = (self.next_name(children)?, self.annotations(children)?);
        Ok(Box::new(TestBlock {
            name,
            annotations,
            body: self.next_body(children, Context::Test)?,
        }))
    }

    pub(super) fn conditional(
        &mut self,
        children: &mut Children<'a>,
        context: Context,
    ) -> Parsed<Box<Conditional<'a>>> {
        let (mut branches, mut otherwise) = (Vec::new(), None);
        while let Some(rule) = children.peek() {
            match rule {
                Rule::body => otherwise = Some(self.next_body(children, context)?),
                _ => branches.push((self.next_expr(children)?, self.next_body(children, context)?)),
            }
        }
        Ok(Box::new(Conditional { branches, otherwise, span: self.text.span(children.parent) }))
    }

    pub(super) fn repetition(
        &mut self,
        children: &mut Children<'a>,
        context: Context,
    ) -> Parsed<Box<Repetition<'a>>> {
        let (pattern, source) = (self.naming(children, Self::pattern)?, self.next_expr(children)?);
        let (body, span) = (self.next_body(children, context)?, self.text.span(children.parent));
        Ok(Box::new(Repetition { pattern, source, body, span }))
    }

    /// An item that starts with a name and a `:` or an `=`.
    fn named(&mut self, children: &mut Children<'a>, context: Context) -> Parsed<ItemKind<'a>> {
        match context {
            _ if self.block_variables.are_assigned(children.parent, self.slips) => {
                let pattern = self.pattern(children)?;
                Ok(ItemKind::Assignment(Assignment { pattern, value: self.assigned(children)? }))
            }
            Context::Section(section @ Section::Inputs) => {
                self.declaration(children, section).map(ItemKind::Input)
            }
            Context::Section(section @ Section::Consts) => {
                self.declaration(children, section).map(ItemKind::Constant)
            }
            Context::Section(Section::Outputs) => self.renamed_output(children),
            Context::Section(Section::Params) | Context::Data => self.entry(children, context),
            _ => {
                let pattern = self.pattern(children)?;
                if children.peek() != Some(Rule::assigned) && !pattern.is_bracketed {
                    let slip =
                        error("a declaration cannot stand here", self.text.span(children.parent));
                    return Err(
                        slip.advise("move it to `inputs` or `consts`, or start it with `const`")
                    );
                }
                Ok(ItemKind::Assignment(Assignment { pattern, value: self.assigned(children)? }))
            }
        }
    }

    fn entry(&mut self, children: &mut Children<'a>, context: Context) -> Parsed<ItemKind<'a>> {
        let name = match context {
            Context::Data => self.next_name(children)?,
            _ => self.naming(children, Self::next_name)?,
        };
        self.slips.refuse_colon_for_equals(name.span, self.text.span(children.parent))?;
        let assertion = match children.next_if(Rule::tensor_type) {
            Some(ty) if context == Context::Data => Some(Box::new(self.tensor_type(ty)?)),
            Some(ty) => {
                let slip =
                    error("a parameter has no type", self.slips.token_span(self.span(&ty).start));
                return Err(slip.advise("write `N = 4;` for an integer, or `X = 4.0;` for a float"));
            }
            None => None,
        };
        let (target, value) = (Target { name, assertion }, self.assigned(children)?);
        Ok(ItemKind::Entry(Box::new(Entry { target, value })))
    }

    fn renamed_output(&mut self, children: &mut Children<'a>) -> Parsed<ItemKind<'a>> {
        let name = self.next_name(children)?;
        if let Some(ty) = children.next_if(Rule::tensor_type) {
            let slip =
                error("an output has the type of its value", self.slips.trimmed(self.span(&ty)));
            return Err(slip.advise("assert the type in `nodes`, as in `y: f32[2] = relu(x);`"));
        }
        match self.assigned(children)? {
            Expr::Name(value) => {
                Ok(ItemKind::Output(Box::new(Output { name, value: Some(value) })))
            }
            other => Err(not_an_output(&other)),
        }
    }

    /// An item that is only an expression.
    fn bare(&mut self, children: &mut Children<'a>, context: Context) -> Parsed<ItemKind<'a>> {
        let span = self.text.span(children.parent);
        let expr = self
            .next_expr(children)
            .map_err(|slip| self.slips.foreign_statement(span).unwrap_or(slip))?;
        let ending = children.peek();
        if let Expr::Index(parts, _) = &expr
            && self.slips.found(expr.span().end) == "="
        {
            return Err(self.slips.assigned_item(parts[0].span(), parts[1].span()));
        }
        let is_suspect = match &expr {
            Expr::Name(name) if JUMPS.contains(&&*name.text) => !self.defined.has(&name.text),
            _ => ending.is_some(),
        };
        if is_suspect
            && let Some(slip) = self.slips.foreign_statement(span)
            && context != Context::Section(Section::Outputs)
        {
            return Err(slip);
        }
        let is_last = self.slips.found(span.end) == "}";
        let is_value = match context {
            Context::Values => is_last || children.parent.trim_end().ends_with(','),
            Context::Function => is_last,
            _ => false,
        };
        let kind = match (expr, context) {
            (Expr::Name(name), Context::Section(Section::Outputs)) => {
                ItemKind::Output(Box::new(Output { name, value: None }))
            }
            (other, Context::Section(Section::Outputs)) => return Err(not_an_output(&other)),
            (expr, _) if is_value && ending.is_some() => ItemKind::Value(expr),
            (expr @ Expr::Call(_), _) => ItemKind::Effect(expr),
            (expr, Context::Function | Context::Values) if ending.is_none() => {
                ItemKind::Effect(expr)
            }
            (expr, _) => {
                let (wanted, advice) = match context {
                    Context::Section(Section::Inputs | Section::Consts) => {
                        ("`:` and a type", DECLARATION)
                    }
                    Context::Section(Section::Params) | Context::Data => {
                        ("`=`", "write `name = value;`")
                    }
                    _ => ("`=`", STATEMENT),
                };
                let slip = match &expr {
                    Expr::Name(name) => self.slips.expected(wanted, name.span.end),
                    Expr::Chain(first, rest)
                        if matches!(**first, Expr::Name(_)) && ending.is_none() =>
                    {
                        let Sign { text, span } = rest[0].0;
                        error(format!("expected {wanted}, found `{text}`"), span)
                    }
                    _ => self
                        .finish(children)
                        .err()
                        .unwrap_or(self.slips.expected("a name", span.start)),
                };
                return Err(if slip.help().is_some() { slip } else { slip.advise(advice) });
            }
        };
        self.end(children, !matches!(kind, ItemKind::Effect(_))).map(|()| kind)
    }

    fn declaration(
        &mut self,
        children: &mut Children<'a>,
        section: Section,
    ) -> Parsed<Box<Declaration<'a>>> {
        let name = self.next_name(children)?;
        if !matches!(children.peek(), Some(Rule::tensor_type | Rule::no_type)) {
            return Err(self.slips.lacks_type("`:` and a type", name.span.end));
        }
        let ty = self.expect(children, &[Rule::tensor_type])?;
        let (ty, annotations) = (self.tensor_type(ty)?, self.annotations(children)?);
        let Some(value) = children.next_if(Rule::assigned) else {
            return Ok(Box::new(Declaration { name, ty, annotations }));
        };
        let written = value.as_str()[1..].trim();
        let marker = if written.starts_with('[') { "@values" } else { "@scalar" };
        let slip = error("a declaration has no `=`", self.text.span(&value.as_str()[..1]));
        let data = format!("{marker}({written})");
        Err(match section {
            Section::Inputs => {
                slip.advise(format_args!("move it to `consts`, with {}", Quoted(&data)))
            }
            _ => slip.advise(format_args!("write {}", Quoted(&data))),
        })
    }

    fn annotations(&mut self, children: &mut Children<'a>) -> Parsed<Vec<Annotation<'a>>> {
        let mut annotations = Vec::new();
        while let Some(mut parts) = children.next_if(Rule::annotation).map(Children::of) {
            let marker = self.text.word(self.expect(&mut parts, &[Rule::marker])?.as_str());
            annotations.push(match parts.next_if(Rule::byte_list) {
                Some(list) => Annotation::Bytes {
                    list: self.text.digits(list.as_str()),
                    span: self.text.span(parts.parent),
                },
                None => {
                    let arguments = self.expect(&mut parts, &[Rule::arguments])?;
                    Annotation::Call(self.call(marker, arguments)?)
                }
            });
        }
        Ok(annotations)
    }

    fn pattern(&mut self, children: &mut Children<'a>) -> Parsed<Pattern<'a>> {
        let Some(mut inner) = children.next_if(Rule::targets).map(Children::of) else {
            return Ok(Pattern { targets: vec![self.target(children)?], is_bracketed: false });
        };
        let mut targets = Vec::new();
        while !inner.is_empty() {
            targets.push(self.target(&mut inner)?);
        }
        Ok(Pattern { targets, is_bracketed: true })
    }

    fn target(&mut self, children: &mut Children<'a>) -> Parsed<Target<'a>> {
        let name = self.next_name(children)?;
        let assertion: Option<Type> = match children.peek() {
            Some(Rule::tensor_type | Rule::no_type) => {
                let ty = self.expect(children, &[Rule::tensor_type])?;
                Some(self.tensor_type(ty)?)
            }
            _ => None,
        };
        Ok(Target { name, assertion: assertion.map(Box::new) })
    }

    pub(super) fn assigned(&mut self, children: &mut Children<'a>) -> Parsed<Expr<'a>> {
        if children.is_empty() {
            return Err(self.slips.expected("`=`", self.text.span(children.parent).end - 1));
        }
        let assigned = self.expect(children, &[Rule::assigned])?;
        self.next_expr(&mut Children::of(assigned))
    }
}

/// Why an item of this kind cannot stand in this context.
fn misplaced(rule: Rule, context: Context) -> Option<&'static str> {
    let is_control = matches!(rule, Rule::conditional | Rule::repetition);
    match (rule, context) {
        (Rule::function | Rule::import, Context::Graph | Context::Used) => None,
        (_, Context::Used) => Some("a file that a `use` names holds only `fn` and `use` items"),
        (Rule::function, _) => Some("a `fn` stands at graph level, beside `nodes`"),
        (Rule::import, _) => Some("a `use` stands at graph level, beside `nodes`"),
        (Rule::test | Rule::section | Rule::settings | Rule::binding, Context::Graph) => None,
        (Rule::test, _) => Some("a `test` stands at graph level, beside `nodes`"),
        (_, Context::Graph) if !is_control => {
            Some("an `if` or a `for` at graph level holds only tests")
        }
        (_, Context::Section(Section::Params)) if is_control => {
            Some("every parameter always exists; write `N = if c { 1 } else { 2 };`")
        }
        _ => None,
    }
}

fn not_an_output(expr: &Expr) -> Diagnostic {
    let advice = "compute it in `nodes`, as in `y = relu(x);`, and export `y`";
    error("an output names a value, and computes nothing", expr.span()).advise(advice).note(OUTPUT)
}
