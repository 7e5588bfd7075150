//! What `cargo wg fmt` asks for.

use std::ops::Range;
use std::path::Path;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Report};
use crate::emit::format::{Margin, Token, lay_out, tokens};
use crate::files::read_input;
use crate::source::{FileId, Source, without_byte_order_mark};
use crate::syntax::tree::File;
use crate::syntax::{Rule, Text};

/// Formats a graph, or a file that a `use` names. `name` is what messages call it.
pub fn format_file(text: &str, name: &str) -> Result<String, Diagnostics> {
    let (source, body) = (Source { text, name: Some(name) }, without_byte_order_mark(text));
    let written = tokens(&parse(body, source)?, body, &[]);
    let line_ending = line_ending(body);
    let mut out = lay_out(&written, &Margin { before: "", step: "  ", line_ending });
    if !out.is_empty() {
        out += line_ending;
    }
    let is_alike = |again: &[Token]| {
        again.len() == written.len() && again.iter().zip(&written).all(|(a, b)| a.is_like(b))
    };
    let again = Source { text: &out, name: None };
    match out == body || parse(&out, again).is_ok_and(|file| is_alike(&tokens(&file, &out, &[]))) {
        true => Ok(text[..text.len() - body.len()].to_owned() + &out),
        false => Err(would_change(name)),
    }
}

/// A graph in the token form.
pub struct RustGraph<'a> {
    /// The Rust file, without a byte order mark.
    pub file: &'a str,
    /// What messages call the file.
    pub name: &'a str,
    /// From `webnn_graph` to the last brace.
    pub range: Range<usize>,
    /// That text with no part moved, but with spaces for comments, and with plain strings and words.
    pub plain: String,
    /// Within `plain`.
    pub comments: Vec<Range<usize>>,
}

impl RustGraph<'_> {
    /// What replaces `range`, given what is before it on its line.
    pub fn format(&self, before: &str) -> Result<String, Diagnostics> {
        let source = Source { text: self.file, name: Some(self.name) };
        let file = parse(&self.plain, source).map_err(|errors| {
            // Read at its place in the file, it gets the file's lines and columns.
            parse(&(" ".repeat(self.range.start) + &self.plain), source).err().unwrap_or(errors)
        })?;
        let step = if before.starts_with('\t') { "\t" } else { "    " };
        let margin = Margin { before, step, line_ending: line_ending(self.file) };
        Ok(lay_out(&tokens(&file, &self.file[self.range.clone()], &self.comments), &margin))
    }
}

/// The error for a file whose formatted text would not read the same.
pub fn would_change(name: &str) -> Diagnostics {
    let message = format!("formatting would change how {name} is read, so it is left as it is");
    Diagnostics::single(Diagnostic::new(Code::Unprintable, message))
}

fn parse<'a>(all: &'a str, source: Source) -> Result<File<'a>, Diagnostics> {
    let (text, mut report) = (Text { file: FileId::MAIN, all }, Report::default());
    let first = text.lex(0).find(|token| token.rule != Rule::comment);
    let file = match first.map(|token| token.text) {
        None | Some("fn" | "use") => text.parse_used(&mut report),
        Some(_) => text.parse_flat().map_or_else(|| text.parse_graph(&[], &mut report), Ok),
    };
    match file {
        Ok(file) => report.finish(&[source], &Nowhere).map(|_| file),
        Err(error) => Err(report.fail(error, &[source], &Nowhere)),
    }
}

/// That of the first line.
fn line_ending(text: &str) -> &'static str {
    let rest = text.trim_start_matches(|c| c != '\n' && c != '\r');
    ["\r\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("\n")
}

/// Reads a file, or else standard input, as the checker would.
pub fn read(path: Option<&Path>, name: &str) -> Result<String, Diagnostics> {
    read_input(path, name).map_err(Diagnostics::single)
}
