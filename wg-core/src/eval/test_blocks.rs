//! `test` blocks: which there are, and the graph that each is about.

use std::cell::OnceCell;
use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::rc::Rc;

use super::origins::{Frame, FrameKind};
use super::scope::Snapshot;
use super::value::Value;
use super::{Eval, Evaluator, Job, Origins, repeated};
use crate::diagnostic::limits::MAX_TESTS;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::graph::Built;
use crate::ide::Trace;
use crate::source::Span;
use crate::syntax::tree::{Annotation, Call, Entry, Expr, Item, ItemKind, Section, TestBlock};

/// One test, as one round of its loops has it.
pub(crate) struct Test<'t> {
    pub name: String,
    /// The code in `@error`.
    pub error: Option<(Code, Span)>,
    pub(super) block: &'t TestBlock<'t>,
    pub(super) variables: Snapshot,
    /// The loops around it.
    pub(super) frame: Option<Rc<Frame<'t>>>,
}

/// The parameters that a test comes to. Tests that have the same can share a graph.
pub(crate) struct Variant(Option<Vec<Value>>);

/// Evaluates a text's tests one after another, all on one budget.
pub(crate) struct Tests<'t> {
    /// Its report has what is not yet in the one below.
    pub(super) evaluator: Evaluator<'t>,
    report: Report,
    /// The parameters as they are written, whatever is `set`.
    written: Snapshot,
}

pub(super) fn invalid(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::new(Code::InvalidTest, message).at(span)
}

impl<'t> Test<'t> {
    pub(crate) fn span(&self) -> Span {
        self.block.name.span
    }

    pub(crate) fn has_data(&self) -> bool {
        self.data_span().is_some()
    }

    /// The first thing that only a test with data has.
    fn data_span(&self) -> Option<Span> {
        let mut annotations =
            self.block.annotations.iter().filter(|found| as_error(found).is_none());
        let mut sections = self.block.body.items.iter();
        let section =
            sections.find(|item| !matches!(item.kind, ItemKind::Section(Section::Params, _)));
        let keyword = section.map(|item| Span { end: item.span.start + 1, ..item.span });
        keyword.or_else(|| Some(annotations.next()?.span()))
    }

    pub(super) fn items(&self, wanted: Section) -> Vec<&'t Item<'t>> {
        let mut items = Vec::new();
        for item in &self.block.body.items {
            match &item.kind {
                ItemKind::Section(section, body) if *section == wanted => items.extend(&body.items),
                _ => {}
            }
        }
        items
    }
}

fn as_error<'a>(annotation: &'a Annotation<'a>) -> Option<&'a Call<'a>> {
    match annotation {
        Annotation::Call(call) if call.name.text == "@error" => Some(call),
        _ => None,
    }
}

pub(super) fn as_entry<'t>(item: &'t Item<'t>) -> Option<&'t Entry<'t>> {
    if let ItemKind::Entry(entry) = &item.kind { Some(entry) } else { None }
}

impl Variant {
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b)),
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

impl<'t> Tests<'t> {
    /// `report` and `origins` are those of the graph itself, which has no errors.
    pub(crate) fn find(
        job: &'t Job<'t>,
        report: Report,
        origins: Origins<'t>,
    ) -> (Self, Vec<Test<'t>>) {
        let mut evaluator = Evaluator::new(job, true, &report, origins);
        evaluator.restart(report.alike());
        evaluator.parameters(&mut |_, _, _| None);
        if !evaluator.report().has_errors() {
            *evaluator.report() = report.alike();
        }
        evaluator.scope.trace = job.trace;
        for item in &job.program.main().items {
            evaluator.item(item, &mut Vec::new());
        }
        evaluator.scope.trace = None;
        let (found, written) = (std::mem::take(&mut evaluator.tests), evaluator.scope.parameters());
        let (mut tests, mut names) = (Self { evaluator, report, written }, HashMap::new());
        for test in &found {
            if let Some(first) = names.insert(&test.name, test.span()) {
                let mut error = repeated(Code::InvalidTest, "used", &test.name, test.span(), first);
                if first == test.span() {
                    error = error.advise("put the loop's variable in the name, as in \"size {n}\"");
                }
                tests.add(test, error.about("each test has a name of its own"));
            }
        }
        (tests, found)
    }

