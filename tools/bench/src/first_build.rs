//! What having the dependency costs, whatever the graph.

use std::fs;

use crate::Outcome;
use crate::scratch::{Crate, release, working_tree};
use crate::table::{self, RELEASE, as_large, as_long};

const ROUNDS: usize = 3;
const CORE_LIBRARIES: &str = "target/debug/deps/libwg_core-*.rlib";

/// A new crate, and the seconds of its first build.
fn built(name: &str, manifest: &str, command: &str) -> Outcome<(Crate, f64)> {
    let user = Crate::new(name, manifest)?;
    user.run("rm -rf target")?;
    let seconds = user.run(&format!("{command} -q --offline"))?.seconds;
    Ok((user, seconds))
}

fn rebuild(user: &Crate, package: &str) -> Outcome<f64> {
    user.run(&format!("cargo clean -q --offline -p {package}"))?;
    Ok(user.run(&format!("cargo build -q --offline -p {package}"))?.seconds)
}

fn count_lines(user: &Crate, script: &str) -> Outcome<f64> {
    user.run(&format!("{script} >lines"))?;
    Ok(fs::read_to_string(user.path("lines"))?.lines().count() as f64)
}

/// Each copy of a generic function counts.
fn functions_in_core(user: &Crate) -> Outcome<f64> {
    let symbols = format!("nm --defined-only --format=posix {CORE_LIBRARIES}");
    count_lines(user, &format!("{symbols} | awk '$2 ~ /^[Tt]$/ {{ print $1 }}' | sort -u"))
}

fn cores_beside_usual_crates(name: &str, dependency: &str) -> Outcome<f64> {
    let manifest = format!("{dependency}{}", include_str!("../usual-crates.toml"));
    let user = Crate::new(name, &manifest)?;
    user.run("cargo clean -q --offline -p wg-core; cargo build -q --offline")?;
    count_lines(&user, &format!("ls {CORE_LIBRARIES}"))
}

pub fn against_peers() -> Outcome {
    let (dependency, released) = (working_tree("webnn_wg"), release("webnn_wg"));
    let (mut rounds, mut crates) = ([[0.0; 2]; ROUNDS], None);
    for round in &mut rounds {
        let (user, ours) = built("cold", &dependency, "PROTOC=/nonexistent cargo build")?;
        let (old_user, before) = built("cold-before", &released, "cargo build")?;
        (*round, crates) = ([ours, before], Some((user, old_user)));
    }
    let ([ours, before], (user, old_user)) = (table::medians(&rounds), crates.ok_or("no round")?);
    let (_, peer) = built("cold-peer", "webnn-graph = \"=0.3.0\"", "cargo build")?;
    as_long("Debug build", ours, "webnn-graph 0.3.0", peer);
    as_long("The same", ours, RELEASE, before);

    let mut rounds = [[0.0; 4]; ROUNDS];
    for round in &mut rounds {
        // In this order, each builds only itself.
        *round = [
            rebuild(&user, "wg-runtime")?,
            rebuild(&user, "wg-reference")?,
            rebuild(&user, "wg-core")?,
            rebuild(&old_user, "wg-core")?,
        ];
    }
    let [runtime, reference, core, core_before] = table::medians(&rounds);
    as_long("`wg-core` alone", core, RELEASE, core_before);
    let all = core + runtime + reference;
    as_long("With `wg-runtime` and `wg-reference`", all, RELEASE, core_before);

    let (ours, before) = (functions_in_core(&user)?, functions_in_core(&old_user)?);
    as_large("Functions in `wg-core`", ours, RELEASE, before, "");
    let ours = cores_beside_usual_crates("cold", &dependency)?;
    let before = cores_beside_usual_crates("cold-before", &released)?;
    as_large("Builds of `wg-core` beside clap, base64 and safetensors", ours, RELEASE, before, "");
    Ok(())
}

/// The settings that `docs/performance.md` advises.
pub fn profiles() -> Outcome {
    let settings = [
        ("Debug", "cargo build", "[profile.dev.package.\"*\"]", "debug = false"),
        ("Release", "cargo build --release", "[profile.release.package.wg-core]", "opt-level = 0"),
    ];
    for (kind, command, table, setting) in settings {
        let plain = working_tree("webnn_wg");
        let (_, with) = built("profile", &format!("{plain}{table}\n{setting}"), command)?;
        let (_, without) = built("profile", &plain, command)?;
        as_long(&format!("{kind} build with `{setting}`"), with, "without", without);
    }
    Ok(())
}
