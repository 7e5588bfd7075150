//! Puts a plan together. It checks nothing: the checker has.

use std::sync::Arc;

use super::{CallEntry, Data, OperandEntry, OptionEntry, Plan, ValueEntry};
use crate::DataType;

/// An [`Argument`](super::Argument) that borrows nothing.
#[derive(Clone)]
#[expect(missing_docs)]
pub enum Setting {
    Bool(bool),
    Int(i128),
    Ints(Vec<u32>),
    Float(f64),
    Floats(Vec<f32>),
    Word(&'static str),
    Words(Vec<&'static str>),
    DataType(DataType),
}

/// Takes the inputs, then the constants, then the calls. Each value gets the next index.
pub struct Builder(Plan);

impl Default for Builder {
    fn default() -> Self {
        Self(Plan {
            values: Vec::new(),
            inputs: 0,
            constants: Vec::new(),
            calls: Vec::new(),
            outputs: Vec::new(),
            sizes: Vec::new(),
            operands: Vec::new(),
            options: Vec::new(),
        })
    }
}

impl Builder {
    /// Adds an input, and gives its index.
    pub fn input(&mut self, name: Arc<str>, data_type: DataType, shape: &[usize]) -> usize {
        self.0.inputs += 1;
        self.value(name, data_type, shape)
    }

    /// Adds a constant, and gives its index.
    pub fn constant(
        &mut self,
        name: Arc<str>,
        data_type: DataType,
        shape: &[usize],
        data: Data,
    ) -> usize {
        self.0.constants.push(data);
        self.value(name, data_type, shape)
    }

    /// Adds a result of the next call, and gives its index.
    pub fn result(&mut self, name: Arc<str>, data_type: DataType, shape: &[usize]) -> usize {
        self.value(name, data_type, shape)
    }

    /// Adds an operand of the next call. Of a list of operands, only the first `is_positional`.
    pub fn operand(&mut self, name: &'static str, value: usize, is_positional: bool) {
        self.0.operands.push(OperandEntry { name, value, is_positional });
    }

    /// Adds an option of the next call.
    pub fn option(
        &mut self,
        name: &'static str,
        setting: Setting,
        is_positional: bool,
        is_written: bool,
    ) {
        self.0.options.push(OptionEntry { name, setting, is_positional, is_written });
    }

    /// Adds a call, with the operands, options and results that were added since the last.
    pub fn call(&mut self, operator: &'static str, label: Arc<str>) {
        let plan = &mut self.0;
        let (operands, options, results) = match plan.calls.last() {
            Some(last) => (last.operands.end, last.options.end, last.results.end),
            None => (0, 0, plan.inputs + plan.constants.len()),
        };
        plan.calls.push(CallEntry {
            operator,
            label,
            operands: operands..plan.operands.len(),
            options: options..plan.options.len(),
            results: results..plan.values.len(),
        });
    }

    /// Exports a result.
    pub fn output(&mut self, name: String, value: usize) {
        self.0.outputs.push((name, value));
    }

    /// The plan.
    pub fn finish(self) -> Plan {
        self.0
    }

    fn value(&mut self, name: Arc<str>, data_type: DataType, shape: &[usize]) -> usize {
        let Plan { values, sizes, .. } = &mut self.0;
        let start = sizes.len();
        sizes.extend_from_slice(shape);
        values.push(ValueEntry { name, data_type, shape: start..sizes.len() });
        values.len() - 1
    }
}
