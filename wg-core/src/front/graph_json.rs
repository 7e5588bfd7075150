//! Gives the builder a `GraphJson`, whether that was read from JSON, built by hand or cut out.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::draft::{Draft, Hints};
use super::source_map::{Item, Provenance};
use crate::diagnostic::Report;
use crate::graph::{Builder, Lookup, Mode, Naming, Use, ValueId};
use crate::graph::{Built, unknown_operand};
use crate::model::Node;
use crate::ops;
use crate::source::{Origin, Part, Place};

pub(crate) fn build(draft: Draft, mode: Mode, report: Report, items: &mut dyn Provenance) -> Built {
    let Draft { graph, hints, symbols, whereabouts } = draft;
    let mut builder = Builder::new(&graph, items.origin(Item::Version), mode, report);
    builder.inherit(symbols);
    let values = graph.inputs.len() + graph.consts.len() + graph.nodes.len();
    builder.reserve(graph.nodes.len(), values);
    for (name, input) in graph.inputs {
        let origin = items.origin(Item::Input(name.clone()));
        builder.input(name, input, origin);
    }
    for (name, constant) in graph.consts {
        let origin = items.origin(Item::Const(name.clone()));
        let naming = items.naming(&name);
        builder.constant(name, constant, naming, origin);
    }
    let node_item =
        |(index, node): (usize, &Node)| items.origin(Item::Node(index, node.id.clone()));
    let origins = Vec::from_iter(graph.nodes.iter().enumerate().map(node_item));
    let (nodes, hints) = (graph.nodes.into_iter(), &hints);
    let mut adder = Adder { builder, nodes, origins, hints, results: OnceCell::new() };
    while let Some(node) = adder.nodes.next() {
        let naming = items.naming(&node.id);
        adder.node(node, naming);
    }
    for (name, value) in graph.outputs {
        let origin = items.origin(Item::Output(name.clone()));
        let id = adder.find(&value, None, origin.whole());
        adder.builder.output(name, value, id, origin);
    }
    let (mut graph, report) = adder.builder.finish();
    graph.whereabouts = whereabouts;
    Built { graph, report, outputs_block: items.origin(Item::Outputs), is_whole: true }
}

struct Adder<'a> {
    builder: Builder,
    /// Those that are still to come.
    nodes: std::vec::IntoIter<Node>,
    origins: Vec<Origin>,
    hints: &'a Hints,
    /// Where the results of the nodes that were still to come are first defined.
    results: OnceCell<HashMap<String, Place>>,
}

impl Adder<'_> {
    fn node(&mut self, node: Node, naming: Naming) {
        let origin = self.origins[self.origins.len() - self.nodes.len() - 1];
        let op = ops::find(&node.op);
        let positional =
            node.inputs.iter().enumerate().map(|(at, name)| (Part::Operand(at), &**name));
        // Under a key that the operator does not have, the string may be only a string.
        let named = node.named_operands().filter(|(key, name)| {
            op.is_none_or(|op| op.takes_operand_option(key))
                || !matches!(self.builder.find(name), Lookup::Unknown)
        });
        let named = Vec::from_iter(named.map(|(key, name)| (Part::Value(key), name)));
        let uses = Vec::from_iter(positional.chain(named).map(|(part, name)| Use {
            value: self.find(name, Some((&node, op)), origin.part(part)),
            part,
            label: None,
        }));
        let names = Some(node.results().len());
        let asserted =
            if self.hints.assertions.is_empty() { Vec::new() } else { node.results().to_vec() };
        let call = self.builder.check_call(node, op, &uses, names, origin);
        for (result, (id, name)) in self.builder.add_node(call, naming).zip(&asserted).enumerate() {
            if let Some(assertion) = self.hints.assertions.get(name) {
                let place = origin.part(Part::Assertion(result));
                self.builder.assert_type(id, name, assertion.clone(), place);
            }
        }
    }

    /// `reader` is the node that has the name, with its operator.
    fn find(
        &mut self,
        name: &str,
        reader: Option<(&Node, Option<&ops::Op>)>,
        place: Place,
    ) -> Option<ValueId> {
        let (node, op) = reader.map_or((None, None), |(node, op)| (Some(node), op));
        let error = match self.builder.find(name) {
            Lookup::Found(id) => return Some(id),
            Lookup::Refused => return None,
            Lookup::Unknown => match self.result_named(name, node) {
                Some(definition) => unknown_operand::used_before_definition(name, definition),
                None => {
                    let error = self.builder.unknown_name(name, &[]);
                    unknown_operand::with_meant_option(error, name, op, place.part)
                }
            },
        };
        self.builder.report.add(error.at(place));
        None
    }

    fn result_named(&self, name: &str, current: Option<&Node>) -> Option<Place> {
        let results = self.results.get_or_init(|| {
            let mut results = HashMap::new();
            let first = self.origins.len() - self.nodes.len() - usize::from(current.is_some());
            for (node, origin) in
                current.into_iter().chain(self.nodes.as_slice()).zip(&self.origins[first..])
            {
                for (index, name) in node.results().iter().enumerate() {
                    results.entry(name.clone()).or_insert(origin.part(Part::Result(index)));
                }
            }
            results
        });
        results.get(name).copied()
    }
}
