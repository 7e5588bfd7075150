//! Where the parts of a `GraphJson` are in the text that it was read from.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, Locator, Quoted};
use crate::graph::Naming;
use crate::source::{Origin, Part, Span};

/// What an origin stands for.
pub(crate) enum Item {
    Version,
    Input(String),
    Const(String),
    /// The node's index and its `id`.
    Node(usize, String),
    Output(String),
    Outputs,
}

/// Says where the items of a `GraphJson` come from.
pub(crate) trait Provenance {
    fn origin(&mut self, item: Item) -> Origin;

    fn naming(&self, _value: &str) -> Naming {
        Naming::Written
    }
}

/// For a check whose diagnostics nobody reads.
impl Provenance for Origin {
    fn origin(&mut self, _: Item) -> Origin {
        *self
    }
}

/// The items of one graph. One that came from no text has an empty map.
pub(crate) struct Items<'a> {
    items: Vec<Item>,
    read_map: &'a dyn Fn() -> SourceMap,
    map: OnceCell<SourceMap>,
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

impl DeclSpans {
    fn span(&self, part: Part) -> Span {
        match part {
            Part::Type => self.ty,
            Part::Size(axis) => self.sizes.get(axis).copied().unwrap_or(self.ty),
            Part::Init => self.init,
            _ => self.name,
        }
    }
}

impl NodeSpans {
    fn span(&self, part: Part) -> Option<Span> {
        Some(match part {
            Part::Whole | Part::Type | Part::Size(_) | Part::Init => self.call,
            Part::Op => self.op,
            Part::Operand(index) => *self.operands.get(index)?,
            Part::Key(key) => self.options.get(key)?.key,
            Part::Value(key) => self.options.get(key)?.value,
            Part::Item(key, index) => {
                let option = self.options.get(key)?;
                option.items.get(index).copied().unwrap_or(option.value)
            }
            Part::Results => self.results.first()?.0.to(self.results.last()?.0),
            Part::Result(index) => self.results.get(index)?.0,
            Part::Assertion(index) => self.results.get(index)?.1?,
        })
    }
}

impl<'a> Items<'a> {
    pub(crate) fn new(read_map: &'a dyn Fn() -> SourceMap) -> Self {
        Self { items: Vec::new(), read_map, map: OnceCell::new() }
    }
}

impl Provenance for Items<'_> {
    fn origin(&mut self, item: Item) -> Origin {
        self.items.push(item);
        Origin(self.items.len() - 1)
    }
}

impl Locator for Items<'_> {
    fn span(&self, origin: Origin, part: Part) -> Option<Span> {
        let map = self.map.get_or_init(self.read_map);
        match &self.items[origin.0] {
            Item::Version => map.version,
            Item::Input(name) => Some(map.inputs.get(name)?.span(part)),
            Item::Const(name) => Some(map.consts.get(name)?.span(part)),
            Item::Node(index, _) => {
                let node = map.nodes.get(*index)?;
                node.span(part).or(Some(node.call))
            }
            Item::Output(name) => map.outputs.get(name).copied(),
            Item::Outputs => map.outputs_block,
        }
    }

    fn explain(&self, origin: Origin, diagnostic: Diagnostic) -> Diagnostic {
        match &self.items[origin.0] {
            _ if self.span(origin, Part::Whole).is_some() => diagnostic,
            Item::Node(index, id) => {
                diagnostic.note(format_args!("in node {index}, {}", Quoted(id)))
            }
            Item::Output(name) => diagnostic.note(format_args!("in the output {}", Quoted(name))),
            _ => diagnostic,
        }
    }
}
