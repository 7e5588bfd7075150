//! What graph text lowers to, and what it may never lose or change.

use crate::common::{codes, graph};
use serde_json::{Value, json};
use webnn_wg::{
    Checked, ConstInit, Diagnostics, GraphJson, Options, check, check_file, check_json,
    parse_wg_text,
};

fn options(arguments: &str) -> Value {
    let parsed = parse_wg_text(&graph("", "", &format!("y = f({arguments});"))).unwrap();
    parsed.nodes[0].options.clone().into()
}

fn init(declaration: &str) -> ConstInit {
    parse_wg_text(&graph("", &format!("c: {declaration};"), "")).unwrap().consts["c"].init.clone()
}

fn bytes(bytes: &[u8]) -> ConstInit {
    ConstInit::InlineBytes { bytes: bytes.to_vec() }
}

#[test]
fn a_graph_has_webnn_graphs_json_form() {
    let text = r#"webnn_graph "g" v2 @quantized {
        inputs { x: f32[dyn("n", 8), 2]; }
        consts { w: i8[2]; s: f16[] @scalar(0.5); b: u8[2] @bytes([1, 2]); }
        nodes { t = relu(x); [a, y] = split(t, splits=2, axis=1); }
        outputs { a, out = y }
    }"#;
    let expected = json!({
        "format": "webnn-graph-json", "version": 2, "name": "g", "quantized": true,
        "inputs": {"x": {"dataType": "float32", "shape": [{"name": "n", "maxSize": 8}, 2]}},
        "consts": {
            "w": {"dataType": "int8", "shape": [2], "init": {"kind": "weights", "ref": "w"}},
            "s": {"dataType": "float16", "shape": [], "init": {"kind": "scalar", "value": 0.5}},
            "b": {"dataType": "uint8", "shape": [2], "init": {"kind": "inlineBytes", "bytes": [1, 2]}},
        },
        "nodes": [
            {"id": "t", "op": "relu", "inputs": ["x"], "options": {}, "outputs": null},
            {"id": "a", "op": "split", "inputs": ["t"], "options": {"splits": 2, "axis": 1}, "outputs": ["a", "y"]},
        ],
        "outputs": {"a": "a", "out": "y"},
    });
    let parsed = parse_wg_text(text).unwrap();
    assert_eq!(serde_json::to_value(&parsed).unwrap(), expected);
    assert_eq!(serde_json::from_value::<GraphJson>(expected).unwrap(), parsed);
}

