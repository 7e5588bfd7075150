//! A call with its operands' data, as an operator's function sees it.
//!
//! A plan is valid, so an argument that is missing or of another kind is a fault of ours.

use std::cell::Cell;

use wg_runtime::number::Number;
use wg_runtime::{Argument, Call, Value};

use crate::array::{Array, Output};
use crate::memory::OutOfMemory;
use crate::open_rule::OpenRule;
use crate::wide::Wide::{self, Float, Integer};

/// The call's results, in order.
pub(crate) type Outcome = Result<Vec<Output>, OutOfMemory>;

pub(crate) struct Node<'n, 'a> {
    pub call: Call<'a>,
    /// The first result.
    pub result: Value<'a>,
    pub data: &'n dyn Fn(Value<'a>) -> &'a [u8],
    /// The first that the data met.
    pub open_rule: Cell<Option<OpenRule>>,
}

impl<'n, 'a> Node<'n, 'a> {
    pub(crate) fn new(call: Call<'a>, data: &'n dyn Fn(Value<'a>) -> &'a [u8]) -> Self {
        let result = call.results().next().expect("a call has a result");
        Self { call, result, data, open_rule: Cell::new(None) }
    }

    pub(crate) fn value(&self, name: &str) -> Value<'a> {
        self.call.operand(name).expect("a plan has each required operand")
    }

    pub(crate) fn array(&self, value: Value<'a>) -> Array<'a> {
        Array::new(value, (self.data)(value))
    }

    pub(crate) fn operand(&self, name: &str) -> Array<'a> {
        self.array(self.value(name))
    }

    pub(crate) fn optional(&self, name: &str) -> Option<Array<'a>> {
        Some(self.array(self.call.operand(name)?))
    }

    /// An operand in the shape of the result.
    pub(crate) fn broadcast(&self, name: &str) -> Array<'a> {
        self.operand(name).broadcast(self.result.shape())
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        let Some(Argument::Bool(flag)) = self.call.option(name) else { misread(name) };
        flag
    }

    pub(crate) fn word(&self, name: &str) -> &'a str {
        let Some(Argument::Word(word)) = self.call.option(name) else { misread(name) };
        word
    }

    pub(crate) fn words(&self, name: &str) -> &'a [&'a str] {
        let Some(Argument::Words(words)) = self.call.option(name) else { misread(name) };
        words
    }

    pub(crate) fn integer(&self, name: &str) -> i128 {
        let Some(Argument::Int(integer)) = self.call.option(name) else { misread(name) };
        integer
    }

    /// An axis or a count.
    pub(crate) fn size(&self, name: &str) -> usize {
        self.integer(name) as usize
    }

    pub(crate) fn sizes(&self, name: &str) -> Vec<usize> {
        let Some(Argument::Ints(sizes)) = self.call.option(name) else { misread(name) };
        sizes.iter().map(|&size| size as usize).collect()
    }

    /// A number, which the specification first casts to the type of the operands.
    pub(crate) fn number(&self, name: &str) -> Wide {
        let written = match self.call.option(name) {
            Some(Argument::Int(integer)) => Number::Integer(integer),
            Some(Argument::Float(float)) => Number::Float(float),
            _ => misread(name),
        };
        widen(written.cast(self.result.data_type()))
    }

    pub(crate) fn float(&self, name: &str) -> f64 {
        self.number(name).float()
    }

    /// Notes that the data met a rule.
    pub(crate) fn meet(&self, rule: OpenRule) {
        self.open_rule.set(self.open_rule.get().or(Some(rule)));
    }

    /// Passes on a maximum or a minimum.
    pub(crate) fn extreme(&self, found: Wide) -> Wide {
        if found.is_nan() {
            self.meet(OpenRule::NanInExtreme);
        }
        found
    }

    /// The result whose element at each index is computed so.
    pub(crate) fn each(&self, element: &dyn Fn(usize) -> Wide) -> Outcome {
        let mut output = Output::new(self.result)?;
        for index in 0..self.result.element_count() {
            output.set(index, element(index));
        }
        Ok(vec![output])
    }

    /// The result whose element at each index has these bits.
    pub(crate) fn each_moved(&self, bits: &dyn Fn(usize) -> u64) -> Outcome {
        let mut output = Output::new(self.result)?;
        for index in 0..self.result.element_count() {
            output.set_bits(index, bits(index));
        }
        Ok(vec![output])
    }

    /// The result that starts as the bytes of `input`.
    pub(crate) fn copy_of_input(&self) -> Result<Output, OutOfMemory> {
        let mut output = Output::new(self.result)?;
        output.bytes.copy_from_slice((self.data)(self.value("input")));
        Ok(output)
    }

    /// A function of each element of `input`.
    pub(crate) fn map(&self, function: &dyn Fn(Wide) -> Wide) -> Outcome {
        let input = self.operand("input");
        self.each(&|index| function(input.get(index)))
    }

    /// The same for an operator that takes only floats.
    pub(crate) fn map_floats(&self, function: &dyn Fn(f64) -> f64) -> Outcome {
        let input = self.operand("input");
        self.each(&|index| Float(function(input.float(index))))
    }
}

pub(crate) fn widen(number: Number) -> Wide {
    match number {
        Number::Integer(integer) => Integer(integer),
        float => Float(float.to_f64()),
    }
}

fn misread(option: &str) -> ! {
    unreachable!("the plan has no `{option}` of the kind that the operator takes")
}
