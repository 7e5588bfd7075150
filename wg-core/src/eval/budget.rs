//! Bounds on what a few lines of text can make the evaluator do.

use super::program::Program;
use super::value::Value;
use super::{Eval, Evaluator, Failed, Flow};
use crate::diagnostic::limits::{MAX_MADE_BYTES, MAX_NODES, MAX_STEPS, MIB};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// Steps that each node earns, so that a large graph meets the limit on nodes first.
const STEPS_PER_NODE: usize = 24;
/// Expressions, blocks and calls that are open at once. Each takes some of the stack.
const MAX_DEPTH: usize = 400;
/// After this many nodes at one pace, a loop is taken to keep that pace whatever its `if`s are.
const TELLING_NODES: usize = 20_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spent {
    steps: usize,
    nodes: usize,
    /// Conditions that were tested.
    pub branches: usize,
}

#[derive(Clone)]
pub(super) struct Budget {
    pub spent: Spent,
    most_steps: usize,
    most_nodes: usize,
    bytes_left: usize,
    depth: usize,
}

/// What each round of a loop has cost so far.
pub(super) struct Pace {
    start: Spent,
    last: Spent,
    rounds: usize,
    /// The nodes that each round added, while they all agree.
    nodes: Option<usize>,
    fewest_steps: usize,
}

impl Budget {
    /// What is written out costs nothing: a long text has a budget to match.
    pub(super) fn of(program: &Program) -> Self {
        let length: usize = program.files().map(|file| file.text.all.len()).sum();
        let unless_flat = |most| if program.is_flat { usize::MAX / 2 } else { most };
        Self {
            spent: Spent::default(),
            most_steps: unless_flat(MAX_STEPS.saturating_add(length.saturating_mul(4))),
            most_nodes: unless_flat(MAX_NODES),
            bytes_left: unless_flat(
                MAX_MADE_BYTES.saturating_add(length.saturating_mul(size_of::<Value>())),
            ),
            depth: 0,
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.spent.steps > self.most_steps
            || self.spent.nodes > self.most_nodes
            || self.bytes_left == 0
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.bytes_left
    }

    pub(super) fn pace(&self) -> Pace {
        Pace {
            start: self.spent,
            last: self.spent,
            rounds: 0,
            nodes: None,
            fewest_steps: usize::MAX,
        }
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

    /// Memory is counted when it is taken, and never given back.
    pub(super) fn spend_bytes(&mut self, bytes: usize, span: Span) -> Eval<()> {
        let Some(left) = self.budget.bytes_left.checked_sub(bytes) else {
            let most = MAX_MADE_BYTES / MIB;
            let message =
                format!("the lists, strings and test data so far come to more than {most} MiB");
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

    /// Refuses a loop with `rounds_left` as soon as it is plain that it would pass a limit.
    /// It is called before each round.
    pub(super) fn forecast(&mut self, pace: &mut Pace, rounds_left: usize, span: Span) -> Eval<()> {
        let Budget { spent, most_steps, most_nodes, .. } = self.budget;
        if pace.rounds > 0 {
            let nodes = spent.nodes - pace.last.nodes;
            pace.nodes = Some(nodes).filter(|_| pace.rounds == 1 || pace.nodes == Some(nodes));
            pace.fewest_steps = pace.fewest_steps.min(spent.steps - pace.last.steps);
        }
        let is_regular = pace.rounds >= 2 && spent.branches == pace.start.branches;
        (pace.rounds, pace.last) = (pace.rounds + 1, spent);
        let is_telling = is_regular || spent.nodes - pace.start.nodes >= TELLING_NODES;
        let nodes =
            pace.nodes.filter(|_| is_telling).map(|nodes| nodes.saturating_mul(rounds_left));
        if let Some(total) =
            nodes.map(|nodes| nodes.saturating_add(spent.nodes)).filter(|total| *total > most_nodes)
        {
            return Err(
                self.halt(too_many_nodes(&format!("at this rate the loop makes {total}"), span))
            );
        }
        let earnable = (most_nodes - spent.nodes).saturating_mul(STEPS_PER_NODE);
        let (steps, earned) = match nodes {
            // An inner loop may get shorter from round to round.
            Some(0) => (rounds_left.saturating_mul(pace.fewest_steps / 4 + 1), 0),
            _ => (rounds_left, earnable),
        };
        match steps.saturating_add(spent.steps) <= most_steps.saturating_add(earned) {
            true => Ok(()),
            false => Err(self.halt(too_many_steps(span))),
        }
    }
}

fn too_many_steps(span: Span) -> Diagnostic {
    let message = format!("working out the graph takes more than {MAX_STEPS} steps");
    Diagnostic::new(Code::Limit, message).at(span).advise("put large tables in a weights file")
}

fn too_many_nodes(how: &str, span: Span) -> Diagnostic {
    let message = format!("a graph may expand to at most {MAX_NODES} nodes, and {how}");
    Diagnostic::new(Code::Limit, message).at(span)
}
