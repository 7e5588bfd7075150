//! Holds `wg-core/src` to the order of folders in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn documented_folders() -> Vec<&'static str> {
    let (_, table) = include_str!("../../docs/architecture.md").split_once("| Folder |").unwrap();
    let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
    rows.map(|row| row.split('`').nth(1).unwrap()).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let within = |path: PathBuf| if path.is_dir() { rust_files(&path) } else { vec![path] };
    entries(folder)
        .flat_map(within)
        .filter(|path| path.extension() == Some("rs".as_ref()))
        .collect()
}

/// Whether the file's parent module compiles it only for tests.
fn is_unit_test(path: &Path) -> bool {
    let (folder, name) = (path.parent().unwrap(), path.file_stem().unwrap().display());
    let declaration = format!("#[cfg(test)]\nmod {name};");
    let declares_it = |parent| fs::read_to_string(parent).is_ok_and(|it| it.contains(&declaration));
    declares_it(folder.join("mod.rs")) || declares_it(folder.with_extension("rs"))
}

/// What follows each path to the crate's root in a line, in a module `depth` levels below it.
fn root_names(line: &str, depth: usize) -> Vec<String> {
    if line.trim_start().starts_with("//") {
        return Vec::new();
    }
    let line = line.replace(&"super::".repeat(depth), "crate::");
    let is_in_name = |c: &char| c.is_alphanumeric() || *c == '_';
    line.split("crate::")
        .skip(1)
        .map(|rest| rest.chars().take_while(is_in_name).collect())
        .collect()
}

#[test]
fn each_folder_imports_only_from_earlier_ones() {
    let (root, folders) = (Path::new("wg-core/src"), documented_folders());
    for entry in entries(root) {
        let name = entry.file_name().unwrap().to_str().unwrap();
        assert!(name == "lib.rs" || folders.contains(&name), "`{name}` is not in the table");
    }
    let mut faults = Vec::new();
    // The first two are in `wg-runtime`.
    for (index, folder) in folders.iter().enumerate().skip(2) {
        for path in rust_files(&root.join(folder)) {
            let depth = path.strip_prefix(root).unwrap().iter().filter(|p| *p != "mod.rs").count();
            let text = fs::read_to_string(&path).unwrap();
            // A unit test may drive its module through the whole pipeline.
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
            for (number, line) in (1..).zip(lines.filter(|_| !is_unit_test(&path))) {
                // Anything but a folder's name, such as a re-export or `{`, could hide a later one.
                let is_allowed = |name: &String| folders[..=index].contains(&name.as_str());
                if !root_names(line, depth).iter().all(is_allowed) {
                    faults.push(format!("{}:{number}: {}", path.display(), line.trim()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "not from an earlier folder:\n{}", faults.join("\n"));
}

#[test]
fn only_files_does_io() {
    let root = Path::new("wg-core/src");
    for path in rust_files(root).into_iter().filter(|path| !path.starts_with(root.join("files"))) {
        let text = fs::read_to_string(&path).unwrap();
        let product = text.split("mod tests {").next().unwrap();
        let found = ["std::fs", "canonicalize", "read_dir", ".exists()", "std::env"]
            .into_iter()
            .find(|word| product.contains(word) && !is_unit_test(&path));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn every_way_to_the_root_is_seen() {
    assert_eq!(root_names("use crate::api::Options;", 2), ["api"]);
    assert_eq!(root_names("f(crate::check, super::super::emit::dot)", 2), ["check", "emit"]);
    assert_eq!(root_names("use crate::{api, source};", 1), [""]);
    assert_eq!(root_names("use super::Builder;", 2), [""; 0]);
}
