//! The reference engine, which computes any graph as the WebNN specification says.
//!
//! It needs nothing installed, and gives the same bits on every machine. It is made to be right and
//! plain, not fast. `docs/numbers.md` has its rules.

use std::collections::BTreeMap;

use wg_runtime::{Error, ErrorKind, Plan, Value};

use crate::diagnostic::{Code, Diagnostics, Quoted, one_of};
use crate::driver::Pipeline;
use crate::graph::plan;
use crate::model::{ConstDecl, ConstInit, Dimension, GraphJson, OperandDesc, Tensor, Tensors};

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
    let plan = plan_for(graph, &dynamic_sizes(graph, inputs)?)?;
    require_data(&plan, graph)?;
    let given = |value: Value| match inputs.get(value.name()) {
        Some(input) => Some(input.bytes()),
        None => whole_data(graph.consts.get(value.name())?),
    };
    let mut outputs = Tensors::new();
    for ((name, _), computed) in plan.outputs().zip(wg_reference::run(&plan, &given)?) {
        outputs.insert(name.to_owned(), computed.tensor);
    }
    Ok(outputs)
}

fn plan_for(graph: &GraphJson, sizes: &[(&str, u32)]) -> Result<Plan, Error> {
    let failure = |kind, what: &str, why: Diagnostics| Error::new(kind, format!("{what}\n{why}"));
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
    plan::take(typed).map_err(|why| failure(ErrorKind::Unsupported, "the graph cannot run", why))
}

/// The size that each input gives each `dyn` name. Whether they agree is for `specialize` to say.
fn dynamic_sizes<'a>(graph: &'a GraphJson, inputs: &Tensors) -> Result<Vec<(&'a str, u32)>, Error> {
    let refuse = |message| Err(Error::new(ErrorKind::Input, message));
    if let Some(name) = inputs.keys().find(|name| !graph.inputs.contains_key(*name)) {
        let advice = match graph.inputs.is_empty() {
            true => "it has none".to_owned(),
            false => format!("use {}", one_of(graph.inputs.keys().take(20).map(|n| Quoted(n)))),
        };
        return refuse(format!("the graph has no input {}; {advice}", Quoted(name)));
    }
    let mut sizes = Vec::new();
    for (name, declared) in &graph.inputs {
        let Some(given) = inputs.get(name).filter(|given| fits(given, declared)) else {
            let found = inputs.get(name).map_or("missing".to_owned(), Tensor::type_name);
            let (name, declared) = (Quoted(name), describe(declared));
            return refuse(format!("the input {name} is {found}, but the graph takes {declared}"));
        };
        for (dimension, &size) in declared.shape.iter().zip(given.shape()) {
            if let Dimension::Dynamic(dynamic) = dimension {
                sizes.push((dynamic.name.as_str(), size as u32));
            }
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

fn describe(input: &OperandDesc) -> String {
    let mut sizes = Vec::new();
    for dimension in &input.shape {
        sizes.push(match dimension {
            Dimension::Static(size) => size.to_string(),
            Dimension::Dynamic(size) => format!("dyn({:?}, {})", size.name, size.max_size),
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
