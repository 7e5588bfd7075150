//! One demand on dynamic sizes, in a normal form: most ways to say the same thing are `==`.

use std::sync::Arc;

use wg_runtime::model::Operation;

use crate::diagnostic::limits::MAX_SIZE;
use crate::types::size::polynomial::{Atom, Ranges, Term, Values, gcd};
use crate::types::size::{Bounds, Size, Symbol};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Zero(Size),
    NotNegative(Size),
    /// The first is a multiple of the second.
    Multiple(Size, Size),
    /// A tensor of this shape is within the element limit.
    Fits(Arc<[Size]>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
}

impl Condition {
    pub(crate) const ALWAYS: Self = Self::All(Vec::new());
    pub(crate) const NEVER: Self = Self::Any(Vec::new());

    pub(crate) fn equal(a: &Size, b: &Size) -> Self {
        Self::Zero(a - b)
    }

    pub(crate) fn at_most(small: &Size, large: &Size) -> Self {
        Self::NotNegative(large - small)
    }

    pub(crate) fn differ(a: &Size, b: &Size) -> Self {
        Self::Any(vec![Self::at_most(&(a + 1), b), Self::at_most(&(b + 1), a)])
    }

    /// Calls `found` on each size that the condition is made of.
    pub(super) fn visit<'a>(&'a self, found: &mut dyn FnMut(&'a Size)) {
        match self {
            Self::Zero(size) | Self::NotNegative(size) => found(size),
            Self::Multiple(whole, part) => [whole, part].into_iter().for_each(found),
            Self::Fits(shape) => shape.iter().for_each(found),
            Self::Any(parts) | Self::All(parts) => parts.iter().for_each(|part| part.visit(found)),
        }
    }

    pub(crate) fn symbols(&self) -> Vec<&Symbol> {
        let mut symbols = Vec::new();
        self.visit(&mut |size| size.visit_symbols(&mut |symbol| symbols.push(symbol)));
        wg_runtime::sort(&mut symbols);
        symbols.dedup();
        symbols
    }

    pub(super) fn weight(&self) -> usize {
        let mut weight = 1;
        self.visit(&mut |size| weight += size.weight());
        weight
    }

    /// Whether it involves a formula past the cap, so that no sizes can be shown to meet it.
    pub(crate) fn is_inexact(&self) -> bool {
        let mut found = false;
        self.visit(&mut |size| size.visit(&mut |atom| found |= matches!(atom, Atom::Opaque(..))));
        found
    }

    /// Whether it involves a size that has no formula.
    pub(crate) fn is_opaque(&self) -> bool {
        let mut found = false;
        self.visit(&mut |size| found |= size.is_opaque());
        found
    }

    /// Whether it only adds multiples of symbols, or else rounds some size down.
    pub(in crate::types) fn is_sum_or_rounded(&self) -> bool {
        let (mut is_sum, mut rounds) = (true, false);
        self.visit(&mut |size| {
            is_sum &= size.parts().0.iter().all(|term| matches!(term.atoms[..], [Atom::Symbol(_)]));
            size.visit(&mut |atom| rounds |= matches!(atom, Atom::Floor(..)));
        });
        is_sum || rounds
    }

    /// Whether it holds sizes under a static one, as the length of a table does.
    pub(crate) fn is_ceiling(&self) -> bool {
        let all_terms =
            |size: &Size, sign| size.parts().0.iter().all(|t| t.factor.signum() == sign);
        match self {
            Self::Zero(size) => all_terms(size, 1) || all_terms(size, -1),
            Self::NotNegative(size) => all_terms(size, -1),
            Self::Multiple(whole, part) => whole.fixed().is_some_and(|n| n < part.bounds().most),
            Self::Fits(_) => false,
            Self::Any(parts) => parts.iter().all(Self::is_ceiling),
            Self::All(parts) => parts.iter().any(Self::is_ceiling),
        }
    }

