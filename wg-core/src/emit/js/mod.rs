//! Writes a graph as an ES module that builds it with standard WebNN calls.

mod calls;
mod constants;
mod literal;
mod names;
mod plan;

use std::collections::BTreeSet;

use literal::{descriptor, object, string};
use names::{Variables, key, member, property};
use plan::Plan;

use crate::diagnostic::Diagnostics;
use crate::graph::{Definition, Graph, ValueId};

/// A function that a module has only if it calls it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Helper {
    Safetensors,
    RawWeights,
    Base64,
}

impl Helper {
    fn source(self) -> &'static str {
        match self {
            Self::Safetensors => include_str!("safetensors.js"),
            Self::RawWeights => include_str!("manifest.js"),
            Self::Base64 => include_str!("base64.js"),
        }
    }

    /// For one that reads weights: its name, and what it is to be given.
    fn reader(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Safetensors => Some((
                "safetensors",
                "{ArrayBuffer | ArrayBuffer[]} weights The safetensors file, or its shards.",
            )),
            Self::RawWeights => Some((
                "rawWeights",
                "{ArrayBuffer} weights The `.weights` file that the manifest lists.",
            )),
            Self::Base64 => None,
        }
    }
}

pub(crate) fn write(graph: &Graph) -> Result<String, Diagnostics> {
    let plan = Plan::new(graph)?;
    let mut writer = Writer {
        plan: &plan,
        variables: Variables::new(),
        declared: vec![String::new(); graph.values.len()],
        helpers: BTreeSet::new(),
    };
    let body = [writer.inputs(), writer.constants(), writer.calls(), writer.ending()];
    Ok(writer.module(body))
}

/// Each part that it writes is a list of statements, without their indentation.
struct Writer<'a> {
    plan: &'a Plan<'a>,
    variables: Variables,
    /// The variable of each value that has been written.
    declared: Vec<String>,
    helpers: BTreeSet<Helper>,
}

impl Writer<'_> {
    fn declare(&mut self, id: ValueId) -> String {
        self.declared[id.0] = self.variables.declare(&self.plan.graph[id].name);
        self.declared[id.0].clone()
    }

    fn inputs(&mut self) -> Vec<String> {
        let plan = self.plan;
        let inputs =
            plan.graph.value_ids().filter(|&id| plan.graph[id].definition == Definition::Input);
        let statement = |id: ValueId| {
            let name = &plan.graph[id].name;
            let (shown, described) = (string(name), member("inputs", name));
            match plan.is_needed(id) {
                true => {
                    format!("const {} = builder.input({shown}, {described});", self.declare(id))
                }
                false => {
                    format!("// No output needs the elements of {shown}, so it is not an input.")
                }
            }
        };
        inputs.map(statement).collect()
    }

    fn ending(&mut self) -> Vec<String> {
        let (graph, mut statements, mut operands) = (self.plan.graph, Vec::new(), Vec::new());
        let mut exported = BTreeSet::new();
        for output in &graph.outputs {
            let mut variable = self.declared[output.value.0].clone();
            // A browser exports only what an operator gives, and Chromium only under one name.
            if !self.plan.is_computed(output.value) || !exported.insert(output.value) {
                let (copy, label) = (self.variables.declare(&output.name), string(&output.name));
                statements.push(format!(
                    "const {copy} = builder.identity({variable}, {{ label: {label} }});"
                ));
                variable = copy;
            }
            operands.push(property(&output.name, &variable));
        }
        statements.push(object("const graph = await builder.build(", &operands, ");"));
        statements.push("return { graph, inputs, outputs };".to_owned());
        statements
    }

    fn ports<'a>(&self, variable: &str, ports: impl Iterator<Item = (&'a str, ValueId)>) -> String {
        let port = |(name, id)| format!("{}: {}", key(name), descriptor(self.plan.type_of(id)));
        object(&format!("const {variable} = "), &Vec::from_iter(ports.map(port)), ";")
    }

    fn module(&self, body: [Vec<String>; 4]) -> String {
        let graph = self.plan.graph;
        let inputs = self.plan.needed(Definition::Input).map(|id| (&*graph[id].name, id));
        let outputs = graph.outputs.iter().map(|output| (output.name.as_str(), output.value));
        let ports = vec![self.ports("inputs", inputs), self.ports("outputs", outputs)];

        let mut tools = vec!["const builder = new MLGraphBuilder(context);".to_owned()];
        let mut weights = "{unknown} [weights] Not read: the module has all of its constants.";
        if let Some((reader, takes)) = self.helpers.iter().find_map(|helper| helper.reader()) {
            tools.push(format!("const weight = {reader}(builder, weights);"));
            weights = takes;
        }
        let parts = [ports, tools].into_iter().chain(body).filter(|part| !part.is_empty());
        let body = Vec::from_iter(parts.map(|part| part.join("\n").replace('\n', "\n  ")));
        let body = body.join("\n\n  ");
        let name = graph.json.name.as_deref().map_or("a graph".to_owned(), string);
        let helpers = self.helpers.iter().flat_map(|helper| ["\n", helper.source()]);
        let helpers = String::from_iter(helpers);
        format!(
            "// Written by webnn-wg from {name}.

/**
 * Builds the graph. `inputs` and `outputs` describe the tensors that `context.dispatch` takes.
 * @param {{MLContext}} context
 * @param {weights}
 */
export async function build(context, weights) {{
  {body}
}}
{helpers}"
        )
    }
}
