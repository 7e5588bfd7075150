//! The choices that draws are made of. A draw that gives `None` does not fit, and is made again.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use fastrand::Rng;
use serde_json::Value as Json;
use webnn_wg::DataType::{self, *};
use webnn_wg::Tensor;
use wg_reference::OpenRule;
use wg_runtime::number::{Number, pack};

use super::Data;
use super::graph::{Graph, Node, Value};

pub const FLOATS: &[DataType] = &[Float32, Float16];
pub const SIGNED: &[DataType] = &[Float32, Float16, Int8, Int32, Int64];
pub const SUMMABLE: &[DataType] = &[Float32, Float16, Int32, Uint32, Int64, Uint64];
pub const NUMERIC: &[DataType] = &[Float32, Float16, Int32, Uint32, Int64, Uint64, Int8, Uint8];
pub const ANY: &[DataType] = &DataType::ALL;

const MOST_ELEMENTS: usize = 2000;

pub struct Drawing {
    pub random: RefCell<Rng>,
    pub graph: RefCell<Graph>,
    pub data: Data,
}

/// A tensor of the nearest values that the type has.
pub fn tensor(
    data_type: DataType,
    shape: &[usize],
    numbers: impl Iterator<Item = Number>,
) -> Tensor {
    let bits = Vec::from_iter(numbers.map(|n| n.cast(data_type).to_bits(data_type).unwrap()));
    Tensor::from_bytes(data_type, shape, pack(&bits, data_type)).unwrap()
}

pub fn is_float(tensor: &Tensor) -> bool {
    FLOATS.contains(&tensor.data_type())
}

impl Drawing {
    pub fn chance(&self, probability: f64) -> bool {
        self.random.borrow_mut().f64() < probability
    }

