//! What the setting `model` needs of a graph: standard calls, and a formula for every size.

use super::sizes::stated;
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::{Definition, Graph, plan};
use crate::ops::Argument;
use crate::source::{Part, Place};
use crate::types::{Cause, Condition, Need, Size, Symbol};

/// The sizes that a caller chooses, in the order in which the inputs have them.
pub(crate) fn chosen(graph: &Graph) -> Vec<Symbol> {
    let mut chosen = Vec::new();
    for input in graph.values.iter().filter(|value| value.definition == Definition::Input) {
        for size in input.ty.iter().flat_map(|ty| &*ty.shape) {
            graph.symbols.resolve(size).visit_symbols(&mut |symbol| {
                if !chosen.contains(symbol) {
                    chosen.push(symbol.clone());
                }
            });
        }
    }
    chosen
}

/// What those must keep to, each in words and with the place that needs it.
pub(crate) fn conditions(graph: &Graph) -> Vec<(Condition, String, Option<Place>)> {
    let (symbols, mut conditions) = (&graph.symbols, Vec::new());
    for need @ Need { condition, cause, place } in &symbols.needs.list {
        if let Cause::Formula(name) = cause
            && let Some(formula) = symbols.formula(name)
        {
            let most = name.bounds().most;
            let within = [(&Size::ONE, formula), (formula, &Size::Fixed(most))]
                .map(|(a, b)| Condition::at_most(a, b));
            let words = format!("{} must be from 1 to {most}", Quoted(name.name()));
            conditions.push((Condition::All(within.into()), words, *place));
        } else {
            let resolved = condition.substitute(&|symbol| symbols.formula(symbol).cloned());
            conditions.push((resolved, stated(need), *place));
        }
    }
    conditions
}

pub(crate) fn check(graph: &Graph, report: &mut Report) {
    if let Some(error) = first_fault(graph) {
        report
            .insist(error.note("the setting `model` needs that, since it builds with no checker"));
    }
}

fn first_fault(graph: &Graph) -> Option<Diagnostic> {
    if graph.outputs.is_empty() {
        return Some(plan::no_outputs());
    }
    let called = plan::called(graph, &graph.outputs, &plan::needed(graph, &graph.outputs));
    for &id in &called {
        if let Some(error) = plan::refusal(graph, id).filter(|it| it.kind() != Code::InvalidSize) {
            return Some(
                error
                    .at(graph[id].origin.part(Part::Op))
                    .advise("write it with standard operators"),
            );
        }
    }
    if let Some(kept) = graph.symbols.needs.kept_axes.first() {
        let message = format!("the rank of this result depends on whether `{}` is 1", kept.size);
        let error = Diagnostic::new(Code::InvalidSize, message).about(kept.op).at(kept.place);
        return Some(error.advise("name the axes to remove: `axes=[...]`"));
    }
    let (chosen, mut scratch) = (chosen(graph), Vec::new());
    let no_formula = |what: String| {
        Diagnostic::new(
            Code::InvalidSize,
            format!("{what} does not follow from the sizes of the inputs"),
        )
        .advise("write it as a formula of those, as in `x.shape[0] * 2`")
    };
    let mut lacks_formula = |size: &&Size| {
        scratch.clear();
        !matches!(size, Size::Fixed(_))
            && graph.symbols.resolve(size).store(&chosen, &mut scratch).is_none()
    };
    for value in &graph.values {
        let options = value.producer().and_then(|node| graph[node].arguments.as_ref());
        let listed =
            options.iter().flat_map(|it| &it.values).flat_map(|(_, option)| match option {
                Argument::Sizes(sizes) => &sizes[..],
                _ => &[],
            });
        let own = value.ty.as_ref().map_or(&[][..], |ty| &ty.shape);
        if let Some(size) = own.iter().chain(listed).find(&mut lacks_formula) {
            return Some(no_formula(format!("the size `{size}`")).at(value.place.origin.whole()));
        }
    }
    let (_, words, place) =
        conditions(graph).into_iter().find(|it| it.0.store(&chosen, &mut scratch).is_none())?;
    Some(
        place
            .into_iter()
            .fold(no_formula("a size in a condition".to_owned()).note(words), Diagnostic::at),
    )
}
