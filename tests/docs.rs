//! Runs the examples in the docs that rustdoc does not.

use webnn_wg::{Options, check_file};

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

fn codes_of(text: &str) -> Vec<String> {
    let suffix = if text.starts_with('{') { ".json" } else { ".webnn" };
    let file = tempfile::Builder::new().suffix(suffix).tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut options = Options::new().weights("examples/models/tiny.safetensors");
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
    let page = include_str!("../docs/diagnostics.md");
    for section in page.split("\n### ").skip(1) {
        let code = section.lines().next().unwrap();
        let Some(diff) = section.split("```").find_map(|block| block.strip_prefix("diff")) else {
            assert!(section.contains("```rust"), "{code} has no example");
            continue;
        };
        assert_eq!(codes_of(&side(diff, '+')), [code]);
        assert_eq!(codes_of(&side(diff, '-')), [""; 0], "{code}");
    }
}

#[test]
fn the_graphs_in_the_language_page_check() {
    let blocks = include_str!("../docs/language.md")
        .split("```")
        .filter_map(|block| block.strip_prefix("webnn"));
    let warnings =
        Vec::from_iter(blocks.map(|text| webnn_wg::check(text).unwrap().warnings().count()));
    assert_eq!(warnings, [0]);
}

#[test]
fn the_readme_shows_a_real_error() {
    let recorded = include_str!("ui/readme.stderr")
        .replace("$DIR/", "")
        .replace("tests/ui/readme.rs", "src/main.rs");
    assert!(include_str!("../README.md").contains(recorded.trim()), "{recorded}");
}
