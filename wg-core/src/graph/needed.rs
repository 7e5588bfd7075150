//! The one walk for what some values are computed from.

use super::{Graph, NodeId, ValueId};

/// The values and the nodes that walks have reached.
pub(crate) struct Needed {
    values: Vec<bool>,
    nodes: Vec<bool>,
}

impl Needed {
    pub(crate) fn nothing(graph: &Graph) -> Self {
        Self { values: vec![false; graph.values.len()], nodes: vec![false; graph.nodes.len()] }
    }

    pub(crate) fn by_outputs(graph: &Graph) -> Self {
        Self::by_outputs_up_to(graph, &|_| false)
    }

    /// The walk reaches a value that `is_given`, but does not go on to the node that computes it.
    pub(crate) fn by_outputs_up_to(graph: &Graph, is_given: &dyn Fn(ValueId) -> bool) -> Self {
        let mut needed = Self::nothing(graph);
        for output in &graph.outputs {
            needed.add(graph, output.value, is_given);
        }
        needed
    }

    /// Walks back from `start`, and gives the values that no walk had reached, `start` first.
    pub(crate) fn add(
        &mut self,
        graph: &Graph,
        start: ValueId,
        is_given: &dyn Fn(ValueId) -> bool,
    ) -> Vec<ValueId> {
        let (mut pending, mut reached) = (vec![start], Vec::new());
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut self.values[id.0], true) {
                continue;
            }
            reached.push(id);
            if let Some(node) = graph[id].producer()
                && !self.nodes[node.0]
                && !is_given(id)
            {
                self.nodes[node.0] = true;
                for operand in &graph[node].operands {
                    pending.push(operand.value);
                }
            }
        }
        reached
    }

    /// Whether the value is read. A node that is needed may have other results that are not.
    pub(crate) fn has_value(&self, value: ValueId) -> bool {
        self.values[value.0]
    }

    pub(crate) fn has_node(&self, node: NodeId) -> bool {
        self.nodes[node.0]
    }
}
