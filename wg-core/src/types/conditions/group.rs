//! Conditions that share symbols, and the questions that can be asked about them.

use std::collections::{BTreeMap, HashMap};

use super::Condition;
use super::solver::{self, Answer, Fuel, index, solve};
use crate::types::size::{Bounds, Size, Symbol};

/// An explanation names at most this many conditions.
const MAX_CULPRITS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Met,
    Impossible,
    Undecided,
}

/// Conditions that share no symbol with any others. A variable is an index into `symbols`.
///
/// Where the search gives up, a question other than `judge` is answered with nothing.
#[derive(Default)]
pub(crate) struct Group {
    pub symbols: Vec<Symbol>,
    /// The index of each condition among all those that were split, in order.
    pub members: Vec<usize>,
    /// With variables in place of the symbols.
    conditions: Vec<Condition>,
    ranges: Vec<Bounds>,
    /// The solutions that were found so far. They answer most questions without a search.
    solutions: Vec<Vec<i128>>,
}

impl Group {
    pub(crate) fn split(conditions: &[&Condition]) -> Vec<Self> {
        // A condition is linked to the first one that has each of its symbols.
        let mut links = Vec::from_iter(0..conditions.len());
        let mut first_users = HashMap::new();
        for (member, condition) in conditions.iter().enumerate() {
            for symbol in condition.symbols() {
                let first = *first_users.entry(symbol).or_insert(member);
                let (a, b) = (root(&mut links, first), root(&mut links, member));
                links[a.max(b)] = a.min(b);
            }
        }
        let mut groups: BTreeMap<usize, Self> = BTreeMap::new();
        let mut variables = HashMap::new();
        for (member, condition) in conditions.iter().enumerate() {
            let group = groups.entry(root(&mut links, member)).or_default();
            for symbol in condition.symbols() {
                variables.entry(symbol).or_insert_with(|| {
                    group.symbols.push(symbol.clone());
                    group.ranges.push(symbol.bounds());
                    group.variable(group.symbols.len() - 1)
                });
            }
            group.members.push(member);
            group.conditions.push(condition.substitute(&|symbol| variables.get(symbol).cloned()));
        }
        groups.into_values().collect()
    }

    pub(crate) fn variable(&self, index: usize) -> Size {
        solver::variable(index, self.ranges[index])
    }

    pub(crate) fn judge(&mut self, fuel: &mut Fuel) -> Outcome {
        self.judge_with(Condition::ALWAYS, fuel)
    }

    fn judge_with(&mut self, extra: Condition, fuel: &mut Fuel) -> Outcome {
        match self.solve_with(&self.conditions, &[extra], fuel) {
            Answer::Found(solution) => {
                self.solutions.push(solution);
                Outcome::Met
            }
            Answer::Impossible => Outcome::Impossible,
            Answer::Undecided => Outcome::Undecided,
        }
    }

    fn solve_with(&self, some: &[Condition], extra: &[Condition], fuel: &mut Fuel) -> Answer {
        if fuel.is_spent() {
            return Answer::Undecided;
        }
        solve(&[some, extra].concat(), &self.ranges, fuel)
    }

    /// The positions in `members` of a few that together rule out `extra`, as the whole group must.
    /// The first is the earliest that makes it so; the others came before it.
    pub(crate) fn culprits(&self, extra: Condition, fuel: &mut Fuel) -> Vec<usize> {
        let (mut needed, mut culprits) = (vec![extra], Vec::new());
        let mut enough = self.conditions.len();
        while culprits.len() < MAX_CULPRITS {
            let mut least = 0;
            while least < enough {
                let middle = least.midpoint(enough);
                match self.solve_with(&self.conditions[..middle], &needed, fuel) {
                    Answer::Impossible => enough = middle,
                    Answer::Found(_) | Answer::Undecided => least = middle + 1,
                }
            }
            let Some(last) = enough.checked_sub(1) else { break };
            needed.push(self.conditions[last].clone());
            culprits.push(last);
            enough = last;
        }
        culprits
    }

    /// The members, but for inequalities that follow from the others.
    pub(super) fn essential_members(mut self, fuel: &mut Fuel) -> Vec<usize> {
        for position in (0..self.members.len()).rev() {
            let Condition::NotNegative(size) = &self.conditions[position] else { continue };
            let opposite = Condition::at_most(&(size + 1), &Size::Fixed(0));
            let condition = std::mem::replace(&mut self.conditions[position], opposite);
            self.conditions[position] = match self.solve_with(&self.conditions, &[], fuel) {
                Answer::Impossible => Condition::ALWAYS,
                Answer::Found(_) | Answer::Undecided => condition,
            };
        }
        let members = self.members.into_iter().zip(self.conditions);
        members.filter(|(_, kept)| *kept != Condition::ALWAYS).map(|(member, _)| member).collect()
    }

