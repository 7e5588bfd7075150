//! The target `rustnn-0.6`, as far as it can be seen without rustnn. `tools/differential`
//! checks the numbers.

use webnn_wg::{Checked, ConstInit, Diagnostics, Options, check, check_with};

fn text(inputs: &str, nodes: &str, outputs: &str) -> String {
    format!("webnn_graph \"g\" v2 {{\n{inputs}\nnodes {{\n{nodes}\n}}\noutputs {{ {outputs} }} }}")
}

fn for_rustnn(text: &str) -> Result<Checked, Diagnostics> {
    check_with(text, &Options::new().target("rustnn-0.6"))
}

fn operators(checked: &Checked) -> String {
    Vec::from_iter(checked.graph().nodes.iter().map(|node| node.op.as_str())).join(" ")
}

#[test]
fn a_rewrite_keeps_names_and_types_and_needs_no_other() {
    let rewrites = [
        ("f32[dyn(\"n\", 8)]", "sub(x, x)", "sub"),
        ("i32[dyn(\"n\", 8)]", "sub(x, x)", "neg add"),
        ("u32[2]", "sub(x, x)", "cast cast neg add cast"),
        ("f16[2, 3]", "argMax(x, axis = 1)", "cast argMax"),
        ("i64[2, 3]", "reduceSum(x, axes = [1])", "cumulativeSum gather identity"),
        ("u64[2]", "reduceL1(x)", "cast cumulativeSum gather identity cast"),
        ("f16[2]", "softplus(x)", "cast softplus cast"),
        ("i32[2]", "scatterElements(x, x, x)", "clamp scatterElements"),
        ("u32[2]", "scatterElements(x, x, x)", "cast clamp scatterElements"),
        ("f32[2]", "unsqueeze(x, axes = [])", "identity"),
        ("f32[1, 1, 4, 4]", "maxPool2d(x, windowDimensions = [2, 2])", "maxPool2d"),
        ("f32[1, 1, 4, 4]", "l2Pool2d(x, padding = [4, 0, 0, 0])", "pad l2Pool2d"),
        ("f32[1, 1, 3, 3]", "resample2d(x, sizes = [6, 9])", "resample2d"),
        ("f32[1, 1, 3, 3]", "resample2d(x, sizes = [4, 4])", "gather gather"),
    ];
    for (ty, call, expected) in rewrites {
        let text = text(&format!("inputs {{ x: {ty}; }}"), &format!("y = {call};"), "y;");
        let (plain, mended) = (check(&text).unwrap(), for_rustnn(&text).unwrap());
        assert_eq!(operators(&mended), expected, "{call}");
        assert_eq!(mended.type_of("y"), plain.type_of("y"), "{call}");
        assert_eq!(mended.graph().outputs, plain.graph().outputs);
        let again = for_rustnn(&mended.graph().to_wg_text().unwrap()).unwrap();
        assert_eq!(again.graph(), mended.graph(), "{call}");
    }
}

#[test]
fn what_cannot_be_mended_is_refused_at_its_call() {
    let refusals = [
        ("i32[2]", "div(x, x)", "`cast` to f32"),
        ("i64[2]", "reduceProduct(x)", "does not support i64"),
        ("u32[1, 1, 4, 4]", "maxPool2d(x, windowDimensions = [2, 2])", "does not support u32"),
        ("f32[1, 1, 4, 4]", "resample2d(x, sizes = [2, 2])", "midway between"),
        ("f32[1, 1, dyn(\"n\", 8), 4]", "resample2d(x, sizes = [5, 4])", "dynamic sizes"),
        ("f32[1, 1, 3, 3]", "resample2d(x, sizes = [3, 2000000])", "too large"),
    ];
    for (ty, call, reason) in refusals {
        let nodes = format!("y = {call};\nz = identity(y);");
        let errors =
            for_rustnn(&text(&format!("inputs {{ x: {ty}; }}"), &nodes, "z;")).unwrap_err();
        let found = Vec::from_iter(errors.errors().map(|error| (error.code(), error.line())));
        assert_eq!(found, [("unsupported", Some(4))], "{errors}");
        assert!(errors.to_string().contains(reason), "{errors}");
    }
}

#[test]
fn each_output_gets_a_result_and_a_name_of_its_own() {
    let declarations = "inputs { x: f32[2]; } consts { k: f32[2] @weights(\"stored\"); }";
    let nodes = "a = add(x, k, label = \"same\"); b = relu(a, label = \"same\");";
    let mended = for_rustnn(&text(declarations, nodes, "a = b; twice = b; k; copy = x;")).unwrap();
    let graph = mended.graph();
    assert_eq!(operators(&mended), "add relu identity identity identity");
    assert_ne!(graph.nodes[0].options["label"], graph.nodes[1].options["label"]);
    assert!(graph.nodes.iter().all(|node| !graph.outputs.contains_key(&node.id)));
    let stored = ConstInit::Weights { r#ref: "stored".into() };
    assert!(graph.consts.iter().all(|(name, constant)| name != "k" && constant.init == stored));

    let errors = for_rustnn(&text(declarations, nodes, "b; x;")).unwrap_err();
    assert!(errors.to_string().contains("an input and an output that are both `x`"), "{errors}");
}

#[test]
fn other_targets_judge_the_rewritten_graph() {
    let text = text("inputs { x: i32[2]; }", "y = sub(x, x);", "y;");
    let browser = Options::new().target("chromium-158-litert");
    assert_eq!(operators(&check_with(&text, &browser).unwrap()), "sub");
    assert_eq!(operators(&check_with(&text, &browser.target("rustnn-0.6")).unwrap()), "neg add");
}

#[test]
fn a_dynamic_size_is_a_warning_until_it_is_fixed() {
    let text = text("inputs { x: f32[dyn(\"n\", 8)]; }", "y = relu(x);", "y;");
    let checked = for_rustnn(&text).unwrap();
    assert!(checked.warnings().map(|warning| warning.code()).eq(["needs_static_sizes"]));
    assert_eq!(checked.specialize(&[("n", 3)]).unwrap().warnings().count(), 0);
}
