//! A graph as an engine takes it.

mod builder;
mod call;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use builder::{Builder, Setting};
pub use call::{Argument, Call};

use crate::DataType;
use crate::number::{Number, pack};

/// A valid graph with static sizes, in the specification's operators and names, with every default
/// filled in. An engine need check nothing.
///
/// It has only what an output needs. Each output is a result of a call, and no two are the same one.
#[derive(Clone)]
pub struct Plan {
    /// The inputs, then the constants, then the results.
    values: Vec<ValueEntry>,
    inputs: usize,
    constants: Vec<Data>,
    calls: Vec<CallEntry>,
    outputs: Vec<(String, usize)>,
    // The entries hold ranges of these, so that a call costs few allocations.
    sizes: Vec<usize>,
    operands: Vec<OperandEntry>,
    options: Vec<OptionEntry>,
}

#[derive(Clone)]
struct ValueEntry {
    name: Arc<str>,
    data_type: DataType,
    shape: Range<usize>,
}

#[derive(Clone)]
struct CallEntry {
    operator: &'static str,
    label: Arc<str>,
    operands: Range<usize>,
    options: Range<usize>,
    results: Range<usize>,
}

#[derive(Clone)]
struct OperandEntry {
    name: &'static str,
    value: usize,
    is_positional: bool,
}

#[derive(Clone)]
struct OptionEntry {
    name: &'static str,
    setting: Setting,
    is_positional: bool,
    is_written: bool,
}

/// Where a constant's elements are.
#[derive(Clone)]
pub enum Data {
    /// As a tensor stores them.
    Bytes(Vec<u8>),
    /// Each is this number, which the constant's type holds exactly.
    Fill(Number),
    /// In the weights, under this name.
    Weights(String),
}

// The iterators are inline, so that only a program that uses one compiles it.
impl Plan {
    /// The inputs whose elements an output needs.
    #[inline]
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = Value<'_>> + DoubleEndedIterator + Clone {
        self.values_in(0..self.inputs)
    }

    /// The constants. Each has [`bytes`](Self::bytes), or else a
    /// [`weights_name`](Self::weights_name).
    #[inline]
    pub fn constants(
        &self,
    ) -> impl ExactSizeIterator<Item = Value<'_>> + DoubleEndedIterator + Clone {
        self.values_in(self.inputs..self.inputs + self.constants.len())
    }

    /// The calls, each after those whose results it takes.
    #[inline]
    pub fn calls(&self) -> impl ExactSizeIterator<Item = Call<'_>> + DoubleEndedIterator + Clone {
        self.calls.iter().map(|entry| Call { plan: self, entry })
    }

    /// Each output's name and value.
    #[inline]
    pub fn outputs(
        &self,
    ) -> impl ExactSizeIterator<Item = (&str, Value<'_>)> + DoubleEndedIterator + Clone {
        self.outputs.iter().map(|(name, index)| (name.as_str(), self.value(*index)))
    }

    /// A constant's elements, laid out as in a [`Tensor`](crate::Tensor). `None` if they are in
    /// the weights, or if `value` is not a constant of this plan.
    pub fn bytes(&self, value: Value<'_>) -> Option<Cow<'_, [u8]>> {
        match self.data(value)? {
            Data::Bytes(bytes) => Some(Cow::Borrowed(bytes)),
            Data::Fill(number) => Some(Cow::Owned(filled(*number, value))),
            Data::Weights(_) => None,
        }
    }

    /// What the weights call a constant. `None` if it has [`bytes`](Self::bytes), or if `value` is
    /// not a constant of this plan.
    pub fn weights_name(&self, value: Value<'_>) -> Option<&str> {
        match self.data(value)? {
            Data::Weights(name) => Some(name),
            Data::Bytes(_) | Data::Fill(_) => None,
        }
    }

    /// In the order of their indices.
    #[doc(hidden)]
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'_>> + DoubleEndedIterator + Clone {
        self.values_in(0..self.values.len())
    }

    #[doc(hidden)]
    pub fn data(&self, value: Value<'_>) -> Option<&Data> {
        let is_own = std::ptr::eq(self, value.plan);
        self.constants.get(value.index.checked_sub(self.inputs).filter(|_| is_own)?)
    }

    fn value(&self, index: usize) -> Value<'_> {
        Value { plan: self, index }
    }

    #[inline]
    fn values_in(
        &self,
        indices: Range<usize>,
    ) -> impl ExactSizeIterator<Item = Value<'_>> + DoubleEndedIterator + Clone {
        indices.map(|index| self.value(index))
    }
}

fn filled(number: Number, value: Value) -> Vec<u8> {
    let (data_type, count) = (value.data_type(), value.element_count());
    let bits = number.exact_bits(data_type);
    // A pair is whole bytes in every type.
    let mut bytes = pack(&[bits, bits], data_type).repeat(count / 2);
    if count % 2 == 1 {
        bytes.reserve_exact(size_of::<u64>());
        bytes.append(&mut pack(&[bits], data_type));
    }
    bytes
}

/// A line for each call.
impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for value in self.inputs() {
            writeln!(f, "input {value:?}")?;
        }
        for value in self.constants() {
            writeln!(f, "constant {value:?}")?;
        }
        for call in self.calls() {
            writeln!(f, "{call:?}")?;
        }
        for (name, value) in self.outputs() {
            writeln!(f, "output {name:?} = {:?}", value.name())?;
        }
        Ok(())
    }
}

/// An input, a constant or a result in a [`Plan`].
#[derive(Clone, Copy)]
pub struct Value<'p> {
    plan: &'p Plan,
    index: usize,
}

impl<'p> Value<'p> {
    /// Counts from 0 through the inputs, the constants and then each call's results, so an engine
    /// can push what it makes for each onto a `Vec`.
    pub fn index(self) -> usize {
        self.index
    }

    /// The name in the graph. Only those of inputs are certain to be distinct.
    pub fn name(self) -> &'p str {
        &self.entry().name
    }

    /// The type of each element.
    pub fn data_type(self) -> DataType {
        self.entry().data_type
    }

    /// The size of each axis; empty for a scalar.
    pub fn shape(self) -> &'p [usize] {
        let Range { start, end } = self.entry().shape;
        &self.plan.sizes[start..end]
    }

    #[doc(hidden)]
    pub fn element_count(self) -> usize {
        self.shape().iter().product()
    }

    fn entry(self) -> &'p ValueEntry {
        &self.plan.values[self.index]
    }
}

/// Whether both are the same value of the same plan.
impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.plan, other.plan) && self.index == other.index
    }
}

impl Eq for Value<'_> {}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}{:?}", self.name(), self.data_type(), self.shape())
    }
}
