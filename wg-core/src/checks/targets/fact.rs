//! The form of a refusal that no table tells.

use super::call::Call;
use super::unsupported;
use crate::diagnostic::Diagnostic;
use crate::source::Part;

pub(super) struct Fact {
    pub operators: &'static [&'static str],
    /// Completes "the target does not support".
    pub lacks: &'static str,
    pub way_round: &'static str,
    pub found: Found,
    /// The part at fault, if this call is refused.
    pub test: fn(&Call) -> Option<Part<'static>>,
}

/// What the browser did with such a call.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub observation: &'static str,
    /// `build()` never sees a node that no output needs.
    pub only_if_needed: bool,
}

impl Fact {
    pub(super) fn judge(&self, call: &Call, target: &str) -> Option<Diagnostic> {
        if !call.is(self.operators) || self.found.only_if_needed && !call.is_needed() {
            return None;
        }
        let error = unsupported(call.graph(), call.id, (self.test)(call)?, target, self.lacks);
        Some(error.advise(self.way_round).note(self.found.observation))
    }
}
