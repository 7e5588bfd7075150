//! Adds nodes: checks a call against the operator table, then defines its results.

use super::{Builder, Definition, Mode, Naming, NodeId, Operand, TypedNode, Value, ValueId};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{ConstDecl, Node};
use crate::ops::{self, Arguments, Binding, Context, Label, Op, Site, Tensor, Used};
use crate::source::{Origin, Part};
use crate::types::TensorType;

/// What a name among a node's arguments stands for.
#[derive(Clone, Copy)]
pub(crate) struct Use<'a> {
    /// `None` if the name has an error, here or where it is defined.
    pub value: Option<ValueId>,
    pub part: Part<'static>,
    /// What the user called it, if not by the value's name.
    pub label: Option<Label<'a>>,
}

/// A call that has been checked, and whose results are yet to be named.
pub(crate) struct CheckedCall {
    node: Node,
    origin: Origin,
    pub operands: Vec<Operand>,
    pub arguments: Option<Arguments>,
    pub types: Vec<TensorType>,
    /// The constant that the node spells out.
    constant: Option<ConstDecl>,
}

impl CheckedCall {
    /// The node, for giving it its `id` and `outputs`.
    pub(crate) fn node(&mut self) -> &mut Node {
        &mut self.node
    }
}

impl Builder {
    /// `op` is the entry for `node.op`. `uses` has the positional operands in order, then those
    /// passed by name. `names` is the number of results that were asked for, if any was.
    pub(crate) fn check_call(
        &mut self,
        mut node: Node,
        op: Option<&'static Op>,
        uses: &[Use],
        names: Option<usize>,
        origin: Origin,
    ) -> CheckedCall {
        let graph = &mut self.graph;
        graph.symbols.needs.are_partly_fixed |= super::partly_fixed::is_marked(&node);
        let used =
            Vec::from_iter(uses.iter().map(|used| describe(used, &graph.values, &graph.nodes)));
        let mut context = Context {
            report: &mut self.report,
            symbols: &mut graph.symbols,
            is_v1: graph.json.version == 1,
        };
        let site = Site { node: &node, origin, names, operands: &used };
        let Binding { roles, mut arguments, results: types, edits } = match op {
            _ if self.mode == Mode::Untyped => Binding::default(),
            Some(op) => ops::apply(op, &site, &mut context),
            None => unknown_operator(&site, &mut context),
        };
        let mut constant = None;
        if self.mode == Mode::Checked && !edits.is_empty() {
            for edit in edits {
                constant = edit.apply(&mut node).or(constant);
            }
            let site = Site { node: &node, origin, names, operands: &used };
            arguments = arguments.and_then(|_| ops::read_respelled(&site, &mut context));
        }
        // Roles come in the order of the table, which for positional operands is that of `uses`.
        let role = |index: usize, part| {
            let mut likely = roles.get(index).into_iter().chain(&roles);
            likely.find(|(other, _)| *other == part).map(|(_, role)| *role)
        };
        // Collecting would leave room for four, in each of a million nodes.
        let mut operands = Vec::with_capacity(uses.len());
        for (index, &Use { value, part, .. }) in uses.iter().enumerate() {
            operands.extend(value.map(|value| Operand { value, role: role(index, part), part }));
        }
        CheckedCall { node, origin, operands, arguments, types, constant }
    }

    /// Adds the node, and gives its results.
    pub(crate) fn add_node(
        &mut self,
        call: CheckedCall,
        naming: Naming,
    ) -> impl ExactSizeIterator<Item = ValueId> + use<> {
        let CheckedCall { node, origin, operands, arguments, types, constant } = call;
        let definition = match constant {
            Some(_) => Definition::Constant,
            None => Definition::Result(NodeId(self.graph.nodes.len())),
        };
        let (first, mut types) = (self.graph.values.len(), types.into_iter());
        for (index, name) in node.results().iter().enumerate() {
            self.define(name, naming, types.next(), definition, origin.part(Part::Result(index)));
        }
        let results = first..self.graph.values.len();
        match (constant, node.results()) {
            (Some(constant), [name]) => drop(self.graph.json.consts.insert(name.clone(), constant)),
            _ => {
                let results = results.clone();
                self.graph.nodes.push(TypedNode { arguments, operands, origin, results });
                self.graph.json.nodes.push(node);
            }
        }
        results.map(ValueId)
    }
}

fn describe<'a>(used: &Use<'a>, values: &'a [Value], nodes: &'a [TypedNode]) -> Used<'a> {
    let Some(value) = used.value.map(|id| &values[id.0]) else {
        return Used::Unresolved;
    };
    let Some(ty) = &value.ty else {
        return Used::Untyped;
    };
    Used::Tensor(Tensor {
        label: used.label.unwrap_or(Label::Name(&value.name)),
        ty,
        definition: (used.label.is_none() && value.naming == Naming::Written)
            .then_some(value.place),
        part: used.part,
        producer: value.producer().and_then(|node| nodes.get(node.0)?.arguments.as_ref()),
    })
}

fn unknown_operator(site: &Site, context: &mut Context) -> Binding {
    let report = &mut *context.report;
    if !report.allows(Code::UnknownOp) {
        let error = ops::unknown_op(site, &mut report.speller);
        report.add(error.at(site.origin.part(Part::Op)));
    } else if site.names == Some(0) {
        let error = Diagnostic::new(Code::ResultCount, "a node needs a result");
        report.add(error.at(site.origin.whole()));
    }
    Binding::default()
}
