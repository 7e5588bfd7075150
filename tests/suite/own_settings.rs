//! The `settings` block, under each of a graph's callers.

use webnn_wg::{ConstInit, Options, check, check_file, check_with, include_wg, parse_wg_text, wg};

use crate::common::codes;

const FILE: &str = "tests/forms/settings.webnn";

fn with(settings: &str) -> String {
    format!(
        "webnn_graph \"g\" v2 {{ inputs {{ x: i64[2]; }} consts {{ w: f32[2] @weights(\"w\"); }}
         nodes {{ y = x + x; z = relu(w); }} outputs {{ y; z; }} settings {{ {settings} }} }}"
    )
}

#[test]
fn anything_but_three_literals_is_refused() {
    for wrong in [
        "embed = true;",
        "embed;",
        "target = portable;",
        "target = \"nowhere\";",
        "target = [\"portable\", 1];",
        "target = \"port\" + \"able\";",
        "weights = [\"a\"];",
        "weights = f(\"a\");",
        "allow = [\"unused\"];",
        "allow = [shape_mismatch];",
        "allow = []; allow = [];",
        "let a = 1;",
        "if true { allow = []; }",
    ] {
        let found = check(&with(wrong));
        assert_eq!(codes(&found), ["invalid_setting"], "{wrong}");
        assert_eq!(found.unwrap_err().errors().next().unwrap().line(), Some(2));
    }
}

#[test]
fn its_paths_are_as_confined_as_those_of_use() {
    let tiny = with("weights = \"tiny.safetensors\";");
    assert_eq!(codes(&check(&tiny)), ["unreadable_file"]);
    assert_eq!(
        codes(&check(&with("target = \"tests/forms/only_relu.json\";"))),
        ["unreadable_file"]
    );
    assert_eq!(
        codes(&check_with(&tiny, &Options::new().root("examples/models"))),
        ["missing_weight"]
    );
    let outside = with("weights = \"../models/tiny.safetensors\";");
    assert_eq!(
        codes(&check_with(&outside, &Options::new().root("examples/suite"))),
        ["unreadable_file"]
    );
    assert!(parse_wg_text(&tiny).is_ok() && check_with(&tiny, &Options::new().weights("")).is_ok());
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_root_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let (root, outside) = (folder.path().join("root"), folder.path().join("outside"));
    std::fs::create_dir(&root).unwrap();
    // Reading it would be `invalid_weights`.
    std::fs::write(&outside, "no weights").unwrap();
    std::fs::write(root.join("a.index.json"), r#"{"weight_map": {"w": "1.safetensors"}}"#).unwrap();
    std::fs::write(root.join("b.weights"), "").unwrap();
    for (named, link) in [("a.index.json", "1.safetensors"), ("b.weights", "b.manifest.json")] {
        std::os::unix::fs::symlink(&outside, root.join(link)).unwrap();
        let text = with(&format!("weights = {named:?};"));
        assert_eq!(codes(&check_with(&text, &Options::new().root(&root))), ["unreadable_file"]);
    }
}

#[test]
fn a_callers_weights_replace_its_own_and_the_rest_adds() {
    let checked = check_file(FILE, &Options::new().embed()).unwrap();
    assert_eq!(checked.warnings().count(), 0);
    assert!(matches!(checked.graph().consts["w"].init, ConstInit::InlineBytes { .. }));
    assert_eq!(checked.graph(), &include_wg!("tests/forms/settings.webnn", embed));
    assert_eq!(
        codes(&check_file(FILE, &Options::new().set("T", "i64").weights(""))),
        ["unsupported"]
    );
    let other = Options::new().weights("tests/forms/sharded/1.safetensors");
    assert_eq!(codes(&check_file(FILE, &other)), ["missing_weight"]);
    let none = include_wg!("tests/forms/settings.webnn", weights = "", set(T = f16));
    assert!(matches!(none.consts["w"].init, ConstInit::Weights { .. }));
}

#[test]
fn it_holds_among_tokens_and_for_what_is_made_from_the_graph() {
    let graph = wg! {
        webnn_graph "g" v2 {
            settings { allow = [unknown_op]; }
            inputs { x: f32[2]; } nodes { y: f32[2] = mish(x); } outputs { y; }
        }
    };
    assert_eq!(graph.nodes[0].op, "mish");
    webnn_wg::wg_module! {
        mod net {
            webnn_graph "g" v2 {
                settings { allow = [unknown_op]; }
                inputs { x: f32[dyn("n", 4)]; } nodes { y = mish(x); } outputs { y; }
            }
        }
    }
    assert!(net::checked().specialize(&[("n", 2)]).is_ok());
}
