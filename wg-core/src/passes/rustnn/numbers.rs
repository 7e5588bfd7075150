//! Rewrites that keep integers exact, and give a call a data type that rustnn has it for.

use super::call::{Call, Elements, Refusal, Rewritten, Term, cast, step};
use super::writer::Writer;
use crate::model::DataType::{self, *};
use crate::model::Number;

const ZERO: Number = Number::Integer(0);

pub(super) fn compute_in(w: &mut Writer, call: &Call, other: DataType) -> Rewritten {
    let own = call.input().data_type();
    let same_call = call.on_other_operands(|role, term| match role {
        "indices" | "condition" => Ok(term.clone()),
        _ => w.put(cast(term, other)),
    })?;
    if !call.gives(&[own]) {
        return same_call.last();
    }
    Ok(w.put_all(same_call, call.results.len())?.iter().map(|wide| cast(wide, own)).collect())
}

/// Shifts the low 4 bits to the top of a byte, and lets `quantizeLinear` shift them back.
pub(super) fn cast_to_nibbles(w: &mut Writer, call: &Call) -> Rewritten {
    let (to, mut value) = (call.results[0].data_type, call.input().clone());
    if call.is_on(&[Float32, Float16]) {
        value = w.put(cast(&value, Int32))?;
    }
    let (byte, sixteen) = (w.put(cast(&value, Uint8))?, Number::Integer(16));
    let factor = w.scalar(Uint8, sixteen)?;
    let mut high = w.put(step("mul", [&byte, &factor]))?;
    if to == Int4 {
        high = w.put(cast(&high, Int8))?;
    }
    let (real, ones) = (w.put(cast(&high, Float32))?, vec![1; value.ty.rank()]);
    let (scale, zero) = (w.constant(Float32, &ones, [sixteen])?, w.constant(to, &ones, [ZERO])?);
    step("quantizeLinear", [&real, &scale, &zero]).last()
}

pub(super) fn add_the_negation(w: &mut Writer, call: &Call) -> Rewritten {
    let negated = w.put(step("neg", [&call.operands[1].term]))?;
    step("add", [call.input(), &negated]).last()
}

pub(super) fn prelu_by_choice(w: &mut Writer, call: &Call) -> Rewritten {
    let (input, zero) = (call.input(), w.zeros(call.input().data_type(), &[])?);
    let is_negative = w.put(step("lesser", [input, &zero]))?;
    let sloped = w.put(step("mul", [input, &call.operands[1].term]))?;
    step("where", [&is_negative, &sloped, input]).last()
}

/// Whether rustnn changes this integer option by reading it as a float. It takes care of 32-bit
/// bounds, but not of a 32-bit `value`.
pub(super) fn is_rounded(call: &Call, key: &str) -> bool {
    let data_type = call.input().data_type();
    let Some(Number::Integer(exact)) = call.given_number(key).map(|number| number.cast(data_type))
    else {
        return false;
    };
    let is_narrow = key == "value" && data_type.bits() < 64;
    let read = if is_narrow { f64::from(exact as f32) } else { exact as f64 };
    Number::Integer(read as i128).cast(data_type) != Number::Integer(exact)
}

pub(super) fn clamp_by_constants(w: &mut Writer, call: &Call) -> Rewritten {
    let mut value = call.input().clone();
    for (key, op) in [("minValue", "max"), ("maxValue", "min")] {
        if let Some(bound) = call.given_number(key).filter(|bound| !bound.to_f64().is_nan()) {
            let bound = w.scalar(value.data_type(), bound)?;
            value = w.put(step(op, [&value, &bound]))?;
        }
    }
    step("identity", [&value]).last()
}

pub(super) fn last_running_sum(w: &mut Writer, call: &Call) -> Rewritten {
    let input = call.input();
    let mut value = match call.op.name {
        "reduceL1" => w.put(step("abs", [input]))?,
        "reduceSumSquare" => w.put(step("mul", [input, input]))?,
        _ => input.clone(),
    };
    let mut axes = call.axes("axes");
    wg_runtime::sort(&mut axes);
    // From the last axis on, so that dropping one leaves the others where they are.
    for axis in axes.into_iter().rev() {
        let shape: &[_] = if call.flag("keepDimensions") { &[1] } else { &[] };
        let last = w.constant(Int32, shape, [Number::Integer(-1)])?;
        let sums = w.put(step("cumulativeSum", [&value]).with("axis", axis))?;
        value = w.put(step("gather", [&sums, &last]).with("axis", axis))?;
    }
    step("identity", [&value]).last()
}

