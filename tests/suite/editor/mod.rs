//! Graphs in rust-analyzer, over LSP. It must be installed, so only `-- --ignored` runs this.

mod client;

use crate::common::user_crate::UserCrate;
use client::Editor;

const LAYERS: &str = "fn halve(x, by = 2) { x / by }";

const MIXER: &str = r#"
#![deny(warnings)]
fn main() {
    let graph = graphs::wg! {
        #[set(LAYERS = 6)]
        webnn_graph "mixer" v2 {
            use "layers.webnn";
            use std::nn;
            params { WIDTH = 256; HIDDEN = 4 * WIDTH; LAYERS = 12; }
            inputs {
                /// One row for each token.
                x: f32[dyn("seq", 512), WIDTH];
                enc.0/bias: f32[WIDTH];
                type: f32[];
            }
            fn dense(x, name, out = WIDTH) {
                const w: x.dtype[out, x.shape[-1]] @weights("{name}.weight");
                gemm(x, w, bTranspose = true)
            }
            fn softmax(x) { softmax(x, axis = 1) }
            nodes {
                let h = x + enc.0/bias;
                for i in 0..LAYERS {
                    let up = dense(h, "block.{i}.up", out = HIDDEN);
                    let up = up * sigmoid(up);
                    h = h + dense(up, r"block.{i + 1}.down.{i}");
                }
                y = softmax(halve(h)) * nn::silu(type);
            }
            outputs { y; }
        }
    };
    assert_eq!(graph.outputs.len(), net::outputs::mean::LEN);
}

graphs::wg_module! {
    mod other { webnn_graph "other" v1 { inputs { b: f32[]; } nodes { c = neg(b); } outputs { c; } } }
    mod filled {
        webnn_graph "filled" v2 {
            inputs { p: f32[2]; } consts { gain: f32[2]; } nodes { q = p * gain; } outputs { q; }
            let drawn = random(-1, 1);
            test "drawn" { inputs { _ = drawn; } consts { gain = drawn; } outputs { q = reference(); } }
        }
    }
    mod net {
        webnn_graph "net" v2 {
            params { N = 3; }
            inputs { a: f16[N/3, N]; }
            nodes {
                b = relu(a);
                if N > 1 { c = reduceMean(b); } else { c = b; }
            }
            outputs { mean = c; }
            for n in [3] {
                test "of {n}" { params { N = n; } inputs { a = n; } outputs { mean = n; } }
            }
        }
    }
}
"#;

/// One test, since starting the server takes most of the time.
#[test]
#[ignore = "needs rust-analyzer"]
fn a_graph_behaves_like_rust() {
    let user = UserCrate::new("in_editor");
    user.write("layers.webnn", LAYERS);
    user.write("src/main.rs", MIXER);
    // rustc would refuse the editor's items, whose constants have no values.
    user.run("cargo check -q");
    let editor = &mut Editor::open(&user.path(""), &UserCrate::target_folder());
    editor.set_text(MIXER);
    assert_eq!(editor.diagnostics(), []);
    hover(editor);
    navigation(editor);
    rename(editor);
    completion(editor);
    half_typed(editor);
    decoder(editor);
}

#[track_caller]
fn assert_hover(editor: &mut Editor, place: &str, expected: &[&str]) {
    let shown = editor.hover(place);
    assert!(expected.iter().all(|part| shown.contains(part)), "{place}: {shown}");
    assert_eq!(shown.matches("::wg::").count(), 1, "{place}: {shown}");
}

#[track_caller]
fn assert_offers(editor: &mut Editor, place: &str, present: &[&str], absent: &[&str]) {
    let offered = editor.completions(place);
    let has = |name: &&str| offered.iter().any(|one| one == name);
    assert!(present.iter().all(has) && !absent.iter().any(has), "{place}: {offered:?}");
}

