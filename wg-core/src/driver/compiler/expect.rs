//! The setting `expect(code)`, which holds an invalid graph to being wrong in one way.

use super::message::{Message, Setting, messages};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};

/// The error that `word` names.
pub fn expectable(word: &str) -> Result<Code, Box<Message>> {
    Code::expectable(word).map_err(|error| Message::from(&error).into())
}

/// Says which of the codes are not among those `found`, and then shows the errors that are.
pub(super) fn check(
    expected: &[Code],
    found: Option<&Diagnostics>,
    sets: usize,
) -> Result<(), Vec<Message>> {
    let errors = || found.into_iter().flat_map(Diagnostics::errors);
    let mut unmet = Vec::new();
    for (index, code) in expected.iter().enumerate() {
        if !errors().any(|error| error.kind() == *code) {
            let how = if found.is_some() { "is wrong in another way" } else { "is valid" };
            let summary = format!("expected the error `{}`, but the graph {how}", code.word());
            let error = Diagnostic::new(Code::InvalidSetting, summary);
            unmet.push(Message::about(Setting::Expect(index), &error));
        }
    }
    if unmet.is_empty() {
        return Ok(());
    }
    unmet.extend(messages(errors().filter(|error| !expected.contains(&error.kind())), sets));
    Err(unmet)
}
