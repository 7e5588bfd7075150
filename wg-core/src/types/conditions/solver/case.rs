//! One case of the search, and all that follows from it without guessing.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::{Fuel, REWRITING, Stop, Tactic, holds_at, index, variable};
use crate::types::conditions::Condition;
use crate::types::size::polynomial::{Atom, Term};
use crate::types::size::{Bounds, Size, Symbol};

/// `n < m` and `m < n` would narrow each other by one for ever.
const NARROWING_ROUNDS: usize = 3;

#[derive(Clone)]
pub(super) struct Case {
    pub conditions: Vec<Condition>,
    pub ranges: Vec<Bounds>,
    /// The variables that were replaced, in order, each with what stands for it.
    replaced: Vec<(usize, Size)>,
    /// Whether a condition was added or rewritten since the last split of a range.
    pub is_rewritten: bool,
}

impl Case {
    pub(super) fn new(conditions: &[Condition], ranges: &[Bounds]) -> Self {
        let (conditions, ranges) = (conditions.to_vec(), ranges.to_vec());
        Self { conditions, ranges, replaced: Vec::new(), is_rewritten: true }
    }

    /// The work of evaluating or copying the case.
    pub(super) fn weight(&self) -> usize {
        8 + self.ranges.len() + self.conditions.iter().map(Condition::weight).sum::<usize>()
    }

    pub(super) fn holds_at(&self, point: &[i128]) -> bool {
        self.conditions.iter().all(|condition| holds_at(condition, point))
    }

    /// Works out the replaced variables from the others.
    pub(super) fn complete(&self, point: &[i128]) -> Vec<i128> {
        let mut point = point.to_vec();
        for (replaced, size) in self.replaced.iter().rev() {
            point[*replaced] = size.bounds_within(&|v| Bounds::exactly(point[index(v)])).least;
        }
        point
    }

    pub(super) fn new_variable(&mut self, bounds: Bounds) -> Size {
        self.ranges.push(bounds);
        variable(self.ranges.len() - 1, bounds)
    }

    /// Replaces variables by sizes in which none of them occurs.
    pub(super) fn replace(&mut self, sizes: BTreeMap<usize, Size>) {
        for condition in &mut self.conditions {
            *condition = condition.substitute(&|variable| sizes.get(&index(variable)).cloned());
        }
        self.replaced.extend(sizes);
        self.is_rewritten = true;
    }

    pub(super) fn tighten(&mut self, tactic: Tactic, fuel: &mut Fuel) -> Result<(), Stop> {
        let mut rounds = 0;
        loop {
            self.simplify(fuel)?;
            if tactic != Tactic::Intervals && self.eliminate(fuel)? {
                continue;
            }
            rounds += 1;
            if rounds > NARROWING_ROUNDS || !self.narrow(fuel)? {
                return Ok(());
            }
        }
    }

    /// Drops the conditions that hold throughout the ranges.
    fn simplify(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        fuel.spend(self.weight() * if self.is_rewritten { REWRITING } else { 4 })?;
        let ranges = |variable: &Symbol| self.ranges[index(variable)];
        for condition in mem::take(&mut self.conditions) {
            let condition = match condition.truth(&ranges) {
                Some(true) => continue,
                Some(false) => return Err(Stop::Refuted),
                None if self.is_rewritten || matches!(condition, Condition::Any(_)) => {
                    condition.simplified(&ranges)
                }
                None => condition,
            };
            match condition {
                Condition::Any(parts) if parts.is_empty() => return Err(Stop::Refuted),
                Condition::All(parts) => self.conditions.extend(parts),
                condition => self.conditions.push(condition),
            }
        }
        Ok(())
    }

