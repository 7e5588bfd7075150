//! Writes the graph that the run-time rows construct, as a call of whichever `wg!` is in scope.

#[path = "src/transformer.rs"]
#[expect(dead_code, reason = "only the plain text is needed")]
mod transformer;

fn main() -> std::io::Result<()> {
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    println!("cargo::rerun-if-changed=src/transformer.rs");
    std::fs::write(folder.join("graph.rs"), format!("wg! {{ {} }}", transformer::text(1000)))
}
