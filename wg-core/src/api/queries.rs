//! Which nodes feed which. An edge joins two nodes where one reads a result of the other.

use std::collections::HashSet;

use super::Checked;

impl Checked {
    /// The node that computes a value. `None` for an input, a constant or an unknown name.
    pub fn producer(&self, value: &str) -> Option<usize> {
        Some(self.typed[self.typed.value_or_output(value)?].producer()?.0)
    }

    /// The nodes that read a value, as an operand or in an option such as `bias`, in ascending
    /// order. `None` for an unknown name.
    pub fn consumers(&self, value: &str) -> Option<&[usize]> {
        Some(self.typed.uses().consumers(self.typed.value_or_output(value)?))
    }

    /// The nodes that feed `node` within `depth` edges, or at any distance for `None`, in ascending
    /// order. `None` if there is no such node.
    pub fn predecessors(&self, node: usize, depth: Option<usize>) -> Option<Vec<usize>> {
        reach(&self.typed.uses().predecessors, node, depth)
    }

    /// The nodes that `node` feeds; see [`predecessors`](Self::predecessors).
    pub fn successors(&self, node: usize, depth: Option<usize>) -> Option<Vec<usize>> {
        reach(&self.typed.uses().successors, node, depth)
    }

    /// How many nodes feed `node` directly. `None` if there is no such node.
    pub fn in_degree(&self, node: usize) -> Option<usize> {
        self.typed.uses().predecessors.get(node).map(Vec::len)
    }

    /// How many nodes `node` feeds directly. `None` if there is no such node.
    pub fn out_degree(&self, node: usize) -> Option<usize> {
        self.typed.uses().successors.get(node).map(Vec::len)
    }

    /// Whether the node `to` reads a result of the node `from`.
    pub fn has_edge(&self, from: usize, to: usize) -> bool {
        let successors = self.typed.uses().successors.get(from);
        successors.is_some_and(|nodes| nodes.binary_search(&to).is_ok())
    }

    /// Every edge once, as `(from, to)`, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let successors = self.typed.uses().successors.iter().enumerate();
        successors.flat_map(|(from, nodes)| nodes.iter().map(move |&to| (from, to)))
    }
}

fn reach(neighbours: &[Vec<usize>], start: usize, depth: Option<usize>) -> Option<Vec<usize>> {
    neighbours.get(start)?;
    let (mut reached, mut frontier) = (HashSet::new(), vec![start]);
    for _ in 0..depth.unwrap_or(usize::MAX) {
        let next = frontier.iter().flat_map(|&node| &neighbours[node]).copied();
        frontier = next.filter(|&node| reached.insert(node)).collect();
        if frontier.is_empty() {
            break;
        }
    }
    let mut reached = Vec::from_iter(reached);
    wg_runtime::sort(&mut reached);
    Some(reached)
}
