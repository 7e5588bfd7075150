//! `test` blocks: their checks, their cases, and the `#[test]`s that they become.

use std::convert::Infallible;

use safetensors::Dtype;
use safetensors::tensor::TensorView;

use crate::common;
use webnn_wg::{
    Checked, ConstInit, Diagnostics, GraphJson, Options, Tensors, check, check_with, wg_module,
};

fn doubling(tests: &str) -> String {
    format!(
        "webnn_graph \"g\" v2 {{
            params {{ T = f32; K = 2; WIDE = 2 * K; }}
            inputs {{ x: T[dyn(\"n\", 8), K]; }}
            nodes {{ y = x + x; z = concat([x, x], axis = 0); }}
            outputs {{ y; z; }}
            {tests}
        }}"
    )
}

/// Each tensor of each case, on one line.
fn shown(checked: &Checked) -> String {
    let cases = checked.cases().iter();
    let cases =
        cases.map(|case| format!("{}: {:?} {:?}", case.name(), case.inputs(), case.expected()));
    Vec::from_iter(cases).join("; ").replace(['"', '{', '}'], "")
}

fn only_error(result: Result<Checked, Diagnostics>) -> (String, String) {
    let errors = result.unwrap_err();
    let [error] = Vec::from_iter(errors.errors())[..] else { panic!("{errors}") };
    (error.code().to_owned(), error.to_string())
}

#[test]
fn any_expression_gives_a_value_and_any_port_a_size() {
    for (test, tensors) in [
        (
            "inputs { x = [1, 2]; } outputs { y = 0; }",
            "x: f32[1, 2] [1.0, 2.0] y: f32[1, 2] [0.0, 0.0]",
        ),
        (
            "inputs { x = 1; } outputs { y = [[2, 2]]; }",
            "x: f32[1, 2] [1.0, 1.0] y: f32[1, 2] [2.0, 2.0]",
        ),
        (
            "params { K = K - 1; T = i8; } inputs { x: T[1, _] = WIDE; } outputs { z = 0..2; }",
            "x: i8[1, 1] [2] z: i8[2, 1] [0, 1]",
        ),
        (
            "inputs { let row = [for i in 0..x.shape[1] { -inf * i }]; \"x\" = [row]; }
             outputs { for name in [\"y\"] { \"{name}\" = nan; } }",
            "x: f32[1, 2] [NaN, -inf] y: f32[1, 2] [NaN, NaN]",
        ),
        (
            "params { T = u64; K = 1; } inputs { x = [18446744073709551615]; } outputs { y = 9007199254740993; }",
            "x: u64[1, 1] [18446744073709551615] y: u64[1, 1] [9007199254740993]",
        ),
    ] {
        let checked = check(&doubling(&format!("test \"a\" {{ {test} }}"))).unwrap();
        assert_eq!(shown(&checked), format!("a: {tensors}"));
        assert_eq!(checked.graph(), check(&doubling("")).unwrap().graph());
        let graph = checked.cases()[0].graph().check().unwrap();
        assert!(graph.type_of("z").unwrap().static_shape().is_some());
    }
}

#[test]
fn four_bit_values_are_packed() {
    let text =
        "webnn_graph \"g\" v1 { inputs { x: i4[3]; } nodes { y = identity(x); } outputs { y; }
        test \"a\" { inputs { x = -1; } outputs { y = [-8, 7, 1]; } } }";
    let checked = check(text).unwrap();
    assert_eq!(checked.cases()[0].inputs()["x"].bytes(), [0xff, 0x0f]);
    assert_eq!(checked.cases()[0].expected()["y"].bytes(), [0x78, 0x01]);
}

#[test]
fn a_test_takes_the_written_parameters_whatever_is_set() {
    let text = doubling("test \"a\" { inputs { x = [[1, 2]]; } outputs { y = 0; } }");
    let set = check_with(&text, &Options::new().set("K", 5).set("T", "f16")).unwrap();
    assert_eq!(set.cases(), check(&text).unwrap().cases());
}

#[test]
fn a_loop_variable_does_not_reach_the_graph() {
    let tests = "for K in [3] { test \"k{K}\" { params { T = i32; } inputs { x = [[K, WIDE]]; } outputs { y = 0; } } }";
    assert_eq!(
        shown(&check(&doubling(tests)).unwrap()),
        "k3: x: i32[1, 2] [3, 4] y: i32[1, 2] [0, 0]"
    );
}

#[test]
fn each_mistake_is_one_error() {
    let data = "{ inputs { x = [[1, 2]]; } outputs { y = 0; } }";
    for (test, code, says) in [
        (
            "{ inputs { x = [[1, 2], [3]]; } outputs { y = 0; } }",
            "invalid_test",
            "as in the first row",
        ),
        ("{ inputs { x = [1, 2, 3]; } outputs { y = 0; } }", "invalid_test", "a multiple of 2"),
        ("{ inputs { x = [[1, 2, 3]]; } outputs { y = 0; } }", "invalid_test", "nested as [1, 3]"),
        (
            "{ inputs { x = [[[1, 2]]]; } outputs { y = 0; } }",
            "invalid_test",
            "nested as [1, 1, 2]",
        ),
        ("{ inputs { x = []; } outputs { y = 0; } }", "invalid_test", "makes it 0"),
        (
            "{ inputs { x: f16[1, 2] = 0; } outputs { y = 0; } }",
            "invalid_test",
            "not the type of `x`",
        ),
        (
            "{ inputs { x: f32[2, 2] = [[1, 2]]; } outputs { y = 0; } }",
            "invalid_test",
            "nested as [1, 2]",
        ),
        (
            "{ inputs { x = [[1, 2]]; } outputs { z = [[1, 2]]; } }",
            "invalid_test",
            "`n` is fixed as 1",
        ),
        ("{ inputs { x = [[1, 2]]; x = 1; } outputs { y = 0; } }", "invalid_test", "given twice"),
        ("{ inputs { xx = [[1, 2]]; } outputs { y = 0; } }", "invalid_test", "no input `xx`"),
        (
            "{ inputs { x = [[1, 2]]; y = 0; } outputs { z = 0; } }",
            "invalid_test",
            "move it to `outputs`",
        ),
        ("{ inputs { x = [[1, 2]]; } }", "invalid_test", "no output to compare"),
        (
            "{ params { T = u8; } inputs { x = [[1, 256]]; } outputs { y = 0; } }",
            "invalid_constant",
            "256",
        ),
        (
            "{ params { T = i32; } inputs { x = [[1, 2]]; } outputs { y = 0.5; } }",
            "invalid_constant",
            "0.5",
        ),
        ("{ inputs { x = [[1, 2]]; } outputs { y = x; } }", "invalid_number", "found a tensor"),
        ("{ params { K = 0; } }", "invalid_shape", "the test `a` is"),
        ("{ params { K = 1; K = 2; } }", "invalid_test", "given twice"),
        ("{ params { assert(K > 2, \"few\"); } }", "failed_assertion", "few"),
        ("{} test \"a\" {}", "invalid_test", "used twice"),
        ("@error(shape_mismatch) { params { K = 0; } }", "invalid_test", "[invalid_shape]"),
        ("@error(invalid_test) { params { J = 0; } }", "invalid_test", "no parameter `J`"),
        ("@error(unused) {}", "invalid_test", "is a warning"),
        (&format!("@error(invalid_shape) {data}"), "invalid_test", "only `params`"),
        (&format!("@ulp(0.5) {data}"), "invalid_test", "a whole number"),
        (&format!("@atol(-1) {data}"), "invalid_test", "a finite number from 0"),
        (&format!("@rtol(1) @rtol(2) {data}"), "invalid_test", "given twice"),
        (&format!("@ulps(1) {data}"), "invalid_test", "did you mean `@ulp`?"),
        ("@tensors(\"a.safetensors\") {}", "unreadable_file", "opens no file"),
    ] {
        let (found, shown) = only_error(check(&doubling(&format!("test \"a\" {test}"))));
        assert!(found == code && shown.contains(says), "{test}\n{shown}");
    }
}

#[test]
fn a_fault_or_a_warning_that_tests_share_is_reported_once() {
    let failing = doubling("for k in 0..50 { test \"k{k}\" { params { K = -k; T = f16; } } }");
    assert_eq!(common::codes(&check(&failing)), ["invalid_shape"]);
    let warned =
        doubling("for k in 1..9 { test \"k{k}\" { params { K = k; } } }").replace(" v2", " v1");
    assert!(check(&warned).unwrap().warnings().map(|warning| warning.code()).eq(["dyn_in_v1"]));
}

#[test]
fn sizes_that_follow_are_worked_out_and_conditions_hold() {
    let text = |length: u32| {
        format!(
            "webnn_graph \"g\" v2 {{
                inputs {{ a: u8[dyn(\"n\", 8)]; b: u8[dyn(\"half\", 4), 2]; }}
                nodes {{ y = reshape(a, newShape = b.shape) + b; }}
                outputs {{ y; }}
                test \"a\" {{ inputs {{ a: u8[{length}] = 1; b = 2; }} outputs {{ y = 3; }} }}
            }}"
        )
    };
    assert_eq!(check(&text(6)).unwrap().cases()[0].inputs()["b"].shape(), [3, 2]);
    let (code, shown) = only_error(check(&text(5)));
    assert!(code == "invalid_test" && shown.contains("not valid with `n` = 5"), "{shown}");
}

#[test]
fn a_file_supplies_what_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let bytes =
        Vec::from_iter([1_f32, 2.0, 3.0, 4.0].iter().flat_map(|number| number.to_le_bytes()));
    let view = |shape: &[usize]| TensorView::new(Dtype::F32, shape.into(), &bytes).unwrap();
    let stored = [("x", view(&[2, 2])), ("y", view(&[4, 1])), ("other", view(&[4]))];
    safetensors::serialize_to_file(stored, None, &folder.path().join("a.safetensors")).unwrap();
    let with = |body: &str| {
        let text = doubling(&format!("test \"a\" @tensors(\"a.safetensors\") {{ {body} }}"));
        check_with(&text, &Options::new().root(folder.path()))
    };
    let tensors = "a: x: f32[2, 2] [1.0, 2.0, 3.0, 4.0] y: f32[2, 2] [7.0, 7.0, 7.0, 7.0]";
    assert_eq!(shown(&with("outputs { y = 7; }").unwrap()), tensors);
    for (body, says) in
        [("", "is f32[4, 1]"), ("params { T = i32; } outputs { y = 7; }", "is f32[2, 2]")]
    {
        let (code, shown) = only_error(with(body));
        assert!(code == "invalid_test" && shown.contains(says), "{shown}");
    }
}

/// An engine whose only operator is `identity`.
fn copy(_: &GraphJson, inputs: &Tensors) -> Result<Tensors, Infallible> {
    Ok([("y".to_owned(), inputs["x"].clone())].into())
}

wg_module! {
    #[runner(copy)]
    mod copies {
        webnn_graph "copy" v2 {
            params { T = f32; }
            inputs { x: T[dyn("n", 64)]; }
            nodes { y = x; }
            outputs { y; }
            for t in [f16, i64, u4] {
                test "of {t}" { params { T = t; } inputs { x = 0..9; } outputs { y = 0..9; } }
            }
            test "graph" @atol(0.5) { inputs { x: f32[33] = 1; } outputs { y = 1.5; } }
            test "Near 1" @ulp(1) @rtol(1e-9) { inputs { x = [1]; } outputs { y = [1.0000001]; } }
        }
    }

    #[weights = "examples/models/tiny.safetensors"]
    #[embed]
    #[allow(unread_weights)]
    mod weighted {
        webnn_graph "weighted" v1 {
            params { ROWS = 1; }
            inputs { x: f32[ROWS, 4]; }
            consts { w: f32[4, 2] @weights("fc.weight"); }
            nodes { y = matmul(x, w); }
            outputs { y; }
            test "two rows" { params { ROWS = 2; } inputs { x = 0; } outputs { y = 0; } }
        }
    }
}

#[test]
fn a_module_has_the_cases_that_its_text_has() {
    let source = include_str!("test_blocks.rs");
    let text = |name: &str| {
        let rest = &source[source.find(&format!("webnn_graph {name:?}")).unwrap()..];
        &rest[..rest.find("\n    }").unwrap()]
    };
    assert_eq!(copies::cases(), check(text("copy")).unwrap().cases());
    assert_eq!(copies::cases(), copies::checked().cases());

    let options = Options::new().weights("examples/models/tiny.safetensors").embed();
    assert_eq!(weighted::cases(), check_with(text("weighted"), &options).unwrap().cases());
    let init = weighted::cases()[0].graph().consts["w"].init.clone();
    assert!(matches!(&init, ConstInit::InlineBytes { bytes } if bytes.len() == 32), "{init:?}");
}

#[test]
fn each_case_is_a_test_named_by_the_identifier_rule() {
    let mut listing = std::process::Command::new(std::env::current_exe().unwrap());
    let listed =
        String::from_utf8(listing.args(["--list", "copies::"]).output().unwrap().stdout).unwrap();
    let names = listed
        .lines()
        .filter_map(|line| line.strip_prefix("test_blocks::copies::")?.strip_suffix(": test"));
    assert_eq!(Vec::from_iter(names), ["Near_1", "graph_", "of_f16", "of_i64", "of_u4"]);
}
