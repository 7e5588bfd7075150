//! Crates under `target/bench`, in which commands are timed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;

pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Where `tools/releases` has unpacked the last release.
pub const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/releases/87f7783");

/// What GNU time is to print.
pub const TIME_FORMAT: &str = "%U %S %M";

pub struct Cost {
    /// User and system time, of all processes.
    pub seconds: f64,
    /// Of the largest process.
    pub megabytes: f64,
}

impl Cost {
    /// Reads the last line of what GNU time wrote.
    pub fn parse(log: &str) -> Option<Self> {
        let mut figures = log.lines().last()?.split(' ').map(|figure| figure.parse::<f64>().ok());
        let (user, system, kilobytes) = (figures.next()??, figures.next()??, figures.next()??);
        Some(Self { seconds: user + system, megabytes: kilobytes * 1024.0 / 1e6 })
    }
}

/// The line of a manifest that makes the working tree the crate `name`.
pub fn working_tree(name: &str) -> String {
    format!("{name} = {{ package = \"webnn-wg\", path = {REPOSITORY:?} }}\n")
}

/// Likewise for the last release.
pub fn release(name: &str) -> String {
    format!("{name} = {{ package = \"webnn-wg\", path = {RELEASED:?} }}\n")
}

/// Builds the optimized `cargo-wg`, and gives its path.
pub fn cargo_wg() -> Outcome<String> {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "-q", "--release", "-p", "cargo-wg", "--target-dir", "target"]);
    match cargo.current_dir(REPOSITORY).status()?.success() {
        true => Ok(format!("{REPOSITORY}/target/release/cargo-wg")),
        false => Err("cargo-wg was not built".into()),
    }
}

pub struct Crate(PathBuf);

impl Crate {
    pub fn new(name: &str, dependencies: &str) -> Outcome<Self> {
        let scratch = Self(Path::new(REPOSITORY).join("target/bench").join(name));
        fs::create_dir_all(scratch.path("src"))?;
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]");
        scratch.write("Cargo.toml", &format!("{package}\n[dependencies]\n{dependencies}\n"))?;
        scratch.write("src/main.rs", "fn main() {}")?;
        // The versions that the repository is tested with.
        fs::copy(Path::new(REPOSITORY).join("Cargo.lock"), scratch.path("Cargo.lock"))?;
        scratch.run("cargo fetch")?;
        Ok(scratch)
    }

    /// The crate that most sections use, so that its dependencies are built once.
    pub fn user() -> Outcome<Self> {
        let dependencies = working_tree("webnn_wg") + &release("released") + "serde_json = \"1\"";
        let user = Self::new("user", &dependencies)?;
        user.run("cargo check -q --offline")?;
        Ok(user)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    pub fn write(&self, file: &str, text: &str) -> Outcome {
        Ok(fs::write(self.path(file), text)?)
    }

    pub fn run(&self, script: &str) -> Outcome<Cost> {
        let output = Command::new("time")
            .args(["-f", TIME_FORMAT, "sh", "-ec", script])
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", self.path("target"))
            // An unchanged file would be checked from the cache; an edited graph is not.
            .env("CARGO_INCREMENTAL", "0")
            // Users have the default profile.
            .env_remove("CARGO_PROFILE_DEV_DEBUG")
            .output()
            .map_err(|error| format!("cannot run GNU time: {error}"))?;
        let log = String::from_utf8_lossy(&output.stderr);
        let cost = Cost::parse(&log).filter(|_| output.status.success());
        let printed = String::from_utf8_lossy(&output.stdout);
        Ok(cost.ok_or_else(|| format!("`{script}` failed:\n{log}{printed}"))?)
    }
}
