//! The run-time entry points.

use std::path::Path;

use super::Checked;
use crate::diagnostic::{Diagnostic, Diagnostics, Level};
use crate::driver::{Options, Pipeline};
use crate::files::{Format, read_text};
use crate::model::GraphJson;
use crate::source::Source;

/// Reads graph text without checking names or types, and rewrites nothing.
///
/// This is what the macros' `unchecked` setting gives.
///
/// # Errors
///
/// If the text does not parse, or says something that [`GraphJson`] cannot hold, such as one
/// option twice.
pub fn parse_wg_text(text: &str) -> Result<GraphJson, Diagnostics> {
    let pipeline = Pipeline { is_unchecked: true, ..Pipeline::default() };
    Ok(pipeline.read(Source { text, name: None }, Format::Text)?.graph.json)
}

/// Reads graph text and checks its names, data types and shapes, as the macros do.
///
/// # Errors
///
/// Every mistake in the text.
pub fn check(text: &str) -> Result<Checked, Diagnostics> {
    check_with(text, &Options::default())
}

/// [`check`] with settings.
///
/// # Errors
///
/// Every mistake in the text, or one in the settings.
pub fn check_with(text: &str, options: &Options) -> Result<Checked, Diagnostics> {
    read(options, None, Source { text, name: None }, Format::Text)
}

/// Reads and checks a graph in webnn-graph's JSON. Diagnostics have lines and columns.
///
/// # Errors
///
/// Every mistake in the JSON, or one in the settings.
pub fn check_json(json: &str, options: &Options) -> Result<Checked, Diagnostics> {
    read(options, None, Source { text: json, name: None }, Format::Json)
}

/// Reads and checks a `.webnn` or `.json` file, as `include_wg!` does. Diagnostics name the path.
///
/// # Errors
///
/// Every mistake in the file, one in the settings, or why the file cannot be read.
pub fn check_file(path: impl AsRef<Path>, options: &Options) -> Result<Checked, Diagnostics> {
    let path = path.as_ref();
    let name = path.display().to_string();
    let text = read_text(path, &name).map_err(Diagnostics::single)?;
    let source = Source { text: &text, name: Some(&name) };
    read(options, path.parent(), source, Format::of_path(path))
}

impl GraphJson {
    /// Checks a graph that was read from JSON or built by hand. Diagnostics name the node at
    /// fault, and have no line or column.
    ///
    /// # Errors
    ///
    /// Every mistake in the graph.
    pub fn check(&self) -> Result<Checked, Diagnostics> {
        self.check_with(&Options::default()).map_err(|found| found.map(recall_settings))
    }

    /// [`check`](Self::check) with settings.
    ///
    /// # Errors
    ///
    /// Every mistake in the graph, or one in the settings.
    pub fn check_with(&self, options: &Options) -> Result<Checked, Diagnostics> {
        self.check_nesting().map_err(|(error, _)| Diagnostics::single(error))?;
        let opened = options.open(None, None)?;
        let pipeline = opened.pipeline();
        Checked::of(pipeline.check_draft(self.clone().into())?, &pipeline, &opened)
    }
}

/// The graph may be from a macro that has the very `allow` that an error advises.
fn recall_settings(found: Diagnostic) -> Diagnostic {
    if found.kind().level() != Level::Waivable {
        return found;
    }
    let call = format!("check_with(&Options::new().allow(\"{}\"))", found.code());
    found.note(format_args!(
        "a `GraphJson` keeps no settings: call `{call}`, or a `wg_module!`'s `checked()`"
    ))
}

/// `folder` is the one that the graph's file is in.
fn read(
    options: &Options,
    folder: Option<&Path>,
    source: Source,
    format: Format,
) -> Result<Checked, Diagnostics> {
    let opened = options.open(folder, Some((source, format)))?;
    let pipeline = opened.pipeline();
    Checked::of(pipeline.read(source, format)?, &pipeline, &opened)
}
