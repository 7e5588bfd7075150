//! `GraphJson` to text.

use serde_json::Value;

use crate::diagnostic::limits::check_rank;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Quoted, list};
use crate::model::{
    ConstDecl, ConstInit, Dimension, FORMAT, GraphJson, Node, OPERAND_KEYS, OperandDesc,
};
use crate::syntax::spelling::{is_bare_name, quote};

const BYTES_PER_LINE: usize = 16;

type Printed = Result<String, Diagnostic>;

impl GraphJson {
    /// The graph as text that reads back to an equal graph, in a file or between the braces of
    /// `wg!`. Each node takes one line, with its options in alphabetical order.
    ///
    /// Text cannot carry two things. A node's `id` reads back as its first result, and a graph with
    /// no `name` reads back with an empty one.
    ///
    /// # Errors
    ///
    /// If the graph is past a limit, or has what no valid graph has and text cannot say: another
    /// `format`, a node with no result, or a scalar that is not a number.
    pub fn to_wg_text(&self) -> Result<String, Diagnostics> {
        graph(self).map_err(Diagnostics::single)
    }
}

fn unprintable(what: String) -> Diagnostic {
    Diagnostic::new(Code::Unprintable, format!("graph text cannot say that {what}"))
}

fn graph(graph: &GraphJson) -> Printed {
    if graph.format != FORMAT {
        return Err(unprintable(format!("the format is {}", Quoted(&graph.format))));
    }
    graph.check_nesting().map_err(|(error, _)| error)?;
    let title = quote(graph.name.as_deref().unwrap_or_default());
    let quantized = if graph.quantized { " @quantized" } else { "" };
    let outputs = graph.outputs.iter().map(|(output, value)| match output == value {
        true => Ok(name(output)),
        false => Ok(format!("{} = {}", name(output), name(value))),
    });
    let parts = [
        format!("webnn_graph {title} v{}{quantized} {{\n", graph.version),
        block("inputs", graph.inputs.iter().map(input))?,
        block("consts", graph.consts.iter().map(constant))?,
        block("nodes", graph.nodes.iter().map(node))?,
        block("outputs", outputs)?,
    ];
    Ok(parts.concat() + "}\n")
}

fn block(keyword: &str, items: impl ExactSizeIterator<Item = Printed>) -> Printed {
    if items.len() == 0 {
        return Ok(String::new());
    }
    let mut out = format!("  {keyword} {{\n");
    for item in items {
        out.extend(["    ", &item?, ";\n"]);
    }
    Ok(out + "  }\n")
}

fn input((key, input): (&String, &OperandDesc)) -> Printed {
    check_rank(input.shape.len())?;
    let sizes = input.shape.iter().map(|dimension| match dimension {
        Dimension::Static(size) => size.to_string(),
        Dimension::Dynamic(dynamic) => {
            format!("dyn({}, {})", quote(&dynamic.name), dynamic.max_size)
        }
    });
    Ok(format!("{}: {}{}", name(key), input.data_type, list(sizes)))
}

fn constant((key, constant): (&String, &ConstDecl)) -> Printed {
    check_rank(constant.shape.len())?;
    let init = match &constant.init {
        ConstInit::Weights { r#ref } => format!("@weights({})", quote(r#ref)),
        ConstInit::Scalar { value: Value::Number(number) } => format!("@scalar({number})"),
        ConstInit::Scalar { value } => {
            let what = format!("the scalar {} is {}", Quoted(key), Quoted(&value.to_string()));
            return Err(
                unprintable(what).advise("checking a graph turns an infinite scalar into bytes")
            );
        }
        ConstInit::InlineBytes { bytes } if bytes.len() <= BYTES_PER_LINE => {
            format!("@bytes({})", list(bytes))
        }
        ConstInit::InlineBytes { bytes } => {
            let row = |row: &[u8]| list(row).trim_matches(['[', ']']).to_owned();
            let rows = Vec::from_iter(bytes.chunks(BYTES_PER_LINE).map(row));
            format!("@bytes([\n      {}\n    ])", rows.join(",\n      "))
        }
    };
    Ok(format!("{}: {}{} {init}", name(key), constant.data_type, list(&constant.shape)))
}

fn node(node: &Node) -> Printed {
    let targets = match node.outputs.as_deref() {
        None => name(&node.id),
        Some([]) => {
            return Err(unprintable(format!("the node {} has no result", Quoted(&node.id))));
        }
        Some(results) => list(results.iter().map(|result| name(result))),
    };
    let options = sorted(&node.options).map(|(key, option)| match option {
        Value::String(value) if OPERAND_KEYS.contains(&key.as_str()) => {
            format!("{key}={}", operand(value))
        }
        _ => format!("{}={}", name(key), value(option)),
    });
    let arguments = Vec::from_iter(node.inputs.iter().map(|input| operand(input)).chain(options));
    let op = if node.op == "dyn" { quote(&node.op) } else { name(&node.op) };
    Ok(format!("{targets} = {op}({})", arguments.join(", ")))
}

/// Another crate in the build may have switched serde_json to insertion order.
fn sorted(map: &serde_json::Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    let mut entries = Vec::from_iter(map);
    wg_runtime::sort_by(&mut entries, &|a, b| a.0.cmp(b.0));
    entries.into_iter()
}

fn value(json: &Value) -> String {
    match json {
        Value::String(text) => quote(text),
        Value::Array(items) => list(items.iter().map(value)),
        Value::Object(entries) => {
            let entries =
                sorted(entries).map(|(key, inner)| format!("{}: {}", quote(key), value(inner)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => json.to_string(),
    }
}

fn name(name: &str) -> String {
    match is_bare_name(name) && survives_rust_lexer(name) {
        true => name.to_owned(),
        false => quote(name),
    }
}

/// webnn-graph takes even `true_mask` for a keyword here, but reads it in quotes.
fn operand(value: &str) -> String {
    match ["true", "false", "null"].iter().any(|keyword| value.starts_with(keyword)) {
        true => quote(value),
        false => name(value),
    }
}

/// In `a.0b` and `a.1e`, Rust starts on a number that it cannot finish; `a//b` starts a comment.
fn survives_rust_lexer(name: &str) -> bool {
    let is_broken_number = |piece: &str| {
        let suffix = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
        piece.starts_with(|c: char| c.is_ascii_digit())
            && (suffix.starts_with(['e', 'E'])
                || ["0b", "0o", "0x"].iter().any(|base| piece.starts_with(base)))
    };
    !name.contains("//") && !name.split(['.', '/', '$']).any(is_broken_number)
}
