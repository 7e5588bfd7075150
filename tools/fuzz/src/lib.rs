//! What must hold for any input.

use std::path::PathBuf;

use webnn_wg::{Checked, Diagnostic, Diagnostics, GraphJson, check, parse_wg_text};

/// Writes a file that only this process uses.
pub fn scratch_file(name: &str, contents: &[u8]) -> PathBuf {
    let path = std::env::temp_dir().join(format!("wg-fuzz-{}-{name}", std::process::id()));
    std::fs::write(&path, contents).unwrap();
    path
}

fn assert_inside(diagnostic: &Diagnostic, text: &str) -> Option<(usize, usize)> {
    let (line, column) = diagnostic.line().zip(diagnostic.column())?;
    let characters = text.split('\n').nth(line - 1).expect("the line exists").chars().count();
    assert!((1..=characters + 1).contains(&column), "{diagnostic}");
    Some((line, column))
}

/// There is at least one error, and all lie inside the text, in order.
pub fn assert_well_placed(errors: &Diagnostics, text: &str) {
    let positions = Vec::from_iter(errors.errors().map(|error| assert_inside(error, text)));
    assert!(!positions.is_empty() && positions.is_sorted(), "{errors}");
    assert!(errors.to_string().starts_with("error["));
}

/// The graph as its text must read back: ids follow results, and there is always a name.
fn as_text_carries(graph: &GraphJson) -> GraphJson {
    let mut graph = graph.clone();
    graph.name.get_or_insert_default();
    for node in &mut graph.nodes {
        if let Some(first) = node.outputs.iter().flatten().next() {
            node.id.clone_from(first);
        }
    }
    graph
}

/// Compares JSON, since `==` does not tell 0.0 from -0.0.
fn assert_same(a: &GraphJson, b: &GraphJson) {
    assert_eq!(serde_json::to_string(a).unwrap(), serde_json::to_string(b).unwrap());
}

pub fn assert_prints(graph: &GraphJson) {
    assert_same(&parse_wg_text(&graph.to_wg_text().unwrap()).unwrap(), &as_text_carries(graph));
}

pub fn value_names(graph: &GraphJson) -> impl Iterator<Item = &String> {
    let results = graph
        .nodes
        .iter()
        .flat_map(|n| n.outputs.as_deref().unwrap_or(std::slice::from_ref(&n.id)));
    graph.inputs.keys().chain(graph.consts.keys()).chain(results)
}

/// A few bytes of text can ask for hundreds of megabytes, which would only slow the fuzzer.
pub fn is_small(graph: &GraphJson) -> bool {
    graph.consts.values().all(|constant| match &constant.init {
        webnn_wg::ConstInit::InlineBytes { bytes } => bytes.len() < 1 << 16,
        _ => true,
    })
}

/// An accepted graph prints, and the text checks to the same graph with the same types.
pub fn assert_sound(result: &Result<Checked, Diagnostics>, text: &str) {
    let checked = match result {
        Ok(checked) if is_small(checked.graph()) => checked,
        Ok(_) => return,
        Err(errors) => return assert_well_placed(errors, text),
    };
    assert!(checked.warnings().all(|warning| assert_inside(warning, text).is_some()));
    let again = check(&checked.graph().to_wg_text().unwrap()).unwrap();
    assert_same(again.graph(), &as_text_carries(checked.graph()));
    for name in value_names(checked.graph()) {
        assert_eq!(
            checked.type_of(name).unwrap().data_type(),
            again.type_of(name).unwrap().data_type()
        );
        assert_eq!(
            checked.type_of(name).unwrap().static_shape(),
            again.type_of(name).unwrap().static_shape()
        );
    }
}
