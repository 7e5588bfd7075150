//! Normalization.

use super::prelude::*;
use super::window::{Image, LAYOUT};
use crate::diagnostic::limits::MAX_RANK;

const EPSILON: Param = float("epsilon", 1e-5).guard().known_as(&["eps"]);
const HAS_SCALE: Param = presence("hasScale").alias("has_scale");
const HAS_BIAS: Param = presence("hasBias").alias("has_bias");

pub(super) const OPS: &[Op] = &[
    // Its scale and bias are never positional: ONNX puts them before the mean, WebNN after, and
    // all four have one shape, so a mix-up would pass unseen.
    op("batchNormalization", "Normalizes each feature with a given mean and variance.")
        .operands(&[
            operand("input", FLOATS).min_rank(1),
            operand("mean", same_as("input")).rank(1),
            operand("variance", same_as("input")).rank(1),
        ])
        .params(&[scale(1, 1), bias(1, 1), param("axis", Kind::Axis, Preset::Int(1)), EPSILON])
        .known_as(&["batchnorm", "batchnorm1d", "batchnorm2d"])
        .result(|call| {
            let (input, axis) = (call.input(), call.axis("axis"));
            if axis >= input.rank() {
                let message = format!("`axis` is {axis} by default, but {input}");
                return Err(call.error(Code::InvalidOption, message).advise("write `axis=0`"));
            }
            per_feature(call, &["mean", "variance", "scale", "bias"], &[axis])
        }),
    op("instanceNormalization", "Normalizes each channel of each image over its height and width.")
        .operands(&[operand("input", FLOATS).rank(4)])
        .params(&[
            trailing(scale(1, 1), HAS_SCALE),
            trailing(bias(1, 1), HAS_BIAS),
            EPSILON,
            LAYOUT,
            HAS_SCALE,
            HAS_BIAS,
        ])
        .known_as(&["instancenorm", "instancenorm2d"])
        .result(|call| {
            let channels = Image::new(call, "input", "layout").axis('c');
            per_feature(call, &["scale", "bias"], &[channels.index])
        }),
    op("layerNormalization", "Normalizes over `axes`. `scale` and `bias` have those axes' sizes.")
        .operands(FLOAT_INPUT)
        .params(&[
            trailing(scale(0, MAX_RANK), HAS_SCALE),
            trailing(bias(0, MAX_RANK), HAS_BIAS),
            axes_from(1).nullable(),
            EPSILON,
            HAS_SCALE,
            HAS_BIAS,
        ])
        .known_as(&["layernorm"])
        .result(|call| {
            per_feature(call, &["scale", "bias"], &call.axes("axes")).map_err(|error| {
                if call.is_given("axes") {
                    return error;
                }
                let last = call.input().rank().saturating_sub(1);
                error.advise(format_args!(
                    "`axes` defaults to all but the first; for only the last, write `axes=[{last}]`"
                ))
            })
        }),
];

const fn presence(name: &'static str) -> Param {
    optional(name, Kind::Bool, "`false` skips that positional operand").dialect()
}

const fn scale(least_rank: usize, most_rank: usize) -> Param {
    let scale = operand("scale", same_as("input")).ranks(least_rank, most_rank);
    scale.by_name().known_as(&["weight", "gamma"])
}

const fn bias(least_rank: usize, most_rank: usize) -> Param {
    operand("bias", same_as("input")).ranks(least_rank, most_rank).by_name().known_as(&["beta"])
}

const fn trailing(operand: Param, flag: Param) -> Param {
    operand.position(Position::Named { flag: Some(flag.name) })
}

/// Requires each of `roles` to have the input's sizes along `axes`.
fn per_feature(call: &Call, roles: &[&str], axes: &[usize]) -> Outcome {
    let input = call.input();
    let sizes: Vec<_> = axes.iter().map(|&axis| input.shape()[axis].clone()).collect();
    for role in roles {
        call.require_shape(role, &sizes, format_args!("the input's along the axes {axes:?}"))?;
    }
    Ok(input.ty.clone())
}
