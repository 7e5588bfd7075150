//! Operands past the usual ones, which real files write in place of an option or beside it.

use serde_json::Value;

use super::bind::Given;
use super::entry::{Op, Param, Position};
use super::respell::Edit;
use crate::model::Node;

#[derive(Default)]
pub(super) struct Trailing {
    /// The option that each stands for, as far as there is one.
    pub options: Vec<&'static Param>,
    /// An option that is also given by name, with another value.
    pub contradicted: Option<&'static str>,
    /// Whether any is given by position alone.
    has_unnamed: bool,
    /// An option that is `null`, so that its position went to a later one.
    skipped: Option<&'static str>,
}

impl Trailing {
    pub(super) fn new(op: &Op, node: &Node, given: &[Given]) -> Self {
        let mut trailing = Self::default();
        let extra = node.inputs.get(op.operands.len()..).unwrap_or_default();
        let is_off = |flag: &str| {
            let mut options = op.params.iter().zip(given);
            options.any(|(param, written)| {
                param.name == flag && written.is_some_and(|(_, value)| value == false)
            })
        };
        for (index, param) in op.params.iter().enumerate() {
            let Some(next) = extra.get(trailing.options.len()) else {
                break;
            };
            let repeats = |index: usize| {
                op.params[index].operand().is_some()
                    && given[index].is_some_and(|(_, name)| name == next)
            };
            let may_trail = match param.position {
                Position::Never => false,
                Position::Kept => true,
                Position::Named { flag } => !flag.is_some_and(is_off),
            };
            match given[index] {
                _ if repeats(index) => {}
                _ if !may_trail => continue,
                Some(_) => trailing.contradicted = Some(param.name),
                // rustnn writes a recurrent bias alone straight after the usual operands.
                None if node.options.get(param.name).is_some_and(Value::is_null)
                    && extra.len() == trailing.options.len() + 1
                    && (index..given.len()).any(repeats) =>
                {
                    trailing.skipped = Some(param.name);
                    continue;
                }
                None => trailing.has_unnamed = true,
            }
            trailing.options.push(param);
        }
        trailing
    }

    /// Moves them to their names, unless rustnn reads them as they are and none is out of place.
    pub(super) fn respell(&self, op: &Op, edits: &mut Vec<Edit>) {
        // rustnn reads an operator's trailing operands only if it has them all.
        let is_read = || {
            let kept = op.params.iter().filter(|param| param.position == Position::Kept);
            kept.count() == self.options.len()
        };
        if self.skipped.is_some() || (self.has_unnamed && !is_read()) {
            edits.extend(self.skipped.map(Edit::Remove));
            edits.extend(self.options.iter().rev().map(|param| Edit::NameLastOperand(param.name)));
        }
    }
}
