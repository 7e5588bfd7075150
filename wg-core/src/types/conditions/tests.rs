//! The solver, against trying every size, and on problems too large for that.

use fastrand::Rng;

use super::*;
use crate::types::Size;
use crate::types::size::{Bounds, Symbol};

const MAXIMA: [(&str, u32); 3] = [("a", 13), ("b", 9), ("c", 4)];

fn random_size(random: &mut Rng, depth: u32) -> Size {
    if depth == 0 {
        let symbol = MAXIMA.get(random.usize(..4)).map(|(name, max)| Size::symbol(name, *max));
        return symbol.unwrap_or(Size::Fixed(random.i128(1..12)));
    }
    let (a, inner) = (random_size(random, depth - 1), random.u32(..depth));
    let b = random_size(random, inner);
    match random.u8(..8) {
        0 | 1 => a + &b,
        2 => a - &b,
        3 => a * &b,
        4 => a * random.i128(2..5),
        5 => a.larger(&b),
        _ => a.floor_div(random.i128(2..7)),
    }
}

fn random_condition(random: &mut Rng) -> Condition {
    let [a, b] = [random.u32(..4), random.u32(..3)].map(|depth| random_size(random, depth));
    match random.u8(..9) {
        0 | 1 => Condition::equal(&a, &b),
        2..=4 => Condition::at_most(&b, &a),
        5 => Condition::Multiple(a, b),
        6 => Condition::Multiple(a, Size::Fixed(random.i128(1..7))),
        7 => Condition::Fits([a, b, Size::Fixed(1 << 26)].into()),
        _ => Condition::Any(vec![Condition::equal(&a, &b), random_condition(random)]),
    }
}

#[test]
fn every_answer_agrees_with_trying_all_sizes() {
    let mut random = Rng::with_seed(7);
    let points = (0..13 * 9 * 4).map(|i| [i % 13 + 1, i / 13 % 9 + 1, i / 117 + 1]);
    let value = |point: &[i128; 3], s: &Symbol| point[usize::from(s.name().as_bytes()[0] - b'a')];
    let holds = |condition: &Condition, point: &[i128; 3]| {
        condition.truth(&|symbol| Bounds::exactly(value(point, symbol))) == Some(true)
    };
    let (mut met, mut impossible) = (0, 0);
    for round in 0..500 {
        let written = Vec::from_iter((0..1 + round % 4).map(|_| random_condition(&mut random)));
        let normal = Vec::from_iter(written.iter().map(Condition::normalized));
        if written.iter().any(Condition::is_inexact) {
            continue;
        }
        let fuel = &mut Fuel::default();
        for mut group in Group::split(&Vec::from_iter(&normal)) {
            let meeting = |members: &[usize]| {
                let meets = |point: &_| members.iter().all(|&m| holds(&written[m], point));
                Vec::from_iter(points.clone().filter(meets))
            };
            let solutions = meeting(&group.members);
            let Some(first) = solutions.first() else {
                assert_eq!(group.judge(fuel), Outcome::Impossible, "{written:?}");
                let culprits = group.culprits(Condition::ALWAYS, fuel).into_iter();
                assert!(meeting(&Vec::from_iter(culprits.map(|c| group.members[c]))).is_empty());
                impossible += 1;
                continue;
            };
            assert_eq!(group.judge(fuel), Outcome::Met, "{written:?}");
            let symbols = group.symbols.clone();
            let values = |v: usize| Vec::from_iter(solutions.iter().map(|p| value(p, &symbols[v])));
            let all = Vec::from_iter(0..symbols.len());
            let pinned = all.iter().map(|&v| (v, value(first, &symbols[v])));
            let pinned = pinned.filter(|&(v, one)| values(v).iter().all(|other| *other == one));
            assert_eq!(group.pinned(fuel), Vec::from_iter(pinned), "{written:?}");
            if let [a, b, ..] = all[..] {
                assert_eq!(group.equal(&[a, b], fuel).len() == 1, values(a) == values(b));
            }
            for variable in all {
                let largest = group.capped(variable, fuel);
                assert!(largest.is_none() || largest == values(variable).into_iter().max());
            }
            met += 1;
        }
    }
    assert!(met > 200 && impossible > 100, "{met} met, {impossible} impossible");
}

#[test]
fn large_maxima_need_no_long_search() {
    let [n, m, k] = &["n", "m", "k"].map(|name| Size::symbol(name, i32::MAX as u32));
    let (equal, at_most) = (Condition::equal, Condition::at_most);
    let multiple = |size: &Size, of| Condition::Multiple(size.clone(), Size::Fixed(of));
    let positive = |size: Size| at_most(&Size::ONE, &size);
    let grid = |stride| n.floor_div(stride) * &m.floor_div(stride);
    let impossible = [
        vec![multiple(n, 2), multiple(&(n + 1), 2)],
        vec![multiple(&(n + m), 1024), multiple(&(n + m + 2), 4)],
        vec![equal(k, &(n + m)), equal(k, n)],
        vec![at_most(n, m), at_most(m, k), at_most(&(k + 1), n)],
        vec![equal(&(n.floor_div(32) * 32), m), at_most(&(n + 1), m)],
        vec![equal(&grid(2), &(n * m))],
        vec![equal(&grid(32), &(n * m)), positive(n.floor_div(32))],
        vec![equal(&(n * k), &(m * k)), equal(&(n + 1), m)],
        vec![equal(&n.larger(m), k), at_most(&(k + 1), m)],
    ];
    let met = [
        vec![multiple(n, 1024), multiple(&(n + 3), 7), multiple(&(n + 1), 61)],
        vec![multiple(n, 4099), multiple(m, 1009)],
        vec![equal(&(n * 2), &(m * 3)), equal(&(m * 5), &(k * 7 + 1))],
        vec![equal(&(n * m), &(k * k + 1)), positive(n - 10)],
        vec![equal(&grid(32), &Size::Fixed(49)), equal(n, m)],
        vec![Condition::Fits([n, m, k].map(Size::clone).into()), multiple(&(n + m), 96)],
    ];
    for (problems, outcome) in [(&impossible[..], Outcome::Impossible), (&met, Outcome::Met)] {
        for problem in problems {
            let normal = Vec::from_iter(problem.iter().map(Condition::normalized));
            let fuel = &mut Fuel::default();
            for mut group in Group::split(&Vec::from_iter(&normal)) {
                assert_eq!(group.judge(fuel), outcome, "{:?}", summary(problem));
            }
        }
    }
}
