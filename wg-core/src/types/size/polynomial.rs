//! The normal form of a dynamic size.

use std::sync::Arc;

use super::{Bounds, Size};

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
pub(super) struct Term {
    pub atoms: Vec<Atom>,
    pub factor: i128,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Atom {
    Symbol(Symbol),
    /// A size divided by a number and rounded down.
    Floor(Size, i128),
    /// The largest of two or more sizes.
    Largest(Vec<Size>),
    /// A size known only by an identity and its bounds.
    Opaque(u64, Bounds),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Symbol {
    pub name: Arc<str>,
    pub max: u32,
}

impl Symbol {
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(1, self.max.into())
    }
}

/// Gives the range that each symbol is to have.
type Ranges<'a> = &'a dyn Fn(&Symbol) -> Bounds;

impl Atom {
    fn inner_sizes(&self) -> &[Size] {
        match self {
            Self::Floor(size, _) => std::slice::from_ref(size),
            Self::Largest(sizes) => sizes,
            Self::Symbol(_) | Self::Opaque(..) => &[],
        }
    }

    fn weight(&self) -> usize {
        let inner = self.inner_sizes().iter().map(|size| match size {
            Size::Fixed(_) => 1,
            Size::Dynamic(polynomial) => polynomial.weight,
        });
        1 + inner.sum::<usize>()
    }

    fn bounds_within(&self, ranges: Ranges) -> Bounds {
        match self {
            Self::Symbol(symbol) => ranges(symbol),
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
    pub(super) fn from_terms(mut terms: Vec<Term>, constant: i128) -> Self {
        terms.sort();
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
            return Self::opaque((terms, constant), bounds);
        }
        Self::Dynamic(Arc::new(Polynomial { terms, constant, bounds, weight }))
    }

    pub(super) fn parts(&self) -> (&[Term], i128) {
        match self {
            Self::Fixed(size) => (&[], *size),
            Self::Dynamic(polynomial) => (&polynomial.terms, polynomial.constant),
        }
    }

    pub(super) fn as_atom(&self) -> Option<&Atom> {
        match self.parts() {
            ([Term { atoms, factor: 1 }], 0) if atoms.len() == 1 => atoms.first(),
            _ => None,
        }
    }

    pub(super) fn bounds_within(&self, ranges: Ranges) -> Bounds {
        let (terms, constant) = self.parts();
        bounds_of(terms, constant, ranges)
    }

    /// Calls `found` on every atom, nested ones included.
    pub(super) fn visit<'a>(&'a self, found: &mut dyn FnMut(&'a Atom)) {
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
    let ((a_terms, a), (b_terms, b)) = (a.parts(), b.parts());
    Size::from_terms([a_terms, b_terms].concat(), a.saturating_add(b))
}

pub(super) fn difference(a: &Size, b: &Size) -> Size {
    let ((a_terms, a), (b_terms, b)) = (a.parts(), b.parts());
    let terms = scaled(a_terms, 1).chain(scaled(b_terms, -1));
    Size::from_terms(terms.collect(), a.saturating_sub(b))
}

pub(super) fn product(a: &Size, b: &Size) -> Size {
    let ((a_terms, a), (b_terms, b)) = (a.parts(), b.parts());
    let mut terms: Vec<_> = scaled(a_terms, b).chain(scaled(b_terms, a)).collect();
    for left in a_terms {
        for mut term in scaled(b_terms, left.factor) {
            term.atoms.extend_from_slice(&left.atoms);
            term.atoms.sort();
            terms.push(term);
        }
    }
    Size::from_terms(terms, a.saturating_mul(b))
}

pub(super) fn gcd(a: i128, b: i128) -> i128 {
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
