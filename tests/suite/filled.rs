//! Tests that fill themselves in: `random`, `reference()`, `consts` and `_`.

use webnn_wg::{Checked, ConstInit, Diagnostics, Options, check, check_with, reference};

use crate::common::codes;

const WEIGHTS: &str = "examples/models/tiny.safetensors";

fn dense(test: &str, options: &Options) -> Result<Checked, Diagnostics> {
    let text = format!(
        r#"webnn_graph "t" v2 {{
            params {{ N = 4; }}
            inputs {{ x: f32[1, N]; }}
            consts {{ w: f32[N, 2] @weights("fc.weight"); b: f32[2] @weights("fc.bias"); k: f32[] @scalar(2); }}
            nodes {{ y = gemm(x, w, c = b) * k; z = neg(x); }}
            outputs {{ y; z; }}
            test "a" {test}
        }}"#
    );
    check_with(&text, &options.clone().root("."))
}

fn drawn(name: &str, ty: &str, value: &str) -> Result<Vec<f64>, Diagnostics> {
    let text = format!(
        r#"webnn_graph "t" v2 {{ inputs {{ {name}: {ty}; }} nodes {{ y = {name}; }} outputs {{ y; }}
           test "a" {{ inputs {{ _ = {value}; }} outputs {{ y = reference(); }} }} }}"#
    );
    Ok(check(&text)?.cases()[0].expected()["y"].to_f64())
}

#[test]
fn random_numbers_never_change() {
    let pinned: [(&str, &str, &str, &[f64]); 6] = [
        (
            "x",
            "f32[3]",
            "random(-1, 1)",
            &[-0.7435629963874817, 0.5616015791893005, -0.09895080327987671],
        ),
        (
            "x",
            "f32[3]",
            "random(-1, 1, seed = 1)",
            &[0.4431738257408142, 0.6782364249229431, 0.9792702198028564],
        ),
        ("z", "f16[3]", "random(0, 100)", &[88.0, 98.5625, 50.21875]),
        ("x", "i4[5]", "random(-8, 7)", &[-6.0, 4.0, -1.0, 0.0, -5.0]),
        ("x", "u8[5]", "random(1, 6, 7)", &[2.0, 4.0, 3.0, 4.0, 5.0]),
        (
            "x",
            "u64[2]",
            "random(0, 18446744073709551615)",
            &[2.365214115401973e18, 1.4403232494784416e19],
        ),
    ];
    for (name, ty, value, numbers) in pinned {
        assert_eq!(drawn(name, ty, value).unwrap(), numbers, "{ty} {value}");
    }
}

#[test]
fn random_is_uniform_and_reaches_both_whole_ends() {
    let floats = drawn("x", "f32[9000]", "random(-3e38, 3e38)").unwrap();
    let third = floats.iter().filter(|&&element| element > 1e38).count();
    assert!(
        floats.iter().all(|element| element.is_finite()) && third.abs_diff(3000) < 150,
        "{third}"
    );
    let integers = drawn("x", "i4[9001]", "random(-1, 1)").unwrap();
    for value in [-1.0, 0.0, 1.0] {
        assert!(integers.iter().filter(|&&element| element == value).count().abs_diff(3000) < 150);
    }
}

#[test]
fn a_wrong_random_is_refused() {
    for (ty, value, code) in [
        ("f32[2]", "random(1, 0)", "invalid_test"),
        ("f32[2]", "random(0, inf)", "invalid_test"),
        ("f32[2]", "random(nan, 1)", "invalid_test"),
        ("f16[2]", "random(0, 1e6)", "invalid_test"),
        ("i32[2]", "random(0, 0.5)", "invalid_test"),
        ("u8[2]", "random(-1, 1)", "invalid_test"),
        ("f32[2]", "reference()", "invalid_test"),
        ("f32[2]", "random(1)", "invalid_call"),
        ("f32[2]", "random(0, 1, seed = -1)", "invalid_expression"),
        ("f32[2]", "random(0, 1) * 2", "invalid_expression"),
        ("f32[2]", "[random(0, 1), 1]", "invalid_number"),
        ("f32[200_000_000]", "random(0, 1)", "limit"),
    ] {
        assert_eq!(codes(&drawn("x", ty, value)), [code], "{ty} {value}");
    }
    let as_output = dense("{ inputs { x = 1; } outputs { z = random(0, 1); } }", &Options::new());
    assert_eq!(codes(&as_output), ["invalid_test"]);
}

#[test]
fn consts_are_found_by_either_name() {
    let test = r#"{ inputs { _ = 1; } consts { "fc.weight" = 2; b = [1, -1]; } outputs { _ = reference(); } }"#;
    let checked = dense(test, &Options::new()).unwrap();
    assert_eq!(checked.cases()[0].expected()["y"].to_f64(), [18.0, 14.0]);
    assert!(matches!(checked.graph().consts["w"].init, ConstInit::Weights { .. }));

    let wrong = dense(&test.replace("_ = reference()", "y = 18"), &Options::new()).unwrap();
    assert!(wrong.warnings().map(|warning| warning.code()).eq(["wrong_expectation"]));
    for slip in [
        "b = 1; \"fc.bias\" = 1;",
        "k = 1; _ = 1;",
        "x = 1; _ = 1;",
        "b = [1, 2, 3];",
        "_ = 1; _ = 2;",
    ] {
        let found = dense(&test.replace("b = [1, -1];", slip), &Options::new());
        assert_eq!(codes(&found), ["invalid_test"], "{slip}");
    }
}

