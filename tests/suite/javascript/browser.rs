//! Runs modules in Chromium, and holds each to what it should give.

use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

pub struct Job {
    request: Value,
    expected: Expected,
}

enum Expected {
    AnyOutputs,
    Outputs(Value),
    OtherOutputs(Value),
    /// Part of the message.
    Error(&'static str),
}

impl Job {
    pub fn new(module: String, inputs: Value) -> Self {
        Self {
            request: json!({"module": module, "inputs": inputs}),
            expected: Expected::AnyOutputs,
        }
    }

    pub fn weights(mut self, bytes: &[u8]) -> Self {
        self.request["weights"] = bytes.into();
        self
    }

    pub fn giving(self, outputs: Value) -> Self {
        Self { expected: Expected::Outputs(outputs), ..self }
    }

    pub fn not_giving(self, outputs: Value) -> Self {
        Self { expected: Expected::OtherOutputs(outputs), ..self }
    }

    pub fn throwing(self, message: &'static str) -> Self {
        Self { expected: Expected::Error(message), ..self }
    }

    fn fault(&self, answer: &Value) -> Option<String> {
        let (is_met, wanted) = match &self.expected {
            Expected::AnyOutputs => (answer["outputs"].is_object(), "no error".to_owned()),
            Expected::Outputs(outputs) => {
                (is_close(&answer["outputs"], outputs), outputs.to_string())
            }
            Expected::OtherOutputs(outputs) => (
                answer["outputs"].is_object() && !is_close(&answer["outputs"], outputs),
                format!("something other than {outputs}"),
            ),
            Expected::Error(part) => (
                answer["error"].as_str().is_some_and(|error| error.contains(part)),
                part.to_string(),
            ),
        };
        let module = self.request["module"].as_str()?;
        (!is_met).then(|| format!("{module:.2000}\ngave {answer}\nnot {wanted}"))
    }
}

/// Integers that a double cannot hold are strings, and so must be equal.
fn is_close(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            found.keys().eq(expected.keys())
                && found.values().zip(expected.values()).all(|(a, b)| is_close(a, b))
        }
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| is_close(a, b))
        }
        _ => match found.as_f64().zip(expected.as_f64()) {
            Some((found, expected)) => (found - expected).abs() <= 1e-5,
            None => found == expected,
        },
    }
}

pub fn run(jobs: impl IntoIterator<Item = Job>) {
    let jobs = Vec::from_iter(jobs);
    let mut requests = tempfile::NamedTempFile::new().unwrap();
    jobs.iter().for_each(|job| writeln!(requests, "{}", job.request).unwrap());
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/chromium/modules.mjs"));
    let output = node.stdin(requests.reopen().unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let answers = Vec::from_iter(answers.map(Result::unwrap));
    assert_eq!(answers.len(), jobs.len());
    let faults =
        Vec::from_iter(jobs.iter().zip(&answers).filter_map(|(job, answer)| job.fault(answer)));
    assert!(
        faults.is_empty(),
        "{} of {} failed:\n{}",
        faults.len(),
        jobs.len(),
        faults.join("\n\n")
    );
}
