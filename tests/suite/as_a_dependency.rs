//! The crate, built by cargo and read by other tools as a user's would be.
//!
//! These need git, clippy, Graphviz and rust-analyzer, so only `-- --ignored` runs them.

use std::fs;

use crate::common;
use crate::common::user_crate::{SAME, UserCrate};
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use webnn_wg::{Options, check_file};

#[test]
#[ignore = "builds a crate"]
fn models_compile_in_every_form_without_a_warning() {
    let user = UserCrate::new("models");
    let mut body = String::new();
    for (path, _) in
        common::models().iter().filter(|(_, expected)| expected["verdict"] != "invalid")
    {
        let printed =
            serde_json::to_string(check_file(path, &Options::new()).unwrap().graph()).unwrap();
        let json = fs::read_to_string(path.with_extension("json")).unwrap_or(printed);
        let file = path.with_extension("json").file_name().unwrap().to_str().unwrap().to_owned();
        user.write(&file, json);
        let text = fs::read_to_string(path).unwrap();
        let tokens = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#'))).join("\n");
        let mut forms = vec![
            format!("wg! {{ #[allow(unused)] {tokens} }}"),
            format!("wg!(#[allow(unused)] r##\"{text}\"##)"),
            format!("include_wg!({path:?})"),
            format!("include_wg!({file:?})"),
        ];
        let manifest = path.with_extension("manifest.json");
        forms.extend(
            manifest.exists().then(|| format!("include_wg!({path:?}, weights = {manifest:?})")),
        );
        for form in forms {
            body += &format!("same(reexported::{form}, include_str!(\"../{file}\"));\n");
        }
    }
    let reexport = "mod reexported { pub use graphs::{include_wg, wg}; }";
    user.write(
        "src/main.rs",
        format!("#![deny(warnings)]\n{reexport}{SAME} fn main() {{ {body} }}"),
    );
    user.run("cargo run -q");
}

#[test]
#[ignore = "builds a crate"]
fn editing_a_graph_or_its_weights_rebuilds() {
    let user = UserCrate::new("rebuilds");
    let text = include_str!("../../examples/models/tiny.webnn");
    let manifest = r#"{"tensors": {
        "fc.weight": {"dataType": "float32", "shape": [4, 2], "byteOffset": 0, "byteLength": 32},
        "fc.bias": {"dataType": "float32", "shape": [2], "byteOffset": 32, "byteLength": 8}}}"#;
    user.write("m.webnn", text);
    user.write("m.manifest.json", manifest);
    let call = r#"graphs::include_wg!("m.webnn", weights = "m.manifest.json")"#;
    user.write("src/main.rs", format!("fn main() {{ print!(\"{{:?}}\", {call}.name); }}"));
    assert_eq!(user.run("cargo run -q"), "Some(\"tiny\")");
    user.write("m.webnn", text.replace("\"tiny\"", "\"edited\""));
    assert_eq!(user.run("cargo run -q"), "Some(\"edited\")");
    user.write("m.manifest.json", manifest.replace("[4, 2]", "[2, 4]"));
    let refusal = user.attempt("cargo run -q").text;
    assert!(
        refusal.contains("`w` is f32[4, 2], but `fc.weight` in `m.manifest.json` is f32[2, 4]"),
        "{refusal}"
    );
}

