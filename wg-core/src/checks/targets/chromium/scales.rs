//! The scales that LiteRT's tensors are marked with.
//!
//! LiteRT refuses a model in which a tensor has more or fewer scales than places along their axis.
//! Chromium copies the mark, axis and all, to a tensor that it rearranges or pads.

use super::lowering::{Lowering, REARRANGING, is_skipped};
use crate::graph::{Call, Graph, Port, ValueId};
use crate::model::DataType::{self, Float16, Int8, Int32, Uint8};
use crate::model::{ConstInit, Number};

pub(super) const BYTES: &[DataType] = &[Int8, Uint8];

/// A constant scale and zero point that vary along one axis at most.
#[derive(Clone, Copy)]
pub(in crate::checks::targets) struct Scales {
    pub(super) axis: Option<usize>,
    /// Of the integers.
    pub(super) data_type: DataType,
    scale: ValueId,
    /// `None` for zeros.
    zero_point: Option<ValueId>,
}

impl Scales {
    /// Of a `quantizeLinear` or a `dequantizeLinear`.
    pub(super) fn of(lowering: &Lowering, call: &Call) -> Option<Self> {
        let (scale, mut axis) = (call.operand("scale")?, None);
        for other in 0..scale.rank() {
            if scale.size(other) > 1 && axis.replace(other).is_some() {
                return None;
            }
        }
        let zero_point = match call.operand("zeroPoint") {
            Some(given) => Some(lowering[given].constant?),
            None => None,
        };
        let integers = if call.is(&["quantizeLinear"]) { call.result } else { call.input };
        let (data_type, scale) = (integers.ty.data_type, lowering[scale].constant?);
        Some(Self { axis, data_type, scale, zero_point })
    }

    /// Whether it is one scale for 8-bit integers, which is what XNNPACK takes on.
    pub(super) fn is_plain(self) -> bool {
        self.axis.is_none() && BYTES.contains(&self.data_type)
    }

    /// Whether XNNPACK takes it on, and then fails.
    pub(super) fn is_unusable(self, graph: &Graph) -> bool {
        let is_bad = |scale: f64| !(scale > 0.0 && (scale as f32).is_normal());
        self.is_plain() && first_element(graph, self.scale).is_some_and(is_bad)
    }

    /// By their first elements. `None` if it depends on a weights file.
    pub(super) fn equals(self, other: Self, graph: &Graph) -> Option<bool> {
        let first = |id: Option<ValueId>| id.map_or(Some(0.0), |id| first_element(graph, id));
        let same = |a, b| Some(a == b || first(a)? == first(b)?);
        Some(
            (self.axis, self.data_type) == (other.axis, other.data_type)
                && same(Some(self.scale), Some(other.scale))?
                && same(self.zero_point, other.zero_point)?,
        )
    }
}

/// `None` if it is in a weights file.
fn first_element(graph: &Graph, id: ValueId) -> Option<f64> {
    let constant = graph.json.consts.get(&*graph[id].name)?;
    let number = match &constant.init {
        ConstInit::InlineBytes { bytes } => Number::stored(bytes, constant.data_type, 0),
        _ => constant.scalar()?.cast(constant.data_type),
    };
    Some(number.to_f64())
}

/// The `scales` and the `put_off` of the form of a call's result.
pub(super) fn of_result(
    lowering: &Lowering,
    call: &Call,
    is_alias: bool,
) -> (Option<Scales>, Option<Scales>) {
    let (input, result) = (&lowering[call.input], &lowering[call.result]);
    let (mut scales, mut put_off) = (None, None);
    if call.is(&["quantizeLinear"]) {
        scales = Scales::of(lowering, call);
    } else if call.is(&["dequantizeLinear"]) {
        // Where Chromium writes the arithmetic out, it marks the floats that come of it.
        let own = Scales::of(lowering, call);
        put_off = own.filter(|&own| can_mark(lowering, call.input, own));
        scales = own.filter(|_| !is_native(lowering, call, put_off) && !result.is_regrouped);
    } else if is_alias || call.is(REARRANGING) {
        // What is refused hands nothing on, so that one mistake gives one error.
        let fits = |axis| is_alias || keeps_size(call, axis);
        scales = input.scales.filter(|scales| scales.axis.is_none_or(fits));
    }
    let is_cast = result.is_output && call.result.is_of(&[Float16]) && !is_skipped(call);
    (scales.filter(|_| !is_cast), put_off)
}

/// Whether the operand of a `dequantizeLinear` has these scales as its mark, or can still get them.
fn can_mark(lowering: &Lowering, operand: Port, scales: Scales) -> bool {
    let form = &lowering[operand];
    form.constant.is_some()
        || lowering.graph[operand.value].producer().is_none()
        || form.is_declared && scales.is_plain()
        || form.scales.is_some_and(|own| own.equals(scales, lowering.graph) != Some(false))
}

/// Whether LiteRT's own operator does the work of a `dequantizeLinear`.
pub(super) fn is_native(lowering: &Lowering, call: &Call, put_off: Option<Scales>) -> bool {
    put_off.is_some() && lowering[call.input].constant.is_none() && !call.input.is_of(&[Int32])
}

pub(super) fn keeps_size(call: &Call, axis: usize) -> bool {
    axis < call.result.rank() && call.result.size(axis) == call.input.size(axis)
}

/// The call whose result a `quantizeLinear` takes, if Chromium fuses both with the
/// `dequantizeLinear` of each of its operands. It fuses more kinds than are found here.
pub(super) fn fused<'a>(lowering: &Lowering<'a>, quantize: &Call) -> Option<Call<'a>> {
    const WITH_ANY_SCALE: &[&str] = &["tanh", "transpose"];
    const WITH_ONE_SCALE: &[&str] =
        &["add", "clamp", "concat", "gather", "max", "min", "mul", "reshape", "slice", "sub"];
    let scales = Scales::of(lowering, quantize).filter(|scales| scales.is_plain())?;
    let call = lowering.producer(quantize.input)?;
    let form = &lowering[call.result];
    if form.readers > 1 || form.is_regrouped || form.is_cancelled || is_skipped(&call) {
        return None;
    }
    let fits = |own: Scales| match call.is(WITH_ANY_SCALE) {
        true => own.is_plain() && own.data_type == scales.data_type,
        false => call.is(WITH_ONE_SCALE) && own.equals(scales, lowering.graph) == Some(true),
    };
    let is_misfit = |_, operand: Port| {
        operand.ty.data_type == call.result.ty.data_type
            && !lowering[operand].put_off.is_some_and(fits)
    };
    call.operand_if(&is_misfit).is_none().then_some(call)
}
