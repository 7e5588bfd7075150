//! What Chromium refuses of other calls, whatever is around them.

use super::{BUILD_FAILS, BUILD_REFUSES, BUILDER_THROWS, XNNPACK_RANK, is_too_large};
use crate::checks::targets::fact::Fact;
use crate::model::DataType::{self, Float16, Float32, Uint32, Uint64};

const FLOATS: &[DataType] = &[Float32, Float16];

pub(super) const FACTS: &[Fact] = &[
    Fact {
        operators: &["slice"],
        what: "a stride above the size of its slice",
        way_round: "it picks one element, as a size and a stride of 1 do",
        found: BUILDER_THROWS,
        test: |call, _| {
            let mut axes = call.ints("strides").iter().zip(call.sizes("sizes"));
            let is_past = axes.any(|(&stride, size)| stride > size.max_dimension().into());
            call.option_if("strides", is_past)
        },
    },
    Fact {
        operators: &["slice"],
        what: "a slice of a u32 scalar",
        way_round: "it changes nothing, so leave it out",
        found: BUILDER_THROWS,
        test: |call, _| call.input.part_if(call.input.rank() == 0 && call.input.is_of(&[Uint32])),
    },
    Fact {
        operators: &["gru", "lstm"],
        what: "hidden states that take more than 2147483647 bytes over all steps",
        way_round: "take fewer steps in one call, and pass the last state on",
        found: BUILDER_THROWS,
        test: |call, _| {
            let sizes = [call.int("steps"), call.result.elements()];
            call.option_if("steps", is_too_large(call.result.ty.data_type, &sizes))
        },
    },
    Fact {
        operators: &["pad"],
        what: "the mode \"edge\"",
        way_round: "it supports \"constant\" and \"reflection\"; or `gather` with the outermost indices repeated",
        found: BUILD_REFUSES,
        test: |call, _| {
            call.option_if("mode", call.word("mode") == "edge" && call.input.rank() > 0)
        },
    },
    Fact {
        operators: &["triangular"],
        what: "a diagonal that passes 2147483647 when the matrix's longer side is added",
        way_round: "the number of columns, as the diagonal, gives the same result",
        found: BUILD_REFUSES,
        test: |call, _| {
            let [rows, columns] = [2, 1].map(|back| call.input.size(call.input.rank() - back));
            call.option_if("diagonal", call.int("diagonal") + rows.max(columns) > i32::MAX.into())
        },
    },
    Fact {
        operators: &[
            "reduceL1",
            "reduceL2",
            "reduceLogSum",
            "reduceLogSumExp",
            "reduceMax",
            "reduceMean",
            "reduceMin",
            "reduceSum",
            "reduceSumSquare",
        ],
        what: "reducing up to 6 axes of a float tensor of rank 7 or 8",
        way_round: "merge two neighbouring axes, or drop one of size 1, to reach rank 6",
        found: BUILD_FAILS,
        test: |call, _| {
            let is_taken_on = (1..=XNNPACK_RANK).contains(&call.ints("axes").len());
            let input = call.input;
            input.part_if(is_taken_on && input.rank() > XNNPACK_RANK && input.is_of(FLOATS))
        },
    },
    Fact {
        operators: &["concat"],
        what: "joining from 2 to 5 float tensors of rank 7 or 8",
        way_round: "merge two neighbouring axes, or drop one of size 1, to reach rank 6",
        found: BUILD_FAILS,
        test: |call, _| {
            let (input, is_taken_on) = (call.input, (2..=5).contains(&call.operands().len()));
            input.part_if(is_taken_on && input.rank() > XNNPACK_RANK && input.is_of(FLOATS))
        },
    },
    Fact {
        operators: &["concat"],
        what: "joining u64 tensors",
        way_round: "use i64 from the start",
        found: BUILD_FAILS,
        test: |call, _| {
            call.input.part_if(call.input.is_of(&[Uint64]) && call.operands().len() > 1)
        },
    },
    Fact {
        operators: &["scatterElements", "scatterND"],
        what: "scattering u32",
        way_round: "`cast` to i32 or i64 first",
        found: BUILD_FAILS,
        test: |call, _| call.input.part_if(call.input.is_of(&[Uint32])),
    },
];
