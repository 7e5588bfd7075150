//! Sizes of axes: numbers, or small polynomials over dynamic sizes.
//!
//! Every size is kept in one normal form, so `==` compares meanings. Arithmetic never wraps: a
//! number saturates far above any valid size, and a polynomial past the cap becomes opaque.

mod bounds;
mod compare;
mod display;
mod formula;
pub(super) mod polynomial;
mod stored;
mod symbol;

use std::hash::Hash;
use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

pub(crate) use bounds::Bounds;
pub(crate) use compare::Verdict;
pub(super) use formula::is_word;
use polynomial::{Atom, Polynomial};
pub(crate) use symbol::Symbol;

use crate::diagnostic::limits::MAX_SIZE;
use crate::model::{Dimension, DynamicDimension};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Size {
    Fixed(i128),
    Dynamic(Arc<Polynomial>),
}

impl Size {
    pub(crate) const ONE: Self = Self::Fixed(1);

    /// A dynamic size from 1 to `max`.
    pub(crate) fn symbol(name: &str, max: u32) -> Self {
        Atom::Symbol(Symbol::named(name, max)).into()
    }

    /// A size about which nothing is known. Equal `identity`s give equal sizes.
    pub(crate) fn unknown(identity: impl Hash) -> Self {
        Atom::Unknown(Symbol::numbered(symbol::digest(identity), Bounds::new(1, MAX_SIZE))).into()
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        symbol::digest(self)
    }

    /// The number, if the size can have only one.
    pub(crate) fn fixed(&self) -> Option<i128> {
        let Bounds { least, most } = self.bounds();
        (least == most).then_some(least)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        match self {
            Self::Fixed(size) => Bounds::new(*size, *size),
            Self::Dynamic(polynomial) => polynomial.bounds,
        }
    }

    /// The largest that the size can be in a valid tensor.
    pub(crate) fn max_dimension(&self) -> u32 {
        self.bounds().most.clamp(1, MAX_SIZE) as u32
    }

    /// The size as a graph would declare it, unless it is computed from dynamic sizes.
    pub(crate) fn as_dimension(&self) -> Option<Dimension> {
        let is_static = self.fixed().is_some_and(|size| u32::try_from(size).is_ok());
        (is_static || self.as_symbol().is_some()).then(|| self.to_dimension())
    }

    /// The size as a graph writes it: a computed one has its formula as its name. A number out of
    /// range becomes the nearest `u32`, which is no valid size either.
    pub(crate) fn to_dimension(&self) -> Dimension {
        let (name, max_size) = match (self.as_symbol(), self.fixed()) {
            (Some(symbol), _) => (symbol.name().to_owned(), symbol.bounds().most as u32),
            (None, Some(size)) => return Dimension::Static(size.clamp(0, u32::MAX.into()) as u32),
            (None, None) => (format!("{self:#}"), self.max_dimension()),
        };
        Dimension::Dynamic(DynamicDimension { name, max_size })
    }

    /// The name that the size is, if it is just one.
    pub(crate) fn as_symbol(&self) -> Option<&Symbol> {
        match self.as_atom() {
            Some(Atom::Symbol(symbol)) => Some(symbol),
            _ => None,
        }
    }

    /// Whether the size involves one about which only bounds are known.
    pub(crate) fn is_opaque(&self) -> bool {
        let mut found = false;
        self.visit(&mut |atom| found |= matches!(atom, Atom::Unknown(_) | Atom::Opaque(..)));
        found
    }

    /// Whether the size involves one that may be anything.
    pub(crate) fn is_unknown(&self) -> bool {
        let mut found = false;
        self.visit(&mut |atom| found |= matches!(atom, Atom::Unknown(_)));
        found
    }

    /// `divisor` must be positive.
    pub(crate) fn floor_div(&self, divisor: i128) -> Self {
        match self {
            _ if divisor == 1 => self.clone(),
            Self::Fixed(size) => Self::Fixed(size.div_euclid(divisor)),
            Self::Dynamic(polynomial) => polynomial.floor_div(divisor),
        }
    }

    pub(crate) fn ceil_div(&self, divisor: i128) -> Self {
        (self + (divisor - 1)).floor_div(divisor)
    }

    /// What broadcasting two unrelated sizes gives: either may turn out to be 1.
    pub(crate) fn larger(&self, other: &Self) -> Self {
        let choices = [self, other].into_iter().flat_map(|size| match size.as_atom() {
            Some(Atom::Largest(choices)) => choices.as_slice(),
            _ => std::slice::from_ref(size),
        });
        let mut choices: Vec<_> = choices.cloned().collect();
        wg_runtime::sort(&mut choices);
        choices.dedup();
        if choices.len() == 1 { self.clone() } else { Atom::Largest(choices).into() }
    }

    pub(crate) fn product<'a>(sizes: impl IntoIterator<Item = &'a Self>) -> Self {
        sizes.into_iter().fold(Self::ONE, |all, size| &all * size)
    }

    /// Whether two shapes have the same dynamic sizes, and static ones with the same product. It
    /// builds no size, and settles nearly every reshape.
    pub(crate) fn have_same_factors(a: &[Self], b: &[Self]) -> bool {
        let static_part = |shape: &[Self]| {
            shape.iter().fold(1_i128, |all, size| match size {
                Self::Fixed(size) => all.saturating_mul(*size),
                Self::Dynamic(_) => all,
            })
        };
        let count = |shape: &[Self], size| shape.iter().filter(|other| *other == size).count();
        let mut dynamic = a.iter().chain(b).filter(|size| matches!(size, Self::Dynamic(_)));
        static_part(a) == static_part(b) && dynamic.all(|size| count(a, size) == count(b, size))
    }
}

impl From<&Symbol> for Size {
    fn from(symbol: &Symbol) -> Self {
        Atom::Symbol(symbol.clone()).into()
    }
}

impl From<u32> for Size {
    fn from(size: u32) -> Self {
        Self::Fixed(size.into())
    }
}

impl From<&Dimension> for Size {
    fn from(dimension: &Dimension) -> Self {
        match dimension {
            Dimension::Static(size) => Self::from(*size),
            Dimension::Dynamic(dynamic) => Self::symbol(&dynamic.name, dynamic.max_size),
        }
    }
}

/// Implements an operator for sizes by value or reference, and with a number on the right.
macro_rules! operator {
    ($Trait:ident $method:ident, $on_numbers:ident, $on_polynomials:expr) => {
        impl $Trait<&Size> for &Size {
            type Output = Size;
            fn $method(self, other: &Size) -> Size {
                match (self, other) {
                    (Size::Fixed(a), Size::Fixed(b)) => Size::Fixed(a.$on_numbers(*b)),
                    _ => $on_polynomials(self, other),
                }
            }
        }
        impl $Trait<&Size> for Size {
            type Output = Size;
            fn $method(self, other: &Size) -> Size {
                (&self).$method(other)
            }
        }
        impl $Trait<i128> for &Size {
            type Output = Size;
            fn $method(self, other: i128) -> Size {
                self.$method(&Size::Fixed(other))
            }
        }
        impl $Trait<i128> for Size {
            type Output = Size;
            fn $method(self, other: i128) -> Size {
                (&self).$method(other)
            }
        }
    };
}

operator!(Add add, saturating_add, polynomial::sum);
operator!(Sub sub, saturating_sub, polynomial::difference);
operator!(Mul mul, saturating_mul, polynomial::product);