#[test]
fn reference_needs_data_only_for_its_own_output() {
    let with = |output, options| {
        dense(&format!("{{ inputs {{ x = 1; }} outputs {{ {output} = reference(); }} }}"), options)
    };
    let (bare, listed) = (Options::new(), Options::new().weights(WEIGHTS));
    let embedded = listed.clone().embed();
    assert_eq!(with("z", &bare).unwrap().cases()[0].expected()["z"].to_f64(), [-1.0; 4]);
    assert_eq!(codes(&with("y", &bare)), ["invalid_test"]);
    assert!(with("y", &listed).unwrap_err().to_string().contains("the setting `embed`"));
    let checked = with("y", &embedded).unwrap();
    let case = &checked.cases()[0];
    assert_eq!(case.expected()["y"], reference::run(checked.graph(), case.inputs()).unwrap()["y"]);
}

#[test]
fn a_test_is_held_to_the_weights_only_for_what_it_leaves() {
    let options = Options::new().weights(WEIGHTS).embed();
    let with = |consts| {
        dense(
            &format!(
                "{{ params {{ N = 3; }} inputs {{ x = 0; }} consts {{ {consts} }} outputs {{ y = reference(); }} }}"
            ),
            &options,
        )
    };
    assert_eq!(codes(&with("b = 1;")), ["weight_mismatch"]);
    assert_eq!(codes(&with("w = 1;")), [""; 0]);
    assert_eq!(with("_ = 5;").unwrap().cases()[0].expected()["y"].to_f64(), [10.0; 2]);
}

#[test]
fn a_file_of_tensors_fills_constants_before_the_rest() {
    let test = format!(
        "@tensors({WEIGHTS:?}) {{ inputs {{ x = 1; }} consts {{ _ = 9; }} outputs {{ y = reference(); }} }}"
    );
    let embedded = dense(
        "{ inputs { x = 1; } outputs { y = reference(); } }",
        &Options::new().weights(WEIGHTS).embed(),
    );
    assert_eq!(dense(&test, &Options::new()).unwrap().cases(), embedded.unwrap().cases());

    let misfit =
        dense(&test.replace("{ inputs", "{ params { N = 3; } inputs"), &Options::new()).unwrap();
    assert!(misfit.warnings().map(|warning| warning.code()).eq(["misleading"]));
}

#[test]
fn a_reference_that_tests_nothing_is_suspect() {
    for (ty, node, value, is_suspect) in [
        ("f32", "sqrt(x)", "random(-2, -1)", true),
        ("f32", "sqrt(x)", "[-1, 1]", false),
        ("i32", "x * x", "random(100_000, 200_000)", true),
        ("i32", "x * x", "random(100, 200)", false),
    ] {
        let text = format!(
            r#"webnn_graph "t" v2 {{ inputs {{ x: {ty}[2]; }} nodes {{ y = {node}; }} outputs {{ y; }}
               test "a" {{ inputs {{ x = {value}; }} outputs {{ y = reference(); }} }} }}"#
        );
        let warnings =
            Vec::from_iter(check(&text).unwrap().warnings().map(|it| it.code().to_owned()));
        assert_eq!(warnings, vec!["suspect_value"; is_suspect.into()], "{value}");
    }
}

fn refuse_f16(
    graph: &webnn_wg::GraphJson,
    inputs: &webnn_wg::Tensors,
) -> Result<webnn_wg::Tensors, String> {
    match inputs["x"].data_type() {
        webnn_wg::DataType::Float32 => {
            reference::run(graph, inputs).map_err(|error| error.to_string())
        }
        other => Err(format!("a test of {other} should have been skipped")),
    }
}

webnn_wg::wg_module! {
    #[runner(self::refuse_f16)]
    #[target = "chromium-158-litert"]
    #[skip("*f16", unsupported)]
    #[allow(needs_static_sizes)]
    mod skipping {
        webnn_graph "skipping" v2 {
            params { T = i8; }
            inputs { x: T[dyn("n", 8), 2]; }
            consts { w: T[2] @weights("w"); }
            nodes { y = neg(x) * w; }
            outputs { y; }
            let data = random(-3, 3, seed = 4);
            for t in [f32, f16, i8] {
                test "as {t}" { params { T = t; } inputs { x: t[3, 2] = data; } consts { w = data; } outputs { _ = reference(); } }
            }
        }
    }
}

#[test]
fn an_expansion_makes_the_cases_that_the_checker_does() {
    let text = r#"webnn_graph "skipping" v2 {
        inputs { x: i8[dyn("n", 8), 2]; } consts { w: i8[2] @weights("w"); } nodes { y = neg(x) * w; } outputs { y; }
        test "as i8" { inputs { x: i8[3, 2] = random(-3, 3, 4); } consts { w = random(-3, 3, 4); } outputs { y = reference(); } }
    }"#;
    assert_eq!(skipping::checked().cases()[2..], *check(text).unwrap().cases());
}
