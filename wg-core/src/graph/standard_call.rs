//! A node as the call of the specification that it stands for. A plan is a copy of this view;
//! what must also see dynamic sizes reads it directly.

use std::borrow::Cow;
use std::ops::Deref;

use super::{Graph, NodeId, Operand, ValueId};
use crate::ops::{Arguments, Standard};
use crate::source::Part;
use crate::types::TensorType;

/// It derefs to the options of the standard operator.
pub(crate) struct Call<'a> {
    pub graph: &'a Graph,
    pub id: NodeId,
    /// The first operand.
    pub input: Port<'a>,
    /// The first result.
    pub result: Port<'a>,
    arguments: Cow<'a, Arguments>,
    zeros: Option<(&'static str, TensorType)>,
}

/// An operand or a result whose type is known.
#[derive(Clone, Copy)]
pub(crate) struct Port<'a> {
    pub value: ValueId,
    pub ty: &'a TensorType,
    /// Where the call names it.
    pub part: Part<'static>,
}

impl Graph {
    /// `None` if the node is no call in a browser, or an unknown operator hides its types.
    pub(crate) fn call(&self, id: NodeId) -> Option<Call<'_>> {
        let node = &self[id];
        let Standard::Call { arguments, zeros } = self.standard(node)? else {
            return None;
        };
        let input = self.port(node.operands.first()?)?;
        let result = self.result_port(node.results().next()?)?;
        Some(Call { graph: self, id, input, result, arguments, zeros })
    }

    fn port(&self, operand: &Operand) -> Option<Port<'_>> {
        let Operand { value, part, .. } = *operand;
        Some(Port { value, ty: self[value].ty.as_ref()?, part })
    }

    fn result_port(&self, value: ValueId) -> Option<Port<'_>> {
        Some(Port { value, ty: self[value].ty.as_ref()?, part: Part::Whole })
    }
}

impl Deref for Call<'_> {
    type Target = Arguments;

    fn deref(&self) -> &Arguments {
        &self.arguments
    }
}

impl<'a> Call<'a> {
    pub(crate) fn label(&self) -> &'a str {
        let node = &self.graph.json.nodes[self.id.0];
        match node.options.get("label").and_then(|label| label.as_str()) {
            Some("") | None => &node.id,
            Some(label) => label,
        }
    }

    pub(crate) fn operand(&self, role: &str) -> Option<Port<'a>> {
        debug_assert!(self.op.has_operand(role), "no operand `{role}`");
        self.graph.port(self.graph[self.id].operand(role)?)
    }

    /// In the order of the table. One that is written both by position and by name comes once.
    pub(crate) fn operands(&self) -> std::vec::IntoIter<(&'static str, Port<'a>)> {
        let (node, op) = (&self.graph[self.id], self.op);
        let mut found = Vec::with_capacity(node.operands.len());
        let mut add = |role, operand: Option<&Operand>| {
            if let Some(port) = operand.and_then(|operand| self.graph.port(operand)) {
                found.push((role, port));
            }
        };
        if op.is_variadic() {
            for operand in &node.operands {
                add(op.operands[0].name, Some(operand));
            }
        } else {
            for operand in op.operands {
                add(operand.name, node.operand(operand.name));
            }
            for param in op.params {
                add(param.name, param.operand().and_then(|_| node.operand(param.name)));
            }
        }
        found.into_iter()
    }

    /// An operand that the specification requires and the node leaves out, with the type of the
    /// zeros that stand for it.
    pub(crate) fn zeros(&self) -> Option<(&'static str, &TensorType)> {
        self.zeros.as_ref().map(|(role, ty)| (*role, ty))
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = Port<'a>> + use<'a> {
        let graph = self.graph;
        graph[self.id].results().filter_map(|value| graph.result_port(value))
    }
}
