//! Each request of `cargo wg lsp`.

mod abuse;
mod client;

use std::fs;

use serde_json::{Value, json};

use self::client::Editor;

const NET: &str = r#"webnn_graph "né😀" v2 {
  settings { weights = "tiny.safetensors"; }
  use std::nn;
  use "lib.webnn";
  params { N = 4; }
  inputs {
    /// One row.
    x: f32[1, N]; "😀": f32[]; z: f32[1, 2];
  }
  consts { w: f32[4, 2] @weights("fc.weight"); }
  fn scale(t) { scale(t, by = 3) }
  nodes {
    let name = "fc";
    const b: f32[2] @weights("{name}.bias");
    let h = x * "😀"; h = matmul(h, w) + b;
    y = nn::softmax(scale(h) + halve(z));
  }
  outputs { y; }
  test "even" { inputs { _ = 0; } consts { _ = 0; } outputs { y = [[0.5, 0.5]]; } }
  test "stored" { inputs { _ = 0; } outputs { y = 0.5; } }
}
"#;

const LIB: &str = "\u{feff}/// Makes it larger.\r\nfn scale(t, by = 2) { let u = t * by; u }\r\nfn halve(t) { reshape(scale(t, by = 0.5), newShape = [2]) }\r\n";

fn editor() -> Editor {
    let mut editor = Editor::with(&[("net.webnn", NET), ("lib.webnn", LIB)], &json!({}));
    let weights = editor.folder.path().join("tiny.safetensors");
    fs::copy("../examples/models/tiny.safetensors", weights).unwrap();
    editor.open("net.webnn");
    assert_eq!(editor.faults("net.webnn"), [""; 0]);
    editor
}

