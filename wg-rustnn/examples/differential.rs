//! The rustnn side of `tools/differential/compare.py`: it answers each line of JSON with one.

use std::collections::BTreeMap;
use std::error::Error;

use serde::Deserialize;
use serde_json::{Value, json};
use webnn_wg::{Options, Tensor, Tensors, check, check_with};

#[derive(Deserialize)]
struct Request {
    source: String,
    inputs: BTreeMap<String, Input>,
    /// What the inputs make of `dyn("n", _)`, if the graph has it.
    n: Option<u32>,
    /// Whether to compile for `rustnn-0.6`, or run the graph as written.
    target: bool,
}

#[derive(Deserialize)]
struct Input {
    dtype: webnn_wg::DataType,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

fn answer(request: Request) -> Result<Value, Box<dyn Error>> {
    let mut inputs = Tensors::new();
    for (name, Input { dtype, shape, bytes }) in request.inputs {
        inputs.insert(name, Tensor::from_bytes(dtype, &shape, bytes)?);
    }
    let sizes = Vec::from_iter(request.n.map(|n| ("n", n)));
    let as_written = match check(&request.source).and_then(|checked| checked.specialize(&sizes)) {
        Ok(checked) => checked,
        Err(errors) => return Ok(json!({ "invalid": errors.to_string() })),
    };
    let options = if request.target { Options::new().target("rustnn-0.6") } else { Options::new() };
    let mut answer = match check_with(&request.source, &options) {
        Err(errors) => json!({ "refused": errors.to_string() }),
        Ok(checked) => match wg_rustnn::run(checked.graph(), &inputs) {
            Err(error) => json!({ "error": error.to_string() }),
            Ok(outputs) => {
                let bytes = outputs.iter().map(|(name, tensor)| (name, tensor.bytes()));
                json!({ "outputs": BTreeMap::from_iter(bytes) })
            }
        },
    };
    answer["module"] = as_written.to_js().ok().into();
    Ok(answer)
}

fn main() -> Result<(), Box<dyn Error>> {
    // The answer has a panic's message.
    std::panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lines() {
        println!("{}", answer(serde_json::from_str(&line?)?)?);
    }
    Ok(())
}
