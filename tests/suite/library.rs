//! Paths, functions as values, records, indices and `std::nn`, beyond what the case files hold.

use webnn_wg::{Checked, Diagnostic, Options, check, check_with, parse_wg_text, wg};

fn text(body: &str) -> String {
    format!("webnn_graph \"g\" v2 {{\n{body}\n outputs {{ y; }} }}")
}

fn clean(body: &str, options: &Options) -> Checked {
    let checked = check_with(&text(body), options).unwrap();
    assert_eq!(Vec::from_iter(checked.warnings().map(ToString::to_string)), [""; 0]);
    checked
}

fn operators(checked: &Checked) -> Vec<&str> {
    checked.graph().nodes.iter().map(|node| &*node.op).collect()
}

fn error(body: &str, options: &Options) -> Diagnostic {
    let errors = check_with(&text(body), options).unwrap_err();
    let [error] = Vec::from_iter(errors.errors())[..] else { panic!("{errors}") };
    error.clone()
}

const X: &str = "inputs { x: f32[2, 4]; }";

#[test]
fn tokens_read_as_text_does() {
    let tokens = wg! {
        webnn_graph "g" v2 {
            use std::nn;
            use std::nn::{silu, linear};
            inputs { x: f32[2, 8]; }
            fn config() { {inner: {width: 8, act: nn::relu6}} }
            nodes {
                let c = config();
                let n = 1;
                y = c.inner.act(silu(linear(x / nn::sum(x, -1, true), "fc", c.inner.width / 2)))[.., n..-1];
            }
            outputs { y; }
        }
    };
    let body = r#"use std::nn; use std::nn::silu; use std::nn as n2; inputs { x: f32[2, 8]; }
        nodes { y = nn::relu6(silu(n2::linear(x/nn::sum(x, -1, true), "fc", 4)))[.., 1..3]; }"#;
    assert_eq!(tokens, clean(body, &Options::new()).into_graph());
}