#[test]
#[ignore = "builds a crate"]
fn changing_a_variable_a_shard_or_a_target_rebuilds() {
    let user = UserCrate::new("tracked");
    let text = "webnn_graph \"a\" v1 { consts { second: u8[2]; } nodes { y = identity(second); } outputs { y; } }";
    user.write("a.webnn", text);
    user.write("b.webnn", text.replace("\"a\"", "\"b\""));
    let limits = include_str!("../forms/only_relu.json").replace("float32", "uint8");
    user.write("limits.json", limits.replace("relu", "identity"));
    for path in common::files_in("tests/forms/sharded".as_ref(), "") {
        user.write(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
    let main = r#"fn main() {
        let graph = graphs::include_wg!(concat!(env!("MODEL"), ".webnn"), target = "limits.json",
            weights = "model.safetensors.index.json", embed);
        print!("{} {:?}", graph.name.unwrap(), graph.consts["second"].init);
    }"#;
    user.write("src/main.rs", main);
    assert_eq!(user.run("MODEL=a cargo run -q"), "a InlineBytes { bytes: [2, 2] }");
    assert_eq!(user.run("MODEL=b cargo run -q"), "b InlineBytes { bytes: [2, 2] }");
    let mut shard = fs::read(user.path("2.safetensors")).unwrap();
    *shard.last_mut().unwrap() = 9;
    user.write("2.safetensors", shard);
    assert_eq!(user.run("MODEL=b cargo run -q"), "b InlineBytes { bytes: [2, 9] }");
    for (file, contents, code) in [
        ("limits.json", limits.as_str(), "[unsupported]"),
        ("1.safetensors", "", "[invalid_weights]"),
        ("model.safetensors.index.json", r#"{"weight_map": {}}"#, "[missing_weight]"),
    ] {
        let before = fs::read(user.path(file)).unwrap();
        user.write(file, contents);
        let shown = user.attempt("MODEL=b cargo run -q").text;
        assert!(shown.contains(code), "{file}: {shown}");
        user.write(file, before);
        user.run("MODEL=b cargo run -q");
    }

    // Another build system may call rustc from any folder, and give a relative one.
    let script = r#"folder=${PWD##*/}; cd ..; deps=$CARGO_TARGET_DIR/debug/deps
        MODEL=a CARGO_MANIFEST_DIR=$folder rustc --edition 2021 $folder/src/main.rs --emit metadata \
        --out-dir $folder -L $deps --extern graphs=$(ls -t $deps/libwebnn_wg-*.rlib | head -1)"#;
    user.run(script);
}

#[test]
#[ignore = "builds a crate"]
fn tests_run_by_name_and_follow_their_files() {
    let user = UserCrate::new("tested");
    let stored = |last: u8| {
        let bytes = [1, 2, 3, last];
        let y = TensorView::new(Dtype::U8, vec![2, 2], &bytes).unwrap();
        safetensors::serialize([("y", y)], None).unwrap()
    };
    user.write("case.safetensors", stored(4));
    user.write("layers.webnn", "fn copy(x) { identity(x) }");
    let main = r#"#![deny(warnings, clippy::pedantic)]
        #[cfg(test)]
        #[allow(clippy::unnecessary_wraps)]
        fn echo(_: &graphs::GraphJson, inputs: &graphs::Tensors) -> Result<graphs::Tensors, ()> {
            Ok([("y".to_owned(), inputs["x"].clone())].into())
        }
        graphs::wg_module! {
            #[runner(self::echo)]
            mod net { webnn_graph "net" v2 {
                use "layers.webnn";
                inputs { x: u8[dyn("n", 8), 2]; } nodes { y = copy(x); } outputs { y; }
                test "from a file" @tensors("case.safetensors") { inputs { x = 1..5; } }
                test "written out" { inputs { x = [[7, 8]]; } outputs { y = [7, 8]; } }
            } }
        }
        fn main() { print!("{}", net::graph().nodes[0].op); }"#;
    user.write("src/main.rs", main);
    assert_eq!(user.run("cargo clippy -q --all-targets && cargo run -q"), "identity");
    let holds_a_case = "grep -c 'written out' \"$CARGO_TARGET_DIR/debug/tested\"";
    assert_eq!(user.attempt(holds_a_case).text, "0\n");
    assert!(user.run("cargo test -q written_out").contains("1 passed; 0 failed"));

    user.write("case.safetensors", stored(9));
    assert!(user.attempt("cargo check -q").text.contains("[wrong_expectation]"));
    user.write("src/main.rs", main.replace("#[runner", "#[allow(wrong_expectation)] #[runner"));
    let shown = user.attempt("cargo test -q").text;
    let parts = ["1 passed; 1 failed", "net::from_a_file", "src/main.rs:12:", "[1, 1]", " 4", " 9"];
    assert!(parts.iter().all(|part| shown.contains(part)), "{shown}");
    user.write("layers.webnn", "fn copy(x) { max(x, x) }");
    assert_eq!(user.run("cargo run -q"), "max");
}

#[test]
#[ignore = "builds a crate"]
fn printed_graphs_compile_as_tokens_and_draw() {
    let user = UserCrate::new("printed");
    let mut random = fastrand::Rng::with_seed(9);
    let mut graphs =
        Vec::from_iter((0..300).map(|_| common::random::graph(&mut random).check().unwrap()));
    // From each model, what lies between the first softmax's distant sources and its user.
    for model in
        common::models().iter().filter_map(|(path, _)| check_file(path, &Options::new()).ok())
    {
        let nodes = &model.graph().nodes;
        if let Some(softmax) = nodes.iter().position(|node| node.op == "softmax") {
            let [near, far] = [6, 7].map(|depth| model.predecessors(softmax, Some(depth)).unwrap());
            let from = Vec::from_iter(
                far.iter().filter(|n| !near.contains(n)).map(|&n| nodes[n].id.as_str()),
            );
            let end = &nodes[model.successors(softmax, Some(1)).unwrap()[0]].id;
            let cut = model.subgraph(&from, &[end]).unwrap();
            let shape_in =
                |checked: &webnn_wg::Checked, name| checked.type_of(name).unwrap().max_shape();
            assert!(
                cut.graph()
                    .nodes
                    .iter()
                    .all(|node| shape_in(&cut, &node.id) == shape_in(&model, &node.id))
            );
            graphs.push(cut);
        }
    }
    let mut body = String::new();
    for checked in &graphs {
        let (text, json) = (
            checked.graph().to_wg_text().unwrap(),
            serde_json::to_string(checked.graph()).unwrap(),
        );
        body += &format!("same(graphs::wg! {{ {text} }}, {json:?});\n");
    }
    user.write("src/main.rs", format!("#![deny(warnings)]{SAME} fn main() {{ {body} }}"));
    user.run("cargo run -q");
    user.write("all.dot", String::from_iter(graphs.iter().map(webnn_wg::Checked::to_dot)));
    assert_eq!(user.run("dot -Tsvg all.dot > all.svg"), "");
}

#[test]
#[ignore = "builds a crate"]
fn generated_code_is_silent_and_documented() {
    let user = UserCrate::new("silent");
    let graph = r#"webnn_graph "</code>`[x]" v2 {
        params { N = 100_000; Small = -1e-3; TEXT = "`*/"; T = f16; }
        inputs { "<b>`\n```": f32[dyn("n", 100000), 3]; Ids: i64[]; }
        nodes { y = relu("<b>`\n```"); [a, b] = split(y, splits = 2); } outputs { y; z = Ids; a; b; }
    }"#;
    user.write("g.webnn", graph);
    let kept = r#"webnn_graph "k" v2 { inputs { "`<b>": f16[2] @state(y); } nodes { y = relu("`<b>"); } outputs { y; } }"#;
    user.write("kept.webnn", kept);
    let code = format!(
        "//! Docs.\n#![deny(warnings, missing_docs, clippy::pedantic, clippy::nursery)]\n\
         graphs::wg_module! {{ pub mod net = \"g.webnn\", model, allow(passthrough_output); pub mod kept = \"kept.webnn\", model; }}\n\
         /// Docs.\n#[must_use] pub fn inline() -> graphs::GraphJson {{ graphs::wg!(#[allow(passthrough_output)] {graph}) }}"
    );
    user.write("src/lib.rs", code);
    assert_eq!(user.run("cargo clippy -q --lib && cargo doc -q --lib --no-deps && cargo test -q --doc >/dev/null"), "");
    let port = user.run("cat \"$CARGO_TARGET_DIR/doc/silent/net/outputs/y/index.html\"");
    assert!(port.contains("constant.MAX_SHAPE.html") && !port.contains("part_"), "{port}");
    let page = user.run("cat \"$CARGO_TARGET_DIR/doc/silent/net/index.html\"");
    assert!(
        page.contains("<code>f32[n, 3]</code>")
            && page.contains("<code>n is even</code>")
            && page.contains("&lt;b&gt;")
            && !page.contains("<b>"),
        "{page}"
    );
}

#[test]
#[ignore = "builds a crate"]
fn an_error_reads_the_same_in_every_edition_and_without_a_prelude() {
    let user = UserCrate::new("editions");
    let manifest = fs::read_to_string(user.path("Cargo.toml")).unwrap();
    let graph =
        "webnn_graph \"g\" v1 { inputs { x: f32[]; } nodes { y = rleu(x); } outputs { y; } }";
    let main = format!(
        "#![no_implicit_prelude] extern crate graphs; mod core {{}} fn main() {{ ::graphs::wg!({graph}); }}"
    );
    user.write("src/main.rs", main);
    for edition in ["2015", "2018", "2024"] {
        user.write("Cargo.toml", manifest.replace("2021", edition));
        let shown = user.attempt("cargo check -q").text;
        assert!(
            shown.contains("unknown operator `rleu`") && shown.contains("1 previous error"),
            "{shown}"
        );
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn rust_analyzer_shows_true_errors_and_no_false_ones() {
    let user = UserCrate::new("edited");
    user.run("echo 'pollster = \"0.4\"' >>Cargo.toml && cargo check -q");
    for path in common::files_in("examples/models".as_ref(), "") {
        user.write(path.to_str().unwrap(), fs::read(&path).unwrap());
    }
    for path in common::files_in("examples".as_ref(), ".rs") {
        user.write(
            path.to_str().unwrap(),
            fs::read_to_string(&path).unwrap().replace("webnn_wg", "graphs"),
        );
    }
    let diagnose = "\"${RUST_ANALYZER:-rust-analyzer}\" diagnostics .";
    let clean = user.run(diagnose);
    assert!(clean.contains("quickstart.rs") && !clean.contains("Error"), "{clean}");

    let quickstart = fs::read_to_string(user.path("examples/quickstart.rs")).unwrap();
    user.write("examples/quickstart.rs", quickstart.replace("x: f32[1, 3]", "x: f32[1, 4]"));
    let planted = user.attempt(diagnose);
    let errors = Vec::from_iter(planted.text.lines().filter(|line| line.contains(": Error")));
    assert!(!planted.succeeded && errors.len() == 1, "{}", planted.text);
    assert!(errors[0].contains("`x` is f32[1, 4] but `w` is f32[3, 2]"), "{errors:?}");
}
