//! What a user's build pays, measured on scratch crates under `bench/target`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{literals, row, transformer};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 7;

#[derive(Clone, Copy)]
struct Cost {
    /// User and system time, of all processes.
    seconds: f64,
    /// Of the largest process.
    megabytes: f64,
}

struct Crate(PathBuf);

impl Crate {
    fn new(name: &str, dependencies: &str) -> Outcome<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/scratch").join(name);
        fs::create_dir_all(folder.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependencies}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src/main.rs"), "fn main() {}")?;
        let scratch = Self(folder);
        scratch.run("cargo fetch")?;
        Ok(scratch)
    }

    fn run(&self, script: &str) -> Outcome<Cost> {
        let output = Command::new("time")
            .args(["-f", "%U %S %M", "sh", "-ec", script])
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", self.0.join("target"))
            // An unchanged file would be checked from the cache; an edited graph is not.
            .env("CARGO_INCREMENTAL", "0")
            .output()
            .map_err(|error| format!("cannot run GNU time: {error}"))?;
        let log = String::from_utf8_lossy(&output.stderr);
        let figures = log.lines().last().unwrap_or_default().split(' ').map(str::parse);
        match figures.collect::<Result<Vec<f64>, _>>().as_deref() {
            Ok([user, system, kilobytes]) if output.status.success() => {
                Ok(Cost { seconds: user + system, megabytes: kilobytes * 1024.0 / 1e6 })
            }
            _ => Err(format!("`{script}` failed:\n{log}").into()),
        }
    }

    /// Short checks are repeated, since GNU time counts in steps of 10 ms.
    fn check(&self, graph: &str, repeats: u32) -> Outcome<Cost> {
        let main =
            format!("fn main() {{ let graph: webnn_wg::GraphJson = {graph}; drop(graph); }}");
        fs::write(self.0.join("src/main.rs"), main)?;
        let cost =
            self.run(&"touch src/main.rs; cargo check -q --offline; ".repeat(repeats as usize))?;
        Ok(Cost { seconds: cost.seconds / f64::from(repeats), ..cost })
    }
}

fn our_dependency() -> String {
    format!("webnn-wg = {{ path = {:?} }}", concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn median(costs: impl Iterator<Item = Cost>) -> Cost {
    let mut costs = Vec::from_iter(costs);
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs[costs.len() / 2]
}

pub fn check() -> Outcome<()> {
    let user = Crate::new("check", &format!("{}\nserde_json = \"1\"", our_dependency()))?;
    let inline = |nodes| format!("webnn_wg::wg! {{ {} }}", transformer::text(nodes));
    let file = |nodes| -> Outcome<String> {
        fs::write(user.0.join(format!("{nodes}.webnn")), transformer::text(nodes))?;
        Ok(format!("webnn_wg::include_wg!(\"{nodes}.webnn\")"))
    };
    let by_hand = literals::expression(&webnn_wg::parse_wg_text(&transformer::text(1000))?);
    let graphs = [
        ("None.unwrap()".to_owned(), 10),
        (by_hand, 1),
        (inline(1000), 10),
        (inline(10_000), 2),
        (file(10_000)?, 2),
        (file(100_000)?, 1),
    ];
    user.check(&graphs[0].0, 1)?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let costs = graphs.iter().map(|(graph, repeats)| user.check(graph, *repeats));
        let costs = costs.collect::<Outcome<Vec<_>>>()?;
        let added = |cost: &Cost| Cost { seconds: cost.seconds - costs[0].seconds, ..*cost };
        rounds.push(Vec::from_iter(costs.iter().map(added)));
    }
    let [_, by_hand, inline_1k, inline_10k, file_10k, file_100k] =
        std::array::from_fn(|graph| median(rounds.iter().map(|round| round[graph])));

    let time = |cost: Cost| format!("{:.3} s", cost.seconds);
    let ratio = |a: Cost, b: Cost| format!("{:.1}x", a.seconds / b.seconds);
    let (against, result) =
        (format!("struct literals: {}", time(by_hand)), ratio(by_hand, inline_1k) + " less");
    row([
        "`cargo check` CPU added, 1,000 nodes inline",
        &time(inline_1k),
        &against,
        &result,
        "10x less",
    ]);
    for (measure, large, small) in [
        ("The same, 10,000 nodes inline", inline_10k, inline_1k),
        ("The same, 100,000 nodes from a file", file_100k, file_10k),
    ] {
        let against = format!("a tenth of the nodes: {}", time(small));
        row([measure, &time(large), &against, &ratio(large, small), "at most 12x"]);
    }
    row([
        "Peak memory, 100,000 nodes",
        &format!("{:.0} MB", file_100k.megabytes),
        "",
        "",
        "under 500 MB",
    ]);
    Ok(())
}

pub fn cold() -> Outcome<()> {
    let build = |name, dependency: &str, prefix| -> Outcome<f64> {
        let user = Crate::new(name, dependency)?;
        Ok(user.run(&format!("rm -rf target; {prefix} cargo build -q --offline"))?.seconds)
    };
    let ours = build("cold-ours", &our_dependency(), "PROTOC=/nonexistent")?;
    let theirs = build("cold-theirs", "webnn-graph = \"=0.3.0\"", "")?;
    let (against, result) =
        (format!("webnn-graph 0.3.0: {theirs:.1} s"), format!("{:.2} of it", ours / theirs));
    row([
        "First debug build, CPU, without protoc",
        &format!("{ours:.1} s"),
        &against,
        &result,
        "at most 0.5",
    ]);
    Ok(())
}
