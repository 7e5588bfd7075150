//! Hostile graphs under a 2 GiB cap, in the macro and at run time, both unoptimized.
//!
//! `-- --ignored --nocapture` runs this and prints how long each took.

use std::time::Instant;

use crate::common::graph;
use crate::common::user_crate::UserCrate;

const CAP: &str = "ulimit -v 2097152; export MALLOC_ARENA_MAX=2;";

/// These take the longest, in code that all forms share, so they run only where rustc takes its
/// part of the memory too.
const AS_TOKENS_ONLY: [&str; 4] =
    ["unknown names", "uneven loops", "doubling calls", "large tests"];

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// A name, a graph, and the code of its error unless it is valid.
type Hostile = (&'static str, String, Option<&'static str>);

fn flat_graphs() -> Vec<Hostile> {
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

/// Short texts that ask for much work or memory, and long ones that an evaluator could recurse on.
fn programs() -> Vec<Hostile> {
    let with = |functions: &str, body: &str| {
        let text = graph("x: f32[dyn(\"n\", 9)];", "", &format!("let h = x; {body} y = relu(h);"));
        text.replace("nodes {", &format!("{functions} nodes {{"))
    };
    let nodes = |body: &str| with("", body);
    let calls = |count, body: &str| {
        let function =
            |i: usize| format!("fn f{}(v) {{ {} }} ", i + 1, body.replace('#', &i.to_string()));
        with(
            &format!("fn f0(v) {{ v }} {}", repeated(count, function)),
            &format!("h = f{count}(h);"),
        )
    };
    let grown = |start: &str, next: &str, rounds: u32, then: &str| {
        nodes(&format!("let v = {start}; for i in 0..{rounds} {{ v = {next}; }} {then}"))
    };
    let tests = |body: &str| format!("for i in 0..9_999 {{ test \"{{i}}\" {{ {body} }} }}");
    let long = |link: &str| link.repeat(30_000);
    let limit = Some("limit");
    vec![
        ("empty loop", nodes("for i in 0..1_000_000_000 {}"), limit),
        ("uneven loops", nodes("for i in 0..100_000 { for j in 0..i { if j < 0 {} } }"), limit),
        ("many nodes", nodes("for i in 0..2_000_000 { h = relu(h); }"), limit),
        ("long range", nodes("let v = [..(0..4_000_000_000)];"), limit),
        ("doubling string", grown("\"a\"", "\"{v}{v}\"", 99, ""), limit),
        ("doubling list", grown("[1]", "[..v, ..v]", 99, ""), limit),
        ("doubling tree", grown("[1]", "[v, v]", 60, "assert(v == v, \"{v}\");"), limit),
        ("doubling option", grown("[1]", "[v, v]", 60, "h = neg(h, metadata = v);"), limit),
        ("deepening list", grown("[1]", "[v]", 200_000, ""), limit),
        (
            "copied string",
            grown("\"a\"", "\"{v}{v}\"", 22, "for i in 0..9999 { h = neg(h, label = v); }"),
            limit,
        ),
        ("squared size", grown("x.shape[0] + 1", "v * v", 99, ""), Some("invalid_expression")),
        ("many fills", nodes("for i in 0..99 { const c: f32[60_000_000] @scalar(inf); }"), limit),
        ("doubling calls", calls(60, "f#(f#(v))"), limit),
        ("deep calls", calls(10_000, "f#(v)"), limit),
        ("recursion", with("fn f(v) { f(v) }", "h = f(h);"), Some("invalid_call")),
        ("repeated error", nodes("for i in 0..100_000 { let v = h + z; }"), Some("unknown_name")),
        ("long sum", nodes(&format!("let v = 1{};", long(" + 1"))), None),
        ("long word", nodes(&format!("let a = 1; let v = a{};", long("/a"))), Some("unknown_name")),
        ("many signs", nodes(&format!("let v = {}1;", long("- "))), limit),
        ("many parts", nodes(&format!("let v = [1]{};", long("[0..]"))), limit),
        ("many branches", nodes(&format!("{}{{}}", long("if false {} else "))), None),
        ("many variables", nodes(&repeated(30_000, |i| format!("let v{i} = h; "))), None),
        ("many tests", with("for i in 0..99_999 { test \"{i}\" {} }", ""), limit),
        (
            "large tests",
            with(
                &format!("params {{ N = 1; }} {}", tests("params { N = 200_000 + i; }")),
                "for i in 0..N { h = relu(h); }",
            ),
            limit,
        ),
        (
            "much test data",
            with(&tests("inputs { x = [1]; wide = 0; } outputs { y = 0; }"), "").replacen(
                "x: ",
                "wide: f32[50_000_000]; x: ",
                1,
            ),
            limit,
        ),
        ("nested blocks", nodes(&(long("if true { ") + &long("}"))), limit),
    ]
}

#[test]
#[ignore = "builds a crate many times"]
fn each_gets_its_answer() {
    let user = UserCrate::new("hostile");
    let checker = "fn main() -> Result<(), graphs::Diagnostics> { graphs::check_file(\"g.webnn\", &Default::default()).map(drop) }";
    user.write("src/main.rs", checker);
    user.run("cargo build -q && cp \"$CARGO_TARGET_DIR/debug/hostile\" checker");
    for (name, text, code) in flat_graphs().into_iter().chain(programs()) {
        user.write("g.webnn", &text);
        let mut forms = vec![
            ("run time", "./checker", String::new()),
            ("file", "cargo check -q", "include_wg!(\"g.webnn\")".into()),
        ];
        if AS_TOKENS_ONLY.contains(&name) {
            forms.clear();
        }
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
