//! What takes the parts of a plan, in the order of `wg_runtime::plan::Builder`.

use std::sync::Arc;

use wg_runtime::plan::{Builder, Data, Setting};

use crate::model::Number;
use crate::ops::Argument;
use crate::types::{Size, TensorType};

/// Where a value comes from.
pub(crate) enum Made<'a> {
    Input,
    Constant(Data),
    /// A constant with the sizes of this type.
    Shape(&'a TensorType),
    /// Of the next call.
    Result,
}

pub(crate) trait Sink {
    /// Gives its index.
    fn value(&mut self, name: &Arc<str>, ty: &TensorType, made: Made) -> usize;
    fn operand(&mut self, role: &'static str, value: usize, is_positional: bool);
    fn option(
        &mut self,
        name: &'static str,
        value: &Argument,
        is_positional: bool,
        is_written: bool,
    );
    fn call(&mut self, operator: &'static str, label: Arc<str>);
    fn output(&mut self, name: &str, value: usize);
}

/// Makes a plan, of a graph whose sizes are static.
#[derive(Default)]
pub(super) struct Static {
    pub plan: Builder,
    /// Every value is a scalar.
    pub is_one_element: bool,
    /// Of the value that is being added.
    pub shape: Vec<usize>,
}

impl Sink for Static {
    fn value(&mut self, name: &Arc<str>, ty: &TensorType, made: Made) -> usize {
        let (Self { plan, shape, is_one_element }, name) = (self, name.clone());
        shape.clear();
        if !*is_one_element {
            for size in &*ty.shape {
                shape.push(size.max_dimension() as usize);
            }
        }
        let data = match made {
            Made::Input => return plan.input(name, ty.data_type, shape),
            Made::Result => return plan.result(name, ty.data_type, shape),
            Made::Constant(data) => data,
            Made::Shape(of) => Data::Bytes(shape_bytes(&of.max_shape())),
        };
        plan.constant(name, ty.data_type, shape, data)
    }

    fn operand(&mut self, role: &'static str, value: usize, is_positional: bool) {
        self.plan.operand(role, value, is_positional);
    }

    fn option(
        &mut self,
        name: &'static str,
        value: &Argument,
        is_positional: bool,
        is_written: bool,
    ) {
        if let Some(setting) = setting(value) {
            self.plan.option(name, setting, is_positional, is_written);
        }
    }

    fn call(&mut self, operator: &'static str, label: Arc<str>) {
        self.plan.call(operator, label);
    }

    fn output(&mut self, name: &str, value: usize) {
        self.plan.output(name.to_owned(), value);
    }
}

/// The result of `shape`.
pub(crate) fn shape_bytes(shape: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &size in shape {
        bytes.extend_from_slice(&i64::from(size).to_le_bytes());
    }
    bytes
}

/// A dynamic size is at its maximum.
pub(crate) fn setting(argument: &Argument) -> Option<Setting> {
    Some(match argument {
        Argument::Absent | Argument::Other | Argument::Text(_) => return None,
        Argument::Bool(flag) => Setting::Bool(*flag),
        Argument::Int(number) => Setting::Int(*number),
        Argument::Ints(numbers) => Setting::Ints(numbers.iter().map(|&n| n as u32).collect()),
        Argument::Sizes(sizes) => Setting::Ints(sizes.iter().map(Size::max_dimension).collect()),
        Argument::Number(Number::Integer(number)) => Setting::Int(*number),
        Argument::Number(number) => Setting::Float(number.to_f64()),
        Argument::Scales(scales) => Setting::Floats(scales.clone()),
        Argument::Word(word) => Setting::Word(word),
        Argument::Words(words) => Setting::Words(words.clone()),
        Argument::DataType(data_type) => Setting::DataType(*data_type),
    })
}
