//! Operators that put the elements in another order or shape.

use super::prelude::*;

/// The elements of `input`, in the order in which `walk` lays them out.
pub(super) fn rearrange(node: &Node, walk: &dyn Fn(Layout) -> Layout) -> Outcome {
    let mut input = node.operand("input");
    input.layout = walk(input.layout);
    node.each_moved(&|index| input.bits(index))
}

pub(super) fn reshape(node: &Node) -> Outcome {
    Ok(vec![node.copy_of_input()?])
}

pub(super) fn transpose(node: &Node) -> Outcome {
    rearrange(node, &|input| input.ending_in(&node.sizes("permutation")))
}

pub(super) fn expand(node: &Node) -> Outcome {
    rearrange(node, &|input| input.broadcast(node.result.shape()))
}

pub(super) fn tile(node: &Node) -> Outcome {
    rearrange(node, &|input| input.tiled(node.result.shape()))
}

pub(super) fn reverse(node: &Node) -> Outcome {
    rearrange(node, &|mut input| {
        for axis in node.sizes("axes") {
            input = input.sliced(axis, input.size(axis) - 1, input.size(axis), -1);
        }
        input
    })
}

pub(super) fn triangular(node: &Node) -> Outcome {
    let (input, shape) = (node.operand("input"), node.result.shape());
    let (rows, columns) = (shape[shape.len() - 2], shape[shape.len() - 1]);
    let (is_upper, diagonal) = (node.flag("upper"), node.integer("diagonal"));
    node.each_moved(&|index| {
        let above = (index % columns) as i128 - (index / columns % rows) as i128;
        let is_kept = if is_upper { above >= diagonal } else { above <= diagonal };
        if is_kept { input.bits(index) } else { 0 }
    })
}
