//! Writes the standard spellings into the graph, once nothing borrows it any more.

use super::Analysis;
use crate::model::ConstInit;
use crate::ops::Edit;

pub(super) fn apply(
    analysis: &mut Analysis,
    filled: Vec<(String, Vec<u8>)>,
    edits: Vec<(usize, Edit)>,
) {
    let Analysis { graph, result_types, .. } = analysis;
    for (name, bytes) in filled {
        if let Some(constant) = graph.consts.get_mut(&name) {
            constant.init = ConstInit::InlineBytes { bytes };
        }
    }
    let mut replaced = Vec::new();
    for (index, edit) in edits {
        let node = &mut graph.nodes[index];
        if let (Some(constant), [name]) = (edit.apply(node), node.results()) {
            graph.consts.insert(name.clone(), constant);
            replaced.push(index);
        }
    }
    if replaced.is_empty() {
        return;
    }
    let mut types = std::mem::take(result_types).into_iter();
    for (index, node) in std::mem::take(&mut graph.nodes).into_iter().enumerate() {
        let own = types.by_ref().take(node.results().len());
        if replaced.binary_search(&index).is_ok() {
            own.for_each(drop);
        } else {
            result_types.extend(own);
            graph.nodes.push(node);
        }
    }
}
