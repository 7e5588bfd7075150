//! Runs the examples in the docs that rustdoc does not.

use webnn_wg::{Options, check_file, check_with};

/// One side of a `diff` block, with what the page says is implied.
fn side(diff: &str, dropped: char) -> String {
    let lines = diff.lines().filter(|line| !line.is_empty() && !line.starts_with(dropped));
    let body = Vec::from_iter(lines.map(|line| &line[2..])).join("\n");
    if body.starts_with(['{', 'w']) {
        return body;
    }
    let outputs = if body.contains("outputs") { "" } else { "outputs { y; }" };
    format!("webnn_graph \"g\" v2 {{ inputs {{ x: f32[2, 4]; }} {body} {outputs} }}")
}

fn codes_of(text: &str, code: &str) -> Vec<String> {
    let suffix = if text.starts_with('{') { ".json" } else { ".webnn" };
    let file = tempfile::Builder::new().suffix(suffix).tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut options = Options::new().weights("examples/models/tiny.safetensors");
    // Other examples are kept short by reading one of the file's two tensors.
    if code != "unread_weights" {
        options = options.allow("unread_weights");
    }
    if text.contains("mine(") {
        options = options.allow("unknown_op");
    }
    // The JSON example is kept short by exporting its input.
    if suffix == ".json" {
        options = options.allow("passthrough_output");
    }
    match check_file(&file, &options) {
        Ok(checked) => checked.warnings().map(|warning| warning.code().to_owned()).collect(),
        Err(errors) => errors.errors().map(|error| error.code().to_owned()).collect(),
    }
}

#[test]
fn each_code_has_a_wrong_and_a_right_example() {
    let page = include_str!("../../docs/diagnostics.md");
    for section in page.split("\n### ").skip(1) {
        let code = section.lines().next().unwrap();
        let Some(diff) = blocks(section, "diff").next() else {
            assert!(section.contains("```rust"), "{code} has no example");
            continue;
        };
        assert_eq!(codes_of(&side(diff, '+'), code), [code]);
        assert_eq!(codes_of(&side(diff, '-'), code), [""; 0], "{code}");
    }
}

/// The blocks of a page that are in this language.
fn blocks<'p>(page: &'p str, language: &str) -> impl Iterator<Item = &'p str> {
    page.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn each_graph_is_clean_or_has_the_error_that_its_page_shows() {
    let options = Options::new().root("examples/models");
    let pages = [include_str!("../../docs/language.md"), include_str!("../../docs/authoring.md")];
    for page in pages {
        let said = blocks(page, "webnn").filter_map(|text| match check_with(text, &options) {
            Ok(checked) => checked.warnings().next().map(ToString::to_string),
            Err(errors) => Some(errors.to_string()),
        });
        assert_ne!(blocks(page, "webnn").count(), 0);
        assert_eq!(Vec::from_iter(said), Vec::from_iter(blocks(page, "text").map(str::trim_end)));
    }
}

#[test]
fn the_readme_shows_a_real_error() {
    let recorded = include_str!("../ui/readme.stderr")
        .replace("$DIR/", "")
        .replace("tests/ui/readme.rs", "src/main.rs");
    assert!(include_str!("../../README.md").contains(recorded.trim()), "{recorded}");
}

#[test]
fn and_a_real_warning() {
    let readme = include_str!("../../README.md");
    let code = blocks(readme, "rust").next().unwrap();
    let graph = code[code.find("webnn_graph").unwrap()..].trim_end().trim_end_matches("};");
    let checked = check_with(&graph.replace("[3, 3]", "[3, 4]"), &Options::new()).unwrap();
    let warning = checked.warnings().next().unwrap().message().lines().next().unwrap();
    assert!(readme.contains(warning), "{warning}");
}
