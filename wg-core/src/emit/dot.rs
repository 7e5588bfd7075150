//! Draws a graph in Graphviz's DOT language.

use crate::diagnostic::clip;
use crate::graph::{Definition, Graph, ValueId};
use crate::source::Part;

const INPUT: &str = r##"shape=ellipse, style=filled, fillcolor="#cfe8fc""##;
const CONSTANT: &str = r##"shape=note, style=filled, fillcolor="#eeeeee""##;
const NODE: &str = r##"shape=box, style="rounded,filled", fillcolor="#ffffff""##;
const OUTPUT: &str = r##"shape=ellipse, peripheries=2, style=filled, fillcolor="#d4f0d0""##;

pub(crate) fn draw(graph: &Graph) -> String {
    let json = &graph.json;
    let mut drawing = Drawing {
        graph,
        lines: vec![
            format!("digraph {} {{", label(&[json.name.as_deref().unwrap_or_default()])),
            r#"  node [fontname="Helvetica", fontsize=11];"#.to_owned(),
            r#"  edge [fontname="Helvetica", fontsize=10];"#.to_owned(),
        ],
        shapes: 0,
        sources: vec![0; graph.values.len()],
    };
    let mut declared =
        Vec::from_iter(graph.value_ids().filter(|&id| graph[id].producer().is_none()));
    let is_constant = |id: ValueId| graph[id].definition == Definition::Constant;
    let key = |id| (is_constant(id), &graph[id].name);
    wg_runtime::sort_by(&mut declared, &|&a, &b| key(a).cmp(&key(b)));
    for id in declared {
        let style = if is_constant(id) { CONSTANT } else { INPUT };
        drawing.sources[id.0] = drawing.shape(&[&graph[id].name], style);
    }
    for (node, typed) in json.nodes.iter().zip(&graph.nodes) {
        let shape = drawing.shape(&[&node.op, &node.results().join(", ")], NODE);
        for operand in &typed.operands {
            let key = match operand.part {
                Part::Value(key) => Some(key),
                Part::Operand(position) if position >= node.inputs.len() => operand.role,
                _ => None,
            };
            drawing.edge(operand.value, shape, key);
        }
        typed.results().for_each(|id| drawing.sources[id.0] = shape);
    }
    let mut outputs = Vec::from_iter(&graph.outputs);
    wg_runtime::sort_by(&mut outputs, &|a, b| a.name.cmp(&b.name));
    for output in outputs {
        let shape = drawing.shape(&[&output.name], OUTPUT);
        drawing.edge(output.value, shape, None);
    }
    drawing.lines.join("\n") + "\n}\n"
}

struct Drawing<'a> {
    graph: &'a Graph,
    lines: Vec<String>,
    shapes: usize,
    /// The shape that each value comes from.
    sources: Vec<usize>,
}

impl Drawing<'_> {
    /// Shapes are numbered, so that no name has to serve as an identifier.
    fn shape(&mut self, text: &[&str], style: &str) -> usize {
        self.shapes += 1;
        self.lines.push(format!("  n{} [label={}, {style}];", self.shapes, label(text)));
        self.shapes
    }

    fn edge(&mut self, id: ValueId, to: usize, key: Option<&str>) {
        let (value, from) = (&self.graph[id], self.sources[id.0]);
        let is_one_of_many =
            value.producer().is_some_and(|node| self.graph[node].results().len() > 1);
        let ty = value.ty.as_ref().map_or("?".to_owned(), ToString::to_string);
        let key = key.map(|key| format!("{key}=")).unwrap_or_default();
        let name = if is_one_of_many { format!("{}: ", value.name) } else { String::new() };
        let text = format!(" {key}{name}{ty} ");
        self.lines.push(format!("  n{from} -> n{to} [label={}];", label(&[&text])));
    }
}

/// Graphviz reads backslash escapes and HTML entities even in plain labels.
fn label(lines: &[&str]) -> String {
    let escape =
        |line: &&str| clip(line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", Vec::from_iter(lines.iter().map(escape)).join(r"\n"))
}
