//! One HTML file that runs graphs' tests in the visitor's browser.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value as Json, json};
use wg_core::command::Quoted;
use wg_core::run::Value;

use crate::output;
use crate::replay::Replay;

/// Bytes that repeat after this many, as those of one number do, are stored only so far.
const PERIOD: usize = 8;
/// The bytes in one element of the page. A tab has to hold each as a string.
const CHUNK: usize = 3 << 22;

#[derive(Default)]
pub struct Page {
    /// Each distinct run of bytes, and each distinct graph, with its number.
    data: HashMap<Vec<u8>, usize>,
    graphs: HashMap<String, usize>,
    tests: Vec<Json>,
}

impl Page {
    pub fn add(&mut self, replay: &Replay) {
        if replay.crashes_chromium() {
            let name = Quoted(&replay.name);
            output::warn(&format!(
                "the test {name} crashes a tab of Chromium 158; `--target portable` says why"
            ));
        }
        let (plan, case) = (&replay.plan, &replay.case);
        let names = Vec::from_iter(plan.values().map(|value| format!("#{}", value.index())));
        let mut tensor = |name: &str, value: Value, bytes: &[u8]| {
            let (id, data) = (&names[value.index()], self.store(bytes));
            json!({"id": id, "name": name, "dataType": value.data_type(), "shape": value.shape(), "data": data})
        };
        let constants = plan
            .constants()
            .map(|it| tensor(it.name(), it, &plan.bytes(it).expect("each has bytes")));
        let graph =
            json!({"constants": Json::from_iter(constants), "operators": replay.operators(&names)});
        let inputs = Json::from_iter(
            plan.inputs().map(|it| tensor(it.name(), it, case.inputs()[it.name()].bytes())),
        );
        let expected = Json::from_iter(
            plan.outputs().map(|(name, it)| tensor(name, it, case.expected()[name].bytes())),
        );
        let next = self.graphs.len();
        let graph = *self.graphs.entry(graph.to_string()).or_insert(next);
        self.tests.push(json!({
            "name": replay.name, "graph": graph, "inputs": inputs, "expected": expected, "tolerance": replay.tolerance(),
        }));
    }

    fn store(&mut self, bytes: &[u8]) -> usize {
        let repeats = bytes.len() > PERIOD && bytes.starts_with(&bytes[PERIOD..]);
        let (bytes, next) = (if repeats { &bytes[..PERIOD] } else { bytes }, self.data.len());
        self.data
            .get(bytes)
            .copied()
            .unwrap_or_else(|| *self.data.entry(bytes.to_vec()).or_insert(next))
    }

    pub fn finish(self, title: Option<String>, without_data: usize) -> String {
        let mut data = String::new();
        for (number, bytes) in in_order(self.data).into_iter().enumerate() {
            for (part, chunk) in bytes.chunks(CHUNK).enumerate() {
                data += &format!(
                    "<script id=\"data-{number}-{part}\" type=\"application/octet-stream\">"
                );
                STANDARD.encode_string(chunk, &mut data);
                data += "</script>\n";
            }
        }
        let about = json!({"name": title, "withoutData": without_data, "tests": self.tests});
        let suite = format!("[{about},[{}]]", in_order(self.graphs).join(","));
        let scripts = [
            include_str!("data.js"),
            include_str!("compare.js"),
            include_str!("run.js"),
            include_str!("show.js"),
            include_str!("main.js"),
        ];
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            // Nothing that a user wrote can then end the element that holds it.
            suite = suite.replace('<', "\\u003c"),
            data = data,
            script = scripts.join("\n"),
        )
    }
}

fn in_order<T>(numbered: HashMap<T, usize>) -> Vec<T> {
    let mut all = Vec::from_iter(numbered);
    all.sort_by_key(|(_, number)| *number);
    all.into_iter().map(|(item, _)| item).collect()
}
