//! What Chromium refuses of a call because of the nodes before it.
//!
//! It folds some nodes away, and gives LiteRT some tensors in another type than they have.

use super::windows::{POOLS, layout};
use super::{BUILD_CRASHES, BUILD_FAILS, BUILD_REFUSES, XNNPACK_RANK};
use crate::checks::targets::call::{Call, Surroundings, Tensor};
use crate::checks::targets::fact::Fact;
use crate::graph::{Definition, NodeId, ValueId};
use crate::model::DataType::{Float16, Int8, Uint8};
use crate::model::{ConstInit, Number};
use crate::source::Part;

const DEQUANTIZE: &[&str] = &["dequantizeLinear"];
const REARRANGING: &[&str] = &["reshape", "transpose"];

pub(super) const FACTS: &[Fact] = &[
    Fact {
        operators: &["gatherElements", "scatterElements"],
        lacks: "indices that are not a constant",
        way_round: "use `gatherND` or `scatterND`, with every coordinate written out",
        found: BUILD_REFUSES,
        test: |call| {
            let indices = call.operand("indices")?;
            indices.part_if(constant(call, indices).is_none())
        },
    },
    Fact {
        operators: &["quantizeLinear", "dequantizeLinear"],
        lacks: "one constant scale that is not positive, for an 8-bit tensor",
        way_round: "use a scale above 0",
        found: BUILD_FAILS,
        test: |call| {
            let scale = call.operand("scale").filter(|scale| scale.elements() == 1)?;
            // After some other nodes it builds, and `suspect_value` is all that there is to say.
            let is_first = call.graph()[call.input.value].definition == Definition::Input;
            let is_refused = (is_first || !call.is(DEQUANTIZE))
                && has_native_quantization(call)
                && only_element(call, scale)? <= 0.0;
            scale.part_if(is_refused)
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
        lacks: "the result of `isNaN` or `isInfinite` here",
        way_round: "`cast` it to u8 first, although that is its type already",
        found: BUILD_FAILS,
        test: |call| {
            let is_idle = is_skipped(call) || call.is(&["transpose"]) && call.input.rank() == 0;
            let mut operands = call.operands().filter(|_| !is_idle);
            operands.find_map(|operand| operand.part_if(form(call, operand) == Form::Boolean))
        },
    },
    Fact {
        operators: &["concat", "identity", "pad", "reverse", "slice"],
        lacks: "an f16 output that is an unchanged copy of a computed value",
        way_round: "make that value the output, as in `outputs { name = value; }`",
        found: BUILD_FAILS,
        test: |call| {
            let is_copy = is_skipped(call) && call.around.is_output(call.result.value);
            let is_widened = form(call, call.input) == Form::Widened;
            (is_copy && is_widened && call.input.rank() <= XNNPACK_RANK).then_some(Part::Whole)
        },
    },
    Fact {
        operators: &["expand", "tile"],
        lacks: "a quantized scalar here",
        way_round: "it changes nothing, so leave it out",
        found: BUILD_FAILS,
        test: |call| {
            let source = call.around.producer(call.input.value)?;
            let is_emulated = source.is(&["quantizeLinear"]) && !has_native_quantization(&source);
            call.input.part_if(is_emulated && call.result.rank() == 0)
        },
    },
    Fact {
        operators: REARRANGING,
        lacks: "changing the size of the axis along which a tensor was just quantized",
        way_round: "`cast` it to its own data type first, or quantize it afterwards",
        found: BUILD_FAILS,
        test: |call| {
            let Form::QuantizedAlong(axis) = form(call, call.input) else {
                return None;
            };
            call.input.part_if(!keeps_size(call, axis))
        },
    },
    Fact {
        operators: &["reduceProduct"],
        lacks: "the product of a dequantized constant",
        way_round: "store the constant as floats",
        found: BUILD_FAILS,
        test: |call| {
            let source =
                call.around.producer(call.input.value).filter(|call| call.is(DEQUANTIZE))?;
            let is_constant = source.operands().all(|operand| constant(call, operand).is_some());
            let scale = source.operand("scale")?;
            let mut varied = (0..scale.rank()).filter(|&axis| scale.size(axis) > 1);
            let is_by_axis =
                varied.next().is_none_or(|axis| scale.elements() == source.input.size(axis));
            call.input.part_if(is_constant && is_by_axis && varied.next().is_none())
        },
    },
    Fact {
        operators: &["quantizeLinear"],
        lacks: "quantizing the result of a channels-first call on an input or a constant",
        way_round: "use the layout \"nhwc\", or pass that input or constant through `identity` first",
        found: BUILD_CRASHES,
        test: |call| {
            let source = call.around.producer(call.input.value)?;
            call.input
                .part_if(call.around.has_one_use(call.input.value) && crashes_fusion(&source)?)
        },
    },
];

/// What LiteRT is given for a value.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::checks::targets) enum Form {
    AsTyped,
    /// This constant, perhaps rearranged.
    Constant(ValueId),
    /// Booleans, for a `u8` value.
    Boolean,
    /// `f32`, for an `f16` value.
    Widened,
    /// Integers that carry a scale for each place along this axis.
    QuantizedAlong(usize),
}

