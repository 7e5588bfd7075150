//! The reference engine, optimized, against rustnn and against itself on a longer graph.

use std::fs;

use crate::Outcome;
use crate::scratch::{Crate, REPOSITORY, working_tree};
use crate::table::{self, as_long};

const ROUNDS: usize = 5;

pub fn checkpoint(model: &str) -> Outcome<String> {
    let folder = std::env::var("WG_CHECKPOINTS")
        .map_err(|_| "set WG_CHECKPOINTS to a folder that tools/pytorch/checkpoints.py filled")?;
    Ok(format!("{}/{model}.safetensors", fs::canonicalize(folder)?.display()))
}

/// The crate with the programs that need rustnn, built.
pub fn programs() -> Outcome<Crate> {
    std::env::var("ORT_DYLIB_PATH").map_err(|_| "set ORT_DYLIB_PATH to ONNX Runtime's library")?;
    let rustnn = format!(
        "pollster = \"0.4\"\nrustnn = \"0.6\"\nwg-rustnn = {{ path = {:?} }}",
        format!("{REPOSITORY}/wg-rustnn")
    );
    let program = Crate::new("engines", &(working_tree("webnn_wg") + &rustnn))?;
    fs::create_dir_all(program.path("src/bin/typed"))?;
    for (from, to) in [
        ("wg-rustnn/Cargo.lock", "Cargo.lock"),
        ("tools/bench/programs/engines.rs", "src/main.rs"),
        ("tools/bench/programs/typed.rs", "src/bin/typed/main.rs"),
        ("tests/suite/typed/churn.rs", "src/bin/typed/churn.rs"),
        ("examples/models/smollm2_fixed.webnn", "smollm2_fixed.webnn"),
    ] {
        fs::copy(format!("{REPOSITORY}/{from}"), program.path(to))?;
    }
    program.run("cargo build -q --release --ignore-rust-version")?;
    Ok(program)
}

pub fn reference() -> Outcome {
    let (weights, program) = (checkpoint("resnet50")?, programs()?);
    resnet(&program, &weights)?;
    chains(&program)
}

fn resnet(program: &Crate, weights: &str) -> Outcome {
    let files = format!("'{REPOSITORY}/examples/models/resnet50.webnn' '{weights}'");
    let on = |engine| program.run(&format!("target/release/engines {engine} {files}"));
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let (ours, theirs) = (on("reference")?, on("rustnn")?);
        rounds.push([ours.seconds, theirs.seconds, ours.megabytes]);
    }
    let [ours, theirs, peak] = table::medians(&rounds);
    as_long("ResNet-50, from its files to its logits", ours, "`wg_rustnn::run`", theirs);
    let stored = fs::metadata(weights)?.len() as f64 / 1e6;
    table::row([
        "Its peak memory",
        &format!("{peak:.0} MB"),
        &format!("Its weights: {stored:.0} MB"),
        &format!("{:.2}x the size", peak / stored),
    ]);
    Ok(())
}

fn chains(program: &Crate) -> Outcome {
    // Both compute a million nodes, and making the graph is not counted.
    let each_run = |nodes: u32| -> Outcome<f64> {
        let with = |runs| program.run(&format!("target/release/engines {nodes} {runs}"));
        let runs = 1_000_000 / nodes;
        Ok((with(runs)?.seconds - with(0)?.seconds) / f64::from(runs))
    };
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([each_run(100_000)?, each_run(10_000)?]);
    }
    let [long, short] = table::medians(&rounds);
    as_long("`reference::run` of 100,000 small nodes", long, "10,000 nodes", short);
    Ok(())
}
