//! How names and strings are spelled, both ways.

use std::borrow::Cow;
use std::cell::Cell;

use super::Text;
use super::tree::Name;
use crate::diagnostic::{Code, Diagnostic, Quoted, is_invisible};
use crate::model::DataType;

/// Whether the language lets `name` go without quotes.
pub(crate) fn is_bare_name(name: &str) -> bool {
    let bytes = name.as_bytes();
    let mut length = 1;
    while length < bytes.len()
        && matches!(bytes[length], b'a'..=b'z' | b'_' | b'.'..=b'9' | b'A'..=b'Z')
    {
        length += 1;
    }
    length == bytes.len() && matches!(bytes[0], b'a'..=b'z' | b'_' | b'A'..=b'Z' | b'/' | b'$')
}

/// Whether `word` is a number, unless the text gives it a meaning of its own.
pub(crate) fn is_non_finite(word: &str) -> bool {
    matches!(word, "inf" | "Infinity" | "nan" | "NaN")
}

/// Whether `word` means something in a text that does not define it.
pub(crate) fn is_built_in(word: &str) -> bool {
    matches!(word, "_" | "true" | "false" | "null")
        || is_non_finite(word)
        || DataType::from_short_name(word).is_some()
}

/// A string literal that this language and Rust read alike.
pub fn quote(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            _ if c == '"' || c == '\\' || is_invisible(c) => out.extend(c.escape_default()),
            _ => out.push(c),
        }
    }
    out + "\""
}

/// A string literal without its quotes, or a word as it is.
pub(super) fn inside_quotes(literal: &str) -> &str {
    match literal.strip_prefix('"') {
        Some(rest) => rest.strip_suffix('"').unwrap_or(rest),
        None => literal,
    }
}

impl<'a> Text<'a> {
    pub(super) fn word(self, written: &'a str) -> Name<'a> {
        Name {
            text: Cow::Borrowed(written),
            span: self.span(written),
            is_quoted: false,
            template: None,
            link: Cell::default(),
        }
    }

    pub(super) fn string(self, literal: &'a str) -> Result<Name<'a>, Diagnostic> {
        let text = self.unescape(inside_quotes(literal))?;
        Ok(Name {
            text,
            span: self.span(literal),
            is_quoted: true,
            template: None,
            link: Cell::default(),
        })
    }

    /// What part of the inside of a string literal stands for.
    pub(super) fn unescape(self, inside: &'a str) -> Result<Cow<'a, str>, Diagnostic> {
        if !inside.contains('\\') && !inside.contains('\r') {
            return Ok(Cow::Borrowed(inside));
        }
        let (mut out, mut rest) = (String::new(), inside);
        while let Some((plain, escape)) = rest.split_once('\\') {
            out += &plain.replace("\r\n", "\n");
            let Some((c, after)) = unescape(escape) else {
                let letter = escape.chars().next().map_or(0, char::len_utf8);
                let shown = &rest[plain.len()..][..1 + letter];
                let message = format!("{} does not start a valid escape", Quoted(shown));
                return Err(Diagnostic::new(Code::Syntax, message)
                    .at(self.span(shown))
                    .advise(r"write `\\` for a backslash; the escapes are JSON's, and `\u{e9}`"));
            };
            out.push(c);
            rest = after;
        }
        Ok(Cow::Owned(out + &rest.replace("\r\n", "\n")))
    }
}

/// The character that the text after a backslash stands for, and what follows it.
fn unescape(escape: &str) -> Option<(char, &str)> {
    let (letter, rest) = escape.split_at_checked(1)?;
    let simple = match letter {
        "\"" => '"',
        "\\" => '\\',
        "/" => '/',
        "b" => '\u{8}',
        "f" => '\u{c}',
        "n" => '\n',
        "r" => '\r',
        "t" => '\t',
        "u" => return unescape_code_point(rest),
        _ => return None,
    };
    Some((simple, rest))
}

fn unescape_code_point(text: &str) -> Option<(char, &str)> {
    let hex = |digits: &str| {
        let is_hex = digits.bytes().all(|b| b.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)
    };
    if let Some(braced) = text.strip_prefix('{') {
        let (digits, rest) = braced.split_once('}')?;
        return Some((char::from_u32(hex(digits)?)?, rest));
    }
    let (high, rest) = text.split_at_checked(4)?;
    if let Some(c) = char::from_u32(hex(high)?) {
        return Some((c, rest));
    }
    let (low, rest) = rest.strip_prefix("\\u")?.split_at_checked(4)?;
    let pair = [hex(high)? as u16, hex(low)? as u16];
    Some((char::decode_utf16(pair).next()?.ok()?, rest))
}