/// Adding 2^63 to a u64 and reading it as i64 keeps the order, and doing so again undoes it.
pub(super) fn in_signed_order(w: &mut Writer, call: &Call) -> Rewritten {
    let half = w.scalar(Uint64, Number::Integer(1 << 63))?;
    let signed = call.on_other_operands(|_, term| {
        let moved = w.put(step("add", [term, &half]))?;
        w.put(cast(&moved, Int64))
    })?;
    if !call.gives(&[Uint64]) {
        return signed.last();
    }
    let found = w.put(signed)?;
    step("add", [&w.put(cast(&found, Uint64))?, &half]).last()
}

/// Ones in the shape of an integer tensor, whose sizes may be dynamic.
fn ones_like(w: &mut Writer, integers: &Term) -> Result<Term, Refusal> {
    w.put(step("equal", [integers, integers]))
}

pub(super) fn triangle_by_mask(w: &mut Writer, call: &Call) -> Rewritten {
    let triangle = call.on_other_operands(|_, term| {
        let ones = ones_like(w, term)?;
        w.put(cast(&ones, Float32))
    })?;
    let triangle = w.put(triangle)?;
    let mask = w.put(cast(&triangle, call.input().data_type()))?;
    step("mul", [call.input(), &mask]).last()
}

pub(super) fn pad_by_mask(w: &mut Writer, call: &Call) -> Rewritten {
    let is_inside = call.on_other_operands(|_, term| ones_like(w, term))?.without("value");
    let (is_inside, padded) = (w.put(is_inside)?, w.put(call.again().without("value"))?);
    let value = w.scalar(padded.data_type(), call.number("value"))?;
    step("where", [&is_inside, &padded, &value]).last()
}

pub(super) fn signed_indices(w: &mut Writer, call: &Call) -> Rewritten {
    let signed = |role: &str, term: &Term| match role {
        "indices" => w.put(cast(term, Int64)),
        _ => Ok(term.clone()),
    };
    call.on_other_operands(signed)?.last()
}

/// The size of the axis that a scatter's indices may overshoot. Constant ones are left to the
/// warning `suspect_value`, and a dynamic axis to `specialize`.
pub(super) fn unguarded_size(call: &Call) -> Option<i128> {
    let size = call.input().ty.shape[call.int("axis") as usize].fixed()?;
    match call.operand("indices")?.elements {
        Elements::Constant => None,
        Elements::Clamped { least, most } if least >= -size as f64 && most < size as f64 => None,
        _ => Some(size),
    }
}

pub(super) fn clamp_the_indices(w: &mut Writer, call: &Call) -> Rewritten {
    let size = unguarded_size(call).ok_or_else(Refusal::dynamic)? as i64;
    let clamped = |role: &str, term: &Term| match role {
        "indices" => {
            w.put(step("clamp", [term]).with("minValue", -size).with("maxValue", size - 1))
        }
        _ => Ok(term.clone()),
    };
    call.on_other_operands(clamped)?.last()
}

pub(super) fn with_zero_point(w: &mut Writer, call: &Call) -> Rewritten {
    let scale = &call.operands[1].term;
    let zeros = match scale.ty.static_shape() {
        Some(shape) => w.zeros(Uint8, &Vec::from_iter(shape.into_iter().map(i128::from)))?,
        None => w.put(step("greater", [scale, scale]))?,
    };
    let mut complete = call.again();
    complete.0.inputs.push(zeros.name);
    complete.last()
}

pub(super) fn dequantize_in_f32(w: &mut Writer, call: &Call) -> Rewritten {
    let wide = call.on_other_operands(|role, term| match role {
        "scale" => w.put(cast(term, Float32)),
        _ => Ok(term.clone()),
    })?;
    cast(&w.put(wide)?, Float16).last()
}

pub(super) fn round_from_f32(w: &mut Writer, call: &Call) -> Rewritten {
    let real = call.on_other_operands(|_, term| w.put(cast(term, Float32)))?;
    let real = w.put(real)?;
    cast(&w.put(step("roundEven", [&real]))?, call.input().data_type()).last()
}
