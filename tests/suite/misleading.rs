//! Text that does not mean what it seems to is warned of, or means what the manual says.

use webnn_wg::{Options, check, check_file, check_with};

use crate::common::{self, codes, files_in};

fn text(items: &str, nodes: &str) -> String {
    format!(
        "webnn_graph \"t\" v2 {{ inputs {{ x: f32[2, 2]; }} {items} nodes {{ {nodes} }} outputs {{ y; }} }}"
    )
}

fn warnings(text: &str, options: &Options) -> Vec<String> {
    let checked = check_with(text, options).unwrap_or_else(|errors| panic!("{errors}"));
    checked.warnings().map(|warning| warning.code().to_owned()).collect()
}

#[test]
fn each_trap_is_warned_of_and_its_mended_form_is_not() {
    const SCALE: &str = "consts { scale: f32[] @scalar(2); \"x/scale\": f32[] @scalar(3); }";
    const NORM: &str = "fn norm(v) { const w: f32[2] @weights(\"gain\"); v * w }";
    for (items, trap, mended, code) in [
        (
            NORM,
            "if true { let gain = x; } y = norm(x) + gain;",
            "y = norm(x) + \"gain\";",
            "misleading",
        ),
        (SCALE, "let k = 1; y = x/scale * k;", "let k = 1; y = (x) / scale * k;", "misleading"),
        (
            "",
            "let [a, a] = [x, x]; y = relu(a);",
            "let [_, a] = [x, x]; y = relu(a);",
            "misleading",
        ),
        (
            "",
            "let h = x; for i in [0..3] { h = -h; } y = h;",
            "let h = x; for i in 0..3 { h = -h; } y = h;",
            "misleading",
        ),
        (
            "",
            "let p = [x, x]; y = gemm(x, p);",
            "let p = [x, x]; y = gemm(x, [..p]);",
            "misleading",
        ),
        (
            "",
            "y = relu(x * 2, label = \"{name}\");",
            "let name = 1; y = relu(x, label = \"{name}\");",
            "misleading",
        ),
        (
            "",
            "let h = x; for i in 0..2 { let h = relu(h); } y = h;",
            "let h = x; for i in 0..2 { h = relu(h); } y = h;",
            "unused",
        ),
        ("", "y = cast(x, to = u8) / 255.0;", "y = cast(x, to = u8) / 255;", "suspect_value"),
    ] {
        assert_eq!(warnings(&text(items, trap), &Options::new()), [code], "{trap}");
        assert_eq!(warnings(&text(items, mended), &Options::new()), [""; 0], "{mended}");
    }
}

#[test]
fn an_argument_that_is_never_read_is_unused() {
    let with = |name| text(&format!("fn f(v, {name}) {{ relu(v) }}"), "y = f(x, 1);");
    assert_eq!(warnings(&with("k"), &Options::new()), ["unused"]);
    assert!(warnings(&with("_k"), &Options::new()).is_empty());
}

#[test]
fn two_indirect_files_with_one_function_are_misleading() {
    let files = [
        ("a", "use \"c\";"),
        ("b", "use \"d\";"),
        ("c", "fn helper(v) { relu(v) }"),
        ("d", "fn helper(v) { tanh(v) }"),
    ];
    let options = files.iter().fold(Options::new(), |all, (path, text)| all.file(path, *text));
    assert_eq!(
        warnings(&text("use \"a\"; use \"b\";", "y = helper(x);"), &options),
        ["misleading"]
    );
    assert!(warnings(&text("use \"a\"; use \"d\";", "y = helper(x);"), &options).is_empty());
}

#[test]
fn a_tensor_can_be_compared_with_null() {
    let items = "fn f(v, m = null) { if m == null { relu(v) } else { v * m } }";
    let checked = check(&text(items, "y = f(f(x), x);")).unwrap();
    assert!(checked.graph().nodes.iter().map(|node| &node.op).eq(["relu", "mul"]));
}

#[test]
fn a_list_that_grows_item_by_item_is_not_copied() {
    let nodes = "let l = []; for i in 0..20_000 { l = [..l, i]; } y = x * len(l);";
    assert_eq!(codes(&check(&text("", nodes))), [""; 0]);
}

#[test]
fn a_fragment_that_is_a_choice_is_one_operand() {
    macro_rules! less_one {
        ($first:expr) => {
            webnn_wg::wg! {
                webnn_graph "t" v2 {
                    inputs { x: f32[..[for i in 0..2 { $first - 1 }]]; }
                    nodes { y = relu(x); }
                    outputs { y; }
                }
            }
        };
    }
    let checked = less_one!(if true { 4 } else { 6 }).check().unwrap();
    assert_eq!(checked.type_of("y").unwrap().to_string(), "f32[3, 3]");
}

#[test]
fn right_models_get_no_such_warning() {
    let examples = files_in("examples/models".as_ref(), ".webnn");
    let paths = examples.into_iter().chain(common::models().into_iter().map(|(path, _)| path));
    let valid = Vec::from_iter(paths.filter_map(|path| check_file(path, &Options::new()).ok()));
    assert!(valid.len() >= 5);
    for warning in valid.iter().flat_map(|checked| checked.warnings()) {
        assert_ne!(warning.code(), "misleading", "{warning}");
    }
}