    pub(crate) fn substitute(&self, value: Values) -> Self {
        let each = |parts: &[Self]| parts.iter().map(|part| part.substitute(value)).collect();
        match self {
            Self::Zero(size) => Self::Zero(size.substitute(value)),
            Self::NotNegative(size) => Self::NotNegative(size.substitute(value)),
            Self::Multiple(a, b) => Self::Multiple(a.substitute(value), b.substitute(value)),
            Self::Fits(shape) => Self::Fits(shape.iter().map(|s| s.substitute(value)).collect()),
            Self::Any(parts) => Self::Any(each(parts)),
            Self::All(parts) => Self::All(each(parts)),
        }
    }

    /// `Some` if intervals show that it holds at all sizes within `ranges`, or at none.
    pub(super) fn truth(&self, ranges: Ranges) -> Option<bool> {
        let decide = |always: bool, never: bool| (always || never).then_some(!never);
        match self {
            Self::Zero(size) => {
                let Bounds { least, most } = size.bounds_within(ranges);
                decide(least == most, least > 0 || most < 0)
            }
            Self::NotNegative(size) => {
                let Bounds { least, most } = size.bounds_within(ranges);
                decide(least >= 0, most < 0)
            }
            Self::Multiple(whole, part) => {
                let (whole, part) = (whole.bounds_within(ranges), part.bounds_within(ranges));
                let is_bounded = whole.least > i128::MIN && whole.most < i128::MAX;
                if part.least < part.most || part.least < 1 || !is_bounded {
                    return decide(
                        false,
                        part.most < 1 || whole.least > 0 && whole.most < part.least,
                    );
                }
                let past_a_multiple = whole.most.rem_euclid(part.least);
                let span = whole.most.saturating_sub(whole.least);
                decide(span == 0 || part.least == 1, past_a_multiple > span)
            }
            Self::Fits(shape) => {
                let (mut least, mut most) = (1_i128, 1_i128);
                for size in shape.iter().map(|size| size.bounds_within(ranges)) {
                    least = least.saturating_mul(size.least.max(1));
                    most = most.saturating_mul(size.most.max(1));
                }
                decide(most <= MAX_SIZE, least > MAX_SIZE)
            }
            Self::Any(parts) | Self::All(parts) => {
                let decisive = matches!(self, Self::Any(_));
                let mut is_open = false;
                for part in parts {
                    match part.truth(ranges) {
                        Some(truth) if truth == decisive => return Some(decisive),
                        truth => is_open |= truth.is_none(),
                    }
                }
                (!is_open).then_some(!decisive)
            }
        }
    }

    pub(crate) fn holds_at(&self, value: &dyn Fn(&Symbol) -> i128) -> bool {
        self.truth(&|symbol| Bounds::exactly(value(symbol))) == Some(true)
    }

    /// As [`Size::store`].
    pub(crate) fn store(&self, chosen: &[Symbol], out: &mut Vec<i128>) -> Option<()> {
        let (operation, sizes, parts): (_, &[Size], &[Self]) = match self {
            Self::Zero(size) => (Operation::IsZero, std::slice::from_ref(size), &[]),
            Self::NotNegative(size) => (Operation::IsNotNegative, std::slice::from_ref(size), &[]),
            Self::Multiple(whole, part) => {
                (Operation::IsMultiple, &[whole.clone(), part.clone()], &[])
            }
            Self::Fits(shape) => (Operation::Fits, shape, &[]),
            Self::Any(parts) => (Operation::Any, &[], parts),
            Self::All(parts) => (Operation::All, &[], parts),
        };
        out.extend([operation as i128, (sizes.len() + parts.len()) as i128]);
        sizes.iter().try_for_each(|size| size.store(chosen, out))?;
        parts.iter().try_for_each(|part| part.store(chosen, out))
    }

    pub(crate) fn normalized(&self) -> Self {
        self.simplified(&Symbol::bounds)
    }

