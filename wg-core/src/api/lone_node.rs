//! One node as a graph of its own, with the operands and the results that the reference had for it.

use std::fmt::Write;

use serde_json::Value as Json;

use super::reference::Step;
use crate::model::{
    ConstDecl, ConstInit, DataType, Dimension, GraphJson, OPERAND_KEYS, OperandDesc, Tensor,
    Tensors, written,
};

pub(super) struct LoneNode {
    /// What was a constant still is one, since engines treat those apart.
    pub graph: GraphJson,
    pub inputs: Tensors,
    /// The data of those constants that are not a `@scalar`.
    consts: Tensors,
    pub expected: Tensors,
}

impl LoneNode {
    /// `whole` has the node. Its operands are renamed for their roles.
    pub(super) fn new(whole: &GraphJson, step: &Step) -> Self {
        let graph = GraphJson {
            name: Some(step.call.operator().to_owned()),
            version: whole.version,
            ..GraphJson::empty()
        };
        let (inputs, consts, expected) = (Tensors::new(), Tensors::new(), Tensors::new());
        let (mut lone, mut node) =
            (Self { graph, inputs, consts, expected }, whole.nodes[step.node].clone());
        let mut renamed = Vec::new();
        let named = node.options.iter_mut().filter(|(key, _)| OPERAND_KEYS.contains(&key.as_str()));
        let named =
            named.filter_map(
                |(_, value)| if let Json::String(name) = value { Some(name) } else { None },
            );
        for name in node.inputs.iter_mut().chain(named) {
            let mut operands = step.call.operands().enumerate();
            let Some((place, (role, value))) =
                operands.find(|(_, (_, value))| value.name() == name)
            else {
                continue;
            };
            let old = std::mem::replace(
                name,
                if role == "inputs" { format!("x{place}") } else { role.to_owned() },
            );
            if !renamed.contains(&place) {
                renamed.push(place);
                let tensor = Tensor::from_parts(
                    value.data_type(),
                    value.shape().to_vec(),
                    step.operands[place].to_vec(),
                );
                lone.declare(name, tensor, whole.consts.get(&old));
            }
        }
        let mut results = Vec::new();
        for (place, result) in step.results.iter().enumerate() {
            let name = if step.results.len() == 1 { "y".to_owned() } else { format!("y{place}") };
            lone.graph.outputs.insert(name.clone(), name.clone());
            lone.expected.insert(name.clone(), result.tensor.clone());
            results.push(name);
        }
        node.id.clone_from(&results[0]);
        node.outputs = node.outputs.map(|_| results);
        node.options.remove("metadata");
        lone.graph.nodes.push(node);
        lone
    }

    fn declare(&mut self, name: &str, tensor: Tensor, constant: Option<&ConstDecl>) {
        let (name, data_type) = (name.to_owned(), tensor.data_type());
        let shape = tensor.shape().iter().map(|&size| size as u32);
        match constant.map(|constant| &constant.init) {
            None => {
                let shape = shape.map(Dimension::Static).collect();
                self.graph.inputs.insert(name.clone(), OperandDesc { data_type, shape });
                self.inputs.insert(name, tensor);
            }
            Some(scalar @ ConstInit::Scalar { .. }) => {
                self.graph.consts.insert(
                    name,
                    ConstDecl { data_type, shape: shape.collect(), init: scalar.clone() },
                );
            }
            Some(_) => {
                let init = ConstInit::InlineBytes { bytes: tensor.bytes().to_vec() };
                self.graph
                    .consts
                    .insert(name.clone(), ConstDecl { data_type, shape: shape.collect(), init });
                self.consts.insert(name, tensor);
            }
        }
    }

    fn tensors(&self) -> impl Iterator<Item = &Tensor> {
        self.inputs.values().chain(self.consts.values()).chain(self.expected.values())
    }

    pub(super) fn has_f16(&self) -> bool {
        self.tensors().any(|tensor| tensor.data_type() == DataType::Float16)
    }

    pub(super) fn elements(&self) -> usize {
        self.tensors().map(Tensor::len).sum()
    }

    /// The graph with a test. One that `is_drawn` has random operands in the ranges of the real ones.
    pub(super) fn fixture(&self, atol: f64, is_drawn: bool) -> String {
        let mut graph = self.graph.clone();
        for (name, constant) in &mut graph.consts {
            if self.consts.contains_key(name) {
                constant.init = ConstInit::Weights { r#ref: name.clone() };
            }
        }
        let text = graph.to_wg_text().expect("a checked node can be printed");
        let mut text = text.trim_end().trim_end_matches('}').to_owned();
        let tolerance = if atol > 0.0 { format!(" @atol({atol:.0e})") } else { String::new() };
        _ = writeln!(text, "  test \"alone\"{tolerance} {{");
        for (block, tensors) in
            [("inputs", &self.inputs), ("consts", &self.consts), ("outputs", &self.expected)]
        {
            if tensors.is_empty() {
                continue;
            }
            _ = writeln!(text, "    {block} {{");
            for (name, tensor) in tensors {
                let value = match (is_drawn, block) {
                    (true, "outputs") => "reference()".to_owned(),
                    (true, _) => drawn_like(tensor),
                    (false, _) => written(tensor),
                };
                _ = writeln!(text, "      {name} = {value};");
            }
            text += "    }\n";
        }
        text + "  }\n}\n"
    }
}

fn drawn_like(tensor: &Tensor) -> String {
    let (elements, mut ends) = (tensor.to_f64(), None);
    for (index, &element) in elements.iter().enumerate().filter(|(_, element)| element.is_finite())
    {
        let (low, high) = ends.get_or_insert((index, index));
        *low = if element < elements[*low] { index } else { *low };
        *high = if element > elements[*high] { index } else { *high };
    }
    match ends {
        Some((low, high)) => format!("random({}, {})", tensor.show(low), tensor.show(high)),
        None => written(tensor),
    }
}
