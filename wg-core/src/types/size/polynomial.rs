//! The normal form of a dynamic size.

use std::sync::Arc;

use super::symbol::digest;
use super::{Bounds, Size, Symbol};

/// Atoms in one size, nested ones included, past which it becomes opaque.
const MAX_WEIGHT: usize = 32;
/// Small enough that the product of two never overflows.
const MAX_FACTOR: u128 = 1 << 62;

/// A constant plus at least one term. Terms are sorted, distinct and never zero.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Polynomial {
    pub(super) terms: Vec<Term>,
    pub(super) constant: i128,
    pub(super) bounds: Bounds,
    weight: usize,
}

/// A factor times sorted atoms.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::types) struct Term {
    pub atoms: Vec<Atom>,
    pub factor: i128,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::types) enum Atom {
    Symbol(Symbol),
    /// A size divided by a number and rounded down.
    Floor(Size, i128),
    /// The largest of two or more sizes.
    Largest(Vec<Size>),
    /// A size that may be anything, as a `_` in the type of an unknown operator's result.
    Unknown(Symbol),
    /// A formula past the cap, known only by an identity and its bounds.
    Opaque(u64, Bounds),
}

/// Gives the range that each symbol is to have.
pub(in crate::types) type Ranges<'a> = &'a dyn Fn(&Symbol) -> Bounds;

/// Gives what stands in place of a symbol, if anything does.
pub(crate) type Values<'a> = &'a dyn Fn(&Symbol) -> Option<Size>;

impl Atom {
    fn inner_sizes(&self) -> &[Size] {
        match self {
            Self::Floor(size, _) => std::slice::from_ref(size),
            Self::Largest(sizes) => sizes,
            Self::Symbol(_) | Self::Unknown(_) | Self::Opaque(..) => &[],
        }
    }

    fn weight(&self) -> usize {
        1 + self.inner_sizes().iter().map(Size::weight).sum::<usize>()
    }

    fn substitute(&self, value: Values) -> Size {
        match self {
            Self::Symbol(symbol) | Self::Unknown(symbol) => {
                value(symbol).unwrap_or_else(|| self.clone().into())
            }
            Self::Floor(size, divisor) => size.substitute(value).floor_div(*divisor),
            Self::Largest(sizes) => (sizes.iter().map(|size| size.substitute(value)))
                .reduce(|a, b| match (a.bounds(), b.bounds()) {
                    (low, high) if low.most <= high.least => b,
                    (high, low) if low.most <= high.least => a,
                    _ => a.larger(&b),
                })
                .unwrap_or(Size::ONE),
            Self::Opaque(..) => self.clone().into(),
        }
    }

    pub(in crate::types) fn bounds_within(&self, ranges: Ranges) -> Bounds {
        match self {
            Self::Symbol(symbol) | Self::Unknown(symbol) => ranges(symbol),
            Self::Floor(size, divisor) => size.bounds_within(ranges).floor_div(*divisor),
            Self::Largest(sizes) => (sizes.iter().map(|size| size.bounds_within(ranges)))
                .fold(Bounds::exactly(i128::MIN), Bounds::larger),
            Self::Opaque(_, bounds) => *bounds,
        }
    }
}

fn bounds_of(terms: &[Term], constant: i128, ranges: Ranges) -> Bounds {
    let mut total = Bounds::exactly(constant);
    for term in terms {
        let mut product = Bounds::exactly(term.factor);
        for atom in &term.atoms {
            product = product.times(atom.bounds_within(ranges));
        }
        total = total.plus(product);
    }
    total
}

impl From<Atom> for Size {
    fn from(atom: Atom) -> Self {
        let (atoms, factor) = (vec![atom], 1);
        Self::from_terms(vec![Term { atoms, factor }], 0)
    }
}

