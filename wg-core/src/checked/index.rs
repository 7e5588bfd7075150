//! Who defines and uses each value, and which nodes feed which.

use std::collections::HashMap;

use crate::check::Analysis;
use crate::tensor_type::TensorType;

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
        let entry = |name: &String, ty, producer| {
            let consumers = Vec::new();
            (name.clone(), Value { ty, producer, consumers })
        };
        let inputs = graph.inputs.iter().map(|(name, input)| (name, TensorType::of_input(input)));
        let consts =
            graph.consts.iter().map(|(name, constant)| (name, TensorType::of_const(constant)));
        let mut values: HashMap<_, _> =
            inputs.chain(consts).map(|(name, ty)| entry(name, Some(ty), None)).collect();
        let mut successors = vec![Vec::new(); graph.nodes.len()];
        let mut types = analysis.result_types.iter().cloned();
        for (index, node) in graph.nodes.iter().enumerate() {
            for name in node.operands() {
                if let Some(value) = values.get_mut(name) {
                    push_once(&mut value.consumers, index);
                    if let Some(producer) = value.producer {
                        push_once(&mut successors[producer], index);
                    }
                }
            }
            let results = node.results().iter();
            values.extend(results.map(|name| entry(name, types.next().flatten(), Some(index))));
        }
        let mut predecessors = vec![Vec::new(); graph.nodes.len()];
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to: &usize| predecessors[to].push(from));
        }
        Self { values, predecessors, successors }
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
