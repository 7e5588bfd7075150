//! Asking a checked graph questions, cutting it and drawing it.

use crate::common::{codes, graph};
use webnn_wg::{Checked, Options, check, check_with, parse_wg_text};

fn sample() -> Checked {
    let nodes = "a = relu(x);
        b = neg(k);
        c = gemm(a, a, c=b);
        [top, bottom] = split(c, splits=2);
        dead = abs(a);
        y = add(top, bottom);";
    let text = graph("x: f32[2, 2];", "k: f32[2] @scalar(1); spare: f32[];", nodes);
    check(&text.replace("{ y; }", "{ sum = y; }")).unwrap()
}

#[test]
fn queries_follow_operands_and_options() {
    let checked = sample();
    assert_eq!(Vec::from_iter(checked.edges()), [(0, 2), (0, 4), (1, 2), (2, 3), (3, 5)]);
    assert_eq!(
        ["bottom", "sum", "x", "nope"].map(|v| checked.producer(v)),
        [Some(3), Some(5), None, None]
    );
    assert_eq!(
        ["a", "b", "spare", "nope"].map(|v| checked.consumers(v)),
        [Some(&[2, 4][..]), Some(&[2]), Some(&[]), None]
    );
    assert_eq!(checked.predecessors(5, Some(0)), Some(vec![]));
    assert_eq!(checked.predecessors(5, Some(2)), Some(vec![2, 3]));
    assert_eq!(checked.predecessors(5, None), Some(vec![0, 1, 2, 3]));
    assert_eq!(checked.successors(0, Some(1)), Some(vec![2, 4]));
    assert_eq!(checked.successors(6, None), None);
    assert_eq!([2, 5, 6].map(|node| checked.in_degree(node)), [Some(2), Some(1), None]);
    assert_eq!([0, 5, 6].map(|node| checked.out_degree(node)), [Some(2), Some(0), None]);
    assert!(checked.has_edge(1, 2) && !checked.has_edge(2, 1) && !checked.has_edge(9, 9));
}

#[test]
fn a_cut_keeps_only_what_it_needs() {
    let cuts: [(&[&str], &str, &str); 4] = [
        (&["a"], "c", "inputs { a: f32[2, 2]; } consts { k: f32[2] @scalar(1); }
            nodes { b = neg(k); c = gemm(a, a, c=b); } outputs { c; }"),
        (&["k", "dead"], "b", "inputs { k: f32[2]; } nodes { b = neg(k); } outputs { b; }"),
        (&[], "dead", "inputs { x: f32[2, 2]; } nodes { a = relu(x); dead = abs(a); } outputs { dead; }"),
        (&["c", "top"], "sum", "inputs { c: f32[2, 2]; top: f32[1, 2]; }
            nodes { [top__cut1, bottom] = split(c, splits=2); y = add(top, bottom); } outputs { sum = y; }"),
    ];
    for (from, to, body) in cuts {
        let expected = parse_wg_text(&format!("webnn_graph \"t\" v2 {{ {body} }}")).unwrap();
        assert_eq!(sample().subgraph(from, &[to]).unwrap().graph(), &expected);
    }
    assert_eq!(codes(&sample().subgraph(&["botom"], &["nope"])), ["unknown_name"; 2]);
    assert_eq!(codes(&sample().subgraph(&[], &[])), ["no_outputs"]);
}

#[test]
fn a_cut_keeps_computed_sizes_and_asserted_types() {
    let nodes = "a = concat([x, x], axis=0); b = mine(a); c: f32[3] = mine(b); y = relu(c);";
    let allowed = Options::new().allow("unknown_op");
    let checked = check_with(&graph("x: f32[dyn(\"n\", 8)];", "", nodes), &allowed).unwrap();
    let cut = checked.subgraph(&["a"], &["y"]).unwrap();
    assert_eq!(["a", "y"].map(|v| cut.type_of(v).unwrap().to_string()), ["f32[2 * n]", "f32[3]"]);
    assert_eq!(cut.type_of("a").unwrap().max_shape(), [16]);
    assert_eq!(codes(&checked.subgraph(&["b"], &["y"])), ["unknown_type"]);
}

#[test]
fn a_computed_size_agrees_with_an_input_of_its_name() {
    let inputs = r#"past: f32[dyn("n", 8)]; new: f32[1]; mask: f32[dyn("n + 1", 8)];"#;
    let checked =
        check(&graph(inputs, "", "all = concat([past, new], axis=0); y = add(all, mask);"));
    let cut = checked.unwrap().subgraph(&["all"], &["y"]).unwrap();
    assert_eq!(cut.type_of("all"), cut.type_of("mask"));
}

#[test]
fn pruning_keeps_an_output_that_has_another_values_name() {
    let text = graph("x: f32[2];", "", "y = relu(x); z = neg(y);").replace("{ y; }", "{ y = z; }");
    let checked = check(&text).unwrap();
    assert_eq!(checked.subgraph(&[], &["y"]).unwrap().graph(), checked.graph());
}

#[test]
fn dot_shows_each_part_and_escapes_names() {
    let inputs = r#""a\"\\N<&lt;\nb": f32[2, 2];"#;
    let dot =
        check(&graph(inputs, "k: f32[2];", r#"y = layerNormalization("a\"\\N<&lt;\nb", bias=k);"#))
            .unwrap()
            .to_dot();
    let lines = [
        r#"n1 [label="a\"\\N<&amp;lt;\\nb", shape=ellipse"#,
        r#"n2 [label="k", shape=note"#,
        r#"n3 [label="layerNormalization\ny", shape=box"#,
        r#"n1 -> n3 [label=" f32[2, 2] "];"#,
        r#"n2 -> n3 [label=" bias=f32[2] "];"#,
        r#"n4 [label="y", shape=ellipse, peripheries=2"#,
    ];
    assert!(lines.iter().all(|line| dot.contains(line)), "{dot}");
}
