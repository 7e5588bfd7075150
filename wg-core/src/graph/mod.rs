//! The typed graph, and the builder that checks each part as it is added.

mod assertion;
mod builder;
mod built;
mod calls;
mod declarations;
mod needed;
pub(crate) mod partly_fixed;
pub(crate) mod plan;
mod standard_call;
pub(crate) mod unknown_operand;
mod uses;

pub(crate) use built::Built;
use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

pub(crate) use assertion::Assertion;
pub(crate) use builder::{Builder, Lookup, Mode, Naming};
pub(crate) use calls::{CheckedCall, Use};
pub(crate) use needed::Needed;
pub(crate) use standard_call::{Call, Port};
pub(crate) use uses::Uses;
pub(crate) use wg_runtime::weights::Whereabouts;

use crate::model::GraphJson;
use crate::ops::{Arguments, Standard};
use crate::source::{Origin, Part, Place};
use crate::types::{Symbols, TensorType};

/// A graph with all that checking found out about it. It is whole only if nothing was refused.
#[derive(Clone)]
pub(crate) struct Graph {
    /// In standard spelling, unless the graph is unchecked.
    pub json: GraphJson,
    /// In the order in which they were added.
    pub values: Vec<Value>,
    /// One for each of `json.nodes`.
    pub nodes: Vec<TypedNode>,
    pub outputs: Vec<Output>,
    pub symbols: Symbols,
    /// By the name in `@weights`.
    pub whereabouts: BTreeMap<String, Whereabouts>,
    /// Under `skip(unsupported)`, why a target refuses it.
    pub refusal: Option<String>,
    /// It is a model's, and holds for `rustnn-0.6` only once its sizes are fixed.
    pub is_yet_to_be_rewritten: bool,
    /// `None` for a name whose definition was refused, or that has two.
    names: HashMap<Arc<str>, Option<ValueId>>,
    uses: OnceLock<Uses>,
}

/// An index into `Graph::values`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ValueId(pub usize);

/// An index into `Graph::nodes`, and into `GraphJson::nodes`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub usize);

#[derive(Clone)]
pub(crate) struct Value {
    pub name: Arc<str>,
    pub naming: Naming,
    /// `None` after an error, or if an unknown operator hides it.
    pub ty: Option<TensorType>,
    pub definition: Definition,
    pub place: Place,
    pub assertion: Option<Box<Assertion>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Definition {
    Input,
    Constant,
    Result(NodeId),
}

#[derive(Clone)]
pub(crate) struct TypedNode {
    /// The table entry and the value of each of its options, as the standard spelling gives them.
    /// `None` for an unknown operator, and after an error.
    pub arguments: Option<Arguments>,
    /// The positional operands as they were written, then those passed by name.
    pub operands: Vec<Operand>,
    pub origin: Origin,
    results: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub value: ValueId,
    /// Its name in the table entry, if that has one for it.
    pub role: Option<&'static str>,
    /// Where the call was written with it.
    pub part: Part<'static>,
}

#[derive(Clone)]
pub(crate) struct Output {
    pub name: String,
    pub value: ValueId,
    pub origin: Origin,
}

impl Graph {
    pub(crate) fn find(&self, name: &str) -> Option<ValueId> {
        *self.names.get(name)?
    }

    /// The value with this name, or else the one that the output with this name exports.
    pub(crate) fn value_or_output(&self, name: &str) -> Option<ValueId> {
        self.find(name).or_else(|| self.find(self.json.outputs.get(name)?))
    }

    /// Who reads each value. It is worked out on the first call, in linear time.
    pub(crate) fn uses(&self) -> &Uses {
        self.uses.get_or_init(|| Uses::new(self))
    }

    /// The node as a browser would be given it. `None` if an unknown operator is in the way.
    pub(crate) fn standard<'a>(&'a self, node: &'a TypedNode) -> Option<Standard<'a>> {
        let operand = |role: &str| self[node.operand(role)?.value].ty.as_ref();
        node.arguments.as_ref()?.standard(operand, self[node.results().next()?].ty.as_ref()?)
    }

    pub(crate) fn value_ids(&self) -> impl DoubleEndedIterator<Item = ValueId> + use<> {
        (0..self.values.len()).map(ValueId)
    }
}

impl TypedNode {
    /// The first operand with this name in the table.
    pub(crate) fn operand(&self, role: &str) -> Option<&Operand> {
        self.operands.iter().find(|operand| operand.role == Some(role))
    }

    pub(crate) fn results(&self) -> impl ExactSizeIterator<Item = ValueId> + Clone + use<> {
        self.results.clone().map(ValueId)
    }
}

impl Value {
    pub(crate) fn producer(&self) -> Option<NodeId> {
        match self.definition {
            Definition::Result(node) => Some(node),
            Definition::Input | Definition::Constant => None,
        }
    }
}

impl Index<ValueId> for Graph {
    type Output = Value;

    fn index(&self, id: ValueId) -> &Value {
        &self.values[id.0]
    }
}

impl Index<NodeId> for Graph {
    type Output = TypedNode;

    fn index(&self, id: NodeId) -> &TypedNode {
        &self.nodes[id.0]
    }
}
