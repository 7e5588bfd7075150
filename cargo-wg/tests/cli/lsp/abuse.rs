//! No text and no message ends the server.

use std::fs;
use std::time::Instant;

use serde_json::json;

use super::client::{Editor, position};
use super::{NET, editor};

/// With `closes`, the editor keeps each open bracket closed, as most do.
fn type_in(editor: &mut Editor, file: &str, closes: bool) {
    let (whole, mut closers) = (editor.text(file), String::new());
    editor.open(file);
    editor.splice(file, 0..whole.len(), "");
    for (at, c) in whole.char_indices() {
        let before = closers.len();
        match "([{".find(c).filter(|_| closes) {
            Some(kind) => closers.insert_str(0, &")]}"[kind..=kind]),
            None => closers = closers.strip_prefix(c).unwrap_or(&closers).to_owned(),
        }
        editor.splice(file, at..at + before, &format!("{c}{closers}"));
        let mut params = editor.document(file);
        params["position"] = position(&whole, at + c.len_utf8());
        for method in ["hover", "completion", "signatureHelp", "definition"] {
            editor.ask(&format!("textDocument/{method}"), params.clone());
        }
        if c == '\n' {
            ["inlayHint", "codeAction", "formatting"]
                .iter()
                .for_each(|it| _ = editor.over(it, file));
        }
    }
    assert_eq!(editor.faults(file), [""; 0], "{file}");
}

#[test]
fn a_graph_and_its_functions_are_typed_in() {
    let mut editor = editor();
    type_in(&mut editor, "net.webnn", true);
    type_in(&mut editor, "lib.webnn", false);
}

#[test]
#[ignore = "takes minutes unless it is optimized"]
fn each_example_model_is_typed_in() {
    let paths = fs::read_dir("../examples/models").unwrap().map(|entry| entry.unwrap().path());
    let paths =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "webnn")));
    let texts = Vec::from_iter(paths.iter().map(|path| fs::read_to_string(path).unwrap()));
    let names = paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap());
    let files = Vec::from_iter(names.zip(texts.iter().map(String::as_str)));
    assert!(files.len() > 5);
    let type_all = |closes| {
        for (file, _) in &files {
            let start = Instant::now();
            type_in(&mut Editor::with(&files, &json!({})), file, closes);
            println!("{file}: {:.0?}", start.elapsed());
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| type_all(false));
        type_all(true);
    });
}

#[test]
fn malformed_messages_and_positions_are_survived() {
    let mut editor = editor();
    for bytes in [
        &b"Content-Length: 5\r\n\r\n{\"a\":"[..],
        b"Content-Length: 2\r\n\r\n\xff\xfe",
        b"Content-Length: 99999999999999\r\n\r\n",
        b"Content-Length: 1\r\n\r\n[1, 2]",
        b"nonsense\r\n\r\n",
    ] {
        editor.send(bytes);
    }
    editor.tell("textDocument/didChange", json!(7));
    let code = |response: lsp_server::Response| response.error.unwrap().code;
    assert_eq!(code(editor.try_ask("textDocument/hover", json!({}))), -32602);
    assert_eq!(code(editor.try_ask("coffee", json!({}))), -32601);
    for (file, line, character) in [
        ("net.webnn", u32::MAX, 0),
        ("net.webnn", 0, u32::MAX),
        ("net.webnn", 0, 16),
        ("closed.webnn", 0, 0),
    ] {
        let mut params = editor.document(file);
        params["position"] = json!({"line": line, "character": character});
        params["context"] =
            json!({"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false});
        for method in ["hover", "completion", "signatureHelp", "definition", "references"] {
            editor.ask(&format!("textDocument/{method}"), params.clone());
        }
    }
    editor.ask("shutdown", json!(null));
    editor.tell("exit", json!(null));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_used_file_vanishes_or_is_none() {
    let mut editor = editor();
    fs::remove_file(editor.folder.path().join("lib.webnn")).unwrap();
    assert!(editor.at("definition", "net.webnn", "$0halve(z)").is_null());
    editor.tell("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(editor.faults("net.webnn")[0], "unreadable_file \"lib.webnn\"");
    editor.replace("net.webnn", "lib.webnn", "/dev/stdin");
    assert_eq!(editor.faults("net.webnn")[0], "unreadable_file \"/dev/stdin\"");
}

#[test]
fn a_newer_edit_ends_a_check() {
    let mut editor = editor();
    let endless =
        NET.replace("let name", "for i in 0..9999 { for j in 0..9999 { let k = i; } } let name");
    (0..20).for_each(|_| editor.splice("net.webnn", 0..editor.texts["net.webnn"].len(), &endless));
    editor.splice("net.webnn", 0..endless.len(), NET);
    assert_eq!(editor.faults("net.webnn"), [""; 0]);
    assert!(editor.checks < 20);
}
