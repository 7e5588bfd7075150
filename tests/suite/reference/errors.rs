//! What `reference::run` takes, and what it says when it cannot run.

use webnn_wg::run::ErrorKind::{self, *};
use webnn_wg::{ConstInit, GraphJson, Tensor, Tensors, parse_wg_text, reference};

use crate::common::graph;

fn floats(named: &[(&str, &[usize])]) -> Tensors {
    let ones =
        |shape: &[usize]| Tensor::new(shape, &vec![1.0_f32; shape.iter().product()]).unwrap();
    named.iter().map(|(name, shape)| (name.to_string(), ones(shape))).collect()
}

fn unchecked(inputs: &str, consts: &str, nodes: &str) -> GraphJson {
    parse_wg_text(&graph(inputs, consts, nodes)).unwrap()
}

#[track_caller]
fn assert_fails(graph: &GraphJson, inputs: &Tensors, kind: ErrorKind, words: &str) {
    let error = reference::run(graph, inputs).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn inputs_are_held_to_the_graph() {
    let sum =
        unchecked("a: f32[dyn(\"n\", 4), 2]; b: f32[dyn(\"n\", 4), 1];", "", "y = add(a, b);");
    let outputs = reference::run(&sum, &floats(&[("a", &[3, 2]), ("b", &[3, 1])])).unwrap();
    assert_eq!(outputs["y"], Tensor::new(&[3, 2], &[2.0_f32; 6]).unwrap());

    let takes = "but the graph takes f32[dyn(\"n\", 4), 1]";
    assert_fails(&sum, &floats(&[("a", &[3, 2])]), Input, &format!("`b` is missing, {takes}"));
    assert_fails(&sum, &floats(&[("c", &[])]), Input, "no input `c`; use `a` or `b`");
    for shape in [&[5, 1][..], &[3, 2], &[3]] {
        assert_fails(&sum, &floats(&[("a", &[3, 2]), ("b", shape)]), Input, takes);
    }
    assert_fails(&sum, &floats(&[("a", &[3, 2]), ("b", &[2, 1])]), Input, "both 3 and 2");
    let mut integers = floats(&[("a", &[1, 2])]);
    integers.insert("b".into(), Tensor::new(&[1, 1], &[1_i32]).unwrap());
    assert_fails(&sum, &integers, Input, "`b` is i32[1, 1]");
}

#[test]
fn only_the_constants_that_an_output_needs_must_have_data() {
    let consts =
        "w: f32[2] @weights(\"x\"); v: f32[2] @weights(\"v\"); spare: f32[2] @weights(\"s\");";
    let (mut scaled, x) =
        (unchecked("x: f32[2];", consts, "y = mul(mul(x, w), v);"), floats(&[("x", &[2])]));
    assert_fails(&scaled, &x, Weights, "has no data (likewise 1 more)\nhelp: use the settings");
    scaled.set_const("w", Tensor::new(&[2], &[2.0_f32, 3.0]).unwrap()).unwrap();
    assert_fails(&scaled, &x, Weights, "the constant `v` has no data\n");
    scaled.set_const("v", Tensor::new(&[2], &[5.0_f32, 7.0]).unwrap()).unwrap();
    assert_eq!(reference::run(&scaled, &x).unwrap()["y"].to_f64(), [10.0, 21.0]);

    scaled.consts.get_mut("v").unwrap().init = ConstInit::InlineBytes { bytes: vec![0; 7] };
    assert_fails(&scaled, &x, Other, "invalid_constant");
}

#[test]
fn a_graph_that_is_wrong_or_not_webnn_is_refused() {
    let (with, x) = (|nodes| unchecked("x: f32[2];", "", nodes), floats(&[("x", &[2])]));
    assert_fails(&with("y = matmul(x, x);"), &x, Other, "the graph is not valid\nerror[");
    assert_fails(&with("y = mish(x);"), &x, Unsupported, "mish");
    assert_fails(&with("y = relu(x, slope = 2);"), &x, Unsupported, "slope");
    let spare = with("z = mish(x); y = neg(x);");
    assert_eq!(reference::run(&spare, &x).unwrap()["y"].to_f64(), [-1.0; 2]);
}
