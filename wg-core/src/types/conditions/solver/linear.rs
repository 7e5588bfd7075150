//! Refutes inequalities that contradict each other, as `n < m` and `m < n` do.
//!
//! Intervals would go through every size to see that. This is Fourier-Motzkin elimination, with each
//! product of atoms taken for an unknown of its own.

use super::case::Case;
use super::{Fuel, REWRITING, Stop, index};
use crate::types::conditions::Condition;
use crate::types::conditions::condition::not_negative;
use crate::types::size::polynomial::{Atom, Term};
use crate::types::size::{Size, Symbol};

/// Each step can square the number of inequalities.
const MAX_ROWS: usize = 64;

pub(super) fn refute(case: &Case, fuel: &mut Fuel) -> Result<(), Stop> {
    // Each row is at least 0.
    let mut rows = Vec::new();
    for condition in &case.conditions {
        match condition {
            Condition::NotNegative(size) => rows.push(size.clone()),
            Condition::Zero(size) => rows.extend([size.clone(), size * -1]),
            _ => {}
        }
    }
    rows.retain(|row| row.parts().0.len() > 1);
    if rows.len() > MAX_ROWS {
        return Ok(());
    }
    rows.extend(atom_rows(&rows));
    let ranges = |variable: &Symbol| case.ranges[index(variable)];
    while let Some(Term { atoms, .. }) = rows.last().and_then(|row| row.parts().0.last()).cloned() {
        let factor = |row: &Size| {
            row.parts().0.iter().find(|term| term.atoms == atoms).map_or(0, |term| term.factor)
        };
        let (with, mut without): (Vec<_>, Vec<_>) = rows.into_iter().partition(|r| factor(r) != 0);
        let (lower, upper): (Vec<_>, Vec<_>) = with.iter().partition(|row| factor(row) > 0);
        if without.len() + lower.len() * upper.len() > MAX_ROWS {
            return Ok(());
        }
        for (a, b) in lower.iter().flat_map(|a| upper.iter().map(move |b| (*a, *b))) {
            fuel.spend(REWRITING * (a.weight() + b.weight()))?;
            let sum = not_negative(&(a * -factor(b) + &(b * factor(a))));
            match (sum.truth(&ranges), sum) {
                (Some(false), _) => return Err(Stop::Refuted),
                (None, Condition::NotNegative(row)) if !without.contains(&row) => without.push(row),
                _ => {}
            }
        }
        rows = without;
    }
    Ok(())
}

/// What ties an atom to its parts: `n - 4 * (n / 4)` is from 0 to 3, and `m | n` is at least `m`.
fn atom_rows(rows: &[Size]) -> Vec<Size> {
    let mut added = Vec::new();
    for row in rows {
        row.visit(&mut |atom| match atom {
            Atom::Floor(inner, divisor) => {
                let remainder = inner - &(Size::from(atom.clone()) * *divisor);
                added.extend([Size::Fixed(divisor - 1) - &remainder, remainder]);
            }
            Atom::Largest(sizes) => {
                added.extend(sizes.iter().map(|s| Size::from(atom.clone()) - s))
            }
            _ => {}
        });
    }
    wg_runtime::sort(&mut added);
    added.dedup();
    added
}
