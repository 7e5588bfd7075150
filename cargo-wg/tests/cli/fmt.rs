//! `fmt`, as a user runs it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common;
use crate::common::{command, wg};
use serde_json::Value;
use wg_core::format::format_file;
use wg_core::{Options, TokenClass, check_file, check_with, tokenize};

const UNTIDY: &str = "webnn_graph \"g\" v1{inputs{x:f32[2];}nodes{y=relu(x);}outputs{y;}}";
const TIDY: &str =
    "webnn_graph \"g\" v1 { inputs { x: f32[2]; } nodes { y = relu(x); } outputs { y; } }";
const BROKEN: &str = "webnn_graph \"g\" v1{\ninputs{x f32[2];}}";

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn comments(text: &str) -> Vec<&str> {
    let comments = tokenize(text).into_iter().filter(|token| token.class() == TokenClass::Comment);
    comments.map(|token| text[token.range()].trim_end()).collect()
}

/// Also asserts what holds for any text.
fn formatted(text: &str) -> String {
    let new = format_file(text, "g").unwrap_or_else(|errors| panic!("{errors}\n{text}"));
    assert_eq!(format_file(&new, "g").unwrap(), new, "{text}");
    assert_eq!(comments(&new), comments(text));
    new
}

/// Formats a file with this name.
fn in_file(name: &str, text: &str) -> (common::Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    (wg(&["fmt", path.to_str().unwrap()], ""), fs::read_to_string(path).unwrap())
}

/// `UPDATE_SAMPLES=1` rewrites the formatted ones.
#[test]
fn the_samples_come_out_as_recorded() {
    for name in ["graph.webnn", "macros.rs"] {
        let path = |kind: &str| root().join(format!("cargo-wg/tests/samples/{name}.{kind}"));
        let (run, new) = in_file(name, &fs::read_to_string(path("before")).unwrap());
        assert_eq!((run.code, &*run.err), (0, ""));
        if std::env::var_os("UPDATE_SAMPLES").is_some() {
            fs::write(path("after"), &new).unwrap();
        }
        assert_eq!(new, fs::read_to_string(path("after")).unwrap());
        assert_eq!(in_file(name, &new).1, new);
        // As Windows saves it.
        let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let before = fs::read_to_string(path("before")).unwrap();
        assert_eq!(in_file(name, &windows(&before)).1, windows(&new));
    }
}

/// The files with this ending in `committed`, and at the paths that the variable lists.
fn files(committed: &[&str], variable: &str, ending: &str) -> Vec<PathBuf> {
    let listed = std::env::var_os(variable).map(|all| Vec::from_iter(std::env::split_paths(&all)));
    let paths = committed.iter().map(|path| root().join(path)).chain(listed.into_iter().flatten());
    let entries = paths.flat_map(|path| walkdir::WalkDir::new(path).max_depth(1));
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == ending)).collect()
}

/// The same text with `space` for each run of white space.
fn respaced(text: &str, space: &str) -> String {
    let (mut out, mut end) = (String::new(), 0);
    let respace = |code: &str| {
        let marked = format!("<{code}>");
        let joined = Vec::from_iter(marked.split_ascii_whitespace()).join(space);
        joined[1..joined.len() - 1].to_owned()
    };
    for token in tokenize(text) {
        let ending = if token.class() == TokenClass::Comment { "\n" } else { "" };
        out.extend([&respace(&text[end..token.range().start]), &text[token.range()], ending]);
        end = token.range().end;
    }
    out + &text[end..]
}

