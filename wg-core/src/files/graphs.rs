//! What the names of graph files tell.

use std::path::Path;

use wg_runtime::text_file::cannot_open;

use crate::diagnostic::Diagnostic;

/// How a graph is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    /// The `.webnn` language.
    Text,
    /// webnn-graph's JSON.
    Json,
}

impl Format {
    /// JSON for a `.json` file, and text for any other.
    pub(crate) fn of_path(path: &Path) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("json") => Self::Json,
            _ => Self::Text,
        }
    }
}

/// The names of the `.webnn` files in a folder, sorted. Editors and archivers leave hidden ones.
pub(crate) fn list_graphs(folder: &Path, name: &str) -> Result<Vec<String>, Diagnostic> {
    let (failed, mut names) = (|error| cannot_open(folder, name, &error), Vec::new());
    for entry in folder.read_dir().map_err(failed)? {
        let file = entry.map_err(failed)?.file_name().to_string_lossy().into_owned();
        if !file.starts_with('.') && file.to_ascii_lowercase().ends_with(".webnn") {
            names.push(file);
        }
    }
    wg_runtime::sort(&mut names);
    Ok(names)
}
