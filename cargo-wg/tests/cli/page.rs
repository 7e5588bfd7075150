//! `emit --as page`. `.ci/steps/60-cargo-wg` sets up the browser for the ignored tests.

use std::process::Command;

use crate::common::wg;
use serde_json::Value;
use wg_core::{Options, check_file};

const GRAPH: &str = "cargo-wg/tests/page.webnn";

/// What Chromium shows of the page for `GRAPH`.
fn open(flags: &[&str]) -> Value {
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    let path = page.path().to_str().unwrap();
    let run = wg(&["emit", GRAPH, "--as", "page", "--allow", "wrong_expectation", "-o", path], "");
    assert_eq!((run.code, &*run.err), (0, ""));
    let mut node = Command::new("node");
    node.arg("../tools/chromium/page.mjs");
    let done = node.arg(page.path()).args(flags).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    let shown: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!(shown["errors"], Value::Array(Vec::new()));
    assert_eq!(shown["title"], "WebNN tests of </script> & <b>copy</b>");
    shown
}

#[test]
#[ignore = "needs a browser"]
fn each_test_gets_its_verdict() {
    let shown = open(&[]);
    assert_eq!(shown["summary"], "3 passed, 3 failed, 1 unsupported");
    let expected = [
        "passed exact",
        "passed two steps",
        "passed within a share",
        "failed off by two steps Output y: 1 of 2 elements differs",
        "failed off <i>everywhere</i> Output y: 7 of 8 elements differ",
        "failed off by one in 64 bits",
        "unsupported a type that the backend lacks",
    ];
    let text = |test: &Value| Vec::from_iter(test.as_str().unwrap().split_whitespace()).join(" ");
    let tests = Vec::from_iter(shown["tests"].as_array().unwrap().iter().map(text));
    for (test, start) in tests.iter().zip(expected) {
        assert!(test.starts_with(start), "{test}");
    }
    assert!(tests[5].contains("[0, 0] -9007199254740993 -9007199254740992 1"), "{}", tests[5]);

    // The limits that the page offers refuse at build time what it found unsupported.
    let limits = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    std::fs::write(&limits, shown["limits"].as_str().unwrap()).unwrap();
    let options = Options::new().target(limits.path().to_str().unwrap());
    let errors = check_file("tests/page.webnn", &options).unwrap_err();
    assert!(errors.errors().map(|error| error.code()).eq(["unsupported"]), "{errors}");
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_without_webnn_is_told_so() {
    assert_eq!(
        open(&["--without-webnn"])["summary"],
        "This browser has no WebNN, so no test was run."
    );
}

#[test]
fn a_page_needs_tests_and_holds_its_weights() {
    let untested = "examples/models/tiny.webnn";
    assert_eq!(wg(&["emit", untested, "--as", "page"], "").code, 1);
    assert_eq!(wg(&["emit", GRAPH, "--as", "page", "--size", "n=1"], "").code, 2);

    let text = std::fs::read_to_string(format!("../{untested}")).unwrap();
    let tested =
        text.replace("nodes", "test \"a\" { inputs { x = 0; } outputs { probs = 0.5; } } nodes");
    let without = wg(&["emit", "-", "--as", "page"], &tested);
    assert!(without.code == 2 && without.err.contains("--weights"), "{}", without.err);
    let with = wg(
        &["emit", "-", "--as", "page", "--weights", "examples/models/tiny.safetensors"],
        &tested,
    );
    assert!(with.code == 0 && with.out.starts_with("<!doctype html>"), "{}", with.err);
}
