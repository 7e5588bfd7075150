//! Adds to the new graph. Each node passes the table of faults, even one that a rewrite made.

use super::call::{Call, Passed, Refusal, Step, Term, step};
use super::faults;
use super::names::Names;
use crate::diagnostic::{Diagnostic, Report};
use crate::graph::{Builder, CheckedCall, Graph, Mode, Naming, Output, Use, Value};
use crate::model::{
    ConstDecl, ConstInit, DataType, Filler, Node, Number, OperandDesc, element_count, pack,
};
use crate::ops;
use crate::source::{Origin, Part};

pub(super) struct Writer {
    builder: Builder,
    names: Names,
    filler: Filler,
    /// Of the node that is being rewritten.
    origin: Origin,
}

impl Writer {
    /// What `scratch` collects is dropped: the graph's warnings have been given once.
    pub(super) fn new(old: &Graph, names: Names, scratch: Report) -> Self {
        let origin = Origin(0);
        let mut builder = Builder::new(&old.json, origin, Mode::Checked, scratch);
        builder.inherit(old.symbols.clone());
        Self { builder, names, filler: Filler::default(), origin }
    }

    pub(super) fn finish(self) -> Graph {
        self.builder.finish().0
    }

    pub(super) fn keep_input(&mut self, value: &Value, input: OperandDesc) {
        self.builder.input(value.name.to_string(), input, value.place.origin);
    }

    /// rustnn refuses a `@scalar` of a 4-bit type, so that becomes bytes.
    pub(super) fn keep_constant(
        &mut self,
        value: &Value,
        mut constant: ConstDecl,
    ) -> Result<(), Diagnostic> {
        let (origin, mut outcome) = (value.place.origin, Ok(()));
        if let (ConstInit::Scalar { value }, 4) = (&constant.init, constant.data_type.bits())
            && let Some(number) = Number::from_json(value)
        {
            let length = element_count(&constant.shape).div_ceil(2) as u32;
            outcome = (number.to_bits(constant.data_type))
                .and_then(|nibble| self.filler.fill(nibble * 0x11, DataType::Uint8, &[length]))
                .map(|bytes| constant.init = ConstInit::InlineBytes { bytes });
        }
        self.builder.constant(self.names.of(&value.name).into(), constant, value.naming, origin);
        outcome.map_err(|error| error.at(origin.part(Part::Init)))
    }

    /// A node that is refused is kept as it is, so that later ones are still judged.
    pub(super) fn keep_node(
        &mut self,
        written: &Node,
        origin: Origin,
        naming: Naming,
    ) -> Result<(), Refusal> {
        self.origin = origin;
        let node = self.names.renamed(written);
        self.add(node.clone(), naming).inspect_err(|_| {
            let checked = self.check(node);
            drop(self.builder.add_node(checked, naming));
        })
    }

    pub(super) fn keep_assertion(&mut self, value: &Value) {
        let name = self.names.of(&value.name);
        if let (Some(assertion), Some(id)) = (&value.assertion, self.builder.graph().find(name)) {
            self.builder.assert_type(id, name, (**assertion).clone(), value.place);
        }
    }

    pub(super) fn keep_output(&mut self, output: &Output, value: &str) -> Result<(), Refusal> {
        self.origin = output.origin;
        let mut name = self.names.of(value).to_owned();
        if self.names.needs_a_copy(&output.name, &name) {
            let Step(mut copy) = step("identity", []);
            copy.inputs.push(name);
            name = self.add_generated(Step(copy), 1)?.remove(0);
        }
        let id = self.builder.graph().find(&name);
        self.builder.output(output.name.clone(), name, id, output.origin);
        Ok(())
    }

    pub(super) fn put(&mut self, step: Step) -> Result<Term, Refusal> {
        Ok(self.put_all(step, 1)?.remove(0))
    }

    pub(super) fn put_all(&mut self, step: Step, results: usize) -> Result<Vec<Term>, Refusal> {
        self.add_generated(step, results)?.iter().map(|name| self.term(name)).collect()
    }

    /// A constant with these elements.
    pub(super) fn constant(
        &mut self,
        data_type: DataType,
        shape: &[i128],
        elements: impl IntoIterator<Item = Number>,
    ) -> Result<Term, Refusal> {
        let bits = elements.into_iter().map(|element| element.cast(data_type).to_bits(data_type));
        let bits: Vec<_> = bits.collect::<Result<_, _>>().map_err(|_| past_a_limit())?;
        self.declare(data_type, shape, ConstInit::InlineBytes { bytes: pack(&bits, data_type) })
    }