fn form(call: &Call, tensor: Tensor) -> Form {
    call.around.forms.get_or_init(|| forms(call.around))[tensor.value.0]
}

fn forms<'a>(around: &'a Surroundings<'a>) -> Vec<Form> {
    let graph = around.graph;
    let declared = |id: ValueId| match graph[id].definition {
        Definition::Constant => Form::Constant(id),
        Definition::Input | Definition::Result(_) => Form::AsTyped,
    };
    let mut forms: Vec<Form> = graph.value_ids().map(declared).collect();
    for call in (0..graph.nodes.len()).filter_map(|id| around.call(NodeId(id))) {
        let (input, is_skipped) = (forms[call.input.value.0], is_skipped(&call));
        let is_folded = call.is(REARRANGING) && around.has_one_use(call.input.value);
        for result in graph[call.id].results() {
            let is_half = graph[result].ty.as_ref().is_some_and(|ty| ty.data_type == Float16);
            let is_computed = !is_skipped && !call.is(&["cast", "reshape"]);
            forms[result.0] = match input {
                Form::Constant(_) if is_folded && !around.is_output(result) => input,
                Form::Boolean if is_skipped || call.is(&["gather", "gatherND"]) => input,
                Form::QuantizedAlong(_) if is_skipped => input,
                Form::QuantizedAlong(axis) if call.is(REARRANGING) && keeps_size(&call, axis) => {
                    input
                }
                _ if call.is(&["quantizeLinear"]) => {
                    quantized_axis(&call, &forms).map_or(Form::AsTyped, Form::QuantizedAlong)
                }
                _ if call.is(&["isNaN"]) => Form::Boolean,
                _ if call.is(&["isInfinite"]) && call.input.rank() < 5 => Form::Boolean,
                _ if !is_half || around.is_output(result) => Form::AsTyped,
                Form::Widened if !call.is(&["cast"]) => input,
                _ if is_computed => Form::Widened,
                _ => Form::AsTyped,
            };
        }
    }
    forms
}

/// The one axis along which a constant scale and zero point vary.
fn quantized_axis(call: &Call, forms: &[Form]) -> Option<usize> {
    let is_constant = |operand: Tensor| matches!(forms[operand.value.0], Form::Constant(_));
    let scale = call.operand("scale").filter(|_| call.operands().skip(1).all(is_constant))?;
    let mut varied = (0..scale.rank()).filter(|&axis| scale.size(axis) > 1);
    varied.next().filter(|_| varied.next().is_none())
}

fn keeps_size(call: &Call, axis: usize) -> bool {
    axis < call.result.rank() && call.result.size(axis) == call.input.size(axis)
}

/// Whether Chromium takes the call for `identity`.
fn is_skipped(call: &Call) -> bool {
    match call.op.name {
        "identity" => true,
        "concat" => call.operands().nth(1).is_none(),
        "pad" | "slice" => call.input.rank() == 0,
        "reverse" => call.optional_ints("axes").map_or(call.input.rank(), <[_]>::len) == 0,
        _ => false,
    }
}

fn constant(call: &Call, tensor: Tensor) -> Option<ValueId> {
    match form(call, tensor) {
        Form::Constant(id) => Some(id),
        _ => None,
    }
}

/// The value of a constant of one element, unless it is in a weights file.
fn only_element(call: &Call, tensor: Tensor) -> Option<f64> {
    let (graph, data_type) = (call.graph(), tensor.ty.data_type);
    match &graph.json.consts.get(&*graph[constant(call, tensor)?].name)?.init {
        ConstInit::Scalar { value } => Some(Number::from_json(value)?.cast(data_type).to_f64()),
        ConstInit::InlineBytes { bytes } => {
            crate::model::Tensor::from_bytes(data_type, &[], bytes.clone()).ok()?.to_f64().pop()
        }
        ConstInit::Weights { .. } => None,
    }
}

/// Whether LiteRT's own operator does the work, and not arithmetic that Chromium writes out.
fn has_native_quantization(call: &Call) -> bool {
    let is_8_bit = [call.input, call.result].iter().any(|tensor| tensor.is_of(&[Int8, Uint8]));
    is_8_bit && call.operands().skip(1).all(|operand| constant(call, operand).is_some())
}

/// Chromium transposes the operands of a channels-first call, and then looks behind each in turn
/// for a `dequantizeLinear` to fuse with. It stops at any other node, and crashes if there is none.
fn crashes_fusion(call: &Call) -> Option<bool> {
    let is_convolution = call.is(&["conv2d", "convTranspose2d"]);
    let is_channels_first = match call.op.name {
        "instanceNormalization" => call.word("layout") == "nchw",
        "resample2d" => !call.ints("axes").iter().all(|axis| matches!(axis, 1 | 2)),
        _ => (is_convolution || call.is(POOLS)) && layout(call) == "nchw",
    };
    if !is_channels_first {
        return None;
    }
    let has_transposed_filter = is_convolution && call.word("filterLayout") != "ohwi";
    for operand in call.operands().take(1 + usize::from(has_transposed_filter)) {
        match call.around.producer(operand.value) {
            None => return Some(true),
            Some(source) if source.is(DEQUANTIZE) => {}
            Some(_) => break,
        }
    }
    Some(false)
}
