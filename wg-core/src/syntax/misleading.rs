//! The warnings for text that parses, but not as it looks.

use super::Text;
use super::outline::Reader;
use super::tree::{Item, ItemKind};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::source::Span;

/// The settings that a macro takes before `webnn_graph`.
const SETTINGS: [&str; 7] = ["allow", "embed", "expect", "set", "target", "unchecked", "weights"];

impl Text<'_> {
    /// `#[target = "portable"]` is a setting among a macro's tokens, and a comment in text.
    pub(super) fn settings_in(self, comments: &[Span]) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for comment in comments {
            let Some(inside) = self.at(*comment).strip_prefix('#') else { continue };
            let Some(inside) = inside.trim_start_matches('!').strip_prefix('[') else { continue };
            let mut tokens = self.lex(comment.end - inside.len()).map(|token| token.text);
            if let (Some(name), Some("=" | "(" | "]")) = (tokens.next(), tokens.next())
                && SETTINGS.contains(&name)
            {
                let message = format!("this is a comment here, so `{name}` is not set");
                let warning = Diagnostic::new(Code::Misleading, message).at(*comment);
                let place = match name {
                    "target" => "write `settings { target = \"portable\"; }` inside the graph",
                    "weights" => "write `settings { weights = \"path\"; }` inside the graph",
                    "allow" => "write `settings { allow = [code]; }` inside the graph",
                    _ => "give the setting to the macro, to `Options` or to `cargo wg`",
                };
                let advice = format!("{place}; to keep a comment, start it with `//`");
                warnings.push(warning.advise(advice));
            }
        }
        warnings
    }
}

impl Reader<'_, '_> {
    /// `if c { a } else { b } - x` is two items, as it is two statements in Rust.
    pub(super) fn warn_of_operand_after_if(&mut self, first: &Item, next: &Item) {
        let (ItemKind::If(conditional), ItemKind::Value(value)) = (&first.kind, &next.kind) else {
            return;
        };
        let last = conditional.otherwise.as_ref().and_then(|body| body.items.last());
        let gives_a_value =
            last.is_some_and(|last| matches!(last.kind, ItemKind::Value(_) | ItemKind::If(_)));
        if gives_a_value && matches!(self.slips.found(conditional.span.end), "-" | "[" | "..") {
            let written = Quoted(self.text.at(value.span()));
            let message = format!("the `if` ends before {written}, which is an item of its own");
            let warning = Diagnostic::new(Code::Misleading, message).at(value.span());
            self.warnings.push(warning.advise(
                "for one value, put the `if` in parentheses; for two, put a `,` between them",
            ));
        }
    }
}