/// `text` with each whole word `from` replaced.
fn with_word(text: &str, from: &str, to: &str) -> String {
    let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
    let replace = |piece: &str| match piece.strip_suffix(is_apart) == Some(from) {
        true => piece.replacen(from, to, 1),
        false => piece.to_owned(),
    };
    text.split_inclusive(is_apart).map(replace).collect()
}

fn hover(editor: &mut Editor) {
    assert_hover(editor, "let h = $0x", &["Input", "`f32[seq, 256]`", "One row for each token."]);
    assert_hover(editor, "out = $0HIDDEN", &["Parameter", "`1024`"]);
    assert_hover(editor, "0..$0LAYERS", &["`6`"]);
    assert_hover(editor, "block.{$0i}", &["`0`, `1`, `2`, `3`, ..."]);
    assert_hover(editor, "gemm($0x", &["Argument", "`f32[seq, 256]`, `f32[seq, 1024]`"]);
    assert_hover(editor, "const $0w", &["`f32[1024, 256]`, `f32[256, 1024]`"]);
    assert_hover(editor, "x + enc.0/$0bias", &["`enc.0/bias`: `f32[256]`"]);
    assert_hover(editor, "silu($0type", &["`f32[]`"]);
    assert_hover(editor, "x.$0shape", &["sizes"]);
    assert_hover(editor, "$0gemm", &["`gemm(a, b)`", "`alpha=`"]);
    assert_hover(editor, "$0bTranspose", &["default: `false`"]);
    assert_hover(editor, "$0dense(h", &["`dense(x, name, out = WIDTH)`"]);
    assert_hover(editor, "$0halve", &["`halve(x, by = 2)`", "used file"]);
    assert_hover(editor, "$0softmax(x, axis", &["`softmax(input, axis=...)`"]);
    assert_hover(editor, "mean = $0n;", &["`3`"]);
    assert_hover(editor, "relu($0a)", &["`f16[1, 3]`"]);
    assert_hover(editor, "_ = $0drawn", &["`random(-1, 1)`"]);
    assert_hover(editor, "$0reference()", &["reference engine"]);
    assert_hover(editor, "$0mean = c", &["Output", "`f16[]`"]);
}

fn navigation(editor: &mut Editor) {
    assert_eq!(editor.definitions("sigmoid($0up)").len(), 1);
    assert!(editor.definitions("sigmoid($0up)")[0].starts_with("let $0up = dense"));
    assert_eq!(editor.definitions("dense($0up"), ["let $0up = up * sigmoid(up);"]);
    assert_eq!(editor.definitions("{$0name}"), ["fn dense(x, $0name, out = WIDTH) {"]);
    assert_eq!(editor.definitions("y = $0softmax"), ["fn $0softmax(x) { softmax(x, axis = 1) }"]);
    assert_eq!(editor.definitions("x + enc.0/$0bias"), ["$0enc.0/bias: f32[WIDTH];"]);
    assert_eq!(editor.definitions("gain = $0drawn"), ["let $0drawn = random(-1, 1);"]);
    assert!(editor.definitions("$0gain = drawn")[0].contains("consts { $0gain: f32[2]; }"));
    assert_eq!(editor.definitions("reduceMean($0b)"), ["$0b = relu(a);"]);
    assert_eq!(editor.references("$0x: f32"), ["let h = $0x + enc.0/bias;"]);
    assert_eq!(editor.references("fn $0dense").len(), 2);
}

fn rename(editor: &mut Editor) {
    for (place, word) in [
        ("halve($0h)", "h"),
        ("for $0i", "i"),
        ("{$0name}", "name"),
        ("$0out = HIDDEN", "out"),
        ("$0LAYERS = 12", "LAYERS"),
        ("fn $0dense", "dense"),
        ("$0N/3", "N"),
    ] {
        assert_eq!(editor.renamed(place, "new"), Some(with_word(MIXER, word, "new")), "{place}");
    }
    let (before, net) = MIXER.split_at(MIXER.find("mod net").unwrap());
    assert_eq!(
        editor.renamed("mean = $0c", "new"),
        Some(before.to_owned() + &with_word(net, "c", "new"))
    );
    // What cannot be renamed everywhere is renamed nowhere.
    for place in ["$0gemm", "$0bTranspose", "$0halve", "$0type:", "$0enc.0/bias:", "/$0bias;"] {
        assert!(editor.renamed(place, "new").is_none_or(|text| text == MIXER), "{place}");
    }
}

