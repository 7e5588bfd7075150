//! A graph as the struct literals that a person would write.

use webnn_wg::{ConstInit, Dimension, GraphJson};

fn joined<T>(items: impl IntoIterator<Item = T>, item: impl Fn(T) -> String) -> String {
    Vec::from_iter(items.into_iter().map(item)).join(", ")
}

fn strings(names: &[String]) -> String {
    format!("vec![{}]", joined(names, |name| format!("{name:?}.into()")))
}

pub fn expression(graph: &GraphJson) -> String {
    let inputs = joined(&graph.inputs, |(name, input)| {
        let shape = joined(&input.shape, |size: &Dimension| format!("Dimension::{size:?}"));
        let data_type = input.data_type;
        format!(
            "({name:?}.into(), OperandDesc {{ data_type: DataType::{data_type:?}, shape: vec![{shape}] }})\n"
        )
    });
    let consts = joined(&graph.consts, |(name, constant)| {
        let init = match &constant.init {
            ConstInit::Weights { r#ref } => format!("Weights {{ r#ref: {:?}.into() }}", r#ref),
            ConstInit::Scalar { value } => format!("Scalar {{ value: json!({value}) }}"),
            ConstInit::InlineBytes { bytes } => format!("InlineBytes {{ bytes: vec!{bytes:?} }}"),
        };
        let (data_type, shape) = (constant.data_type, &constant.shape);
        format!(
            "({name:?}.into(), ConstDecl {{ data_type: DataType::{data_type:?}, shape: vec!{shape:?}, \
             init: ConstInit::{init} }})\n"
        )
    });
    let nodes = joined(&graph.nodes, |node| {
        let options =
            match joined(&node.options, |(key, value)| format!("({key:?}.into(), json!({value}))"))
            {
                none if none.is_empty() => "Map::new()".to_owned(),
                entries => format!("Map::from_iter([{entries}])"),
            };
        let outputs = node
            .outputs
            .as_deref()
            .map_or("None".to_owned(), |names| format!("Some({})", strings(names)));
        let (id, op, inputs) = (&node.id, &node.op, strings(&node.inputs));
        format!(
            "Node {{ id: {id:?}.into(), op: {op:?}.into(), inputs: {inputs}, options: {options}, outputs: {outputs} }}\n"
        )
    });
    let outputs =
        joined(&graph.outputs, |(name, value)| format!("({name:?}.into(), {value:?}.into())"));
    format!(
        "{{ use serde_json::{{Map, json}}; use webnn_wg::*; GraphJson {{ format: {:?}.into(), version: 1, \
         name: None, quantized: false, inputs: [{inputs}].into(), consts: [{consts}].into(), \
         nodes: vec![{nodes}], outputs: [{outputs}].into() }} }}",
        graph.format
    )
}
