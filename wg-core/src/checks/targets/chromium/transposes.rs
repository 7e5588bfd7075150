//! The transposes that Chromium adds, moves and removes before LiteRT sees a graph.

use super::lowering::Lowering;
use crate::checks::targets::slide::{POOLS, layout};
use crate::graph::{Call, Port};

/// A permutation of axes.
pub(super) type Order = Vec<usize>;

/// How an operand is transposed: by `transpose` itself, or into the layouts that LiteRT takes.
pub(super) fn order(call: &Call, position: usize) -> Option<Order> {
    let (from, to) = match (call.op.name, position) {
        ("transpose", _) => return Some(call.axes("permutation")),
        ("resample2d", _) => return to_middle(&call.axes("axes")),
        ("instanceNormalization", 0) => (call.word("layout"), "nhwc"),
        ("conv2d" | "convTranspose2d", 0) => (layout(call), "nhwc"),
        ("conv2d", 1) if is_depthwise(call) => (call.word("filterLayout"), "ihwo"),
        ("conv2d" | "convTranspose2d", 1) => (call.word("filterLayout"), "ohwi"),
        _ if call.is(POOLS) => (layout(call), "nhwc"),
        _ => return None,
    };
    let mut order = Order::new();
    for letter in to.chars() {
        order.push(from.find(letter)?);
    }
    (from != to).then_some(order)
}

fn is_depthwise(call: &Call) -> bool {
    let (groups, channels) = (call.int("groups"), |image: Port| image.size_in(layout(call), 'c'));
    groups > 1 && groups == channels(call.input) && groups == channels(call.result)
}

/// Swaps two axes into the places 1 and 2.
fn to_middle(axes: &[usize]) -> Option<Order> {
    let mut order = vec![0, 1, 2, 3];
    for (axis, place) in [(axes[0].min(axes[1]), 1), (axes[0].max(axes[1]), 2)] {
        let from = inverse(&order)[axis];
        order.swap(from, place);
    }
    (order != [0, 1, 2, 3]).then_some(order)
}

fn inverse(order: &[usize]) -> Order {
    let mut back = vec![0; order.len()];
    for (to, &from) in order.iter().enumerate() {
        back[from] = to;
    }
    back
}

/// How a call's result was transposed last.
fn last_order(call: &Call) -> Option<Order> {
    let order = order(call, 0)?;
    Some(if call.is(&["transpose"]) { order } else { inverse(&order) })
}

/// Chromium turns `quantize(transpose(call(transpose(dequantize(..)))))` into
/// `transpose(quantize(call(dequantize(transpose(..)))))`, so that the middle three can fuse.
pub(super) enum Regrouping<'a> {
    /// It looks for the `dequantizeLinear` behind a `transpose` of an input or a constant.
    Crashes,
    Done {
        /// The results of each `dequantizeLinear` that has moved.
        moved: Vec<Port<'a>>,
        /// The scales are not transposed with their tensors.
        do_scales_fit: bool,
    },
}

pub(super) fn regrouping<'a>(lowering: &Lowering<'a>, quantize: &Call) -> Option<Regrouping<'a>> {
    let mut call = lowering.producer(quantize.input)?;
    let last = last_order(&call).filter(|_| lowering.has_one_use(quantize.input))?;
    if call.is(&["transpose"]) {
        call = lowering.producer(call.input)?;
        let ends_in_a_transpose = !call.is(&["transpose"]) && order(&call, 0).is_some();
        if ends_in_a_transpose || call.results().count() > 1 || lowering[call.result].readers > 1 {
            return None;
        }
    }
    let (mut moved, mut is_exported) = (Vec::new(), false);
    let mut do_scales_fit = scale_fits(quantize, &inverse(&last), true);
    for (position, (_, operand)) in call.operands().enumerate() {
        let (mut source, mut turn) = (operand, None);
        if !call.is(&["transpose"]) {
            turn = order(&call, position);
        }
        if turn.is_none() {
            let before = lowering.producer(operand).filter(|_| lowering[operand].readers == 1)?;
            if before.is(&["transpose"]) {
                (source, turn) = (before.input, order(&before, 0));
            }
        }
        if lowering.graph[source.value].producer().is_none() || lowering[source].constant.is_some()
        {
            return Some(Regrouping::Crashes);
        }
        let dequantize = lowering.producer(source)?;
        if !dequantize.is(&["dequantizeLinear"]) || lowering[source].readers > 1 {
            return None;
        }
        is_exported |= lowering[source].is_output || lowering[operand].is_output;
        if let Some(turn) = turn {
            do_scales_fit &= scale_fits(&dequantize, &turn, false);
            moved.push(source);
        }
    }
    (!is_exported).then_some(Regrouping::Done { moved, do_scales_fit })
}

