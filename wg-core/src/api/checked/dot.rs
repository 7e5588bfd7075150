//! Draws a graph in Graphviz's DOT language.

use std::collections::HashMap;

use super::Checked;
use crate::diagnostic::clip;

const INPUT: &str = r##"shape=ellipse, style=filled, fillcolor="#cfe8fc""##;
const CONSTANT: &str = r##"shape=note, style=filled, fillcolor="#eeeeee""##;
const NODE: &str = r##"shape=box, style="rounded,filled", fillcolor="#ffffff""##;
const OUTPUT: &str = r##"shape=ellipse, peripheries=2, style=filled, fillcolor="#d4f0d0""##;

impl Checked {
    /// The graph for Graphviz: operators in boxes, types on edges, inputs in blue, constants in
    /// grey and outputs in green. A name is shortened past 160 characters.
    pub fn to_dot(&self) -> String {
        let graph = self.graph();
        let mut drawing = Drawing {
            checked: self,
            lines: vec![
                format!("digraph {} {{", label(&[graph.name.as_deref().unwrap_or_default()])),
                r#"  node [fontname="Helvetica", fontsize=11];"#.to_owned(),
                r#"  edge [fontname="Helvetica", fontsize=10];"#.to_owned(),
            ],
            shapes: 0,
            sources: HashMap::new(),
        };
        let inputs = graph.inputs.keys().map(|name| (name, INPUT));
        for (name, style) in inputs.chain(graph.consts.keys().map(|name| (name, CONSTANT))) {
            let shape = drawing.shape(&[name], style);
            drawing.sources.insert(name, (shape, false));
        }
        for node in &graph.nodes {
            let shape = drawing.shape(&[&node.op, &node.results().join(", ")], NODE);
            node.inputs.iter().for_each(|name| drawing.edge(name, shape, None));
            node.named_operands().for_each(|(key, name)| drawing.edge(name, shape, Some(key)));
            let source = (shape, node.results().len() > 1);
            drawing.sources.extend(node.results().iter().map(|name| (name.as_str(), source)));
        }
        for (name, value) in &graph.outputs {
            let shape = drawing.shape(&[name], OUTPUT);
            drawing.edge(value, shape, None);
        }
        drawing.lines.join("\n") + "\n}\n"
    }
}

struct Drawing<'a> {
    checked: &'a Checked,
    lines: Vec<String>,
    shapes: usize,
    /// The shape that each value comes from, and whether others come from it too.
    sources: HashMap<&'a str, (usize, bool)>,
}

impl Drawing<'_> {
    /// Shapes are numbered, so that no name has to serve as an identifier.
    fn shape(&mut self, text: &[&str], style: &str) -> usize {
        self.shapes += 1;
        self.lines.push(format!("  n{} [label={}, {style}];", self.shapes, label(text)));
        self.shapes
    }

    fn edge(&mut self, value: &str, to: usize, key: Option<&str>) {
        let Some(&(from, is_one_of_many)) = self.sources.get(value) else {
            return;
        };
        let ty = self.checked.type_of(value).map_or("?".to_owned(), ToString::to_string);
        let key = key.map(|key| format!("{key}=")).unwrap_or_default();
        let name = if is_one_of_many { format!("{value}: ") } else { String::new() };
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
