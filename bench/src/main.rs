//! Prints the table in `docs/performance.md`. Needs GNU time, and protoc for webnn-graph.
//!
//! `cargo run --release --manifest-path bench/Cargo.toml [run] [check] [cold]`

mod build_time;
mod literals;
mod run_time;
mod transformer;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let asked = Vec::from_iter(std::env::args().skip(1));
    if let Some(other) =
        asked.iter().find(|part| !["run", "check", "cold"].contains(&part.as_str()))
    {
        return Err(format!("unknown part `{other}`; use `run`, `check` or `cold`").into());
    }
    let wants = |part: &str| asked.is_empty() || asked.iter().any(|other| other == part);
    println!("| Measure | webnn-wg | Against | Result | Target |\n|---|---|---|---|---|");
    if wants("check") {
        build_time::check()?;
    }
    if wants("run") {
        run_time::measure();
    }
    if wants("cold") {
        build_time::cold()?;
    }
    Ok(())
}

fn row(cells: [&str; 5]) {
    println!("| {} |", cells.join(" | "));
}
