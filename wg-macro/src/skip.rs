//! The setting `skip`.

use std::cell::Cell;

use proc_macro::TokenTree;
use proc_macro2::Span;

use crate::tokens::string_literal;

#[derive(Default)]
pub(crate) struct Skips {
    pub patterns: Vec<Pattern>,
    pub unsupported: Option<Span>,
}

pub(crate) struct Pattern {
    pub text: String,
    pub span: Span,
    pub has_matched: Cell<bool>,
}

impl Skips {
    /// `None` if the item is neither a pattern nor `unsupported`.
    pub(crate) fn add(&mut self, item: &[TokenTree]) -> Option<()> {
        match item {
            [TokenTree::Ident(word)] if word.to_string() == "unsupported" => {
                self.unsupported = Some(word.span().into());
            }
            [TokenTree::Literal(literal)] => {
                let string = string_literal(literal)?;
                let (text, span) = (string.value(), string.span());
                self.patterns.push(Pattern { text, span, has_matched: Cell::new(false) });
            }
            _ => return None,
        }
        Some(())
    }

    /// Where the setting is, if it is anywhere.
    pub(crate) fn span(&self) -> Option<Span> {
        self.patterns.first().map(|pattern| pattern.span).or(self.unsupported)
    }

    /// Whether a pattern matches the test's Rust name, or its path if it is in a folder's `module`.
    pub(crate) fn matches(&self, module: Option<&str>, name: &str) -> bool {
        let (path, mut is_skipped) = (module.map(|module| format!("{module}::{name}")), false);
        for Pattern { text, has_matched, .. } in &self.patterns {
            if fits(text, name) || path.as_ref().is_some_and(|path| fits(text, path)) {
                has_matched.set(true);
                is_skipped = true;
            }
        }
        is_skipped
    }
}

/// `*` stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(rest) = parts.next().and_then(|first| text.strip_prefix(first)) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    parts
        .try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
        .is_some_and(|rest| rest.ends_with(last))
}

#[test]
fn a_star_stands_for_any_text() {
    for pattern in ["lstm_f16", "lstm*", "*f16", "*", "l*m*1*", "lstm_**f16"] {
        assert!(fits(pattern, "lstm_f16"), "{pattern}");
    }
    for pattern in ["", "lstm", "f16*", "*lstm", "lstm_f*f16", "*m*m*"] {
        assert!(!fits(pattern, "lstm_f16"), "{pattern}");
    }
}
