//! Rewrites of GRUs and LSTMs.

use super::call::{Call, Refusal, Rewritten, Term, step};
use super::writer::Writer;

const BIASES: [&str; 2] = ["bias", "recurrentBias"];

fn identities(results: &[Term]) -> Rewritten {
    Ok(results.iter().map(|result| step("identity", [result])).collect())
}

pub(super) fn usual_gate_order(w: &mut Writer, call: &Call) -> Rewritten {
    let (layout, usual) = match call.word("layout") {
        "rzn" => ("rzn", "zrn"),
        other => (other, "iofg"),
    };
    // The axis of directions comes first, and a cell has none.
    let axis = usize::from(!call.op.name.ends_with("Cell"));
    let reordered = call.on_other_operands(|role, term| {
        if !matches!(role, "weight" | "recurrentWeight" | "bias" | "recurrentBias") {
            return Ok(term.clone());
        }
        let split = step("split", [term]).with("splits", usual.len()).with("axis", axis);
        let gates = w.put_all(split, usual.len())?;
        let in_order = usual.chars().filter_map(|gate| gates.get(layout.find(gate)?));
        w.put(step("concat", in_order).with("axis", axis))
    })?;
    reordered.with("layout", usual).last()
}

pub(super) fn lacks_a_bias(call: &Call) -> bool {
    BIASES.iter().any(|role| call.operand(role).is_none())
}

pub(super) fn has_misplaced_biases(call: &Call) -> bool {
    call.op.name == "gru" || lacks_a_bias(call)
}

pub(super) fn each_direction(w: &mut Writer, call: &Call) -> Rewritten {
    let mut halves = Vec::new();
    for passed in &call.operands[1..] {
        let parts = w.put_all(step("split", [&passed.term]).with("splits", 2), 2)?;
        halves.push((passed.role, parts));
    }
    let mut run = |way: usize, direction: &str| -> Result<_, Refusal> {
        let one_way = call.on_other_operands(|role, term| {
            let parts = halves.iter().find(|(other, _)| *other == role);
            Ok(parts.map_or(term, |(_, parts)| &parts[way]).clone())
        })?;
        w.put_all(one_way.with("direction", direction), call.results.len())
    };
    let (forward, backward) = (run(0, "forward")?, run(1, "backward")?);
    // A state is [directions, batch, size], and the sequence has its steps before those.
    let join = |(a, b): (&Term, &Term)| step("concat", [a, b]).with("axis", a.ty.rank() - 3);
    Ok(forward.iter().zip(&backward).map(join).collect())
}

/// rustnn takes a GRU's first result for the state only if its name ends in `1`, and an LSTM's
/// result for the nth if its name has `Output{n}` in it. The writer's own names suit both.
pub(super) fn has_misleading_names(call: &Call) -> bool {
    match (call.op.name, &call.result_names[..]) {
        ("gru", [state, _]) => !state.ends_with('1'),
        ("lstm", names) => names.iter().any(|name| name.contains("Output")),
        _ => false,
    }
}

pub(super) fn under_other_names(w: &mut Writer, call: &Call) -> Rewritten {
    identities(&w.put_all(call.again(), call.results.len())?)
}

pub(super) fn has_misleading_input_size(call: &Call) -> bool {
    let size = call.input().ty.shape[1].fixed();
    size.is_none_or(|size| size % 4 == 0 && size != 4 * call.int("hiddenSize"))
}

/// One more input, which is zero and has no weight.
pub(super) fn one_more_input(w: &mut Writer, call: &Call) -> Rewritten {
    call.input().size(1)?;
    let widened = |role: &str, term: &Term| match role {
        "input" | "weight" => w.put(
            step("pad", [term]).with("beginningPadding", [0, 0]).with("endingPadding", [0, 1]),
        ),
        _ => Ok(term.clone()),
    };
    call.on_other_operands(widened)?.last()
}

pub(super) fn with_biases(w: &mut Writer, call: &Call) -> Rewritten {
    let zeros = w.zeros(call.input().data_type(), &[4 * call.int("hiddenSize")])?;
    let missing = BIASES.into_iter().filter(|role| call.operand(role).is_none());
    missing.fold(call.again(), |step, role| step.with(role, zeros.name.as_str())).last()
}
