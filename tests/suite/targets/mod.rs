//! Graphs under the setting `target`.

mod rustnn;
mod unportable;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use crate::common::{codes, graph};
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use webnn_wg::{Checked, Diagnostics, GraphJson, Options, check, check_with};

const CHROMIUM: &str = "chromium-158-litert";

fn under(target: &str, text: &str) -> Result<Checked, Diagnostics> {
    check_with(text, &Options::new().target(target))
}

/// The text that the only error marks, and its message.
fn refusal(target: &str, text: &str) -> (String, String) {
    let errors = under(target, text).unwrap_err();
    let [error] = Vec::from_iter(errors.errors())[..] else { panic!("{errors}") };
    assert_eq!(error.code(), "unsupported");
    (text[error.range().unwrap()].to_owned(), error.message().to_owned())
}

fn warnings(checked: &Checked) -> Vec<&str> {
    checked.warnings().map(|warning| warning.code()).collect()
}

#[test]
fn a_refusal_marks_the_cause_and_gives_the_way_round() {
    let cases = [
        (
            CHROMIUM,
            "x: i8[2];",
            "y = neg(x);",
            "x",
            "f32, f16, i32 or i64 there; `cast` to i32 first",
        ),
        (
            "portable",
            "x: i64[2];",
            "y = neg(x);",
            "x",
            "cannot `cast` this one; use i32 from the start",
        ),
        ("portable", "x: f32[2];", "y = cast(x, to=i64);", "i64", "i64 for the result"),
        (
            "portable",
            "x: f32[2];",
            "y = unsqueeze(x, axes=[0, 1, 2, 3, 4]);",
            "unsqueeze(x, axes=[0, 1, 2, 3, 4])",
            "ranks from 0 to 5 there; merge two",
        ),
        (
            "portable",
            "x: f32[2]; i: i32[1];",
            "y = scatterND(x, i, reduceSum(x));",
            "reduceSum(x)",
            "rank 0 for `updates`",
        ),
        (
            CHROMIUM,
            "x: i32[1, 1, 2, 2];",
            "y = globalMaxPool(x);",
            "x",
            "globalMaxPool: the target `chromium-158-litert` does not support i32",
        ),
        (CHROMIUM, "x: u4[2];", "y = reshape(x, newShape=[2]);", "u4[2]", "u4 for an input"),
        (
            CHROMIUM,
            "x: f32[1];",
            "y = expand(x, newShape=[536870912]);",
            "[536870912]",
            "2147483648 bytes",
        ),
        (
            "portable",
            "x: f32[2];",
            "y = pad(x, beginningPadding=[1], endingPadding=[0], mode=\"edge\");",
            "\"edge\"",
            "it supports \"constant\" and \"reflection\"",
        ),
    ];
    for (target, inputs, nodes, marked, said) in cases {
        let (found, message) = refusal(target, &graph(inputs, "", nodes));
        assert!(found == marked && message.contains(said), "{found}: {message}");
    }
}

#[test]
fn a_data_type_is_refused_once_however_far_it_flows() {
    let text = graph("x: i64[2];", "", "a = neg(x); b = abs(a); y = mul(b, a);");
    assert_eq!(refusal("portable", &text).0, "x");
    assert!(check(&text).is_ok());
}

#[test]
fn each_target_must_hold() {
    let text = graph("x: i64[2];", "", "y = neg(x);");
    assert!(under(CHROMIUM, &text).is_ok());
    let both = Options::new().target("portable").target(CHROMIUM).target("portable");
    assert_eq!(codes(&check_with(&text, &both)), ["unsupported"]);
}

#[test]
fn dynamic_sizes_are_judged_at_their_maxima_and_derived_graphs_keep_the_target() {
    let sized = |max| graph(&format!("x: f32[dyn(\"n\", {max})];"), "", "t = neg(x); y = relu(t);");
    assert!(refusal(CHROMIUM, &sized(1 << 29)).1.contains("2147483648 bytes"));
    let checked = under(CHROMIUM, &sized((1 << 29) - 1)).unwrap();
    assert_eq!(warnings(&checked), ["needs_static_sizes"]);
    assert_eq!(warnings(&checked.subgraph(&["t"], &["y"]).unwrap()), ["needs_static_sizes"]);
    assert_eq!(warnings(&checked.specialize(&[("n", 2)]).unwrap()), [""; 0]);

    let strided = graph(
        "x: f32[dyn(\"n\", 8)];",
        "",
        "y = slice(x, starts=[0], sizes=[dyn(\"n\", 8)], strides=[2]);",
    );
    let checked = under(CHROMIUM, &strided).unwrap();
    assert_eq!(codes(&checked.specialize(&[("n", 1)])), ["unsupported"]);
}

