//! Bounds on what a few lines of text can make the evaluator do.

use std::cell::Cell;
use std::rc::Rc;

use super::flat::Rules;
use super::value::Value;
use super::{Eval, Evaluator, Failed, Flow};
use crate::diagnostic::limits::{MAX_MADE_BYTES, MAX_NODES, MAX_STEPS, MIB};
use crate::diagnostic::{Code, Diagnostic};
use crate::resolve::Program;
use crate::source::Span;

/// Steps that each node earns, so that a large graph meets the limit on nodes first.
pub(super) const STEPS_PER_NODE: usize = 24;
/// Expressions, blocks and calls that are open at once. Each takes some of the stack.
const MAX_DEPTH: usize = 400;
/// What comparing or looking up a string gets through in one step.
const BYTES_PER_STEP: usize = 4096;
/// Lists that are no longer held give their bytes back, up to this. Copying them took time.
const MAX_RETURNED_MIB: usize = 4096;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spent {
    pub steps: usize,
    pub nodes: usize,
    /// Choices that another round of a loop could make otherwise.
    pub branches: usize,
}

#[derive(Clone)]
pub(super) struct Budget {
    pub spent: Spent,
    pub most_steps: usize,
    pub most_nodes: usize,
    bytes_left: usize,
    /// The items of lists that have been dropped, and not yet credited.
    pub dropped: Rc<Cell<usize>>,
    /// The items that `..` has written out, for a list that is not yet whole.
    pub spread: usize,
    returnable: u64,
    depth: usize,
}

impl Budget {
    /// What is written out costs nothing: a long text has a budget to match.
    pub(super) fn of(program: &Program, rules: Rules) -> Self {
        let length: usize = program.units.iter().map(|unit| unit.file.text.all.len()).sum();
        let limit = |most| if rules.has_budget { most } else { usize::MAX / 2 };
        Self {
            spent: Spent::default(),
            most_steps: limit(MAX_STEPS.saturating_add(length.saturating_mul(4))),
            most_nodes: limit(MAX_NODES),
            bytes_left: limit(
                MAX_MADE_BYTES.saturating_add(length.saturating_mul(size_of::<Value>())),
            ),
            dropped: Rc::default(),
            spread: 0,
            returnable: MAX_RETURNED_MIB as u64 * MIB as u64,
            depth: 0,
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.spent.steps > self.most_steps
            || self.spent.nodes > self.most_nodes
            || self.bytes_left == 0
    }

    pub(super) fn bytes_left(&mut self) -> usize {
        let dropped = self.dropped.get() as u64 * size_of::<Value>() as u64;
        if dropped > 0 && self.bytes_left > 0 {
            let returned = dropped.min(self.returnable);
            self.dropped.set(0);
            self.returnable -= returned;
            self.bytes_left = self.bytes_left.saturating_add(returned as usize);
        }
        self.bytes_left
    }
}

impl Evaluator<'_> {
    /// Ends all evaluation.
    pub(super) fn halt(&mut self, error: Diagnostic) -> Failed {
        if self.flow != Flow::Halted {
            self.flow = Flow::Halted;
            self.add(error);
        }
        Failed
    }

    pub(super) fn spend_steps(&mut self, steps: usize, span: Span) -> Eval<()> {
        self.budget.spent.steps = self.budget.spent.steps.saturating_add(steps);
        match self.budget.spent.steps <= self.budget.most_steps {
            true => Ok(()),
            false => Err(self.halt(too_many_steps(span))),
        }
    }

    /// For reading through a string.
    pub(super) fn spend_on_text(&mut self, bytes: usize, span: Span) -> Eval<()> {
        self.spend_steps(bytes / BYTES_PER_STEP, span)
    }

    pub(super) fn spend_bytes(&mut self, bytes: usize, span: Span) -> Eval<()> {
        let Some(left) = self.budget.bytes_left().checked_sub(bytes) else {
            let most = MAX_MADE_BYTES / MIB;
            let message = match self.budget.returnable {
                0 => format!("lists have been copied for more than {MAX_RETURNED_MIB} MiB"),
                _ => {
                    format!("the lists, strings and test data so far come to more than {most} MiB")
                }
            };
            self.budget.bytes_left = 0;
            return Err(self.halt(Diagnostic::new(Code::Limit, message).at(span)));
        };
        self.budget.bytes_left = left;
        Ok(())
    }

    /// For making this many values, or for going through them.
    pub(super) fn spend_values(&mut self, values: usize, span: Span) -> Eval<()> {
        self.spend_bytes(values.saturating_mul(size_of::<Value>()), span)
    }

    pub(super) fn spend_node(&mut self, span: Span) -> Eval<()> {
        self.budget.spent.nodes += 1;
        self.budget.most_steps = self.budget.most_steps.saturating_add(STEPS_PER_NODE);
        match self.budget.spent.nodes <= self.budget.most_nodes {
            true => Ok(()),
            false => Err(self.halt(too_many_nodes("this makes more", span))),
        }
    }

    /// Takes one step and one level of the stack, which [`ascend`](Self::ascend) gives back.
    pub(super) fn descend(&mut self, span: Span) -> Eval<()> {
        if self.flow != Flow::Running {
            return Err(Failed);
        }
        if self.budget.depth == MAX_DEPTH {
            let message =
                format!("expressions, blocks and calls together may nest at most {MAX_DEPTH} deep");
            return Err(self.halt(Diagnostic::new(Code::Limit, message).at(span)));
        }
        self.spend_steps(1, span)?;
        self.budget.depth += 1;
        Ok(())
    }

    pub(super) fn ascend(&mut self) {
        self.budget.depth -= 1;
    }
}

pub(super) fn too_many_steps(span: Span) -> Diagnostic {
    let message = format!("working out the graph takes more than {MAX_STEPS} steps");
    Diagnostic::new(Code::Limit, message).at(span).advise("put large tables in a weights file")
}

pub(super) fn too_many_nodes(how: &str, span: Span) -> Diagnostic {
    let message = format!("a graph may expand to at most {MAX_NODES} nodes, and {how}");
    Diagnostic::new(Code::Limit, message).at(span)
}