    /// Replaces each variable that has one value, or that an equation gives. True if there was one.
    fn eliminate(&mut self, fuel: &mut Fuel) -> Result<bool, Stop> {
        let mut sizes = BTreeMap::new();
        for variable in self.conditions.iter().flat_map(Condition::symbols) {
            let Bounds { least, most } = self.ranges[index(variable)];
            sizes.extend((least == most).then(|| (index(variable), Size::Fixed(least))));
        }
        let (mut in_use, mut bounds) = (BTreeSet::new(), Vec::new());
        for condition in &self.conditions {
            let Condition::Zero(size) = condition else { continue };
            let size = size.substitute(&|variable| sizes.get(&index(variable)).cloned());
            let Some((solved, size)) = solve_for_one(&size, &in_use) else { continue };
            size.visit_symbols(&mut |variable| _ = in_use.insert(index(variable)));
            let Bounds { least, most } = self.ranges[solved];
            bounds.push(Condition::at_most(&Size::Fixed(least), &size));
            bounds.push(Condition::at_most(&size, &Size::Fixed(most)));
            sizes.insert(solved, size);
        }
        if sizes.is_empty() {
            return Ok(false);
        }
        fuel.spend(self.weight() * REWRITING)?;
        self.replace(sizes);
        self.conditions.extend(bounds);
        Ok(true)
    }

    /// Cuts from each range the ends at which some condition fails. True if there were any.
    fn narrow(&mut self, fuel: &mut Fuel) -> Result<bool, Stop> {
        let mut is_narrower = false;
        for condition in &self.conditions {
            let weight = condition.weight();
            for narrowed in condition.symbols().into_iter().map(index) {
                let mut fails_on = |from: i128, to: i128| {
                    let part = Bounds::new(from.min(to), from.max(to));
                    let ranges = |variable: &Symbol| match index(variable) {
                        index if index == narrowed => part,
                        index => self.ranges[index],
                    };
                    fuel.spend(weight).map(|()| condition.truth(&ranges) == Some(false))
                };
                let Bounds { least, most } = self.ranges[narrowed];
                let new_least = first_open(least, most, &mut fails_on)?;
                let range = Bounds::new(new_least, first_open(most, new_least, &mut fails_on)?);
                is_narrower |= mem::replace(&mut self.ranges[narrowed], range) != range;
            }
        }
        Ok(is_narrower)
    }
}

/// The first value on the way from `start` to `end` that intervals do not rule out.
fn first_open(
    start: i128,
    end: i128,
    fails_on: &mut dyn FnMut(i128, i128) -> Result<bool, Stop>,
) -> Result<i128, Stop> {
    if !fails_on(start, start)? {
        return Ok(start);
    }
    if fails_on(start, end)? {
        return Err(Stop::Refuted);
    }
    let (mut failing, mut open) = (start, end);
    while failing.abs_diff(open) > 1 {
        let middle = failing.midpoint(open);
        *(if fails_on(start, middle)? { &mut failing } else { &mut open }) = middle;
    }
    Ok(open)
}

/// Solves `size = 0` for a variable that occurs once, as a term of its own. The quotient is rounded
/// down, so the equation, which is kept, goes on to demand that it be whole.
fn solve_for_one(size: &Size, in_use: &BTreeSet<usize>) -> Option<(usize, Size)> {
    let mut uses = Vec::new();
    size.visit_symbols(&mut |variable| uses.push(index(variable)));
    let is_free = |variable| {
        uses.iter().filter(|&&other| other == variable).count() == 1 && !in_use.contains(&variable)
    };
    let candidates = size.parts().0.iter().filter_map(|Term { atoms, factor }| match &atoms[..] {
        [Atom::Symbol(variable)] if is_free(index(variable)) => Some((variable, *factor)),
        _ => None,
    });
    // Later variables tend to be defined by earlier ones.
    let (variable, factor) = candidates.max_by_key(|(v, factor)| (-factor.abs(), index(v)))?;
    let rest = (Size::from(variable) * factor - size) * factor.signum();
    let solution = rest.floor_div(factor.abs());
    (!solution.is_opaque()).then(|| (index(variable), solution))
}
