//! Linear quantization. Each scale and zero point serves one block of the input.

use wg_runtime::number::Number;

use super::prelude::*;

pub(super) fn quantize_linear(node: &Node) -> Outcome {
    let (input, scale, zero_point) = operands(node);
    node.each(&|i| {
        // The specification divides in the input's type, which can make a tie.
        let quotient =
            Number::Float(input.float(i) / scale.float(i)).cast(input.data_type).to_f64();
        if quotient.is_nan() {
            node.meet(OpenRule::QuantizedNan);
        }
        let steps = quotient.round_ties_even() as i128;
        Integer(saturate(steps.saturating_add(zero_point.get(i).integer()), zero_point.data_type))
    })
}

pub(super) fn dequantize_linear(node: &Node) -> Outcome {
    let (input, scale, zero_point) = operands(node);
    node.each(&|i| (input.get(i) - zero_point.get(i)) * scale.get(i))
}

fn operands<'a>(node: &Node<'_, 'a>) -> (Array<'a>, Array<'a>, Array<'a>) {
    let in_blocks = |name| node.operand(name).in_blocks(node.result.shape());
    (node.operand("input"), in_blocks("scale"), in_blocks("zeroPoint"))
}
