//! The data types and ranks that an implementation takes, as `opSupportLimits()` lists them.

use std::collections::HashMap;

use crate::model::DataType;

/// The entries for the graph's own tensors, which stand beside those for operators.
pub(super) const INPUT: &str = "input";
pub(super) const CONSTANT: &str = "constant";
pub(super) const OUTPUT: &str = "output";

/// The tables ask rank 1 of these operators' results, but the steps that they sum up allow a
/// scalar, and Chromium builds one.
pub(super) const MAY_GIVE_SCALARS: [&str; 2] = ["gather", "gatherND"];

/// The entry that tells whether a data type can be changed on the way, with its operand and result.
pub(super) const CONVERSION: (&str, &str, &str) = ("cast", "input", "output");

#[derive(Default)]
pub(super) struct Limits {
    pub entries: HashMap<String, Entry>,
    /// Of any one tensor.
    pub max_bytes: Option<u64>,
}

#[derive(Clone, Default)]
pub(super) struct Entry {
    /// By the name of an operand or a result.
    pub named: Vec<(String, Limit)>,
    pub others: Option<Limit>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Limit {
    /// A bit for each.
    data_types: u16,
    pub least_rank: usize,
    pub most_rank: usize,
}

impl Limit {
    /// What allows everything.
    pub(super) const NONE: Self =
        Self { data_types: u16::MAX, least_rank: 0, most_rank: usize::MAX };
    /// Of no data type yet, and any rank.
    pub(super) const EMPTY: Self = Self { data_types: 0, ..Self::NONE };

    pub(super) fn add(&mut self, data_type: DataType) {
        self.data_types |= 1 << data_type as u16;
    }

    pub(super) fn takes(self, data_type: DataType) -> bool {
        self.data_types & (1 << data_type as u16) != 0
    }

    pub(super) fn takes_any(self) -> bool {
        self.data_types != 0
    }

    /// What both allow.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            data_types: self.data_types & other.data_types,
            least_rank: self.least_rank.max(other.least_rank),
            most_rank: self.most_rank.min(other.most_rank),
        }
    }
}

impl Entry {
    pub(super) fn limit(&self, role: &str) -> Option<Limit> {
        let named = self.named.iter().find(|(name, _)| name == role);
        named.map(|(_, limit)| *limit).or(self.others)
    }
}

impl Limits {
    /// Reads one of this crate's own tables, which are text so that they cost nothing to compile.
    ///
    /// A line such as `argMax argMin: f32 i32 1-8; output: i32 0-8` has operators, the data types
    /// and ranks of their operands and results, and then any exceptions by name.
    pub(super) fn built_in(table: &str) -> Self {
        let mut entries = HashMap::new();
        for line in table.lines() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let (mut operators, mut entry) = ("", Entry::default());
            for text in line.split(';') {
                let (names, limit) = clause(text.trim_start()).expect("a built-in table");
                if entry.others.is_none() {
                    (operators, entry.others) = (names, Some(limit));
                    continue;
                }
                for role in names.split(' ') {
                    entry.named.push((role.to_owned(), limit));
                }
            }
            for name in operators.split(' ') {
                entries.insert(name.to_owned(), entry.clone());
            }
        }
        Self { entries, max_bytes: None }
    }
}

fn clause(text: &str) -> Option<(&str, Limit)> {
    let (names, limit) = text.split_once(": ")?;
    let (data_types, ranks) = limit.rsplit_once(' ')?;
    let (least, most) = ranks.split_once('-').unwrap_or((ranks, ranks));
    let mut limit =
        Limit { least_rank: least.parse().ok()?, most_rank: most.parse().ok()?, ..Limit::EMPTY };
    for name in data_types.split(' ') {
        limit.add(DataType::from_short_name(name)?);
    }
    Some((names, limit))
}

#[cfg(test)]
mod tests {
    use super::super::{chromium, dump};
    use super::*;

    fn required() -> Limits {
        Limits::built_in(include_str!("required.limits"))
    }

    #[test]
    fn built_in_tables_name_each_standard_operator_and_only_its_own_parts() {
        for limits in [&required(), &**chromium::LIMITS] {
            let mut entries = limits.entries.clone();
            for op in crate::ops::all().filter(|op| op.is_standard()) {
                let entry = entries.remove(op.name).expect(op.name);
                assert!(
                    entry.named.iter().all(|(role, _)| dump::has_part(op, role)),
                    "{}",
                    op.name
                );
            }
            assert!(entries.keys().all(|name| [INPUT, CONSTANT, OUTPUT].contains(&name.as_str())));
        }
    }

    fn assert_same(built_in: &Limits, variable: &str) {
        let json = std::fs::read_to_string(std::env::var(variable).expect(variable)).unwrap();
        let dumped = dump::read(&json).unwrap();
        assert_eq!(built_in.max_bytes, dumped.max_bytes);
        assert_eq!(built_in.entries.len(), dumped.entries.len());
        for (name, entry) in &dumped.entries {
            let roles = entry.named.iter().map(|(role, _)| role.as_str());
            for role in roles.chain(entry.others.as_ref().map(|_| "")) {
                let [ours, theirs] = [&built_in.entries[name], entry].map(|e| e.limit(role));
                assert_eq!(ours, theirs, "{name} {role}");
            }
        }
    }

    #[test]
    #[ignore = "needs the browser's dump"]
    fn the_chromium_table_equals_its_source() {
        assert_same(&chromium::LIMITS, "WG_CHROMIUM_LIMITS");
    }

    #[test]
    #[ignore = "needs the specification's tables in the form of such a dump"]
    fn the_required_table_equals_its_source() {
        assert_same(&required(), "WG_REQUIRED_LIMITS");
    }
}