#[test]
fn every_accepted_case_keeps_its_graph_and_comments() {
    let mut accepted = 0;
    for path in files(&["tests/cases"], "WG_CASES", "jsonl") {
        for (index, line) in fs::read_to_string(path).unwrap().lines().enumerate() {
            let case: Value = serde_json::from_str(line).unwrap();
            // Those without a verdict are thousands of tables of numbers, all laid out alike.
            if case["expect"].is_null() && index % 16 != 0 {
                continue;
            }
            let settings = case["set"].as_object().into_iter().flatten();
            let options = settings.fold(Options::new(), |options, (name, value)| {
                options.set(name, value.as_str().map_or(value.to_string(), str::to_owned))
            });
            let graph = |text: &str| {
                let checked = check_with(text, &options).ok()?;
                serde_json::to_string(checked.graph()).ok()
            };
            let text = case["source"].as_str().unwrap();
            let Some(expected) = graph(text) else { continue };
            let other = [" ", "\n", "\n\n\t", " // c\n"].get(index % 16).map(|s| respaced(text, s));
            for text in std::iter::once(text).chain(other.as_deref()) {
                assert_eq!(graph(&formatted(text)).as_ref(), Some(&expected), "{text}");
            }
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn every_model_keeps_its_graph_and_comments() {
    let models = files(&["examples/models", "tests/models", "tests/forms"], "WG_GRAPHS", "webnn");
    assert!(models.len() > 2);
    for path in models {
        let text = fs::read_to_string(&path).unwrap();
        let Ok(expected) = check_file(&path, &Options::new()) else { continue };
        let options = Options::new().root(path.parent().unwrap()).weights("");
        let checked = check_with(&formatted(&respaced(&text, " ")), &options).unwrap();
        assert!(checked.graph() == expected.graph(), "{path:?}");
    }
}

#[test]
fn a_word_stays_whole_and_a_division_stays_apart() {
    let graph = |value: &str| format!("fn f(a, b, a/c) {{ {value} }}\n");
    let pairs = [
        ("a/b", "a/b"),
        ("a/c", "a/c"),
        ("a /b", "a / b"),
        ("(a)/c", "(a) / c"),
        ("a/(b)", "a / (b)"),
        ("a/ /b", "a / /b"),
        ("[a..b, a .. b, 0 .. b, 0 ..= b, 1. .. 2]", "[a..b, a .. b, 0..b, 0..=b, 1. ..2]"),
        ("a-1- -b", "a - 1 - -b"),
    ];
    for (before, after) in pairs {
        assert_eq!(formatted(&graph(before)), graph(after));
    }
}

#[test]
fn standard_input_goes_to_standard_output() {
    let run = wg(&["fmt", "-"], UNTIDY);
    assert_eq!((run.code, run.out), (0, format!("{TIDY}\n")));
    let run = wg(&["fmt", "-"], BROKEN);
    assert_eq!((run.code, &*run.out), (1, ""));
    assert_eq!(wg(&["fmt", "--check", "-"], format!("{TIDY}\n")).code, 0);
    assert_eq!(wg(&["fmt", "-"], "").out, "");
}

#[test]
fn a_syntax_error_is_reported_and_its_graph_left_alone() {
    let (run, text) = in_file("g.webnn", BROKEN);
    assert!(run.code == 1 && run.err.contains("g.webnn:2:") && text == BROKEN, "{}", run.err);

    let file = |good: &str| format!("// é\nwg!({BROKEN});\nwg!({good});");
    let (run, text) = in_file("main.rs", &file(UNTIDY));
    assert!(run.code == 1 && run.err.contains("main.rs:3:"), "{}", run.err);
    assert_eq!(text, file(TIDY));

    let unpaired = format!("wg!({UNTIDY});\nfn main() {{");
    let (run, text) = in_file("main.rs", &unpaired);
    assert!(run.code == 1 && run.err.contains("main.rs:2") && text == unpaired, "{}", run.err);
}

#[test]
fn a_faulty_command_changes_nothing() {
    assert_eq!(in_file("g.json", "{}").0.code, 2);
    assert_eq!(wg(&["fmt", "none.webnn"], "").code, 2);
    let nowhere = tempfile::tempdir().unwrap();
    assert_eq!(command(&["fmt"]).current_dir(&nowhere).output().unwrap().status.code(), Some(2));
}

#[test]
fn without_a_path_it_takes_the_current_package() {
    let package = tempfile::tempdir().unwrap();
    let path = |name: &str| package.path().join(name);
    let own = ["models/g.webnn", "src/lib.rs"];
    let others = ["target/g.webnn", ".git/g.webnn", "other/g.webnn", "notes.txt"];
    for name in own.iter().chain(&others) {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), UNTIDY).unwrap();
    }
    for name in ["Cargo.toml", "other/Cargo.toml"] {
        fs::write(path(name), "[package]").unwrap();
    }
    let run = |arguments: &[&str]| command(arguments).current_dir(path("src")).output().unwrap();
    let is_untidy = |name: &&str| fs::read_to_string(path(name)).unwrap() == UNTIDY;

    let checked = run(&["fmt", "--check"]);
    let shown = String::from_utf8(checked.stdout).unwrap();
    assert!(checked.status.code() == Some(1) && own.iter().all(is_untidy));
    assert!(shown.contains("lib.rs") && shown.contains(&format!("+{TIDY}")), "{shown}");

    assert!(run(&["fmt"]).status.success() && run(&["fmt", "--check"]).status.success());
    assert!(!own.iter().any(is_untidy) && others.iter().all(is_untidy));
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["g.webnn", "link.webnn"].map(|name| folder.path().join(name));
    fs::write(&file, UNTIDY).unwrap();
    symlink(&file, &link).unwrap();
    for (mode, code, text) in [(0o444, 2, UNTIDY), (0o664, 0, TIDY)] {
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(wg(&["fmt", link.to_str().unwrap()], "").code, code);
        assert_eq!(fs::read_to_string(&file).unwrap().trim_end(), text);
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(link.is_symlink() && fs::read_dir(&folder).unwrap().count() == 2);
}

#[test]
fn a_workspace_s_root_takes_its_members_and_a_member_only_itself() {
    let workspace = tempfile::tempdir().unwrap();
    let package = |name: &str| format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\n");
    let table = "[workspace]\nmembers = [\"crates/*\"]\nexclude = [\"vendor\"]\n";
    for (folder, name) in [(".", "root"), ("crates/a", "a"), ("crates/b", "b"), ("vendor", "v")] {
        let folder = workspace.path().join(folder);
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), package(name)).unwrap();
        fs::write(folder.join("src/lib.rs"), "").unwrap();
        fs::write(folder.join(format!("{name}.webnn")), UNTIDY).unwrap();
    }
    let untidy = |from: &str| {
        let run = command(&["fmt", "--check"]).current_dir(workspace.path().join(from)).output();
        let shown = String::from_utf8(run.unwrap().stdout).unwrap();
        let files =
            shown.lines().filter_map(|line| Path::new(line.strip_prefix("--- ")?).file_stem());
        Vec::from_iter(files.map(|name| name.display().to_string()))
    };
    for manifest in [package("root") + table, table.to_owned()] {
        fs::write(workspace.path().join("Cargo.toml"), manifest).unwrap();
        assert_eq!(untidy("."), ["root", "a", "b"]);
        assert_eq!(untidy("crates/b/src"), ["b"]);
    }
}

