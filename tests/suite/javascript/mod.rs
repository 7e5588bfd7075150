//! What `to_js` writes. The ignored tests run it in Chromium; see `.ci/steps/55-javascript`.

pub mod browser;
mod weights;

use std::collections::HashSet;

use crate::common;
use crate::common::{codes, graph};
use crate::spellings;
use browser::{Job, run};
use serde_json::{Map, Value, json};
use webnn_wg::{ConstInit, Options, check, check_json, check_with};

fn to_js(text: &str) -> String {
    check(text).and_then(|checked| checked.to_js()).unwrap_or_else(|errors| panic!("{errors}"))
}

#[test]
fn a_module_reads_like_the_graph() {
    let text = r#"webnn_graph "sample" v1 {
        inputs { ids: i64[2]; spare: f32[1]; x: f32[1, 1, 4, 4]; }
        consts { b: f32[2] @values([1, -0.5]); w: f32[2, 1, 3, 3] @scalar(0.1); }
        nodes {
            features = conv2d(x, w, b, autoPad="same-upper", strides=[2, 2], inputLayout="nchw");
            [class, rest] = split(features, splits=2, axis=1, label="halves");
            y = squeeze(class);
            dead = exp(spare);
            limited = clamp(ids, maxValue=9007199254740993);
        }
        outputs { y; limited; ids; }
    }"#;
    assert_eq!(to_js(text), include_str!("sample.js"));
}

