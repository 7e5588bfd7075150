//! Judges together all that a graph needs of its dynamic sizes.

mod assertions;
mod choice;
mod limits;
mod names;
mod wording;

pub(crate) use self::choice::{Choice, choose, conditions};
use self::names::Names;
pub(crate) use self::wording::stated;
use self::wording::{explained, ranges};
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::Graph;
use crate::types::conditions::{Fuel, Group, Outcome};
use crate::types::{Cause, Condition, KeptAxis, Need, Symbols};

struct Judge<'a> {
    symbols: &'a Symbols,
    report: &'a mut Report,
    fuel: Fuel,
}

/// Claims that prove false are dropped from the graph, so that it can still be specialized.
pub(crate) fn check(graph: &mut Graph, report: &mut Report) {
    graph.symbols.settle_inheritance();
    if graph.symbols.is_empty() {
        return;
    }
    graph.symbols.read_formulas();
    let symbols = &graph.symbols;
    let (inexact, exact): (Vec<_>, Vec<_>) =
        symbols.needs.list.iter().partition(|need| need.condition.is_inexact());
    let fuel = Fuel::for_conditions(exact.iter().map(|need| &need.condition));
    let mut judge = Judge { symbols, report, fuel };
    let (mut met, mut false_claims, mut is_decided) = (Vec::new(), Vec::new(), true);
    for (mut group, needs) in split(&exact) {
        match group.judge(&mut judge.fuel) {
            Outcome::Met => {
                met.push((group, needs));
                continue;
            }
            Outcome::Undecided => judge.report.add(undecided(&group, &needs)),
            Outcome::Impossible => {
                judge.impossible(&group, &needs);
                let claims = needs.iter().filter(|need| need.cause.is_claim());
                false_claims.extend(claims.map(|need| need.condition.clone()));
            }
        }
        is_decided = false;
    }
    // A refused node leaves out what it and its users need, so more could only be guessed.
    if !judge.report.has_errors() {
        if let Some(need) = inexact.first() {
            judge.report.add(too_intricate(need));
        }
        symbols.needs.kept_axes.iter().for_each(|kept| judge.report.add(kept_axis(kept)));
        let is_all_known =
            is_decided && inexact.is_empty() && graph.values.iter().all(|value| value.ty.is_some());
        let mut names = Names::new(symbols, is_all_known);
        for (group, needs) in &mut met {
            let pinned = judge.limits(group, needs);
            names.judge_group(&mut judge, group, needs, &pinned);
        }
        names.judge_the_rest(judge.report);
        if is_decided {
            judge.restatements(&exact);
        }
    }
    graph.symbols.drop_claims(&false_claims.into_iter().collect());
}

/// The independent groups, each with its own needs.
fn split<'a>(needs: &[&'a Need]) -> impl Iterator<Item = (Group, Vec<&'a Need>)> {
    let groups = Group::split(&Vec::from_iter(needs.iter().map(|need| &need.condition)));
    groups.into_iter().map(|group| {
        let own = group.members.iter().map(|&member| needs[member]).collect();
        (group, own)
    })
}

impl Judge<'_> {
    /// The few needs that rule out `extra`, the latest first.
    fn culprits<'n>(
        &mut self,
        group: &Group,
        needs: &[&'n Need],
        extra: Condition,
    ) -> Vec<&'n Need> {
        group.culprits(extra, &mut self.fuel).into_iter().map(|index| needs[index]).collect()
    }

    /// It is an error only if the graph is sure to run at no size.
    fn impossible(&mut self, group: &Group, needs: &[&Need]) {
        let errors_before = self.report.error_count();
        let certain = Vec::from_iter(needs.iter().copied().filter(|need| need.cause.is_certain()));
        for (mut part, needs) in split(&certain) {
            let is_whole_group = needs.len() == group.members.len();
            if is_whole_group || part.judge(&mut self.fuel) == Outcome::Impossible {
                let culprits = self.culprits(&part, &needs, Condition::ALWAYS);
                let is_too_large = matches!(culprits[0].condition, Condition::Fits(_));
                let code = if is_too_large { Code::InvalidShape } else { Code::ShapeMismatch };
                self.report.add(unmet(code, &culprits));
            }
        }
        if self.report.error_count() > errors_before {
            return;
        }
        let culprits = self.culprits(group, needs, Condition::ALWAYS);
        let advice = culprits.iter().find_map(|need| match &need.cause {
            Cause::Formula(name) => Some(format!(
                "if {} is only a name, choose one that does not read as a formula",
                Quoted(name.name())
            )),
            _ => None,
        });
        self.report
            .add(advice.into_iter().fold(unmet(Code::SizeLimit, &culprits), Diagnostic::advise));
    }
}

fn unmet(code: Code, culprits: &[&Need]) -> Diagnostic {
    let why = match culprits.len() {
        1 => "which no sizes meet",
        _ => "which no sizes meet together with what came before",
    };
    let message = format!("{}, {why}", stated(culprits[0]));
    let symbols = culprits.iter().flat_map(|need| need.condition.symbols());
    let diagnostic = wording::at(Diagnostic::new(code, message), culprits[0]);
    explained(diagnostic, &culprits[1..]).note(ranges(symbols))
}

fn undecided(group: &Group, needs: &[&Need]) -> Diagnostic {
    let message =
        "the search found neither sizes at which the graph works, nor that there are none";
    let latest_first = Vec::from_iter(needs.iter().rev().take(4).copied());
    let warning = wording::at(Diagnostic::new(Code::UnprovenSizes, message), latest_first[0]);
    explained(warning.note(stated(latest_first[0])), &latest_first[1..])
        .note(ranges(&group.symbols))
        .advise(TRY_SOME_SIZES)
}

fn too_intricate(need: &Need) -> Diagnostic {
    let message = format!("{}, where `?` is a formula too long to follow", stated(need));
    wording::at(Diagnostic::new(Code::UnprovenSizes, message), need).advise(TRY_SOME_SIZES)
}

const TRY_SOME_SIZES: &str = "`Checked::specialize` checks the graph at the sizes that you give it";

fn kept_axis(KeptAxis { size, op, place }: &KeptAxis) -> Diagnostic {
    let message = format!("this keeps the axis of size `{size}`, but drops it when that is 1");
    let warning = Diagnostic::new(Code::SizeLimit, message).about(op).at(*place);
    warning.advise("name the axes to remove: `axes=[...]`")
}