    pub(crate) fn trace(&self) -> Option<RefMut<'t, Trace>> {
        self.evaluator.job.trace.map(RefCell::borrow_mut)
    }

    pub(crate) fn variant(&mut self, test: &Test<'t>) -> Variant {
        if test.items(Section::Params).is_empty() {
            return Variant(None);
        }
        self.begin(test);
        let has_failed = std::mem::take(self.evaluator.report()).has_errors();
        let values = self.evaluator.scope.parameters().into_iter().map(|(_, value)| value);
        Variant(Some(values.chain(has_failed.then_some(Value::Failed)).collect()))
    }

    /// The graph with the test's parameters.
    pub(crate) fn graph(&mut self, test: &Test<'t>) -> Built {
        self.collect();
        let (parent, kind) = (test.frame.clone(), FrameKind::Test(test.name.clone(), test.span()));
        let frame = Frame { parent, kind, values: Vec::new(), prefix: OnceCell::new() };
        self.evaluator.frame = Some(Rc::new(frame));
        self.evaluator.run(&self.report.alike(), &|this| this.test_parameters(test, &self.written));
        self.evaluator.take_graph()
    }

    /// Starts on an empty graph that has the test's parameters.
    pub(super) fn begin(&mut self, test: &Test<'t>) {
        self.collect();
        self.evaluator.frame.clone_from(&test.frame);
        self.evaluator.restart(self.report.alike());
        self.evaluator.test_parameters(test, &self.written);
    }

    fn collect(&mut self) {
        let found = std::mem::replace(self.evaluator.report(), self.report.alike());
        self.report.absorb(found);
    }

    /// Reports a diagnostic that points at a span in the test.
    pub(crate) fn add(&mut self, test: &Test<'t>, diagnostic: Diagnostic) {
        self.evaluator.frame.clone_from(&test.frame);
        self.evaluator.add(diagnostic);
    }

    /// Takes what was found in a test's graph.
    pub(crate) fn absorb(&mut self, report: Report) {
        self.report.absorb(report);
    }

    pub(crate) fn error_count(&mut self) -> usize {
        self.collect();
        self.report.error_count()
    }

    /// Whether a limit has been reached, which every later test would only reach again.
    pub(crate) fn is_spent(&self) -> bool {
        self.evaluator.budget.is_spent()
    }

    /// Pays for a copy of a graph, or for a tensor. `None` if that passes a limit.
    pub(crate) fn spend(&mut self, nodes: usize, bytes: usize, span: Span) -> Option<()> {
        (0..nodes).try_for_each(|_| self.evaluator.spend_node(span)).ok()?;
        self.evaluator.spend_bytes(bytes, span).ok()
    }

    /// Pays for a walk through a graph. `None` if that passes a limit.
    pub(crate) fn spend_steps(&mut self, steps: usize, span: Span) -> Option<()> {
        self.evaluator.spend_steps(steps, span).ok()
    }

    pub(crate) fn finish(mut self) -> (Report, Origins<'t>) {
        self.collect();
        (self.report, self.evaluator.origins)
    }
}

impl<'t> Evaluator<'t> {
    pub(super) fn add_test(&mut self, block: &'t TestBlock<'t>) -> Eval<()> {
        let span = block.name.span;
        if self.tests.len() == MAX_TESTS {
            let message = format!("a graph may have at most {MAX_TESTS} tests");
            return Err(self.halt(Diagnostic::new(Code::Limit, message).at(span)));
        }
        let variables = self.scope.variables();
        self.spend_steps(variables.len(), span)?;
        let (name, frame) = (self.string(&block.name)?.0.into_owned(), self.frame.clone());
        let mut test = Test { name, error: None, block, variables, frame };
        let errors = self.report().error_count();
        for call in block.annotations.iter().filter_map(as_error) {
            let code = self.ok(expected_code(call, &test))?;
            test.error = Some((code, call.span));
        }
        let mut seen = HashMap::new();
        for Entry { target, .. } in test.items(Section::Params).into_iter().filter_map(as_entry) {
            let name = &target.name;
            self.require_parameter(&name.text, name.span, Code::InvalidTest);
            if let Some(first) = seen.insert(&name.text, name.span) {
                self.add(repeated(Code::InvalidTest, "given", &name.text, name.span, first));
            }
        }
        if self.report().error_count() == errors {
            self.tests.push(test);
        }
        Ok(())
    }
}

fn expected_code(call: &Call, test: &Test) -> Result<Code, Diagnostic> {
    if let Some((_, first)) = test.error {
        return Err(repeated(Code::InvalidTest, "given", "@error", call.span, first));
    }
    if let Some(span) = test.data_span() {
        let error = invalid("a test with `@error` has only `params`", call.span);
        return Err(error.related(span, "it has more").note("a graph that fails cannot run"));
    }
    match (&call.positional[..], &call.named[..]) {
        ([Expr::Name(code)], []) => Code::expectable(&code.text)
            .map_err(|error| error.recoded(Code::InvalidTest).at(code.span)),
        _ => Err(invalid("`@error` takes one code, as in `@error(shape_mismatch)`", call.span)),
    }
}
