//! Recognizes what Rust or Python would take, and says what to write instead.

use super::Rule;
use super::slips::{Slips, error};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) const PATTERN: &str = "several names are written as a list, as in `[a, b]`";
pub(super) const JUMPS: [&str; 2] = ["break", "continue"];

const STATEMENTS: [(&[&str], &str); 6] = [
    (
        &["return"],
        "a function gives its last expression, without `;`; to choose one, use `if` and `else`",
    ),
    (
        &["while", "loop"],
        "a graph is fixed when it is built, so count the rounds: `for i in 0..n { ... }`",
    ),
    (&JUMPS, "put the rest of the loop's body in an `if`"),
    (&["match"], "use `if`, `else if` and `else`"),
    (&["elif"], "write `else if`"),
    (&["def"], "a function looks like `fn f(x) { ... }`, and stands at graph level"),
];

/// As `crate::N` and `Config::WIDTH` are, and a converter's `onnx::Conv_3` is not.
pub(super) fn is_rust_path(name: &str) -> bool {
    let is_constant = |last: &str| last.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    name.split_once("::")
        .is_some_and(|(root, _)| matches!(root, "crate" | "super" | "self" | "std"))
        || name.rsplit_once("::").is_some_and(|(_, last)| is_constant(last))
}

impl Slips<'_> {
    /// The error for an item that starts as another language's statement does.
    pub(super) fn foreign_statement(self, item: Span) -> Option<Diagnostic> {
        let mut tokens = self.tokens(item.start);
        let (word, next) = (tokens.next()?, tokens.next()?);
        match (word.text, next.text) {
            ("assert", "!") => {
                let slip = error("`assert` is a function here", next.span);
                return Some(slip.advise("remove the `!`"));
            }
            ("let" | "for", "(") => {
                let has_tuple = tokens.nth(1).is_some_and(|token| token.text == ",");
                let advice = if has_tuple { PATTERN } else { "remove the parentheses" };
                return Some(self.expected("a name", next.span.start).advise(advice));
            }
            _ => {}
        }
        let (_, advice) = STATEMENTS.iter().find(|(words, _)| words.contains(&word.text))?;
        let is_statement =
            next.rule != Rule::symbol || "([{-!".contains(next.text) || JUMPS.contains(&word.text);
        is_statement
            .then(|| error(format!("there is no `{}`", word.text), word.span).advise(advice))
    }

    /// Advice for an unexpected token.
    pub(super) fn foreign_token(self, token: Span) -> Option<&'static str> {
        let is_called = || matches!(self.found(token.end), "(" | "[" | "{");
        Some(match self.0.at(token) {
            "!" if is_called() => {
                "Rust macros are not expanded inside a graph; define a `fn`, and call it without `!`"
            }
            "'" => "strings take double quotes",
            "^" => "a power is written `pow(x, 2)`",
            "?" => {
                "a choice is written `if c { a } else { b }`, or between tensors `where(c, a, b)`"
            }
            "|" if self.starts_a_value(token.start) => {
                "there are no closures; define a `fn` at graph level"
            }
            "&" if self.starts_a_value(token.start) => "there are no references; remove the `&`",
            "&" | "|" | "and" | "or" => "conditions are joined with `&&` and `||`",
            "as" => "a tensor is converted with `cast(x, to = f32)`, and an integer with `1.0 * n`",
            // The token form has lost the space in `x @ w`.
            marker if marker == "@" || marker.starts_with('@') && !is_called() => {
                "a matrix product is written `matmul(x, w)`"
            }
            _ => return None,
        })
    }
}
