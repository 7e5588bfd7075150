//! Hostile graphs under a 2 GiB cap, in the macro and at run time, both unoptimized.
//!
//! `-- --ignored --nocapture` runs this and prints how long each took.

mod common;

use std::time::Instant;

use common::graph;
use common::user_crate::UserCrate;

const CAP: &str = "ulimit -v 2097152; export MALLOC_ARENA_MAX=2;";

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Each graph with its name, and the code of its error unless it is valid.
fn graphs() -> Vec<(&'static str, String, Option<&'static str>)> {
    let nodes = |nodes: &str| graph("x: f32[2];", "", nodes);
    let constant = |constant: &str| graph("", &format!("c: {constant};"), "y = identity(c);");
    let nested =
        |open: &str, close: &str| format!("{}x{}", open.repeat(200_000), close.repeat(200_000));
    let chain = |count, used: &str| {
        let links = repeated(count, |i| format!("value_{} = relu({used}_{i}); ", i + 1));
        nodes(&format!("value_0 = x; {links} y = value_{count};"))
    };
    let sizes = repeated(1000, |i| format!("v{i}: f32[dyn(\"n{i}\", 9), 1]; "));
    let doubling = repeated(999, |i| {
        let (next, pair) = (i + 1, format!("concat([t{i}, v{}], axis=0)", i + 1));
        format!(
            "[h{i}, r{i}] = split({pair}, splits=2); [t{next}, s{i}] = split(concat([h{i}, t{i}], axis=0), splits=2); "
        )
    });
    let bytes = repeated(1 << 20, |i| format!("{}, ", i % 251));
    vec![
        (
            "nested lists",
            nodes(&format!("y = relu(x, metadata={});", nested("[", "]"))),
            Some("limit"),
        ),
        ("nested calls", nodes(&format!("y = {};", nested("relu(", ")"))), Some("limit")),
        ("unclosed", nodes(&format!("y = relu(x, metadata={}", "[{a:".repeat(30))), Some("syntax")),
        ("rank", constant(&format!("f32[{}]", "1, ".repeat(100_000))), Some("limit")),
        ("scalar past the limit", constant("f32[2000000000] @scalar(inf)"), Some("limit")),
        ("scalar at the limit", constant("f32[67108864] @scalar(inf)"), None),
        ("unknown names", chain(50_000, "valeu"), Some("unknown_name")),
        ("one line", chain(100_000, "value"), None),
        ("doubling terms", graph(&sizes, "", &format!("t0 = v0; {doubling} y = t999;")), None),
        ("bytes", constant(&format!("u8[1048576] @bytes([{bytes}])")), None),
    ]
}

#[test]
#[ignore = "builds a crate many times"]
fn each_gets_its_answer() {
    let user = UserCrate::new("hostile");
    let checker = "fn main() -> Result<(), graphs::Diagnostics> { graphs::check_file(\"g.webnn\", &Default::default()).map(drop) }";
    user.write("src/main.rs", checker);
    user.run("cargo build -q && cp \"$CARGO_TARGET_DIR/debug/hostile\" checker");
    for (name, text, code) in graphs() {
        user.write("g.webnn", &text);
        let mut forms = vec![
            ("run time", "./checker", String::new()),
            ("file", "cargo check -q", "include_wg!(\"g.webnn\")".into()),
        ];
        // rustc's own lexer refuses unclosed brackets, and overflows its stack on deep ones.
        if !name.starts_with("nested") && name != "unclosed" {
            forms.push(("tokens", "cargo check -q", format!("wg! {{ {text} }}")));
        }
        for (form, command, call) in forms {
            user.write("src/main.rs", format!("fn main() {{ drop(graphs::{call}); }}"));
            let start = Instant::now();
            let output = user.attempt(&format!("{CAP} {command}"));
            println!("{name}, {form}: {:.1?}", start.elapsed());
            let is_right =
                code.map_or(output.succeeded, |code| output.text.contains(&format!("[{code}]")));
            assert!(
                is_right && !output.text.contains("panicked"),
                "{name}, {form}: {:.2000}",
                output.text
            );
        }
    }
}
