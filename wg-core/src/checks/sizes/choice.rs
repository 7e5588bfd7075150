//! What follows from choosing some sizes, and what a caller must keep to when choosing.

use super::wording::stated;
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::types::conditions::{Fuel, Group, Outcome, summary};
use crate::types::{Cause, Condition, Fixed, Name, Need, Role, Size, Symbols};

pub(crate) struct Choice {
    /// The names that were chosen, or that now have only one value.
    pub fixed: Fixed,
    /// What still holds, but would not be found again by checking the graph's nodes.
    pub passed_on: Vec<Need>,
    /// One for each set of conditions that the choice breaks.
    pub faults: Vec<Diagnostic>,
}

/// Where a condition comes from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Given(&'a Name, u32),
    /// `past + seq` may come to have one value though `past` and `seq` do not.
    Computed(&'a Name),
    Graph(&'a Need),
}

impl<'a> Source<'a> {
    fn condition(&self) -> Condition {
        match self {
            Self::Given(name, n) => Condition::equal(&Size::from(&name.symbol), &Size::from(*n)),
            Self::Computed(name) => Condition::equal(&Size::from(&name.symbol), &name.size),
            Self::Graph(need) => need.condition.clone(),
        }
    }

    fn need(&self) -> Option<&'a Need> {
        if let Self::Graph(need) = self { Some(need) } else { None }
    }

    fn is_formula(&self) -> bool {
        self.need().is_some_and(|need| matches!(need.cause, Cause::Formula(_)))
    }
}

pub(crate) fn choose(symbols: &Symbols, given: &[(&Name, u32)]) -> Choice {
    let names = symbols.names().iter().chain(given.iter().map(|(name, _)| *name));
    let sources = (given.iter().map(|(name, size)| Source::Given(name, *size)))
        .chain(names.filter(|name| name.is_computed()).map(Source::Computed))
        .chain(symbols.needs.list.iter().map(Source::Graph));
    let sources = Vec::from_iter(sources.filter(|source| !source.condition().is_inexact()));
    let fixed = given.iter().map(|(name, size)| (name.symbol.clone(), (*size).into())).collect();
    let mut choice = Choice { fixed, passed_on: Vec::new(), faults: Vec::new() };
    choice.follow(&sources);
    choice
}

impl Choice {
    /// The given sizes come first among `sources`.
    fn follow(&mut self, sources: &[Source]) {
        let conditions = Vec::from_iter(sources.iter().map(Source::condition));
        let fuel = &mut Fuel::for_conditions(conditions.iter());
        let mut without_formulas = Vec::new();
        for mut group in Group::split(&Vec::from_iter(&conditions)) {
            let members = Vec::from_iter(group.members.iter().map(|&member| sources[member]));
            match matches!(members[0], Source::Given(..)).then(|| group.judge(fuel)) {
                Some(Outcome::Met) => {
                    let pinned = group.pinned(fuel).into_iter();
                    self.fixed.extend(pinned.map(|(v, value)| (group.symbols[v].clone(), value)));
                }
                Some(Outcome::Impossible) => {
                    let culprits = group.culprits(Condition::ALWAYS, fuel).into_iter().rev();
                    let culprits = Vec::from_iter(culprits.map(|index| members[index]));
                    self.faults.extend(fault(&culprits));
                    if culprits.iter().any(Source::is_formula) {
                        without_formulas.extend(members.into_iter().filter(|m| !m.is_formula()));
                    }
                    continue;
                }
                // Where the search gives up, the new graph is judged in its turn.
                Some(Outcome::Undecided) | None => {}
            }
            members.into_iter().for_each(|member| self.pass_on(member));
        }
        if !without_formulas.is_empty() {
            self.follow(&without_formulas);
        }
    }

    fn pass_on(&mut self, source: Source) {
        match source {
            Source::Graph(need) if need.cause.is_claim() => self.passed_on.push(need.clone()),
            Source::Computed(name) if self.fixed.contains_key(&name.symbol) => {
                let condition = source.condition();
                self.passed_on.push(Need { condition, cause: Cause::Inherited, place: None });
            }
            _ => {}
        }
    }
}

fn fault(culprits: &[Source]) -> Option<Diagnostic> {
    let needs = || culprits.iter().filter_map(Source::need);
    // Only checking the new graph can tell whether such a need still applies.
    if needs().any(|need| matches!(need.cause, Cause::Doubtful(_))) {
        return None;
    }
    let given = culprits.iter().filter_map(|source| match source {
        Source::Given(name, size) => Some(format!("{} = {size}", Quoted(name.symbol.name()))),
        _ => None,
    });
    let message = format!("no valid sizes have {}", Vec::from_iter(given).join(" and "));
    // A name that reads as a formula might be only a name.
    let is_warning = culprits.iter().any(Source::is_formula);
    let code = if is_warning { Code::SizeLimit } else { Code::InvalidSize };
    Some(needs().map(stated).fold(Diagnostic::new(code, message), Diagnostic::note))
}

/// The conditions in words. A name that is a formula is spelt out, so that it says what it means.
pub(crate) fn conditions(symbols: &Symbols) -> Vec<String> {
    let (mut names, mut conditions) = (Vec::new(), Vec::new());
    for Need { condition, cause, .. } in &symbols.needs.list {
        if let Cause::Formula(symbol) = cause
            && let Some(formula) = symbols.formula(symbol)
        {
            conditions.push(Condition::at_most(formula, &Size::Fixed(symbol.bounds().most)));
            let first_use = symbols.find(symbol.name()).and_then(|name| name.first_use);
            if let Some((Role::Input, _)) = first_use {
                names.push(format!("the size named {} is {formula}", Quoted(symbol.name())));
            }
        } else if !condition.is_opaque() {
            conditions.push(condition.substitute(&|symbol| symbols.formula(symbol).cloned()));
        }
    }
    names.extend(summary(&Vec::from_iter(conditions.iter().map(Condition::normalized))));
    names
}
