//! Constructing and checking a graph while a program runs.

use std::fs;
use std::hint::black_box;

use rustix::time::{ClockId, clock_gettime};
use webnn_graph::{ast, parser, validate};

use crate::scratch::{Crate, RELEASED};
use crate::table::{self, RELEASE, as_fast, as_long};
use crate::{Outcome, transformer};

fn constructed() -> webnn_wg::GraphJson {
    use webnn_wg::wg;
    include!(concat!(env!("OUT_DIR"), "/graph.rs"))
}

fn constructed_by_the_release() -> released::GraphJson {
    use released::wg;
    include!(concat!(env!("OUT_DIR"), "/graph.rs"))
}

/// Of the processor. Dropping the result is not timed.
fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = clock_gettime(ClockId::ThreadCPUTime);
    let result = black_box(work());
    let elapsed = clock_gettime(ClockId::ThreadCPUTime) - start;
    drop(result);
    elapsed.tv_sec as f64 + elapsed.tv_nsec as f64 / 1e9
}

/// The contenders take turns, so that a change in the machine's load reaches all alike. Each first
/// runs untimed, so that none pays for the state in which another left the allocator.
fn race<const N: usize>(rounds: usize, contenders: [&dyn Fn() -> f64; N]) -> [f64; N] {
    table::medians(&Vec::from_iter((0..rounds).map(|_| contenders.map(|run| (run(), run()).1))))
}

fn checking(text: &str) -> f64 {
    seconds(|| webnn_wg::check(black_box(text)).unwrap())
}

pub fn against_peers() -> Outcome {
    let text = transformer::text(1000);
    let json = serde_json::to_string(&constructed())?;
    let parse = || parser::parse_wg_text(black_box(&text)).unwrap();
    assert_eq!(json, serde_json::to_string(&parse())?);
    let parse_and_validate = || {
        let graph = parse();
        validate::validate_graph(&graph).unwrap();
        graph
    };

    let [built, built_before, parsed, deserialized, checked, checked_before, validated] = race(
        301,
        [
            &|| seconds(constructed),
            &|| seconds(constructed_by_the_release),
            &|| seconds(parse),
            &|| seconds(|| serde_json::from_str::<ast::GraphJson>(black_box(&json)).unwrap()),
            &|| checking(&text),
            &|| seconds(|| released::check(black_box(&text)).unwrap()),
            &|| seconds(parse_and_validate),
        ],
    );
    as_fast("Constructing 1,000 nodes", built, "webnn-graph's parser", parsed);
    as_fast("The same", built, "serde_json", deserialized);
    as_fast("The same", built, RELEASE, built_before);
    as_fast("`check`, 1,000 nodes", checked, "webnn-graph's parse and validate", validated);
    as_long("The same", checked, RELEASE, checked_before);

    let with_params = transformer::with_empty_params(1000);
    let [flat, with_params] = race(301, [&|| checking(&text), &|| checking(&with_params)]);
    as_long("With an empty `params {}`", with_params, "without", flat);

    let path = format!("{RELEASED}/examples/models/smollm2.webnn");
    let [decoder, decoder_before] = race(
        101,
        [&|| seconds(|| webnn_wg::check_file(&path, &Default::default()).unwrap()), &|| {
            seconds(|| released::check_file(&path, &Default::default()).unwrap())
        }],
    );
    as_long("`check_file`, SmolLM2", decoder, RELEASE, decoder_before);
    Ok(())
}

pub fn dynamic_sizes() -> Outcome {
    let fixed = transformer::with_cache(1000, false);
    let [small, large] = [1000, 10_000].map(|nodes| transformer::with_cache(nodes, true));
    assert_eq!(webnn_wg::check(&small)?.warnings().count(), 0);
    let [fixed, small, large] =
        race(51, [&|| checking(&fixed), &|| checking(&small), &|| checking(&large)]);
    as_long("`check`, 1,000 nodes with dynamic batch, length and cache", small, "static", fixed);
    as_long("10,000 nodes", large, "1,000 nodes", small);

    let user = Crate::user()?;
    user.write("hard.webnn", &products(40))?;
    user.write("src/main.rs", PRINT_VERDICT)?;
    user.run("cargo build -q --offline")?;
    let time = table::time(user.run("target/debug/user >verdict")?.seconds);
    let result = format!("{time}, to `{}`", fs::read_to_string(user.path("verdict"))?);
    table::row(["40 sizes tied by products, unoptimized", &result, "", ""]);
    Ok(())
}

const PRINT_VERDICT: &str = r#"fn main() {
    match webnn_wg::check_file("hard.webnn", &Default::default()) {
        Ok(checked) => print!("{}", checked.warnings().last().map_or("accepted", |w| w.code())),
        Err(errors) => print!("{}", errors.errors().next().unwrap().code()),
    }
}"#;

/// A ring of equations such as `(a + 1) * (b + 2) = 3 * c * d`, over sizes with maxima near 2^31.
fn products(count: usize) -> String {
    let size = |i: usize| format!("dyn(\"n{}\", {})", i % count, i32::MAX as usize - i % count);
    let each = |item: &dyn Fn(usize) -> String| String::from_iter((0..count).map(item));
    let inputs = each(&|i| format!("x{i}: u8[{}, {}]; ", size(i), size(i + 1)));
    let nodes = each(&|i| {
        let padded =
            format!("pad(x{i}, beginningPadding=[0, 0], endingPadding=[{}, {}])", i % 5, i % 7 + 1);
        format!(
            "y{i} = reshape({padded}, newShape=[{}, {}, {}]);\n",
            size(i + 7),
            size(3 * i + 11),
            i % 3 + 1
        )
    });
    let outputs = each(&|i| format!("y{i}; "));
    format!(
        "webnn_graph \"hard\" v2 {{ inputs {{ {inputs} }} nodes {{ {nodes} }} outputs {{ {outputs} }} }}"
    )
}
