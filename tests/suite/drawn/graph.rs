//! A drawn graph. Every value has its elements, so a draw can see what it builds on.

use std::ops::Deref;
use std::rc::Rc;

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};
use webnn_wg::{Checked, Diagnostics, Tensor, Tensors, check};
use wg_reference::Computed;

#[derive(Clone, PartialEq)]
pub struct Value {
    /// Among the graph's values.
    pub index: usize,
    pub tensor: Rc<Tensor>,
}

impl Value {
    pub fn rank(&self) -> usize {
        self.shape().len()
    }
}

impl Deref for Value {
    type Target = Tensor;

    fn deref(&self) -> &Tensor {
        &self.tensor
    }
}

/// So that an option can be an operand.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "operand": self.index }).serialize(serializer)
    }
}

#[derive(Clone)]
pub struct Node {
    pub op: &'static str,
    pub operands: Vec<Value>,
    /// An object, in which `null` is an option that is left out.
    pub options: Json,
    pub results: Vec<Value>,
}

impl Node {
    fn options(&self) -> impl Iterator<Item = (&String, &Json)> {
        self.options.as_object().unwrap().iter().filter(|(_, value)| !value.is_null())
    }

    fn result_count(&self) -> usize {
        let sequence = usize::from(self.options["returnSequence"] == true);
        match (self.op, &self.options["splits"]) {
            ("split", Json::Array(sizes)) => sizes.len(),
            ("split", count) => count.as_u64().unwrap() as usize,
            ("lstm" | "lstmCell", _) => 2 + sequence,
            _ => 1 + sequence,
        }
    }

    fn text(&self, results: &[String], names: &[String]) -> String {
        let operands = joined(self.operands.iter().map(|operand| names[operand.index].clone()));
        let operands = if self.op == "concat" { format!("[{operands}]") } else { operands };
        let options = self.options().map(|(key, value)| match value["operand"].as_u64() {
            Some(index) => format!("{key}={}", names[index as usize]),
            None => format!("{key}={value}"),
        });
        let results = match results {
            [one] => one.clone(),
            several => format!("[{}]", several.join(", ")),
        };
        format!("{results} = {}({});", self.op, joined([operands].into_iter().chain(options)))
    }

    /// Its results alone on the reference, if the graph's values are these. `None` if the call is
    /// not valid.
    pub fn compute(&self, values: &[Value]) -> Option<Vec<Computed>> {
        let names = Vec::from_iter(values.iter().map(|value| format!("v{}", value.index)));
        let results = Vec::from_iter((0..self.result_count()).map(|index| format!("r{index}")));
        let inputs = values.iter().map(|v| format!("{}: {};", names[v.index], v.type_name()));
        let text = format!(
            "webnn_graph \"node\" v2 {{ inputs {{ {} }} nodes {{ {} }} outputs {{ {}; }} }}",
            String::from_iter(inputs),
            self.text(&results, &names),
            results.join("; ")
        );
        let plan = check(&text).ok()?.plan().unwrap();
        let given = |value: webnn_wg::run::Value| {
            Some(values[names.iter().position(|name| name == value.name())?].bytes())
        };
        Some(wg_reference::run(&plan, &given).unwrap())
    }
}

#[derive(Clone, Default)]
pub struct Graph {
    pub values: Vec<Value>,
    /// Of the values, as they are written.
    pub names: Vec<String>,
    pub inputs: Vec<Value>,
    pub consts: Vec<Value>,
    pub nodes: Vec<Node>,
    pub outputs: Vec<(String, Value)>,
    /// Every input's axis of this size is dynamic.
    pub dynamic_size: Option<usize>,
    /// Only static sizes let the target `rustnn-0.6` clamp it.
    pub has_index_past_the_end: bool,
}

impl Graph {
    pub fn add_value(&mut self, letter: char, tensor: Tensor) -> Value {
        let value = Value { index: self.values.len(), tensor: Rc::new(tensor) };
        self.names.push(format!("{letter}{}", value.index));
        self.values.push(value.clone());
        value
    }

    pub fn last_results(&self) -> &[Value] {
        self.nodes.last().map_or(&[], |node| &node.results)
    }

    pub fn text(&self) -> String {
        let name = |value: &Value| self.names[value.index].clone();
        let inputs = self.inputs.iter().map(|value| {
            let sizes = value.shape().iter().map(|&size| match self.dynamic_size == Some(size) {
                true => format!("dyn(\"n\", {})", size + 3),
                false => size.to_string(),
            });
            format!(" {}: {}[{}];", name(value), value.data_type(), joined(sizes))
        });
        let consts = self.consts.iter().map(|value| {
            let elements = Vec::from_iter((0..value.len()).map(|index| value.show(index)));
            let data = match elements.iter().all(|element| *element == elements[0]) {
                true => format!("@scalar({})", elements[0]),
                false => format!("@values([{}])", elements.join(", ")),
            };
            format!(" {}: {} {data};", name(value), value.type_name())
        });
        let nodes = self.nodes.iter().map(|node| {
            format!(" {}", node.text(&Vec::from_iter(node.results.iter().map(name)), &self.names))
        });
        let outputs =
            self.outputs.iter().map(|(key, value)| format!(" {key:?} = {};", name(value)));
        format!(
            "webnn_graph \"drawn\" v2 {{\n  inputs {{{} }}\n  consts {{{} }}\n  nodes {{{} }}\n  outputs {{{} }}\n}}",
            String::from_iter(inputs),
            String::from_iter(consts),
            String::from_iter(nodes),
            String::from_iter(outputs),
        )
    }

    /// Checked for no target, at the sizes of its inputs.
    pub fn as_written(&self) -> Result<Checked, Diagnostics> {
        let sizes = Vec::from_iter(self.dynamic_size.map(|size| ("n", size as u32)));
        check(&self.text())?.specialize(&sizes)
    }

    pub fn feed(&self) -> Tensors {
        let named = |value: &Value| (self.names[value.index].clone(), Tensor::clone(value));
        self.inputs.iter().map(named).collect()
    }
}

fn joined(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}
