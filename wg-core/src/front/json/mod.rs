//! Reads JSON without losing anything: an unknown or repeated key is an error.

mod numbers;
mod source_map;

use wg_runtime::json::{offset, read, slip};

pub(crate) use source_map::source_map;

use crate::diagnostic::limits::{check_length, too_deep};
use crate::diagnostic::{Code, Diagnostic, clip, nearest};
use crate::model::GraphJson;
use crate::source::FileId;

pub(crate) fn read_graph(text: &str) -> Result<GraphJson, Diagnostic> {
    check_length(text.len() as u64)?;
    let graph: GraphJson = read(text).map_err(|error| explain(&error, text))?;
    graph.check_nesting().map_err(|(error, option)| {
        let key = |(node, key): (usize, &str)| {
            Some(source_map(text).nodes.get(node)?.options.get(key)?.key)
        };
        option.and_then(key).into_iter().fold(error, Diagnostic::at)
    })?;
    numbers::check(&graph, text)?;
    Ok(graph)
}

fn explain(error: &serde_json::Error, text: &str) -> Diagnostic {
    let full = error.to_string();
    let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
    let end = offset(text, error.line(), error.column());
    let mut span = FileId::MAIN.last_character(&text[..end]);
    if cause == "recursion limit exceeded" {
        return too_deep().at(span);
    }
    // serde words it as "unknown field `a`, expected one of `b`, `c`".
    let mut quoted = cause.split('`').skip(1).step_by(2);
    let mut meant = None;
    if cause.starts_with("unknown ") || cause.starts_with("duplicate ") {
        let wrong = quoted.next().unwrap_or_default();
        meant = nearest(wrong, quoted);
        if let Some(start) = text[..end].rfind(&format!("\"{wrong}\"")) {
            span = FileId::MAIN.span(start, start + wrong.len() + 2);
        }
    }
    let cause = slip(error, text).unwrap_or(cause);
    let message = format!("invalid graph JSON: {}", clip(cause));
    let error = Diagnostic::new(Code::InvalidJson, message);
    error.at(span).suggest(meant)
}
