//! The tensors that a graph does not read, and which names they are like.

use std::collections::{HashMap, HashSet};

use super::{Catalog, Element};
use crate::diagnostic::Speller;

/// Parts that a name may have in front of another.
const MAX_PREFIXES: usize = 8;

/// What a missing name may be a slip for.
#[derive(Default)]
pub struct Unread<'a> {
    /// Each name under which such a tensor is found.
    names: Vec<&'a str>,
    /// The first of them that is the key, or else that ends in it after the fewest parts.
    by_ending: HashMap<&'a str, usize>,
}

/// How an unread tensor's name is like that of one that is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// They differ only after the last `.`.
    SameModule,
    OtherNumbers,
}

fn endings(name: &str) -> impl Iterator<Item = &str> {
    let shorter = |name: &&'_ str| name.split_once(['.', '/']).map(|(first, _)| first.len() + 1);
    std::iter::successors(Some(name), move |name| Some(&name[shorter(name)?..])).take(MAX_PREFIXES)
}

impl<'a> Unread<'a> {
    /// `read` has the stored names of those that are.
    pub fn of(catalog: &'a Catalog, read: &HashSet<&str>) -> Self {
        let (mut names, mut by_ending) = (catalog.spellings(), HashMap::new());
        names.retain(|name| catalog.find(name).is_none_or(|stored| !read.contains(stored.name)));
        for parts in 0..MAX_PREFIXES {
            for (index, name) in names.iter().enumerate() {
                if let Some(ending) = endings(name).nth(parts) {
                    by_ending.entry(ending).or_insert(index);
                }
            }
        }
        Self { names, by_ending }
    }

    /// One with a longer prefix, or a shorter one, or else one that is spelt alike.
    pub(super) fn meant(&self, wanted: &str, speller: &mut Speller) -> Option<&'a str> {
        let ending_in = |ending| Some(self.names[*self.by_ending.get(ending)?]);
        let shorter = || endings(wanted).find_map(|end| ending_in(end).filter(|name| *name == end));
        let alike = || speller.nearest(wanted, self.names.iter().copied());
        ending_in(wanted).or_else(shorter).or_else(alike)
    }
}

impl Likeness {
    /// What two names have in common if they are alike in this way.
    fn key(self, name: &str) -> Option<String> {
        if self == Self::SameModule {
            return Some(name.rsplit_once('.')?.0.to_owned());
        }
        let mut key = String::new();
        for c in name.chars() {
            if !(c.is_ascii_digit() && key.ends_with('0')) {
                key.push(if c.is_ascii_digit() { '0' } else { c });
            }
        }
        Some(key)
    }
}

impl Catalog {
    /// Each float tensor that is not among those `read`, but is like one: how, and which one.
    pub fn left_out<'a>(&'a self, read: &[&str]) -> Vec<(&'a str, Likeness, usize)> {
        let mut is_read = HashSet::new();
        read.iter().for_each(|name| _ = is_read.insert(*name));
        let (mut unread, mut found) = (Vec::new(), Vec::new());
        for stored in self.all() {
            if stored.element().is_some_and(Element::is_float) && !is_read.contains(stored.name) {
                unread.push(stored.name);
            }
        }
        for likeness in [Likeness::SameModule, Likeness::OtherNumbers] {
            let mut by_key = HashMap::new();
            for (index, name) in read.iter().enumerate().filter(|_| !unread.is_empty()) {
                by_key.extend(likeness.key(name).map(|key| (key, index)));
            }
            unread.retain(|name| {
                let like = likeness.key(name).and_then(|key| by_key.get(&key));
                like.map(|index| found.push((*name, likeness, *index))).is_none()
            });
        }
        found
    }
}
