//! Computes one call, or all of a plan's.

use std::borrow::Cow;

use wg_runtime::plan::Data;
use wg_runtime::{Call, Error, ErrorKind, Plan, Tensor, Value};

use crate::array::Output;
use crate::families;
use crate::node::{Node, widen};
use crate::open_rule::OpenRule;

/// A value that was computed.
#[derive(Debug)]
pub struct Computed {
    /// Its elements.
    pub tensor: Tensor,
    /// An open rule that the data met on the way to it.
    pub open_rule: Option<OpenRule>,
}

/// The results of one call. `data` gives the bytes of each operand.
///
/// # Errors
///
/// If memory cannot be had.
pub fn compute<'a>(
    call: Call<'a>,
    data: &dyn Fn(Value<'a>) -> &'a [u8],
) -> Result<Vec<Computed>, Error> {
    let (node, name) = (Node::new(call, data), call.operator());
    let operator = families::find(name).expect("each standard operator has a function");
    let outputs = operator(&node).map_err(|lack| {
        lack.into_error(&format!("the `{name}` that gives `{}`", node.result.name().escape_debug()))
    })?;
    let mut results = Vec::new();
    for (output, value) in outputs.into_iter().zip(call.results()) {
        if output.has_wrapped {
            node.meet(OpenRule::IntegerOverflow);
        }
        results.push(computed(value, output.bytes, node.open_rule.get()));
    }
    Ok(results)
}

fn computed(value: Value, bytes: Vec<u8>, open_rule: Option<OpenRule>) -> Computed {
    let tensor = Tensor::from_parts(value.data_type(), value.shape().to_vec(), bytes);
    Computed { tensor, open_rule }
}

/// The bytes of a constant, if the plan has them.
///
/// # Errors
///
/// If memory cannot be had.
pub fn constant<'a>(plan: &'a Plan, value: Value<'a>) -> Result<Option<Cow<'a, [u8]>>, Error> {
    let element = match plan.data(value) {
        Some(Data::Bytes(bytes)) => return Ok(Some(Cow::Borrowed(bytes))),
        Some(Data::Fill(number)) => widen(*number),
        Some(Data::Weights(_)) | None => return Ok(None),
    };
    let mut output = Output::new(value).map_err(|lack| {
        lack.into_error(&format!("the constant `{}`", value.name().escape_debug()))
    })?;
    for place in 0..value.element_count() {
        output.set(place, element);
    }
    Ok(Some(Cow::Owned(output.bytes)))
}

/// What is known of a value while a plan runs.
#[derive(Clone, Default)]
struct Slot<'a> {
    /// From when it is made until its last use.
    bytes: Option<Cow<'a, [u8]>>,
    uses_left: usize,
    open_rule: Option<OpenRule>,
}

/// The plan's outputs, in order. `given` has the bytes of each input, and of each constant whose
/// bytes the plan lacks.
///
/// # Errors
///
/// If `given` lacks one of those, or memory cannot be had.
pub fn run<'a>(
    plan: &'a Plan,
    given: &dyn Fn(Value<'a>) -> Option<&'a [u8]>,
) -> Result<Vec<Computed>, Error> {
    Ok(watch(plan, given, &mut |_, _, _| true)?.expect("nothing stops it"))
}

/// Sees a call, the bytes of each of its operands, and its results. `false` stops the run.
pub type Watcher<'a> = dyn FnMut(Call, &[&[u8]], &[Computed]) -> bool + 'a;

/// [`run`], which shows each call to `watcher`. `None` if that stops it.
///
/// # Errors
///
/// As [`run`].
pub fn watch<'a>(
    plan: &'a Plan,
    given: &dyn Fn(Value<'a>) -> Option<&'a [u8]>,
    watcher: &mut Watcher,
) -> Result<Option<Vec<Computed>>, Error> {
    let mut slots = prepare(plan, given)?;
    for call in plan.calls() {
        let mut inherited = None;
        for (_, operand) in call.operands() {
            let slot = &mut slots[operand.index()];
            if slot.bytes.is_none() {
                slot.bytes = constant(plan, operand)?;
            }
            inherited = inherited.or(slot.open_rule);
        }
        let bytes = |value: Value| slots[value.index()].bytes.as_deref().expect(MADE);
        let results = compute(call, &bytes)?;
        if !watcher(call, &Vec::from_iter(call.operands().map(|(_, value)| bytes(value))), &results)
        {
            return Ok(None);
        }
        for (_, operand) in call.operands() {
            let slot = &mut slots[operand.index()];
            slot.uses_left -= 1;
            if slot.uses_left == 0 {
                slot.bytes = None;
            }
        }
        for (result, value) in results.into_iter().zip(call.results()) {
            let slot = &mut slots[value.index()];
            slot.open_rule = inherited.or(result.open_rule);
            if slot.uses_left > 0 {
                slot.bytes = Some(Cow::Owned(result.tensor.into_bytes()));
            }
        }
    }
    let mut outputs = Vec::new();
    for (_, value) in plan.outputs() {
        let slot = &mut slots[value.index()];
        outputs.push(computed(value, slot.bytes.take().expect(MADE).into_owned(), slot.open_rule));
    }
    Ok(Some(outputs))
}

const MADE: &str = "a plan makes each value before its uses, and gives each output its own";

/// Counts the uses, and finds all that is given before any work is done.
fn prepare<'a>(
    plan: &'a Plan,
    given: &dyn Fn(Value<'a>) -> Option<&'a [u8]>,
) -> Result<Vec<Slot<'a>>, Error> {
    let mut slots = vec![Slot::default(); plan.values().len()];
    let mut take = |value: Value<'a>, kind, role| {
        let lack = || format!("the {role} `{}` has no data", value.name().escape_debug());
        let bytes = given(value).ok_or_else(|| Error::new(kind, lack()))?;
        slots[value.index()].bytes = Some(Cow::Borrowed(bytes));
        Ok::<(), Error>(())
    };
    for input in plan.inputs() {
        take(input, ErrorKind::Input, "input")?;
    }
    for constant in plan.constants() {
        if plan.weights_name(constant).is_some() {
            take(constant, ErrorKind::Weights, "constant")?;
        }
    }
    for call in plan.calls() {
        for (_, operand) in call.operands() {
            slots[operand.index()].uses_left += 1;
        }
    }
    for (_, output) in plan.outputs() {
        slots[output.index()].uses_left += 1;
    }
    Ok(slots)
}