#[test]
fn option_values_lower_to_json() {
    assert_eq!(
        options("a=.5, b=1., c=-2, d=1e-3,"),
        json!({"a": 0.5, "b": 1.0, "c": -2, "d": 0.001})
    );
    assert_eq!(
        options("a=inf, b=-inf, d=Infinity, e=-Infinity, f=nan"),
        json!({"a": "Infinity", "b": "-Infinity", "d": "Infinity", "e": "-Infinity", "f": "NaN"})
    );
    assert_eq!(
        options(r#"bias=inf, label=nan, metadata={k: inf}, a="inf""#),
        json!({"bias": "inf", "label": "nan", "metadata": {"k": "inf"}, "a": "inf"})
    );
    assert_eq!(options(r#"s=[dyn("n", 8), 2,]"#), json!({"s": [{"name": "n", "maxSize": 8}, 2]}));
    assert_eq!(options(r#"s="a\nb\u00e9\ud83d\ude00\u{e9}\/\\""#), json!({"s": "a\nbé😀é/\\"}));
    assert_eq!(options("c=false_c, d=null, e=true"), json!({"c": "false_c", "d": null, "e": true}));
    assert_eq!(options("a=-3.4028234663852886e38")["a"], f64::from(f32::MIN));
}

#[test]
fn constants_keep_their_numbers() {
    let scalar = |declaration| match init(declaration) {
        ConstInit::Scalar { value } => value.to_string(),
        other => panic!("{other:?}"),
    };
    assert_eq!(scalar("u64[] @scalar(18446744073709551615)"), "18446744073709551615");
    assert_eq!(scalar("f32[] @scalar(-0)"), "-0.0");
    assert_eq!(init("f16[2] @scalar(-inf)"), bytes(&[0, 0xfc, 0, 0xfc]));
    assert_eq!(init("f32[] @scalar(nan)"), bytes(&[0, 0, 0xc0, 0x7f]));
    assert_eq!(init("f32[2] @values([1, -2.5])"), bytes(&[0, 0, 0x80, 0x3f, 0, 0, 0x20, 0xc0]));
    assert_eq!(init("i8[2, 2] @values([[1, -1], [-128, 127]])"), bytes(&[1, 255, 128, 127]));
    assert_eq!(init("i4[3] @values([1, -1, -8])"), bytes(&[0xf1, 0x08]));
    assert_eq!(
        init("i64[] @values(-9007199254740993)"),
        bytes(&(-9007199254740993_i64).to_le_bytes())
    );
    assert_eq!(init("u8[3] @bytes([1, # one\n 2 ,3,])"), bytes(&[1, 2, 3]));
}

#[test]
fn nested_calls_get_names_that_collide_with_none() {
    let nodes = "y__1 = x; y = conv2d(neg(x), abs(y__1), bias=relu(y__3));";
    let parsed = parse_wg_text(&graph("x: f32[2];", "", nodes)).unwrap();
    let calls =
        Vec::from_iter(parsed.nodes.iter().map(|n| format!("{} = {}{:?}", n.id, n.op, n.inputs)));
    let expected = [
        r#"y__1 = identity["x"]"#,
        r#"y__2 = neg["x"]"#,
        r#"y__4 = abs["y__1"]"#,
        r#"y__5 = relu["y__3"]"#,
        r#"y = conv2d["y__2", "y__4"]"#,
    ];
    assert_eq!(calls, expected);
    assert_eq!(parsed.nodes[4].options["bias"], "y__5");
}

#[test]
fn one_mistake_gives_one_error() {
    let nodes = [
        ("y = matmul(x, 2.0);", "literal_operand"),
        ("y = reshape(x, []);", "literal_operand"),
        ("y = concat([x, [x]], axis=0);", "literal_operand"),
        ("y = add(x, true);", "literal_operand"),
        ("y = 1.0;", "literal_operand"),
        ("y = cast(x, \"int32\");", "unknown_name"),
        ("y = softmax(x, axis=0, axis=5);", "duplicate_option"),
        ("y = relu(x, metadata={a: 1, a: 2});", "duplicate_option"),
        ("y = clamp(x, maxValue=1e999);", "invalid_number"),
        ("y = elu(x, alpha=1.0f32);", "invalid_number"),
        ("x = relu(x); y = neg(x);", "duplicate_name"),
        ("[y, y] = split(x, splits=2);", "duplicate_name"),
        ("[a, y] = split(x, splits=2); y = relu(x);", "duplicate_name"),
        ("y = relu(y);", "use_before_definition"),
        ("a = rleu(x, x, axsi=3); y = relu(a);", "unknown_op"),
        ("y = layerNormalization(x, scale=missing);", "unknown_name"),
        ("y = softmax(x, dim=0);", "unknown_option"),
        ("a::b = relu(x); y = relu(a::b);", "invalid_name"),
        ("é = relu(x); y = relu(é);", "invalid_name"),
        ("a$b = relu(x); y = relu(a$b);", "invalid_name"),
        ("a = relu(x) y = relu(a);", "syntax"),
        ("a = relu(x; y = relu(a);", "syntax"),
        ("a = relu(x)); y = relu(a);", "syntax"),
        ("a = relu(x y, metadata={k: 1}); y = relu(a);", "syntax"),
        ("a relu(x); y = relu(a);", "syntax"),
        ("[a, b = split(x, splits=2); y = relu(b);", "syntax"),
        ("y = relu(x, label=\"a);", "syntax"),
        ("y = relu(x, label=\"C:\\dir\");", "syntax"),
        ("y = relu(x); }", "syntax"),
        ("[a, y] = split(x; splits=[1, 1], axis=0);", "syntax"),
        ("[a, y] = split x, splits=[1, 1], axis=0);", "syntax"),
        ("[a, y] = splitx, splits=[1, 1], axis=0);", "syntax"),
        ("y = relu[x];", "syntax"),
        ("a\u{a0}= relu(x); y = relu(a);", "syntax"),
        ("a-b = relu(x); y = relu(a-b);", "invalid_name"),
    ];
    for (nodes, code) in nodes {
        assert_eq!(codes(&check(&graph("x: f32[2];", "", nodes))), [code], "{nodes}");
    }
    let consts = [
        ("c: u8[2] @bytes([256, 300]);", "invalid_constant"),
        ("c: u8[2] @bytes([1, 4294967296]);", "invalid_constant"),
        ("c: u8[2] @bytes([1 2]);", "syntax"),
        ("c: f32[4] @bytes([1]);", "invalid_constant"),
        ("c: f32[] @scalar(1) @weights(\"w\");", "invalid_constant"),
        ("c: u8[] @scalar(-1.5);", "invalid_constant"),
        ("c: i32[] @scalar(inf);", "invalid_constant"),
        ("c: f16[] @scalar(70000);", "invalid_constant"),
        ("c: i64[] @scalar(-9223372036854775809);", "invalid_constant"),
        ("c: u64[] @scalar(18446744073709551616);", "invalid_constant"),
        ("c: f32[2, 2] @values([[1, 2, 3], [4]]);", "invalid_constant"),
        ("c: f32[2]; c: i32[3];", "duplicate_name"),
        ("c: f32[2]; x: f32[2];", "duplicate_name"),
        ("c: f32[0];", "invalid_shape"),
        ("c: f32[4294967295, 4294967295, 4294967295];", "invalid_shape"),
        ("c: f32[4294967296];", "invalid_number"),
        ("c: float32[2];", "unknown_dtype"),
        ("c: i64[] @values([9007199254740993.0]);", "invalid_constant"),
        ("c: f32[2; 3];", "syntax"),
        ("c: [f32; 2];", "syntax"),
        ("c:: f32[2];", "syntax"),
    ];
    for (consts, code) in consts {
        assert_eq!(
            codes(&check(&graph("x: f32[2];", consts, "y = add(x, c);"))),
            [code],
            "{consts}"
        );
    }
    let whole = graph("x: f32[2];", "", "y = relu(x);");
    let outlines = [
        whole.trim_end_matches('}').to_owned(),
        format!("{whole}}}}}"),
        format!("{whole} outputs {{ y; }}"),
        whole.replace("v2", ""),
        whole.replace("\"t\"", "t"),
        whole.replace("inputs", "input"),
        whole.replace("nodes {", "nodes"),
        String::new(),
    ];
    for text in outlines {
        assert_eq!(codes(&check(&text)), ["syntax"], "{text}");
    }
}

#[test]
fn several_mistakes_come_in_source_order() {
    let text = "webnn_graph \"t\" v1 {\n outputs { nope; }\n nodes { y = rleu(x); z = neg(x) }\n inputs { x: q32[2]; } }";
    let errors = check(text).unwrap_err();
    let found =
        Vec::from_iter(errors.errors().map(|e| (e.code(), e.line().unwrap(), e.column().unwrap())));
    assert_eq!(found[..3], [("unknown_name", 2, 12), ("unknown_op", 3, 14), ("syntax", 3, 32)]);
    assert_eq!(found[3..], [("unknown_dtype", 4, 14)]);
}

#[test]
fn a_missing_or_extra_bracket_is_reported_on_its_own_line() {
    for (inputs, nodes, line) in
        [("x: f32[2];", "t = relu(x\n y = neg(t);", 4), ("x: f32[2]; }", "y = x;", 2)]
    {
        let errors = check(&graph(inputs, "", nodes)).unwrap_err();
        assert_eq!(
            Vec::from_iter(errors.errors().map(|error| error.line())),
            [Some(line)],
            "{errors}"
        );
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean =
        graph("x: f32[2];", "c: u8[2] @bytes([1,\n 2]);", "y = relu(x, label=\"a\nb\"); # note\n");
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace("# note\n", "# note\r"),
        clean.replace(' ', "\t"),
        format!("# don't \"\n// (\n{clean}\n# the end"),
        clean.replace("v2 {", "v2// \"\n{"),
    ];
    for text in variants {
        assert_eq!(parse_wg_text(&text).unwrap(), parse_wg_text(&clean).unwrap(), "{text}");
    }
}

#[test]
fn a_bad_file_gets_its_path_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let text = graph("x: f32[2];", "", "y = relu(x);");
    let json = serde_json::to_string_pretty(&parse_wg_text(&text).unwrap()).unwrap();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let files: [(&str, Vec<u8>, &str); 9] = [
        ("marked.webnn", utf16(&format!("\u{feff}{text}")), "UTF-16"),
        ("unmarked.webnn", utf16(&text), "UTF-16"),
        ("latin1.webnn", b"# a\n# caf\xe9".to_vec(), "line 2 is not UTF-8"),
        ("pointer.webnn", b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "Git LFS"),
        ("key.json", json.replace("\"options\"", "\"option\"").into(), "did you mean `options`"),
        (
            "twice.json",
            json.replace("\"y\": \"y\"", "\"y\": \"y\", \"y\": \"x\"").into(),
            "duplicate key `y`",
        ),
        ("cut.json", json[..40].into(), "EOF"),
        ("op.json", json.replace("relu", "rleu").into(), "op.json:18:13"),
        ("format.json", json.replace("webnn-graph-json", "onnx").into(), "the format is `onnx`"),
    ];
    for (name, contents, cause) in files {
        std::fs::write(folder.path().join(name), contents).unwrap();
        let shown = check_file(folder.path().join(name), &Options::new()).unwrap_err().to_string();
        assert!(shown.contains(name) && shown.contains(cause), "{shown}");
    }
    let missing = check_file(folder.path().join("missing.webnn"), &Options::new());
    assert_eq!(codes(&missing), ["unreadable_file"]);
    std::fs::write(folder.path().join("marked.json"), format!("\u{feff}{json}")).unwrap();
    check_file(folder.path().join("marked.json"), &Options::new()).unwrap();
}

/// A JSON graph that exports `clamp(c, ...)`, where `c` is a scalar.
fn json_with(data_type: &str, scalar: &str, options: &str) -> Result<Checked, Diagnostics> {
    let json = format!(
        r#"{{"format": "webnn-graph-json", "version": 2, "name": "\", 1e-999, \\", "inputs": {{}},
        "consts": {{"c": {{"dataType": "{data_type}", "shape": [], "init": {{"kind": "scalar", "value": {scalar}}}}}}},
        "nodes": [{{"id": "y", "op": "clamp", "inputs": ["c"], "options": {{{options}}}}}],
        "outputs": {{"y": "y"}}}}"#
    );
    check_json(&json, &Options::new())
}

#[test]
fn json_changes_no_number_in_silence() {
    let tiny = format!("0.{}1", "0".repeat(400));
    for (data_type, scalar, options, code, line) in [
        ("float32", "1e-999", "", "invalid_number", 2),
        ("float32", &tiny, "", "invalid_number", 2),
        ("float32", "1", r#""minValue": -1E-999"#, "invalid_number", 3),
        ("float32", "1", r#""metadata": {"k": [0.0, 2e-400]}"#, "invalid_number", 3),
        ("int64", "4503599627370497.5", "", "invalid_constant", 2),
        ("int32", "1.00000000000000001", "", "invalid_constant", 2),
    ] {
        let errors = json_with(data_type, scalar, options).unwrap_err();
        let found = Vec::from_iter(errors.errors().map(|error| (error.code(), error.line())));
        assert_eq!(found, [(code, Some(line))], "{scalar} {options}");
    }
    json_with("int32", "2.0", r#""minValue": 0e-999"#).unwrap();
}

#[test]
fn a_scalar_survives_being_narrowed_through_f32() {
    for (short, long, written, nearest) in [
        ("f16", "float16", "1.00048829", 1.0 + 1.0 / 1024.0),
        ("f32", "float32", "7.038531e-26", f64::from(f32::from_bits(0x15ae_43fd))),
        ("f16", "float16", "0.1", 0.1),
    ] {
        let text = graph("", &format!("c: {short}[] @scalar({written});"), "y = neg(c);");
        for checked in [check(&text), json_with(long, written, "")] {
            let expected = ConstInit::Scalar { value: nearest.into() };
            assert_eq!(checked.unwrap().graph().consts["c"].init, expected);
        }
    }
}

#[test]
fn a_value_that_is_both_operands_is_shown_once() {
    let shown = check(&graph("x: f32[2, 3];", "", "y = matmul(x, x);")).unwrap_err().to_string();
    assert_eq!(shown.matches("`x` is defined here").count(), 1, "{shown}");
}
