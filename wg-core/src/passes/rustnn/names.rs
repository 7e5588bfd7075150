//! Names that rustnn can take.
//!
//! It gives an exported value the name of its output, and inputs, outputs and all other values
//! share ONNX's one namespace. It names each node after its label, or else `{op}_{index}`, and the
//! values that it adds after the node, with `_` and a suffix. A name that comes twice is an error.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::call::Refusal;
use crate::diagnostic::{Quoted, Report};
use crate::graph::{Definition, Graph};
use crate::model::Node;

pub(super) struct Names {
    /// Of the values, outputs and labels that the graph came with.
    taken: BTreeSet<String>,
    renamed: HashMap<String, String>,
    /// For each result that is exported, the first output to do so.
    exported: HashMap<String, String>,
    node_names: HashSet<String>,
    generated: usize,
}

impl Names {
    /// A value in an output's way is renamed, unless it is an input, whose name callers use.
    pub(super) fn plan(graph: &Graph, report: &mut Report) -> Self {
        let values = graph.values.iter().map(|value| &*value.name);
        let outputs = graph.outputs.iter().map(|output| output.name.as_str());
        let labels = graph.json.nodes.iter().filter_map(label);
        let ids = graph.json.nodes.iter().map(|node| node.id.as_str());
        let mut names = Self {
            taken: values.chain(outputs).chain(labels).chain(ids).map(str::to_owned).collect(),
            renamed: HashMap::new(),
            exported: HashMap::new(),
            node_names: HashSet::new(),
            generated: 0,
        };
        for value in graph.values.iter().filter(|value| value.definition != Definition::Input) {
            let is_result = value.producer().is_some();
            let exports = graph.json.outputs.get(&*value.name);
            if value.name.is_empty() || exports.is_some_and(|it| !is_result || **it != *value.name)
            {
                let fresh = names.fresh();
                names.renamed.insert(value.name.to_string(), fresh);
            }
        }
        for output in &graph.outputs {
            if output.name.is_empty() || graph.json.inputs.contains_key(&output.name) {
                let lacks = match output.name.as_str() {
                    "" => "an output with an empty name".to_owned(),
                    name => format!("an input and an output that are both {}", Quoted(name)),
                };
                let refusal = Refusal::new(lacks, "name the output otherwise, as in `copy = x;`");
                report.add(refusal.explain().at(output.origin.whole()));
            }
            if graph[output.value].producer().is_some() {
                let value = names.of(&graph[output.value].name).to_owned();
                names.exported.entry(value).or_insert_with(|| output.name.clone());
            }
        }
        names
    }

    /// The name in the new graph of a value of the old one.
    pub(super) fn of<'a>(&'a self, old: &'a str) -> &'a str {
        self.renamed.get(old).map_or(old, String::as_str)
    }

    pub(super) fn in_rustnn<'a>(&'a self, value: &'a str) -> &'a str {
        self.exported.get(value).map_or(value, String::as_str)
    }

    /// rustnn exports only results, and each only once.
    pub(super) fn needs_a_copy(&self, output: &str, value: &str) -> bool {
        self.exported.get(value).is_none_or(|first| first != output)
    }

    pub(super) fn renamed(&self, written: &Node) -> Node {
        let mut node = written.clone();
        let results = node.outputs.iter_mut().flatten().chain([&mut node.id]);
        for name in results.chain(&mut node.inputs) {
            if let Some(new) = self.renamed.get(name) {
                name.clone_from(new);
            }
        }
        for (key, name) in written.named_operands() {
            node.options.insert(key.into(), self.of(name).into());
        }
        node
    }

    /// A name that nothing has, or starts with.
    pub(super) fn fresh(&mut self) -> String {
        loop {
            self.generated += 1;
            let name = format!("for_rustnn_{}", self.generated);
            if !self.taken.contains(&name) && !self.starts_a_name(&name) {
                return name;
            }
        }
    }

    /// Gives the node at `index` a label of its own, if rustnn's name for it could clash.
    pub(super) fn label(&mut self, node: &mut Node, index: usize) {
        let usual = label(node).map_or_else(|| format!("{}_{index}", node.op), str::to_owned);
        let mut name = usual.clone();
        while self.node_names.contains(&name) || self.starts_a_name(&name) {
            name = format!("{name}#{index}");
        }
        if name != usual {
            node.options.insert("label".into(), name.as_str().into());
        }
        self.node_names.insert(name);
    }

    fn starts_a_name(&self, stem: &str) -> bool {
        let start = format!("{stem}_");
        self.taken.range(start.clone()..).next().is_some_and(|name| name.starts_with(&start))
    }
}

fn label(node: &Node) -> Option<&str> {
    node.options.get("label")?.as_str().filter(|label| !label.is_empty())
}
