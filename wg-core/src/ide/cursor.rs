//! What may be written at the cursor.

use super::scopes::{FIELDS, LIBRARY, Scopes};
use crate::resolve::{Brackets, Callee, Sight};
use crate::syntax::Text;

impl Scopes<'_> {
    /// The scope to offer at `cursor`, where a word starts.
    pub(crate) fn offer(&mut self, text: Text, cursor: usize) -> Option<usize> {
        let before = &text.all[..cursor];
        if before.ends_with('.') && !before.ends_with("..") {
            return Some(FIELDS);
        }
        let item = before.rsplit(';').next().unwrap_or_default();
        if item.rsplit_once("std::nn::").is_some_and(|(_, listed)| !listed.contains('}')) {
            return Some(LIBRARY);
        }
        if let Some(path) = before.strip_suffix("::") {
            return self.namespace(path.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?);
        }
        let mut brackets = Brackets::default();
        for token in text.lex(0).take_while(|token| token.span.start < cursor) {
            brackets.pass(token.text);
        }
        let (sight, last) = (self.sight_at(cursor), brackets.last);
        if last.starts_with('@') || matches!(last, "let" | "const" | "for" | "fn") {
            return None;
        }
        if let (Some(open), "(" | ",") = (brackets.open.last(), last)
            && let Some(name) = open.callee
        {
            let callee = self.names.functions.callee(name, sight.function);
            let op = crate::ops::find(name).filter(|_| matches!(callee, Callee::Other));
            if open.has_named || op.is_some_and(|op| op.is_past_operands(open.arguments)) {
                return self.keys(callee, name);
            }
        }
        Some(self.scope_of(sight))
    }

    pub(crate) fn sight_at(&self, cursor: usize) -> Sight {
        let (mut start, mut found) = (0, Sight::default());
        for (range, sight) in &self.names.sights {
            if range.contains(&cursor) && range.start >= start {
                (start, found) = (range.start, *sight);
            }
        }
        found
    }
}
