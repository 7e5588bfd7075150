//! GRU and LSTM, over a sequence or for one step.

use super::prelude::*;
use crate::diagnostic::limits::MAX_SIZE;

const STEPS: Param = required("steps", Kind::Unsigned(1));
const HIDDEN_SIZE: Param = required("hiddenSize", Kind::Unsigned(1)).alias("hidden_size");
const RETURN_SEQUENCE: Param = flag("returnSequence", false);
const RESET_AFTER: Param = flag("resetAfter", true).spelled_out();
const DIRECTION: Param = choice("direction", &["forward", "backward", "both"])
    .words_known_as(&[("reverse", "backward"), ("bidirectional", "both")]);
const ACTIVATIONS: &[&str] = &["relu", "sigmoid", "tanh"];
const GRU_LAYOUT: Param = choice("layout", &["zrn", "rzn"]);
const GRU_ACTIVATIONS: Param = activations(&["sigmoid", "tanh"]);
const LSTM_LAYOUT: Param = choice("layout", &["iofg", "ifgo"]);
const LSTM_ACTIVATIONS: Param = activations(&["sigmoid", "tanh", "tanh"]);
const SEQUENCE_OPERANDS: &[Operand] =
    &[input(3), like_input("weight", 3), like_input("recurrentWeight", 3)];

const RESULTS: &[&str] = &["output0", "output1", "output2"];

const GRU_GATES: i128 = 3;
const LSTM_GATES: i128 = 4;

pub(super) const OPS: &[Op] = &[
    op("gru", "A GRU over `[steps, batch, inputSize]`. Gives the last hidden state, then all of them if `returnSequence`.")
        .operands(SEQUENCE_OPERANDS)
        .params(&[
            STEPS,
            HIDDEN_SIZE,
            like_input("bias", 2).by_name(),
            like_input("recurrentBias", 2).by_name(),
            like_input("initialHiddenState", 3).by_name(),
            RESET_AFTER,
            RETURN_SEQUENCE,
            DIRECTION,
            GRU_LAYOUT,
            GRU_ACTIVATIONS,
        ])
        .results(RESULTS, |call| sequence(call, GRU_GATES, &["initialHiddenState"])),
    op("gruCell", "One step of a GRU over `[batch, inputSize]`. Gives the new hidden state.")
        .operands(&[input(2), like_input("weight", 2), like_input("recurrentWeight", 2), like_input("hiddenState", 2)])
        .params(&[
            HIDDEN_SIZE,
            like_input("bias", 1).by_name().position(Position::Kept),
            like_input("recurrentBias", 1).by_name().position(Position::Kept),
            RESET_AFTER,
            GRU_LAYOUT,
            GRU_ACTIVATIONS,
        ])
        .result(|call| state(call, GRU_GATES, None, &["hiddenState"])),
    op("lstm", "An LSTM over `[steps, batch, inputSize]`. Gives the last hidden and cell states, then all hidden states if `returnSequence`.")
        .operands(SEQUENCE_OPERANDS)
        .params(&[
            STEPS,
            HIDDEN_SIZE,
            like_input("bias", 2).by_name(),
            like_input("recurrentBias", 2).by_name(),
            like_input("peepholeWeight", 2).by_name(),
            like_input("initialHiddenState", 3).by_name(),
            like_input("initialCellState", 3).by_name(),
            RETURN_SEQUENCE,
            DIRECTION,
            LSTM_LAYOUT,
            LSTM_ACTIVATIONS,
        ])
        .results(RESULTS, |call| sequence(call, LSTM_GATES, &["initialHiddenState", "initialCellState"])),
    op("lstmCell", "One step of an LSTM over `[batch, inputSize]`. Gives the new hidden and cell states.")
        .operands(&[
            input(2),
            like_input("weight", 2),
            like_input("recurrentWeight", 2),
            like_input("hiddenState", 2),
            like_input("cellState", 2),
        ])
        .params(&[
            HIDDEN_SIZE,
            like_input("bias", 1).by_name(),
            like_input("recurrentBias", 1).by_name(),
            like_input("peepholeWeight", 1).by_name(),
            LSTM_LAYOUT,
            LSTM_ACTIVATIONS,
        ])
        .results(RESULTS, |call| Ok(vec![state(call, LSTM_GATES, None, &["hiddenState", "cellState"])?; 2])),
];

const fn activations(default: &'static [&'static str]) -> Param {
    let kind = Kind::Choices(default.len(), ACTIVATIONS);
    param("activations", kind, Preset::Words(default)).nullable()
}

const fn input(rank: usize) -> Operand {
    operand("input", FLOATS).rank(rank)
}

const fn like_input(name: &'static str, rank: usize) -> Operand {
    operand(name, same_as("input")).rank(rank)
}

fn sequence(call: &Call, gates: i128, states: &[&str]) -> Outcome<Vec<TensorType>> {
    let input = call.input();
    let steps = call.unify(&input.shape()[0], &Size::Fixed(call.int("steps")), |code| {
        let message = format!("`steps` is {}, but {input}", call.int("steps"));
        let error = call.option_error(code, "steps", message);
        error.advise(format_args!("it must equal {}", input.axis(0)))
    })?;
    let directions = if call.word("direction") == "both" { 2 } else { 1 };
    let last = state(call, gates, Some(Size::Fixed(directions)), states)?;
    let every =
        call.flag("returnSequence").then(|| input.reshaped([&[steps], &last.shape[..]].concat()));
    Ok(std::iter::repeat_n(last, states.len()).chain(every).collect())
}

/// Checks the weights and `states`, and gives the type of a state. A cell has no `directions`.
fn state(call: &Call, gates: i128, directions: Option<Size>, states: &[&str]) -> Outcome {
    let input = call.input();
    let (batch, features) = (input.axis_from_end(2).size, input.axis_from_end(1).size);
    // Some platforms keep both biases in one tensor.
    let largest = MAX_SIZE / (2 * gates);
    if call.int("hiddenSize") > largest {
        let message = format!("`hiddenSize` can be at most {largest}");
        return Err(call.option_error(Code::InvalidOption, "hiddenSize", message));
    }
    let hidden = &Size::Fixed(call.int("hiddenSize"));
    let stacked = &(hidden * gates);
    let shape =
        |sizes: &[&Size]| Vec::from_iter(directions.iter().chain(sizes.iter().copied()).cloned());
    let require = |role, sizes: &[&Size], times: Option<i128>, rest: &str| {
        let first = if directions.is_some() { "directions, " } else { "" };
        let second = times.map_or("batch".to_owned(), |times| format!("{times} * hiddenSize"));
        call.require_shape(role, &shape(sizes), format_args!("[{first}{second}{rest}]"))
    };
    require("weight", &[stacked, features], Some(gates), ", inputSize")?;
    require("recurrentWeight", &[stacked, hidden], Some(gates), ", hiddenSize")?;
    require("bias", &[stacked], Some(gates), "")?;
    require("recurrentBias", &[stacked], Some(gates), "")?;
    if gates == LSTM_GATES {
        require("peepholeWeight", &[&(hidden * 3)], Some(3), "")?;
    }
    for role in states {
        require(role, &[batch, hidden], None, ", hiddenSize")?;
    }
    Ok(input.reshaped(shape(&[batch, hidden])))
}