#[test]
fn what_rustfmt_skips_is_skipped() {
    // `KEPT` must stay as it is, and `MENDED` must not.
    let files = [
        "#[rustfmt::skip] pub fn a<A, B>() { wg!(KEPT); } fn b() { wg!(MENDED); }",
        "#[rustfmt::skip] #[test] const fn a() { wg!(KEPT) } const B: G = wg!(MENDED);",
        "fn a() { #[rustfmt::skip] let g = if c { 1 } else { wg! { KEPT } }; wg!(MENDED); }",
        "#[rustfmt::skip] wg_module! { mod a { KEPT } } wg_module! { mod b { MENDED } }",
        "fn a() { f(#[rustfmt::skip] wg!(KEPT), wg!(MENDED)) }",
        "mod a { #![cfg_attr(rustfmt, rustfmt::skip)] fn a() {} fn b() { wg!(KEPT) } } wg!(MENDED);",
        "#![rustfmt::skip::macros(html, wg)] fn a() { webnn_wg::wg!(KEPT); other!(MENDED) }",
        "#[rustfmt::skip::attributes(a)] #[allow(skip)] fn a() { wg!(MENDED) }",
    ];
    for file in files {
        let with =
            |mended: &str| file.replace("KEPT", UNTIDY).replace("MENDED", &format!("\n{mended}\n"));
        assert_eq!(in_file("lib.rs", &with(UNTIDY)).1, with(TIDY));
    }
}

#[test]
fn standard_input_may_be_rust() {
    let output = |text: &str| {
        let run = wg(&["fmt", "-"], text);
        (run.code, run.out)
    };
    let file = |graph: &str| format!("use webnn_wg::wg;\n\nfn main() {{\n    wg!({graph});\n}}\n");
    assert_eq!(output(&file(UNTIDY)), (0, file(TIDY)));
    for rust in
        ["fn main() {\n    run( 1 );\n}\n", "#[derive(Debug)]\npub struct A;", "extern \"C\" {}"]
    {
        assert_eq!(output(rust), (0, rust.to_owned()));
    }
    assert_eq!(output("fn one() {1}\nfn f(x){x}").1, "fn one() { 1 }\nfn f(x) { x }\n");
    for broken in ["fn f(x) { x x }", "webn_graph \"g\" v1 {}", "{}"] {
        assert_eq!(output(broken), (1, String::new()), "{broken}");
    }
}

#[test]
fn a_matrix_keeps_its_rows() {
    let list = |items: &str| formatted(&format!("fn f() {{\n  [{items}]\n}}\n"));
    assert_eq!(list("1, 0,\n-s, c"), "fn f() {\n  [\n    1, 0,\n    -s, c\n  ]\n}\n");
    assert_eq!(list("1, 2, 3,\n4, 5"), "fn f() {\n  [1, 2, 3, 4, 5]\n}\n");
}

#[test]
fn a_line_breaks_at_a_sign_before_it_breaks_in_a_type() {
    let ty = "f32[BATCH_SIZE, SEQUENCE_LENGTH, NUMBER_OF_HEADS * WIDTH_OF_A_HEAD]";
    let long = "a_rather_long_name_of_a_tensor_or_two";
    let items = [
        ("nodes", format!("y: {ty} =\n      {long} * b + c;")),
        ("nodes", format!("y: {ty} = a\n      + {long};")),
        ("nodes", format!("y: {ty} =\n      layerNormalization({long});")),
        ("nodes", format!("y = {long} * {long}\n      * {long} + b;")),
        ("consts", format!("w: {ty}\n      @weights(\"{long}\");")),
    ];
    for (section, item) in items {
        let text =
            |item: &str| format!("webnn_graph \"g\" v1 {{\n  {section} {{\n    {item}\n  }}\n}}\n");
        assert_eq!(formatted(&text(&item.replace("\n     ", ""))), text(&item));
    }
}
