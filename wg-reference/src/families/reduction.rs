//! Reductions, and what else runs along an axis.

use super::prelude::*;

fn over_axes(node: &Node, summary: &dyn Fn(&Lane) -> Wide) -> Outcome {
    // The order in which the axes are written must not change the order of a sum.
    let (written, rank) = (node.sizes("axes"), node.value("input").shape().len());
    reduce(node, &Vec::from_iter((0..rank).filter(|axis| written.contains(axis))), summary)
}

pub(super) fn reduce_l1(node: &Node) -> Outcome {
    over_axes(node, &|lane| lane.sum_of(&Wide::abs))
}

pub(super) fn reduce_l2(node: &Node) -> Outcome {
    over_axes(node, &|lane| lane.l2_norm())
}

pub(super) fn reduce_log_sum(node: &Node) -> Outcome {
    over_axes(node, &|lane| Float(libm::log(lane.sum().float())))
}

pub(super) fn reduce_log_sum_exp(node: &Node) -> Outcome {
    over_axes(node, &|lane| match lane.max().float() {
        largest if !largest.is_finite() => Float(largest),
        largest => {
            let sum = lane.sum_of(&|x| Float(libm::exp(x.float() - largest)));
            Float(largest + libm::log(sum.float()))
        }
    })
}

pub(super) fn reduce_max(node: &Node) -> Outcome {
    over_axes(node, &|lane| node.extreme(lane.max()))
}

pub(super) fn reduce_mean(node: &Node) -> Outcome {
    over_axes(node, &|lane| lane.mean())
}

pub(super) fn reduce_min(node: &Node) -> Outcome {
    over_axes(node, &|lane| node.extreme(lane.min()))
}

pub(super) fn reduce_product(node: &Node) -> Outcome {
    over_axes(node, &|lane| lane.product())
}

pub(super) fn reduce_sum(node: &Node) -> Outcome {
    over_axes(node, &|lane| lane.sum())
}

pub(super) fn reduce_sum_square(node: &Node) -> Outcome {
    over_axes(node, &|lane| lane.sum_of(&|x| x * x))
}

pub(super) fn arg_max(node: &Node) -> Outcome {
    first_best(node, |x, best| x > best)
}

pub(super) fn arg_min(node: &Node) -> Outcome {
    first_best(node, |x, best| x < best)
}

fn first_best(node: &Node, beats: fn(Wide, Wide) -> bool) -> Outcome {
    reduce(node, &[node.size("axis")], &|lane| {
        let (mut found, mut best) = (0, lane.get(0));
        for index in 0..lane.len {
            let x = node.extreme(lane.get(index));
            if beats(x, best) || best.is_nan() && !x.is_nan() {
                (found, best) = (index, x);
            }
        }
        Integer(found as i128)
    })
}

pub(super) fn cumulative_sum(node: &Node) -> Outcome {
    let (is_exclusive, is_reversed) = (node.flag("exclusive"), node.flag("reversed"));
    map_lanes(node, &[node.size("axis")], &|_, lane, store| {
        let mut before = ZERO;
        for step in 0..lane.len {
            let index = if is_reversed { lane.len - 1 - step } else { step };
            let after = before + lane.get(index);
            store(index, if is_exclusive { before } else { after });
            before = after;
        }
    })
}
