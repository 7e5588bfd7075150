//! What a diagnostic says to write does work.

use webnn_wg::{Diagnostic, Options, check, check_file, check_with};

use crate::common::graph;

const INPUTS: &str = "x: f32[2, 4]; keep: f16[2]; image: f32[1, 1, 2, 2]; b: f32[1];";

fn first(consts: &str, nodes: &str) -> Option<Diagnostic> {
    match check(&graph(INPUTS, consts, nodes)) {
        Ok(checked) => checked.warnings().next().cloned(),
        Err(errors) => errors.errors().next().cloned(),
    }
}

#[test]
fn the_offered_text_mends_the_call() {
    // What stands before, at and after the fault, and what is offered in its place.
    for (before, wrong, after, offered) in [
        ("(1 - keep) * ", "-1e9", "", "-65504"),
        ("x + ", "1e39", "", "3.4028235e38"),
        ("clamp(keep, minValue = ", "-1e9", ")", "-65504"),
        ("reduceSum(x, ", "{ axes: [1] }", ")", "axes=[1]"),
        ("reduceSum(x, ", "1, true", ")", "axes=[1], keepDimensions=true"),
        ("reduceSum(x, ", "true", ", axes = [1])", "keepDimensions=true"),
        ("argMax(x, ", "1, { keepDimensions: true }", ")", "axis=1, keepDimensions=true"),
        ("concat([x, x], ", "1", ")", "axis=1"),
        ("conv2d(image, image, ", "{ bias: b, strides: [2, 2] }", ")", "bias=b, strides=[2, 2]"),
        ("reduceSum(x, ", "axes = [0..2]", ")", "axes=[0, 1]"),
        ("reshape(x, ", "newShape = [1, x.shape]", ")", "newShape=[1, 2, 4]"),
    ] {
        let found = first("", &format!("y = {before}{wrong}{after};")).unwrap();
        let help = found.help().unwrap_or_default().replace('`', "");
        assert!(help.contains(&format!("write {offered}")), "{found}");
        let mended = first("", &format!("y = {before}{offered}{after};"));
        assert!(mended.is_none(), "{mended:?}");
    }
}

#[test]
fn a_number_in_place_of_an_operand_is_to_be_declared() {
    for (call, written, declaration) in [
        ("gather(x, k, axis = 1)", "0", "k: i32[] @scalar(0);"),
        ("gather(x, k)", "[0, 1]", "k: i32[2] @values([0, 1]);"),
        ("softmax(k, axis = 0)", "[1, 2]", "k: f32[2] @values([1, 2]);"),
    ] {
        let found = first("", &format!("y = {};", call.replace('k', written))).unwrap();
        assert!(found.help().unwrap().contains(declaration), "{found}");
        assert!(first(declaration, &format!("y = {call};")).is_none());
    }
}

#[test]
fn an_assertion_that_narrows_the_sizes_is_misleading() {
    const POOL: &str = "maxPool2d(x, windowDimensions = [2, 2], strides = [2, 2])";
    let warnings = |nodes: &str| {
        let text = format!(
            "webnn_graph \"t\" v2 {{ params {{ H = dyn(\"h\", 64); W = dyn(\"w\", 64); }} \
             inputs {{ x: f32[1, 1, H, W]; }} nodes {{ {nodes} }} outputs {{ y; }} }}"
        );
        check(&text).unwrap().warnings().filter(|warning| warning.code() == "misleading").count()
    };
    assert_eq!(warnings(&format!("y: f32[1, 1, W / 2, H / 2] = {POOL};")), 1);
    assert_eq!(warnings("y: f32[1, 1, H + W, W] = concat([x, x], axis = 2);"), 1);
    for right in [
        format!("y: f32[1, 1, H / 2, W / 2] = {POOL};"),
        format!("y: f32[1, 1, dyn(\"rows\", 32), _] = {POOL};"),
        // A later node needs a square anyway.
        format!("p: f32[1, 1, W / 2, H / 2] = {POOL}; y = matmul(x, x) + reduceSum(p);"),
    ] {
        assert_eq!(warnings(&right), 0, "{right}");
    }
}

#[test]
fn a_diagnostic_knows_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (main, used) = (folder.path().join("main.webnn"), folder.path().join("used.webnn"));
    let text = "webnn_graph \"t\" v2 { use \"used.webnn\"; params { N = 1; } \
        inputs { x: f32[N]; } nodes { y = f(x); z = relu(typo); } outputs { y; } }";
    std::fs::write(&main, text).unwrap();
    std::fs::write(&used, "fn f(x) { softmax(x, axis = 3) }").unwrap();
    let files = |errors: webnn_wg::Diagnostics| {
        Vec::from_iter(errors.errors().map(|error| error.file().map(ToOwned::to_owned)))
    };
    assert_eq!(
        files(check_file(&main, &Options::new()).unwrap_err()),
        [Some(main.clone()), Some(used)]
    );
    assert_eq!(files(check("webnn_graph").unwrap_err())[0], None);
    let set = Options::new().root(folder.path()).set("N", "1 +");
    assert_eq!(files(check_with(text, &set).unwrap_err()), [Some("set".into())]);
}
