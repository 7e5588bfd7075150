//! The flags, exit codes and JSON of release 87f7783. If a test here fails, so does some user's
//! script: mend the command, not the test. More flags and more keys are fine.

use serde_json::{Value, json};

use crate::common::wg;

const TINY: &str = "examples/models/tiny.webnn";
const WEIGHTS: &str = "examples/models/tiny.safetensors";
const SIZED: &str = r#"webnn_graph "g" v2 {
  params { A = 1; B = 1; }
  inputs { x: f32[dyn("n", 8), dyn("m", 8), A, B]; }
  nodes { [y, z] = split(x, splits=2); }
  outputs { y; z; }
}
"#;

#[track_caller]
fn output(words: &str, input: &str, code: i32) -> String {
    let run = wg(&Vec::from_iter(words.split(' ')), input);
    assert_eq!(run.code, code, "{words}: {}", run.err);
    run.out
}

fn messages(settings: &str, input: &str, code: i32) -> Vec<Value> {
    let lines = output(&format!("check {settings} --message-format json"), input, code);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(found: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(key), Some(value), "{key} in {found}");
    }
}

#[test]
fn check_and_emit_take_every_setting() {
    let settings = "- --set A=2 --set B=1+2 --size n=4 --size m=5 --target chromium-158-litert \
                    --target rustnn-0.6 --allow unused,unknown_op --allow dyn_in_v1 --root examples";
    let summary = messages(settings, SIZED, 0).pop().unwrap();
    assert_eq!(summary["inputs"], json!({"x": "f32[4, 5, 2, 3]"}));
    let graph: Value =
        serde_json::from_str(&output(&format!("emit {settings} --as json"), SIZED, 0)).unwrap();
    assert_eq!(graph["inputs"]["x"]["shape"], json!([4, 5, 2, 3]));

    let settings = format!("{TINY} --target portable --weights {WEIGHTS} --embed");
    output(&format!("check {TINY} {settings} --message-format human"), "", 0);
    assert!(output(&format!("emit {settings} --as json"), "", 0).contains("inlineBytes"));
}

#[test]
fn emit_has_every_form_and_writes_where_it_is_told() {
    let signs =
        [("json", "\"nodes\""), ("webnn", "webnn_graph"), ("dot", "digraph"), ("js", "export")];
    for (form, sign) in signs {
        assert!(output(&format!("emit {TINY} --as {form}"), "", 0).contains(sign), "{form}");
    }
    for flag in ["-o", "--output"] {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("page.html");
        let words = ["emit", "cargo-wg/tests/page.webnn", "--as", "page", flag];
        let run = wg(&[&words[..], &[page.to_str().unwrap()]].concat(), "");
        assert_eq!((run.code, &*run.out), (0, ""));
        assert!(std::fs::read_to_string(page).unwrap().contains("<script"));
    }
}

#[test]
fn a_summary_keeps_its_keys() {
    let expected = json!({
        "reason": "summary", "file": TINY, "inputs": {"x": "f32[1, 4]"},
        "outputs": {"probs": "f32[1, 2]"}, "conditions": [], "nodes": 2, "parameters": 10, "bytes": 40,
    });
    assert_has(&messages(TINY, "", 0)[0], expected);
    assert_has(&messages("-", SIZED, 0)[0], json!({"conditions": ["n is even"]}));
}

#[test]
fn a_diagnostic_keeps_its_keys() {
    let text = SIZED.replace("split(x", "splyt(x");
    let error = &messages("-", &text, 1)[0];
    let start = text.find("splyt").unwrap();
    let expected = json!({
        "reason": "diagnostic", "level": "error", "code": "unknown_op", "file": "standard input",
        "line": 4, "column": 20, "range": {"start": start, "end": start + 5},
    });
    assert_has(error, expected);
    for key in ["message", "help", "rendered"] {
        assert!(error[key].as_str().unwrap().contains("spl"), "{key}");
    }
    let warning = &messages("-", &SIZED.replace(", splits=2", ""), 0)[0];
    assert_has(warning, json!({"level": "warning", "code": "implied_splits"}));
}

#[test]
fn exit_codes_tell_a_faulty_graph_from_a_faulty_command() {
    let formatted = output("fmt -", SIZED, 0);
    output("fmt --check -", &formatted, 0);
    output("fmt --check -", &formatted.replace("A = 1", "A=1"), 1);
    output("emit - --as json", "webnn_graph", 1);
    output("check no-such-file.webnn", "", 2);
    output("check - --no-such-flag", SIZED, 2);
    assert!(output("--version", "", 0).starts_with("cargo-wg 0.1."));
}
