//! Warns of a type assertion that narrows the graph's sizes, where it was meant to restate them.

use super::Judge;
use crate::diagnostic::{Code, Diagnostic};
use crate::types::conditions::{Group, Outcome};
use crate::types::{Cause, Condition, Need, Restatement};

/// Each costs a pass over all conditions.
const MAX_JUDGED: usize = 32;

impl Judge<'_> {
    /// For a graph whose `needs` can all be met.
    pub(super) fn restatements(&mut self, needs: &[&Need]) {
        for restatement in self.symbols.needs.restatements.iter().take(MAX_JUDGED) {
            let Restatement { inferred, asserted, axis, place } = restatement;
            let differ = Condition::differ(inferred, asserted).normalized();
            let mut conditions = vec![&differ];
            for need in needs.iter().filter(|need| need.cause != Cause::Assertion) {
                conditions.push(&need.condition);
            }
            let group =
                Group::split(&conditions).into_iter().find(|group| group.members.contains(&0));
            if group.is_some_and(|mut group| group.judge(&mut self.fuel) == Outcome::Met) {
                let message = format!(
                    "axis {axis} is {inferred}, so asserting {asserted} adds the condition that the two are equal"
                );
                let warning = Diagnostic::new(Code::Misleading, message)
                    .note("without the assertion, the graph also runs at sizes where they differ")
                    .advise(format_args!("write the size that it has, {inferred}, or `_` for any"));
                self.report.add(warning.at(*place));
            }
        }
    }
}
