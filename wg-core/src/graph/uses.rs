//! Which nodes read each value, and so which nodes feed which.

use super::{Graph, ValueId};

/// Each list holds distinct indices of nodes, in ascending order.
#[derive(Clone)]
pub(crate) struct Uses {
    consumers: Vec<Vec<usize>>,
    pub predecessors: Vec<Vec<usize>>,
    pub successors: Vec<Vec<usize>>,
}

impl Uses {
    pub(super) fn new(graph: &Graph) -> Self {
        let mut consumers = vec![Vec::new(); graph.values.len()];
        let mut successors = vec![Vec::new(); graph.nodes.len()];
        for (index, node) in graph.nodes.iter().enumerate() {
            for operand in &node.operands {
                push_once(&mut consumers[operand.value.0], index);
                if let Some(producer) = graph[operand.value].producer() {
                    push_once(&mut successors[producer.0], index);
                }
            }
        }
        let mut predecessors = vec![Vec::new(); graph.nodes.len()];
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to: &usize| predecessors[to].push(from));
        }
        Self { consumers, predecessors, successors }
    }

    pub(crate) fn consumers(&self, value: ValueId) -> &[usize] {
        &self.consumers[value.0]
    }
}

/// Nodes arrive in ascending order, so a repeat is always the last one.
fn push_once(nodes: &mut Vec<usize>, node: usize) {
    if nodes.last() != Some(&node) {
        nodes.push(node);
    }
}
