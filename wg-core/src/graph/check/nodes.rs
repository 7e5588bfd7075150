//! Infers each node's result types, in order, and holds them against type assertions.

use std::collections::BTreeMap;

use super::names::{Links, Use, Value};
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::graph::draft::{Assertion, Hints};
use crate::graph::place::{Locator, NodePart, Place};
use crate::model::{Dimension, GraphJson, Node};
use crate::ops::{self, Context, Edit, Label, Site, Tensor, Used};
use crate::types::TensorType;
use crate::types::{Size, Verdict};
use crate::types::{Symbols, check_maximum};

pub(super) struct Inferred {
    pub result_types: Vec<Option<TensorType>>,
    pub assertions: BTreeMap<String, Assertion>,
    /// Each with the index of its node.
    pub edits: Vec<(usize, Edit)>,
}

/// `types` holds those of the inputs and constants.
pub(super) fn infer(
    graph: &GraphJson,
    hints: &Hints,
    links: &Links,
    mut types: Vec<Option<TensorType>>,
    symbols: &mut Symbols,
    locator: &Locator,
    report: &mut Report,
) -> Inferred {
    let declared = types.len();
    let (mut all_edits, mut assertions) = (Vec::new(), BTreeMap::new());
    let (mut edits, mut results) = (Vec::new(), Vec::new());
    let is_nested = |index| !hints.nested_nodes.is_empty() && hints.nested_nodes.contains(&index);
    for (index, node) in graph.nodes.iter().enumerate() {
        let operand = |&Use { part, value }: &Use| {
            let Some(id) = value else {
                return Used::Unresolved;
            };
            let Value { name, definition } = links.values[id];
            let label = match definition {
                Place::Node(producer, _) if is_nested(producer) => {
                    Label::Call(&graph.nodes[producer].op)
                }
                _ => Label::Name(name),
            };
            let tensor = |ty| Used::Tensor(Tensor { label, ty, definition, part });
            types[id].as_ref().map_or(Used::Untyped, tensor)
        };
        let operands: Vec<_> = links.uses(index).iter().map(operand).collect();
        let site = Site { index, node, is_nested: is_nested(index), locator, operands: &operands };
        let mut context = Context {
            report,
            symbols,
            edits: &mut edits,
            results: &mut results,
            is_v1: graph.version == 1,
        };
        match links.nodes[index].op {
            Some(op) => ops::apply(op, &site, &mut context),
            None => unknown_operator(index, node, locator, report),
        }
        all_edits.extend(edits.drain(..).map(|edit| (index, edit)));

        let mut results = results.drain(..);
        for (result, name) in node.results().iter().enumerate() {
            let mut ty = results.next();
            if let Some(assertion) = hints.assertions.get(&(index, result)) {
                let is_only_source = ty.is_none();
                assertions.insert(name.clone(), Assertion { is_only_source, ..assertion.clone() });
                let mut warnings = Vec::new();
                let outcome = assert_type(name, ty, assertion, symbols, &mut warnings);
                let place =
                    |found| locator.in_node(found, index, node, NodePart::Assertion(result));
                warnings.into_iter().for_each(|warning| report.add(place(warning)));
                ty = report.take(outcome.map_err(place));
            }
            types.push(ty);
        }
    }
    types.drain(..declared);
    Inferred { result_types: types, assertions, edits: all_edits }
}

fn unknown_operator(index: usize, node: &Node, locator: &Locator, report: &mut Report) {
    let (error, part) = if !report.allows(Code::UnknownOp) {
        (ops::unknown_op(&node.op, &mut report.speller), NodePart::Op)
    } else if node.results().is_empty() {
        (Diagnostic::new(Code::ResultCount, "a node needs a result"), NodePart::Call)
    } else {
        return;
    };
    report.add(locator.in_node(error, index, node, part));
}

/// The value's type: the inferred one if it matches, or else the asserted one if there is no other.
fn assert_type(
    name: &str,
    inferred: Option<TensorType>,
    assertion: &Assertion,
    symbols: &mut Symbols,
    warnings: &mut Vec<Diagnostic>,
) -> Result<TensorType, Diagnostic> {
    let mut sizes = Vec::new();
    for (axis, size) in assertion.sizes.iter().enumerate() {
        sizes.push(match size {
            None => Size::unknown((name, axis)),
            Some(Dimension::Static(size)) => Size::from(*size),
            Some(Dimension::Dynamic(dynamic)) => {
                check_maximum(dynamic)?;
                let (size, warning) = symbols.size(dynamic);
                warnings.extend(warning);
                size
            }
        });
    }
    let asserted = TensorType::new(assertion.data_type, sizes);
    let name = Quoted(name);
    let Some(inferred) = inferred else {
        asserted.validate(&format_args!("{name} is")).map_err(|fault| fault.1)?;
        return Ok(asserted);
    };
    let mut pairs = inferred.shape.iter().zip(&*asserted.shape).enumerate();
    let difference = if inferred.data_type != asserted.data_type {
        "the data types differ".to_owned()
    } else if inferred.shape.len() != asserted.shape.len() {
        "the ranks differ".to_owned()
    } else if let Some((axis, (is, said))) = pairs.find(|(_, (is, said))| !fits(is, said)) {
        format!("axis {axis} is {is}, not {said}; `_` stands for any size")
    } else {
        return Ok(inferred);
    };
    let written = asserted.to_string().replace('?', "_");
    let message = format!("{name} is {inferred}, but is asserted to be {written}");
    Err(Diagnostic::new(Code::TypeAssertion, message).help(difference))
}

fn fits(inferred: &Size, asserted: &Size) -> bool {
    // `[batch, seq]` for `[seq, batch]` is just what an assertion is there to catch. A computed
    // size such as `past + 1` cannot be written, so another name may stand for it.
    let are_both_named = || inferred.as_dimension().is_some() && asserted.as_dimension().is_some();
    match inferred.compare(asserted) {
        Verdict::Always => true,
        Verdict::Related => !are_both_named(),
        Verdict::Never | Verdict::OnlyIfFixed => false,
    }
}
