//! Finds a `softmax` whose result does not depend on the scores, or is NaN whatever they are.

use std::rc::Rc;

use super::elements::{Content, Elements};
use super::known::Known;
use super::{Findings, holds, suspect};
use crate::diagnostic::{Code, Diagnostic, Report, list};
use crate::graph::{Graph, NodeId, Operand, TypedNode, ValueId};
use crate::model::{DataType, coordinates, element_count};
use crate::source::Part;

/// Nodes before a `softmax` in which its masks are looked for.
const MAX_VISITED: usize = 8;

/// For a graph whose sizes are all written out, and not worked out from parameters.
pub(crate) fn warn_of_lone_elements(graph: &Graph, report: &mut Report) {
    for node in &graph.nodes {
        if let Some(call) = &node.arguments
            && call.op.name == "softmax"
            && let Some(ty) = node.results().next().and_then(|id| graph[id].ty.as_ref())
            && let axis = call.axis("axis")
            && ty.shape.get(axis).is_some_and(|size| size.fixed() == Some(1))
        {
            let message =
                format!("softmax: axis {axis} of {ty} has one element, so the result is all 1");
            let warning = Diagnostic::new(Code::SuspectValue, message);
            let warning = match ty.shape.iter().rposition(|size| size.fixed() != Some(1)) {
                Some(other) if other > axis => {
                    warning.advise(format_args!("did you mean `axis={other}`?"))
                }
                _ => warning.advise("for the probability of one class, use `sigmoid`"),
            };
            report.add(warning.at(node.origin.part(Part::Value("axis"))));
        }
    }
}

/// A cause of `-inf` among the scores: `values` has `infinity`, at a place where any `condition` is
/// as given.
struct Mask<'a> {
    /// The one that gives the mask its pattern.
    source: ValueId,
    condition: Option<(Rc<Elements<'a>>, bool)>,
    values: Rc<Elements<'a>>,
    infinity: f64,
}

pub(super) fn check(known: &mut Known, node: &TypedNode, axis: usize, found: &mut Findings) {
    let (graph, mut masks) = (known.graph, Vec::new());
    let Some(scores) = node.operands.first() else { return };
    let mut pending = vec![scores.value];
    for _ in 0..MAX_VISITED {
        let Some(value) = pending.pop() else { break };
        if let Some(id) = graph[value].producer() {
            visit(known, id, &mut pending, &mut masks, found);
        }
    }
    if let (true, Some(first), Some(ty)) = (found.is_empty, masks.first(), &graph[scores.value].ty)
        && let Some(row) = hidden_row(known, &masks, ty.rank(), axis)
    {
        let message = format!("all of the row {row} is masked with -inf, so it gives NaN");
        let warning = suspect(message)
            .related(graph[first.source].place, "the mask is made")
            .advise("let each row see an element, or mask with a finite number such as -65504");
        found.add(warning, scores.part);
    }
}

/// Takes the masks that a node applies, and goes on to the operands whose infinities it passes on.
fn visit<'a>(
    known: &mut Known<'a>,
    id: NodeId,
    pending: &mut Vec<ValueId>,
    masks: &mut Vec<Mask<'a>>,
    found: &mut Findings,
) -> Option<()> {
    let (graph, node) = (known.graph, &known.graph[id]);
    // The elements of an operand that makes some scores `-inf`, by holding `infinity`.
    let mut masking = |known: &mut Known<'a>, operand: &Operand, infinity: f64| {
        let all = known.extremes(operand.value)?;
        if all.has(-infinity) {
            let what = format!("{}, which makes the `softmax` after it NaN", -infinity);
            let warning = holds(graph, operand.value, format_args!("{what}"))
                .advise(format_args!("to hide an element, use {infinity}"));
            found.add_at(id, warning, operand.part);
        }
        known.elements(operand.value).filter(|_| all.has(infinity))
    };
    match (node.arguments.as_ref()?.op.name, &node.operands[..]) {
        (name @ ("add" | "sub"), [a, b]) => {
            let second = if name == "add" { f64::NEG_INFINITY } else { f64::INFINITY };
            for (operand, infinity) in [(a, f64::NEG_INFINITY), (b, second)] {
                let source = operand.value;
                if let Some(values) = masking(known, operand, infinity) {
                    masks.push(Mask { source, condition: None, values, infinity });
                } else if infinity < 0.0 && known.elements(source).is_none() {
                    pending.push(source);
                }
            }
        }
        ("where", [condition, on_true, on_false]) => {
            for (branch, other, is_chosen) in
                [(on_true, on_false, true), (on_false, on_true, false)]
            {
                let Some(values) = masking(known, branch, f64::NEG_INFINITY) else { continue };
                // What is -inf in the other branch is so whichever is chosen.
                if matches!(values.content, Content::Same(_)) {
                    pending.push(other.value);
                }
                if let Some(chooser) = known.elements(condition.value) {
                    let (source, infinity) = (condition.value, f64::NEG_INFINITY);
                    masks.push(Mask {
                        source,
                        condition: Some((chooser, is_chosen)),
                        values,
                        infinity,
                    });
                }
            }
        }
        ("identity" | "cast", [input]) => {
            let from = graph[input.value].ty.as_ref()?.data_type;
            pending.extend(
                matches!(from, DataType::Float32 | DataType::Float16).then_some(input.value),
            );
        }
        _ => {}
    }
    Some(())
}

impl Mask<'_> {
    fn hides(&self, index: usize, shape: &[u32]) -> bool {
        let is_chosen = self.condition.as_ref().is_none_or(|(condition, wanted)| {
            (condition.broadcast_at(index, shape).to_f64() != 0.0) == *wanted
        });
        is_chosen && self.values.broadcast_at(index, shape).to_f64() == self.infinity
    }
}

/// The first row that the masks hide together, as in `[0, 2, ..]`.
fn hidden_row(known: &Known, masks: &[Mask], rank: usize, axis: usize) -> Option<String> {
    // The scores' shape, with 1 where the masks do not vary.
    let mut shape = vec![1; rank];
    for mask in masks {
        for part in mask.condition.iter().map(|(condition, _)| condition).chain([&mask.values]) {
            for (size, own) in shape.iter_mut().rev().zip(part.shape.iter().rev()) {
                *size = if part.stored() > 1 { (*size).max(*own) } else { *size };
            }
        }
    }
    let (length, step) = (*shape.get(axis)? as usize, element_count(&shape[axis + 1..]) as usize);
    let (mut unpaid, count) = (0, usize::try_from(element_count(&shape)).ok()?);
    'rows: for row in 0..count / length {
        let first = row / step * step * length + row % step;
        for place in 0..length {
            // Most rows show an element soon, so the work is paid for as it is done.
            unpaid += masks.len() * (rank + 2);
            if unpaid > 256 && !known.may_read(std::mem::take(&mut unpaid)) {
                return None;
            }
            if !masks.iter().any(|mask| mask.hides(first + place * step, &shape)) {
                continue 'rows;
            }
        }
        let sizes = Vec::from_iter(shape.iter().map(|&size| size as usize));
        let mut index = Vec::from_iter(coordinates(first, &sizes).iter().map(usize::to_string));
        index[axis] = "..".to_owned();
        return Some(list(index));
    }
    None
}
