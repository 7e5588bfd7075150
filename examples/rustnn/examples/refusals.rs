//! Counts how many of the invalid graphs in a file of cases each of three crates refuses.

use std::error::Error;
use std::panic;

use rustnn::{ContextProperties, GraphValidator};
use webnn_graph::{parser, validate};

fn is_valid_to_webnn_graph(text: &str) -> bool {
    parser::parse_wg_text(text).is_ok_and(|graph| validate::validate_graph(&graph).is_ok())
}

fn is_valid_to_rustnn(text: &str) -> bool {
    let loaded = parser::parse_wg_text(text).map(rustnn::webnn_json::from_graph_json_owned);
    matches!(loaded, Ok(Ok(graph))
        if GraphValidator::new(&graph, ContextProperties::default()).validate().is_ok())
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a file of cases")?;
    let mut invalid = Vec::new();
    for line in std::fs::read_to_string(path)?.lines() {
        let case: serde_json::Value = serde_json::from_str(line)?;
        if case["expect"] == "reject" {
            invalid.push(case["source"].as_str().ok_or("a case has no source")?.to_owned());
        }
    }
    panic::set_hook(Box::new(|_| {}));
    let report = |name: &str, is_valid: fn(&str) -> bool| {
        // A panic keeps a graph from running too.
        let is_refused = |text: &&String| !panic::catch_unwind(|| is_valid(text)).unwrap_or(false);
        println!(
            "{name} refuses {} of {}",
            invalid.iter().filter(is_refused).count(),
            invalid.len()
        );
    };
    report("webnn-wg", |text| webnn_wg::check(text).is_ok());
    report("webnn-graph", is_valid_to_webnn_graph);
    report("rustnn", is_valid_to_rustnn);
    Ok(())
}