    pub fn between(&self, least: usize, most: usize) -> usize {
        // Not `usize`, whose draws depend on its width.
        self.random.borrow_mut().u32(least as u32..=most as u32) as usize
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() - 1)].clone()
    }

    pub fn maybe<T>(&self, value: T) -> Option<T> {
        self.chance(0.5).then_some(value)
    }

    /// One of these, or the default.
    pub fn option<T: Clone>(&self, choices: &[T]) -> Option<T> {
        choices.get(self.between(0, choices.len())).cloned()
    }

    pub fn flag(&self) -> Option<bool> {
        self.option(&[true, false])
    }

    /// For `alpha` and `beta`. Tenths are not exact in any float.
    pub fn real(&self) -> Option<f64> {
        let step = if self.data == Data::Wild { 10.0 } else { 8.0 };
        self.maybe((self.between(0, 32) as f64 - 16.0) / step)
    }

    pub fn sizes(&self, count: usize, least: usize, most: usize) -> Vec<usize> {
        (0..count).map(|_| self.between(least, most)).collect()
    }

    /// So many of the numbers below `limit`, in any order.
    pub fn sample(&self, limit: usize, count: usize) -> Vec<usize> {
        let mut left = Vec::from_iter(0..limit);
        (0..count).map(|_| left.swap_remove(self.between(0, left.len() - 1))).collect()
    }

    pub fn some_axes(&self, rank: usize) -> Vec<usize> {
        self.sample(rank, self.between(0, rank))
    }

    pub fn divisor(&self, number: usize) -> usize {
        self.pick(&Vec::from_iter((1..=number).filter(|divisor| number.is_multiple_of(*divisor))))
    }

    pub fn shape(&self, ranks: RangeInclusive<usize>) -> Vec<usize> {
        self.sizes(self.between(*ranks.start(), *ranks.end()), 1, 4)
    }

    /// A shape that broadcasts to this one.
    pub fn narrower(&self, shape: &[usize]) -> Vec<usize> {
        let first = self.pick(&[0, self.between(0, shape.len())]);
        shape[first..].iter().map(|&size| if self.chance(0.3) { 1 } else { size }).collect()
    }

    /// A shape that this one broadcasts to.
    pub fn wider(&self, shape: &[usize]) -> Vec<usize> {
        let own = shape.iter().map(|&size| if size == 1 { self.between(1, 3) } else { size });
        self.shape(0..=1).into_iter().chain(own).collect()
    }

    pub fn partner(&self, shape: &[usize]) -> Vec<usize> {
        if self.chance(0.7) { self.narrower(shape) } else { self.wider(shape) }
    }

    /// Some floats overflow `exp`, or `f16` when squared. Some integers are past what a float holds.
    pub fn elements(
        &self,
        data_type: DataType,
        shape: &[usize],
        within: Option<[f64; 2]>,
    ) -> Tensor {
        let reach = match data_type.integer_range() {
            None => self.pick(&[3.0, 3.0, 3.0, 30.0, 1000.0]),
            Some(_) => {
                self.pick(&[9_i128, 9, 100, 1 << 18, 1 << 27, 1 << 33, 1 << 57, 1 << 64]) as f64
            }
        };
        let [low, high] = within.unwrap_or([-reach, reach]);
        let oddity = if self.data == Data::Wild { self.pick(&[0.0, 0.05, 0.4]) } else { 0.0 };
        let odd =
            [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -0.0, 1.0, -1.0, 0.5, -10.0, 6e4];
        let element = |_| match data_type.integer_range() {
            _ if self.chance(oddity) => Number::Float(self.pick(&odd)),
            None => Number::Float(low + (high - low) * self.random.borrow_mut().f64()),
            Some(range) => {
                let range = (low as i128).max(*range.start())..=(high as i128).min(*range.end());
                Number::Integer(self.random.borrow_mut().i128(range))
            }
        };
        tensor(data_type, shape, (0..shape.iter().product()).map(element))
    }

    /// An input or a constant.
    pub fn leaf(&self, tensor: Tensor) -> Value {
        let graph = &mut *self.graph.borrow_mut();
        let is_constant = !graph.inputs.is_empty() && self.chance(0.5);
        let value = graph.add_value(if is_constant { 'k' } else { 'x' }, tensor);
        if is_constant { &mut graph.consts } else { &mut graph.inputs }.push(value.clone());
        value
    }

    pub fn within(&self, data_type: DataType, shape: &[usize], low: f64, high: f64) -> Value {
        self.leaf(self.elements(data_type, shape, Some([low, high])))
    }

    /// A new leaf, or now and then an earlier value that fits, so that one value has two readers.
    pub fn fresh(&self, data_type: DataType, shape: &[usize]) -> Value {
        let mut fitting = self.graph.borrow().values.clone();
        fitting.retain(|value| (value.data_type(), value.shape()) == (data_type, shape));
        match !fitting.is_empty() && self.chance(0.3) {
            true => self.pick(&fitting),
            false => self.leaf(self.elements(data_type, shape, None)),
        }
    }

    pub fn optional(&self, data_type: DataType, shape: &[usize]) -> Option<Value> {
        self.chance(0.5).then(|| self.fresh(data_type, shape))
    }

    pub fn is_first(&self) -> bool {
        self.graph.borrow().nodes.is_empty()
    }

    /// A result of the last node, so that nodes form a chain. The first node gets a new input.
    pub fn operand(&self, types: &[DataType], ranks: RangeInclusive<usize>) -> Option<Value> {
        self.operand_or(types, ranks.clone(), &|data_type| {
            self.fresh(data_type, &self.shape(ranks.clone()))
        })
    }

    pub fn operand_or(
        &self,
        types: &[DataType],
        ranks: RangeInclusive<usize>,
        new: &dyn Fn(DataType) -> Value,
    ) -> Option<Value> {
        if self.is_first() {
            // The first type, which is the usual one, is drawn twice as often.
            return Some(new(self.option(types).unwrap_or(types[0])));
        }
        let value = self.pick(self.graph.borrow().last_results());
        (types.contains(&value.data_type()) && ranks.contains(&value.rank())).then_some(value)
    }

    /// The first result of a call that is not added to the graph.
    pub fn peek(&self, op: &'static str, operand: Tensor, options: Json) -> Option<Tensor> {
        let operands = vec![Value { index: 0, tensor: operand.into() }];
        let node = Node { op, operands, options, results: Vec::new() };
        Some(node.compute(&node.operands)?.remove(0).tensor)
    }

    pub fn add(&self, op: &'static str, operands: &[&Value], options: Json) -> Option<()> {
        let graph = &mut *self.graph.borrow_mut();
        let operands = operands.iter().copied().cloned().collect();
        let mut node = Node { op, operands, options, results: Vec::new() };
        for result in node.compute(&graph.values)? {
            // The target `rustnn-0.6` keeps to these two.
            let kept = [None, Some(OpenRule::EmptyWindow), Some(OpenRule::IntegerInterpolation)];
            let is_tame = kept.contains(&result.open_rule)
                && result.tensor.to_f64().iter().all(|element| element.is_finite());
            if result.tensor.len() > MOST_ELEMENTS || self.data == Data::Tame && !is_tame {
                return None;
            }
            node.results.push(graph.add_value('v', result.tensor));
        }
        graph.nodes.push(node);
        Some(())
    }
}
