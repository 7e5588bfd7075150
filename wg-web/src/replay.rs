//! Gives a plan to `MLGraphBuilder`. It knows no operator: the plan has the specification's names.

use js_sys::{Array, Object};
use wasm_bindgen::{JsCast, JsValue};
use webnn_wg::run::{Argument, Call, Error, ErrorKind, Plan, Weights};

use crate::browser::{self, Builder, Context, Resource, descriptor, failure, get, set, settled};

/// What the browser knows the input or the output at a place by.
pub(crate) fn port(side: &str, place: usize) -> JsValue {
    format!("{side}{place}").into()
}

pub(crate) async fn build(
    context: &Context,
    plan: Plan,
    weights: &Weights,
) -> Result<Resource, Error> {
    let refusal = |name: &str, thrown| {
        failure(ErrorKind::Unsupported, &format!("the browser refuses `{name}`"), &thrown)
    };
    let unbuilt =
        |thrown| failure(ErrorKind::Unsupported, "the browser does not build the graph", &thrown);
    let (builder, mut operands) = (Builder::new(context).map_err(unbuilt)?, Vec::new());
    for input in plan.inputs() {
        let operand = builder
            .input(&port("in", input.index()), &descriptor(input.data_type(), input.shape()));
        operands.push(operand.map_err(|thrown| refusal(input.name(), thrown))?);
    }
    for constant in plan.constants() {
        // The browser copies the bytes, so only one tensor is ever in wasm's memory.
        let bytes = weights.bytes(&plan, constant)?;
        let operand = builder.constant(&descriptor(constant.data_type(), constant.shape()), &bytes);
        operands.push(operand.map_err(|thrown| refusal(constant.name(), thrown))?);
    }
    for call in plan.calls() {
        let results =
            make(&builder, call, &operands).map_err(|thrown| refusal(call.label(), thrown))?;
        match results.dyn_into::<Array>() {
            Ok(several) => operands.extend(several),
            Err(one) => operands.push(one),
        }
    }
    let outputs = Object::new();
    for (place, (_, value)) in plan.outputs().enumerate() {
        set(&outputs, &port("out", place), &operands[value.index()]);
    }
    drop(plan);
    Ok(settled(builder.build(&outputs)).await.map_err(unbuilt)?.unchecked_into())
}

fn make(builder: &Builder, call: Call, operands: &[JsValue]) -> Result<JsValue, JsValue> {
    let (named, list) = (Object::new(), Array::new());
    set(&named, &"label".into(), &call.label().into());
    for (name, option) in call.options() {
        set(&named, &name.into(), &value(option)?);
    }
    for (name, operand) in call.operands() {
        let operand = &operands[operand.index()];
        // The specification has this name for a list of operands.
        if name == "inputs" {
            list.push(operand);
        }
        set(&named, &name.into(), if name == "inputs" { &list } else { operand });
    }
    // A dictionary ignores what it does not know, so those that go by position can stay in it.
    let arguments = Array::from_iter(call.positional().map(|name| get(&named, name)));
    arguments.push(&named);
    browser::call(builder, call.operator(), &arguments)
}

fn value(argument: Argument) -> Result<JsValue, JsValue> {
    Ok(match argument {
        Argument::Bool(flag) => flag.into(),
        // Only an element of a 64-bit type can be so large, and that may be a `BigInt`.
        Argument::Int(number) if number.unsigned_abs() > 1 << 53 => number.into(),
        Argument::Int(number) => (number as i64 as f64).into(),
        Argument::Float(number) => number.into(),
        Argument::Word(word) => word.into(),
        Argument::DataType(data_type) => data_type.long_name().into(),
        Argument::Ints(numbers) => {
            Array::from_iter(numbers.iter().map(|&it| JsValue::from(it))).into()
        }
        Argument::Floats(numbers) => {
            Array::from_iter(numbers.iter().map(|&it| JsValue::from(it))).into()
        }
        Argument::Words(words) => {
            Array::from_iter(words.iter().map(|&it| JsValue::from(it))).into()
        }
        _ => return Err("an option is of a kind that this version of wg-web does not know".into()),
    })
}
