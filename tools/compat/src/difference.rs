//! How two readings differ, in parts small enough for one correction to explain.

use std::fmt;

use serde_json::Value;

use crate::reading::{Message, Outcome, Reading, Refusal, Type};

pub enum Difference<'a> {
    /// The working tree refuses the text.
    Refused(&'a Refusal),
    /// The release panicked, and the working tree does not.
    Panicked,
    /// The working tree accepts what the release refused.
    Accepted(&'a Refusal),
    /// Both refuse it, but `expect` and `@error` would no longer find this error's code.
    LostError {
        error: &'a Message,
        new: &'a Refusal,
    },
    /// A warning of a code that the other side does not give.
    NewWarning(&'a Message),
    LostWarning(&'a Message),
    /// The same verdict and codes, printed otherwise.
    Wording {
        old: &'a str,
        new: &'a str,
    },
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
    /// Any other field of the graph, `nodes` if their number differs, `conditions` or `cases`.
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

/// Those of `messages` whose code none of `others` has.
fn lacking<'a>(messages: &'a [Message], others: &[Message]) -> impl Iterator<Item = &'a Message> {
    messages.iter().filter(|message| others.iter().all(|other| other.code != message.code))
}

impl<'a> Difference<'a> {
    pub fn between(old: &'a Outcome, new: &'a Outcome) -> Vec<Self> {
        match (old, new) {
            (Ok(old), Ok(new)) => {
                let mut found = Self::in_graphs(old, new);
                found.extend(Self::in_details(old, new).into_iter().flatten());
                found
            }
            (Ok(_), Err(new)) => vec![Self::Refused(new)],
            (_, Err(new)) if new.errors.is_empty() => vec![Self::Refused(new)],
            (Err(old), _) if old.errors.is_empty() => vec![Self::Panicked],
            (Err(old), Ok(_)) => vec![Self::Accepted(old)],
            (Err(old), Err(new)) => {
                let lost = |error| Self::LostError { error, new };
                let found = Vec::from_iter(lacking(&old.errors, &new.errors).map(lost));
                Self::or_wording(found, &old.shown, &new.shown)
            }
        }
    }

    fn or_wording(found: Vec<Self>, old: &'a str, new: &'a str) -> Vec<Self> {
        if found.is_empty() && old != new { vec![Self::Wording { old, new }] } else { found }
    }

    fn in_details(old: &'a Reading, new: &'a Reading) -> Option<Vec<Self>> {
        let (old, new) = old.details.as_ref().zip(new.details.as_ref())?;
        let lost = lacking(&old.warnings, &new.warnings).map(Self::LostWarning);
        let gained = lacking(&new.warnings, &old.warnings).map(Self::NewWarning);
        let mut found = Self::or_wording(lost.chain(gained).collect(), &old.shown, &new.shown);
        let fields = changed_entries(&old.fields, &new.fields);
        found.extend(fields.map(|(key, old, new)| Self::Field { key, old, new }));
        Some(found)
    }

    fn in_graphs(old: &'a Reading, new: &'a Reading) -> Vec<Self> {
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
            Self::Refused(new) => return write!(f, "now refused:\n{:.1500}", new.shown),
            Self::Panicked => return write!(f, "the release panicked"),
            Self::Accepted(old) => return write!(f, "now accepted, despite:\n{:.1500}", old.shown),
            Self::LostError { error, new } => {
                return write!(f, "lost {:.1000}\nnow {:.1500}", error.shown, new.shown);
            }
            Self::NewWarning(warning) => return write!(f, "new {:.1500}", warning.shown),
            Self::LostWarning(warning) => return write!(f, "lost {:.1500}", warning.shown),
            Self::Wording { old, new } => return write!(f, "was {old:.1500}\nnow {new:.1500}"),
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
