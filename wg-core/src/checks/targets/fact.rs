//! The form of what a backend does with a call, where no table tells it.

use super::chromium::Lowering;
use super::{about, lacks};
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::Call;
use crate::source::Part;

pub(super) struct Fact {
    pub operators: &'static [&'static str],
    /// Completes "the target does not support", or a warning's opening.
    pub what: &'static str,
    pub way_round: &'static str,
    pub found: Found,
    /// The part at fault, if the fact is about this call.
    pub test: fn(&Call, &Lowering) -> Option<Part<'static>>,
}

/// What the browser does with such a call.
#[derive(Clone, Copy)]
pub(super) struct Found {
    /// The opening of the warning `unportable`, or `None` if the target refuses the call.
    pub warning: Option<&'static str>,
    pub observation: &'static str,
    /// `build()` never sees a node that no output needs.
    pub only_if_needed: bool,
}

/// What the first of `facts` that is about this call says of it.
pub(super) fn judge(
    facts: &[&[Fact]],
    call: &Call,
    lowering: &Lowering,
    target: &str,
) -> Option<Diagnostic> {
    for group in facts {
        for Fact { operators, what, way_round, found, test } in *group {
            if call.is(operators)
                && (!found.only_if_needed || lowering.is_needed(call))
                && let Some(part) = test(call, lowering)
            {
                let said = match found.warning {
                    Some(opening) => Diagnostic::new(Code::Unportable, format!("{opening} {what}")),
                    None => lacks(target, what),
                };
                let said = about(said, call.graph, call.id, part);
                return Some(said.advise(way_round).note(found.observation));
            }
        }
    }
    None
}
