//! Which graphs get the warning `unused`, and for what.

use crate::common::graph;
use webnn_wg::{Options, check_with};

fn unused(nodes: &str, options: &Options) -> Vec<String> {
    let text = graph("x: f32[2]; spare: f32[2];", "c: f32[2] @scalar(1);", nodes);
    let checked = check_with(&text, options).unwrap();
    assert!(checked.warnings().all(|warning| warning.code() == "unused"), "{checked:?}");
    checked.warnings().map(|warning| warning.message().lines().next().unwrap().into()).collect()
}

#[test]
fn a_flat_graph_may_leave_anything_unread() {
    assert_eq!(unused("lost = relu(x); y = neg(x);", &Options::new()), [""; 0]);
}

#[test]
fn other_text_may_leave_inputs_and_constants_but_no_node() {
    let found = |nodes| unused(nodes, &Options::new());
    assert_eq!(found("y = x + x;"), [""; 0]);
    assert_eq!(found("[y, other] = split(x + x, splits = 2);"), [""; 0]);
    assert_eq!(found("hiden = relu(x); y = x + x;"), ["no output needs `hiden`"]);
    assert_eq!(
        found("let h = x; for i in 0..3 { let h = relu(h); } y = neg(h);"),
        ["no output needs this"]
    );
    assert_eq!(unused("hiden = relu(x); y = x + x;", &Options::new().allow("unused")), [""; 0]);
}

#[test]
fn a_target_adds_the_inputs() {
    assert_eq!(
        unused("lost = relu(x); y = x + x;", &Options::new().target("portable")),
        ["no output needs `spare`", "no output needs `lost`"]
    );
}
