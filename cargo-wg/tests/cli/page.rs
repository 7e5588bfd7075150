//! `emit --as page`. `.ci/steps/60-cargo-wg` sets up the browser for the ignored tests.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use crate::common::wg;
use serde_json::Value;
use tempfile::NamedTempFile;
use wg_core::{Options, check_file};

const GRAPH: &str = "cargo-wg/tests/page.webnn";

/// The page, and what `emit` said.
fn emit(arguments: &[&str], input: &str) -> (NamedTempFile, String) {
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    let flags = [
        "emit",
        "--as",
        "page",
        "--allow",
        "wrong_expectation",
        "-o",
        page.path().to_str().unwrap(),
    ];
    let run = wg(&[&flags, arguments].concat(), input);
    assert_eq!(run.code, 0, "{}", run.err);
    (page, run.err)
}

/// What Chromium shows of it.
fn open(page: &NamedTempFile, flags: &[&str]) -> Value {
    let done = Command::new("node")
        .arg("../tools/chromium/page.mjs")
        .arg(page.path())
        .args(flags)
        .output()
        .unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    let shown: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!(shown["errors"], Value::Array(Vec::new()));
    shown
}

/// Each test's verdict and text, from the top.
fn lines(shown: &Value) -> Vec<String> {
    let line =
        |test: &Value| [&test["verdict"], &test["text"]].map(|it| it.as_str().unwrap()).join(" ");
    shown["tests"].as_array().unwrap().iter().map(line).collect()
}

