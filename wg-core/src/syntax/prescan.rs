//! Faults that must be found before pest runs: the limits, and a string that never ends.

use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{MAX_NESTING, MAX_TEXT_BYTES, MIB};
use crate::span::Span;

pub(crate) fn check_length(bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_TEXT_BYTES as u64 {
        return Ok(());
    }
    let limit = MAX_TEXT_BYTES / MIB;
    let message = format!("the text is {bytes} bytes long, and the limit is {limit} MiB");
    Err(Diagnostic::new(Code::Limit, message).help("move large constants to a weights file"))
}

pub(crate) fn too_deep() -> Diagnostic {
    let message = format!("calls, lists and objects may nest at most {MAX_NESTING} deep");
    Diagnostic::new(Code::Limit, message)
}

pub(super) fn check(text: &str) -> Result<(), Diagnostic> {
    check_length(text.len() as u64)?;
    let bytes = text.as_bytes();
    let (mut at, mut depth, mut previous) = (0, 0_usize, b' ');
    // A missing quote pairs up all later ones wrongly; the first string to cross a line shows where.
    let mut first_long_string = None;
    while at < bytes.len() {
        let (start, byte) = (at, bytes[at]);
        at += 1;
        match byte {
            b' ' | b'\n' | b'\r' | b'\t' => continue,
            b'#' | b'/' if byte == b'#' || bytes.get(at) == Some(&b'/') => {
                at = text[at..].find('\n').map_or(bytes.len(), |end| at + end);
                continue;
            }
            b'"' => {
                at = string_end(bytes, at)
                    .ok_or_else(|| unclosed_string(first_long_string.unwrap_or(start)))?;
                if first_long_string.is_none() && bytes[start..at].contains(&b'\n') {
                    first_long_string = Some(start);
                }
            }
            b'0'..=b'9' | b'-' | b'.' | b'@' => at = number_end(bytes, at),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'/' | b'$' | 0x80.. => at = word_end(bytes, at),
            // Any other brace opens a block, which does not recurse.
            b'{' if depth == 0 && previous != b'=' => {}
            b'(' | b'[' | b'{' if depth == MAX_NESTING => {
                return Err(too_deep().at(Span::new(start, at)));
            }
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b';' => depth = 0,
            _ => {}
        }
        previous = byte;
    }
    Ok(())
}

fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn number_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len()
        && matches!(bytes[at], b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.')
    {
        at += 1;
    }
    at
}

fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        match bytes[at] {
            b'a'..=b'z' | b'_' | b'-'..=b'9' | b'A'..=b'Z' | b'$' | 0x80.. => at += 1,
            b':' if bytes.get(at + 1) == Some(&b':') => at += 2,
            _ => break,
        }
    }
    at
}

fn unclosed_string(quote: usize) -> Diagnostic {
    Diagnostic::new(Code::Syntax, "this string has no closing `\"`").at(Span::new(quote, quote + 1))
}
