//! The operators' rules, with static and dynamic sizes, and the graphs derived from a checked one.
#![no_main]

use webnn_wg::{Dimension, check};
use wg_fuzz::{assert_sound, is_small, value_names};

/// One byte for each, so that a small mutation reaches a dynamic size or the edge of a range.
const SHORTHANDS: [(char, &str); 6] = [
    ('%', "dyn(\"n\", 8)"),
    ('&', "dyn(\"m\", 4096)"),
    ('!', "2147483647"),
    ('*', "4294967295"),
    ('<', "65536"),
    ('>', "-1"),
];

libfuzzer_sys::fuzz_target!(|short: &str| {
    let text = SHORTHANDS.iter().fold(short.to_owned(), |text, (from, to)| text.replace(*from, to));
    let result = check(&text);
    assert_sound(&result, &text);
    let Some(checked) = result.ok().filter(|checked| is_small(checked.graph())) else {
        return;
    };
    let graph = checked.graph();
    let outputs = Vec::from_iter(graph.outputs.values().map(String::as_str));
    if !outputs.contains(&"") {
        let pruned = checked.subgraph(&[], &outputs).unwrap();
        assert!(pruned.graph().nodes.len() <= graph.nodes.len());
    }
    assert!(checked.edges().all(|(from, to)| from < to && checked.has_edge(from, to)));

    let dimensions = graph.inputs.values().flat_map(|input| &input.shape);
    let sizes = Vec::from_iter(dimensions.filter_map(|dimension| match dimension {
        Dimension::Dynamic(dynamic) => Some((dynamic.name.as_str(), dynamic.max_size.min(6))),
        Dimension::Static(_) => None,
    }));
    let Ok(fixed) = checked.specialize(&sizes) else {
        return;
    };
    // Without axes, `squeeze` also removes a dynamic size that turns out to be 1.
    if graph.nodes.iter().any(|node| node.op == "squeeze") {
        return;
    }
    for name in value_names(graph) {
        let (general, special) = (checked.type_of(name).unwrap(), fixed.type_of(name).unwrap());
        let (most, found) = (general.max_shape(), special.max_shape());
        assert_eq!(most.len(), found.len());
        assert!(
            found.iter().zip(&most).all(|(found, most)| found <= most),
            "{general} and {special}"
        );
        assert!(general.static_shape().is_none_or(|shape| shape == found));
    }
});
