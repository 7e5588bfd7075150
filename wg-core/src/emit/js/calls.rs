//! Writes each node as a call of `MLGraphBuilder`.

use super::Writer;
use super::constants::{elements, filled, inline};
use super::literal::{array, double, element, object, string};
use super::names::property;
use crate::graph::NodeId;
use crate::model::{DataType, Number};
use crate::ops::{Argument, Arguments, Param, Standard};
use crate::types::TensorType;

impl Writer<'_> {
    pub(super) fn calls(&mut self) -> Vec<String> {
        let (plan, mut statements) = (self.plan, Vec::new());
        for &(id, ref call) in &plan.calls {
            let results = plan.graph[id].results();
            let variables = Vec::from_iter(results.clone().map(|result| self.declare(result)));
            let types = Vec::from_iter(results.map(|result| plan.type_of(result)));
            match call {
                Standard::Sizes(ty) => {
                    let sizes = ty.max_shape().into_iter().map(|size| Number::Integer(size.into()));
                    statements.push(inline(
                        &variables[0],
                        types[0],
                        &elements(DataType::Int64, sizes),
                    ));
                }
                Standard::Call { arguments, zeros } => {
                    let zeros = zeros.as_ref().map(|(role, ty)| {
                        let variable = self.variables.declare(role);
                        statements.push(inline(&variable, ty, &filled(ty, Number::Integer(0))));
                        variable
                    });
                    statements.push(self.call(id, arguments, zeros, &variables, &types));
                }
            }
        }
        statements
    }

    /// `zeros` is the variable of a last operand that the node leaves out.
    fn call(
        &self,
        id: NodeId,
        arguments: &Arguments,
        zeros: Option<String>,
        results: &[String],
        types: &[&TensorType],
    ) -> String {
        let (op, node, written) =
            (arguments.op, &self.plan.graph[id], &self.plan.graph.json.nodes[id.0]);
        let operands = node.operands.iter().map(|operand| self.declared[operand.value.0].clone());
        let mut positional = match op.is_variadic() {
            true => vec![array(operands)],
            false => operands.take(op.operands.len()).chain(zeros).collect(),
        };
        let mut options = Vec::new();
        for (param, (key, argument)) in op.params.iter().zip(&arguments.values) {
            let value = match node.operand(param.name) {
                Some(operand) => Some(self.declared[operand.value.0].clone()),
                None if key.is_none() || !param.is_standard || !(param.is_used)(arguments) => None,
                None => value(param, argument, types[0].data_type),
            };
            match param.is_required() {
                true => positional.extend(value),
                false => options.extend(value.map(|value| property(param.name, &value))),
            }
        }
        let label = written.options.get("label").and_then(|label| label.as_str());
        let label = label.filter(|label| !label.is_empty()).unwrap_or(&written.id);
        options.push(format!("label: {}", string(label)));

        let target = if op.gives_list() { array(results) } else { results[0].clone() };
        let start = format!("const {target} = builder.{}({}, ", op.name, positional.join(", "));
        let mut types = Vec::from_iter(types.iter().map(ToString::to_string));
        types.dedup();
        object(&start, &options, &format!("); // {}", types.join(", ")))
    }
}

fn value(param: &Param, argument: &Argument, result: DataType) -> Option<String> {
    Some(match argument {
        Argument::Absent | Argument::Other => return None,
        Argument::Bool(flag) => flag.to_string(),
        Argument::Int(number) => number.to_string(),
        Argument::Ints(numbers) => array(numbers.iter()),
        Argument::Sizes(sizes) => array(sizes),
        Argument::Number(number) if param.is_cast() => element(*number, result),
        Argument::Number(number) => double(number.to_f64()),
        Argument::Scales(scales) => array(
            scales.iter().map(|&scale| element(Number::Float(scale.into()), DataType::Float32)),
        ),
        Argument::Word(word) => string(word),
        Argument::Words(words) => array(words.iter().map(|word| string(word))),
        Argument::DataType(data_type) => string(data_type.long_name()),
        Argument::Text(text) => string(text),
    })
}
