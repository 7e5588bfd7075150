//! A test with data, and how an engine's outputs are held to it.

use std::sync::Arc;

use crate::model::mismatch::{Difference, Fault, Mismatch};
use crate::model::{GraphJson, Number, Tensor, Tensors};

/// A `test` with data: a graph, its inputs, the outputs that it must give, and a tolerance.
#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    name: String,
    /// Tests with the same `params` and sizes can share one graph, weights and all.
    graph: Arc<GraphJson>,
    inputs: Tensors,
    expected: Tensors,
    pub(crate) tolerance: Tolerance,
    /// Each output that `reference()` could not give, with the reason.
    pub(crate) uncomputed: Vec<(String, String)>,
}

/// How far an element may be from the expected one. It passes if `ulp` allows it, or if `atol`
/// and `rtol` together do. The default is an exact match.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Tolerance {
    /// Steps between neighbouring values of the output's own type.
    pub ulp: u64,
    pub atol: f64,
    /// A share of the expected value's magnitude, added to `atol`.
    pub rtol: f64,
}

impl Case {
    pub(crate) fn new(
        name: String,
        graph: impl Into<Arc<GraphJson>>,
        inputs: Tensors,
        expected: Tensors,
        tolerance: Tolerance,
    ) -> Self {
        Self { name, graph: graph.into(), inputs, expected, tolerance, uncomputed: Vec::new() }
    }

    /// The name as written, with any `{...}` in it filled in.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The graph with the test's `params` and `consts`. All of its sizes are static.
    pub fn graph(&self) -> &GraphJson {
        &self.graph
    }

    /// A tensor for each of the graph's inputs.
    pub fn inputs(&self) -> &Tensors {
        &self.inputs
    }

    /// The outputs that the test gives, which may be fewer than the graph has.
    pub fn expected(&self) -> &Tensors {
        &self.expected
    }

    /// Holds an engine's outputs to the expected ones, within the test's tolerance. Outputs that
    /// the test does not give are not looked at.
    ///
    /// NaN matches any NaN, an infinity only itself, and `-0.0` is `0.0`.
    ///
    /// # Errors
    ///
    /// If an output is missing, has another data type or shape, or has an element too far off.
    pub fn verify(&self, outputs: &Tensors) -> Result<(), Mismatch> {
        let mut faults = Vec::from_iter(self.expected.iter().filter_map(|(name, expected)| {
            let fault = match outputs.get(name) {
                Some(found) => self.tolerance.compare(found, expected)?,
                None => Fault::Missing { given: outputs.keys().cloned().collect() },
            };
            Some((name.clone(), fault))
        }));
        for (name, why) in &self.uncomputed {
            faults.push((name.clone(), Fault::Uncomputed(why.clone())));
        }
        match faults.is_empty() {
            true => Ok(()),
            false => Err(Mismatch::new(self.name.clone(), self.tolerance, faults)),
        }
    }
}

/// How far apart two elements of one type are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Distance {
    Integer(u64),
    Float {
        ulp: u64,
        absolute: f64,
    },
    /// One is NaN or an infinity, and the other is not the same.
    Unbounded,
}

impl Distance {
    fn between(found: &Tensor, expected: &Tensor, index: usize) -> Self {
        match (found.number(index), expected.number(index)) {
            (Number::Integer(a), Number::Integer(b)) => Self::Integer(a.abs_diff(b) as u64),
            (a, b) if a.is_finite() && b.is_finite() => Self::Float {
                ulp: steps_from_zero(found, index).abs_diff(steps_from_zero(expected, index)),
                absolute: (a.to_f64() - b.to_f64()).abs(),
            },
            (a, b) if a == b || a.to_f64().is_nan() && b.to_f64().is_nan() => {
                Self::Float { ulp: 0, absolute: 0.0 }
            }
            _ => Self::Unbounded,
        }
    }
}

/// A float's place among the values of its type. Below the sign, its bits count them in order.
fn steps_from_zero(tensor: &Tensor, index: usize) -> i64 {
    let (bits, sign) = (tensor.bits(index) as i64, 1 << (tensor.data_type().bits() - 1));
    if bits & sign == 0 { bits } else { sign - bits }
}

impl Tolerance {
    pub(crate) fn compare(self, found: &Tensor, expected: &Tensor) -> Option<Fault> {
        const WORST_SHOWN: usize = 5;
        if (found.data_type(), found.shape()) != (expected.data_type(), expected.shape()) {
            return Some(Fault::Type { found: found.type_name(), expected: expected.type_name() });
        }
        if found.bytes() == expected.bytes() {
            return None;
        }
        let (mut differing, mut worst) = (0, Vec::new());
        for index in 0..expected.len() {
            let distance = Distance::between(found, expected, index);
            if let Some(excess) = self.excess(distance, expected.number(index)) {
                differing += 1;
                let place = worst.partition_point(|&(other, _, _)| other >= excess);
                worst.insert(place, (excess, index, distance));
                worst.truncate(WORST_SHOWN);
            }
        }
        let worst = worst.into_iter().map(|(_, index, distance)| Difference {
            index: coordinates(index, expected.shape()),
            found: found.show(index),
            expected: expected.show(index),
            distance,
        });
        let worst = worst.collect();
        (differing > 0).then_some(Fault::Elements { differing, total: expected.len(), worst })
    }

    /// `None` if the distance is allowed. Otherwise how bad it is, by the measure that the test uses.
    fn excess(self, distance: Distance, expected: Number) -> Option<f64> {
        let allowed = self.atol + self.rtol * expected.to_f64().abs();
        match distance {
            // The cast rounds down, so that no integer is compared as a float.
            Distance::Integer(steps) if steps <= self.ulp.max(allowed as u64) => None,
            Distance::Integer(steps) => Some(steps as f64 - allowed),
            Distance::Float { ulp, absolute } if ulp <= self.ulp || absolute <= allowed => None,
            Distance::Float { ulp, .. } if self.ulp > 0 && allowed == 0.0 => Some(ulp as f64),
            Distance::Float { absolute, .. } => Some(absolute - allowed),
            Distance::Unbounded => Some(f64::INFINITY),
        }
    }
}

/// The index on each axis, from a flat one.
pub(crate) fn coordinates(mut flat: usize, shape: &[usize]) -> Vec<usize> {
    let mut index = vec![0; shape.len()];
    for (place, size) in index.iter_mut().zip(shape).rev() {
        (*place, flat) = (flat % size, flat / size);
    }
    index
}

#[cfg(test)]
mod tests;
