//! Operators that combine the elements along axes.

use super::prelude::*;

const SUMMABLE_INPUT: &[Operand] = &[operand("input", SUMMABLE)];
const NUMBER_INPUT: &[Operand] = &[operand("input", NUMBERS)];
const KEEP: Param = flag("keepDimensions", false).known_as(&["keepdim", "keepdims"]);
const REDUCE_PARAMS: &[Param] = &[axes_from(0).nullable(), KEEP];
const ARG_INPUT: &[Operand] = &[operand("input", NUMBERS).min_rank(1)];
const ARG_PARAMS: &[Param] = &[
    required("axis", Kind::Axis),
    KEEP,
    param(
        "outputDataType",
        Kind::DataType(&[DataType::Int32, DataType::Int64]),
        Preset::DataType(DataType::Int32),
    ),
];

pub(super) const OPS: &[Op] = &[
    reduce("reduceL1", "The sum of absolute values.", SUMMABLE_INPUT),
    reduce("reduceL2", "The root of the sum of squares.", FLOAT_INPUT).known_as(&["norm"]),
    reduce("reduceLogSum", "The logarithm of the sum.", FLOAT_INPUT),
    reduce("reduceLogSumExp", "The logarithm of the sum of exponentials.", FLOAT_INPUT)
        .known_as(&["logsumexp"]),
    reduce("reduceMax", "The largest.", NUMBER_INPUT).known_as(&["amax"]),
    reduce("reduceMean", "The mean.", FLOAT_INPUT).known_as(&["mean", "average"]),
    reduce("reduceMin", "The smallest.", NUMBER_INPUT).known_as(&["amin"]),
    reduce("reduceProduct", "The product.", SUMMABLE_INPUT).known_as(&["prod", "reduceprod"]),
    reduce("reduceSum", "The sum.", SUMMABLE_INPUT).known_as(&["sum"]),
    reduce("reduceSumSquare", "The sum of squares.", SUMMABLE_INPUT),
    arg("argMax", "The index of the largest along an axis."),
    arg("argMin", "The index of the smallest along an axis."),
    op("cumulativeSum", "Running sums along an axis.")
        .operands(&[operand("input", SUMMABLE).min_rank(1)])
        .params(&[required("axis", Kind::Axis), flag("exclusive", false), flag("reversed", false)])
        .known_as(&["cumsum"]),
];

const fn reduce(name: &'static str, summary: &'static str, input: &'static [Operand]) -> Op {
    op(name, summary)
        .operands(input)
        .params(REDUCE_PARAMS)
        .result(|call| Ok(reduced(call, &call.axes("axes"), call.input().dtype())))
}

const fn arg(name: &'static str, summary: &'static str) -> Op {
    op(name, summary)
        .operands(ARG_INPUT)
        .params(ARG_PARAMS)
        .result(|call| Ok(reduced(call, &[call.axis("axis")], call.data_type("outputDataType"))))
}

fn reduced(call: &Call, axes: &[usize], data_type: DataType) -> TensorType {
    let kept = call.flag("keepDimensions").then_some(&Size::ONE);
    let sizes = call.input().shape().iter().enumerate();
    let shape =
        sizes.filter_map(|(axis, size)| if axes.contains(&axis) { kept } else { Some(size) });
    TensorType::new(data_type, shape.cloned())
}