#[test]
fn a_file_with_a_name_shows_its_functions_only_through_it() {
    let options = Options::new()
        .file("a.webnn", "use std::nn::{silu}; fn f(x) { silu(x) }")
        .file("b.webnn", "fn f(x) { neg(x) }");
    let uses = r#"use "a.webnn" as a; use "b.webnn" as b;"#;
    let checked = clean(&format!("{uses} {X} nodes {{ y = b::f(a::f(x)); }}"), &options);
    assert_eq!(operators(&checked), ["sigmoid", "mul", "neg"]);
    for (call, said) in
        [("f(x)", "`f`"), ("a::silu(x)", "no function `silu`"), ("silu(x)", "nn::silu")]
    {
        let error = error(&format!("{uses} {X} nodes {{ y = {call}; }}"), &options);
        assert!(error.code() == "unknown_op" && error.message().contains(said), "{error}");
    }
    let twice = format!(r#"use "a.webnn" as a; use "b.webnn" as a; {X} nodes {{ y = a::f(x); }}"#);
    assert_eq!(error(&twice, &options).code(), "duplicate_name");
}

#[test]
fn each_slip_has_one_error_that_says_what_to_write() {
    for (body, said) in [
        ("use std::nn; nodes { y = nn::sofmax(x); }", "did you mean `softmax`?"),
        ("use std::nn; nodes { y = nn::gelu(x); }", "write only `gelu`"),
        ("use std::nn; nodes { y = nn::_wide(x); }", "has no function `_wide`"),
        ("use std::nn::{lineer}; nodes { y = relu(x); }", "did you mean `linear`?"),
        ("use std::nn::*; nodes { y = silu(x); }", "there is no `*`"),
        ("use std::math; nodes { y = relu(x); }", "no library `std::math`"),
        ("nodes { y = nn::silu(x); }", "write `use std::nn;`"),
        (
            "use std::nn; nodes { y = nn::linear(x, 3); }",
            "it is `nn::linear(x, name, out, bias = true)`",
        ),
        (
            "use std::nn; nodes { y = nn::linear(3, \"fc\", 3); }",
            "nn::linear: expected a tensor, found the integer 3",
        ),
        (
            "use std::nn; nodes { y = nn::linear(x, \"fc\", 1.5); }",
            "nn::linear: `out` must be an integer",
        ),
        ("nodes { y = reshape(x, newShape = [-1]); }", "nn::view"),
        ("nodes { y = concat([x, x], axis = -1); }", "nn::cat"),
        ("nodes { let act = 3; y = act(x); }", "`act` holds the integer 3"),
        ("nodes { let c = {width: 1}; y = x * c.widht; }", "did you mean `width`?"),
        ("nodes { let c = {a: 1, a: 2}; y = x * c.a; }", "`a` is given twice"),
        ("nodes { y = x[x]; }", "gather"),
        ("nodes { y = x[-3]; }", "outside axis 0 of f32[2, 4]"),
        ("nodes { y = x[.., -5..]; }", "outside axis 1"),
        ("nodes { y = x * x.shape[0, 1]; }", "only a tensor takes several indices"),
    ] {
        let error = error(&format!("{X} {body}"), &Options::new());
        assert!(error.message().contains(said), "{body}\n{error}");
    }
}

#[test]
fn an_error_in_the_library_is_at_the_innermost_call_outside_it() {
    let body = format!(
        "use std::nn; {X}\nfn join(a, b) {{ nn::stack([a, b], 0) }}\nnodes {{ y = join(x, x[1..]); }}"
    );
    let error = error(&body, &Options::new());
    assert_eq!((error.code(), error.line(), error.column()), ("shape_mismatch", Some(3), Some(17)));
    let shown = error.to_string();
    assert!(
        shown.contains("nn::stack: concat:") && shown.contains("of `std::nn` is `if len(list)"),
        "{shown}"
    );
    assert!(shown.contains("`join(a = f32[2, 4], b = f32[1, 4])` is called"), "{shown}");
}

#[test]
fn the_library_builds_a_value_once() {
    let body = "use std::nn; inputs { x: f16[1, 2, dyn(\"n\", 8), 4]; at: i32[dyn(\"n\", 8)]; }
        nodes { let h = x; for i in 0..5 { h = nn::cache_write(h, nn::rotary(h, at), at); } y = h; }";
    let checked = clean(body, &Options::new());
    let count = |op| operators(&checked).iter().filter(|other| **other == op).count();
    assert_eq!(["cos", "concat", "scatterND"].map(count), [1, 1, 5]);
}

#[test]
fn a_field_has_the_values_of_where_it_was_written_and_is_read_once() {
    let body = format!(
        "{X} fn scaled(v, by) {{ v * by.factor }}
        nodes {{
            let n = 1;
            let r = {{n: n, never: 1 / 0, t: neg(x), factor: scaled(2, {{factor: n + 2}})}};
            n = 5;
            assert(r.n == 1 && n == 5 && scaled(7, r) == 42);
            y = r.t + r.t;
        }}"
    );
    assert_eq!(operators(&clean(&body, &Options::new())), ["neg", "add"]);
}

#[test]
fn a_long_chain_of_records_is_dropped_or_refused_without_a_crash() {
    let chain = "let r = {n: 0}; for i in 0..100_000 { r = {n: r.n + 1}; }";
    clean(&format!("{X} nodes {{ {chain} y = relu(x); }}"), &Options::new());
    let read = move || error(&format!("{X} nodes {{ {chain} y = x * r.n; }}"), &Options::new());
    let found =
        std::thread::Builder::new().stack_size(8 << 20).spawn(read).unwrap().join().unwrap();
    assert_eq!(found.code(), "limit");
}

#[test]
fn a_parameter_can_be_set_to_a_function() {
    let body = format!("use std::nn; params {{ ACT = relu; }} {X} nodes {{ y = ACT(x); }}");
    assert_eq!(operators(&clean(&body, &Options::new())), ["relu"]);
    assert_eq!(operators(&clean(&body, &Options::new().set("ACT", "nn::relu6"))), ["clamp"]);
}

#[test]
fn an_operator_of_a_runtime_may_be_called_kind() {
    let options = Options::new().allow("unknown_op");
    let custom = format!("{X} nodes {{ let k = kind(x); y = relu(k); }}");
    assert_eq!(operators(&clean(&custom, &options)), ["kind", "relu"]);
    let asked = format!(
        "{X} nodes {{ let k = kind(x); y = if k == \"tensor\" {{ neg(x) }} else {{ x }}; }}"
    );
    assert_eq!(operators(&clean(&asked, &options)), ["neg"]);
    assert_eq!(&parse_wg_text(&text(&asked)).unwrap(), check(&text(&asked)).unwrap().graph());
}

#[test]
fn being_in_range_of_a_dynamic_axis_is_a_condition() {
    for (index, least) in [("-3", 3), ("2", 3), ("1..-1", 3), ("..=-2", 2), ("x.shape[0] - 2", 2)] {
        let body = format!("inputs {{ x: f32[dyn(\"n\", 8), 2]; }} nodes {{ y = x[{index}]; }}");
        let checked = clean(&body, &Options::new());
        let holds = |n| checked.specialize(&[("n", n)]).is_ok();
        assert_eq!([least - 1, least, 8].map(holds), [false, true, true], "{index}");
    }
    let start = "inputs { x: f32[dyn(\"n\", 8)]; } nodes { y = x[-2..]; }";
    assert_eq!(error(start, &Options::new()).code(), "invalid_expression");
}
