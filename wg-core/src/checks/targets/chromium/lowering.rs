//! What LiteRT is given for each value.
//!
//! Chromium removes some nodes, and gives some tensors another type or shape than they have. What
//! it refuses of a call can depend on that.

use std::ops::Index;

use super::scales::{self, Scales};
use super::transposes::{self, is_elementwise};
use crate::graph::{Call, Definition, Graph, Needed, NodeId, Port, ValueId, plan};
use crate::model::DataType::Float16;

pub(super) const REARRANGING: &[&str] = &["reshape", "transpose"];

pub(in crate::checks::targets) struct Lowering<'a> {
    pub(super) graph: &'a Graph,
    needed: Needed,
    pub(super) forms: Vec<Form>,
}

#[derive(Clone, Copy, Default)]
pub(in crate::checks::targets) struct Form {
    /// It is this constant, perhaps rearranged.
    pub constant: Option<ValueId>,
    pub(super) is_output: bool,
    /// How many of the needed nodes take it.
    pub(super) readers: usize,
    /// It is an input or a constant, perhaps rearranged.
    pub(super) is_declared: bool,
    /// Booleans, for a `u8` value.
    pub(super) is_boolean: bool,
    /// `f32`, for an `f16` value.
    pub(super) is_widened: bool,
    /// A vector of one element, for a scalar.
    pub(super) is_lengthened: bool,
    /// What the tensor is marked as quantized with. Chromium marks some floats too.
    pub(super) scales: Option<Scales>,
    /// Of the `dequantizeLinear` that gives it, if that is put off until a reader might fuse with it.
    pub(super) put_off: Option<Scales>,
    /// The call that gives it changes places with a `transpose` or a `quantizeLinear`.
    pub(super) is_regrouped: bool,
    /// The `transpose` that gives it is removed, together with one that undoes it.
    pub(super) is_cancelled: bool,
    /// It lies between two such `transpose`s.
    pub(super) is_untransposed: bool,
    /// Without those it is another output.
    pub(super) is_exported_twice: bool,
}

impl Index<Port<'_>> for Lowering<'_> {
    type Output = Form;

    fn index(&self, port: Port) -> &Form {
        &self.forms[port.value.0]
    }
}

impl<'a> Lowering<'a> {
    pub(in crate::checks::targets) fn of(graph: &'a Graph) -> Self {
        let needed = plan::needed(graph, &graph.outputs);
        let mut forms = vec![Form::default(); graph.values.len()];
        for id in graph.value_ids() {
            let form = &mut forms[id.0];
            let is_constant =
                graph[id].definition == Definition::Constant || plan::is_shape(graph, id);
            form.constant = is_constant.then_some(id);
            form.is_declared = is_constant || graph[id].definition == Definition::Input;
            for &reader in graph.uses().consumers(id) {
                form.readers += usize::from(needed.has_node(NodeId(reader)));
            }
        }
        for output in &graph.outputs {
            forms[output.value.0].is_output = true;
        }
        let mut calls = Vec::new();
        for id in (0..graph.nodes.len()).map(NodeId) {
            if needed.has_node(id)
                && let Some(call) = graph.call(id)
            {
                calls.push(call);
            }
        }
        let mut lowering = Self { graph, needed, forms };
        transposes::regroup(&mut lowering, &calls);
        transposes::cancel(&mut lowering, &calls);
        for call in &calls {
            for result in call.results() {
                lowering.forms[result.value.0] = lowering.lower(call, result);
            }
        }
        lowering
    }

    pub(in crate::checks::targets) fn is_needed(&self, call: &Call) -> bool {
        self.needed.has_node(call.id)
    }

    pub(in crate::checks::targets) fn is_read(&self, value: ValueId) -> bool {
        self.needed.has_value(value)
    }

    pub(super) fn producer(&self, port: Port) -> Option<Call<'a>> {
        self.graph.call(self.graph[port.value].producer()?)
    }

    /// Whether one node is all that takes the value.
    pub(super) fn has_one_use(&self, port: Port) -> bool {
        !self[port].is_output && self[port].readers == 1
    }

    fn lower(&self, call: &Call, result: Port) -> Form {
        let (input, mut form) = (self[call.input], self[result]);
        let is_rearranged = call.is(REARRANGING);
        // An output needs a tensor of its own.
        let is_alias = form.is_cancelled || is_skipped(call) && !form.is_output;

        form.is_declared = is_rearranged && input.is_declared;
        if is_rearranged && self.has_one_use(call.input) && !form.is_output {
            form.constant = input.constant;
        }
        form.is_boolean = match call.op.name {
            "isNaN" => true,
            "isInfinite" => call.input.rank() < 5,
            "gather" | "gatherND" => input.is_boolean,
            _ => is_alias && input.is_boolean,
        };
        form.is_widened = result.is_of(&[Float16])
            && !form.is_output
            && form.constant.is_none()
            && match call.op.name {
                "cast" => false,
                "reshape" => input.is_widened,
                _ => !is_alias || input.is_widened,
            };
        form.is_lengthened = result.rank() == 0 && self.lengthens(call);
        (form.scales, form.put_off) = scales::of_result(self, call, is_alias);
        form
    }

    /// Chromium writes some calls out with bounds that are vectors, which a scalar is broadcast to.
    fn lengthens(&self, call: &Call) -> bool {
        let is_written_out = match call.op.name {
            "clamp" => !is_native_clamp(call),
            "quantizeLinear" => {
                !call.result.is_of(scales::BYTES) || Scales::of(self, call).is_none()
            }
            _ => false,
        };
        let keeps_rank = is_elementwise(call)
            || is_skipped(call)
            || call.op.name.starts_with("reduce")
            || call.is(&[
                "dequantizeLinear",
                "layerNormalization",
                "prelu",
                "quantizeLinear",
                "where",
            ]);
        is_written_out
            || keeps_rank && call.operand_if(&|_, operand| self[operand].is_lengthened).is_some()
    }
}

/// Whether Chromium takes the call for `identity`.
pub(super) fn is_skipped(call: &Call) -> bool {
    match call.op.name {
        "identity" => true,
        "concat" => call.operands().len() == 1,
        "pad" | "slice" => call.input.rank() == 0,
        "reverse" => call.ints("axes").is_empty(),
        _ => false,
    }
}

/// Whether LiteRT has an operator for these bounds. Others become a `max` and a `min`.
pub(super) fn is_native_clamp(call: &Call) -> bool {
    let bounds = (call.number("minValue").to_f64(), call.number("maxValue").to_f64());
    matches!(bounds, (0.0, 1.0 | 6.0 | f64::INFINITY) | (-1.0, 1.0))
}
