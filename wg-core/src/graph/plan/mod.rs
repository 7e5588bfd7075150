//! Makes the plan that engines take, and refuses a graph that standard WebNN cannot say.

mod sink;
mod writer;

use wg_runtime::Plan;
use wg_runtime::plan::Data;

pub(crate) use sink::{Made, Sink, setting, shape_bytes};
pub(crate) use writer::{of_call, write, write_to};

use super::{Graph, Needed, NodeId, Output, ValueId};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Quoted, Report};
use crate::model::{ConstDecl, ConstInit};
use crate::ops::{ASSERT_TYPE, Argument};
use crate::types::Size;

/// Of all outputs, with a copy of the constants' bytes.
pub(crate) fn of(graph: &Graph) -> Result<Plan, Diagnostics> {
    let needed = check(graph, &graph.outputs)?;
    Ok(write(graph, &needed, &graph.outputs, &mut |name| data(graph.json.consts[name].clone())))
}

/// [`of`], without the copy.
pub(crate) fn take(mut graph: Graph) -> Result<Plan, Diagnostics> {
    let needed = check(&graph, &graph.outputs)?;
    let mut constants = std::mem::take(&mut graph.json.consts);
    let mut constant = |name: &str| data(constants.remove(name).expect("each has a declaration"));
    Ok(write(&graph, &needed, &graph.outputs, &mut constant))
}

/// The constants' bytes stay in the graph. The plan has each such constant's own name for its weights.
pub(crate) fn borrowing(graph: &Graph, needed: &Needed, outputs: &[Output]) -> Plan {
    write(graph, needed, outputs, &mut |name| match &graph.json.consts[name] {
        constant if matches!(constant.init, ConstInit::Scalar { .. }) => data(constant.clone()),
        _ => Data::Weights(name.to_owned()),
    })
}

pub(crate) fn data(constant: ConstDecl) -> Data {
    let scalar = constant.scalar();
    match constant.init {
        ConstInit::Weights { r#ref } => Data::Weights(r#ref),
        ConstInit::InlineBytes { bytes } => Data::Bytes(bytes),
        ConstInit::Scalar { .. } => {
            Data::Fill(scalar.expect("a checked scalar is a number").cast(constant.data_type))
        }
    }
}

/// What a plan needs for these outputs. `shape` reads none of its operand's.
pub(crate) fn needed(graph: &Graph, outputs: &[Output]) -> Needed {
    let mut needed = Needed::nothing(graph);
    for output in outputs {
        needed.add(graph, output.value, &|id| is_shape(graph, id));
    }
    needed
}

/// Whether the value is a result of `shape`, and so a constant in the plan.
pub(crate) fn is_shape(graph: &Graph, id: ValueId) -> bool {
    let arguments = graph[id].producer().and_then(|node| graph[node].arguments.as_ref());
    arguments.is_some_and(|arguments| !arguments.op.reads_elements())
}

/// What these outputs need, if a plan can have it.
pub(crate) fn check(graph: &Graph, outputs: &[Output]) -> Result<Needed, Diagnostics> {
    let needed = needed(graph, outputs);
    let mut report = Report::default();
    if let Some(error) = graph.value_ids().find_map(|id| dynamic_size(graph, id)) {
        report.add(error);
    }
    // The earliest is the cause of those that follow it.
    if let Some(error) =
        called(graph, outputs, &needed).into_iter().find_map(|id| refusal(graph, id))
        && !(error.kind() == Code::InvalidSize && report.has_errors())
    {
        report.add(error);
    }
    if outputs.is_empty() {
        report.add(no_outputs());
    }
    report.finish(&[], &Nowhere).map(|_| needed)
}

pub(crate) fn no_outputs() -> Diagnostic {
    Diagnostic::new(Code::NoOutputs, "WebNN builds no graph without outputs")
}

/// The nodes that have to be standard.
pub(crate) fn called(graph: &Graph, outputs: &[Output], needed: &Needed) -> Vec<NodeId> {
    let mut is_read = Needed::nothing(graph);
    for output in outputs {
        is_read.add(graph, output.value, &|_| false);
    }
    // `shape` reads no element, but needs a type, which an unknown operator may hide.
    let is_called = |id: NodeId| {
        let hides = |result: ValueId| is_read.has_value(result) && graph[result].ty.is_none();
        graph[id].results().any(|result| needed.has_value(result) || hides(result))
    };
    (0..graph.nodes.len()).map(NodeId).filter(|id| is_called(*id)).collect()
}

/// Whether the value's type is known, and has no dynamic size.
pub(crate) fn is_static(graph: &Graph, id: ValueId) -> bool {
    graph[id].ty.as_ref().is_some_and(|ty| are_fixed(&ty.shape))
}

fn are_fixed(sizes: &[Size]) -> bool {
    sizes.iter().all(|size| matches!(size, Size::Fixed(_)))
}

fn dynamic_size(graph: &Graph, id: ValueId) -> Option<Diagnostic> {
    let ty = graph[id].ty.as_ref().filter(|ty| !are_fixed(&ty.shape))?;
    Some(not_static(format!("{} is {ty}", Quoted(&graph[id].name))))
}

fn not_static(what: String) -> Diagnostic {
    Diagnostic::new(Code::InvalidSize, format!("WebNN builds only static sizes, but {what}"))
        .advise("specialize the graph first: call `specialize`, or give `cargo wg` a `--size`")
}

/// Why a node cannot be in a plan, apart from the sizes of its operands and results.
pub(crate) fn refusal(graph: &Graph, id: NodeId) -> Option<Diagnostic> {
    let (node, written) = (&graph[id], &graph.json.nodes[id.0]);
    let refuse = |code, why: String| {
        Diagnostic::new(code, format!("{} is no standard call: {why}", Quoted(&written.id)))
    };
    let Some(arguments) = &node.arguments else {
        let why = format!("WebNN has no operator {}", Quoted(&written.op));
        return Some(refuse(Code::UnknownOp, why));
    };
    for (key, value) in &written.options {
        if !arguments.op.accepts(key, value) {
            let why = format!("`{}` has no option {}", arguments.op.name, Quoted(key));
            return Some(
                refuse(Code::UnknownOption, why).advise("remove it: a browser would ignore it"),
            );
        }
    }
    let is_typed = |id: ValueId| graph[id].ty.is_some();
    if !node.results().all(is_typed) || !node.operands.iter().all(|operand| is_typed(operand.value))
    {
        let why = "the type of an operand is unknown".to_owned();
        return Some(refuse(Code::UnknownType, why).advise(ASSERT_TYPE));
    }
    for (param, (_, argument)) in arguments.op.params.iter().zip(&arguments.values) {
        if matches!(argument, Argument::Sizes(sizes) if !are_fixed(sizes)) {
            let name = Quoted(&written.id);
            return Some(not_static(format!("`{}` of {name} is dynamic", param.name)));
        }
    }
    None
}
