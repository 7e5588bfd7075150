//! Who defines and uses each value, and which nodes feed which.

use std::collections::HashMap;

use crate::graph::check::Analysis;
use crate::types::TensorType;

#[derive(Clone)]
pub(super) struct Index {
    values: HashMap<String, Value>,
    /// For each node, its distinct neighbours in ascending order.
    pub predecessors: Vec<Vec<usize>>,
    pub successors: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub(super) struct Value {
    pub ty: Option<TensorType>,
    /// `None` for an input or a constant.
    pub producer: Option<usize>,
    /// Distinct and ascending.
    pub consumers: Vec<usize>,
}

impl Index {
    pub(super) fn new(analysis: &Analysis) -> Self {
        let graph = &analysis.graph;
        let mut typed = analysis.values();
        let mut define = |values: &mut HashMap<_, _>, count, producer| {
            for (name, ty) in typed.by_ref().take(count) {
                values.insert(name.clone(), Value { ty, producer, consumers: Vec::new() });
            }
        };
        let mut values = HashMap::new();
        define(&mut values, graph.inputs.len() + graph.consts.len(), None);
        let mut successors = vec![Vec::new(); graph.nodes.len()];
        for (index, node) in graph.nodes.iter().enumerate() {
            for name in node.operands() {
                if let Some(value) = values.get_mut(name) {
                    push_once(&mut value.consumers, index);
                    if let Some(producer) = value.producer {
                        push_once(&mut successors[producer], index);
                    }
                }
            }
            define(&mut values, node.results().len(), Some(index));
        }
        let mut predecessors = vec![Vec::new(); graph.nodes.len()];
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to: &usize| predecessors[to].push(from));
        }
        Self { values, predecessors, successors }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub(super) fn value(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }
}

/// Nodes arrive in ascending order, so a repeat is always the last one.
fn push_once(nodes: &mut Vec<usize>, node: usize) {
    if nodes.last() != Some(&node) {
        nodes.push(node);
    }
}
