//! Warns of names that look like slips: two for one size, or one that stands for nothing.

use std::collections::{HashMap, HashSet};

use super::Judge;
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::source::Place;
use crate::types::conditions::Group;
use crate::types::{Cause, Condition, Need, Role, Symbol, Symbols};

pub(super) struct Names<'a> {
    /// Those that inputs and assertions have, in order.
    declared: Vec<&'a Symbol>,
    /// Those that only options have, each with its first place, until they are judged.
    undeclared: HashMap<&'a Symbol, Place>,
    /// If not, some node that would determine a size may have gone unchecked.
    is_all_known: bool,
}

impl<'a> Names<'a> {
    pub(super) fn new(symbols: &'a Symbols, is_all_known: bool) -> Self {
        let (mut declared, mut undeclared) = (Vec::new(), HashMap::new());
        for name in symbols.names() {
            name.size.visit_symbols(&mut |symbol| match name.first_use {
                Some((Role::Option, place)) => _ = undeclared.entry(symbol).or_insert(place),
                Some((Role::Input | Role::Assertion, _)) => declared.push(symbol),
                None => {}
            });
        }
        // The graph that this one was made from has answered for the sizes that it passed on.
        let inherited = symbols.needs.list.iter().filter(|need| need.cause == Cause::Inherited);
        for symbol in inherited.flat_map(|need| need.condition.symbols()).chain(declared.clone()) {
            undeclared.remove(symbol);
        }
        Self { declared, undeclared, is_all_known }
    }

    pub(super) fn judge_group(
        &mut self,
        judge: &mut Judge,
        group: &mut Group,
        needs: &[&Need],
        pinned: &HashSet<usize>,
    ) {
        let variables = 0..group.symbols.len();
        let is_open = |v: &usize| judge.is_chosen(&group.symbols[*v]) && !pinned.contains(v);
        let open = Vec::from_iter(variables.clone().filter(is_open));
        for set in group.equal(&open, &mut judge.fuel) {
            self.judge_equal(judge, group, needs, &set);
        }
        let free = Vec::from_iter(variables.filter(|v| self.is_undeclared(&group.symbols[*v])));
        let undetermined = match self.is_all_known {
            true => group.undetermined(&free, &mut judge.fuel),
            false => Vec::new(),
        };
        for symbol in undetermined.into_iter().map(|variable| &group.symbols[variable]) {
            if judge.is_chosen(symbol) {
                self.warn_undetermined(symbol, judge.report);
            }
        }
        for symbol in &group.symbols {
            self.undeclared.remove(symbol);
        }
    }

    /// No condition has these names, so nothing determines them.
    pub(super) fn judge_the_rest(&self, report: &mut Report) {
        let has_choice = |symbol: &&Symbol| self.is_all_known && symbol.bounds().most > 1;
        let mut rest = Vec::from_iter(self.undeclared.keys().copied().filter(has_choice));
        wg_runtime::sort(&mut rest);
        rest.into_iter().for_each(|symbol| self.warn_undetermined(symbol, report));
    }

    fn is_undeclared(&self, symbol: &Symbol) -> bool {
        self.undeclared.contains_key(symbol)
    }

    /// The variables of `set` are equal at all sizes that work.
    fn judge_equal(&self, judge: &mut Judge, group: &Group, needs: &[&Need], set: &[usize]) {
        let symbol = |variable: usize| &group.symbols[variable];
        let declared = set.iter().map(|&v| symbol(v)).filter(|symbol| !self.is_undeclared(symbol));
        let declared = Vec::from_iter(declared.map(Symbol::name));
        let mut spelt_right = Vec::new();
        for &variable in set {
            let name = symbol(variable).name();
            if let Some(place) = self.undeclared.get(symbol(variable))
                && let Some(meant) = judge.report.speller.nearest(name, declared.iter().copied())
            {
                let (name, other) = (Quoted(name), Quoted(meant));
                let message = format!("no input has the size {name}, and it always equals {other}");
                let warning = Diagnostic::new(Code::UnknownSize, message).at(*place);
                judge.report.add(warning.suggest(Some(meant)));
            } else {
                spelt_right.push(variable);
            }
        }
        let max = |variable: usize| symbol(variable).bounds().most;
        let Some(&low) = spelt_right.iter().min_by_key(|&&variable| max(variable)) else { return };
        for &high in spelt_right.iter().filter(|&&variable| max(variable) > max(low)) {
            let apart = Condition::differ(&group.variable(low), &group.variable(high));
            let culprits = judge.culprits(group, needs, apart);
            let [a, b] = [low, high].map(|variable| Quoted(symbol(variable).name()));
            let (least, most) = (max(low), max(high));
            let summary =
                format!("{a} and {b} must be equal, but their maxima are {least} and {most}");
            let advice = "if they are one size, give them one name; if not, axes may be swapped";
            judge.warn_of_limit(summary, &culprits, advice.to_owned());
        }
    }

    fn warn_undetermined(&self, symbol: &Symbol, report: &mut Report) {
        let Some(place) = self.undeclared.get(symbol) else { return };
        let name = symbol.name();
        let message = format!("no input has the size {}, and nothing determines it", Quoted(name));
        let warning = Diagnostic::new(Code::UnknownSize, message).at(*place);
        let warning = match report.speller.nearest(name, self.declared.iter().map(|s| s.name())) {
            None => warning.advise("use a size that an input has, or a formula of such sizes"),
            meant => warning.suggest(meant),
        };
        report.add(warning);
    }
}
