//! Where each part of an evaluated graph is in the text, and which calls and loops led there.

use std::cell::OnceCell;
use std::rc::Rc;

use super::value::Value;
use crate::diagnostic::{Code, Diagnostic, Locator, Quoted, clip};
use crate::library;
use crate::source::{FileId, Origin, Part, Span};
use crate::syntax::tree::{Declaration, Expr, Function, Name, Target};

pub(super) struct Variable<'t> {
    pub name: &'t Name<'t>,
    pub value: Value,
}

/// One call of a function, one round of a loop, or the graph of one test.
pub(super) struct Frame<'t> {
    pub parent: Option<Rc<Frame<'t>>>,
    pub kind: FrameKind<'t>,
    /// The arguments that were given, or the loop's variables.
    pub values: Vec<Variable<'t>>,
    /// How the names of the nodes that it makes begin.
    pub prefix: OnceCell<String>,
}

pub(super) enum FrameKind<'t> {
    Call {
        function: &'t Function<'t>,
        span: Span,
        /// What the statement with the call defines, unless that is in a function too.
        target: String,
    },
    /// Counted from 0.
    Round(usize),
    Test(String, Span),
}

impl<'t> Frame<'t> {
    /// This frame and those that led to it.
    pub(super) fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |frame| frame.parent.as_deref())
    }

    fn shown_values(&self) -> String {
        let shown = |Variable { name, value }: &Variable| format!("{} = {value}", clip(&name.text));
        Vec::from_iter(self.values.iter().take(12).map(shown)).join(", ")
    }

    fn explain(&self, diagnostic: Diagnostic) -> Diagnostic {
        match &self.kind {
            FrameKind::Call { function, span, .. } => {
                let arguments = self.shown_values();
                let name = clip(&function.name.text);
                diagnostic.related(*span, format!("`{name}({arguments})` is called"))
            }
            FrameKind::Test(name, span) => {
                diagnostic.related(*span, format!("the test {} is", Quoted(name)))
            }
            FrameKind::Round(_) if self.values.is_empty() => diagnostic,
            FrameKind::Round(_) => {
                let values = self.shown_values();
                diagnostic.note(format_args!("in the loop's round with {}", Quoted(&values)))
            }
        }
    }
}

pub(super) enum Site<'t> {
    Span(Span),
    Declaration(&'t Declaration<'t>),
    Node(NodeSite<'t>),
}

pub(super) struct NodeSite<'t> {
    pub whole: Span,
    pub op: Span,
    pub operands: Vec<Span>,
    pub options: &'t [(Name<'t>, Expr<'t>)],
    pub results: &'t [Target<'t>],
}

#[derive(Default)]
pub(crate) struct Origins<'t>(Vec<(Site<'t>, Option<Rc<Frame<'t>>>)>);

impl<'t> Origins<'t> {
    pub(super) fn add(&mut self, site: Site<'t>, frame: Option<Rc<Frame<'t>>>) -> Origin {
        self.0.push((site, frame));
        Origin(self.0.len() - 1)
    }

    /// For what the library made, the call that led into it, with the name and the place of that.
    fn library_call(&self, origin: Origin) -> Option<(&Frame<'t>, &'t str, Span)> {
        if self.own_span(origin, Part::Whole).file != FileId::LIBRARY {
            return None;
        }
        self.0[origin.0].1.as_ref()?.chain().find_map(|frame| match frame.kind {
            FrameKind::Call { function, span, .. } if span.file != FileId::LIBRARY => {
                Some((frame, &*function.name.text, span))
            }
            _ => None,
        })
    }

    /// Those outside the library that led there, the innermost first.
    fn frames(&self, origin: Origin) -> impl Iterator<Item = &Frame<'t>> {
        let innermost = match self.library_call(origin) {
            Some((call, ..)) => &call.parent,
            None => &self.0[origin.0].1,
        };
        innermost.iter().flat_map(|frame| frame.chain())
    }

    fn own_span(&self, origin: Origin, part: Part) -> Span {
        match &self.0[origin.0].0 {
            Site::Span(span) => *span,
            Site::Declaration(Declaration { name, ty, annotations }) => match part {
                Part::Type => ty.span,
                Part::Size(axis) => item(&ty.sizes, axis).map_or(ty.span, Expr::span),
                Part::Init => annotations.first().map_or(name.span, |first| first.span()),
                _ => name.span,
            },
            Site::Node(node) => node.span(part).unwrap_or(node.whole),
        }
    }
}

impl Locator for Origins<'_> {
    fn span(&self, origin: Origin, part: Part) -> Option<Span> {
        Some(self.library_call(origin).map_or_else(|| self.own_span(origin, part), |call| call.2))
    }

    fn explain(&self, origin: Origin, mut diagnostic: Diagnostic) -> Diagnostic {
        if let Some((call, name, _)) = self.library_call(origin) {
            diagnostic =
                diagnostic.note(format_args!("the call is `nn::{name}({})`", call.shown_values()));
            // That one is about all of the graph.
            if diagnostic.kind() != Code::UnreadWeights {
                let before = &library::TEXT[..self.own_span(origin, Part::Whole).start];
                let number = before.matches('\n').count();
                let line = library::TEXT.lines().nth(number).unwrap_or_default().trim();
                diagnostic = diagnostic
                    .about(format_args!("nn::{name}"))
                    .note(format_args!("line {} of `std::nn` is `{line}`", number + 1));
            }
        }
        self.frames(origin).fold(diagnostic, |diagnostic, frame| frame.explain(diagnostic))
    }

    fn calls(&self, origin: Origin) -> Vec<usize> {
        let into_library = self.library_call(origin).map(|call| std::ptr::from_ref(call.0).addr());
        let mut calls = vec![into_library.unwrap_or(0)];
        for frame in self.frames(origin) {
            if let FrameKind::Call { .. } = frame.kind {
                calls.push(std::ptr::from_ref(frame).addr());
            }
        }
        calls
    }

    fn repeats(&self, origin: Origin) -> bool {
        self.0[origin.0].1.is_some()
    }
}

impl NodeSite<'_> {
    fn span(&self, part: Part) -> Option<Span> {
        let option = |key: &str| self.options.iter().find(|(name, _)| name.text == key);
        let targets = self.results;
        Some(match part {
            Part::Whole | Part::Type | Part::Size(_) | Part::Init => self.whole,
            Part::Op => self.op,
            Part::Operand(index) => *self.operands.get(index)?,
            Part::Key(key) => option(key)?.0.span,
            Part::Value(key) => option(key)?.1.span(),
            Part::Item(key, index) => item_span(&option(key)?.1, &[index]),
            Part::Results => targets.first()?.name.span.to(targets.last()?.name.span),
            Part::Result(index) => targets.get(index)?.name.span,
            Part::Assertion(index) => targets.get(index)?.assertion.as_ref()?.span,
        })
    }
}

/// The expression that gives a list's item, if the text alone tells.
fn item<'t>(items: &'t [Expr<'t>], index: usize) -> Option<&'t Expr<'t>> {
    let is_counted = |before: &[Expr]| !before.iter().any(Expr::is_spliced);
    items.get(index).filter(|_| is_counted(&items[..=index]))
}

/// The part of `expr` that gives the item at these indices, as nearly as the text tells.
pub(super) fn item_span(expr: &Expr, path: &[usize]) -> Span {
    match (expr, path) {
        (Expr::List(items, span), [index, rest @ ..]) => {
            item(items, *index).map_or(*span, |item| item_span(item, rest))
        }
        _ => expr.span(),
    }
}
