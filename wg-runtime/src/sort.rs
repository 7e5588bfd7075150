//! One copy of the standard sort for all types. Each copy is some 30 functions of every user's build.

use std::cmp::Ordering;

/// Up to this many items are sorted in place, without allocating.
const FEW: usize = 8;

/// A stable sort.
pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, &T::cmp);
}

/// A stable sort.
pub fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    if items.len() <= FEW {
        for end in 1..items.len() {
            let mut place = end;
            while place > 0 && compare(&items[place - 1], &items[place]).is_gt() {
                items.swap(place - 1, place);
                place -= 1;
            }
        }
        return;
    }
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (Vec::from_iter(0..length), Vec::new());
    sources.sort_by(|&a, &b| compare(a, b));
    for start in 0..length {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start || source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[test]
fn it_agrees_with_the_standard_sort() {
    for length in 0..60 {
        let mut ours =
            Vec::from_iter((0..length).map(|index| ((index * index * 7 + length) % 11, index)));
        let mut standard = ours.clone();
        sort_by(&mut ours, &|a, b| a.0.cmp(&b.0));
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
