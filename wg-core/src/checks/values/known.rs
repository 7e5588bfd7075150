//! Finds the elements of constants, and of what nodes compute from constants alone. A node is
//! computed on the reference, and only once a rule asks for it.

use std::borrow::Cow;
use std::rc::Rc;

use wg_runtime::plan::Data;

use super::elements::{Content, Elements, Extremes};
use crate::checks::work::{PLAN_NODE, READ_ELEMENT, Work};
use crate::graph::{Definition, Graph, NodeId, ValueId, plan};
use crate::model::ConstInit;
use crate::ops::Standard;

/// So many elements are read whatever is left of the budget.
const FEW: usize = 16;

pub(super) struct Known<'a> {
    pub graph: &'a Graph,
    work: &'a Work,
    /// In a graph with errors, a call may lack an operand.
    may_compute: bool,
    slots: Vec<Slot<'a>>,
}

#[derive(Clone)]
enum Slot<'a> {
    Unasked,
    Unknown,
    Known(Rc<Elements<'a>>),
}

impl<'a> Known<'a> {
    pub(super) fn new(graph: &'a Graph, work: &'a Work, may_compute: bool) -> Self {
        Self { graph, work, may_compute, slots: vec![Slot::Unasked; graph.values.len()] }
    }

    /// To be called for each node in turn. `false` if its results are sure to be unknown.
    pub(super) fn pass(&mut self, id: NodeId) -> bool {
        let node = &self.graph[id];
        let mut is_constant = self.may_compute;
        for operand in &node.operands {
            is_constant &= !matches!(self.slots[operand.value.0], Slot::Unknown)
                && self.graph[operand.value].definition != Definition::Input;
        }
        if !is_constant && node.arguments.as_ref().is_none_or(|call| call.op.reads_elements()) {
            self.forget(id);
        }
        is_constant
    }

    /// Makes the node's results unknown.
    pub(super) fn forget(&mut self, id: NodeId) {
        for result in self.graph[id].results() {
            self.slots[result.0] = Slot::Unknown;
        }
    }

    /// `None` if an input or the weights have a part in it, or if it would cost too much.
    pub(super) fn elements(&mut self, id: ValueId) -> Option<Rc<Elements<'a>>> {
        if matches!(self.slots[id.0], Slot::Unasked) {
            self.resolve(id);
        }
        match &self.slots[id.0] {
            Slot::Known(elements) => Some(elements.clone()),
            Slot::Unasked | Slot::Unknown => None,
        }
    }

    /// `None` also if reading them would cost too much.
    pub(super) fn extremes(&mut self, id: ValueId) -> Option<Extremes> {
        let elements = self.elements(id)?;
        let is_paid = elements.extremes.get().is_some() || self.may_read(elements.stored());
        is_paid.then(|| elements.extremes())
    }

    pub(super) fn may_read(&self, elements: usize) -> bool {
        elements <= FEW
            || self.work.spend_on_constants(READ_ELEMENT.saturating_mul(elements as u64))
    }

    /// A chain of nodes may be too long for recursion.
    fn resolve(&mut self, wanted: ValueId) {
        let graph = self.graph;
        // Each value, with how many of its node's operands have been found.
        let mut pending = vec![(wanted, 0)];
        while let Some((id, found)) = pending.pop() {
            let Some(node) = graph[id].producer().filter(|_| !plan::is_shape(graph, id)) else {
                self.slots[id.0] = self.declared(id).map_or(Slot::Unknown, known);
                continue;
            };
            let Some(operand) = graph[node].operands.get(found) else {
                self.forget(node);
                self.compute(node);
                continue;
            };
            match self.slots[operand.value.0] {
                Slot::Unknown => self.forget(node),
                Slot::Known(_) => pending.push((id, found + 1)),
                Slot::Unasked => pending.extend([(id, found), (operand.value, 0)]),
            }
        }
    }

    fn declared(&self, id: ValueId) -> Option<Elements<'a>> {
        let (graph, value) = (self.graph, &self.graph[id]);
        let ty = value.ty.as_ref()?;
        if let Some(node) = value.producer() {
            let Standard::Sizes(operand) = graph.standard(&graph[node])? else { return None };
            return Some(Elements::of_bytes(
                ty,
                plan::shape_bytes(&operand.static_shape()?).into(),
            ));
        }
        let constant = graph.json.consts.get(&*value.name)?;
        // A name that is defined twice may lead to the other declaration.
        if value.definition != Definition::Constant || graph.find(&value.name) != Some(id) {
            return None;
        }
        match &constant.init {
            ConstInit::InlineBytes { bytes } => {
                let is_whole = bytes.len() as u64 == ty.data_type.byte_length(&constant.shape);
                is_whole.then(|| Elements::of_bytes(ty, Cow::Borrowed(bytes)))
            }
            _ => Some(Elements::same(ty, constant.scalar()?.cast(ty.data_type))),
        }
    }

    /// For a node whose operands are known. Its results stay unknown where an engine has a choice.
    fn compute(&mut self, id: NodeId) -> Option<()> {
        let graph = self.graph;
        if !self.work.spend_on_constants(PLAN_NODE)
            || !graph[id].results().all(|result| plan::is_static(graph, result))
            || plan::refusal(graph, id).is_some()
        {
            return None;
        }
        let call = graph.call(id)?;
        let (mut operands, mut data) = (Vec::new(), Vec::new());
        for (_, port) in call.operands() {
            let elements = self.elements(port.value)?;
            data.push(match elements.content {
                Content::Same(number) => Data::Fill(number),
                Content::Bytes(_) => Data::Weights(String::new()),
            });
            operands.push(elements);
        }
        let is_one_element =
            call.op.is_pointwise() && data.iter().all(|data| matches!(data, Data::Fill(_)));
        let plan = plan::of_call(&call, data, is_one_element);
        if !self.work.spend_on_constants(wg_reference::total_cost(&plan)) {
            return None;
        }
        let results = wg_reference::run(&plan, &|value| match &operands[value.index()].content {
            Content::Bytes(bytes) => Some(bytes),
            Content::Same(_) => None,
        });
        for (port, result) in call.results().zip(results.ok()?) {
            if result.open_rule.is_none() {
                self.slots[port.value.0] = known(match is_one_element {
                    true => Elements::same(port.ty, result.tensor.number(0)),
                    false => Elements::of_bytes(port.ty, result.tensor.into_bytes().into()),
                });
            }
        }
        Some(())
    }
}

fn known(elements: Elements) -> Slot {
    Slot::Known(Rc::new(elements))
}
