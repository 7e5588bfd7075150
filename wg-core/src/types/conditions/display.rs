//! Conditions as users read them: `total = past + seq`, `h is even`, `seq <= 512`.

use std::collections::HashSet;
use std::fmt;

use super::{Condition, Fuel, Group};
use crate::diagnostic::limits::MAX_SIZE;
use crate::diagnostic::list;
use crate::types::Size;

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Zero(size) => write_comparison(f, size, ["=", "="]),
            Self::NotNegative(size) => write_comparison(f, size, [">=", "<="]),
            Self::Multiple(whole, Size::Fixed(2)) => match whole.parts().1 {
                1 => write!(f, "{} is odd", whole - 1),
                _ => write!(f, "{whole} is even"),
            },
            Self::Multiple(whole @ Size::Fixed(_), part) => write!(f, "{part} divides {whole}"),
            Self::Multiple(whole, part) => write!(f, "{whole} is a multiple of {part}"),
            Self::Fits(shape) => write!(f, "{} has at most {MAX_SIZE} elements", list(&**shape)),
            Self::Any(parts) | Self::All(parts) => {
                let joint = if matches!(self, Self::Any(_)) { " or " } else { " and " };
                f.write_str(&Vec::from_iter(parts.iter().map(Self::to_string)).join(joint))
            }
        }
    }
}

/// Compares `size` with 0, without a minus sign between names, and the simpler side first.
fn write_comparison(f: &mut fmt::Formatter<'_>, size: &Size, signs: [&str; 2]) -> fmt::Result {
    let added = size.parts().0.iter().filter(|term| term.factor > 0);
    let larger = Size::from_terms(added.cloned().collect(), 0);
    let smaller = &larger - size;
    let constant = smaller.parts().1;
    let is_number = |side: &Size| matches!(side, Size::Fixed(_));
    let moves_left = is_number(&larger) || constant < 0 && !is_number(&smaller);
    let (larger, smaller) = match moves_left {
        true => (larger - constant, smaller - constant),
        false => (larger, smaller),
    };
    let complexity = |side: &Size| (is_number(side), side.weight(), side.as_atom().is_none());
    match complexity(&smaller) < complexity(&larger) {
        true => write!(f, "{smaller} {} {larger}", signs[1]),
        false => write!(f, "{larger} {} {smaller}", signs[0]),
    }
}

/// The conditions in words, each once, and without the inequalities that follow from the others.
pub(crate) fn summary(conditions: &[Condition]) -> Vec<String> {
    let mut seen = HashSet::from([Condition::ALWAYS]);
    let distinct = Vec::from_iter(conditions.iter().filter(|&c| seen.insert(c.clone())));
    let fuel = &mut Fuel::for_conditions(distinct.iter().copied());
    let groups = Group::split(&distinct).into_iter();
    let mut kept = Vec::from_iter(groups.flat_map(|group| group.essential_members(fuel)));
    wg_runtime::sort(&mut kept);
    kept.into_iter().map(|member| distinct[member].to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_read_as_a_person_would_write_them() {
        let [n, m, k] = &["n", "m", "k"].map(|name| Size::symbol(name, 4096));
        let number = Size::Fixed;
        let cases = [
            (Condition::equal(&((n + m) * 64), &(k * 64)), "k = m + n"),
            (Condition::equal(&(k * &(n + 1)), &(k * m)), "m = n + 1"),
            (Condition::equal(&(n.floor_div(2) * 2), n), "n is even"),
            (Condition::equal(&(n.ceil_div(2) * 2), &(n + 1)), "n is odd"),
            (Condition::Multiple(n * 6, number(8)), "3 * n is a multiple of 4"),
            (Condition::Multiple(number(256), n + 1), "n + 1 divides 256"),
            (Condition::at_most(&(n + 1), &number(512)), "n <= 511"),
            (Condition::at_most(&number(3), &n.ceil_div(2)), "n >= 5"),
            (Condition::at_most(&n.floor_div(4), &number(2)), "n <= 11"),
            (Condition::at_most(&(n + 2), m), "m >= n + 2"),
            (Condition::differ(n, &number(7)), "n <= 6 or n >= 8"),
        ];
        for (condition, text) in cases {
            assert_eq!(condition.normalized().to_string(), text);
        }
        let at_least = |least| Condition::at_most(&number(least), n);
        assert_eq!(summary(&[at_least(3), at_least(7), at_least(5)]), ["n >= 7"]);
    }
}
