//! The unknowns that sizes are made of.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::Bounds;

/// A whole number within bounds. Copying, hashing and matching one never reads its name, which may
/// be long.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Symbol(Arc<Facts>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Facts {
    name: Box<str>,
    identity: u64,
    bounds: Bounds,
}

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Symbol {
    pub(in crate::types) fn named(name: &str, max: u32) -> Self {
        let bounds = Bounds::new(1, max.into());
        Self(Arc::new(Facts { name: name.into(), identity: digest(name), bounds }))
    }

    pub(in crate::types) fn numbered(identity: u64, bounds: Bounds) -> Self {
        Self(Arc::new(Facts { name: Box::default(), identity, bounds }))
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    pub(in crate::types) fn identity(&self) -> u64 {
        self.0.identity
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) { Ordering::Equal } else { self.0.cmp(&other.0) }
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.identity.hash(state);
    }
}
