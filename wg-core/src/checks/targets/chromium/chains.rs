//! What Chromium refuses of a call because of the nodes around it, quantization aside.

use super::lowering::is_skipped;
use super::{BUILD_CRASHES, BUILD_FAILS, BUILD_REFUSES, XNNPACK_RANK};
use crate::checks::targets::fact::Fact;
use crate::source::Part;

pub(super) const FACTS: &[Fact] = &[
    Fact {
        operators: &["gatherElements", "scatterElements"],
        what: "indices that are not a constant",
        way_round: "use `gatherND` or `scatterND`, with every coordinate written out",
        found: BUILD_REFUSES,
        test: |call, lowering| {
            let indices = call.operand("indices")?;
            indices.part_if(lowering[indices].constant.is_none())
        },
    },
    Fact {
        operators: &[
            "concat",
            "expand",
            "max",
            "min",
            "pad",
            "reverse",
            "slice",
            "split",
            "tile",
            "transpose",
        ],
        what: "the result of `isNaN` or `isInfinite` here",
        way_round: "`cast` it to u8 first, although that is its type already",
        found: BUILD_FAILS,
        test: |call, lowering| {
            let is_idle = is_skipped(call)
                || lowering[call.result].is_cancelled
                || call.is(&["transpose"]) && call.input.rank() == 0;
            call.operand_if(&|_, operand| !is_idle && lowering[operand].is_boolean)
        },
    },
    Fact {
        operators: &["concat", "identity", "pad", "reverse", "slice"],
        what: "an f16 output that is an unchanged copy of a computed value",
        way_round: "make that value the output, as in `outputs { name = value; }`",
        found: BUILD_FAILS,
        test: |call, lowering| {
            let is_copy = is_skipped(call) && lowering[call.result].is_output;
            let is_widened = lowering[call.input].is_widened;
            (is_copy && is_widened && call.input.rank() <= XNNPACK_RANK).then_some(Part::Whole)
        },
    },
    Fact {
        operators: &["expand", "tile"],
        what: "a scalar here that was clamped or quantized",
        way_round: "it changes nothing, so leave it out",
        found: BUILD_FAILS,
        test: |call, lowering| {
            call.input.part_if(lowering[call.input].is_lengthened && call.result.rank() == 0)
        },
    },
    Fact {
        operators: &["transpose"],
        what: "an output that is another output, transposed and transposed back",
        way_round: "export that value twice, as in `outputs { x; copy = x; }`",
        found: BUILD_CRASHES,
        test: |call, lowering| lowering[call.result].is_exported_twice.then_some(Part::Whole),
    },
];
