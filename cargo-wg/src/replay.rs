//! A test's calls as JSON, for a program in another language to make.

use serde_json::{Map, Value as Json, json};
use wg_core::command::{Number, Quoted, tolerance};
use wg_core::run::{Argument, Call, Plan, Value};
use wg_core::{Case, GraphJson, Options};

use crate::Status;
use crate::output::{Failure, faulty};

pub struct Replay {
    pub name: String,
    pub case: Case,
    /// For the outputs that the test gives. Every constant has bytes.
    pub plan: Plan,
    /// What the plan was made from.
    graph: GraphJson,
    options: Options,
}

impl Replay {
    /// `options` checks the test's graph again.
    pub fn new(name: String, case: Case, options: &Options) -> Result<Self, Failure> {
        if let Err(mismatch) = case.verify(case.expected()) {
            return Err(Failure::Other(Status::FaultyGraph, mismatch.to_string()));
        }
        let mut graph = case.graph().clone();
        graph.outputs.retain(|name, _| case.expected().contains_key(name));
        let plan = graph.check_with(options)?.plan()?;
        if let Some(constant) =
            plan.constants().find(|&constant| plan.weights_name(constant).is_some())
        {
            let (test, constant) = (Quoted(&name), Quoted(constant.name()));
            return Err(faulty(format!(
                "the test {test} has no data for the constant {constant}: pass `--weights`, or give it `consts`"
            )));
        }
        Ok(Self { name, case, plan, graph, options: options.clone() })
    }

    /// Whether Chromium is known to lose the tab over it.
    pub fn crashes_chromium(&self) -> bool {
        self.plan.calls().any(|call| call.operator() == "quantizeLinear")
            && (self.graph.check_with(&self.options.clone().target("chromium-158-litert")))
                .is_err_and(|found| found.errors().any(|error| error.message().contains("crash")))
    }

    pub fn tolerance(&self) -> Json {
        let (ulp, atol, rtol) = tolerance(&self.case);
        json!({"ulp": number(Number::Integer(ulp.into())), "atol": atol, "rtol": rtol})
    }

    /// As the Web Platform Tests write them. `names` has one for each value of the plan.
    pub fn operators(&self, names: &[String]) -> Json {
        self.plan
            .calls()
            .map(|call| operator(call, &|value| names[value.index()].as_str().into()))
            .collect()
    }
}

fn operator(call: Call, name_of: &dyn Fn(Value) -> Json) -> Json {
    let mut given = Map::new();
    for (name, argument) in call.options() {
        if call.is_written(name) || call.positional().any(|other| other == name) {
            given.insert(name.to_owned(), option(argument));
        }
    }
    given.extend(call.operands().map(|(name, operand)| (name.to_owned(), name_of(operand))));
    if call.operator() == "concat" {
        given["inputs"] = call.operands().map(|(_, operand)| name_of(operand)).collect();
    }
    let mut arguments =
        Vec::from_iter(call.positional().map(|name| json!({name: given.remove(name)})));
    if !given.is_empty() {
        arguments.push(json!({"options": given}));
    }
    let mut results = Vec::from_iter(call.results().map(name_of));
    let outputs = match call.operator() {
        "gru" | "lstm" | "lstmCell" | "split" => results.into(),
        _ => results.remove(0),
    };
    json!({"name": call.operator(), "arguments": arguments, "outputs": outputs})
}

fn option(argument: Argument) -> Json {
    match argument {
        Argument::Bool(flag) => flag.into(),
        Argument::Int(integer) => number(Number::Integer(integer)),
        Argument::Ints(numbers) => numbers.into(),
        Argument::Float(float) => number(Number::Float(float)),
        Argument::Floats(numbers) => numbers.into(),
        Argument::Word(word) => word.into(),
        Argument::Words(words) => words.into(),
        Argument::DataType(data_type) => json!(data_type),
        other => unreachable!("{other:?} is in a plan, and has no JSON"),
    }
}

/// An integer is a string too if a reader with only doubles would round it.
pub fn number(number: Number) -> Json {
    match number {
        Number::Integer(integer) if integer.abs() >= 1 << 53 => integer.to_string().into(),
        _ => number.to_json(),
    }
}
