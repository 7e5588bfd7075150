//! Runs a `GraphJson` on the reference engine.

use std::collections::BTreeMap;

use wg_reference::Computed;
use wg_runtime::{Call, Error, ErrorKind, Plan, Value};

use crate::diagnostic::{Code, Diagnostics, Quoted, one_of};
use crate::driver::Pipeline;
use crate::graph::{Graph, NodeId, Output, plan};
use crate::model::{ConstDecl, ConstInit, Dimension, GraphJson, OperandDesc, Tensor, Tensors};
use crate::syntax::spelling::quote;

/// Computes a graph once, and gives every output. Dynamic sizes take their values from `inputs`.
///
/// `#[runner(webnn_wg::reference::run)]` runs a module's tests with it.
///
/// # Errors
///
/// | Kind | If |
/// |---|---|
/// | `Input` | An input is missing, unknown, or of the wrong data type or shape; or the graph is not valid at these sizes |
/// | `Weights` | A constant that an output needs has no data |
/// | `Unsupported` | An output needs an operator or option that is not WebNN's, or a size that no input settles |
/// | `Other` | The graph is not valid, or memory cannot be had |
pub fn run(graph: &GraphJson, inputs: &Tensors) -> Result<Tensors, Error> {
    let plan = plan::take(typed(graph, inputs)?).map_err(unsupported)?;
    require_data(&plan, graph)?;
    Ok(named(&plan, wg_reference::run(&plan, &|value| bytes(value, graph, inputs))?))
}

/// The plan at the sizes of `inputs`, with a copy of each constant's data.
pub(super) fn whole_plan(graph: &GraphJson, inputs: &Tensors) -> Result<Plan, Error> {
    let mut typed = typed(graph, inputs)?;
    for (name, constant) in &mut typed.json.consts {
        if let Some(bytes) = graph.consts.get(name).and_then(whole_data) {
            constant.init = ConstInit::InlineBytes { bytes: bytes.to_vec() };
        }
    }
    let plan = plan::take(typed).map_err(unsupported)?;
    require_data(&plan, graph).map(|()| plan)
}

fn bytes<'a>(value: Value, graph: &'a GraphJson, inputs: &'a Tensors) -> Option<&'a [u8]> {
    match inputs.get(value.name()) {
        Some(input) => Some(input.bytes()),
        None => whole_data(graph.consts.get(value.name())?),
    }
}

fn named(plan: &Plan, results: Vec<Computed>) -> Tensors {
    let mut outputs = Tensors::new();
    for ((name, _), computed) in plan.outputs().zip(results) {
        outputs.insert(name.to_owned(), computed.tensor);
    }
    outputs
}

fn failure(kind: ErrorKind, what: &str, why: Diagnostics) -> Error {
    Error::new(kind, format!("{what}\n{why}"))
}

fn unsupported(why: Diagnostics) -> Error {
    failure(ErrorKind::Unsupported, "the graph cannot run", why)
}

/// [`run`] for these outputs, which shows `watcher` each call that a node stands for. `data` has the
/// constants' bytes. `None` if the watcher stops it.
pub(super) fn watch(
    (graph, data): (&Graph, &GraphJson),
    outputs: &[Output],
    inputs: &Tensors,
    watcher: &mut dyn FnMut(Step) -> bool,
) -> Result<Option<Tensors>, Error> {
    dynamic_sizes(&graph.json, inputs)?;
    let needed = plan::check(graph, outputs).map_err(unsupported)?;
    let plan = plan::borrowing(graph, &needed, outputs);
    require_data(&plan, data)?;
    // The copies that the plan adds for its outputs come last.
    let mut nodes = (0..graph.nodes.len())
        .map(NodeId)
        .filter(|&id| needed.has_node(id) && graph.call(id).is_some());
    let (mut spent, total) = (0, plan.calls().map(wg_reference::cost).fold(1, u64::saturating_add));
    let given = |value: Value| bytes(value, data, inputs);
    let results = wg_reference::watch(&plan, &given, &mut |call, operands, results| {
        spent = wg_reference::cost(call).saturating_add(spent);
        let progress = spent as f64 / total as f64;
        nodes
            .next()
            .is_none_or(|NodeId(node)| watcher(Step { node, call, operands, results, progress }))
    })?;
    Ok(results.map(|results| named(&plan, results)))
}

/// One node that the reference has computed.
pub struct Step<'a> {
    /// Its index in the graph.
    pub node: usize,
    /// The node as the plan has it.
    pub call: Call<'a>,
    /// The bytes of each of the call's.
    pub operands: &'a [&'a [u8]],
    /// What it gave.
    pub results: &'a [Computed],
    /// The share of the work that is done.
    pub progress: f64,
}

