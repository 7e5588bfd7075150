//! What rustnn 0.6.0 gets wrong with ONNX Runtime 1.32, and what is done about each.
//!
//! Each was found by running seeded graphs (`tools/differential`), and its bounds were read from
//! rustnn's `converters/onnx.rs`.

use super::call::{Call, Refusal, Rewritten, step};
use super::writer::Writer;
use super::{numbers, recurrent, windows};
use crate::model::DataType::{self, *};

pub(super) struct Fault {
    /// Empty for every operator.
    operators: &'static [&'static str],
    applies: fn(&Call) -> bool,
    /// What rustnn does with such a call.
    found: &'static str,
    remedy: Remedy,
}

enum Remedy {
    Rewrite(fn(&mut Writer, &Call) -> Rewritten),
    /// Casts the data to this type and the results back, which keeps an integer's low bits.
    ComputeIn(DataType),
    /// Refuses the data type, with this way round.
    RefuseType(&'static str),
    Refuse {
        lacks: &'static str,
        way_round: &'static str,
    },
}

use Remedy::*;

const WIDE: &[DataType] = &[Int32, Uint32, Int64, Uint64];
const UNSIGNED: &[DataType] = &[Uint32, Uint64];
const NIBBLES: &[DataType] = &[Int4, Uint4];
const POOLS: &[&str] = &["averagePool2d", "l2Pool2d", "maxPool2d"];
const SUMS: &[&str] = &["reduceSum", "reduceL1", "reduceSumSquare"];
const THROUGH_F32: &str = "rustnn computes it in f32, which rounds integers past 2^24";
const NO_KERNEL: &str = "ONNX Runtime has no kernel for this data type";
const NO_UNSIGNED: &str = "rustnn computes it in f32, or ONNX Runtime has no kernel for it";
const IN_FLOATS: &str = "if no value passes 2^24, `cast` to f32 and back";

/// The first that applies is used.
const FAULTS: &[Fault] = &[
    // 4-bit types.
    Fault {
        operators: &["cast"],
        applies: |call| call.gives(NIBBLES),
        found: "rustnn keeps more than 4 bits, and cannot export the result",
        remedy: Rewrite(numbers::cast_to_nibbles),
    },
    Fault {
        operators: &[],
        applies: |call| call.gives(NIBBLES) && call.is_on(NIBBLES),
        found: "rustnn can export a 4-bit value only from `quantizeLinear`",
        remedy: ComputeIn(Int32),
    },
    // Arithmetic.
    Fault {
        operators: &["reduceL1"],
        applies: |call| call.is_on(UNSIGNED),
        found: NO_UNSIGNED,
        remedy: Rewrite(|_, call| call.again().calling("reduceSum").last()),
    },
    Fault {
        operators: &["sub", "cumulativeSum", "reduceSum", "reduceSumSquare"],
        applies: |call| call.is_on(UNSIGNED),
        found: NO_UNSIGNED,
        remedy: ComputeIn(Int64),
    },
    Fault {
        operators: &["sub"],
        applies: |call| call.is_on(WIDE),
        found: THROUGH_F32,
        remedy: Rewrite(numbers::add_the_negation),
    },
    Fault {
        operators: &["prelu"],
        applies: |call| call.is_on(WIDE),
        found: THROUGH_F32,
        remedy: Rewrite(numbers::prelu_by_choice),
    },
    Fault {
        operators: &["prelu"],
        applies: |call| call.results[0] != call.input().ty,
        found: "ONNX Runtime plans for a result in the input's shape, though the slope enlarges it",
        remedy: Rewrite(numbers::prelu_by_choice),
    },
    Fault {
        operators: &["div", "pow"],
        applies: |call| call.is_on(WIDE),
        found: THROUGH_F32,
        remedy: RefuseType(IN_FLOATS),
    },
    Fault {
        operators: &["clamp"],
        applies: |call| ["minValue", "maxValue"].iter().any(|key| numbers::is_rounded(call, key)),
        found: "rustnn reads a bound through f64",
        remedy: Rewrite(numbers::clamp_by_constants),
    },
    Fault {
        operators: &["softplus", "reduceLogSumExp", "reduceProduct"],
        applies: |call| call.is_on(&[Float16]),
        found: "a step on the way overflows f16, though the result would fit",
        remedy: ComputeIn(Float32),
    },
    // Reductions.
    Fault {
        operators: SUMS,
        applies: |call| call.is_on(&[Int64]),
        found: "ONNX Runtime sums in f64, which rounds integers past 2^53",
        remedy: Rewrite(numbers::last_running_sum),
    },
    Fault {
        operators: &["reduceProduct"],
        applies: |call| call.is_on(&[Uint32, Int64, Uint64]),
        found: "rustnn multiplies u32 in f32 and i64 in f64, and has no kernel for u64",
        remedy: RefuseType("if the product fits, `cast` to i32 and back"),
    },
    Fault {
        operators: &["reduceMax", "reduceMin"],
        applies: |call| call.is_on(&[Uint32]),
        found: THROUGH_F32,
        remedy: ComputeIn(Int64),
    },
    Fault {
        operators: &["reduceMax", "reduceMin", "argMax", "argMin"],
        applies: |call| call.is_on(&[Uint64]),
        found: "rustnn compares u64 as i64, or ONNX Runtime has no kernel for it",
        remedy: Rewrite(numbers::in_signed_order),
    },
    Fault {
        operators: &["argMax", "argMin"],
        applies: |call| call.is_on(&[Float16]),
        found: "rustnn casts f16 to i64 before it compares",
        remedy: ComputeIn(Float32),
    },
    // Moving elements.
    Fault {
        operators: &["where"],
        applies: |call| call.is_on(&[Uint64]),
        found: NO_KERNEL,
        remedy: ComputeIn(Int64),
    },
    Fault {
        operators: &["triangular"],
        applies: |call| !call.is_on(&[Float32, Float16]),
        found: "rustnn takes i32 through f32, and fails on other integers",
        remedy: Rewrite(numbers::triangle_by_mask),
    },
    Fault {
        operators: &["pad"],
        applies: |call| call.word("mode") == "constant" && numbers::is_rounded(call, "value"),
        found: "rustnn reads the value through f32, or for a 64-bit type through f64",
        remedy: Rewrite(numbers::pad_by_mask),
    },
    Fault {
        operators: &["scatterElements"],
        applies: |call| call.operand("indices").is_some_and(|it| it.data_type() == Uint32),
        found: "ONNX Runtime refuses u32 indices",
        remedy: Rewrite(numbers::signed_indices),
    },
    Fault {
        operators: &["scatterElements"],
        applies: |call| numbers::unguarded_size(call).is_some(),
        found: "rustnn fails on an index outside its axis, which WebNN clamps",
        remedy: Rewrite(numbers::clamp_the_indices),
    },
    Fault {
        operators: &["unsqueeze"],
        applies: |call| call.ints("axes").is_empty(),
        found: "rustnn leaves the empty list out, and ONNX Runtime needs it",
        remedy: Rewrite(|_, call| step("identity", [call.input()]).last()),
    },
    // Quantization and normalization.
    Fault {
        operators: &["quantizeLinear"],
        applies: |call| call.operand("zeroPoint").is_none(),
        found: "rustnn panics without a zero point",
        remedy: Rewrite(numbers::with_zero_point),
    },
    Fault {
        operators: &["quantizeLinear"],
        applies: |call| call.gives(&[Uint32]),
        found: "rustnn refuses it",
        remedy: Refuse { lacks: "quantizing to u32", way_round: "use an i32 `zeroPoint`" },
    },
    Fault {
        operators: &["dequantizeLinear"],
        applies: |call| call.is_on(WIDE) && call.gives(&[Float16]),
        found: "rustnn casts the integers to f16 before it scales them",
        remedy: Rewrite(numbers::dequantize_in_f32),
    },
    Fault {
        operators: &["layerNormalization"],
        applies: |call| call.input().ty.rank() == 1 && !call.is_given("axes"),
        found: "rustnn refuses the default axes of a vector, which are none",
        remedy: Rewrite(|_, call| call.again().with_sizes("axes", []).last()),
    },
    // Windows.
    Fault {
        operators: &["maxPool2d", "globalMaxPool"],
        applies: windows::is_integer_maximum_of_all,
        found: NO_KERNEL,
        remedy: Rewrite(windows::reduce_the_image),
    },
    Fault {
        operators: &["maxPool2d"],
        applies: |call| call.is_on(WIDE),
        found: NO_KERNEL,
        remedy: RefuseType(IN_FLOATS),
    },
    Fault {
        operators: POOLS,
        applies: windows::is_misread_pool,
        found: "rustnn fails on padding that is not below the window, drops an average's dilations, \
                and mishandles `outputSizes` and windows past the edge",
        remedy: Rewrite(windows::pad_then_pool),
    },
    Fault {
        operators: &["convTranspose2d"],
        applies: |call| call.optional_ints("outputSizes").is_some(),
        found: "rustnn ignores `outputSizes`, or else `padding`",
        remedy: Rewrite(windows::output_padding),
    },
    Fault {
        operators: &["resample2d"],
        applies: windows::is_uneven_nearest,
        found: "rustnn measures from the corners of elements, not from their centres",
        remedy: Rewrite(windows::gather_the_nearest),
    },
    Fault {
        operators: &["resample2d"],
        applies: |call| call.word("mode") == "linear" && call.is_on(&[Int8, Uint8]),
        found: "ONNX Runtime rounds toward zero, so that 8 can come out as 7",
        remedy: Rewrite(numbers::round_from_f32),
    },
    Fault {
        operators: &["resample2d"],
        applies: windows::is_linear_across_images,
        found: "ONNX Runtime interpolates only along the axes 1 and 2, or 2 and 3",
        remedy: Rewrite(windows::interpolate_last),
    },
    // Recurrent networks.
    Fault {
        operators: &["lstm"],
        applies: |call| call.operand("peepholeWeight").is_some(),
        found: "rustnn ignores it",
        remedy: Refuse { lacks: "`peepholeWeight`", way_round: "call `lstmCell` for each step" },
    },
    Fault {
        operators: &["gru", "gruCell", "lstm", "lstmCell"],
        applies: |call| matches!(call.word("layout"), "rzn" | "ifgo"),
        found: "rustnn ignores \"ifgo\", and reorders the wrong axis for \"rzn\"",
        remedy: Rewrite(recurrent::usual_gate_order),
    },
    Fault {
        operators: &["gru", "lstm"],
        applies: |call| call.word("direction") == "both" && recurrent::has_misplaced_biases(call),
        found: "rustnn mixes up the biases of the two directions, or makes zeros for only one",
        remedy: Rewrite(recurrent::each_direction),
    },
    Fault {
        operators: &["gru", "lstm"],
        applies: recurrent::has_misleading_names,
        found: "rustnn tells the results apart by their names",
        remedy: Rewrite(recurrent::under_other_names),
    },
    Fault {
        operators: &["lstmCell"],
        applies: recurrent::has_misleading_input_size,
        found: "rustnn takes an input size that is a multiple of 4 for 4 times the hidden size",
        remedy: Rewrite(recurrent::one_more_input),
    },
    Fault {
        operators: &["lstmCell"],
        applies: |call| call.operand("peepholeWeight").is_some() && recurrent::lacks_a_bias(call),
        found: "with a peephole, rustnn makes zeros of the wrong rank for a missing bias",
        remedy: Rewrite(recurrent::with_biases),
    },
];

pub(super) fn find(call: &Call) -> Option<&'static Fault> {
    let is_of =
        |fault: &&Fault| fault.operators.is_empty() || fault.operators.contains(&call.op.name);
    FAULTS.iter().filter(is_of).find(|fault| (fault.applies)(call))
}

impl Fault {
    pub(super) fn mend(&self, writer: &mut Writer, call: &Call) -> Rewritten {
        let rewritten = match self.remedy {
            Rewrite(rewrite) => rewrite(writer, call),
            ComputeIn(data_type) => numbers::compute_in(writer, call, data_type),
            RefuseType(way_round) => {
                Err(Refusal::new(format!("{} here", call.input().data_type()), way_round))
            }
            Refuse { lacks, way_round } => Err(Refusal::new(lacks, way_round)),
        };
        rewritten
            .map_err(|refusal| Refusal { found: refusal.found.or(Some(self.found)), ..refusal })
    }
}
