//! What one node can tell at a glance: whether sizes can be equal, or ordered, within their bounds.
//!
//! Where it cannot tell, the answer is "they can", and the graph's conditions decide. It must not
//! grow sharper, since some of what it refuses works at a few sizes.

use super::polynomial::{Atom, gcd};
use super::{Bounds, Size, Symbol};

/// Ranges that one search looks at before it gives up.
const FUEL: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Always,
    Never,
    /// Equal only if a dynamic size takes one fixed value.
    OnlyIfFixed,
    /// Equal if the caller picks sizes that fit each other.
    Related,
}

impl Size {
    pub(crate) fn compare(&self, other: &Self) -> Verdict {
        if self == other {
            return Verdict::Always;
        }
        let difference = self - other;
        if difference.fixed() == Some(0) {
            return Verdict::Always;
        }
        if !difference.can_be_zero() {
            return Verdict::Never;
        }
        if difference.is_opaque() {
            return Verdict::Related;
        }
        if self.fixed().is_some() || other.fixed().is_some() {
            return Verdict::OnlyIfFixed;
        }
        let equation = difference.without_common_atoms(&|_| true);
        let (terms, constant) = equation.parts();
        let has_one_sign = terms.iter().all(|t| t.factor > 0) || terms.iter().all(|t| t.factor < 0);
        // With no number to meet, `n / 10 = 0` only asks for a small size.
        let is_one_sided = has_one_sign && constant != 0;
        let has_one_solution =
            || equation.symbols().len() == 1 && !equation.lies_in(Bounds::exactly(0), 2);
        if is_one_sided || has_one_solution() { Verdict::OnlyIfFixed } else { Verdict::Related }
    }

    pub(crate) fn can_be_at_most(&self, other: &Self) -> bool {
        (other - self).lies_in(Bounds::new(0, i128::MAX), 1)
    }

    pub(crate) fn can_be_within(&self, least: i128, most: i128) -> bool {
        self.lies_in(Bounds::new(least, most), 1)
    }

    pub(crate) fn can_be_multiple_of(&self, divisor: &Self) -> bool {
        match divisor.fixed() {
            Some(divisor @ 1..) => (self.floor_div(divisor) * divisor - self).can_be_zero(),
            Some(_) => false,
            None => divisor.can_be_at_most(self),
        }
    }

    fn can_be_zero(&self) -> bool {
        let (terms, constant) = self.parts();
        let step = terms.iter().fold(0, |all, term| gcd(all, term.factor));
        (step == 0 || constant % step == 0) && self.lies_in(Bounds::exactly(0), 1)
    }

    fn symbols(&self) -> Vec<&Symbol> {
        let mut symbols = Vec::new();
        self.visit(&mut |atom| {
            if let Atom::Symbol(symbol) = atom
                && !symbols.contains(&symbol)
            {
                symbols.push(symbol);
            }
        });
        symbols
    }

    /// Whether at least `times` choices of the symbols may put the size within `wanted`.
    fn lies_in(&self, wanted: Bounds, times: i128) -> bool {
        if let Self::Fixed(size) = self {
            return wanted.contains(Bounds::exactly(*size));
        }
        let at_maxima = || self.bounds_within(&|symbol| Bounds::exactly(symbol.bounds().most));
        if times == 1 && (wanted.contains(self.bounds()) || wanted.contains(at_maxima())) {
            return true;
        }
        let symbols = self.symbols();
        let mut ranges: Vec<_> = symbols.iter().map(|symbol| symbol.bounds()).collect();
        if let ([range], Some(period)) = (&mut ranges[..], self.period()) {
            range.most = range.most.min(period.saturating_mul(times));
        }
        let (mut pending, mut found) = (vec![ranges], 0_i128);
        for _ in 0..FUEL {
            let Some(mut ranges) = pending.pop() else {
                return false;
            };
            let bounds = self.bounds_within(&|symbol| {
                let index = symbols.iter().position(|known| *known == symbol);
                index.map_or(symbol.bounds(), |index| ranges[index])
            });
            if !wanted.overlaps(bounds) {
                continue;
            }
            let width = |range: &Bounds| range.most - range.least + 1;
            let widest = (0..ranges.len()).max_by_key(|&index| width(&ranges[index]));
            match widest {
                Some(index) if width(&ranges[index]) > 1 && !wanted.contains(bounds) => {
                    let middle = ranges[index].least.midpoint(ranges[index].most);
                    let mut upper = ranges.clone();
                    (ranges[index].most, upper[index].least) = (middle, middle + 1);
                    pending.extend([upper, ranges]);
                }
                _ => {
                    let choices = ranges.iter().map(width).fold(1, i128::saturating_mul);
                    found = found.saturating_add(choices);
                    if found >= times {
                        return true;
                    }
                }
            }
        }
        true
    }

