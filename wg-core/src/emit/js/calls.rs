//! Writes a call of the plan as a call of `MLGraphBuilder`.

use wg_runtime::{Argument, Call};

use super::Writer;
use super::literal::{array, double, element, object, string};
use super::names::property;
use crate::model::{DataType, Number};
use crate::ops;

impl Writer {
    pub(super) fn call(&mut self, call: Call) {
        let op = ops::find(call.operator()).expect("a plan has only standard operators");
        let (mut results, mut types) = (Vec::new(), Vec::new());
        for result in call.results() {
            results.push(self.declare(result));
            let ty = format!("{}{:?}", result.data_type(), result.shape());
            if types.last() != Some(&ty) {
                types.push(ty);
            }
        }
        let is_positional = |name| call.positional().any(|other| other == name);
        let (mut positional, mut options) = (Vec::new(), Vec::new());
        for name in call.positional() {
            let mut operands = Vec::new();
            for (role, operand) in call.operands() {
                if role == name {
                    operands.push(self.variable(operand).to_owned());
                }
            }
            positional.push(match call.option(name) {
                Some(option) => value(call, option),
                None if op.is_variadic() => format!("[{}]", operands.join(", ")),
                None => operands.concat(),
            });
        }
        for (name, option) in call.options() {
            if call.is_written(name) && !is_positional(name) {
                options.push(property(name, &value(call, option)));
            }
        }
        for (name, operand) in call.operands() {
            if !is_positional(name) {
                options.push(property(name, self.variable(operand)));
            }
        }
        options.push(format!("label: {}", string(call.label())));

        let results = results.join(", ");
        let target = if op.gives_list() { format!("[{results}]") } else { results };
        let start = format!("const {target} = builder.{}({}, ", op.name, positional.join(", "));
        self.statement(&object(&start, &options, &format!("); // {}", types.join(", "))));
    }
}

fn value(call: Call, argument: Argument) -> String {
    // The numbers of these are elements, and a 64-bit one must be a `BigInt`.
    let takes_elements = matches!(call.operator(), "clamp" | "pad");
    match (argument, call.operand("input").filter(|_| takes_elements)) {
        (Argument::Int(number), Some(input)) => element(Number::Integer(number), input.data_type()),
        (Argument::Float(number), Some(input)) => element(Number::Float(number), input.data_type()),
        (Argument::Bool(flag), _) => flag.to_string(),
        (Argument::Int(number), _) => number.to_string(),
        (Argument::Ints(numbers), _) => format!("{numbers:?}"),
        (Argument::Float(number), _) => double(number),
        (Argument::Floats(numbers), _) => {
            array(numbers.len(), &|i| element(Number::Float(numbers[i].into()), DataType::Float32))
        }
        (Argument::Word(word), _) => string(word),
        (Argument::Words(words), _) => array(words.len(), &|i| string(words[i])),
        (Argument::DataType(data_type), _) => string(data_type.long_name()),
        (other, _) => unreachable!("{other:?} is in a plan, and has no JavaScript"),
    }
}