    pub(super) fn scalar(&mut self, data_type: DataType, value: Number) -> Result<Term, Refusal> {
        self.constant(data_type, &[], [value])
    }

    pub(super) fn zeros(&mut self, data_type: DataType, shape: &[i128]) -> Result<Term, Refusal> {
        self.declare(data_type, shape, ConstInit::Scalar { value: 0.into() })
    }

    fn declare(
        &mut self,
        data_type: DataType,
        shape: &[i128],
        init: ConstInit,
    ) -> Result<Term, Refusal> {
        let (name, shape) = (self.names.fresh(), shape.iter().map(|&size| size as u32).collect());
        let constant = ConstDecl { data_type, shape, init };
        self.builder.constant(name.clone(), constant, Naming::Generated, self.origin);
        self.term(&name)
    }

    fn add_generated(
        &mut self,
        Step(mut node): Step,
        results: usize,
    ) -> Result<Vec<String>, Refusal> {
        node.id = self.names.fresh();
        let numbered = (1..=results).map(|number| format!("{}_{number}", node.id));
        node.outputs = (results > 1).then(|| numbered.collect());
        let names = node.results().to_vec();
        self.add(node, Naming::Generated).map(|()| names)
    }

    fn add(&mut self, node: Node, naming: Naming) -> Result<(), Refusal> {
        let errors = self.builder.report.error_count();
        let mut checked = self.check(node);
        if self.builder.report.error_count() > errors {
            return Err(past_a_limit());
        }
        let call = self.describe(&mut checked);
        let Some((call, fault)) = call.and_then(|call| faults::find(&call).map(|f| (call, f)))
        else {
            self.names.label(checked.node(), self.builder.graph().nodes.len());
            drop(self.builder.add_node(checked, naming));
            return Ok(());
        };
        let steps = fault.mend(self, &call)?;
        let gives_all = steps.len() == 1;
        for (Step(mut node), result) in steps.into_iter().zip(call.node.results()) {
            (node.id, node.outputs) = match gives_all {
                true => (call.node.id.clone(), call.node.outputs.clone()),
                false => (result.clone(), None),
            };
            for key in ["label", "metadata"] {
                node.options.extend(call.node.options.get(key).map(|it| (key.into(), it.clone())));
            }
            self.add(node, naming)?;
        }
        Ok(())
    }

    fn check(&mut self, node: Node) -> CheckedCall {
        let (graph, op) = (self.builder.graph(), ops::find(&node.op));
        let positional = node.inputs.iter().enumerate().map(|(at, it)| (Part::Operand(at), &**it));
        let named = node.named_operands().filter(|(_, name)| graph.find(name).is_some());
        let all = positional.chain(named.map(|(key, name)| (Part::Value(key), name)));
        let uses = Vec::from_iter(all.map(|(part, name)| Use {
            value: graph.find(name),
            part,
            label: None,
        }));
        let results = node.results().len();
        self.builder.check_call(node, op, &uses, Some(results), self.origin)
    }

    /// `None` if an unknown operator hides a type, since nothing can then be said of the node.
    fn describe(&self, checked: &mut CheckedCall) -> Option<Call> {
        let (graph, node) = (self.builder.graph(), checked.node().clone());
        let operands = checked.operands.iter().map(|operand| {
            let term = Term::of(graph, operand.value)?;
            Some(Passed { role: operand.role.unwrap_or_default(), part: operand.part, term })
        });
        let result_names = node.results().iter().map(|name| self.names.in_rustnn(name).to_owned());
        let call = Call {
            arguments: checked.arguments.clone()?,
            operands: operands.collect::<Option<_>>()?,
            results: checked.types.clone(),
            result_names: result_names.collect(),
            node,
        };
        (!call.operands.is_empty() && !call.results.is_empty()).then_some(call)
    }

    fn term(&self, name: &str) -> Result<Term, Refusal> {
        let graph = self.builder.graph();
        graph.find(name).and_then(|id| Term::of(graph, id)).ok_or_else(past_a_limit)
    }
}

/// A rewrite keeps to the rules of each operator, so only a limit can make the checker refuse it.
pub(super) fn past_a_limit() -> Refusal {
    Refusal::new("this call, whose replacement would be too large", "use smaller sizes")
}
