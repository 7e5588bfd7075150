//! Whatever a release made of a text, the working tree must make of it too: the same graph, types,
//! conditions, cases and codes. `corrections/` lists the only exceptions.

mod comparison;
mod corrections;
mod difference;
mod reading;
mod sample;
mod seeded;
mod tally;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use seeded::Kind;
use tally::Tally;

/// Compares the working tree with the released commits.
#[derive(Parser)]
struct Arguments {
    /// Case files, `.webnn` files, and folders of them
    paths: Vec<PathBuf>,
    /// How many texts of each kind to draw
    #[arg(long, default_value_t = 300)]
    count: usize,
    /// The seed of the first; the next has one more
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Draw only this kind
    #[arg(long)]
    only: Option<Kind>,
    /// Take only every Nth stored case of a file that has over 200
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// Also print texts of the corrected kinds whose reason has this word
    #[arg(long, value_name = "WORD")]
    show: Option<String>,
    /// How many texts to print of each list, the shortest first
    #[arg(long, default_value_t = 5)]
    most: usize,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let Arguments { paths, count, seed, only, every, show, most } = Arguments::parse();
    // A release's panics are known, and counted below.
    std::panic::set_hook(Box::new(|panic| {
        if !panic.location().is_some_and(|place| place.file().contains("target/releases")) {
            eprintln!("{panic}");
        }
    }));
    let folder = tempfile::tempdir()?;
    let mut is_same = true;

    let kinds = only.as_ref().map_or(Kind::value_variants(), std::slice::from_ref);
    for kind in kinds.iter().filter(|_| count > 0) {
        let mut tally = Tally::default();
        for seed in (seed..).take(count) {
            tally.compare(&kind.draw(seed, folder.path())?);
        }
        is_same &= tally.print(&format!("Seeded {kind:?}"), most, show.as_deref());
    }

    if !paths.is_empty() {
        let mut tally = Tally::default();
        for path in &paths {
            let stored = sample::stored_at(path, every.get());
            let stored = stored.map_err(|error| format!("{}: {error}", path.display()))?;
            stored.iter().for_each(|sample| tally.compare(sample));
        }
        is_same &= tally.print("Cases and models", most, show.as_deref());
    }
    Ok(if is_same { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
