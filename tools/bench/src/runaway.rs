//! Programs that would expand without end, against the largest graph that is valid.

use std::fs;

use crate::Outcome;
use crate::scratch::{Cost, Crate};
use crate::table::{self, as_large, as_long};

/// With this flag and a path, the benchmark only checks that file, in a process of its own.
pub const FLAG: &str = "--verdict";

const ROUNDS: usize = 3;

pub fn print_verdict(path: &str) {
    match webnn_wg::check_file(path, &Default::default()) {
        Ok(checked) => print!("{} nodes", checked.graph().nodes.len()),
        Err(errors) => errors.errors().for_each(|error| print!("{};", error.code())),
    }
}

fn cost(folder: &Crate, functions: &str, body: &str, expected: &str) -> Outcome<Cost> {
    let text = format!(
        "webnn_graph \"g\" v2 {{ inputs {{ x: f32[2]; }} {functions} \
         nodes {{ let h = relu(x); {body} y = relu(h); }} outputs {{ y; }} }}"
    );
    folder.write("g.webnn", &text)?;
    let cost = folder.run(&format!("{:?} {FLAG} g.webnn >verdict", std::env::current_exe()?))?;
    match fs::read_to_string(folder.path("verdict"))? {
        verdict if verdict == expected => Ok(cost),
        verdict => Err(format!("`{body}` gave `{verdict}`, not `{expected}`").into()),
    }
}

pub fn against_the_largest_graph() -> Outcome {
    let folder = Crate::new("runaway", "")?;
    let call = |i| format!("fn f{}(v) {{ f{i}(f{i}(v)) }} ", i + 1);
    let doubling = format!("fn f0(v) {{ relu(v) }} {}", String::from_iter((0..40).map(call)));
    let uneven = "for i in 0..3_000_000 { if i % 2 == 0 { h = relu(h); } }";
    let (mut seconds, mut megabytes) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let costs = [
            cost(&folder, "", "for i in 2..1_000_000 { h = relu(h); }", "1000000 nodes")?,
            cost(&folder, "", uneven, "limit;")?,
            cost(&folder, &doubling, "h = f40(h);", "limit;")?,
        ];
        seconds.push(costs.each_ref().map(|cost| cost.seconds));
        megabytes.push(costs.map(|cost| cost.megabytes));
    }
    let (seconds, megabytes) = (table::medians(&seconds), table::medians(&megabytes));
    let valid = "1,000,000 valid nodes";
    for (i, name) in [(1, "A loop at an uneven pace"), (2, "40 functions that each call twice")] {
        as_long(&format!("{name}, to one `limit`"), seconds[i], valid, seconds[0]);
        as_large("Its peak memory", megabytes[i], valid, megabytes[0], " MB");
    }
    Ok(())
}
