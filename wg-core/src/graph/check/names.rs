//! Links each use of a name to its definition.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, Quoted, Report, clip};
use crate::graph::draft::Hints;
use crate::graph::place::{DeclPart, Locator, NodePart, Place};
use crate::model::{GraphJson, Node};
use crate::ops::{self, Op};

/// An index into `Links::values`.
pub(super) type ValueId = usize;

pub(super) struct Links<'g> {
    /// The inputs, the constants, then each node's results.
    pub values: Vec<Value<'g>>,
    pub nodes: Vec<NodeLinks>,
    uses: Vec<Use>,
    /// Each output's name and value, where that was found.
    pub outputs: Vec<(&'g str, ValueId)>,
}

pub(super) struct Value<'g> {
    pub name: &'g str,
    pub definition: Place<'g>,
}

pub(super) struct NodeLinks {
    pub op: Option<&'static Op>,
    uses: Range<usize>,
    pub results: Range<ValueId>,
}

pub(super) struct Use {
    pub part: NodePart<'static>,
    /// `None` if the name has an error, here or where it is defined.
    pub value: Option<ValueId>,
}

impl Links<'_> {
    /// The positional operands in order, then those passed by name.
    pub(super) fn uses(&self, node: usize) -> &[Use] {
        &self.uses[self.nodes[node].uses.clone()]
    }
}

pub(super) fn resolve<'g>(
    graph: &'g GraphJson,
    hints: &Hints,
    locator: &Locator,
    report: &mut Report,
) -> Links<'g> {
    let values = graph.inputs.len() + graph.consts.len() + graph.nodes.len();
    let mut resolver = Resolver {
        graph,
        hints,
        locator,
        report,
        scope: HashMap::with_capacity(values),
        definitions_in_nodes: OnceCell::new(),
        links: Links {
            values: Vec::with_capacity(values),
            nodes: Vec::with_capacity(graph.nodes.len()),
            uses: Vec::with_capacity(2 * graph.nodes.len()),
            outputs: Vec::new(),
        },
    };
    for name in graph.inputs.keys() {
        resolver.define(name, Place::Input(name, DeclPart::Name));
    }
    for name in graph.consts.keys() {
        resolver.define(name, Place::Const(name, DeclPart::Name));
    }
    for (index, node) in graph.nodes.iter().enumerate() {
        resolver.node(index, node);
    }
    for (name, value) in &graph.outputs {
        resolver.output(name, value);
    }
    resolver.links
}

struct Resolver<'g, 'r> {
    graph: &'g GraphJson,
    hints: &'r Hints,
    locator: &'r Locator<'r>,
    report: &'r mut Report,
    /// Each name's first definition, and the value that it now stands for.
    scope: HashMap<&'g str, (ValueId, Option<ValueId>)>,
    definitions_in_nodes: OnceCell<HashMap<&'g str, Place<'g>>>,
    links: Links<'g>,
}

impl<'g> Resolver<'g, '_> {
    fn define(&mut self, name: &'g str, definition: Place<'g>) {
        let id = self.links.values.len();
        self.links.values.push(Value { name, definition });
        let (first, current) = self.scope.entry(name).or_insert((id, Some(id)));
        if *first == id {
            return;
        }
        // Later uses may mean either, so they stay quiet.
        *current = None;
        let mut spans =
            [self.links.values[*first].definition, definition].map(|p| self.locator.span(p));
        spans.sort_by_key(|span| span.map(|span| span.start));
        let name = Quoted(name);
        let error = Diagnostic::new(Code::DuplicateName, format!("{name} is defined twice"))
            .at(spans[1])
            .related(spans[0], format!("{name} is first defined"))
            .help("a value is never reassigned; give this one another name");
        self.report.add(error);
    }

    fn node(&mut self, index: usize, node: &'g Node) {
        let op = ops::find(&node.op);
        let first_use = self.links.uses.len();
        for (position, name) in node.inputs.iter().enumerate() {
            let meant_option = op
                .filter(|op| op.is_past_operands(position))
                .and_then(|_| ops::named_argument(&node.op, 0));
            self.use_in_node(index, name, NodePart::Operand(position), meant_option);
        }
        for (key, name) in node.named_operands() {
            // Under a key that the operator does not have, the string may be only a string.
            if op.is_none_or(|op| op.takes_operand_option(key)) || self.scope.contains_key(name) {
                self.use_in_node(index, name, NodePart::Value(key), None);
            }
        }
        let first_result = self.links.values.len();
        for (result, name) in node.results().iter().enumerate() {
            self.define(name, Place::Node(index, NodePart::Result(result)));
        }
        self.links.nodes.push(NodeLinks {
            op,
            uses: first_use..self.links.uses.len(),
            results: first_result..self.links.values.len(),
        });
    }

    fn use_in_node(
        &mut self,
        index: usize,
        name: &str,
        part: NodePart<'static>,
        meant_option: Option<&str>,
    ) {
        let found = self.scope.get(name).map(|(_, current)| *current);
        if found.is_none() && !self.hints.failed_names.contains(name) {
            let error = match (self.defined_later(name), meant_option) {
                (Some(error), _) => error,
                (None, None) => self.unknown(name),
                (None, Some(key)) => self.unknown(name).help(format_args!(
                    "arguments that are not tensors are named, as in `{key}=\"{}\"`",
                    clip(name)
                )),
            };
            let node = &self.graph.nodes[index];
            self.report.add(self.locator.in_node(error, index, node, part));
        }
        let value = found.flatten();
        self.links.uses.push(Use { part, value });
    }

    fn output(&mut self, name: &'g str, value: &str) {
        match self.scope.get(value) {
            Some((_, current)) => self.links.outputs.extend(current.map(|id| (name, id))),
            None if self.hints.failed_names.contains(value) => {}
            None => {
                let error = self.unknown(value);
                self.report.add(match self.locator.span(Place::Output(name)) {
                    Some(span) => error.at(span),
                    None => error.note(format_args!("in the output {}", Quoted(name))),
                });
            }
        }
    }

    fn defined_later(&self, name: &str) -> Option<Diagnostic> {
        let definitions = self.definitions_in_nodes.get_or_init(|| {
            let mut definitions = HashMap::new();
            for (index, node) in self.graph.nodes.iter().enumerate() {
                for (result, name) in node.results().iter().enumerate() {
                    let place = Place::Node(index, NodePart::Result(result));
                    definitions.entry(name.as_str()).or_insert(place);
                }
            }
            definitions
        });
        let (span, name) = (self.locator.span(*definitions.get(name)?), Quoted(name));
        let message = format!("{name} is used before it is defined");
        let error = Diagnostic::new(Code::UseBeforeDefinition, message);
        Some(
            error
                .related(span, format!("{name} is defined"))
                .help("a node can use only what comes before it"),
        )
    }

    fn unknown(&mut self, name: &str) -> Diagnostic {
        let error = Diagnostic::new(Code::UnknownName, format!("unknown name {}", Quoted(name)));
        // A generated name is passed as an empty one, so that it still counts against the budget.
        let candidates = self.links.values.iter().rev().map(|value| match value.definition {
            Place::Node(index, _) if self.hints.nested_nodes.contains(&index) => "",
            _ => value.name,
        });
        match self.report.speller.nearest(name, candidates) {
            None if name.parse::<f64>().is_ok() => {
                error.help("a number cannot be an operand; declare it in `consts`")
            }
            meant => error.suggest(meant),
        }
    }
}
