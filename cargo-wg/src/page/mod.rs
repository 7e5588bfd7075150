//! One HTML file that runs a graph's tests in the visitor's browser.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use wg_core::command::tolerance;
use wg_core::{Case, Checked, ConstInit, Options, Tensor, Tensors};

use crate::Status;
use crate::output::Failure;

/// `options` checks a test's graph again.
pub fn write(checked: &Checked, options: &Options) -> Result<String, Failure> {
    if checked.cases().is_empty() {
        let message = "the graph has no `test` with `inputs` and `outputs` for a page to run";
        return Err(Failure::Other(Status::FaultyGraph, message.to_owned()));
    }
    // Tests often share a graph, whose weights the page should hold once.
    let (mut numbers, mut tests) = (HashMap::new(), Vec::new());
    for case in checked.cases() {
        let next = numbers.len();
        let module = *numbers.entry(module(case, options)?).or_insert(next);
        let (ulp, atol, rtol) = tolerance(case);
        tests.push(json!({
            "name": case.name(),
            "module": module,
            "inputs": tensors(case.inputs()),
            "expected": tensors(case.expected()),
            "tolerance": {"ulp": ulp.to_string(), "atol": atol, "rtol": rtol},
        }));
    }
    let mut modules = Vec::from_iter(numbers);
    modules.sort_by_key(|(_, number)| *number);
    let modules = Vec::from_iter(modules.into_iter().map(|(text, _)| text));
    let suite = json!({"name": checked.graph().name, "modules": modules, "tests": tests});
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        // Nothing that a user wrote can then end the element that holds it.
        suite = suite.to_string().replace('<', "\\u003c"),
        script = [include_str!("compare.js"), include_str!("run.js"), include_str!("show.js")]
            .join("\n"),
    ))
}

fn module(case: &Case, options: &Options) -> Result<String, Failure> {
    let checked = case.graph().check_with(options)?;
    let mut constants = checked.graph().consts.iter();
    match constants.find(|(_, constant)| matches!(constant.init, ConstInit::Weights { .. })) {
        Some((name, _)) => Err(Failure::Other(
            Status::FaultyCommand,
            format!(
                "a page holds all of its data, but the constant {name:?} has none: pass `--weights`"
            ),
        )),
        None => Ok(checked.to_js()?),
    }
}

/// A list, since a name such as `__proto__` is no safe key.
fn tensors(tensors: &Tensors) -> Value {
    let described = |(name, tensor): (&String, &Tensor)| {
        let base64 = STANDARD.encode(tensor.bytes());
        json!({"name": name, "dataType": tensor.data_type(), "shape": tensor.shape(), "base64": base64})
    };
    tensors.iter().map(described).collect()
}
