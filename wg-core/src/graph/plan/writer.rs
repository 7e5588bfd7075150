//! Copies a part of a graph into a plan.

use std::sync::Arc;

use wg_runtime::Plan;
use wg_runtime::plan::{Builder, Data, Setting};

use crate::graph::{Call, Definition, Graph, Needed, NodeId, Output, ValueId};
use crate::model::Number;
use crate::ops::{Argument, Standard};
use crate::types::{Size, TensorType};

pub(crate) struct Written {
    pub plan: Plan,
    /// The node of each call, but for those at the end that only copy an output.
    pub nodes: Vec<NodeId>,
    /// For each needed value of the graph, its index in the plan.
    pub indices: Vec<usize>,
}

/// No needed value may have a dynamic size, and no needed node a refusal. `data` is asked once for
/// each needed constant, by name.
pub(crate) fn write(
    graph: &Graph,
    needed: &Needed,
    outputs: &[Output],
    data: &mut dyn FnMut(&str) -> Data,
) -> Written {
    let indices = vec![usize::MAX; graph.values.len()];
    let mut writer = Writer { graph, plan: Builder::default(), indices, shape: Vec::new() };
    for definition in [Definition::Input, Definition::Constant] {
        for id in graph.value_ids() {
            if needed.has_value(id) && graph[id].definition == definition {
                writer.declare(
                    id,
                    (definition == Definition::Constant).then(|| data(&graph[id].name)),
                );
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
            let zeros = call.zeros().map(|(role, ty)| (role, writer.zeros(role, ty)));
            calls.push((call, zeros));
        } else if let Some(Standard::Sizes(ty)) = graph.standard(&graph[id]) {
            let mut bytes = Vec::new();
            for size in ty.max_shape() {
                bytes.extend_from_slice(&i64::from(size).to_le_bytes());
            }
            writer.declare(first, Some(Data::Bytes(bytes)));
        }
    }
    let (mut nodes, mut is_exportable) = (Vec::new(), vec![false; graph.values.len()]);
    for (call, zeros) in calls {
        writer.call(&call, zeros);
        is_exportable[graph[call.id].results.clone()].fill(true);
        nodes.push(call.id);
    }
    for output in outputs {
        // A browser exports only what an operator gives, and Chromium only under one name.
        let index = match std::mem::take(&mut is_exportable[output.value.0]) {
            true => writer.indices[output.value.0],
            false => writer.identity(output),
        };
        writer.plan.output(output.name.clone(), index);
    }
    Written { plan: writer.plan.finish(), nodes, indices: writer.indices }
}

struct Writer<'a> {
    graph: &'a Graph,
    plan: Builder,
    indices: Vec<usize>,
    /// Of the value that is being added.
    shape: Vec<usize>,
}

impl<'a> Writer<'a> {
    fn read_shape(&mut self, ty: &TensorType) {
        self.shape.clear();
        for size in &*ty.shape {
            self.shape.push(size.max_dimension() as usize);
        }
    }

    fn type_of(&self, id: ValueId) -> &'a TensorType {
        self.graph[id].ty.as_ref().expect("a value without a type was refused")
    }

    /// An input, or with `data` a constant.
    fn declare(&mut self, id: ValueId, data: Option<Data>) {
        let (name, ty) = (self.graph[id].name.clone(), self.type_of(id));
        self.read_shape(ty);
        self.indices[id.0] = match data {
            None => self.plan.input(name, ty.data_type, &self.shape),
            Some(data) => self.plan.constant(name, ty.data_type, &self.shape, data),
        };
    }

    fn zeros(&mut self, role: &str, ty: &TensorType) -> usize {
        self.read_shape(ty);
        let data = Data::Fill(Number::Integer(0).cast(ty.data_type));
        self.plan.constant(role.into(), ty.data_type, &self.shape, data)
    }

    fn result(&mut self, name: Arc<str>, ty: &TensorType) -> usize {
        self.read_shape(ty);
        self.plan.result(name, ty.data_type, &self.shape)
    }

    fn call(&mut self, call: &Call, zeros: Option<(&'static str, usize)>) {
        let op = call.op;
        for (position, (role, port)) in call.operands().enumerate() {
            self.plan.operand(role, self.indices[port.value.0], position < op.operands.len());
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
        for port in call.results() {
            self.indices[port.value.0] = self.result(self.graph[port.value].name.clone(), port.ty);
        }
        let (label, name) = (call.label(), &self.graph[call.result.value].name);
        self.plan.call(op.name, if label == &**name { name.clone() } else { label.into() });
    }

    fn identity(&mut self, output: &Output) -> usize {
        let name = Arc::<str>::from(output.name.as_str());
        self.plan.operand("input", self.indices[output.value.0], true);
        let copy = self.result(name.clone(), self.type_of(output.value));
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
