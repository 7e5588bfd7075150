//! Graphs under the setting `target`.

mod common;
mod rustnn;

use std::fs;

use serde_json::Value;
use webnn_wg::{GraphJson, Options};

const CHROMIUM: &str = "chromium-158-litert";

fn lines_of(variable: &str) -> Vec<Value> {
    let text = fs::read_to_string(std::env::var(variable).expect(variable)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// At least 99.5% of the verdicts must agree, and both kinds must be common.
fn assert_agreement(verdicts: &[(bool, Result<(), String>, String)]) {
    let wrong = Vec::from_iter(verdicts.iter().filter(|(builds, ours, _)| *builds != ours.is_ok()));
    for (builds, ours, graph) in &wrong {
        println!("builds: {builds}, but we say {ours:?}\n{graph}");
    }
    let (all, built) = (verdicts.len(), verdicts.iter().filter(|(builds, ..)| *builds).count());
    println!("{} of {all} agree; the browser builds {built}", all - wrong.len());
    assert!(wrong.len() * 200 <= all && all / 20 < built && built < all - all / 20);
}

#[test]
#[ignore = "needs the output of .ci/chromium/sample.mjs"]
fn seeded_graphs_get_the_browsers_verdict() {
    let judge = |line: &Value| {
        let graph: GraphJson = serde_json::from_value(line["graph"].clone()).unwrap();
        let text = graph.check().ok()?.graph().to_wg_text().unwrap();
        let ours = graph.check_with(&Options::new().target(CHROMIUM));
        let ours = ours.map(drop).map_err(|errors| errors.to_string());
        Some((line["builds"] == true, ours, format!("{}\n{text}", line["message"])))
    };
    assert_agreement(&Vec::from_iter(lines_of("WG_SAMPLE").iter().filter_map(judge)));
}