#[test]
#[ignore = "needs a browser"]
fn each_test_gets_its_verdict() {
    let (page, said) = emit(&[GRAPH], "");
    let policy = "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'unsafe-inline'; img-src data:\">";
    fs::write(
        &page,
        fs::read_to_string(&page).unwrap().replacen("<title>", &format!("{policy}<title>"), 1),
    )
    .unwrap();
    let shown = open(&page, &["--phone"]);
    assert_eq!((&*said, &shown["overflows"]), ("", &false.into()));
    assert_eq!(shown["title"], "WebNN tests of </script> & <b>copy</b>");
    assert_eq!(shown["summary"], "3 passed, 3 failed, 1 unsupported");
    assert!(shown["footer"].as_str().unwrap().starts_with("1 more test has no data"));
    let expected = [
        "failed off by two steps Output y: 1 of 2 elements differs",
        "failed off <i>everywhere</i> Output y: 7 of 8 elements differ",
        "failed off by one in 64 bits",
        "unsupported a type that the backend lacks",
        "passed exact",
        "passed two steps",
        "passed within a share",
    ];
    let tests = lines(&shown);
    for (test, start) in tests.iter().zip(expected) {
        assert!(test.starts_with(start), "{test}");
    }
    assert!(tests[1].contains("[0, 0] -1 2147483648 "), "{}", tests[1]);
    assert!(tests[2].contains("[0, 0] -9007199254740993 -9007199254740992 1"), "{}", tests[2]);

    // The limits that the page offers refuse at build time what it found unsupported.
    let limits = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    std::fs::write(&limits, shown["limits"].as_str().unwrap()).unwrap();
    let options = Options::new().target(limits.path().to_str().unwrap());
    let errors = check_file("tests/page.webnn", &options).unwrap_err();
    assert!(errors.errors().map(|error| error.code()).eq(["unsupported"]), "{errors}");
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_that_fails_passes_nothing() {
    let (page, _) = emit(&[GRAPH], "");
    let summary = |flags: &[&str]| open(&page, flags)["summary"].as_str().unwrap().to_owned();
    assert_eq!(summary(&["--without-webnn"]), "This browser has no WebNN, so no test was run.");
    let hanging = "MLGraphBuilder.prototype.build = () => new Promise(() => {})";
    assert_eq!(
        summary(&["--script", hanging, "--hash", "timeout=0.2"]),
        "0 passed, 6 failed, 1 unsupported"
    );
    let tiring = "let left = 2; const create = ML.prototype.createContext; ML.prototype.createContext = function (options) {
        return left-- > 0 && options.deviceType === 'npu' ? create.call(this) : Promise.reject(new Error('no'));
    }";
    assert_eq!(
        summary(&["--script", tiring, "--hash", "device=npu"]),
        "1 passed, 0 failed, 0 unsupported, 6 not run"
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_dispatch_that_fails_and_a_crash_are_failures_and_the_rest_still_run() {
    let text = r#"webnn_graph "g" v2 {
        params { CASE = "div"; T = i32; }
        inputs { x: T[1, 2, 1, 1]; }
        consts { w: f32[2, 2, 1, 1] @scalar(1); s: f32[1, 1, 1, 1] @scalar(1); z: i8[1, 1, 1, 1] @scalar(0); }
        nodes { y = if CASE == "div" { x / x } else { quantizeLinear(conv2d(x, w), s, z) }; }
        outputs { y; }
        test "by zero" { inputs { x = [6, 0]; } outputs { y = 0; } }
        test "quantized" { params { CASE = "conv"; T = f32; } inputs { x = 1; } outputs { y = 2; } }
        test "by one" { inputs { x = 1; } outputs { y = 1; } }
    }"#;
    let (page, said) = emit(&["-"], text);
    assert!(said.contains("the test `quantized` crashes a tab"), "{said}");
    let tests = lines(&open(&page, &[]));
    assert!(tests[0].starts_with("failed by zero The graph did not run"), "{tests:?}");
    assert!(tests[1].starts_with("failed quantized The tab crashed"), "{tests:?}");
    assert_eq!(tests[2], "passed by one");
}

#[test]
#[ignore = "needs a browser"]
fn the_operator_suite_passes_unless_the_target_says_why_not() {
    let files = fs::read_dir("../examples/suite")
        .unwrap()
        .map(|it| it.unwrap().path().canonicalize().unwrap());
    let files = Vec::from_iter(files.map(|path| path.to_str().unwrap().to_owned()));
    let mut foreseen = BTreeMap::new();
    for file in files.iter().filter(|file| !file.ends_with("common.webnn")) {
        for case in check_file(file, &Options::new()).unwrap().cases() {
            let verdict = match case
                .graph()
                .check_with(&Options::new().target("chromium-158-litert"))
            {
                Ok(checked) if checked.warnings().any(|it| it.code() == "unportable") => "failed",
                Ok(_) => "passed",
                Err(_) => "unsupported",
            };
            foreseen.insert(format!("{file} - {}", case.name()), verdict);
        }
    }
    let shown = open(&emit(&Vec::from_iter(files.iter().map(String::as_str)), "").0, &[]);
    println!("{}", shown["summary"]);
    let tests = shown["tests"].as_array().unwrap();
    let surprises = Vec::from_iter(
        tests.iter().filter(|it| it["verdict"] != foreseen[it["name"].as_str().unwrap()]),
    );
    assert!(surprises.is_empty() && tests.len() == foreseen.len(), "{surprises:#?}");
}

#[test]
#[ignore = "needs a browser, and takes gigabytes"]
fn large_weights_are_held_once_for_nine_sizes() {
    let text = r#"webnn_graph "g" v2 {
        inputs { i: i32[dyn("n", 9)]; }
        consts { table: f32[441_500, 64]; }
        nodes { y = gather(table, i); }
        outputs { y; }
        for n in 1..=9 { test "{n}" { inputs { i: i32[n] = random(0, 441_499); } outputs { y = reference(); } } }
    }"#;
    let bytes =
        Vec::from_iter((0..441_500 * 64_u32).flat_map(|index| (index as f32).to_le_bytes()));
    let view =
        safetensors::tensor::TensorView::new(safetensors::Dtype::F32, vec![441_500, 64], &bytes)
            .unwrap();
    let weights = tempfile::Builder::new().suffix(".safetensors").tempfile().unwrap();
    fs::write(&weights, safetensors::serialize([("table", view)], None).unwrap()).unwrap();
    let (page, _) = emit(&["-", "--weights", weights.path().to_str().unwrap()], text);
    let size = fs::metadata(&page).unwrap().len();
    println!("{} bytes of weights give a page of {size}", bytes.len());
    assert!(bytes.len() > 113_000_000 && size < 160_000_000);
    assert_eq!(open(&page, &[])["summary"], "9 passed, 0 failed, 0 unsupported");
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

/// The cases of the file that `WG_LAYERS` names, and the committed ones.
#[test]
#[ignore = "needs a browser"]
fn the_layers_give_pytorchs_numbers() {
    let (folder, listed) = (tempfile::tempdir().unwrap(), std::env::var("WG_LAYERS").into_iter());
    let mut files = Vec::new();
    for path in listed.chain(["../tests/cases/layers.jsonl".to_owned()]) {
        for line in fs::read_to_string(path).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            if case["expect"] == "accept" {
                let name = format!("{}-{}.webnn", case["id"].as_str().unwrap(), files.len());
                files.push(folder.path().join(name).to_str().unwrap().to_owned());
                fs::write(&files[files.len() - 1], case["source"].as_str().unwrap()).unwrap();
            }
        }
    }
    let mut arguments = vec!["--target", "chromium-158-litert", "--allow", "needs_static_sizes"];
    arguments.extend(files.iter().map(String::as_str));
    let (page, said) = emit(&arguments, "");
    assert!(!said.contains("warning"), "{said}");
    let shown = lines(&open(&page, &[]));
    let failures = Vec::from_iter(shown.iter().filter(|line| !line.starts_with("passed")));
    assert!(failures.is_empty() && shown.len() >= files.len(), "{failures:#?}");
}