    /// The normal form of a condition that says the same within `ranges`.
    pub(super) fn simplified(&self, ranges: Ranges) -> Self {
        let simpler = match self {
            Self::Zero(size) => zero(&without_common_atoms(size, ranges)),
            Self::NotNegative(size) => not_negative(&without_common_atoms(size, ranges)),
            Self::Multiple(whole, part) => multiple(whole, part),
            Self::Fits(_) => self.clone(),
            Self::Any(parts) => return joined(parts, ranges, Self::Any, Self::ALWAYS),
            Self::All(parts) => return joined(parts, ranges, Self::All, Self::NEVER),
        };
        match simpler.truth(ranges) {
            Some(true) => Self::ALWAYS,
            Some(false) => Self::NEVER,
            None => simpler,
        }
    }
}

/// One part that is `decisive` decides the whole.
fn joined(
    parts: &[Condition],
    ranges: Ranges,
    join: fn(Vec<Condition>) -> Condition,
    decisive: Condition,
) -> Condition {
    let mut open = Vec::new();
    for part in parts.iter().map(|part| part.simplified(ranges)) {
        if part == decisive {
            return decisive;
        }
        if part != join(Vec::new()) && open.last() != Some(&part) {
            open.push(part);
        }
    }
    if open.len() == 1 { open.remove(0) } else { join(open) }
}

/// `n * m - 8 * n` has the sign of `m - 8`, since `n` is positive.
fn without_common_atoms(size: &Size, ranges: Ranges) -> Size {
    size.without_common_atoms(&|atom| atom.bounds_within(ranges).least > 0)
}

/// What divides each factor of the size's terms, and `number`.
fn common_factor(size: &Size, number: i128) -> i128 {
    size.parts().0.iter().fold(number, |all, term| gcd(all, term.factor)).max(1)
}

fn zero(size: &Size) -> Condition {
    let (common, (terms, constant)) = (common_factor(size, 0), size.parts());
    if constant % common != 0 {
        return Condition::NEVER;
    }
    let sign = terms.first().map_or(1, |term| term.factor.signum());
    let size = size.floor_div(common) * sign;
    // `n = 2 * (n / 2)` says that `n` is even.
    for Term { atoms, factor } in size.parts().0 {
        if let [Atom::Floor(inner, divisor)] = &atoms[..]
            && factor.abs() == *divisor
            && let Size::Fixed(left) =
                inner.floor_div(*divisor) * *divisor - inner - &(&size * factor.signum())
        {
            // The remainder of `inner` is `-left`.
            return match (0..*divisor).contains(&-left) {
                true => multiple(&(inner + left), &Size::Fixed(*divisor)),
                false => Condition::NEVER,
            };
        }
    }
    Condition::Zero(size)
}

pub(super) fn not_negative(size: &Size) -> Condition {
    let size = size.floor_div(common_factor(size, 0));
    // `n / 4 >= 2` is `n >= 8`, and `n / 4 <= 2` is `n <= 11`.
    if let ([Term { atoms, factor }], constant) = size.parts()
        && let [Atom::Floor(inner, divisor)] = &atoms[..]
    {
        let rounding = if *factor > 0 { 0 } else { divisor - 1 };
        return not_negative(&(inner * *factor + (constant * divisor + rounding)));
    }
    Condition::NotNegative(size)
}

fn multiple(whole: &Size, part: &Size) -> Condition {
    let &Size::Fixed(divisor @ 1..) = part else {
        let times = match (whole.parts().0, part.parts().0) {
            ([a, ..], [b, ..]) => a.factor / b.factor,
            _ => 0,
        };
        let is_evident = part.bounds().least > 0 && part * times == *whole;
        let condition = Condition::Multiple(whole.clone(), part.clone());
        return if is_evident { Condition::ALWAYS } else { condition };
    };
    let (terms, constant) = whole.parts();
    let common = common_factor(whole, divisor);
    if constant % common != 0 {
        return Condition::NEVER;
    }
    let reduce = |number: i128| number.rem_euclid(divisor) / common;
    let terms = terms.iter().map(|t| Term { atoms: t.atoms.clone(), factor: reduce(t.factor) });
    let whole = Size::from_terms(terms.collect(), reduce(constant));
    Condition::Multiple(whole, Size::Fixed(divisor / common))
}
