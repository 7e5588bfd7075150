//! What follows from choosing some sizes, and what a caller must keep to when choosing.

use std::collections::HashMap;

use super::wording::stated;
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::types::conditions::{Fuel, Group, Outcome, summary};
use crate::types::{Cause, Condition, Need, Role, Size, Symbol, Symbols};

pub(crate) struct Choice {
    /// The symbols that were chosen, or that now have only one value.
    pub values: HashMap<Symbol, i128>,
    /// An error for each set of conditions that the choice breaks.
    pub broken: Vec<Diagnostic>,
}

pub(crate) fn choose(symbols: &Symbols, chosen: &[(Size, u32)]) -> Choice {
    let equations = chosen.iter().map(|(size, value)| Condition::equal(size, &Size::from(*value)));
    let equations = Vec::from_iter(equations);
    let needs = Vec::from_iter(symbols.needs.list.iter().filter(|n| !n.condition.is_inexact()));
    let all = Vec::from_iter(equations.iter().chain(needs.iter().map(|need| &need.condition)));
    let fuel = &mut Fuel::for_conditions(all.iter().copied());
    let named =
        chosen.iter().filter_map(|(size, n)| Some((size.as_symbol()?.clone(), (*n).into())));
    let mut choice = Choice { values: named.collect(), broken: Vec::new() };
    for mut group in Group::split(&all).into_iter().filter(|g| g.members[0] < equations.len()) {
        match group.judge(fuel) {
            Outcome::Met => {
                let pinned = group.pinned(fuel).into_iter();
                choice.values.extend(pinned.map(|(v, value)| (group.symbols[v].clone(), value)));
            }
            Outcome::Impossible => {
                let (mut sizes, mut reasons) = (Vec::new(), Vec::new());
                for culprit in group.culprits(Condition::ALWAYS, fuel).into_iter().rev() {
                    match (chosen.get(group.members[culprit]), group.members[culprit]) {
                        (Some((size, value)), _) => sizes.push(format!("`{size}` = {value}")),
                        (None, member) => reasons.push(needs[member - equations.len()]),
                    }
                }
                // Only checking the new graph can tell whether a doubtful need still applies.
                if !reasons.iter().any(|need| matches!(need.cause, Cause::Doubtful(_))) {
                    choice.broken.push(refusal(&sizes, &reasons));
                }
            }
            // The new graph is judged in its turn, and says so if that is still open.
            Outcome::Undecided => {}
        }
    }
    choice
}

fn refusal(sizes: &[String], reasons: &[&Need]) -> Diagnostic {
    let message = format!("no sizes within their maxima give {}", sizes.join(" and "));
    reasons
        .iter()
        .map(|need| stated(need))
        .fold(Diagnostic::new(Code::InvalidSize, message), Diagnostic::note)
}

/// The conditions in words. A name that is a formula is spelt out, so that it says what it means.
pub(crate) fn conditions(symbols: &Symbols) -> Vec<String> {
    let (mut names, mut conditions) = (Vec::new(), Vec::new());
    for Need { condition, cause, .. } in &symbols.needs.list {
        if let Cause::Formula(symbol) = cause {
            let formula = symbols.resolve(&Size::from(symbol));
            conditions.push(Condition::at_most(&formula, &Size::Fixed(symbol.bounds().most)));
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
