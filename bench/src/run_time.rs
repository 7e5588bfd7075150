//! Constructing and checking a graph in a release build.

use std::hint::black_box;
use std::time::Instant;

use webnn_graph::{ast, parser, validate};
use webnn_wg::GraphJson;

use crate::{row, transformer};

const ROUNDS: usize = 301;

fn constructed() -> GraphJson {
    include!(concat!(env!("OUT_DIR"), "/graph.rs"))
}

/// Dropping the result is not timed.
fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let elapsed = start.elapsed();
    drop(result);
    elapsed.as_secs_f64() * 1000.0
}

pub fn measure() {
    let text = transformer::text(1000);
    let json = serde_json::to_string(&constructed()).unwrap();
    let parse = || parser::parse_wg_text(black_box(&text)).unwrap();
    assert_eq!(json, serde_json::to_string(&parse()).unwrap());

    let contenders: [&dyn Fn() -> f64; 5] = [
        &|| milliseconds(constructed),
        &|| milliseconds(parse),
        &|| milliseconds(|| serde_json::from_str::<ast::GraphJson>(black_box(&json)).unwrap()),
        &|| milliseconds(|| webnn_wg::check(black_box(&text)).unwrap()),
        &|| {
            milliseconds(|| {
                let graph = parse();
                validate::validate_graph(&graph).unwrap();
                graph
            })
        },
    ];
    // They take turns, so that a change in the machine's load reaches all alike. Each first runs
    // untimed, so that none pays for the state in which another left the allocator.
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| contenders.map(|run| (run(), run()).1)));
    let [ours, parsed, deserialized, checked, validated] = std::array::from_fn(|contender| {
        let mut times = Vec::from_iter(rounds.iter().map(|round| round[contender]));
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    let compare = |measure, ours: f64, peer, theirs: f64, target| {
        let (against, result) =
            (format!("{peer}: {theirs:.2} ms"), format!("{:.2}x faster", theirs / ours));
        row([measure, &format!("{ours:.2} ms"), &against, &result, target]);
    };
    compare("Constructing 1,000 nodes", ours, "webnn-graph's parser", parsed, "15x faster");
    compare("Constructing 1,000 nodes", ours, "serde_json", deserialized, "2x faster");
    compare(
        "Run-time `check`, 1,000 nodes",
        checked,
        "webnn-graph's parse and validate",
        validated,
        "no slower",
    );
}
