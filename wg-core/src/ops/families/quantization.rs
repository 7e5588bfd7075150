//! Linear quantization, by tensor, by axis or by block.

use super::prelude::*;
use crate::model::DataType::{Int4, Int8, Int32, Uint4, Uint8, Uint32};

const QUANTIZED: Dtypes = Dtypes::OneOf(&[Int4, Uint4, Int8, Uint8, Int32, Uint32]);

pub(super) const OPS: &[Op] = &[
    op(
        "quantizeLinear",
        "`round(input / scale) + zeroPoint`, in the type of `zeroPoint`, or else u8.",
    )
    .operands(&[
        operand("input", FLOATS),
        operand("scale", same_as("input")).rank_of("input").purpose(Purpose::Scale),
        operand("zeroPoint", QUANTIZED).rank_of("input").count(Count::ZerosLike("scale")),
    ])
    .known_as(&["quantize"])
    .result(|call| {
        blockwise(call, call.optional_operand("zeroPoint").map_or(Uint8, Tensor::dtype))
    }),
    op("dequantizeLinear", "`(input - zeroPoint) * scale`, in the type of `scale`.")
        .operands(&[
            operand("input", QUANTIZED),
            operand("scale", FLOATS).rank_of("input").purpose(Purpose::Scale),
            operand("zeroPoint", same_as("input"))
                .rank_of("input")
                .count(Count::ZerosLike("scale")),
        ])
        .known_as(&["dequantize"])
        .result(|call| blockwise(call, call.operand("scale").dtype())),
];

/// Each element of `scale` and `zeroPoint` serves one block of the input.
fn blockwise(call: &Call, result: DataType) -> Outcome {
    let (input, scale) = (call.input(), call.operand("scale"));
    call.require_shape("zeroPoint", scale.shape(), "that of `scale`")?;
    for axis in 0..input.rank() {
        let (whole, blocks) = (input.axis(axis), scale.axis(axis));
        call.require_multiple(whole.size, blocks.size, || {
            let message = format!("the blocks are uneven: {input} but {scale}");
            let error = call.operand_error(Code::ShapeMismatch, scale, message);
            error.advise(format_args!("{blocks} must divide {whole}"))
        })?;
    }
    Ok(input.ty.with_data_type(result))
}