/// The graph at the sizes of these inputs, without the bytes of its constants.
pub(super) fn typed(graph: &GraphJson, inputs: &Tensors) -> Result<Graph, Error> {
    let sizes = &dynamic_sizes(graph, inputs)?;
    let invalid = |why| failure(ErrorKind::Other, "the graph is not valid", why);
    graph.check_nesting().map_err(|(error, _)| invalid(Diagnostics::single(error)))?;
    // A `GraphJson` does not remember what its author allowed, and nobody would read a warning.
    let allowed =
        vec![Code::UnknownOp, Code::UnknownOption, Code::FixedDynamicSize, Code::SuspectValue];
    let pipeline = Pipeline { allowed, ..Pipeline::default() };
    let mut typed = pipeline.check_draft(without_data(graph).into()).map_err(invalid)?.graph;
    if !sizes.is_empty() {
        let misfit = |why| failure(ErrorKind::Input, "the graph cannot run on these inputs", why);
        typed = pipeline.specialize(&typed, sizes).map_err(misfit)?.graph;
    }
    Ok(typed)
}

/// The size that each input gives each `dyn` name. Whether they agree is for `specialize` to say.
fn dynamic_sizes<'a>(graph: &'a GraphJson, inputs: &Tensors) -> Result<Vec<(&'a str, u32)>, Error> {
    if let Some(name) = inputs.keys().find(|name| !graph.inputs.contains_key(*name)) {
        let advice = match graph.inputs.is_empty() {
            true => "it has none".to_owned(),
            false => format!("use {}", one_of(graph.inputs.keys().take(20).map(|n| Quoted(n)))),
        };
        let message = format!("the graph has no input {}; {advice}", Quoted(name));
        return Err(Error::new(ErrorKind::Input, message));
    }
    let mut sizes = Vec::new();
    for (name, declared) in &graph.inputs {
        sizes.extend(input_sizes(name, declared, inputs.get(name))?);
    }
    Ok(sizes)
}

/// The size that a tensor gives each `dyn` name of an input, if it fits that input.
pub fn input_sizes<'a>(
    name: &str,
    declared: &'a OperandDesc,
    given: Option<&Tensor>,
) -> Result<Vec<(&'a str, u32)>, Error> {
    let Some(fitting) = given.filter(|given| fits(given, declared)) else {
        let found = given.map_or("missing".to_owned(), Tensor::type_name);
        let (name, declared) = (Quoted(name), input_type(declared));
        let message = format!("the input {name} is {found}, but the graph takes {declared}");
        return Err(Error::new(ErrorKind::Input, message));
    };
    let mut sizes = Vec::new();
    for (dimension, &size) in declared.shape.iter().zip(fitting.shape()) {
        if let Dimension::Dynamic(dynamic) = dimension {
            sizes.push((dynamic.name.as_str(), size as u32));
        }
    }
    Ok(sizes)
}

fn fits(given: &Tensor, declared: &OperandDesc) -> bool {
    given.data_type() == declared.data_type
        && given.shape().len() == declared.shape.len()
        && declared.shape.iter().zip(given.shape()).all(|(dimension, &size)| match dimension {
            Dimension::Static(fixed) => size == *fixed as usize,
            Dimension::Dynamic(dynamic) => size <= dynamic.max_size as usize,
        })
}

/// As graph text declares it.
pub fn input_type(input: &OperandDesc) -> String {
    let mut sizes = Vec::new();
    for dimension in &input.shape {
        sizes.push(match dimension {
            Dimension::Static(size) => size.to_string(),
            Dimension::Dynamic(size) => format!("dyn({}, {})", quote(&size.name), size.max_size),
        });
    }
    format!("{}[{}]", input.data_type, sizes.join(", "))
}

fn require_data(plan: &Plan, graph: &GraphJson) -> Result<(), Error> {
    let mut empty = plan.constants().filter(|&constant| {
        plan.weights_name(constant).is_some()
            && graph.consts.get(constant.name()).and_then(whole_data).is_none()
    });
    let Some(first) = empty.next() else { return Ok(()) };
    let others = match empty.count() {
        0 => String::new(),
        others => format!(" (likewise {others} more)"),
    };
    let (name, help) =
        (Quoted(first.name()), "use the settings `weights` and `embed`, or `set_const`");
    let message = format!("the constant {name} has no data{others}\nhelp: {help}");
    Err(Error::new(ErrorKind::Weights, message))
}

/// Bytes of another length are left for the checker to refuse.
fn whole_data(constant: &ConstDecl) -> Option<&[u8]> {
    let ConstInit::InlineBytes { bytes } = &constant.init else { return None };
    (bytes.len() as u64 == constant.data_type.byte_length(&constant.shape)).then_some(bytes)
}

/// A copy to check. The engine reads the constants' bytes where they are.
fn without_data(graph: &GraphJson) -> GraphJson {
    let mut consts = BTreeMap::new();
    for (name, constant) in &graph.consts {
        let init = match whole_data(constant) {
            Some(_) => ConstInit::Weights { r#ref: name.clone() },
            None => constant.init.clone(),
        };
        consts.insert(name.clone(), ConstDecl { init, shape: constant.shape.clone(), ..*constant });
    }
    GraphJson {
        format: graph.format.clone(),
        name: graph.name.clone(),
        inputs: graph.inputs.clone(),
        consts,
        nodes: graph.nodes.clone(),
        outputs: graph.outputs.clone(),
        ..*graph
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_standard_operator_has_a_function() {
        for op in crate::ops::all() {
            assert_eq!(wg_reference::has_operator(op.name), op.is_standard(), "{}", op.name);
        }
    }
}
