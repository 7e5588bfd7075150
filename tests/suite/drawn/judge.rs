//! Holds another engine's outputs, or another graph's, to the reference's.

use fastrand::Rng;
use webnn_wg::{DataType, Tensor, Tensors};
use wg_reference::{Computed, OpenRule};
use wg_runtime::number::Number;

use super::dice::{is_float, tensor};
use super::graph::{Graph, Node, Value};

const DISTURBED_RUNS: u64 = 8;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Agrees,
    /// It differs only at elements that a change of rounding moves too far to judge by.
    AgreesWhereSteady,
    /// The first element that is wrong.
    Differs(String),
}

impl Graph {
    pub fn judge(&self, outputs: &Tensors) -> Verdict {
        let has_f16 = self.values.iter().any(|value| value.data_type() == DataType::Float16);
        let share = if has_f16 { 1e-2 } else { 2e-5 };
        let (mut verdict, mut disturbed) = (Verdict::Agrees, None);
        for (name, expected) in &self.outputs {
            let Some(found) = outputs.get(name).filter(|it| it.type_name() == expected.type_name())
            else {
                return Verdict::Differs(format!("{name} is {:?}", outputs.get(name)));
            };
            let allowed = share * magnitude(expected);
            for index in (0..expected.len()).filter(|&i| differs(found, expected, i, allowed)) {
                let runs = disturbed.get_or_insert_with(|| {
                    Vec::from_iter((0..DISTURBED_RUNS).map(|seed| self.disturbed(seed)))
                });
                let moves = |run: &Vec<Value>| {
                    differs(&run[expected.index], expected, index, allowed / 2.0)
                };
                if !runs.iter().any(moves) {
                    let (found, expected) = (found.show(index), expected.show(index));
                    return Verdict::Differs(format!("{name}[{index}] is {found}, not {expected}"));
                }
                verdict = Verdict::AgreesWhereSteady;
            }
        }
        verdict
    }

    /// The values when each rounding goes another way, as it may on another engine.
    fn disturbed(&self, seed: u64) -> Vec<Value> {
        let (mut values, mut random) = (self.values.clone(), Rng::with_seed(seed));
        for node in &self.nodes {
            for (result, computed) in node.results.iter().zip(node.compute(&values).unwrap()) {
                values[result.index].tensor = disturb(node, &values, computed, &mut random).into();
            }
        }
        values
    }
}

fn disturb(node: &Node, values: &[Value], computed: Computed, random: &mut Rng) -> Tensor {
    let Computed { tensor: result, open_rule } = computed;
    // A few steps between neighbouring values, at the tensor's magnitude.
    let noise =
        magnitude(&result) / if result.data_type() == DataType::Float16 { 1e3 } else { 2e6 };
    let operands = Vec::from_iter(node.operands.iter().flat_map(|v| values[v.index].to_f64()));
    let step = random.i128(-1..=1) * i128::from(open_rule == Some(OpenRule::IntegerInterpolation));
    let element = |index| match result.number(index) {
        Number::Integer(integer) => Number::Integer(integer + step),
        // What was only moved, or is a small whole number, is taken to be exact.
        Number::Float(x) if operands.contains(&x) || x == f64::from(x as i8) => Number::Float(x),
        float => Number::Float(float.to_f64() + (2.0 * random.f64() - 1.0) * noise),
    };
    tensor(result.data_type(), result.shape(), (0..result.len()).map(element))
}

/// The largest finite element, or 1 if that is more.
fn magnitude(tensor: &Tensor) -> f64 {
    tensor.to_f64().into_iter().filter(|x| x.is_finite()).fold(1.0, |most, x| x.abs().max(most))
}

/// Integers must be equal.
fn differs(found: &Tensor, expected: &Tensor, index: usize, allowed: f64) -> bool {
    let (a, b) = (found.number(index).to_f64(), expected.number(index).to_f64());
    let is_close = (a - b).abs() <= allowed || a.is_nan() && b.is_nan();
    found.number(index) != expected.number(index) && !(is_float(expected) && is_close)
}
