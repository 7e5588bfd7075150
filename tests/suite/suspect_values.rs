//! `suspect_value`, for what constants give when they are computed, and for masks.

use webnn_wg::{Checked, Options, check, check_with};

use crate::common::graph;

const INPUTS: &str = r#"x: f32[2, 2]; h: f16[2, 2]; keep: u8[2, 2]; s: f32[dyn("n", 4), 2, 2];"#;
const CONSTS: &str = "v: f32[2] @values([0.5, 2]); i: i32[2] @values([0, 1]); \
    low: f32[2, 2] @values([[0, -inf], [-inf, -inf]]); top: f32[2, 2] @values([[0, -inf], [0, 0]]); \
    seen: u8[2, 2] @values([[1, 0], [0, 0]]); w: f32[2] @weights(\"w\"); \
    huge: f32[4096, 4096] @scalar(-1e9); most: i32[] @scalar(2147483647);";

fn summaries(checked: &Checked) -> Vec<String> {
    let found = checked.warnings().filter(|warning| warning.code() == "suspect_value");
    found.map(|warning| warning.message().lines().next().unwrap().to_owned()).collect()
}

fn said_of(nodes: &str) -> Vec<String> {
    summaries(&check(&graph(INPUTS, CONSTS, nodes)).unwrap())
}

#[test]
fn each_fault_is_told_once_at_its_first_node() {
    for (nodes, said) in [
        ("y = x * exp(sqrt(v - 1)) + 1;", "sqrt: this gives NaN at [0], from -0.5"),
        ("y = x + 1 / (v - 2);", "div: this gives inf at [1], from 1.0 and 0.0"),
        ("y = x + log(top);", "log: this gives -inf at [0, 0], from 0.0"),
        ("y = x + reduceLogSum(neg(v));", "reduceLogSum: this gives NaN, from finite constants"),
        ("y = cast(huge * 2, to = f16);", "cast: this gives -inf, from -2e9"),
        ("y = cast(i * 70000, to = f16);", "cast: this gives inf at [1], from 70000"),
        (
            "y = gather(x, reverse(i) + 1);",
            "gather: this constant holds 2, which is outside axis 0 of f32[2, 2]",
        ),
        (
            "j = i * -3; y = gatherND(x, j);",
            "gatherND: `j` holds -3, which is outside axis 1 of f32[2, 2]",
        ),
        (
            "y = gather(x, shape(x));",
            "gather: this constant holds 2, which is outside axis 0 of f32[2, 2]",
        ),
        (
            "y = cast(x, to = i32) / (i - 1);",
            "div: this constant holds 0, and an integer cannot be divided by it",
        ),
        (
            "y = cast(i + 16777216, to = f32);",
            "cast: this constant holds 16777216 and 16777217, which both become 1.6777216e7 in f32",
        ),
        (
            "y = softmax(x + low, axis = 1);",
            "softmax: all of the row [1, ..] is masked with -inf, so it gives NaN",
        ),
        (
            "y = softmax(low + x, axis = 0);",
            "softmax: all of the row [.., 1] is masked with -inf, so it gives NaN",
        ),
        (
            "y = softmax(s - neg(low) + x, axis = 2);",
            "softmax: all of the row [0, 1, ..] is masked with -inf, so it gives NaN",
        ),
        (
            "y = softmax(s + top, axis = 0);",
            "softmax: all of the row [.., 0, 1] is masked with -inf, so it gives NaN",
        ),
        (
            "y = softmax(cast(where(seen, h, -inf), to = f32), axis = 1);",
            "softmax: all of the row [1, ..] is masked with -inf, so it gives NaN",
        ),
        (
            "y = softmax(where(seen, -inf, x + top), axis = 1);",
            "softmax: all of the row [0, ..] is masked with -inf, so it gives NaN",
        ),
        (
            "y = softmax(where(keep, x, inf), axis = 1);",
            "where: this constant holds inf, which makes the `softmax` after it NaN",
        ),
        (
            "y = softmax(x - top, axis = 1);",
            "sub: `top` holds -inf, which makes the `softmax` after it NaN",
        ),
        ("y = top * x;", "mul: `top` holds -inf, and 0 times that is NaN"),
        (
            "y = x + cast(i, to = f32) * inf;",
            "mul: this constant holds inf, and 0 times that is NaN",
        ),
    ] {
        assert_eq!(said_of(nodes), [said], "{nodes}");
    }
}

#[test]
fn right_code_is_left_alone() {
    for nodes in [
        "y = x + v * -inf;",
        "y = x + exp(low) + (low - 1);",
        "y = x + sqrt(w - 1);",
        "y = x + clamp(v, minValue = inf);",
        "y = pad(v, beginningPadding = [1], endingPadding = [0], value = -inf);",
        "y = softmax(x + top, axis = 1);",
        "y = softmax(where(seen, -inf, x), axis = 1);",
        "y = softmax(where(keep, x, -inf), axis = 1);",
        "y = softmax(where(seen, x + low, 0), axis = 1);",
        "y = softmax(max(x + low, -1e4), axis = 1);",
        "y = reduceMin(where(keep, x, inf));",
        "y = cast(i * 2 + 2048, to = f16);",
        // What an overflow gives is the engine's choice.
        "y = gather(x, most + most + most);",
        // Past the budget.
        "y = sqrt(matmul(huge, neg(huge)));",
    ] {
        assert_eq!(said_of(nodes), [""; 0], "{nodes}");
    }
}

#[test]
fn a_long_chain_of_constants_needs_no_stack() {
    let nodes = "let j = i; for n in 0..3000 { j = reverse(j); } y = gather(x, j + 1);";
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    assert_eq!(thread.spawn(|| said_of(nodes)).unwrap().join().unwrap().len(), 1);
}

#[test]
fn a_softmax_of_one_element_is_suspect_only_where_its_size_is_written() {
    let text = |params: &str, size: &str, test: &str| {
        format!(
            "webnn_graph \"t\" v2 {{ {params} inputs {{ x: f32[{size}, 3]; }} \
             nodes {{ y = softmax(x, axis = 0); }} outputs {{ y; }} {test} }}"
        )
    };
    let written = check(&text("", "1", "")).unwrap();
    assert_eq!(written.warnings().next().unwrap().help(), Some("did you mean `axis=1`?"));
    assert_eq!(summaries(&written.graph().check().unwrap()).len(), 1);
    let allowed = check_with(&text("", "1", ""), &Options::new().allow("suspect_value"));

    let test = "test \"one\" { inputs { x = [[1, 2, 3]]; } outputs { y = 1; } }";
    let dynamic = check(&text("", "dyn(\"n\", 4)", test)).unwrap();
    let by_parameter = check(&text("params { S = [1]; }", "S[0]", ""));
    for checked in [allowed, by_parameter, dynamic.specialize(&[("n", 1)]), Ok(dynamic.clone())] {
        assert_eq!(checked.unwrap().warnings().count(), 0);
    }
}
