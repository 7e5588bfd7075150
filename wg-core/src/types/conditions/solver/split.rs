//! Divides a case that is still open into smaller ones, the most promising first.

use std::collections::BTreeMap;

use super::case::Case;
use super::{Fuel, REWRITING, Stop, Tactic, holds_at, index, linear};
use crate::types::conditions::Condition;
use crate::types::size::polynomial::Atom;
use crate::types::size::{Bounds, Size};

/// Past these, there are too many remainders to go through.
const MAX_DIVISOR: i128 = 1 << 16;
const MAX_PRIME: i128 = 64;

/// Works on the simplest condition that fails at `tried`, so that sizes which have no part in the
/// trouble are left alone. Gives no case at all if there is nothing left to split.
pub(super) fn split(
    mut case: Case,
    tried: &[i128],
    tactic: Tactic,
    fuel: &mut Fuel,
) -> Result<Vec<Case>, Stop> {
    if std::mem::take(&mut case.is_rewritten) {
        linear::refute(&case, fuel)?;
    }
    fuel.spend(case.weight() * 4)?;
    let width = |&variable: &usize| case.ranges[variable].most - case.ranges[variable].least;
    let open_variables = |condition: &Condition| {
        Vec::from_iter(condition.symbols().into_iter().map(index).filter(|v| width(v) > 0))
    };
    let failing = case.conditions.iter().enumerate().filter(|(_, c)| !holds_at(c, tried));
    let Some((position, condition)) = failing.min_by_key(|(_, c)| open_variables(c).len()) else {
        return Ok(Vec::new());
    };
    if let Condition::Any(choices) = condition {
        fuel.spend(case.weight() * choices.len())?;
        let choose = |choice: &Condition| {
            let mut part = case.clone();
            (part.conditions[position], part.is_rewritten) = (choice.clone(), true);
            part
        };
        return Ok(choices.iter().map(choose).collect());
    }
    if tactic == Tactic::Remainders
        && let Some((variable, prime)) = divided(condition).find(|(v, prime)| width(v) > *prime)
    {
        fuel.spend(case.weight() * REWRITING * prime as usize)?;
        return Ok((0..prime).map(|left| with_remainder(&case, variable, prime, left)).collect());
    }
    let Some(variable) = open_variables(condition).into_iter().max_by_key(width) else {
        return Ok(Vec::new());
    };
    // A variable with one value drops out, which often leaves an equation that can be solved.
    let Bounds { least, most } = case.ranges[variable];
    let middle = least.midpoint(most);
    let parts = [(least, least), (least + 1, middle), (middle + 1, most)];
    let within = |(least, most)| {
        let mut part = case.clone();
        part.ranges[variable] = Bounds::new(least, most);
        part
    };
    Ok(parts.into_iter().filter(|(least, most)| least <= most).map(within).collect())
}

/// The variables that the condition divides by a number, each with a prime factor of that number.
fn divided(condition: &Condition) -> impl Iterator<Item = (usize, i128)> {
    let mut found = Vec::new();
    let mut note = |size: &Size, divisor: i128| {
        let prime = (2..MAX_PRIME).find(|prime| divisor <= MAX_DIVISOR && divisor % prime == 0);
        let Some(prime) = prime else { return };
        // The remainder says nothing of a term that the prime divides already.
        let terms = size.parts().0.iter().filter(|term| term.factor % prime != 0);
        for atom in terms.flat_map(|term| &term.atoms) {
            if let Atom::Symbol(variable) = atom {
                found.push((index(variable), prime));
            }
        }
    };
    if let Condition::Multiple(whole, Size::Fixed(divisor)) = condition {
        note(whole, *divisor);
    }
    condition.visit(&mut |size| {
        size.visit(&mut |atom| {
            if let Atom::Floor(inner, divisor) = atom {
                note(inner, *divisor);
            }
        })
    });
    found.into_iter()
}

/// The case in which `variable` is `divisor * quotient + remainder`, for a new variable `quotient`.
fn with_remainder(case: &Case, variable: usize, divisor: i128, remainder: i128) -> Case {
    let mut part = case.clone();
    let Bounds { least, most } = case.ranges[variable];
    let quotients = Bounds::new(least - remainder + divisor - 1, most - remainder);
    let quotient = part.new_variable(quotients.floor_div(divisor));
    let mut sizes = BTreeMap::new();
    sizes.insert(variable, quotient * divisor + remainder);
    part.replace(sizes);
    part
}
