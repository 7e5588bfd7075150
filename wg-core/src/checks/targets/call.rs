//! What a fact sees: one node as the standard call that it stands for, with its sizes at their
//! maxima, and the nodes that feed it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Deref;

use crate::graph::{Graph, Needed, NodeId, ValueId};
use crate::model::DataType;
use crate::ops::{Arguments, Standard};
use crate::source::Part;
use crate::types::TensorType;

pub(super) struct Surroundings<'a> {
    pub graph: &'a Graph,
    needed: Needed,
    is_output: Vec<bool>,
    /// What Chromium makes of each value, once a fact has asked.
    pub forms: OnceCell<Vec<super::chromium::Form>>,
}

pub(super) struct Call<'a> {
    pub around: &'a Surroundings<'a>,
    pub id: NodeId,
    arguments: Cow<'a, Arguments>,
    /// The first operand.
    pub input: Tensor<'a>,
    /// The first result.
    pub result: Tensor<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Tensor<'a> {
    pub value: ValueId,
    pub ty: &'a TensorType,
    pub part: Part<'static>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let mut is_output = vec![false; graph.values.len()];
        graph.outputs.iter().for_each(|output| is_output[output.value.0] = true);
        Self { graph, needed: Needed::by_outputs(graph), is_output, forms: OnceCell::new() }
    }

    /// `None` if the node is no call in a browser, or an unknown operator hides one of its types.
    pub(super) fn call(&'a self, id: NodeId) -> Option<Call<'a>> {
        let node = &self.graph[id];
        let Standard::Call { arguments, .. } = self.graph.standard(node)? else {
            return None;
        };
        let first = node.operands.first()?;
        let input = self.tensor(first.value, first.part)?;
        let result = self.tensor(node.results().next()?, Part::Whole)?;
        Some(Call { around: self, id, arguments, input, result })
    }

    pub(super) fn producer(&'a self, value: ValueId) -> Option<Call<'a>> {
        self.call(self.graph[value].producer()?)
    }

    pub(super) fn is_output(&self, value: ValueId) -> bool {
        self.is_output[value.0]
    }

    /// Whether one node is all that reads the value.
    pub(super) fn has_one_use(&self, value: ValueId) -> bool {
        !self.is_output(value) && self.graph.uses().consumers(value).len() == 1
    }

    fn tensor(&self, value: ValueId, part: Part<'static>) -> Option<Tensor<'a>> {
        Some(Tensor { value, ty: self.graph[value].ty.as_ref()?, part })
    }
}

impl Deref for Call<'_> {
    type Target = Arguments;

    fn deref(&self) -> &Arguments {
        &self.arguments
    }
}

impl<'a> Call<'a> {
    pub(super) fn graph(&self) -> &'a Graph {
        self.around.graph
    }

    pub(super) fn is(&self, operators: &[&str]) -> bool {
        operators.contains(&self.op.name)
    }

    pub(super) fn is_needed(&self) -> bool {
        self.around.needed.has_node(self.id)
    }

    pub(super) fn operands(&self) -> impl Iterator<Item = Tensor<'a>> {
        let operands = self.graph()[self.id].operands.iter();
        operands.filter_map(|operand| self.around.tensor(operand.value, operand.part))
    }

    pub(super) fn operand(&self, role: &str) -> Option<Tensor<'a>> {
        debug_assert!(self.op.has_operand(role), "no operand `{role}`");
        let operand = self.graph()[self.id].operand(role)?;
        self.around.tensor(operand.value, operand.part)
    }

    /// Where the option's value is written, if `is_at_fault`.
    pub(super) fn option_if(&self, name: &str, is_at_fault: bool) -> Option<Part<'static>> {
        is_at_fault.then(|| self.key(name).map_or(Part::Whole, Part::Value))
    }
}

impl Tensor<'_> {
    pub(super) fn size(self, axis: usize) -> i128 {
        self.ty.shape[axis].max_dimension().into()
    }

    pub(super) fn rank(self) -> usize {
        self.ty.rank()
    }

    pub(super) fn is_of(self, data_types: &[DataType]) -> bool {
        data_types.contains(&self.ty.data_type)
    }

    pub(super) fn elements(self) -> i128 {
        (0..self.rank()).map(|axis| self.size(axis)).fold(1, i128::saturating_mul)
    }

    pub(super) fn part_if(self, is_at_fault: bool) -> Option<Part<'static>> {
        is_at_fault.then_some(self.part)
    }
}