impl Size {
    pub(in crate::types) fn from_terms(mut terms: Vec<Term>, constant: i128) -> Self {
        wg_runtime::sort(&mut terms);
        terms.dedup_by(|later, earlier| {
            let is_alike = later.atoms == earlier.atoms;
            if is_alike {
                earlier.factor = earlier.factor.saturating_add(later.factor);
            }
            is_alike
        });
        terms.retain(|term| term.factor != 0);
        if terms.is_empty() {
            return Self::Fixed(constant);
        }
        let bounds = bounds_of(&terms, constant, &Symbol::bounds);
        let weight = terms.iter().flat_map(|t| &t.atoms).map(Atom::weight).sum();
        let mut numbers = terms.iter().map(|term| term.factor).chain([constant]);
        if weight > MAX_WEIGHT || numbers.any(|number| number.unsigned_abs() > MAX_FACTOR) {
            return Atom::Opaque(digest((terms, constant)), bounds).into();
        }
        Self::Dynamic(Arc::new(Polynomial { terms, constant, bounds, weight }))
    }

    /// The quotient, if it is plain that there is no remainder.
    pub(crate) fn divided_exactly(&self, divisor: &Self) -> Option<Self> {
        let first = divisor.parts().0.first()?;
        let divide = |term: &Term| {
            let mut atoms = term.atoms.clone();
            for atom in &first.atoms {
                atoms.remove(atoms.iter().position(|own| own == atom)?);
            }
            Some(Term { atoms, factor: term.factor / first.factor })
        };
        let (numbers, terms): (Vec<_>, _) =
            self.parts().0.iter().filter_map(divide).partition(|term| term.atoms.is_empty());
        let quotient = Self::from_terms(terms, numbers.first().map_or(0, |term| term.factor));
        (&quotient * divisor == *self).then_some(quotient)
    }

    pub(in crate::types) fn parts(&self) -> (&[Term], i128) {
        match self {
            Self::Fixed(size) => (&[], *size),
            Self::Dynamic(polynomial) => (&polynomial.terms, polynomial.constant),
        }
    }

    pub(in crate::types) fn as_atom(&self) -> Option<&Atom> {
        match self.parts() {
            ([Term { atoms, factor: 1 }], 0) if atoms.len() == 1 => atoms.first(),
            _ => None,
        }
    }

    pub(in crate::types) fn bounds_within(&self, ranges: Ranges) -> Bounds {
        let (terms, constant) = self.parts();
        bounds_of(terms, constant, ranges)
    }

    /// How many atoms the size has, as a measure of the work that it takes.
    pub(in crate::types) fn weight(&self) -> usize {
        match self {
            Self::Fixed(_) => 1,
            Self::Dynamic(polynomial) => polynomial.weight,
        }
    }

    pub(crate) fn substitute(&self, value: Values) -> Self {
        let mut changes = false;
        self.visit_symbols(&mut |symbol| changes = changes || value(symbol).is_some());
        if !changes {
            return self.clone();
        }
        let (terms, constant) = self.parts();
        terms.iter().fold(Self::Fixed(constant), |total, term| {
            let factors = term.atoms.iter().map(|atom| atom.substitute(value));
            total + &factors.fold(Self::Fixed(term.factor), |all, factor| all * &factor)
        })
    }

    /// Divides by the atoms that every term has and that `can_go`: `n * m - 8 * n` gives `m - 8`.
    pub(in crate::types) fn without_common_atoms(&self, can_go: &dyn Fn(&Atom) -> bool) -> Self {
        let (terms @ [_, _, ..], 0) = self.parts() else {
            return self.clone();
        };
        let mut terms = terms.to_vec();
        let candidates = terms.first().map(|term| term.atoms.clone());
        for atom in candidates.into_iter().flatten().filter(can_go) {
            let find = |term: &Term| term.atoms.iter().position(|other| *other == atom);
            if let Some(places) = terms.iter().map(find).collect::<Option<Vec<_>>>() {
                for (term, place) in terms.iter_mut().zip(places) {
                    term.atoms.remove(place);
                }
            }
        }
        let (numbers, terms): (Vec<_>, _) = terms.into_iter().partition(|t| t.atoms.is_empty());
        Self::from_terms(terms, numbers.iter().map(|term| term.factor).sum())
    }

