//! GRU and LSTM. A cell is a sequence of one step, and the state is not rounded between steps.

use super::activation::logistic;
use super::prelude::*;

pub(super) fn gru(node: &Node) -> Outcome {
    unroll(node, node.word("direction"), &["initialHiddenState"], gru_step)
}

pub(super) fn gru_cell(node: &Node) -> Outcome {
    unroll(node, "forward", &["hiddenState"], gru_step)
}

pub(super) fn lstm(node: &Node) -> Outcome {
    unroll(node, node.word("direction"), &["initialHiddenState", "initialCellState"], lstm_step)
}

pub(super) fn lstm_cell(node: &Node) -> Outcome {
    unroll(node, "forward", &["hiddenState", "cellState"], lstm_step)
}

/// Takes one row of the input and the old state, and writes the new one. A state is the hidden
/// units, and in an LSTM the cell's after them.
type Step = fn(&Cell, &[f64], &[f64], &mut [f64]) -> Result<(), OutOfMemory>;

fn gru_step(cell: &Cell, x: &[f64], hidden: &[f64], new: &mut [f64]) -> Result<(), OutOfMemory> {
    let gate =
        |name, unit| cell.activate(0, cell.ahead(name, unit, x) + cell.back(name, unit, hidden));
    let mut reset_hidden: Vec<f64> = zeros(cell.units as u64)?;
    if !cell.resets_after {
        for (unit, element) in reset_hidden.iter_mut().enumerate() {
            *element = gate('r', unit) * hidden[unit];
        }
    }
    for unit in 0..cell.units {
        let carried = match cell.resets_after {
            true => gate('r', unit) * cell.back('n', unit, hidden),
            false => cell.back('n', unit, &reset_hidden),
        };
        let (update, candidate) =
            (gate('z', unit), cell.activate(1, cell.ahead('n', unit, x) + carried));
        new[unit] = update * hidden[unit] + (1.0 - update) * candidate;
    }
    Ok(())
}

fn lstm_step(cell: &Cell, x: &[f64], old: &[f64], new: &mut [f64]) -> Result<(), OutOfMemory> {
    let (hidden, memory) = old.split_at(cell.units);
    for unit in 0..cell.units {
        let sum = |name| cell.ahead(name, unit, x) + cell.back(name, unit, hidden);
        let gate = |name| cell.activate(0, sum(name) + cell.peep(name, unit, memory));
        let kept = gate('f') * memory[unit] + gate('i') * cell.activate(1, sum('g'));
        (new[unit], new[cell.units + unit]) = (gate('o') * cell.activate(2, kept), kept);
    }
    Ok(())
}

/// The weights and options of one direction.
struct Cell<'c, 'a> {
    node: &'c Node<'c, 'a>,
    units: usize,
    direction: usize,
    /// A letter for each gate, in the order of the weights' rows.
    gates: &'c str,
    activations: &'c [&'c str],
    resets_after: bool,
    weight: Array<'c>,
    recurrent_weight: Array<'c>,
    bias: Option<Array<'c>>,
    recurrent_bias: Option<Array<'c>>,
    peephole_weight: Option<Array<'c>>,
}

impl<'c, 'a> Cell<'c, 'a> {
    fn new(node: &'c Node<'c, 'a>, direction: usize) -> Self {
        Self {
            node,
            units: node.size("hiddenSize"),
            direction,
            gates: node.word("layout"),
            activations: node.words("activations"),
            resets_after: node.call.option("resetAfter").is_some() && node.flag("resetAfter"),
            weight: node.operand("weight"),
            recurrent_weight: node.operand("recurrentWeight"),
            bias: node.optional("bias"),
            recurrent_bias: node.optional("recurrentBias"),
            peephole_weight: node.optional("peepholeWeight"),
        }
    }

    /// What the input adds to a unit of a gate.
    fn ahead(&self, gate: char, unit: usize, x: &[f64]) -> f64 {
        let row = self.row(self.gates, gate, unit);
        dot(&self.weight, row, x) + element_or(0.0, &self.bias, row)
    }

    /// What the hidden state adds to it.
    fn back(&self, gate: char, unit: usize, hidden: &[f64]) -> f64 {
        let row = self.row(self.gates, gate, unit);
        dot(&self.recurrent_weight, row, hidden) + element_or(0.0, &self.recurrent_bias, row)
    }

    /// What the old cell state adds to it. Peepholes have one order in every layout.
    fn peep(&self, gate: char, unit: usize, memory: &[f64]) -> f64 {
        let Some(weight) = &self.peephole_weight else { return 0.0 };
        weight.float(self.row("iof", gate, unit)) * memory[unit]
    }

    fn row(&self, gates: &str, gate: char, unit: usize) -> usize {
        let position = gates.find(gate).expect("a layout has each gate");
        (self.direction * gates.len() + position) * self.units + unit
    }

    fn activate(&self, which: usize, x: f64) -> f64 {
        match self.activations[which] {
            "relu" => self.node.extreme(Float(x).max(ZERO)).float(),
            "sigmoid" => logistic(x),
            _ => libm::tanh(x),
        }
    }
}

fn dot(matrix: &Array, row: usize, vector: &[f64]) -> f64 {
    let mut sum = 0.0;
    for (column, element) in vector.iter().enumerate() {
        sum += matrix.float(row * vector.len() + column) * element;
    }
    sum
}

/// The results are the last of each of `states`, and then, if there is one more, every hidden state.
fn unroll(node: &Node, direction: &str, states: &[&str], step: Step) -> Outcome {
    let (input, shape) = (node.operand("input"), node.value("input").shape());
    let (steps, rest) = (count(&shape[..shape.len() - 2]), &shape[shape.len() - 2..]);
    let (batch, features, units) = (rest[0], rest[1], node.size("hiddenSize"));
    let directions = if direction == "both" { 2 } else { 1 };
    let mut outputs = Vec::new();
    for result in node.call.results() {
        outputs.push(Output::new(result)?);
    }
    let (lasts, sequence) = outputs.split_at_mut(states.len());
    let mut x: Vec<f64> = zeros(features as u64)?;
    let mut old: Vec<f64> = zeros((states.len() * units) as u64)?;
    let mut new: Vec<f64> = zeros(old.len() as u64)?;

    for way in 0..directions {
        let cell = Cell::new(node, way);
        let is_backward = way == 1 || direction == "backward";
        for row in 0..batch {
            let first = (way * batch + row) * units;
            for (name, state) in states.iter().zip(old.chunks_mut(units)) {
                match node.optional(name) {
                    Some(initial) => initial.read(first, state),
                    None => state.fill(0.0),
                }
            }
            for done in 0..steps {
                let time = if is_backward { steps - 1 - done } else { done };
                input.read((time * batch + row) * features, &mut x);
                step(&cell, &x, &old, &mut new)?;
                std::mem::swap(&mut old, &mut new);
                if let [every] = sequence {
                    store(every, time * directions * batch * units + first, &old[..units]);
                }
            }
            for (last, state) in lasts.iter_mut().zip(old.chunks(units)) {
                store(last, first, state);
            }
        }
    }
    Ok(outputs)
}

fn store(output: &mut Output, first: usize, state: &[f64]) {
    for (unit, &element) in state.iter().enumerate() {
        output.set(first + unit, Float(element));
    }
}
