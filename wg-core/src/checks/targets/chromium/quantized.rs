//! What Chromium refuses of the calls around `quantizeLinear` and `dequantizeLinear`.

use super::lowering::{Lowering, REARRANGING, is_native_clamp, is_skipped};
use super::scales::{Scales, fused, is_native, keeps_size};
use super::transposes::{ELEMENTWISE, Regrouping, order, regrouping};
use super::windows::added_padding;
use super::{BUILD_CRASHES, BUILD_FAILS};
use crate::checks::targets::fact::Fact;
use crate::graph::{Call, NodeId, Port};
use crate::model::DataType::{Float16, Int8, Uint8};
use crate::source::Part;

const QUANTIZE: &[&str] = &["quantizeLinear"];
/// A `cast` gives a tensor that has no mark, and that nothing fuses with.
const CAST_FIRST: &str = "`cast` it to its own data type first";
const BAD_SCALE: &str =
    "one constant scale that is not a positive, normal number, for an 8-bit tensor";
const USUAL_SCALE: &str = "use a finite scale above 0";
const HALF_OUTPUT: &str = "reading a dequantized f16 value that is an output too";

pub(super) const FACTS: &[Fact] = &[
    Fact {
        operators: QUANTIZE,
        what: BAD_SCALE,
        way_round: USUAL_SCALE,
        found: BUILD_FAILS,
        test: |call, lowering| {
            call.operand("scale")?.part_if(Scales::of(lowering, call)?.is_unusable(call.graph))
        },
    },
    Fact {
        operators: &["dequantizeLinear"],
        what: BAD_SCALE,
        way_round: USUAL_SCALE,
        found: BUILD_FAILS,
        test: |call, lowering| {
            let scales = lowering[call.result].put_off;
            if !scales?.is_unusable(call.graph) {
                return None;
            }
            // Where it builds, `suspect_value` is all that there is to say.
            let reader = sole_reader(call.result, lowering);
            let is_refused = match &reader {
                Some(reader) if reader.is(&["argMax", "argMin"]) => false,
                _ if is_native(lowering, call, scales) => lowering[call.input].readers == 1,
                _ => {
                    let quantize = sole_reader(reader?.result, lowering)?;
                    quantize.is(QUANTIZE) && fused(lowering, &quantize)?.is(&["tanh", "transpose"])
                }
            };
            call.operand("scale")?.part_if(is_refused)
        },
    },
    Fact {
        operators: REARRANGING,
        what: "changing the size of the axis along which a tensor was just quantized or dequantized",
        way_round: "`cast` it to its own data type first; for weights, store them in the shape \
                    that is needed, or use `gemm` with `bTranspose`",
        found: BUILD_FAILS,
        test: |call, lowering| {
            let result = &lowering[call.result];
            let axis = lowering[call.input].scales?.axis?;
            call.input
                .part_if(!keeps_size(call, axis) && !result.is_cancelled && !result.is_regrouped)
        },
    },
    Fact {
        operators: &["gemm"],
        what: "an operand that was just dequantized with a scale for each row or column, \
               and that it must transpose",
        way_round: "`cast` it to its own data type first, or use `matmul`; \
                    Chromium transposes `a` with `aTranspose`, and `b` without `bTranspose`",
        found: BUILD_FAILS,
        test: |call, lowering| {
            let is_transposed = [call.flag("aTranspose"), !call.flag("bTranspose"), false];
            call.operand_if(&|position, operand| {
                is_transposed[position] && loses_scales(lowering, operand, &[1, 0])
            })
        },
    },
    Fact {
        operators: &[
            "averagePool2d",
            "conv2d",
            "convTranspose2d",
            "instanceNormalization",
            "l2Pool2d",
            "maxPool2d",
            "resample2d",
        ],
        what: "an operand in this layout that was just dequantized with scales along this axis",
        way_round: "`cast` it to its own data type first; or use the layout \"nhwc\", \
                    with a filter in \"ohwi\", or in \"ihwo\" if each channel is a group",
        found: BUILD_FAILS,
        test: |call, lowering| {
            call.operand_if(&|position, operand| {
                order(call, position).is_some_and(|order| loses_scales(lowering, operand, &order))
                    && !lowering[operand].is_untransposed
            })
        },
    },
    Fact {
        operators: &["averagePool2d", "conv2d", "maxPool2d"],
        what: "this padding of an input that was just dequantized with scales along this axis",
        way_round: CAST_FIRST,
        found: BUILD_FAILS,
        test: |call, lowering| {
            // The mark keeps its axis when the input is transposed to "nhwc".
            let axis = lowering[call.input].scales?.axis?;
            call.input.part_if(*added_padding(call)?.get(axis.checked_sub(1)?)? > 0)
        },
    },
    Fact {
        operators: &["clamp"],
        what: "these bounds for a tensor that was just dequantized with scales along an axis",
        way_round: CAST_FIRST,
        found: BUILD_FAILS,
        test: |call, lowering| {
            call.input
                .part_if(lowering[call.input].scales?.axis.is_some() && !is_native_clamp(call))
        },
    },
    Fact {
        operators: &["reduceProduct"],
        what: "the product of a tensor that was just quantized or dequantized",
        way_round: CAST_FIRST,
        found: BUILD_FAILS,
        test: |call, lowering| call.input.part_if(lowering[call.input].scales.is_some()),
    },
    Fact {
        operators: &["concat"],
        what: "joining an i8 tensor that was just quantized with one scale",
        way_round: "`cast` it to i8 first, or quantize after joining",
        found: BUILD_FAILS,
        test: |call, lowering| {
            let is_joined = !is_skipped(call) && call.result.is_of(&[Int8]);
            call.operand_if(&|_, it| is_joined && lowering[it].scales.is_some_and(Scales::is_plain))
        },
    },
    Fact {
        operators: &["pad"],
        what: "reflecting a u8 tensor that was just quantized with one scale",
        way_round: "`cast` it to u8 first, or quantize after padding",
        found: BUILD_FAILS,
        test: |call, lowering| {
            let is_reflected = !is_skipped(call) && call.word("mode") == "reflection";
            let is_marked = lowering[call.input].scales?.is_plain() && call.input.is_of(&[Uint8]);
            call.input.part_if(is_reflected && is_marked)
        },
    },
    Fact {
        operators: &["gemm"],
        what: "an f16 output from an operand that was just dequantized",
        way_round: CAST_FIRST,
        found: BUILD_FAILS,
        test: |call, lowering| {
            let is_cast = lowering[call.result].is_output && call.result.is_of(&[Float16]);
            call.operand_if(&|position, operand| {
                let form = &lowering[operand];
                is_cast && position < 2 && form.put_off.is_some() && form.readers == 1
            })
        },
    },
    Fact {
        operators: ELEMENTWISE,
        what: HALF_OUTPUT,
        way_round: CAST_FIRST,
        found: BUILD_FAILS,
        test: reads_half_output,
    },
    Fact {
        operators: &["conv2d", "convTranspose2d", "gemm", "matmul", "transpose"],
        what: HALF_OUTPUT,
        way_round: CAST_FIRST,
        found: BUILD_FAILS,
        test: reads_half_output,
    },
    Fact {
        operators: QUANTIZE,
        what: "quantizing an output that is computed from dequantized tensors",
        way_round: CAST_FIRST,
        found: BUILD_CRASHES,
        test: |call, lowering| {
            call.input.part_if(lowering[call.input].is_output && fused(lowering, call).is_some())
        },
    },
    Fact {
        operators: QUANTIZE,
        what: "quantizing the result of a call on an input or a constant, \
               where both are transposed or the layout is channels-first",
        way_round: "`cast` it to its own data type first, or use the layout \"nhwc\"",
        found: BUILD_CRASHES,
        test: |call, lowering| {
            call.input.part_if(matches!(regrouping(lowering, call)?, Regrouping::Crashes))
        },
    },
    Fact {
        operators: QUANTIZE,
        what: "scales along an axis, on either side of a call that is transposed or channels-first",
        way_round: "`cast` each dequantized operand of that call to its own data type, \
                    or use the layout \"nhwc\" with a filter in \"ohwi\", \
                    or in \"ihwo\" if each channel is a group",
        found: BUILD_CRASHES,
        test: |call, lowering| {
            let regrouping = regrouping(lowering, call)?;
            call.input.part_if(matches!(regrouping, Regrouping::Done { do_scales_fit: false, .. }))
        },
    },
];

/// Whether the operand, in this order, has another size along the axis of its scales.
fn loses_scales(lowering: &Lowering, operand: Port, order: &[usize]) -> bool {
    let axis = lowering[operand].scales.and_then(|scales| scales.axis);
    axis.is_some_and(|axis| operand.size(order[axis]) != operand.size(axis))
}

fn sole_reader<'a>(port: Port, lowering: &Lowering<'a>) -> Option<Call<'a>> {
    match lowering.graph.uses().consumers(port.value) {
        &[reader] => lowering.graph.call(NodeId(reader)),
        _ => None,
    }
}

/// The reader gets the output's own tensor, where it needs `f32`.
fn reads_half_output(call: &Call, lowering: &Lowering) -> Option<Part<'static>> {
    let computes = !call.is(&["cast", "identity"]) && !lowering[call.result].is_cancelled;
    call.operand_if(&|_, operand| {
        let form = &lowering[operand];
        computes && form.is_output && form.put_off.is_some() && operand.is_of(&[Float16])
    })
}
