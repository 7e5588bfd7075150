//! The parts of a graph, and where each is in the source.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, Quoted};
use crate::model::Node;
use crate::source::Span;

/// A part of a graph, named without reference to any text.
#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    Version,
    Input(&'a str, DeclPart),
    Const(&'a str, DeclPart),
    Node(usize, NodePart<'a>),
    Output(&'a str),
    Outputs,
}

#[derive(Clone, Copy)]
pub(crate) enum DeclPart {
    Name,
    Type,
    Size(usize),
    Init,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NodePart<'a> {
    Call,
    Op,
    Operand(usize),
    Key(&'a str),
    Value(&'a str),
    /// One item of the list under a key.
    Item(&'a str, usize),
    Results,
    Result(usize),
    Assertion(usize),
}

/// Where each place is in the source. It is only built once there is something to report.
#[derive(Default)]
pub(crate) struct SourceMap {
    pub version: Option<Span>,
    pub inputs: HashMap<String, DeclSpans>,
    pub consts: HashMap<String, DeclSpans>,
    pub nodes: Vec<NodeSpans>,
    pub outputs: HashMap<String, Span>,
    pub outputs_block: Option<Span>,
}

pub(crate) struct DeclSpans {
    pub name: Span,
    pub ty: Span,
    pub sizes: Vec<Span>,
    pub init: Span,
}

#[derive(Default)]
pub(crate) struct NodeSpans {
    pub call: Span,
    pub op: Span,
    pub operands: Vec<Span>,
    pub options: HashMap<String, OptionSpans>,
    /// Each result's name, and its type assertion.
    pub results: Vec<(Span, Option<Span>)>,
}

pub(crate) struct OptionSpans {
    pub key: Span,
    pub value: Span,
    pub items: Vec<Span>,
}

impl SourceMap {
    fn span(&self, place: Place) -> Option<Span> {
        match place {
            Place::Version => self.version,
            Place::Input(name, part) => Some(self.inputs.get(name)?.span(part)),
            Place::Const(name, part) => Some(self.consts.get(name)?.span(part)),
            Place::Node(index, part) => {
                let node = self.nodes.get(index)?;
                node.span(part).or(Some(node.call))
            }
            Place::Output(name) => self.outputs.get(name).copied(),
            Place::Outputs => self.outputs_block,
        }
    }
}

impl DeclSpans {
    fn span(&self, part: DeclPart) -> Span {
        match part {
            DeclPart::Name => self.name,
            DeclPart::Type => self.ty,
            DeclPart::Size(axis) => self.sizes.get(axis).copied().unwrap_or(self.ty),
            DeclPart::Init => self.init,
        }
    }
}

impl NodeSpans {
    fn span(&self, part: NodePart) -> Option<Span> {
        Some(match part {
            NodePart::Call => self.call,
            NodePart::Op => self.op,
            NodePart::Operand(index) => *self.operands.get(index)?,
            NodePart::Key(key) => self.options.get(key)?.key,
            NodePart::Value(key) => self.options.get(key)?.value,
            NodePart::Item(key, index) => {
                let option = self.options.get(key)?;
                option.items.get(index).copied().unwrap_or(option.value)
            }
            NodePart::Results => self.results.first()?.0.to(self.results.last()?.0),
            NodePart::Result(index) => self.results.get(index)?.0,
            NodePart::Assertion(index) => self.results.get(index)?.1?,
        })
    }
}

/// Finds places in the source. A graph that came from no text has none.
pub(crate) struct Locator<'a> {
    build: &'a dyn Fn() -> SourceMap,
    map: OnceCell<SourceMap>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(build: &'a dyn Fn() -> SourceMap) -> Self {
        let map = OnceCell::new();
        Self { build, map }
    }

    pub(crate) fn without_source() -> Self {
        Self::new(&SourceMap::default)
    }

    pub(crate) fn span(&self, place: Place) -> Option<Span> {
        self.map.get_or_init(self.build).span(place)
    }

    /// Points a diagnostic at part of a node, or names the node if there is no source.
    pub(crate) fn in_node(
        &self,
        diagnostic: Diagnostic,
        index: usize,
        node: &Node,
        part: NodePart,
    ) -> Diagnostic {
        match self.span(Place::Node(index, part)) {
            Some(span) => diagnostic.at(span),
            None => diagnostic.note(format_args!("in node {index}, {}", Quoted(&node.id))),
        }
    }
}
