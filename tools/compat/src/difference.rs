//! How two readings differ, in parts small enough for one correction to explain.

use std::fmt;

use serde_json::Value;

use crate::reading::{Reading, Refusal, Type};

pub enum Difference<'a> {
    /// The working tree refuses the text.
    Refused(&'a Refusal),
    /// The nodes at one index, as JSON.
    Node {
        old: &'a Value,
        new: &'a Value,
    },
    /// The constants of one name, as JSON. One that is missing is null.
    Constant {
        name: &'a str,
        old: &'a Value,
        new: &'a Value,
    },
    Type {
        name: &'a str,
        old: Option<&'a Type>,
        new: Option<&'a Type>,
    },
    /// Any other field of the graph, or `nodes` if their number differs.
    Field {
        key: &'a str,
        old: &'a Value,
        new: &'a Value,
    },
}

/// Stricter than `==`, which takes `-0.0` for `0.0`.
fn differ(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Number(old), Value::Number(new)) => {
            old != new || old.as_f64().map(f64::to_bits) != new.as_f64().map(f64::to_bits)
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() != new.len() || old.iter().zip(new).any(|(old, new)| differ(old, new))
        }
        (Value::Object(old), Value::Object(new)) => {
            !old.keys().eq(new.keys()) || old.iter().any(|(key, old)| differ(old, &new[key]))
        }
        _ => old != new,
    }
}

fn changed_entries<'a>(
    old: &'a Value,
    new: &'a Value,
) -> impl Iterator<Item = (&'a str, &'a Value, &'a Value)> {
    let keys = |object: &'a Value| object.as_object().into_iter().flat_map(|map| map.keys());
    let added = keys(new).filter(move |key| old.get(key).is_none());
    let entries = keys(old).chain(added).map(move |key| (key.as_str(), &old[key], &new[key]));
    entries.filter(|(_, old, new)| differ(old, new))
}

impl<'a> Difference<'a> {
    pub fn between(old: &'a Reading, new: &'a Result<Reading, Refusal>) -> Vec<Self> {
        let new = match new {
            Ok(new) => new,
            Err(refusal) => return vec![Self::Refused(refusal)],
        };
        let mut found = Vec::new();
        for (key, old, new) in changed_entries(&old.graph, &new.graph) {
            match (key, old, new) {
                ("nodes", Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                    let changed = old.iter().zip(new).filter(|(old, new)| differ(old, new));
                    found.extend(changed.map(|(old, new)| Self::Node { old, new }));
                }
                ("consts", ..) => {
                    found.extend(changed_entries(old, new).map(|(name, old, new)| Self::Constant {
                        name,
                        old,
                        new,
                    }))
                }
                _ => found.push(Self::Field { key, old, new }),
            }
        }
        let added = new.types.keys().filter(|name| !old.types.contains_key(*name));
        for name in old.types.keys().chain(added) {
            let (old, new) = (old.types.get(name), new.types.get(name));
            if old != new {
                found.push(Self::Type { name, old, new });
            }
        }
        found
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, old, new) = match self {
            Self::Refused(Refusal { codes, shown }) => {
                return write!(f, "now refused with {codes:?}:\n{shown:.1500}");
            }
            Self::Type { name, old, new } => {
                return write!(f, "the type of {name:?}\n   was {old:?}\n   now {new:?}");
            }
            Self::Node { old, new } => ("a node".to_owned(), old, new),
            Self::Constant { name, old, new } => (format!("the constant {name:?}"), old, new),
            Self::Field { key, old, new } => (format!("`{key}`"), old, new),
        };
        write!(f, "{what}\n   was {:.1000}\n   now {:.1000}", old.to_string(), new.to_string())
    }
}