    /// Calls `found` on every use of a symbol.
    pub(crate) fn visit_symbols<'a>(&'a self, found: &mut dyn FnMut(&'a Symbol)) {
        self.visit(&mut |atom| {
            if let Atom::Symbol(symbol) | Atom::Unknown(symbol) = atom {
                found(symbol);
            }
        });
    }

    /// Calls `found` on every atom, nested ones included.
    pub(in crate::types) fn visit<'a>(&'a self, found: &mut dyn FnMut(&'a Atom)) {
        for atom in self.parts().0.iter().flat_map(|term| &term.atoms) {
            found(atom);
            atom.inner_sizes().iter().for_each(|size| size.visit(found));
        }
    }
}

fn scaled(terms: &[Term], by: i128) -> impl Iterator<Item = Term> {
    terms
        .iter()
        .map(move |term| Term { atoms: term.atoms.clone(), factor: term.factor.saturating_mul(by) })
}

pub(super) fn sum(a: &Size, b: &Size) -> Size {
    if let (Size::Fixed(0), other) | (other, Size::Fixed(0)) = (a, b) {
        return other.clone();
    }
    let ((a_terms, a), (b_terms, b)) = (a.parts(), b.parts());
    Size::from_terms([a_terms, b_terms].concat(), a.saturating_add(b))
}

pub(super) fn difference(a: &Size, b: &Size) -> Size {
    let ((a_terms, a), (b_terms, b)) = (a.parts(), b.parts());
    let terms = scaled(a_terms, 1).chain(scaled(b_terms, -1));
    Size::from_terms(terms.collect(), a.saturating_sub(b))
}

pub(super) fn product(a: &Size, b: &Size) -> Size {
    if let (Size::Fixed(1), other) | (other, Size::Fixed(1)) = (a, b) {
        return other.clone();
    }
    let ((a_terms, a), (b_terms, b)) = (a.parts(), b.parts());
    let mut terms: Vec<_> = scaled(a_terms, b).chain(scaled(b_terms, a)).collect();
    for left in a_terms {
        for mut term in scaled(b_terms, left.factor) {
            term.atoms.extend_from_slice(&left.atoms);
            wg_runtime::sort(&mut term.atoms);
            terms.push(term);
        }
    }
    Size::from_terms(terms, a.saturating_mul(b))
}

pub(in crate::types) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Polynomial {
    /// Takes out what divides evenly, and leaves the rest in one `Floor` in lowest terms.
    pub(super) fn floor_div(&self, divisor: i128) -> Size {
        let map = |change: &dyn Fn(i128) -> i128| {
            let terms = self
                .terms
                .iter()
                .map(|term| Term { atoms: term.atoms.clone(), factor: change(term.factor) });
            Size::from_terms(terms.collect(), change(self.constant))
        };
        let whole = map(&|number| number.div_euclid(divisor));
        let common = (self.terms.iter()).fold(divisor, |all, term| gcd(all, term.factor));
        let rest = map(&|number| number.rem_euclid(divisor) / common);
        let divisor = divisor / common;
        let rounded = match rest.parts() {
            ([], _) => Size::Fixed(0),
            // (a / b + c) / d is (a + b * c) / (b * d).
            ([Term { atoms, factor: 1 }], offset) => match &atoms[..] {
                [Atom::Floor(inner, first)] if first.saturating_mul(divisor) < 1 << 62 => {
                    (inner + first * offset).floor_div(first * divisor)
                }
                _ => Atom::Floor(rest, divisor).into(),
            },
            _ => Atom::Floor(rest, divisor).into(),
        };
        whole + &rounded
    }
}