#[test]
fn an_unused_input_is_a_warning_under_any_target() {
    let text =
        graph("x: f32[2]; spare: f32[2];", "c: f32[2] @scalar(0);", "y = relu(x); t = neg(spare);");
    assert_eq!(warnings(&check(&text).unwrap()), [""; 0]);
    for target in ["portable", CHROMIUM, "rustnn-0.6"] {
        assert_eq!(warnings(&under(target, &text).unwrap()), ["unused"], "{target}");
    }
}

fn saved(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = tempfile::Builder::new().suffix(".JSON").tempfile().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

fn under_file(json: impl AsRef<[u8]>, nodes: &str) -> Result<Checked, Diagnostics> {
    let file = saved(json);
    let options = Options::new().target(file.path().to_str().unwrap()).allow("unknown_op");
    check_with(&graph("x: f32[2]; n: i32[2]; s: f32[];", "", nodes), &options)
}

fn small_table() -> Value {
    let floats = json!({"dataTypes": ["float32"], "rankRange": {"min": 1, "max": 4294967295_u32}});
    json!({
        "neg": {"input": floats, "output": floats},
        "abs": {"input": {"dataTypes": []}},
        "sign": {"input": {"dataTypes": ["float32"]}},
        "maxTensorByteLength": 18446744073709552000.0,
    })
}

#[test]
fn a_limits_file_reads_alike_however_it_was_saved() {
    let mut newer = small_table();
    newer["neg"]["input"]["dataTypes"] = json!(["bfloat16", "float32"]);
    newer["neg"]["isFused"] = json!(true);
    newer["attention"] = json!({"query": 1});
    newer["vendor"] = json!("Acme");
    let pretty = format!("{:#}\n", small_table()).replace('\n', "\r\n");
    for json in [small_table().to_string(), format!("\u{feff}{pretty}"), newer.to_string()] {
        for nodes in ["y = neg(x);", "y = sign(s);"] {
            assert!(under_file(&json, nodes).is_ok(), "{nodes}");
        }
        for nodes in ["y = neg(n);", "y = neg(s);", "y = abs(x);", "y = relu(x);", "y = mish(x);"] {
            assert_eq!(codes(&under_file(&json, nodes)), ["unsupported"], "{nodes}");
        }
    }
    assert!(under_file(newer.to_string(), "y = attention(x);").is_ok());
}

#[test]
fn a_file_that_is_no_table_says_why_and_how_to_make_one() {
    let with = |pointer: &str, value| {
        let mut table = small_table();
        *table.pointer_mut(pointer).unwrap() = value;
        table.to_string()
    };
    let cases = [
        (String::new(), "it is empty"),
        ("{}".to_owned(), "no WebNN operator"),
        (
            serde_json::to_string(check(&graph("x: f32[];", "", "y = x;")).unwrap().graph())
                .unwrap(),
            "no WebNN operator",
        ),
        (json!(small_table().to_string()).to_string(), "a string in quotes"),
        ("{\n\"neg\": {".to_owned(), "at line 2"),
        (r#"{"neg": {}, "neg": {}}"#.to_owned(), "duplicate"),
        (with("/neg", json!({})), "`neg` has none of that operator's operands"),
        (with("/neg/input/dataTypes", json!("float32")), "`neg.input.dataTypes` must be a list"),
        (with("/neg/input/rankRange/max", json!(-1)), "`neg.input.rankRange.max` must be a whole"),
        (with("/neg/input/rankRange/max", json!(0)), "`min` above `max`"),
        (with("/maxTensorByteLength", json!("2 GB")), "must be a whole number"),
    ];
    for (json, why) in cases {
        let result = under_file(json, "y = neg(x);");
        assert_eq!(codes(&result), ["invalid_setting"]);
        let shown = result.unwrap_err().to_string();
        assert!(shown.contains(why) && shown.contains("opSupportLimits()"), "{shown}");
    }
}

#[test]
fn a_wrong_target_is_named() {
    let text = graph("x: f32[2];", "", "y = neg(x);");
    for (target, said) in [
        ("chromium", "did you mean `chromium-158-litert`"),
        ("", "unknown target"),
        ("none.json", "cannot read `none.json`"),
    ] {
        assert!(under(target, &text).unwrap_err().to_string().contains(said), "{target}");
    }
}

/// Each graph of `targets/chromium.txt`, with whether the browser builds it.
fn boundaries() -> Vec<(bool, String)> {
    let mut graphs = Vec::new();
    for paragraph in include_str!("chromium.txt").split("\n\n").skip(1) {
        let (declared, lines) = paragraph.split_once('\n').unwrap();
        let (consts, inputs): (Vec<_>, Vec<_>) =
            declared.split_inclusive(';').partition(|item| item.contains('@'));
        let with = |line: &str| {
            let text = graph(&inputs.concat(), &consts.concat(), &line[2..]);
            let outputs = if line.contains(" out = ") { "{ y; out; }" } else { "{ y; }" };
            (line.starts_with('+'), text.replace("{ y; }", outputs))
        };
        graphs.extend(lines.lines().map(with));
    }
    graphs
}

#[test]
fn each_of_chromiums_refusals_ends_at_its_boundary() {
    for (builds, text) in boundaries() {
        let expected: &[&str] = if builds { &[] } else { &["unsupported"] };
        assert_eq!(codes(&under(CHROMIUM, &text)), expected, "{text}");
        assert!(builds || under("portable", &text).is_err(), "{text}");
    }
}

fn path_in(variable: &str) -> PathBuf {
    std::env::var_os(variable).expect(variable).into()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs a browser: see tools/chromium/setup.sh"]
fn the_browser_has_those_boundaries() {
    let graphs = boundaries();
    let line = |text: &str| serde_json::to_string(check(text).unwrap().graph()).unwrap() + "\n";
    let asked = saved(String::from_iter(graphs.iter().map(|(_, text)| line(text))));
    let mut node = Command::new("node");
    node.arg("tools/chromium/ask.mjs").arg("--build").stdin(asked.reopen().unwrap());
    let output = node.output().unwrap();
    let verdicts = json_lines(std::str::from_utf8(&output.stdout).unwrap());
    assert_eq!(verdicts.len(), graphs.len(), "{}", String::from_utf8_lossy(&output.stderr));
    let differs = |((builds, _), verdict): &(&(bool, String), Value)| {
        *builds != (verdict["verdict"] == "accept") || verdict["by"] == "replay"
    };
    let wrong = Vec::from_iter(graphs.iter().zip(verdicts).filter(differs));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs the output of tools/chromium/sample.mjs"]
fn seeded_graphs_get_the_browsers_verdict() {
    let (mut all, mut built, mut missed, mut falsely_refused) = (0, 0, 0, 0);
    for line in json_lines(&fs::read_to_string(path_in("WG_SAMPLE")).unwrap()) {
        let graph: GraphJson = serde_json::from_value(line["graph"].clone()).unwrap();
        let Ok(valid) = graph.check() else {
            continue;
        };
        let (builds, text) = (line["builds"] == true, valid.graph().to_wg_text().unwrap());
        let ours = under(CHROMIUM, &text).map(drop);
        (all, built) = (all + 1, built + usize::from(builds));
        if ours.is_ok() != builds {
            *if builds { &mut falsely_refused } else { &mut missed } += 1;
            println!("builds: {builds}, but the verdict is {ours:?}\n{text}");
        }
    }
    let refused = all - built;
    println!(
        "Of {all} valid graphs the browser refuses {refused}. \
         The target passes {missed} of those, and refuses {falsely_refused} others."
    );
    assert!(missed * 200 <= all && falsely_refused == 0 && all / 20 < built.min(refused));
}