fn completion(editor: &mut Editor) {
    let in_loop = ["up", "h", "i", "x", "WIDTH", "dense", "halve", "relu"];
    assert_offers(editor, "sigmoid(u$0p)", &in_loop, &["name", "graph", "main", "Some", "__"]);
    assert_offers(editor, "halve($0h)", &["h"], &["up", "i"]);
    assert_offers(editor, "gemm($0x", &["w", "name", "HIDDEN"], &["h", "y"]);
    assert_offers(editor, "relu($0a)", &["a", "N"], &["x"]);
    assert_eq!(editor.completions("softmax(x, a$0xis"), ["axis", "label", "metadata"]);
    assert_offers(editor, "nn::si$0lu", &["silu", "linear"], &["relu"]);
    assert_hover(editor, "nn::si$0lu", &["nn::silu(x)"]);
    assert_eq!(editor.completions("x.$0dtype"), ["dtype", "shape"]);
}

fn half_typed(editor: &mut Editor) {
    let whole = "let up = up * sigmoid(up);";
    for (typed, offered) in [
        ("let up = $0", "up"),
        ("let up = up * $0;", "sigmoid"),
        ("let up = sig$0", "sigmoid"),
        ("let up = layerNormaliz$0(up);", "layerNormalization"),
        ("$0", "h"),
        ("h = h + leakyRelu(up, $0)", "alpha"),
        ("h = reduceSum(h + , axes = [i], keep$0);", "keepDimensions"),
        ("h = transpose(up, permutation = [i, $0]);", "WIDTH"),
        ("let up = dense(h, name = \"{i}\", $0) +;", "out"),
        ("let k: f32[$0] = ;", "HIDDEN"),
        ("if i > $0 { h = h }", "LAYERS"),
        ("for j in 0..$0", "LAYERS"),
    ] {
        let text = MIXER.replace(whole, &format!("/*here*/ {}", typed.replace("$0", "")));
        editor.set_text(&text);
        assert_offers(editor, &format!("/*here*/ {typed}"), &[offered], &[]);
        assert_hover(editor, "let $0up = dense", &["`f32[seq, 1024]`"]);
        for (place, word) in [("let $0h", "h"), ("for $0i", "i")] {
            assert_eq!(
                editor.renamed(place, "new"),
                Some(with_word(&text, word, "new")),
                "{typed}"
            );
        }
    }
    editor.set_text(&MIXER.replace("sigmoid(up)", "x"));
    let [(line, message)] = &editor.diagnostics()[..] else { panic!("one error") };
    assert!(
        line.starts_with("let up = $0up") && message.contains("f32[seq, 1024]"),
        "{line}: {message}"
    );
    assert_hover(editor, "let up = $0up * x", &["`f32[seq, 1024]`"]);
}

fn decoder(editor: &mut Editor) {
    let model = include_str!("../../../examples/models/smollm2.webnn");
    let text = format!("fn main() {{ drop(graphs::wg! {{\n{model}}}); }}");
    editor.set_text(&text);
    assert_eq!(editor.diagnostics(), []);
    assert_hover(editor, "project($0gate", &["`f32[1, seq, 1536]`"]);
    assert_hover(editor, "$0cumulativeSum", &["`cumulativeSum(input, axis=...)`"]);
    let renamed = editor.renamed("let $0h = nn::embedding", "state");
    assert_eq!(renamed, Some(with_word(&text, "h", "state")));
    assert_offers(editor, "axis = 1, ex$0clusive", &["exclusive", "reversed"], &["h", "relu"]);
}
