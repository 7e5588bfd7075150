//! Refuses text that is certain to pass a limit, before it has taken the time and memory for that.

use super::budget::{STEPS_PER_NODE, Spent, too_many_nodes, too_many_steps};
use super::{Eval, Evaluator};
use crate::resolve::VariableKind;
use crate::source::Span;
use crate::syntax::tree::{Expr, Link, Section};

/// Once loops and calls have made this many nodes of a graph, the rest are counted.
const MANY_NODES: usize = 150_000;
/// They are counted sooner for a loop that has made this many, at a pace that would pass the limit.
const TELLING_NODES: usize = 10_000;

/// What each round of a loop has cost so far.
pub(super) struct Pace {
    start: Spent,
    last: Spent,
    rounds: usize,
    /// The nodes that each round added, while they all agree.
    nodes: Option<usize>,
    fewest_steps: usize,
}

/// What is known of the size of the graph that is being built.
#[derive(Default)]
pub(super) struct Census {
    /// The nodes of earlier graphs, which share the budget.
    nodes_before: usize,
    repeated_nodes: usize,
    is_taken: bool,
}

impl Census {
    pub(super) fn after(nodes_before: usize) -> Self {
        Self { nodes_before, ..Self::default() }
    }
}

impl Evaluator<'_> {
    /// For a loop over `source` that is about to start.
    pub(super) fn pace(&mut self, source: &Expr) -> Pace {
        self.budget.spent.branches += usize::from(!self.is_fixed(source));
        let start = self.budget.spent;
        Pace { start, last: start, rounds: 0, nodes: None, fewest_steps: usize::MAX }
    }

    /// Whether it is as long, or as large, each time.
    fn is_fixed(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Number(_) => true,
            Expr::Name(name) => matches!(name.link.get(), Link::Reads { variable, .. }
                if self.names.variable(variable).kind == VariableKind::Parameter),
            Expr::Range(range) => range.start.iter().chain(&range.end).all(|e| self.is_fixed(e)),
            Expr::Chain(first, rest) => {
                self.is_fixed(first) && rest.iter().all(|(_, operand)| self.is_fixed(operand))
            }
            Expr::List(items, _) => items.iter().all(|item| self.is_fixed(item)),
            _ => false,
        }
    }

    /// It is called before each round. A loop whose rounds make no choice keeps its pace.
    pub(super) fn forecast(&mut self, pace: &mut Pace, rounds_left: usize, span: Span) -> Eval<()> {
        let (spent, most_nodes) = (self.budget.spent, self.budget.most_nodes);
        if pace.rounds > 0 {
            let nodes = spent.nodes - pace.last.nodes;
            pace.nodes = Some(nodes).filter(|_| pace.rounds == 1 || pace.nodes == Some(nodes));
            pace.fewest_steps = pace.fewest_steps.min(spent.steps - pace.last.steps);
        }
        let is_regular = pace.rounds >= 2 && spent.branches == pace.start.branches;
        let (rounds, made) = (pace.rounds, spent.nodes - pace.start.nodes);
        (pace.rounds, pace.last) = (rounds + 1, spent);
        let (steps, earned) = match pace.nodes.filter(|_| is_regular) {
            // Going through a list that gets shorter takes fewer.
            Some(0) => (rounds_left.saturating_mul(pace.fewest_steps / 4 + 1), 0),
            _ => {
                (rounds_left, most_nodes.saturating_sub(spent.nodes).saturating_mul(STEPS_PER_NODE))
            }
        };
        if is_regular || made >= TELLING_NODES {
            let to_come = made as u128 * rounds_left as u128 / rounds as u128;
            let total = to_come + spent.nodes as u128;
            if total > most_nodes as u128 {
                match is_regular && pace.nodes.is_some() {
                    true => {
                        return Err(self
                            .refuse_nodes(&format!("at this rate the loop makes {total}"), span));
                    }
                    false => self.count_nodes(span)?,
                }
            }
        }
        match steps.saturating_add(spent.steps) <= self.budget.most_steps.saturating_add(earned) {
            true => Ok(()),
            false => Err(self.halt(too_many_steps(span))),
        }
    }

    fn refuse_nodes(&mut self, how: &str, span: Span) -> super::Failed {
        if self.is_counting {
            self.budget.spent.nodes = self.budget.most_nodes + 1;
        }
        self.halt(too_many_nodes(how, span))
    }

    /// Pays for a node of the graph that is being built.
    pub(super) fn spend_own_node(&mut self, span: Span) -> Eval<()> {
        self.spend_node(span)?;
        self.census.repeated_nodes += usize::from(self.frame.is_some());
        if self.census.repeated_nodes == MANY_NODES { self.count_nodes(span) } else { Ok(()) }
    }

    /// Evaluates the graph once more, but builds nothing. No type is then known, and what depends on
    /// one is left out, so the graph has at least the nodes that are counted.
    fn count_nodes(&mut self, span: Span) -> Eval<()> {
        if self.is_counting || std::mem::replace(&mut self.census.is_taken, true) {
            return Ok(());
        }
        let mut counter = Evaluator::new(self.job, true, &self.builder.report, Default::default());
        (counter.is_counting, counter.budget) = (true, self.budget.clone());
        (counter.budget.spent.nodes, counter.budget.dropped) =
            (self.census.nodes_before, Default::default());
        for (id, value) in self.scope.parameters() {
            counter.scope.add_parameter(id, value);
        }
        for section in [Section::Inputs, Section::Consts, Section::Nodes] {
            counter.sections(section);
        }
        match counter.budget.spent.nodes > counter.budget.most_nodes {
            true => Err(self.refuse_nodes("this goes on to make more", span)),
            false => Ok(()),
        }
    }
}
