//! What having the dependency costs, whatever the graph.

use std::fs;

use crate::Outcome;
use crate::scratch::{Crate, REPOSITORY, release, working_tree};
use crate::table::{self, RELEASE, as_long};

pub fn first_build() -> Outcome {
    let build = |dependency: &str, setting| -> Outcome<f64> {
        let user = Crate::new("cold", dependency)?;
        user.run("rm -rf target")?;
        Ok(user.run(&format!("{setting} cargo build -q --offline"))?.seconds)
    };
    let ours = build(&working_tree("webnn_wg"), "PROTOC=/nonexistent")?;
    as_long("Debug build", ours, "webnn-graph 0.3.0", build("webnn-graph = \"=0.3.0\"", "")?);
    as_long("The same", ours, RELEASE, build(&release("webnn_wg"), "")?);
    Ok(())
}

pub fn wasm() -> Outcome {
    let manifest = include_str!("../../Cargo.toml");
    let profile = manifest.split("\n\n").find(|table| table.starts_with("[profile.wasm]"));
    let kibibytes = |dependency: String| -> Outcome<f64> {
        let user = Crate::new("page", &(dependency + profile.ok_or("no profile")?))?;
        user.write("src/main.rs", include_str!("../../wasm/src/bin/small.rs"))?;
        user.run(&format!("'{REPOSITORY}/tools/wasm/cargo' build -q --profile wasm"))?;
        let module = format!("{REPOSITORY}/target/wasm/wasm32-unknown-unknown/wasm/page.wasm");
        Ok(fs::metadata(module)?.len() as f64 / 1024.0)
    };
    let (ours, before) = (kibibytes(working_tree("webnn_wg"))?, kibibytes(release("webnn_wg"))?);
    table::row([
        "One small graph in a stripped module",
        &format!("{ours:.1} KiB"),
        &format!("{RELEASE}: {before:.1} KiB"),
        &format!("{:.2}x the size", ours / before),
    ]);
    Ok(())
}
