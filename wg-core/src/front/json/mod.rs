//! Reads JSON without losing anything: an unknown or repeated key is an error.

mod numbers;
mod source_map;
mod unique_keys;

use serde::Deserialize;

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

pub(crate) fn read<'a, T: Deserialize<'a>>(text: &'a str) -> serde_json::Result<T> {
    serde_json::from_str::<unique_keys::UniqueKeys>(text)?;
    serde_json::from_str(text)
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

/// Why `text` could not be read, and where, for a file that gets no snippet.
pub(crate) fn describe(error: &serde_json::Error, text: &str) -> String {
    match slip(error, text) {
        Some(cause) => format!("{cause} (line {})", error.line()),
        None => clip(&error.to_string()),
    }
}

/// The usual ways not to be JSON, for which serde_json says only what it expected.
fn slip(error: &serde_json::Error, text: &str) -> Option<&'static str> {
    const NOT_FINITE: &str = "JSON has no NaN or infinity; where one is allowed, it is a string";
    const STARTS: [(&str, &str); 8] = [
        ("//", "JSON has no comments"),
        ("/*", "JSON has no comments"),
        ("#", "JSON has no comments"),
        ("```", "a Markdown fence is no part of JSON"),
        ("'", "a JSON string is in double quotes"),
        ("NaN", NOT_FINITE),
        ("Infinity", NOT_FINITE),
        ("webnn_graph", "this is `.webnn` text"),
    ];
    if text.trim_ascii().is_empty() {
        return Some("it is empty");
    }
    let end = offset(text, error.line(), error.column());
    let rest = &text[FileId::MAIN.last_character(&text[..end]).start..];
    let known = STARTS.iter().find(|(start, _)| error.is_syntax() && rest.starts_with(start));
    // The same characters may follow a stray `\` in a string.
    known.filter(|_| !text[..text.len() - rest.len()].ends_with('\\')).map(|(_, cause)| *cause)
}

/// serde_json counts lines from 1, and columns in bytes up to the last one read.
fn offset(text: &str, line: usize, column: usize) -> usize {
    let before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let offset = before.map(str::len).sum::<usize>() + column;
    let mut candidates = offset..text.len();
    let boundary = candidates.find(|&at| text.is_char_boundary(at));
    boundary.unwrap_or(text.len())
}
