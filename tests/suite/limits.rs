//! Hostile input gets an answer. Each of these would hang or overflow the stack if it went wrong.

use crate::common::{codes, graph};
use webnn_wg::{check, parse_wg_text, tokenize};

fn nodes(nodes: &str) -> String {
    graph("x: f32[2];", "", nodes)
}

#[test]
fn nesting_stops_at_64() {
    let calls = |depth| nodes(&format!("y = {}x{};", "relu(".repeat(depth), ")".repeat(depth)));
    let lists = |depth| {
        nodes(&format!("y = relu(x, metadata={}1{});", "[".repeat(depth), "]".repeat(depth)))
    };
    assert_eq!(check(&calls(64)).unwrap().graph().nodes.len(), 64);
    let mut deepest = check(&lists(63)).unwrap().into_graph();
    for text in [calls(65), calls(200_000), lists(64), lists(200_000)] {
        assert_eq!(codes(&check(&text)), ["limit"]);
    }
    assert_eq!(tokenize(&calls(10_000)).len(), 10_013);

    assert_eq!(parse_wg_text(&deepest.to_wg_text().unwrap()).unwrap(), deepest);
    let metadata = &mut deepest.nodes[0].options["metadata"];
    *metadata = vec![metadata.take()].into();
    assert_eq!(codes(&deepest.check()), ["limit"]);
    assert_eq!(codes(&deepest.to_wg_text()), ["limit"]);
}

#[test]
fn unclosed_brackets_neither_backtrack_nor_add_up() {
    assert_eq!(
        codes(&check(&nodes(&format!("y = relu(x, metadata={}", "[{a:".repeat(30))))),
        ["syntax"]
    );
    assert_eq!(codes(&check(&nodes(&"y = relu(x;".repeat(70)))), ["syntax"; 70]);
}

#[test]
fn rank_stops_at_64() {
    let ones = |rank| format!("[{}]", "1, ".repeat(rank));
    check(&graph(&format!("x: f32{};", ones(64)), "", "y = relu(x);")).unwrap();
    let texts = [
        graph(&format!("x: f32{};", ones(100_000)), "", "y = relu(x);"),
        nodes(&format!("y = reshape(x, newShape={});", ones(65))),
        graph(&format!("x: i32{};", ones(40)), "", "y = gather(x, x);"),
    ];
    for text in texts {
        assert_eq!(codes(&check(&text)), ["limit"]);
    }
}

#[test]
fn a_scalar_fills_only_so_many_bytes() {
    for constant in [
        "f32[67108865] @scalar(inf)",
        "f32[4294967295, 4294967295] @scalar(inf)",
        "i64[40000000] @scalar(16777217)",
    ] {
        assert_eq!(codes(&check(&graph("", &format!("c: {constant};"), "y = neg(c);"))), ["limit"]);
    }
    check(&graph("", "c: f32[2000000000] @scalar(1);", "y = neg(c);")).unwrap();
}

#[test]
fn fifty_errors_are_shown_and_the_rest_counted() {
    let text =
        nodes(&String::from_iter((0..10_000).map(|i| format!("value_{i} = relu(valeu_{i}); "))));
    let errors = check(&text).unwrap_err();
    assert_eq!(errors.errors().count(), 10_001);
    let shown = errors.to_string();
    assert_eq!(shown.matches("error[").count(), 50);
    assert!(shown.ends_with("... and 9951 more errors") && shown.len() < 30_000, "{shown}");
}

#[test]
fn a_size_that_keeps_doubling_its_terms_is_capped() {
    let inputs =
        String::from_iter((0..200).map(|i| format!("v{i}: f32[dyn(\"n{i}\", 9), 1, 1, 1]; ")));
    let mut body = "t0 = v0;".to_owned();
    for i in 1..200 {
        let pooled = format!("maxPool2d(t{}, layout=\"nhwc\")", i - 1);
        body += &format!("[h{i}, r{i}] = split(concat([{pooled}, v{i}], axis=0), splits=2);");
        body += &format!("[t{i}, s{i}] = split(concat([h{i}, t{}], axis=0), splits=2);", i - 1);
    }
    let checked = check(&graph(&inputs, "", &(body + "y = t199;"))).unwrap();
    let ty = checked.type_of("y").unwrap();
    assert!(ty.to_string().len() < 500 && ty.max_shape() == [9, 1, 1, 1], "{ty}");
}
