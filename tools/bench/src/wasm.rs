//! What one graph adds to a page.

use std::fs;

use crate::Outcome;
use crate::scratch::{Crate, REPOSITORY, release, working_tree};
use crate::table::{RELEASE, as_large};

pub fn size() -> Outcome {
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
    as_large("One small graph in a stripped module", ours, RELEASE, before, " KiB");
    Ok(())
}
