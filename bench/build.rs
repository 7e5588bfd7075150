//! Writes the graph that the run-time rows construct, as a `wg!` call.

#[path = "src/transformer.rs"]
mod transformer;

fn main() -> std::io::Result<()> {
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    println!("cargo::rerun-if-changed=src/transformer.rs");
    std::fs::write(
        folder.join("graph.rs"),
        format!("webnn_wg::wg! {{ {} }}", transformer::text(1000)),
    )
}