/// Whether the scale, as it is, serves the input in this order. Integers that are then transposed
/// back need the very size.
fn scale_fits(call: &Call, order: &[usize], is_turned_back: bool) -> bool {
    let Some(scale) = call.operand("scale").filter(|scale| scale.rank() == order.len()) else {
        return true;
    };
    let is_along_one_axis = (0..scale.rank()).any(|axis| scale.size(axis) == scale.elements());
    (0..scale.rank()).all(|axis| {
        let (scales, size) = (scale.size(axis), call.input.size(order[axis]));
        match is_turned_back && is_along_one_axis && scales > 1 {
            true => size == call.input.size(axis),
            false => size % scales == 0,
        }
    })
}

/// Sets each form's `is_regrouped`.
pub(super) fn regroup(lowering: &mut Lowering, calls: &[Call]) {
    for call in calls {
        if call.is(&["quantizeLinear"])
            && let Some(Regrouping::Done { moved, .. }) = regrouping(lowering, call)
        {
            lowering.forms[call.input.value.0].is_regrouped = true;
            for port in moved {
                lowering.forms[port.value.0].is_regrouped = true;
            }
        }
    }
}

/// Whether a call gives the same in any layout, as Chromium sees it.
pub(super) fn is_elementwise(call: &Call) -> bool {
    call.is(ELEMENTWISE)
}

#[rustfmt::skip]
pub(super) const ELEMENTWISE: &[&str] = &[
    "abs", "add", "cast", "ceil", "clamp", "cos", "div", "elu", "equal", "erf", "exp", "floor", "gelu",
    "greater", "greaterOrEqual", "hardSigmoid", "hardSwish", "identity", "isInfinite", "isNaN",
    "leakyRelu", "lesser", "lesserOrEqual", "linear", "log", "logicalAnd", "logicalNot", "logicalOr",
    "logicalXor", "max", "min", "mul", "neg", "notEqual", "pow", "reciprocal", "relu", "roundEven",
    "sigmoid", "sign", "sin", "softmax", "softplus", "softsign", "sqrt", "sub", "tan", "tanh",
];

/// What all readers of a value do with it, after any elementwise calls.
#[derive(Clone, PartialEq)]
enum Awaited {
    Unread,
    Transposed(Order),
    Other,
}

/// Sets each form's `is_cancelled`, `is_untransposed` and `is_exported_twice`.
pub(super) fn cancel(lowering: &mut Lowering, calls: &[Call]) {
    let mut awaited = vec![Awaited::Unread; lowering.forms.len()];
    for call in calls.iter().rev() {
        // Each operand must come from a `transpose` in the end, and none be broadcast.
        let is_apart = |_, operand: Port| {
            let is_turned = |source: Call| is_elementwise(&source) || order(&source, 0).is_some();
            operand.ty.shape != call.result.ty.shape
                || !lowering.producer(operand).is_some_and(is_turned)
        };
        let passes_on = is_elementwise(call)
            && !lowering[call.result].is_output
            && matches!(awaited[call.result.value.0], Awaited::Transposed(_))
            && call.operand_if(&is_apart).is_none();
        for (position, (_, operand)) in call.operands().enumerate() {
            let next = match order(call, position) {
                Some(order) => Awaited::Transposed(order),
                None if passes_on => awaited[call.result.value.0].clone(),
                None => Awaited::Other,
            };
            let all = &mut awaited[operand.value.0];
            *all = if *all == Awaited::Unread || *all == next { next } else { Awaited::Other };
        }
    }

    // For each value, the one that it is once transposes have cancelled.
    let mut origins = Vec::from_iter(0..lowering.forms.len());
    let mut is_exported = Vec::from_iter(lowering.forms.iter().map(|form| form.is_output));
    for call in calls {
        let (result, mut form) = (call.result.value.0, lowering[call.result]);
        let is_between = lowering[call.input].is_untransposed;
        if !call.is(&["transpose"]) {
            form.is_untransposed = is_between && is_elementwise(call);
        } else if !is_between {
            let undoing = Awaited::Transposed(inverse(&call.axes("permutation")));
            form.is_cancelled = !form.is_output && awaited[result] == undoing;
            form.is_untransposed = form.is_cancelled;
        } else {
            form.is_cancelled = true;
        }
        if form.is_cancelled {
            let origin = origins[call.input.value.0];
            origins[result] = origin;
            form.is_exported_twice = form.is_output
                && std::mem::replace(&mut is_exported[origin], true)
                && lowering.graph.values[origin].producer().is_some();
        }
        lowering.forms[result] = form;
    }
}
