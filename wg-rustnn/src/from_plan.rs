//! Turns a plan back into a graph, and has it rewritten for rustnn.

use serde_json::{Map, Value as Json, json};
use webnn_wg::run::{Argument, Call, Error, ErrorKind, Plan, Value, Weights};
use webnn_wg::{ConstDecl, ConstInit, GraphJson, Options};

use crate::prepare::LARGEST_CHECKED;

/// A plan's names may repeat, and a message should still show them.
pub(crate) fn name(value: Value) -> String {
    format!("{}#{}", value.name(), value.index())
}

/// Its inputs and outputs go by [`name`].
pub(crate) fn graph(plan: &Plan, weights: &Weights) -> Result<GraphJson, Error> {
    let ty = |value: Value| json!({ "dataType": value.data_type(), "shape": value.shape() });
    let mut graph: GraphJson = serde_json::from_value(json!({
        "format": "webnn-graph-json",
        "version": 1,
        "inputs": Map::from_iter(plan.inputs().map(|input| (name(input), ty(input)))),
        "nodes": plan.calls().map(node).collect::<Result<Vec<_>, _>>()?,
        "outputs": Map::from_iter(plan.outputs().map(|(_, it)| (name(it), name(it).into()))),
    }))
    .map_err(|error| Error::new(ErrorKind::Other, format!("the plan is no graph: {error}")))?;

    // Some rewrites look at the elements of a small constant, and the check copies the graph.
    let is_small = |constant: &Value| constant.shape().iter().product::<usize>() <= LARGEST_CHECKED;
    let data = |constant| {
        Ok::<_, Error>(ConstInit::InlineBytes {
            bytes: weights.bytes(plan, constant)?.into_owned(),
        })
    };
    for constant in plan.constants() {
        let init = if is_small(&constant) {
            data(constant)?
        } else {
            ConstInit::Weights { r#ref: name(constant) }
        };
        let shape = constant.shape().iter().map(|&size| size as u32).collect();
        graph
            .consts
            .insert(name(constant), ConstDecl { data_type: constant.data_type(), shape, init });
    }
    let checked = graph.check_with(&Options::new().target("rustnn-0.6").allow("suspect_value"));
    let refused = |errors| {
        Error::new(ErrorKind::Unsupported, format!("rustnn cannot run the graph\n{errors}"))
    };
    let mut graph = checked.map_err(refused)?.into_graph();
    for constant in plan.constants().filter(|constant| !is_small(constant)) {
        if let Some(declared) = graph.consts.get_mut(&name(constant)) {
            declared.init = data(constant)?;
        }
    }
    Ok(graph)
}

fn node(call: Call) -> Result<Json, Error> {
    let (mut inputs, mut options) = (Vec::new(), Map::new());
    for (key, argument) in call.options() {
        options.insert(key.to_owned(), option(argument)?);
    }
    for (role, operand) in call.operands() {
        match call.positional().any(|positional| positional == role) {
            true => inputs.push(name(operand)),
            false => drop(options.insert(role.to_owned(), name(operand).into())),
        }
    }
    let results = Vec::from_iter(call.results().map(name));
    Ok(
        json!({ "id": results[0], "op": call.operator(), "inputs": inputs, "options": options, "outputs": results }),
    )
}

fn option(argument: Argument) -> Result<Json, Error> {
    Ok(match argument {
        Argument::Bool(flag) => json!(flag),
        Argument::Int(number) => json!(number),
        Argument::Ints(numbers) => json!(numbers),
        Argument::Float(number) if number.is_finite() => json!(number),
        Argument::Float(number) => json!(number.to_string().replace("inf", "Infinity")),
        Argument::Floats(numbers) => json!(numbers),
        Argument::Word(word) => json!(word),
        Argument::Words(words) => json!(words),
        Argument::DataType(data_type) => json!(data_type),
        other => {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("the option {other:?} is unknown"),
            ));
        }
    })
}