fn strings(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_error_comes_and_goes_and_shows_at_the_call() {
    let mut editor = editor();
    editor.replace("net.webnn", "matmul(h, w)", "matmul(w, h)");
    assert_eq!(editor.faults("net.webnn"), ["shape_mismatch matmul(w, h)"]);
    assert!(editor.diagnostics("net.webnn")[0]["message"].as_str().unwrap().contains("\nhelp: "));
    editor.replace("net.webnn", "matmul(w, h)", "matmul(h, w)");
    editor.replace("net.webnn", "halve(z)", "halve(x)");
    assert_eq!(editor.faults("net.webnn"), ["shape_mismatch halve(x)"]);
    let related = &editor.diagnostics("lib.webnn")[0]["relatedInformation"];
    assert_eq!(strings(related, "message"), ["`halve(t = f32[1, 4])` is called here"]);

    editor.open("lib.webnn");
    editor.replace("lib.webnn", "[2]", "[4]");
    assert_eq!(editor.faults("lib.webnn"), [""; 0]);
    editor.replace("lib.webnn", "t * by;", "t * ;");
    assert_eq!(editor.faults("lib.webnn"), ["syntax ;"]);
    assert_eq!(editor.faults("net.webnn"), ["syntax \"lib.webnn\""]);
    editor.tell("textDocument/didClose", editor.document("lib.webnn"));
    editor.replace("net.webnn", "halve(x)", "nn::glu(x, 7)");
    assert_eq!(editor.faults("lib.webnn"), [""; 0]);
    assert!(editor.faults("net.webnn")[0].contains(" nn::glu"));
}

#[test]
fn a_missing_checkpoint_is_only_a_warning() {
    for net in [NET, &NET.replace("y = 0.5;", "y = reference();")] {
        let found = Editor::of(&[("net.webnn", net), ("lib.webnn", LIB)]).diagnostics("net.webnn");
        assert_eq!(Vec::from_iter(found.iter().map(|it| &it["severity"])), [2]);
    }
}

#[test]
fn hints_are_the_types_and_a_used_file_has_its_callers() {
    let mut editor = editor();
    let hints = editor.over("inlayHint", "net.webnn");
    assert_eq!(strings(&hints, "label"), [": f32[1, 4]", ": f32[1, 2]", ": f32[1, 2]"]);
    assert_eq!(hints[1]["position"], editor.place("net.webnn", "h$0 = matmul")["position"]);
    editor.open("lib.webnn");
    editor.replace("net.webnn", "z: f32[1, 2]", "z: f32[2]");
    editor.replace("net.webnn", "outputs { y; }", "outputs { y; ");
    assert_eq!(strings(&editor.over("inlayHint", "lib.webnn"), "label").len(), 1);
    editor.replace("net.webnn", "outputs { y; ", "outputs { y; }");
    assert_eq!(strings(&editor.over("inlayHint", "lib.webnn"), "label"), [": f32[1, 2] | f32[2]"]);
}

#[test]
fn hover() {
    let mut editor = editor();
    for (place, expected) in [
        ("h = $0x", "`f32[1, 4]`\n\nOne row."),
        ("[1, $0N]", "`4`"),
        ("(h, $0w)", "`fc.weight` is stored as `f32[4, 2]`"),
        ("\"fc.we$0ight\"", "`fc.weight` is stored as `f32[4, 2]`"),
        ("}.bi$0as", "`fc.bias` is stored as `f32[2]`"),
        ("\"f$0c\";", "`fc.bias` is stored"),
        ("{na$0me}", "`\"fc\"`"),
        ("{ sc$0ale(t, by", "Makes it larger."),
        ("nn::soft$0max", "`nn::softmax("),
        ("mat$0mul", "`matmul("),
        ("te$0st \"even", "The reference ran this test."),
        ("\"sto$0red", "did not run this test"),
    ] {
        let shown = editor.at("hover", "net.webnn", place)["contents"]["value"].take();
        assert!(shown.as_str().is_some_and(|it| it.contains(expected)), "{place}: {shown}");
    }
}

#[test]
fn definitions_and_references_cross_files() {
    let mut editor = editor();
    let wrapped = editor.at("definition", "net.webnn", "{ sc$0ale(t, by");
    assert_eq!(wrapped["uri"], editor.url("lib.webnn"));
    assert_eq!(wrapped["range"]["start"], json!({"line": 1, "character": 3}));
    assert_eq!(editor.at("definition", "net.webnn", "use \"l$0ib")["uri"], editor.url("lib.webnn"));
    let hole = editor.at("definition", "net.webnn", "{na$0me}");
    assert_eq!(hole["range"]["start"], editor.place("net.webnn", "let $0name")["position"]);
    assert_eq!(editor.at("references", "net.webnn", "$0by = 3").as_array().unwrap().len(), 4);

    let layer = editor.at("definition", "net.webnn", "nn::soft$0max");
    let path =
        lsp_types::Url::parse(layer["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
    let line = layer["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert!(
        fs::read_to_string(&path).unwrap().lines().nth(line).unwrap().starts_with("fn softmax(")
    );
    assert!(fs::metadata(&path).unwrap().permissions().readonly());
    editor.open(path.to_str().unwrap());
    assert_eq!(editor.faults(path.to_str().unwrap()), [""; 0]);
}

#[test]
fn a_rename_takes_every_use_and_no_other_name() {
    let mut editor = editor();
    editor.open("lib.webnn");
    let mut rename = |file, place, name| {
        let mut params = editor.place(file, place);
        params["newName"] = json!(name);
        let response = editor.try_ask("textDocument/rename", params);
        response.result.inspect(|edit| editor.apply(edit)).is_some()
    };
    for (place, name) in [
        ("let $0name", "x"),
        ("let $0h", "w"),
        ("let $0h", "a b"),
        ("$0matmul", "m"),
        ("nn::$0softmax", "s"),
        ("$0z:", "x"),
    ] {
        assert!(!rename("net.webnn", place, name), "{place} {name}");
    }
    assert!(rename("lib.webnn", "fn $0scale", "grow") && rename("net.webnn", "$0by = 3", "factor"));
    assert!(rename("net.webnn", "{$0name}", "path") && rename("net.webnn", "$0z:", "in:1"));
    let net = NET.replace("scale(t, by", "grow(t, factor").replace("name", "path");
    assert_eq!(
        editor.texts["net.webnn"],
        net.replace("z:", "\"in:1\":").replace("(z)", "(\"in:1\")")
    );
    assert_eq!(editor.texts["lib.webnn"], LIB.replace("scale", "grow").replace("by", "factor"));
    assert_eq!(editor.faults("net.webnn"), [""; 0]);
}

#[test]
fn completion_and_signatures() {
    let mut editor = editor();
    editor.replace("net.webnn", "  y = nn", "  q = gemm(h, w, alpha = ; y = nn");
    for (place, present, absent) in [
        ("(h, $0w) + b", &["name", "x", "relu", "halve", "nn"][..], "label"),
        ("nn::$0softmax", &["linear", "softmax"], "relu"),
        ("gemm(h, w, $0", &["alpha", "bTranspose"], "x"),
        ("scale(t, $0by", &["by", "t"], "h"),
        ("\"fc.$0weight", &["fc.bias", "fc.weight"], "relu"),
        ("{name}.$0bias", &[".bias", ".weight"], "fc.bias"),
        ("{$0name}", &["name"], "fc.bias"),
    ] {
        let offered = strings(&editor.at("completion", "net.webnn", place)["items"], "label");
        let has = |name: &str| offered.iter().any(|it| it == name);
        assert!(present.iter().all(|name| has(name)) && !has(absent), "{place}: {offered:?}");
    }
    for (place, argument) in
        [("alpha = $0", "alpha"), ("matmul(h, $0w", "b"), ("nn::softmax($0", "x")]
    {
        let help = editor.at("signatureHelp", "net.webnn", place);
        let signature = &help["signatures"][0];
        let ends =
            &signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
        let [start, end] = [0, 1].map(|at| ends[at].as_u64().unwrap() as usize);
        assert_eq!(&signature["label"].as_str().unwrap()[start..end], argument);
    }
}

#[test]
fn a_records_fields_are_names_too() {
    let net = r#"webnn_graph "g" v2 {
      use "lib.webnn";
      params { C = config(); D = {rows: 3}; }
      inputs { x: f32[C.rows, C.inner.width, D.rows, config().inner.width]; }
      nodes { y = relu(x, metadata = {width: 1}); }
      outputs { y; }
    }"#;
    let lib = "fn config() { {rows: 2, inner: {width: 384}} }";
    let mut editor = Editor::of(&[("net.webnn", net), ("lib.webnn", lib)]);
    editor.open("lib.webnn");
    assert_eq!(editor.at("hover", "net.webnn", "C.inner.wi$0dth")["contents"]["value"], "`384`");
    let key = editor.at("definition", "net.webnn", ").inner.wi$0dth");
    assert_eq!(key["range"]["start"], editor.place("lib.webnn", "$0width")["position"]);
    assert!(editor.at("definition", "net.webnn", "D.ro$0ws").is_null());
    let offered = strings(&editor.at("completion", "net.webnn", "C.$0rows")["items"], "label");
    assert_eq!(offered, ["shape", "dtype", "width", "rows", "inner"]);

    let mut rename = |file, place| {
        let mut params = editor.place(file, place);
        params["newName"] = json!("size");
        let response = editor.try_ask("textDocument/rename", params);
        response.result.inspect(|edit| editor.apply(edit)).is_some()
    };
    assert!(!rename("net.webnn", "D.$0rows") && !rename("lib.webnn", "$0rows"));
    assert!(rename("lib.webnn", "$0width"));
    assert_eq!(editor.texts["net.webnn"], net.replace(".width", ".size"));
    assert_eq!(editor.texts["lib.webnn"], lib.replace("width", "size"));
}

#[test]
fn each_fix_gives_the_text_back() {
    let mut editor = editor();
    for (right, wrong) in [
        ("matmul(h", "matmull(h"),
        ("nn::softmax", "nn::sofmax"),
        ("halve(z)", "halv(z)"),
        ("{name}", "{nane}"),
        ("fc.weight", "fc.wieght"),
        ("}.bias", "}.bais"),
        ("weights = ", "wieghts = "),
        ("  consts {", "  const5 {"),
        ("f32[4, 2]", "F32[4, 2]"),
        ("[[0.5, 0.5]]", "[[0.25, 0.5]]"),
    ] {
        editor.replace("net.webnn", right, wrong);
        let actions = editor.over("codeAction", "net.webnn");
        assert!(actions[0].is_object(), "{wrong}: {:?}", editor.diagnostics("net.webnn"));
        editor.apply(&actions[0]["edit"]);
        assert_eq!(editor.texts["net.webnn"], NET);
    }
}

#[test]
fn formatting_colours_and_symbols() {
    let mut editor =
        Editor::of(&[("a.webnn", "webnn_graph \"😀\n\" v2 {\nfn f(x){x}\ninputs{x:f32[];}\n}")]);
    let tokens = editor.over("semanticTokens/full", "a.webnn")["data"].take();
    assert_eq!(
        tokens.as_array().unwrap()[..20],
        [0, 0, 11, 0, 0, 0, 12, 3, 6, 0, 1, 0, 1, 6, 0, 0, 2, 2, 0, 0]
    );
    let symbols = editor.over("documentSymbol", "a.webnn");
    assert_eq!(
        (strings(&symbols, "name"), strings(&symbols[1]["children"], "name")),
        (vec!["f".into(), "inputs".into()], vec!["x".into()])
    );
    let edits = editor.over("formatting", "a.webnn");
    editor.apply_edits("a.webnn", &edits);
    assert!(editor.texts["a.webnn"].ends_with("  fn f(x) { x }\n  inputs { x: f32[]; }\n}\n"));
}

#[test]
fn columns_count_as_the_client_asks() {
    for (encoding, column) in [("utf-8", 21), ("utf-16", 19), ("utf-32", 18), ("ebcdic", 19)] {
        let capabilities = json!({"general": {"positionEncodings": [encoding]}});
        let mut editor =
            Editor::with(&[("a.webnn", "fn f() { let _=\"😀\"oops; }")], &capabilities);
        editor.open("a.webnn");
        assert_eq!(editor.diagnostics("a.webnn")[0]["range"]["start"]["character"], column);
    }
}
