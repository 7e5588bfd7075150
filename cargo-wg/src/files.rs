//! Finds the `.webnn` and `.rs` files in folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use crate::output::{Failure, faulty};

const MANIFEST: &str = "Cargo.toml";

type Files = Vec<Result<PathBuf, Failure>>;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The files of the nearest package, or of all members if that is a workspace's root.
pub fn in_package() -> Result<Files, Failure> {
    let here = std::env::current_dir().map_err(faulty)?;
    let levels = here.ancestors().position(|folder| folder.join(MANIFEST).is_file());
    let levels =
        levels.ok_or_else(|| faulty("no folder from here up has a Cargo.toml; give a path"))?;
    let root = PathBuf::from_iter(if levels == 0 { vec!["."] } else { vec![".."; levels] });
    let manifest = fs::read_to_string(root.join(MANIFEST))
        .map_err(|error| faulty(format!("cannot read {MANIFEST}: {error}")))?;
    let is_table =
        |line: &str| line.trim_start_matches([' ', '\t', '[', '\u{feff}']).starts_with("workspace");
    let mut folders = vec![root.clone()];
    if manifest.lines().any(is_table) {
        folders.extend(other_members(&root)?);
    }
    let is_package = |folder: &Path| folder.join(MANIFEST).exists();
    Ok(folders.iter().flat_map(|folder| walk(folder, is_package)).collect())
}

/// The folders of the workspace's members, but for `root`. None if `root` is only a member itself.
fn other_members(root: &Path) -> Result<Vec<PathBuf>, Failure> {
    let failed = |why: &str| faulty(format!("cannot list the workspace's members: {}", why.trim()));
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["metadata", "--no-deps", "--offline", "--format-version", "1", "--color", "never"])
        .current_dir(root)
        .output()
        .map_err(|error| failed(&format!("cannot run cargo: {error}")))?;
    let metadata: Value = serde_json::from_slice(&output.stdout)
        .map_err(|_| failed(&String::from_utf8_lossy(&output.stderr)))?;
    let own = metadata["workspace_root"].as_str().map(Path::new);
    let Some(own) = own.filter(|own| same_file::is_same_file(own, root).unwrap_or(false)) else {
        return Ok(Vec::new());
    };
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let folders = packages.filter_map(|it| Path::new(it["manifest_path"].as_str()?).parent());
    let shown = |folder: &Path| root.join(folder.strip_prefix(own).unwrap_or(folder));
    Ok(folders.filter(|folder| *folder != own).map(shown).collect())
}

/// The path itself, unless it is a folder.
pub fn under(path: &Path) -> Files {
    match path.is_dir() && path != Path::new("-") {
        true => walk(path, |_| false),
        false => vec![Ok(path.to_owned())],
    }
}

/// Leaves out what is hidden, what tools have made, and links.
fn walk(root: &Path, is_foreign: impl Fn(&Path) -> bool) -> Files {
    let is_left_out = |entry: &DirEntry| {
        let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
        let is_made = || {
            path.join("CACHEDIR.TAG").exists()
                || name == "node_modules"
                || name == "target" && path.with_file_name(MANIFEST).exists()
        };
        name.starts_with('.') || entry.file_type().is_dir() && (is_made() || is_foreign(path))
    };
    let may_have_graphs = |entry: &DirEntry| {
        entry.file_type().is_file()
            && ["webnn", "rs"].iter().any(|e| has_extension(entry.path(), e))
    };
    let entries = WalkDir::new(root).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry));
    let files = entries.filter(|entry| entry.as_ref().map_or(true, may_have_graphs));
    files.map(|entry| entry.map(DirEntry::into_path).map_err(faulty)).collect()
}
