//! Interval arithmetic.

/// A closed range. `i128::MIN` and `i128::MAX` stand for "no bound".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bounds {
    pub least: i128,
    pub most: i128,
}

impl Bounds {
    pub(crate) const fn new(least: i128, most: i128) -> Self {
        Self { least, most }
    }

    pub(in crate::types) const fn exactly(value: i128) -> Self {
        Self::new(value, value)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let add = |a: i128, b: i128, unbounded| {
            if a == unbounded || b == unbounded { unbounded } else { a.saturating_add(b) }
        };
        Self::new(add(self.least, other.least, i128::MIN), add(self.most, other.most, i128::MAX))
    }

    pub(super) fn times(self, other: Self) -> Self {
        // Negating `MAX` stops one short of `MIN`, and would no longer read as unbounded.
        let multiply = |a: i128, b| match a.saturating_mul(b) {
            product if product == -i128::MAX => i128::MIN,
            product => product,
        };
        let [a, b, c, d] = [
            multiply(self.least, other.least),
            multiply(self.least, other.most),
            multiply(self.most, other.least),
            multiply(self.most, other.most),
        ];
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub(in crate::types) fn floor_div(self, divisor: i128) -> Self {
        let divide = |end: i128, unbounded| {
            if end == unbounded { end } else { end.div_euclid(divisor) }
        };
        Self::new(divide(self.least, i128::MIN), divide(self.most, i128::MAX))
    }

    pub(super) fn larger(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.max(other.most))
    }

    pub(in crate::types) fn contains(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }
}
