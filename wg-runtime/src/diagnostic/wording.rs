//! Small phrases that messages share.

use std::fmt::{self, Write};

/// A user's text in backticks, on one line and of bounded length.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", clip(self.0))
    }
}

/// A user's text on one line and of bounded length.
pub fn clip(text: &str) -> String {
    const LONGEST: usize = 160;
    let mut out = String::new();
    for (index, c) in text.chars().enumerate() {
        match c {
            _ if index == LONGEST => return out + "...",
            _ if is_invisible(c) => out.extend(c.escape_default()),
            _ => out.push(c),
        }
    }
    out
}

/// Control characters, and those that reorder the text around them.
pub fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// "1 operand", "2 operands".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "[1, 2, 3]".
pub fn list(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut out = String::from("[");
    for (index, item) in items.into_iter().enumerate() {
        let separator = if index == 0 { "" } else { ", " };
        let _ = write!(out, "{separator}{item}");
    }
    out + "]"
}

/// The first few in backticks, and then "3 more".
pub fn first_names(names: &[&str]) -> Vec<String> {
    const MOST: usize = 8;
    let mut shown = Vec::from_iter(names.iter().take(MOST).map(|name| Quoted(name).to_string()));
    shown.extend((names.len() > MOST).then(|| format!("{} more", names.len() - MOST)));
    shown
}

/// "a, b or c".
pub fn one_of(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
