//! Warns where a graph works, but not over the ranges that it declares.

use std::collections::HashSet;

use super::Judge;
use super::wording::{self, explained, stated};
use crate::diagnostic::limits::MAX_SIZE;
use crate::diagnostic::{Code, Diagnostic, Quoted, list};
use crate::types::conditions::Group;
use crate::types::{Cause, Condition, Need, Role, Size, Symbol};

impl Judge<'_> {
    /// Gives the variables that have only one value.
    pub(super) fn limits(&mut self, group: &mut Group, needs: &[&Need]) -> HashSet<usize> {
        self.element_limit(needs);
        let pinned = group.pinned(&mut self.fuel);
        if needs.iter().any(|need| need.condition.is_ceiling()) {
            // A size that only options have follows from the others, and so does its limit.
            let is_declared = |variable: &usize| {
                let name = self.symbols.find(group.symbols[*variable].name());
                !matches!(name.and_then(|name| name.first_use), Some((Role::Option, _)))
            };
            let (declared, others): (Vec<_>, _) = (0..group.symbols.len()).partition(is_declared);
            if !self.ceilings(group, needs, declared) {
                self.ceilings(group, needs, others);
            }
        }
        for &(variable, value) in &pinned {
            let symbol = &group.symbols[variable];
            if self.is_chosen(symbol) {
                let other = Condition::differ(&group.variable(variable), &Size::Fixed(value));
                let culprits = self.culprits(group, needs, other);
                let (name, max) = (Quoted(symbol.name()), symbol.bounds().most);
                let summary =
                    format!("{name} can only be {value}, though it is dynamic up to {max}");
                self.warn_of_limit(summary, &culprits, format!("if that is meant, write {value}"));
            }
        }
        pinned.into_iter().map(|(variable, _)| variable).collect()
    }

    /// Whether the user gave the symbol a range to choose from. A formula's follows from its parts.
    pub(super) fn is_chosen(&self, symbol: &Symbol) -> bool {
        let name = self.symbols.find(symbol.name());
        name.is_some_and(|name| name.size.as_symbol() == Some(symbol) && name.max() > 1)
            && self.symbols.formula(symbol).is_none()
    }

    /// Gives whether any of the variables has one.
    fn ceilings(&mut self, group: &mut Group, needs: &[&Need], variables: Vec<usize>) -> bool {
        let mut is_any_capped = false;
        for variable in variables {
            if self.is_chosen(&group.symbols[variable])
                && let Some(largest) = group.capped(variable, &mut self.fuel)
            {
                self.ceiling(group, needs, variable, largest);
                is_any_capped = true;
            }
        }
        is_any_capped
    }

    fn ceiling(&mut self, group: &Group, needs: &[&Need], variable: usize, largest: i128) {
        let more = Condition::at_most(&Size::Fixed(largest + 1), &group.variable(variable));
        let mut culprits = self.culprits(group, needs, more);
        wg_runtime::sort_by(&mut culprits, &|a, b| {
            b.condition.is_ceiling().cmp(&a.condition.is_ceiling())
        });
        let symbol = &group.symbols[variable];
        let (name, max) = (Quoted(symbol.name()), symbol.bounds().most);
        let summary = format!("{name} can be at most {largest}, though its maximum is {max}");
        let advice = format!("lower the maximum to {largest}, or make the static size larger");
        self.warn_of_limit(summary, &culprits, advice);
    }

    /// Says nothing of a limit that the user has allowed or chosen, or that another graph passed on.
    pub(super) fn warn_of_limit(&mut self, summary: String, culprits: &[&Need], advice: String) {
        let is_known = |need: &&Need| matches!(need.cause, Cause::Waived(_) | Cause::Inherited);
        if let Some((first, others)) = culprits.split_first()
            && !culprits.iter().any(is_known)
            && !self.symbols.needs.are_partly_fixed
        {
            let warning = Diagnostic::new(Code::SizeLimit, summary).note(stated(first));
            self.report.add(explained(wording::at(warning, first), others).advise(advice));
        }
    }

    /// One tensor that is too large at the maxima is followed by many, so only the first is named.
    fn element_limit(&mut self, needs: &[&Need]) {
        let maximum = |symbol: &Symbol| symbol.bounds().most;
        let too_large = Vec::from_iter(needs.iter().filter_map(|need| match &need.condition {
            Condition::Fits(shape) if !need.condition.holds_at(&maximum) => Some((*need, shape)),
            _ => None,
        }));
        let Some(&(need, shape)) = too_large.first() else { return };
        let at_maxima =
            shape.iter().map(|size| size.substitute(&|s| Some(Size::Fixed(maximum(s)))));
        let summary = format!(
            "at the maxima, {} is {}, which has more than {MAX_SIZE} elements",
            list(&**shape),
            list(at_maxima)
        );
        let symbols = need.condition.symbols();
        let widest = symbols.iter().copied().max_by_key(|symbol| maximum(symbol));
        let advice = widest.and_then(|widest| {
            let fits = |value| {
                let sizes =
                    |symbol: &Symbol| if symbol == widest { value } else { maximum(symbol) };
                too_large.iter().all(|(need, _)| need.condition.holds_at(&sizes))
            };
            let largest = largest_that(fits, maximum(widest))?;
            let others =
                if symbols.len() > 1 { " while the others are at their maxima" } else { "" };
            Some(format!("{} can be at most {largest}{others}", Quoted(widest.name())))
        });
        if need.cause != Cause::Inherited {
            let warning = wording::at(Diagnostic::new(Code::SizeLimit, summary), need);
            self.report.add(warning.advise(advice.as_deref().unwrap_or("lower the maxima")));
        }
    }
}

/// The largest value from 1 up to `failing` that `holds`, if it holds up to some point.
fn largest_that(holds: impl Fn(i128) -> bool, mut failing: i128) -> Option<i128> {
    let mut largest = 0;
    while largest + 1 < failing {
        let middle = largest.midpoint(failing);
        *(if holds(middle) { &mut largest } else { &mut failing }) = middle;
    }
    (largest > 0).then_some(largest)
}
