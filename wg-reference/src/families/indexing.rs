//! Gathers and scatters. A scatter writes the places that its gather reads.

use super::prelude::*;

/// For each element that is picked, its index in `input`.
type Picks<'a> = Box<dyn Fn(usize) -> usize + 'a>;

pub(super) fn gather(node: &Node) -> Outcome {
    let (shape, axis) = (node.value("input").shape(), node.size("axis"));
    let (indices, picked) = (node.operand("indices"), node.value("indices").element_count());
    let (size, inner) = (shape[axis], count(&shape[axis + 1..]));
    read(node, &|i| {
        let at = coordinate(indices.get(i / inner % picked), size);
        (i / inner / picked * size + at) * inner + i % inner
    })
}

pub(super) fn gather_elements(node: &Node) -> Outcome {
    read(node, &elements(node))
}

pub(super) fn gather_nd(node: &Node) -> Outcome {
    read(node, &slices(node))
}

pub(super) fn scatter_elements(node: &Node) -> Outcome {
    write(node, &elements(node))
}

pub(super) fn scatter_nd(node: &Node) -> Outcome {
    write(node, &slices(node))
}

/// An index is clamped to `-size..size`, and then a negative one counts from the end.
fn coordinate(index: Wide, size: usize) -> usize {
    let size = size as i128;
    let clamped = index.integer().clamp(-size, size - 1);
    (if clamped < 0 { clamped + size } else { clamped }) as usize
}

/// Each index replaces its own coordinate along `axis`.
fn elements<'a>(node: &Node<'_, 'a>) -> Picks<'a> {
    let (shape, axis) = (node.value("input").shape(), node.size("axis"));
    let indices = node.operand("indices");
    let (size, inner, picked) = (shape[axis], count(&shape[axis + 1..]), indices.size(axis));
    Box::new(move |i| {
        (i / inner / picked * size + coordinate(indices.get(i), size)) * inner + i % inner
    })
}

/// Each row of `indices` has the first coordinates of a slice.
fn slices<'a>(node: &Node<'_, 'a>) -> Picks<'a> {
    let (shape, indices) = (node.value("input").shape(), node.operand("indices"));
    let (indexed, rest) = shape.split_at(indices.size(indices.layout.rank() - 1));
    let inner = count(rest);
    Box::new(move |i| {
        let mut slice = 0;
        for (axis, &size) in indexed.iter().enumerate() {
            slice = slice * size + coordinate(indices.get(i / inner * indexed.len() + axis), size);
        }
        slice * inner + i % inner
    })
}

fn read(node: &Node, picks: &dyn Fn(usize) -> usize) -> Outcome {
    let input = node.operand("input");
    node.each_moved(&|index| input.bits(picks(index)))
}

fn write(node: &Node, picks: &dyn Fn(usize) -> usize) -> Outcome {
    let (mut output, updates) = (node.copy_of_input()?, node.operand("updates"));
    let mut written: Vec<u8> = zeros(node.result.element_count().div_ceil(8) as u64)?;
    for index in 0..node.value("updates").element_count() {
        let place = picks(index);
        let (marks, mark) = (&mut written[place / 8], 1 << (place % 8));
        if *marks & mark != 0 {
            node.meet(OpenRule::ScatteredTwice);
        }
        *marks |= mark;
        output.set_bits(place, updates.bits(index));
    }
    Ok(vec![output])
}
