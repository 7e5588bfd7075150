//! Finds sizes that meet conditions, or proves that there are none.
//!
//! Each step of the search substitutes equalities and narrows intervals, tries the largest sizes
//! and the smallest, and only then splits the case. A solution is always tried on the conditions as
//! they were given. Work is paid for in fuel, so the same graph gets the same answer on any machine.

mod case;
mod linear;
mod split;

use self::case::Case;
use super::Condition;
use crate::types::size::{Bounds, Size, Symbol};

/// A unit is about the work of evaluating one atom.
const FUEL_FOR_A_GRAPH: usize = 1_500_000;
const FUEL_FOR_A_SEARCH: usize = 120_000;
/// On top of those, so that a large but easy problem is never left undecided.
const FUEL_FOR_EACH_ATOM: usize = 400;
/// Building a size costs this many times as much as evaluating it.
const REWRITING: usize = 12;

/// What is left of the work that one graph's sizes may take.
#[derive(Clone)]
pub(crate) struct Fuel(usize);

impl Default for Fuel {
    fn default() -> Self {
        Self(FUEL_FOR_A_GRAPH)
    }
}

impl Fuel {
    pub(crate) fn for_conditions<'a>(conditions: impl Iterator<Item = &'a Condition>) -> Self {
        Self(
            FUEL_FOR_A_GRAPH
                + FUEL_FOR_EACH_ATOM * conditions.map(Condition::weight).sum::<usize>(),
        )
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0 == 0
    }

    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.0 = self.0.saturating_sub(work);
        if self.is_spent() { Err(Stop::OutOfFuel) } else { Ok(()) }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// A value for each variable.
    Found(Vec<i128>),
    Impossible,
    Undecided,
}

enum Stop {
    /// No sizes of this case meet the conditions.
    Refuted,
    OutOfFuel,
}

/// Each suits problems on which the others stall, so they are tried in turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tactic {
    /// Splits a size that is divided by its remainder, which settles `n` even and `n` odd at once.
    Remainders,
    /// Only halves ranges, which is quicker where one side is simply too large.
    Halves,
    /// Does not even substitute, since that can make a formula too large to follow.
    Intervals,
}

/// The symbol that stands for an index into the solver's ranges and solutions.
pub(super) fn variable(index: usize, bounds: Bounds) -> Size {
    Size::from(&Symbol::numbered(index as u64, bounds))
}

pub(super) fn index(variable: &Symbol) -> usize {
    variable.identity() as usize
}

pub(super) fn holds_at(condition: &Condition, point: &[i128]) -> bool {
    condition.holds_at(&|variable| point[index(variable)])
}

/// `conditions` are about variables, whose bounds are `ranges`.
pub(super) fn solve(conditions: &[Condition], ranges: &[Bounds], fuel: &mut Fuel) -> Answer {
    let atoms = ranges.len() + conditions.iter().map(Condition::weight).sum::<usize>();
    for tactic in [Tactic::Remainders, Tactic::Halves, Tactic::Intervals] {
        let share = fuel.0.min(FUEL_FOR_A_SEARCH + FUEL_FOR_EACH_ATOM * atoms);
        let mut left = Fuel(share);
        let answer = search(conditions, ranges, tactic, &mut left);
        fuel.0 -= share - left.0;
        if answer != Answer::Undecided {
            return answer;
        }
    }
    Answer::Undecided
}

fn search(conditions: &[Condition], ranges: &[Bounds], tactic: Tactic, fuel: &mut Fuel) -> Answer {
    let maxima = Vec::from_iter(ranges.iter().map(|range| range.most));
    let is_solution = |point: &[i128]| {
        ranges.iter().zip(point).all(|(range, &value)| range.contains(Bounds::exactly(value)))
            && conditions.iter().all(|condition| holds_at(condition, point))
    };
    let mut pending = vec![Case::new(conditions, ranges)];
    if fuel.spend(pending[0].weight()).is_ok() && is_solution(&maxima) {
        return Answer::Found(maxima);
    }
    let mut otherwise = Answer::Impossible;
    while let Some(mut case) = pending.pop() {
        match case.tighten(tactic, fuel) {
            Ok(()) => {}
            Err(Stop::Refuted) => continue,
            Err(Stop::OutOfFuel) => return Answer::Undecided,
        }
        let [largest, smallest] = [|r: &Bounds| r.most, |r: &Bounds| r.least]
            .map(|end| Vec::from_iter(case.ranges.iter().map(end)));
        let found = [&largest, &smallest].into_iter().filter(|point| case.holds_at(point));
        let found = found.map(|point| case.complete(point)).find(|point| is_solution(point));
        if let Some(mut point) = found {
            point.truncate(ranges.len());
            return Answer::Found(point);
        }
        match split::split(case, &largest, tactic, fuel) {
            Ok(parts) if parts.is_empty() => otherwise = Answer::Undecided,
            Ok(parts) => pending.extend(parts.into_iter().rev()),
            Err(Stop::Refuted) => {}
            Err(Stop::OutOfFuel) => return Answer::Undecided,
        }
    }
    otherwise
}
