//! Joining, cutting and padding.

use super::layout::rearrange;
use super::prelude::*;

pub(super) fn concat(node: &Node) -> Outcome {
    let (axis, whole) = (node.size("axis"), Layout::of(node.result.shape()));
    let (mut output, mut first) = (Output::new(node.result)?, 0);
    for (_, value) in node.call.operands() {
        let (part, size) = (node.array(value), value.shape()[axis]);
        let region = whole.sliced(axis, first, size, 1);
        for index in 0..value.element_count() {
            output.set_bits(region.place(index), part.bits(index));
        }
        first += size;
    }
    Ok(vec![output])
}

pub(super) fn split(node: &Node) -> Outcome {
    let (axis, input) = (node.size("axis"), node.operand("input"));
    let (mut parts, mut first) = (Vec::new(), 0);
    for value in node.call.results() {
        let (mut part, size) = (Output::new(value)?, value.shape()[axis]);
        let region = input.layout.sliced(axis, first, size, 1);
        for index in 0..value.element_count() {
            part.set_bits(index, input.bits(region.place(index)));
        }
        parts.push(part);
        first += size;
    }
    Ok(parts)
}

pub(super) fn slice(node: &Node) -> Outcome {
    let (starts, strides) = (node.sizes("starts"), node.sizes("strides"));
    rearrange(node, &|mut input| {
        for (axis, &size) in node.result.shape().iter().enumerate() {
            input = input.sliced(axis, starts[axis], size, strides[axis] as isize);
        }
        input
    })
}

pub(super) fn pad(node: &Node) -> Outcome {
    let (shape, before) = (node.value("input").shape(), node.sizes("beginningPadding"));
    let (is_edge, is_reflection) = (node.word("mode") == "edge", node.word("mode") == "reflection");
    let border = round(node.number("value"), node.result.data_type());
    by_coordinates(node, border, &|axis, at| {
        let (at, last) = (at as i64 - before[axis] as i64, shape[axis] as i64 - 1);
        match at {
            _ if 0 <= at && at <= last => Some(at as usize),
            _ if is_edge => Some(at.clamp(0, last) as usize),
            _ if is_reflection => Some(if at < 0 { -at } else { 2 * last - at } as usize),
            _ => None,
        }
    })
}

/// Moves elements of `input`. For an axis and a coordinate in the result, `source` gives the one in
/// the input. Where it gives none, the element has the bits of `border`.
pub(super) fn by_coordinates(
    node: &Node,
    border: u64,
    source: &dyn Fn(usize, usize) -> Option<usize>,
) -> Outcome {
    let (input, shape) = (node.operand("input"), node.result.shape());
    node.each_moved(&|mut index| {
        let (mut place, mut stride) = (0, 1);
        for axis in (0..shape.len()).rev() {
            let Some(coordinate) = source(axis, index % shape[axis]) else { return border };
            place += coordinate * stride;
            (index, stride) = (index / shape[axis], stride * input.size(axis));
        }
        input.bits(place)
    })
}
