//! What a fault's test and its rewrite see of a node, and what a rewrite gives back.

use std::ops::Deref;

use serde_json::Value;

use crate::graph::{Definition, Graph, ValueId};
use crate::model::{DataType, Node};
use crate::ops::Arguments;
use crate::source::Part;
use crate::types::TensorType;

/// A value of the graph that is being built.
#[derive(Clone)]
pub(super) struct Term {
    pub name: String,
    pub ty: TensorType,
    pub elements: Elements,
}

/// What is known of a value's elements before the graph runs.
#[derive(Clone, Copy)]
pub(super) enum Elements {
    Constant,
    Clamped { least: f64, most: f64 },
    Unknown,
}

/// A checked node whose types are all known.
pub(super) struct Call {
    pub node: Node,
    pub arguments: Arguments,
    pub operands: Vec<Passed>,
    pub results: Vec<TensorType>,
    /// What rustnn will call each result: an output has its own name there.
    pub result_names: Vec<String>,
}

pub(super) struct Passed {
    pub role: &'static str,
    pub part: Part<'static>,
    pub term: Term,
}

/// A call whose results have no names yet.
pub(super) struct Step(pub Node);

pub(super) struct Refusal {
    /// Completes "the target does not support".
    pub lacks: String,
    pub way_round: &'static str,
    /// What rustnn was seen to do.
    pub found: Option<&'static str>,
}

/// The last step of a rewrite, which gives all of the results, or else one step for each result.
pub(super) type Rewritten = Result<Vec<Step>, Refusal>;

impl Refusal {
    pub(super) fn new(lacks: impl Into<String>, way_round: &'static str) -> Self {
        Self { lacks: lacks.into(), way_round, found: None }
    }

    pub(super) fn dynamic() -> Self {
        Self::new("this call with dynamic sizes", "fix the sizes of its operands")
    }
}

impl Term {
    /// `None` if an unknown operator hides the type.
    pub(super) fn of(graph: &Graph, id: ValueId) -> Option<Self> {
        let value = &graph[id];
        let clamped = || {
            let arguments = graph[value.producer()?].arguments.as_ref();
            let clamp = arguments.filter(|arguments| arguments.op.name == "clamp")?;
            let (least, most) = (clamp.given_number("minValue")?, clamp.given_number("maxValue")?);
            Some(Elements::Clamped { least: least.to_f64(), most: most.to_f64() })
        };
        let elements = match value.definition {
            Definition::Constant => Elements::Constant,
            _ => clamped().unwrap_or(Elements::Unknown),
        };
        Some(Self { name: value.name.to_string(), ty: value.ty.clone()?, elements })
    }

    pub(super) fn data_type(&self) -> DataType {
        self.ty.data_type
    }

    pub(super) fn size(&self, axis: usize) -> Result<i128, Refusal> {
        self.ty.shape[axis].fixed().ok_or_else(Refusal::dynamic)
    }
}

impl Deref for Call {
    type Target = Arguments;

    fn deref(&self) -> &Arguments {
        &self.arguments
    }
}

impl Call {
    /// The first operand that holds data, which for `where` is the second.
    pub(super) fn input(&self) -> &Term {
        &self.operands[usize::from(self.operands[0].role == "condition")].term
    }

    pub(super) fn is_on(&self, data_types: &[DataType]) -> bool {
        data_types.contains(&self.input().data_type())
    }

    pub(super) fn gives(&self, data_types: &[DataType]) -> bool {
        data_types.contains(&self.results[0].data_type)
    }

    pub(super) fn operand(&self, role: &str) -> Option<&Term> {
        debug_assert!(self.op.has_operand(role), "no operand `{role}`");
        self.operands.iter().find(|passed| passed.role == role).map(|passed| &passed.term)
    }

    /// The same call, to be changed.
    pub(super) fn again(&self) -> Step {
        Step(self.node.clone()).without("label").without("metadata")
    }

    /// The same call on the operands that `change` gives for each role.
    pub(super) fn on_other_operands(
        &self,
        mut change: impl FnMut(&str, &Term) -> Result<Term, Refusal>,
    ) -> Result<Step, Refusal> {
        let Step(mut node) = self.again();
        let mut changed = Vec::new();
        for Passed { role, part, term } in &self.operands {
            let Part::Value(key) = *part else {
                node.inputs[changed.len()] = change(role, term)?.name;
                changed.push(*role);
                continue;
            };
            // An operand that is given both by position and by name must stay one value.
            let name = match changed.iter().position(|other| other == role) {
                Some(index) => node.inputs[index].clone(),
                None => change(role, term)?.name,
            };
            node.options.insert(key.into(), name.into());
        }
        Ok(Step(node))
    }
}

pub(super) fn step<'a>(op: &str, operands: impl IntoIterator<Item = &'a Term>) -> Step {
    let inputs = operands.into_iter().map(|term| term.name.clone()).collect();
    Step(Node { id: String::new(), op: op.into(), inputs, options: <_>::default(), outputs: None })
}

pub(super) fn cast(term: &Term, to: DataType) -> Step {
    step("cast", [term]).with("to", to.long_name())
}

impl Step {
    pub(super) fn calling(mut self, op: &str) -> Self {
        self.0.op = op.into();
        self
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.options.insert(key.into(), value.into());
        self
    }

    pub(super) fn with_sizes(self, key: &str, sizes: impl IntoIterator<Item = i128>) -> Self {
        self.with(key, Value::from_iter(sizes.into_iter().map(|size| size as i64)))
    }

    pub(super) fn without(mut self, key: &str) -> Self {
        self.0.options.remove(key);
        self
    }

    /// The step as the whole end of a rewrite.
    pub(super) fn last(self) -> Rewritten {
        Ok(vec![self])
    }
}