#[test]
fn what_a_browser_cannot_build_is_refused() {
    let lenient = Options::new().allow("unknown_op").allow("unknown_option").allow("no_outputs");
    let refused = [
        (graph(r#"x: f32[dyn("n", 8), 2];"#, "", "y = relu(x);"), "`x` is f32[n, 2]"),
        (graph("x: f32[1];", "", r#"y = expand(x, newShape=[dyn("n", 8)]);"#), "specialize"),
        (graph("x: f32[2];", "", "h: f32[2] = mine(x); y = neg(h);"), "no operator `mine`"),
        (graph("x: f32[2];", "", "h = mine(x); y = neg(h);"), "no operator `mine`"),
        (graph("x: f32[2];", "", "h = mine(x); y = shape(h);"), "no operator `mine`"),
        (graph("x: f32[2];", "", "y = neg(x, fused=true);"), "no option `fused`"),
        (r#"webnn_graph "t" v1 { inputs { x: f32[2]; } }"#.to_owned(), "without outputs"),
    ];
    for (text, expected) in refused {
        let result = check_with(&text, &lenient).unwrap().to_js();
        assert_eq!(codes(&result), ["unprintable"], "{text}");
        let shown = result.unwrap_err().to_string();
        assert!(shown.contains(expected), "{shown}");
    }
    let dead = graph("x: f32[2];", "", "h = mine(x); y = neg(x);");
    assert!(!check_with(&dead, &lenient).unwrap().to_js().unwrap().contains("mine"));
}

#[test]
fn the_cases_with_numbers_have_every_operator() {
    let modules = String::from_iter(spellings::all().map(|spelling| to_js(&spelling.text)));
    let calls = modules.split("builder.").skip(1).filter_map(|rest| Some(rest.split_once('(')?.0));
    let headings = include_str!("../../../docs/operators.md").lines();
    let operators = headings.filter_map(|line| line.strip_prefix("### "));
    let standard =
        operators.filter(|name| !name.ends_with('†')).chain(["input", "constant", "build"]);
    assert_eq!(HashSet::<_>::from_iter(calls), HashSet::from_iter(standard));
}

#[test]
#[ignore = "needs Chromium"]
fn each_operator_and_spelling_gives_its_numbers() {
    let job = |spelling: spellings::Spelling| {
        let reads_x = spelling.name != "shape";
        let inputs = if reads_x { json!({"x": spellings::X}) } else { json!({}) };
        let job = Job::new(to_js(&spelling.text), inputs);
        match spelling.name {
            // The backend clamps no integers, in any spelling.
            "fractions to clamp integers to" => job.throwing("Unsupported data type int32"),
            _ => job.giving(json!({"y": spelling.expected})),
        }
    };
    run(spellings::all().map(job));
}

/// These have far more options and data types, but no numbers. A dispatch checks the types.
#[test]
#[ignore = "needs Chromium"]
fn each_small_case_that_the_target_accepts_runs() {
    let options = Options::new().target("chromium-158-litert");
    let jobs = Vec::from_iter(common::cases::committed_cases().into_iter().filter_map(|case| {
        let checked =
            check_with(&case.source, &options).ok().filter(|c| c.warnings().count() == 0)?;
        let graph = checked.graph();
        let count = |name: &str| checked.type_of(name).unwrap().max_shape().iter().product::<u32>();
        let is_small =
            graph.inputs.keys().chain(graph.outputs.keys()).all(|name| count(name) < 5000);
        let has_data = !graph.consts.values().any(|c| matches!(c.init, ConstInit::Weights { .. }));
        (is_small && has_data).then(|| {
            let ones = |name: &String| (name.clone(), json!(vec![1; count(name) as usize]));
            let is_read = graph.nodes.iter().all(|node| node.op != "shape");
            let inputs = Map::from_iter(graph.inputs.keys().filter(|_| is_read).map(ones));
            Job::new(checked.to_js().unwrap(), inputs.into())
        })
    }));
    assert!(jobs.len() > 200, "{}", jobs.len());
    run(jobs);
}

const AWKWARD_NAMES: [&str; 27] = [
    "class",
    "await",
    "let",
    "eval",
    "null",
    "builder",
    "inputs",
    "graph",
    "weight",
    "Float32Array",
    "NaN",
    "__proto__",
    "constructor",
    "toString",
    "1st",
    "0",
    "a.b",
    "a_b",
    "a_b_1",
    "高",
    "\"'`${x}\\",
    "line\nbreak\r\u{2028}",
    "</script><!--",
    "*/ //",
    " ",
    "\u{0}\u{202e}",
    "🙂",
];

/// Each name is in turn an input, a constant, a result, a label and an output.
fn awkward_modules() -> impl Iterator<Item = (String, [&'static str; 2])> {
    (0..AWKWARD_NAMES.len()).map(|first| {
        let [x, c, sum, y] = std::array::from_fn(|i| AWKWARD_NAMES[(first + i) % AWKWARD_NAMES.len()]);
        let two = json!({"dataType": "float32", "shape": [2], "init": {"kind": "scalar", "value": 2}});
        let graph = json!({
            "format": "webnn-graph-json", "version": 1, "name": x,
            "inputs": {x: {"dataType": "float32", "shape": [2]}, format!("{x}!"): {"dataType": "uint8", "shape": []}},
            "consts": {c: two},
            "nodes": [
                {"id": sum, "op": "add", "inputs": [x, c]},
                {"id": "product", "op": "mul", "inputs": [sum, c], "options": {"label": x}},
            ],
            "outputs": {y: "product"},
        });
        (check_json(&graph.to_string(), &Options::new()).unwrap().to_js().unwrap(), [x, y])
    })
}

#[test]
fn a_module_can_stand_in_a_script_element() {
    assert!(awkward_modules().all(|(module, _)| !module.contains('<')));
}

#[test]
#[ignore = "needs Chromium"]
fn any_name_stays_text() {
    run(awkward_modules()
        .map(|(module, [x, y])| Job::new(module, json!({x: [1, 2]})).giving(json!({y: [6, 8]}))));
}

#[test]
#[ignore = "needs Chromium"]
fn constants_are_exact() {
    let ramp = Vec::from_iter(0..100);
    let constants = [
        (
            "i64[2] @values([9007199254740993, -9223372036854775808])",
            json!(["9007199254740993", "-9223372036854775808"]),
        ),
        ("i64[2] @scalar(9007199254740993)", json!(["9007199254740993", "9007199254740993"])),
        ("f32[4] @values([inf, -inf, nan, 0.1])", json!(["Infinity", "-Infinity", "NaN", 0.1])),
        ("f32[2] @scalar(-inf)", json!(["-Infinity", "-Infinity"])),
        ("f16[3] @values([65504, 0.333251953125, -2])", json!([65504, 0.333_251_953_125, -2])),
        ("u8[] @scalar(255)", json!([255])),
        ("i8[2] @values([-128, 127])", json!([-128, 127])),
        (&format!("i32[100] @values({ramp:?})"), json!(ramp)),
    ];
    let copied = constants.into_iter().map(|(constant, y)| {
        Job::new(to_js(&graph("", &format!("y: {constant};"), "")), json!({}))
            .giving(json!({"y": y}))
    });
    let nibbles =
        [("@values([-8, 7, -1])", json!([-8, 7, -1])), ("@scalar(-3)", json!([-3, -3, -3]))];
    let unpacked = nibbles.into_iter().map(|(data, y)| {
        let text = graph(
            "",
            &format!("q: i4[3] {data}; s: f32[1] @scalar(1);"),
            "y = dequantizeLinear(q, s);",
        );
        Job::new(to_js(&text), json!({})).giving(json!({"y": y}))
    });
    let padded = "y = pad(x, beginningPadding=[1], endingPadding=[0], value=9007199254740993);";
    let padded = Job::new(to_js(&graph("x: i64[1];", "", padded)), json!({"x": [1]}));
    run(copied.chain(unpacked).chain([padded.giving(json!({"y": ["9007199254740993", 1]}))]));
}

#[test]
#[ignore = "needs Chromium"]
fn any_value_can_be_an_output() {
    let exporting = |outputs: &str, inputs: Value, expected: Value| {
        let graph = json!({
            "format": "webnn-graph-json", "version": 1,
            "inputs": {"x": {"dataType": "float32", "shape": [2]}},
            "nodes": [
                {"id": "n", "op": "neg", "inputs": ["x"]},
                {"id": "s", "op": "shape", "inputs": ["n"]},
                {"id": "h", "op": "cast", "inputs": ["n"], "options": {"to": "float16"}},
                {"id": "half", "op": "abs", "inputs": ["h"]},
            ],
            "outputs": serde_json::from_str::<Value>(outputs).unwrap(),
        });
        let checked = check_json(&graph.to_string(), &Options::new()).unwrap();
        Job::new(checked.to_js().unwrap(), inputs).giving(expected)
    };
    let x = || json!({"x": [1, 2]});
    run([
        exporting(r#"{"x": "x", "copy": "x"}"#, x(), json!({"x": [1, 2], "copy": [1, 2]})),
        exporting(r#"{"a": "n", "b": "n"}"#, x(), json!({"a": [-1, -2], "b": [-1, -2]})),
        exporting(r#"{"x": "n", "n": "x"}"#, x(), json!({"x": [-1, -2], "n": [1, 2]})),
        exporting(r#"{"a": "half", "b": "half"}"#, x(), json!({"a": [1, 2], "b": [1, 2]})),
        exporting(r#"{"s": "s"}"#, json!({}), json!({"s": [2]})),
    ]);
}
