//! Activation functions.

use super::elementwise::broadcast_like_input;
use super::prelude::*;

pub(super) const OPS: &[Op] = &[
    op("clamp", "Limits each element to a range.")
        .operands(&[operand("input", NUMBERS)])
        .params(&[
            element("minValue", Number::Float(f64::NEG_INFINITY)).known_as(&["min", "amin"]),
            element("maxValue", Number::Float(f64::INFINITY)).known_as(&["max", "amax"]),
        ])
        .known_as(&["clip"])
        .recipes(&[
            (&["relu6"], "clamp(x, minValue=0, maxValue=6)"),
            (&["hardtanh"], "clamp(x, minValue=-1, maxValue=1)"),
        ])
        .result(clamp),
    op("elu", "`x`, or `alpha * (exp(x) - 1)` below zero.")
        .operands(FLOAT_INPUT)
        .params(&[float("alpha", 1.0)]),
    op("gelu", "`x` times the normal distribution function of `x`.").operands(FLOAT_INPUT),
    op("hardSigmoid", "`alpha * x + beta`, limited to 0 and 1.")
        .operands(FLOAT_INPUT)
        .params(&[float("alpha", 0.2), float("beta", 0.5)]),
    op("hardSwish", "`x * clamp(x + 3, 0, 6) / 6`.").operands(FLOAT_INPUT),
    op("leakyRelu", "`x`, or `alpha * x` below zero.")
        .operands(FLOAT_INPUT)
        .params(&[float("alpha", 0.01).known_as(&["negativeslope", "slope"])]),
    op("linear", "`alpha * x + beta`. A dense layer is `gemm`.")
        .operands(FLOAT_INPUT)
        .params(&[float("alpha", 1.0), float("beta", 0.0)])
        .recipes(&[
            (&["selu"], "linear(elu(x, alpha=1.6732632), alpha=1.050701)"),
            (&["log2"], "linear(log(x), alpha=1.442695)"),
            (&["log10"], "linear(log(x), alpha=0.4342945)"),
            (&["expm1"], "linear(exp(x), beta=-1)"),
            (&["sinh"], "linear(sub(exp(x), exp(neg(x))), alpha=0.5)"),
            (&["cosh"], "linear(add(exp(x), exp(neg(x))), alpha=0.5)"),
        ]),
    op("prelu", "`x`, or `slope * x` below zero. The two broadcast.")
        .operands(&[operand("input", SIGNED), operand("slope", same_as("input"))])
        .elementwise()
        .result(broadcast_like_input),
    op("relu", "`max(x, 0)`.").operands(SIGNED_INPUT),
    op("sigmoid", "`1 / (1 + exp(-x))`.").operands(FLOAT_INPUT).known_as(&["logistic"]),
    op("softmax", "Exponentials that sum to 1 along an axis.")
        .operands(&[operand("input", FLOATS).min_rank(1)])
        .params(&[required("axis", Kind::Axis)]),
    op("softplus", "`log(1 + exp(x))`.").operands(FLOAT_INPUT),
    op("softsign", "`x / (1 + abs(x))`.").operands(FLOAT_INPUT),
    op("tanh", "Hyperbolic tangent.").operands(FLOAT_INPUT),
];

fn clamp(call: &mut Call) -> Outcome {
    let (input, dtype) = (call.input(), call.input().dtype());
    let (min, max) = (call.number("minValue"), call.number("maxValue"));
    if min.cast(dtype) > max.cast(dtype) {
        let message = format!("`minValue` ({min}) is above `maxValue` ({max}) as {dtype}");
        return Err(call.option_error(Code::InvalidOption, "minValue", message));
    }
    Ok(input.ty.clone())
}