    /// The largest value that works for `variable`, if it is a ceiling that keeps it from more.
    pub(crate) fn capped(&mut self, variable: usize, fuel: &mut Fuel) -> Option<i128> {
        let size = self.variable(variable);
        let at_least = |value| Condition::at_most(&Size::Fixed(value), &size);
        let best = |group: &Self| group.solutions.iter().map(|solution| solution[variable]).max();
        let (mut largest, mut most) = (best(self)?, self.ranges[variable].most);
        // Solutions tend to be as large as they can be, so every other guess is just one more.
        let mut is_halving = false;
        while largest < most {
            let guess = if is_halving { largest.midpoint(most) + 1 } else { largest + 1 };
            match self.judge_with(at_least(guess), fuel) {
                Outcome::Met => largest = best(self)?,
                Outcome::Impossible => most = guess - 1,
                Outcome::Undecided => return None,
            }
            is_halving = !is_halving;
        }
        if largest == self.ranges[variable].most {
            return None;
        }
        let others = Vec::from_iter(self.conditions.iter().filter(|c| !c.is_ceiling()).cloned());
        let without_ceilings = self.solve_with(&others, &[at_least(largest + 1)], fuel);
        matches!(without_ceilings, Answer::Found(_)).then_some(largest)
    }

    /// The variables that have one value in every solution, with that value.
    pub(crate) fn pinned(&mut self, fuel: &mut Fuel) -> Vec<(usize, i128)> {
        let pinned = self.constant(fuel, |group| {
            let first = group.solutions.first().into_iter().flatten().copied().enumerate();
            let steady = first.filter(|&(v, value)| group.solutions.iter().all(|s| s[v] == value));
            steady.map(|(v, value)| (v, Size::Fixed(value))).collect()
        });
        pinned.into_iter().map(|(variable, value)| (variable, value.bounds().least)).collect()
    }

    /// The sets of two or more `wanted` variables that are equal in every solution.
    pub(crate) fn equal(&mut self, wanted: &[usize], fuel: &mut Fuel) -> Vec<Vec<usize>> {
        let pairs = self.constant(fuel, |group| {
            let mut firsts = HashMap::new();
            let pairs = wanted.iter().filter_map(|&variable| {
                let values = Vec::from_iter(group.solutions.iter().map(|s| s[variable]));
                let first = *firsts.entry(values).or_insert(variable);
                (first != variable).then(|| (variable, group.variable(first)))
            });
            pairs.collect()
        });
        let mut sets = BTreeMap::new();
        for (variable, first) in &pairs {
            if let Some(first) = first.as_symbol().map(index) {
                sets.entry(first).or_insert_with(|| vec![first]).push(*variable);
            }
        }
        sets.into_values().collect()
    }

    /// `guess` gives variables, each with a size that it equals in the solutions so far. This seeks
    /// a solution in which some differ, until there is none.
    fn constant(
        &mut self,
        fuel: &mut Fuel,
        guess: impl Fn(&Self) -> Vec<(usize, Size)>,
    ) -> Vec<(usize, Size)> {
        loop {
            let pairs = guess(self);
            if pairs.is_empty() {
                return pairs;
            }
            let differs = pairs.iter().map(|(v, size)| Condition::differ(&self.variable(*v), size));
            match self.judge_with(Condition::Any(differs.collect()), fuel) {
                Outcome::Met => {}
                Outcome::Impossible => return pairs,
                Outcome::Undecided => return Vec::new(),
            }
        }
    }

    /// Those of `free` that can take two values while all variables outside `free` stay the same.
    pub(crate) fn undetermined(&self, free: &[usize], fuel: &mut Fuel) -> Vec<usize> {
        if free.is_empty() || fuel.is_spent() {
            return Vec::new();
        }
        let (mut ranges, mut twins) = (self.ranges.clone(), BTreeMap::new());
        for &variable in free {
            twins
                .insert(variable, (ranges.len(), solver::variable(ranges.len(), ranges[variable])));
            ranges.push(ranges[variable]);
        }
        let twin = |symbol: &Symbol| twins.get(&index(symbol)).map(|(_, twin)| twin.clone());
        let mut both = self.conditions.clone();
        both.extend(self.conditions.iter().map(|condition| condition.substitute(&twin)));
        let (mut open, mut found) = (free.to_vec(), Vec::new());
        while !open.is_empty() {
            let is_less = |v: &usize| Condition::at_most(&(self.variable(*v) + 1), &twins[v].1);
            both.push(Condition::Any(open.iter().map(is_less).collect()));
            let Answer::Found(solution) = solve(&both, &ranges, fuel) else { break };
            both.pop();
            found.extend(open.extract_if(.., |v| solution[*v] != solution[twins[v].0]));
        }
        found
    }
}

fn root(links: &mut [usize], mut member: usize) -> usize {
    while links[member] != member {
        links[member] = links[links[member]];
        member = links[member];
    }
    member
}
