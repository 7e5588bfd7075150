//! Arithmetic, comparison and logic, element by element.

use super::prelude::*;

const NUMBER_PAIR: &[Operand] = &[operand("a", NUMBERS), operand("b", same_as("a"))];
const DIVISION: &[Operand] = &[NUMBER_PAIR[0], NUMBER_PAIR[1].purpose(Purpose::Divisor)];
const BOOLEAN_PAIR: &[Operand] = &[operand("a", BOOLEAN), operand("b", BOOLEAN)];
const FLOAT: &[Operand] = &[operand("a", FLOATS)];

pub(super) const OPS: &[Op] = &[
    arithmetic("add", "Sum.").sign("+").known_as(&["plus"]),
    arithmetic("sub", "Difference.").sign("-").known_as(&["subtract", "minus"]).recipes(&[
        (&["logsoftmax"], "sub(x, reduceLogSumExp(x, axes=[1], keepDimensions=true))"),
        (&["tanhshrink"], "sub(x, tanh(x))"),
    ]),
    arithmetic("mul", "Product.").sign("*").known_as(&["multiply", "times"]).recipes(&[
        (&["silu", "swish"], "mul(x, sigmoid(x))"),
        (&["mish"], "mul(x, tanh(softplus(x)))"),
        (&["quickgelu"], "mul(x, sigmoid(linear(x, alpha=1.702)))"),
        (&["square"], "mul(x, x)"),
    ]),
    arithmetic("div", "Quotient.").operands(DIVISION).sign("/").known_as(&["divide", "truediv"]).recipes(&[
        (
            &["rmsnorm", "rmsnormalization"],
            "div(x, sqrt(linear(reduceMean(mul(x, x), axes=[1], keepDimensions=true), beta=1e-6)))",
        ),
        (&["normalize", "l2normalize"], "div(x, reduceL2(x, axes=[1], keepDimensions=true))"),
    ]),
    arithmetic("max", "The larger of two.").known_as(&["maximum"]),
    arithmetic("min", "The smaller of two.").known_as(&["minimum"]),
    arithmetic("pow", "`a` to the power `b`.").known_as(&["power"]),
    test("equal", "`a == b`, as u8.", NUMBER_PAIR).sign("==").known_as(&["eq", "equals"]),
    test("notEqual", "`a != b`, as u8.", NUMBER_PAIR).sign("!=").known_as(&["ne"]),
    test("greater", "`a > b`, as u8.", NUMBER_PAIR).sign(">").known_as(&["gt"]),
    test("greaterOrEqual", "`a >= b`, as u8.", NUMBER_PAIR).sign(">=").known_as(&["ge", "greaterequal"]),
    test("lesser", "`a < b`, as u8.", NUMBER_PAIR).sign("<").known_as(&["lt", "less"]),
    test("lesserOrEqual", "`a <= b`, as u8.", NUMBER_PAIR).sign("<=").known_as(&[
        "le",
        "lessorequal",
        "lessequal",
    ]),
    test("logicalAnd", "1 where both are non-zero.", BOOLEAN_PAIR).sign("&&").known_as(&["and"]),
    test("logicalOr", "1 where either is non-zero.", BOOLEAN_PAIR).sign("||").known_as(&["or"]),
    test("logicalXor", "1 where just one is non-zero.", BOOLEAN_PAIR).known_as(&["xor"]),
    test("logicalNot", "1 where it is zero.", &[operand("a", BOOLEAN)])
        .sign("!").known_as(&["not"])
        .recipes(&[(&["isfinite"], "logicalNot(logicalOr(isNaN(x), isInfinite(x)))")]),
    test("isNaN", "1 where it is NaN, as u8.", FLOAT),
    test("isInfinite", "1 where it is infinite, as u8.", FLOAT).known_as(&["isinf"]),
    op("abs", "Absolute value.").operands(SIGNED_INPUT),
    op("neg", "Negation.")
        .operands(SIGNED_INPUT)
        .sign("-").known_as(&["negative", "negate"])
        .recipes(&[(&["logsigmoid"], "neg(softplus(neg(x)))")]),
    op("sign", "-1, 0 or 1.").operands(SIGNED_INPUT),
    op("ceil", "Rounds up.").operands(FLOAT_INPUT),
    op("floor", "Rounds down.").operands(FLOAT_INPUT),
    op("roundEven", "Rounds to the nearest integer, a tie to the even one.").operands(FLOAT_INPUT),
    op("round", "Rounds as `roundEven` does.")
        .operands(FLOAT_INPUT)
        .stands_for(StandsFor::Call("roundEven")),
    op("cos", "Cosine.").operands(FLOAT_INPUT),
    op("sin", "Sine.").operands(FLOAT_INPUT),
    op("tan", "Tangent.").operands(FLOAT_INPUT),
    op("erf", "The error function.").operands(FLOAT_INPUT),
    op("exp", "e to the power of the input.").operands(FLOAT_INPUT),
    op("log", "Natural logarithm.")
        .operands(FLOAT_INPUT)
        .known_as(&["ln"])
        .recipes(&[(&["log1p"], "log(linear(x, beta=1))")]),
    op("reciprocal", "1 divided by the input.")
        .operands(FLOAT_INPUT)
        .known_as(&["recip"])
        .recipes(&[(&["rsqrt"], "reciprocal(sqrt(x))")]),
    op("sqrt", "Square root.").operands(FLOAT_INPUT),
    op("where", "Picks from one of two tensors by a condition. All three broadcast.")
        .operands(&[
            operand("condition", BOOLEAN),
            operand("trueValue", ANY),
            operand("falseValue", same_as("trueValue")),
        ])
        .known_as(&["select"]).elementwise()
        .result(|call| broadcast_all(call, call.operand("trueValue").dtype())),
];

const fn arithmetic(name: &'static str, summary: &'static str) -> Op {
    op(name, summary).operands(NUMBER_PAIR).elementwise().result(broadcast_like_input)
}

const fn test(name: &'static str, summary: &'static str, operands: &'static [Operand]) -> Op {
    op(name, summary)
        .operands(operands)
        .elementwise()
        .result(|call| broadcast_all(call, DataType::Uint8))
}

pub(super) fn broadcast_like_input(call: &mut Call) -> Outcome {
    broadcast_all(call, call.input().dtype())
}

fn broadcast_all(call: &Call, data_type: DataType) -> Outcome {
    let input = call.input();
    let mut others = call.operands[1..].iter();
    // Most often the rest is the same shape or its end, as a bias is; then the shape is shared.
    if others.all(|(_, other)| input.shape().ends_with(other.shape())) {
        return Ok(input.ty.with_data_type(data_type));
    }
    let tensors: Vec<_> = call.operands.iter().map(|(_, tensor)| *tensor).collect();
    Ok(TensorType::new(data_type, call.broadcast(&tensors, 0)?))
}
