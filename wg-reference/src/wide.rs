//! Elements while they are computed with.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use Wide::{Float, Integer};

/// An element of any type, with room to spare. An integer with a float is taken as a float.
#[derive(Clone, Copy)]
pub(crate) enum Wide {
    Float(f64),
    Integer(i128),
}

pub(crate) const ZERO: Wide = Integer(0);
pub(crate) const ONE: Wide = Integer(1);

impl Wide {
    pub(crate) fn float(self) -> f64 {
        match self {
            Float(float) => float,
            Integer(integer) => integer as f64,
        }
    }

    /// A float is truncated and saturates, and NaN is 0.
    pub(crate) fn integer(self) -> i128 {
        match self {
            Float(float) => float as i128,
            Integer(integer) => integer,
        }
    }

    pub(crate) fn is_nan(self) -> bool {
        matches!(self, Float(float) if float.is_nan())
    }

    pub(crate) fn abs(self) -> Self {
        match self {
            Float(float) => Float(float.abs()),
            Integer(integer) => Integer(integer.abs()),
        }
    }

    /// IEEE 754's `maximum`: NaN if either is, and 0 is above -0.
    pub(crate) fn max(self, other: Self) -> Self {
        match (self, other) {
            (Integer(a), Integer(b)) => Integer(a.max(b)),
            _ => Float(maximum(self.float(), other.float())),
        }
    }

    pub(crate) fn min(self, other: Self) -> Self {
        match (self, other) {
            (Integer(a), Integer(b)) => Integer(a.min(b)),
            _ => Float(-maximum(-self.float(), -other.float())),
        }
    }
}

fn maximum(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() || a == b && a.is_sign_positive() { a } else { b }
}

/// Past even `i128`, a result keeps the low 64 bits and stays outside every type's range, which is
/// all that storing it looks at.
fn exact((wrapped, has_overflowed): (i128, bool)) -> Wide {
    Integer(if has_overflowed { 1 << 65 | i128::from(wrapped as u64) } else { wrapped })
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Integer(a), Integer(b)) => exact(a.overflowing_add(b)),
            _ => Float(self.float() + other.float()),
        }
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        match (self, other) {
            (Integer(a), Integer(b)) => exact(a.overflowing_sub(b)),
            _ => Float(self.float() - other.float()),
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        match (self, other) {
            (Integer(a), Integer(b)) => exact(a.overflowing_mul(b)),
            _ => Float(self.float() * other.float()),
        }
    }
}

impl Neg for Wide {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Float(float) => Float(-float),
            Integer(integer) => exact(integer.overflowing_neg()),
        }
    }
}

impl PartialEq for Wide {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Wide {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Integer(a), Integer(b)) => a.partial_cmp(b),
            _ => self.float().partial_cmp(&other.float()),
        }
    }
}

impl From<bool> for Wide {
    fn from(holds: bool) -> Self {
        Integer(holds.into())
    }
}
