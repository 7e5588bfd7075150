//! Activations.

use std::f64::consts::SQRT_2;

use super::prelude::*;

pub(super) fn clamp(node: &Node) -> Outcome {
    let (least, most) = (node.number("minValue"), node.number("maxValue"));
    // A comparison with NaN is false, so a bound that is NaN is no bound.
    node.map(&|x| match node.extreme(x) {
        x if x < least => least,
        x if x > most => most,
        x => x,
    })
}

pub(super) fn elu(node: &Node) -> Outcome {
    let alpha = node.float("alpha");
    node.map_floats(&|x| if x < 0.0 { alpha * libm::expm1(x) } else { x })
}

pub(super) fn gelu(node: &Node) -> Outcome {
    // `1 + erf(x)` is `erfc(-x)`, which does not cancel to 0 in the negative tail.
    node.map_floats(&|x| x / 2.0 * libm::erfc(-x / SQRT_2))
}

pub(super) fn hard_sigmoid(node: &Node) -> Outcome {
    let (alpha, beta) = (node.float("alpha"), node.float("beta"));
    node.map_floats(&|x| (alpha * x + beta).clamp(0.0, 1.0))
}

pub(super) fn hard_swish(node: &Node) -> Outcome {
    node.map_floats(&|x| x * (x + 3.0).clamp(0.0, 6.0) / 6.0)
}

pub(super) fn leaky_relu(node: &Node) -> Outcome {
    let alpha = node.float("alpha");
    node.map_floats(&|x| if x < 0.0 { alpha * x } else { x })
}

pub(super) fn linear(node: &Node) -> Outcome {
    let (alpha, beta) = (node.float("alpha"), node.float("beta"));
    node.map_floats(&|x| alpha * x + beta)
}

pub(super) fn prelu(node: &Node) -> Outcome {
    let (input, slope) = (node.broadcast("input"), node.broadcast("slope"));
    node.each(&|index| match input.get(index) {
        x if x < ZERO => slope.get(index) * x,
        x => x,
    })
}

pub(super) fn relu(node: &Node) -> Outcome {
    node.map(&|x| node.extreme(x.max(ZERO)))
}

pub(super) fn sigmoid(node: &Node) -> Outcome {
    node.map_floats(&logistic)
}

pub(super) fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}

pub(super) fn softmax(node: &Node) -> Outcome {
    map_lanes(node, &[node.size("axis")], &|_, lane, store| {
        let largest = lane.max().float();
        let exponential = |x: Wide| libm::exp(x.float() - largest);
        let sum = lane.sum_of(&|x| Float(exponential(x))).float();
        for index in 0..lane.len {
            store(index, Float(exponential(lane.get(index)) / sum));
        }
    })
}

pub(super) fn softplus(node: &Node) -> Outcome {
    // This is `log(1 + exp(x))`, with no exponential that can overflow.
    node.map_floats(&|x| x.max(0.0) + libm::log1p(libm::exp(-x.abs())))
}

pub(super) fn softsign(node: &Node) -> Outcome {
    node.map_floats(&|x| x / (1.0 + x.abs()))
}

pub(super) fn tanh(node: &Node) -> Outcome {
    node.map_floats(&libm::tanh)
}
