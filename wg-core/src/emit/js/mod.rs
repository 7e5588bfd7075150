//! Writes a graph's plan as an ES module that builds it.

mod calls;
mod constants;
mod literal;
mod names;

use literal::{descriptor, object, string};
use names::{Variables, key, member, property};
use wg_runtime::{Plan, Value};

use crate::diagnostic::{Code, Diagnostics};
use crate::graph::{Definition, Graph, Whereabouts, plan};

/// The function with which a module reads its weights.
struct Loader {
    name: &'static str,
    /// What `build` is to be given.
    takes: &'static str,
    source: &'static str,
}

const SAFETENSORS: Loader = Loader {
    name: "safetensors",
    takes: "{ArrayBuffer | ArrayBuffer[]} weights The safetensors file, or its shards.",
    source: include_str!("safetensors.js"),
};
const MANIFEST: Loader = Loader {
    name: "rawWeights",
    takes: "{ArrayBuffer} weights The `.weights` file that the manifest lists.",
    source: include_str!("manifest.js"),
};
const NO_WEIGHTS: &str = "{unknown} [weights] Not read: the module has all of its constants.";

pub(crate) fn write(graph: &Graph) -> Result<String, Diagnostics> {
    let plan = plan::of(graph).map_err(|all| all.map(|error| error.recoded(Code::Unprintable)))?;
    let loader = loader(&plan, graph);
    let name = graph.json.name.as_deref().map_or("a graph".to_owned(), string);
    let weights = loader.map_or(NO_WEIGHTS, |loader| loader.takes);
    let text = format!(
        "// Written by webnn-wg from {name}.

/**
 * Builds the graph. `inputs` and `outputs` describe the tensors that `context.dispatch` takes.
 * @param {{MLContext}} context
 * @param {weights}
 */
export async function build(context, weights) {{
"
    );
    let mut writer = Writer { text, variables: Variables::new(), declared: Vec::new() };
    writer.ports(&plan);
    writer.end_paragraph();
    writer.statement("const builder = new MLGraphBuilder(context);");
    if let Some(Loader { name, .. }) = loader {
        writer.statement(&format!("const weight = {name}(builder, weights);"));
    }
    writer.end_paragraph();
    writer.inputs(&plan, graph);
    writer.end_paragraph();
    for constant in plan.constants() {
        writer.constant(constant, plan.data(constant).expect("a constant has data"), graph);
    }
    writer.end_paragraph();
    for call in plan.calls() {
        writer.call(call);
    }
    writer.end_paragraph();
    writer.ending(&plan);
    let mut text = writer.text + "}\n";
    if let Some(Loader { source, .. }) = loader {
        text = text + "\n" + source;
    }
    Ok(text)
}

fn loader(plan: &Plan, graph: &Graph) -> Option<&'static Loader> {
    let name = plan.constants().find_map(|constant| plan.weights_name(constant))?;
    Some(match graph.whereabouts.get(name) {
        Some(Whereabouts::Offset(_)) => &MANIFEST,
        Some(Whereabouts::Shard { .. }) | None => &SAFETENSORS,
    })
}

struct Writer {
    text: String,
    variables: Variables,
    /// The variable of each value so far, by its index in the plan.
    declared: Vec<String>,
}

impl Writer {
    /// Adds to the body of `build`.
    fn statement(&mut self, statement: &str) {
        for line in statement.split('\n') {
            self.text += "  ";
            self.text += line;
            self.text += "\n";
        }
    }

    fn end_paragraph(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text += "\n";
        }
    }

    /// Values are declared in the order of their indices.
    fn declare(&mut self, value: Value) -> String {
        self.declared.push(self.variables.declare(value.name()));
        self.variable(value).to_owned()
    }

    fn variable(&self, value: Value) -> &str {
        &self.declared[value.index()]
    }

    fn ports(&mut self, plan: &Plan) {
        let port = |name, value| format!("{}: {}", key(name), descriptor(value));
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for input in plan.inputs() {
            inputs.push(port(input.name(), input));
        }
        for (name, value) in plan.outputs() {
            outputs.push(port(name, value));
        }
        self.statement(&object("const inputs = ", &inputs, ";"));
        self.statement(&object("const outputs = ", &outputs, ";"));
    }

    /// The plan has those of the graph's inputs that are needed, in the same order.
    fn inputs(&mut self, plan: &Plan, graph: &Graph) {
        let mut planned = plan.inputs();
        let mut next = planned.next();
        for value in &graph.values {
            if value.definition != Definition::Input {
                continue;
            }
            let (shown, described) = (string(&value.name), member("inputs", &value.name));
            let statement = match next {
                Some(input) if input.name() == &*value.name => {
                    next = planned.next();
                    format!("const {} = builder.input({shown}, {described});", self.declare(input))
                }
                _ => format!("// No output needs the elements of {shown}, so it is not an input."),
            };
            self.statement(&statement);
        }
    }

    fn ending(&mut self, plan: &Plan) {
        let mut operands = Vec::new();
        for (name, value) in plan.outputs() {
            operands.push(property(name, self.variable(value)));
        }
        self.statement(&object("const graph = await builder.build(", &operands, ");"));
        self.statement("return { graph, inputs, outputs };");
    }
}
