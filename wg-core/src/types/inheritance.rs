//! What a graph that is cut from another, or has some of its sizes fixed, knows from the start.

use std::collections::{HashMap, HashSet};

use super::conditions::Group;
use super::symbols::Name;
use super::{Cause, Condition, Need, Size, Symbol, Symbols};

#[derive(Clone, Default)]
pub(super) struct Inheritance {
    /// Those that the new graph has not used so far.
    pub names: HashMap<String, Name>,
    needs: Vec<Need>,
}

/// The symbols that have been given a value.
pub(crate) type Fixed = HashMap<Symbol, i128>;

impl Symbols {
    /// What a graph made from this one starts with: every name in its present meaning, and `needs`.
    pub(crate) fn passed_on<'a>(
        &self,
        needs: impl IntoIterator<Item = &'a Need>,
        fixed: &Fixed,
    ) -> Self {
        let value = |symbol: &Symbol| fixed.get(symbol).copied().map(Size::Fixed);
        let mut heir = Self::default();
        // A size without a formula is known by its place in the graph, which may change.
        for Name { symbol, size, .. } in self.all_names().filter(|name| !name.size.is_opaque()) {
            let size = value(symbol).unwrap_or_else(|| size.substitute(&value));
            let name = Name { symbol: symbol.clone(), size, first_use: None };
            heir.inheritance.names.insert(symbol.name().to_owned(), name);
        }
        for need in needs.into_iter().filter(|need| !need.condition.is_opaque()) {
            let cause = match &need.cause {
                Cause::Formula(symbol) => {
                    let formula = self.formula(symbol).filter(|_| !fixed.contains_key(symbol));
                    heir.formulas.extend(formula.map(|f| (symbol.clone(), f.substitute(&value))));
                    need.cause.clone()
                }
                _ => Cause::Inherited,
            };
            let condition = need.condition.substitute(&value).normalized();
            if ![Condition::ALWAYS, Condition::NEVER].contains(&condition) {
                heir.inheritance.needs.push(Need { condition, cause, place: None });
            }
        }
        heir.needs.are_partly_fixed = self.needs.are_partly_fixed || !fixed.is_empty();
        heir
    }

    pub(crate) fn forget(&mut self, inherited_name: &str) {
        self.inheritance.names.remove(inherited_name);
    }

    /// Once the graph is whole, takes on what bears on its own sizes, and drops the rest.
    pub(crate) fn settle_inheritance(&mut self) {
        if self.inheritance.names.is_empty() {
            return;
        }
        let mut relevant = HashSet::new();
        for name in self.names() {
            name.size.visit_symbols(&mut |symbol| _ = relevant.insert(symbol.clone()));
        }
        let needs = std::mem::take(&mut self.inheritance.needs);
        for group in Group::split(&Vec::from_iter(needs.iter().map(|need| &need.condition))) {
            if group.symbols.iter().any(|symbol| relevant.contains(symbol)) {
                group.members.iter().for_each(|&member| self.needs.add(needs[member].clone()));
                relevant.extend(group.symbols);
            }
        }
        self.inheritance.names.retain(|_, name| {
            let mut is_relevant = true;
            name.size.visit_symbols(&mut |symbol| is_relevant &= relevant.contains(symbol));
            is_relevant
        });
    }
}
