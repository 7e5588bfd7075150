//! `cargo wg test`, and `emit --as wpt`.

use serde_json::{Value, json};

use crate::common::wg;

const DENSE: &str = r#"webnn_graph "dense" v2 {
    inputs { x: f32[1, 4]; }
    consts { w: f32[4, 2] @weights("fc.weight"); }
    nodes { y = matmul(x, w); }
    outputs { y; }
    test "zeros" { inputs { x = 0; } outputs { y = 0; } }
}"#;

#[test]
fn it_prints_as_cargo_test_does() {
    let run = wg(&["test", "cargo-wg/tests/page.webnn", "--filter", "steps"], "");
    assert_eq!((run.code, &*run.err), (1, ""));
    let file = "cargo-wg/tests/page.webnn";
    for part in [
        "\nrunning 2 tests\n".to_owned(),
        format!("test {file} - two steps, across zero ... ok\n"),
        format!("test {file} - off by two steps ... FAILED\n"),
        format!("---- {file} - off by two steps ----\nthe test `off by two steps` failed\n"),
        "\ntest result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 5 filtered out; finished in ".to_owned(),
    ] {
        assert!(run.out.contains(&part), "{}", run.out);
    }
}

#[test]
fn a_folder_goes_on_past_a_file_that_does_not_check() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("a.webnn", "webnn_graph"), ("b.webnn", DENSE), ("c.webnn", "fn f(x) { x }"), ("d.rs", "")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let without = wg(&["test", path], "");
    assert!(
        without.code == 1
            && without.out.contains("0 passed; 2 failed")
            && without.out.contains("`--weights`")
    );
    let with = wg(&["test", path, "--weights", "examples/models/tiny.safetensors"], "");
    assert!(
        with.code == 1 && with.out.contains("1 passed; 1 failed") && with.err.contains("[syntax]")
    );
    assert_eq!(wg(&["test", "-", "--weights", "examples/models/tiny.safetensors"], DENSE).code, 0);
    assert_eq!(wg(&["test", "missing.webnn"], "").code, 2);
}

#[test]
fn wpt_has_the_specifications_arguments_and_exact_numbers() {
    let text = r#"webnn_graph "g" v2 {
        inputs { x: i64[2]; f: f32[2]; }
        consts { w: i64[1] @weights("w"); }
        nodes {
            [a, b] = split(concat([x, w, w], axis = 0), splits = 2);
            c = clamp(squeeze(b), maxValue = 5);
        }
        outputs { x = a; c; f; }
        test "t" @ulp(2) { inputs { x = [1, 9007199254740993]; f = [nan, -inf]; } consts { w = 7; } outputs { _ = reference(); } }
    }"#;
    let run = wg(&["emit", "-", "--as", "wpt"], text);
    let tests: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    let (test, graph) = (&tests[0], &tests[0]["graph"]);
    assert_eq!(
        (&test["name"], &test["tolerance"]),
        (&json!("t"), &json!({"ulp": 2, "atol": 0.0, "rtol": 0.0}))
    );
    assert_eq!(
        graph["inputs"]["w"],
        json!({"data": [7], "descriptor": {"shape": [1], "dataType": "int64"}, "constant": true})
    );
    assert_eq!(graph["inputs"]["f"]["data"], json!(["NaN", "-Infinity"]));
    let operators = &graph["operators"];
    assert_eq!(operators[0]["arguments"], json!([{"inputs": ["x", "w", "w"]}, {"axis": 0}]));
    assert_eq!(operators[3]["arguments"][1], json!({"options": {"maxValue": 5}}));
    // The output `x` cannot have the input's name.
    let first = operators[1]["outputs"][0].as_str().unwrap();
    assert_ne!(first, "x");
    assert_eq!(graph["expectedOutputs"][first]["data"], json!([1, "9007199254740993"]));
    assert_eq!(graph["expectedOutputs"]["c"]["data"], json!([5, 5]));
    assert_eq!(wg(&["emit", "a.webnn", "b.webnn", "--as", "json"], "").code, 2);
}
