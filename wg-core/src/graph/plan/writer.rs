//! Copies a part of a graph into a plan.

use std::sync::Arc;

use wg_runtime::Plan;
use wg_runtime::plan::{Builder, Data, Setting};

use crate::graph::{Call, Definition, Graph, Needed, NodeId, Output, ValueId};
use crate::model::Number;
use crate::ops::{Argument, Standard};
use crate::types::{Size, TensorType};

/// No needed value may have a dynamic size, and no needed node a refusal. `data` is asked once for
/// each needed constant, by name.
pub(crate) fn write(
    graph: &Graph,
    needed: &Needed,
    outputs: &[Output],
    data: &mut dyn FnMut(&str) -> Data,
) -> Plan {
    let (mut writer, mut indices) = (Writer::default(), vec![usize::MAX; graph.values.len()]);
    let type_of = |id: ValueId| graph[id].ty.as_ref().expect("a value without a type was refused");
    for definition in [Definition::Input, Definition::Constant] {
        for id in graph.value_ids() {
            let value = &graph[id];
            if needed.has_value(id) && value.definition == definition {
                let data = (definition == Definition::Constant).then(|| data(&value.name));
                indices[id.0] = writer.declare(value.name.clone(), type_of(id), data);
            }
        }
    }
    // All constants come before the first call, so also those that nodes stand for.
    let mut calls = Vec::new();
    for id in (0..graph.nodes.len()).map(NodeId) {
        let first = ValueId(graph[id].results.start);
        if !needed.has_node(id) && !needed.has_value(first) {
            continue;
        }
        if let Some(call) = graph.call(id) {
            calls.push((writer.zeros(&call), call));
        } else if let Some(Standard::Sizes(ty)) = graph.standard(&graph[id]) {
            let data = Some(Data::Bytes(shape_bytes(&ty.max_shape())));
            indices[first.0] = writer.declare(graph[first].name.clone(), type_of(first), data);
        }
    }
    let mut is_exportable = vec![false; graph.values.len()];
    for (zeros, call) in calls {
        let first = writer.call(&call, &|_, operand| indices[operand.0], zeros);
        for (offset, result) in graph[call.id].results().enumerate() {
            (indices[result.0], is_exportable[result.0]) = (first + offset, true);
        }
    }
    for Output { name, value, .. } in outputs {
        // A browser exports only what an operator gives, and Chromium only under one name.
        let index = match std::mem::take(&mut is_exportable[value.0]) {
            true => indices[value.0],
            false => writer.identity(name, indices[value.0], type_of(*value)),
        };
        writer.plan.output(name.clone(), index);
    }
    writer.plan.finish()
}

/// One call, whose operands are the first constants and whose results are the outputs. With
/// `is_one_element`, all are scalars.
pub(crate) fn of_call(call: &Call, operands: Vec<Data>, is_one_element: bool) -> Plan {
    let mut writer = Writer { is_one_element, ..Writer::default() };
    for ((_, port), data) in call.operands().zip(operands) {
        writer.declare(call.graph[port.value].name.clone(), port.ty, Some(data));
    }
    let zeros = writer.zeros(call);
    let first = writer.call(call, &|position, _| position, zeros);
    for offset in 0..call.graph[call.id].results().len() {
        writer.plan.output(String::new(), first + offset);
    }
    writer.plan.finish()
}

/// The result of `shape`.
pub(crate) fn shape_bytes(shape: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &size in shape {
        bytes.extend_from_slice(&i64::from(size).to_le_bytes());
    }
    bytes
}

#[derive(Default)]
struct Writer {
    plan: Builder,
    is_one_element: bool,
    /// Of the value that is being added.
    shape: Vec<usize>,
}

/// The role and the index of a constant that stands for an operand that was left out.
type Zeros = Option<(&'static str, usize)>;

impl Writer {
    fn read_shape(&mut self, ty: &TensorType) {
        self.shape.clear();
        if !self.is_one_element {
            for size in &*ty.shape {
                self.shape.push(size.max_dimension() as usize);
            }
        }
    }

    /// An input, or with `data` a constant.
    fn declare(&mut self, name: Arc<str>, ty: &TensorType, data: Option<Data>) -> usize {
        self.read_shape(ty);
        match data {
            None => self.plan.input(name, ty.data_type, &self.shape),
            Some(data) => self.plan.constant(name, ty.data_type, &self.shape, data),
        }
    }

    fn zeros(&mut self, call: &Call) -> Zeros {
        let (role, ty) = call.zeros()?;
        let data = Data::Fill(Number::Integer(0).cast(ty.data_type));
        Some((role, self.declare(role.into(), ty, Some(data))))
    }

    fn result(&mut self, name: Arc<str>, ty: &TensorType) -> usize {
        self.read_shape(ty);
        self.plan.result(name, ty.data_type, &self.shape)
    }

    /// Gives the index of the first result. `index` gives that of the operand at a position.
    fn call(
        &mut self,
        call: &Call,
        index: &dyn Fn(usize, ValueId) -> usize,
        zeros: Zeros,
    ) -> usize {
        let (graph, op) = (call.graph, call.op);
        for (position, (role, port)) in call.operands().enumerate() {
            self.plan.operand(role, index(position, port.value), position < op.operands.len());
        }
        if let Some((role, index)) = zeros {
            self.plan.operand(role, index, true);
        }
        for (index, param) in op.params.iter().enumerate() {
            if let Some(argument) = call.standard_option(index, call.input.ty)
                && let Some(setting) = setting(&argument)
            {
                let is_written = call.values[index].0.is_some() && (param.is_used)(call);
                self.plan.option(param.specified_as, setting, param.is_required(), is_written);
            }
        }
        let (label, name) = (call.label(), &graph[call.result.value].name);
        let first = self.result(name.clone(), call.result.ty);
        for port in call.results().skip(1) {
            self.result(graph[port.value].name.clone(), port.ty);
        }
        self.plan.call(op.name, if label == &**name { name.clone() } else { label.into() });
        first
    }

    fn identity(&mut self, name: &str, input: usize, ty: &TensorType) -> usize {
        let name = Arc::<str>::from(name);
        self.plan.operand("input", input, true);
        let copy = self.result(name.clone(), ty);
        self.plan.call("identity", name);
        copy
    }
}

fn setting(argument: &Argument) -> Option<Setting> {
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