    /// How often a size of one symbol repeats, as `n - 2 * (n / 2)` does. Intervals cannot see it.
    fn period(&self) -> Option<i128> {
        let is_linear = |size: &Self| size.parts().0.iter().all(|term| term.atoms.len() == 1);
        let mut period = is_linear(self).then_some(1_i128);
        self.visit(&mut |atom| match atom {
            Atom::Symbol(_) => {}
            Atom::Floor(inner, divisor) if is_linear(inner) => {
                period = period.and_then(|period| period.checked_mul(*divisor));
            }
            _ => period = None,
        });
        let period = period.filter(|period| *period < 1 << 32)?;
        let at = |value| self.bounds_within(&|_| Bounds::exactly(value));
        (at(1) == at(1 + period)).then_some(period)
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Always, Never, OnlyIfFixed, Related};
    use super::*;

    #[test]
    fn each_kind_of_pair_gets_its_verdict() {
        let (n, m) = (&Size::symbol("n", 4096), &Size::symbol("m", 4096));
        let cases = [
            (n * 2, n + n, Always),
            ((n - 1).floor_div(2) + 1, n.ceil_div(2), Always),
            (n.floor_div(2).floor_div(2), n.floor_div(4), Always),
            (Size::symbol("one", 1), Size::ONE, Always),
            (n + 1, n.clone(), Never),
            (n * 2, n.clone(), Never),
            (n.clone(), Size::Fixed(4097), Never),
            (n * 2, m * 2 + 1, Never),
            (n + 4096, m.clone(), Never),
            (n.floor_div(2) * 2, n + 1, Never),
            (n.clone(), Size::Fixed(8), OnlyIfFixed),
            (n * m, Size::Fixed(4096), OnlyIfFixed),
            (n * m, n * 8, OnlyIfFixed),
            (n * 2, n + 3, OnlyIfFixed),
            (n * n, n + 6, OnlyIfFixed),
            (n.ceil_div(2), n.clone(), OnlyIfFixed),
            (n + 1, m.clone(), Related),
            (n.floor_div(2) * 2, n.clone(), Related),
            (n.larger(m), n.clone(), Related),
            ((n * 11).floor_div(10), n.clone(), Related),
            (n * &m.floor_div(2), n * 3, OnlyIfFixed),
            (n.floor_div(2) + 1, Size::ONE, OnlyIfFixed),
            (Size::unknown("x"), Size::Fixed(8), Related),
        ];
        for (a, b, verdict) in cases {
            assert_eq!(a.compare(&b), verdict, "{a} and {b}");
            assert_eq!(b.compare(&a), verdict, "{b} and {a}");
        }
    }

    /// A size, and the same arithmetic on plain numbers for each `n` and `m` from 1 to 6.
    fn random_size(random: &mut fastrand::Rng, depth: u32) -> (Size, Vec<i128>) {
        let number = random.i128(1..6);
        let table = |value: &dyn Fn(usize) -> i128| (0..36).map(value).collect();
        if depth == 0 {
            return match random.u8(..4) {
                0 => (Size::Fixed(number), table(&|_| number)),
                1 => (Size::symbol("m", 6), table(&|i| i as i128 % 6 + 1)),
                _ => (Size::symbol("n", 6), table(&|i| i as i128 / 6 + 1)),
            };
        }
        let (a, x) = random_size(random, depth - 1);
        let (b, y) = random_size(random, depth - 1);
        match random.u8(..5) {
            0 => (a + &b, table(&|i| x[i] + y[i])),
            1 => (a - &b, table(&|i| x[i] - y[i])),
            2 => (a * &b, table(&|i| x[i] * y[i])),
            _ => (a.floor_div(number), table(&|i| x[i].div_euclid(number))),
        }
    }

    #[test]
    fn sizes_agree_with_plain_arithmetic() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let (a, x) = random_size(&mut random, 1 + round % 3);
            let (b, y) = random_size(&mut random, round % 2);
            for (i, &value) in x.iter().enumerate() {
                let bounds = a.bounds_within(&|symbol| {
                    let index = if symbol.name() == "n" { i / 6 } else { i % 6 };
                    Bounds::exactly(index as i128 + 1)
                });
                assert!(bounds.contains(Bounds::exactly(value)), "{a}");
                assert!(a.is_opaque() || bounds.least == bounds.most, "{a}");
            }
            if !a.is_opaque() {
                let any = |holds: fn(&i128, &i128) -> bool| (0..36).any(|i| holds(&x[i], &y[i]));
                assert_eq!(a.compare(&b) != Never, any(i128::eq), "{a} and {b}");
                assert_eq!(a.can_be_at_most(&b), any(i128::le), "{a} and {b}");
            }
        }
    }
}
