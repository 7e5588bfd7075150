//! Finds the files to format, and replaces them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Status;
use crate::output::Failure;

const MANIFEST: &str = "Cargo.toml";

type Files = Vec<Result<PathBuf, Failure>>;

fn faulty(message: impl ToString) -> Failure {
    Failure::Other(Status::FaultyCommand, message.to_string())
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The files of the nearest package. A workspace that is no package has those of all under it.
pub fn in_package() -> Result<Files, Failure> {
    let here = std::env::current_dir().map_err(faulty)?;
    let levels = here.ancestors().position(|folder| folder.join(MANIFEST).is_file());
    let levels =
        levels.ok_or_else(|| faulty("no folder from here up has a Cargo.toml; give a path"))?;
    let root = PathBuf::from_iter(if levels == 0 { vec!["."] } else { vec![".."; levels] });
    let manifest = fs::read_to_string(root.join(MANIFEST))
        .map_err(|error| faulty(format!("cannot read {MANIFEST}: {error}")))?;
    let is_package = manifest.lines().any(|line| line.trim_start().starts_with("[package"));
    Ok(walk(&root, |folder| is_package && folder.join(MANIFEST).exists()))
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

/// Whole or not at all. The file keeps its permissions, and a link stays a link.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let old = fs::metadata(&path)?;
    if !old.is_file() || old.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or not a regular file"));
    }
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    Ok(new.persist(&path).map(drop)?)
}
