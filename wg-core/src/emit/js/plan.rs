//! Finds what a module must build, and refuses a graph that standard WebNN cannot say.

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Quoted, Report};
use crate::graph::{Definition, Graph, Needed, NodeId, ValueId};
use crate::ops::{ASSERT_TYPE, Standard};
use crate::types::TensorType;

pub(super) struct Plan<'a> {
    pub graph: &'a Graph,
    /// The nodes that an output needs, in order.
    pub calls: Vec<(NodeId, Standard<'a>)>,
    /// The values whose elements an output needs.
    needed: Needed,
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::new(Code::Unprintable, message)
}

impl<'a> Plan<'a> {
    pub(super) fn new(graph: &'a Graph) -> Result<Self, Diagnostics> {
        let is_sizes = |node| matches!(standard(graph, node), Ok(Standard::Sizes(_)));
        let needed =
            Needed::by_outputs_up_to(graph, &|id| graph[id].producer().is_some_and(is_sizes));
        let (mut calls, mut fault) = (Vec::new(), None);
        for id in (0..graph.nodes.len()).rev().map(NodeId) {
            if !graph[id].results().any(|result| needed.has_value(result)) {
                continue;
            }
            match standard(graph, id) {
                Ok(call) => calls.push((id, call)),
                // The earliest is the cause of those that follow it.
                Err(error) => fault = Some(error),
            }
        }
        calls.reverse();
        let mut report = Report::default();
        let is_empty = graph.outputs.is_empty();
        let empty =
            is_empty.then(|| refusal("a browser builds no graph without outputs".to_owned()));
        [dynamic_sizes(graph), fault, empty]
            .into_iter()
            .flatten()
            .for_each(|error| report.add(error));
        report.finish(&[], &Nowhere)?;
        Ok(Self { graph, calls, needed })
    }

    pub(super) fn is_needed(&self, id: ValueId) -> bool {
        self.needed.has_value(id)
    }

    pub(super) fn needed(&self, definition: Definition) -> impl Iterator<Item = ValueId> {
        let ids = self.graph.value_ids();
        ids.filter(move |&id| self.is_needed(id) && self.graph[id].definition == definition)
    }

    /// Whether a browser gets the value from an operator.
    pub(super) fn is_computed(&self, id: ValueId) -> bool {
        let call =
            self.graph[id].producer().and_then(|node| self.graph.standard(&self.graph[node]));
        matches!(call, Some(Standard::Call { .. }))
    }

    /// Of an input, a constant, or a result of one of `calls`.
    pub(super) fn type_of(&self, id: ValueId) -> &'a TensorType {
        self.graph[id].ty.as_ref().expect("a call with an unknown type was refused")
    }
}

fn standard(graph: &Graph, id: NodeId) -> Result<Standard<'_>, Diagnostic> {
    let (node, written) = (&graph[id], &graph.json.nodes[id.0]);
    let refuse =
        |why: String| refusal(format!("{} cannot be JavaScript: {why}", Quoted(&written.id)));
    let Some(arguments) = &node.arguments else {
        return Err(refuse(format!("WebNN has no operator {}", Quoted(&written.op))));
    };
    let mut options = written.options.iter();
    if let Some((key, _)) = options.find(|(key, value)| !arguments.op.accepts(key, value)) {
        let error = refuse(format!("`{}` has no option {}", arguments.op.name, Quoted(key)));
        return Err(error.advise("remove it: a browser would ignore it"));
    }
    let is_typed = node.results().all(|result| graph[result].ty.is_some());
    let call = graph.standard(node).filter(|_| is_typed);
    call.ok_or_else(|| refuse("the type of an operand is unknown".to_owned()).advise(ASSERT_TYPE))
}

fn dynamic_sizes(graph: &Graph) -> Option<Diagnostic> {
    let (name, ty) = graph.values.iter().find_map(|value| {
        Some((&value.name, value.ty.as_ref().filter(|ty| ty.static_shape().is_none())?))
    })?;
    let error =
        refusal(format!("a browser builds only static sizes, but {} is {ty}", Quoted(name)));
    Some(
        error
            .advise("specialize the graph first: call `specialize`, or give `cargo wg` a `--size`"),
    )
}
