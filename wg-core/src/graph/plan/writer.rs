//! Copies a part of a graph into a plan.

use std::sync::Arc;

use wg_runtime::Plan;
use wg_runtime::plan::Data;

use super::sink::{Made, Sink, Static};
use crate::graph::{Call, Definition, Graph, Needed, NodeId, Output, ValueId};
use crate::model::Number;
use crate::ops::Standard;
use crate::types::TensorType;

/// No needed value may have a dynamic size, and no needed node a refusal. `data` is asked once for
/// each needed constant, by name.
pub(crate) fn write(
    graph: &Graph,
    needed: &Needed,
    outputs: &[Output],
    data: &mut dyn FnMut(&str) -> Data,
) -> Plan {
    let mut sink = Static::default();
    write_to(&mut sink, graph, needed, outputs, data);
    sink.plan.finish()
}

/// The same, to a sink that may take dynamic sizes.
pub(crate) fn write_to(
    sink: &mut dyn Sink,
    graph: &Graph,
    needed: &Needed,
    outputs: &[Output],
    data: &mut dyn FnMut(&str) -> Data,
) {
    let mut indices = vec![usize::MAX; graph.values.len()];
    let type_of = |id: ValueId| graph[id].ty.as_ref().expect("a value without a type was refused");
    for definition in [Definition::Input, Definition::Constant] {
        for id in graph.value_ids() {
            let value = &graph[id];
            if needed.has_value(id) && value.definition == definition {
                let made = match definition {
                    Definition::Constant => Made::Constant(data(&value.name)),
                    _ => Made::Input,
                };
                indices[id.0] = sink.value(&value.name, type_of(id), made);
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
            calls.push((zeros(sink, &call), call));
        } else if let Some(Standard::Sizes(ty)) = graph.standard(&graph[id]) {
            indices[first.0] = sink.value(&graph[first].name, type_of(first), Made::Shape(ty));
        }
    }
    let mut is_exportable = vec![false; graph.values.len()];
    for (zeros, call) in calls {
        let first = write_call(sink, &call, &|_, operand| indices[operand.0], zeros);
        for (offset, result) in graph[call.id].results().enumerate() {
            (indices[result.0], is_exportable[result.0]) = (first + offset, true);
        }
    }
    for Output { name, value, .. } in outputs {
        // A browser exports only what an operator gives, and Chromium only under one name.
        let index = match std::mem::take(&mut is_exportable[value.0]) {
            true => indices[value.0],
            false => identity(sink, name, indices[value.0], type_of(*value)),
        };
        sink.output(name, index);
    }
}

/// One call, whose operands are the first constants and whose results are the outputs. With
/// `is_one_element`, all are scalars.
pub(crate) fn of_call(call: &Call, operands: Vec<Data>, is_one_element: bool) -> Plan {
    let mut sink = Static { is_one_element, ..Static::default() };
    for ((_, port), data) in call.operands().zip(operands) {
        sink.value(&call.graph[port.value].name, port.ty, Made::Constant(data));
    }
    let zeros = zeros(&mut sink, call);
    let first = write_call(&mut sink, call, &|position, _| position, zeros);
    for offset in 0..call.graph[call.id].results().len() {
        sink.output("", first + offset);
    }
    sink.plan.finish()
}

/// The role and the index of a constant that stands for an operand that was left out.
type Zeros = Option<(&'static str, usize)>;

fn zeros(sink: &mut dyn Sink, call: &Call) -> Zeros {
    let (role, ty) = call.zeros()?;
    let data = Data::Fill(Number::Integer(0).cast(ty.data_type));
    Some((role, sink.value(&role.into(), ty, Made::Constant(data))))
}

/// Gives the index of the first result. `index` gives that of the operand at a position.
fn write_call(
    sink: &mut dyn Sink,
    call: &Call,
    index: &dyn Fn(usize, ValueId) -> usize,
    zeros: Zeros,
) -> usize {
    let (graph, op) = (call.graph, call.op);
    for (position, (role, port)) in call.operands().enumerate() {
        sink.operand(role, index(position, port.value), position < op.operands.len());
    }
    if let Some((role, index)) = zeros {
        sink.operand(role, index, true);
    }
    for (index, param) in op.params.iter().enumerate() {
        if let Some(argument) = call.standard_option(index, call.input.ty) {
            let is_written = call.values[index].0.is_some() && (param.is_used)(call);
            sink.option(param.specified_as, &argument, param.is_required(), is_written);
        }
    }
    let (label, name) = (call.label(), &graph[call.result.value].name);
    let first = sink.value(name, call.result.ty, Made::Result);
    for port in call.results().skip(1) {
        sink.value(&graph[port.value].name, port.ty, Made::Result);
    }
    sink.call(op.name, if label == &**name { name.clone() } else { label.into() });
    first
}

fn identity(sink: &mut dyn Sink, name: &str, input: usize, ty: &TensorType) -> usize {
    let name = Arc::<str>::from(name);
    sink.operand("input", input, true);
    let copy = sink.value(&name, ty, Made::Result);
    sink.call("identity", name);
    copy
}
