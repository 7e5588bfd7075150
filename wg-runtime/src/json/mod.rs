//! Reads JSON in which a repeated key is an error, and words what is wrong with other text.

mod unique_keys;

use serde::Deserialize;

use crate::diagnostic::clip;
use crate::source::FileId;

pub fn read<'a, T: Deserialize<'a>>(text: &'a str) -> serde_json::Result<T> {
    serde_json::from_str::<unique_keys::UniqueKeys>(text)?;
    serde_json::from_str(text)
}

/// Why `text` could not be read, and where, for a file that gets no snippet.
pub fn describe(error: &serde_json::Error, text: &str) -> String {
    match slip(error, text) {
        Some(cause) => format!("{cause} (line {})", error.line()),
        None => clip(&error.to_string()),
    }
}

/// The usual ways not to be JSON, for which serde_json says only what it expected.
pub fn slip(error: &serde_json::Error, text: &str) -> Option<&'static str> {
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
pub fn offset(text: &str, line: usize, column: usize) -> usize {
    let before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let offset = before.map(str::len).sum::<usize>() + column;
    let mut candidates = offset..text.len();
    let boundary = candidates.find(|&at| text.is_char_boundary(at));
    boundary.unwrap_or(text.len())
}
