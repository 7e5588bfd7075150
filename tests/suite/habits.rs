//! What a Rust or Python programmer would try first gets one error, which says what to write.

use crate::common::graph;
use webnn_wg::{Diagnostics, Options, check_file, check_with};

fn assert_one_error(text: &str, mention: &str) {
    let errors = check_with(text, &Options::new().root("examples/models")).unwrap_err();
    let said = errors.to_string();
    assert!(errors.errors().count() == 1 && said.contains(mention), "no {mention:?} in:\n{said}");
}

#[test]
fn statements() {
    let habits = [
        ("h = relu(x); h = h + 1;", "made with `let`"),
        ("let n = area(2, 4); let h = reshape(x, newShape = [n]);", "unknown operator `area`"),
        ("let parts = halves(x); let [a, b] = parts;", "unknown operator `halves`"),
        ("let n = 2; require(n == 2);", "unknown operator `require`"),
        ("let h = x; for i in 0..2 { h = relu(h);", "missing `}`"),
        ("print(3);", "assert(false"),
        ("for i in range(4) {}", "`0..n`"),
        ("let h = x.reshape([8]);", "write `reshape(x, ...)`"),
        ("let n = log2(8);", "unknown operator `log2`"),
        ("let h = project(x, \"fc.1\", f32, [2, 4], out = f16);", "`use` a file"),
        ("let [q, k] = heads(x, \"h\"); let n = q.shape[0] + 1;", "`use` a file"),
        ("let n = x.shape.len();", "write `len(x.shape)`"),
        ("let n = x.size(0);", "`x.shape`"),
        ("let n = x.rank;", "`len(x.shape)`"),
        ("assert(false, \"it is {x.shape}\");", ": it is [2, 4]"),
        ("assert!(true);", "remove the `!`"),
        ("let (a, b) = split(x, splits = 2);", "as in `[a, b]`"),
        ("for (i, n) in [[1, 2]] {}", "as in `[a, b]`"),
        ("for i, n in [[1, 2]] {}", "as in `[a, b]`"),
        ("for (i in 0..2) {}", "remove the parentheses"),
        ("for i in 0..2 { break; }", "there is no `break`"),
        ("if true {} elif false {}", "write `else if`"),
        ("if True {}", "`true`"),
        ("const K = 3;", "`let n = 3;`"),
        ("let k: usize = 3;", "`let n = 3;`"),
        ("let k = crate::N;", "cannot see Rust's items"),
        ("let k = f32::consts::PI;", "cannot see Rust's items"),
        ("let f = |a| a;", "no closures"),
        ("let h = relu(&x);", "no references"),
        ("let h = true ? x : x;", "`if c { a } else { b }`"),
        ("let zeros = [0; 4];", "`[for _ in 0..n { 0 }]`"),
        ("let h = x[:, 0];", "`slice`"),
    ];
    for (habit, mention) in habits {
        assert_one_error(&graph("x: f32[2, 4];", "", &format!("{habit} y = x;")), mention);
    }
}

#[test]
fn items_of_the_graph() {
    let habits = [
        ("pub fn f(x) { x }", "there is no `pub`"),
        ("fn f(x) { for i in 0..2 { continue; } x }", "there is no `continue`"),
        ("fn (x) { x }", "expected the function's name, found `(`"),
        ("use layers::*;", "a path in quotes"),
        ("use \"tiny.webnn\";", "but this is a graph"),
        ("test a {}", "the test's name in quotes"),
        ("test \"a\" @ulp { inputs { x = 1; } outputs { y = 1; } }", "`@ulp(1)`"),
        ("test \"a\" { inputs { x = 1; } outputs { y == 1; } }", "expected `=`, found `==`"),
        ("nodes { let z = x; } outputs { z; }", "`out = z;`"),
    ];
    for (habit, mention) in habits {
        let whole = graph("x: f32[2];", "", "y = x;");
        assert_one_error(&whole.replace("outputs {", &format!("{habit} outputs {{")), mention);
    }
}

const MODEL: [(&str, &str); 2] = [
    ("model.webnn", include_str!("../../examples/models/smollm2.webnn")),
    ("layers.webnn", include_str!("../../examples/models/layers.webnn")),
];

/// Checks the example decoder and its layers, after `change` has seen each file's name and text.
fn errors_in_model(change: impl Fn(&str, &str) -> String) -> Diagnostics {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in MODEL {
        let text =
            change(name, text).replace("  use std::nn;", "  use std::nn; use \"layers.webnn\";");
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    check_file(folder.path().join("model.webnn"), &Options::new().set("LAYERS", 2)).unwrap_err()
}

#[test]
fn a_slip_in_a_model_has_no_echo() {
    let slips = [
        ("value\", v], 2);", "value\", v], 2;", "`)`"),
        ("{part}\": T", "{part}\" T", "expected `:`"),
        ("WORDS, WIDTH, T)", "WORDS WIDTH, T)", "expected `,`"),
        ("fn swiglu(x, name) {", "fn swiglu(x, name)", "expected `{`"),
        ("fn rotate(x, rotations) {", "fn rotate(x, rotations)", "expected `{`"),
        ("x.dtype, out) } else", "x.dtype, out) else", "this `{` has no closing `}`"),
        ("let gate = ", "gate = ", "start the statement with `let`"),
    ];
    for (right, wrong, mention) in slips {
        let errors = errors_in_model(|_, text| text.replacen(right, wrong, 1));
        let said = errors.to_string();
        assert!(errors.errors().count() == 1 && said.contains(mention), "{wrong}:\n{said}");
    }
}

#[test]
fn a_missing_brace_is_one_error_that_shows_its_block() {
    let indentation = |line: &str| line.len() - line.trim_start().len();
    for (file, text) in MODEL {
        let lines = Vec::from_iter(text.lines());
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.ends_with('}')) {
            let mut changed = lines.clone();
            changed[at] = &line[..line.len() - 1];
            let errors = errors_in_model(|name, text| match name == file {
                true => changed.join("\n"),
                false => text.to_owned(),
            });
            let opening = lines[..=at]
                .iter()
                .rfind(|other| other.contains('{') && indentation(other) == indentation(line));
            let said = errors.to_string();
            let shows_block = said.contains(opening.unwrap().trim_end_matches(['}', ' ']));
            assert!(errors.errors().count() == 1 && shows_block, "{file}:{}:\n{said}", at + 1);
        }
    }
}

#[test]
fn those_words_are_still_names() {
    let text = graph(
        "break: f32[2];",
        "",
        "let continue = break; y = if true { continue } else { break };",
    );
    assert_eq!(check_with(&text, &Options::new()).unwrap().graph().nodes[0].inputs, ["break"]);
}
