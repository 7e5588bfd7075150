//! Finds the graphs among a Rust file's tokens, and formats them in place.

use std::ops::Range;

use proc_macro2::{LexError, TokenStream, TokenTree};
use wg_core::format::{RustGraph, would_change};

use super::skip;
use crate::Status;
use crate::output::Failure;

const KEYWORD: &str = "webnn_graph";
/// As in `webnn_graph "g" v 2 @ quantized {`.
const LONGEST_HEADER: usize = 7;

/// The bytes of one token. A bracket is a token of its own.
type Token = Range<usize>;

/// A graph with a syntax error is reported and left as it is.
pub fn format(text: &str, name: &str) -> Result<(String, Status), Failure> {
    let file = text.strip_prefix('\u{feff}').unwrap_or(text);
    let tokens = if file.contains(KEYWORD) { lex(file) } else { Ok(Vec::new()) };
    let tokens = tokens.map_err(|error| {
        let line = error.span().start().line;
        let message =
            format!("{name}:{line}: Rust cannot read this; is a bracket or a quote unpaired?");
        Failure::Other(Status::FaultyGraph, message)
    })?;
    let (mut out, mut status) = (String::new(), Status::Success);
    let is_skipped =
        skip::skipped(&Vec::from_iter(tokens.iter().map(|token| &file[token.clone()])));
    let (mut rest, mut copied) = (&tokens[..], 0);
    while !rest.is_empty() {
        let Some(own) =
            leading_graph(file, rest).filter(|_| !is_skipped[tokens.len() - rest.len()])
        else {
            rest = &rest[1..];
            continue;
        };
        rest = &rest[own.len()..];
        let graph = graph(file, name, own);
        out += &file[copied..graph.range.start];
        copied = graph.range.start;
        match graph.format(out.rsplit('\n').next().unwrap_or_default()) {
            Ok(new) if has_tokens(&new, file, own) => (out, copied) = (out + &new, graph.range.end),
            Ok(_) => return Err(would_change(name).into()),
            // It is the template of a `macro_rules!`, and no graph yet.
            Err(_) if graph.plain.contains('$') => {}
            Err(errors) => status = Failure::Refused(errors).report(),
        }
    }
    Ok(([&text[..text.len() - file.len()], &out, &file[copied..]].concat(), status))
}

/// For text that has no file name: whether it has a Rust item, and none that only graph text has.
pub fn is_rust(text: &str) -> bool {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let Ok(tokens) = lex(text) else { return false };
    let words = Vec::from_iter(tokens.iter().map(|token| &text[token.clone()]));
    let (mut depth, mut has_item) = (0, false);
    for (index, word) in words.iter().enumerate() {
        if depth == 0 {
            let is_graph_text = match words[index..] {
                // An argument without a type.
                ["fn", _, "(", _, "," | ")" | "=", ..] => true,
                // A comment.
                ["#", next, ..] => !matches!(next, "[" | "!"),
                // A header, or the path of a `use`.
                [before, next, ..] => {
                    is_string(next) && !matches!(before, "extern" | "=" | "*" | "&")
                }
                _ => false,
            };
            if is_graph_text {
                return false;
            }
            has_item |= *word == "!" || skip::is_item_keyword(word);
        }
        depth += skip::nesting(word);
    }
    has_item
}

/// Without doc comments, which Rust would make tokens of.
fn lex(text: &str) -> Result<Vec<Token>, LexError> {
    let (mut tokens, mut open) =
        (Vec::new(), vec![(text.parse::<TokenStream>()?.into_iter(), None)]);
    while let Some((trees, _)) = open.last_mut() {
        let Some(tree) = trees.next() else {
            tokens.extend(open.pop().and_then(|(_, closing)| closing));
            continue;
        };
        let token = tree.span().byte_range();
        match tree {
            _ if ["//", "/*"].iter().any(|start| text[token.clone()].starts_with(start)) => {}
            TokenTree::Group(group) => {
                tokens.push(token.start..token.start + 1);
                open.push((group.stream().into_iter(), Some(token.end - 1..token.end)));
            }
            _ => tokens.push(token),
        }
    }
    Ok(tokens)
}

fn has_tokens(new: &str, file: &str, old: &[Token]) -> bool {
    let old = old.iter().map(|token| &file[token.clone()]);
    lex(new).is_ok_and(|tokens| tokens.into_iter().map(|token| &new[token]).eq(old))
}

fn is_string(token: &str) -> bool {
    token.starts_with(['"', 'r']) && token.trim_end_matches('#').ends_with('"')
}

/// The tokens from `webnn_graph` to the last brace, if `tokens` start so.
fn leading_graph<'a>(file: &str, tokens: &'a [Token]) -> Option<&'a [Token]> {
    let texts = || tokens.iter().map(|token| &file[token.clone()]);
    if texts().next()? != KEYWORD || !is_string(texts().nth(1)?) {
        return None;
    }
    let mut header =
        texts().take(LONGEST_HEADER).take_while(|text| !matches!(*text, ")" | "]" | "}"));
    let (opening, mut depth) = (header.position(|text| text == "{")?, 0);
    let length = texts().skip(opening).position(|text| {
        depth += i32::from(text == "{") - i32::from(text == "}");
        depth == 0
    })?;
    Some(&tokens[..=opening + length])
}

/// Respells what Rust has and graph text does not.
fn graph<'a>(file: &'a str, name: &'a str, tokens: &[Token]) -> RustGraph<'a> {
    let (start, mut plain, mut comments) = (tokens[0].start, String::new(), Vec::new());
    for token in tokens {
        let mut gap = &file[start + plain.len()..token.start];
        while let Some(comment) = gap.find('/').map(|at| &gap[at..]) {
            let (offset, length) = (token.start - comment.len() - start, comment_length(comment));
            comments.push(offset..offset + length);
            gap = &comment[length..];
        }
        plain += &" ".repeat(token.start - start - plain.len());
        plain += &match &file[token.clone()] {
            text if is_string(text) => format!("\"{}\"", "_".repeat(text.len() - 2)),
            // In graph text it would start a comment.
            "#" => "?".to_owned(),
            text => text.replacen("r#", "__", 1),
        };
    }
    RustGraph { file, name, range: start..start + plain.len(), plain, comments }
}

/// Of the comment that `text` starts with.
fn comment_length(text: &str) -> usize {
    if text.starts_with("//") {
        return text.find('\n').unwrap_or(text.len());
    }
    let (mut length, mut depth) = (0, 0);
    while let Some(pair) = text.as_bytes().get(length..length + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        (length, depth) = (length + if change == 0 { 1 } else { 2 }, depth + change);
        if depth == 0 {
            return length;
        }
    }
    text.len()
}
