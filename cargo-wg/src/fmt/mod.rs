//! `cargo wg fmt`.

mod rust;
mod skip;

use std::path::{Path, PathBuf};
use std::time::Duration;

use wg_core::format::{format_file, read};

use crate::output::{self, Failure};
use crate::settings::name_of;
use crate::write;
use crate::{Status, files};

/// Format `.webnn` files, and the graphs in `.rs` files
#[derive(clap::Args)]
pub struct Fmt {
    /// Files or folders; `-` is graph text or Rust on standard input [default: the current package or workspace]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, but show what would change, and fail if anything would
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(&self) -> Result<Status, Failure> {
        let files = match self.paths.is_empty() {
            true => files::in_package()?,
            false => self.paths.iter().flat_map(|path| files::under(path)).collect(),
        };
        let each = |file: Result<PathBuf, _>| self.file(&file?);
        let statuses = files.into_iter().map(|file| each(file).unwrap_or_else(Failure::report));
        Ok(statuses.max().unwrap_or(Status::Success))
    }

    fn file(&self, path: &Path) -> Result<Status, Failure> {
        let (name, is_input) = (name_of(path), path == Path::new("-"));
        if files::has_extension(path, "json") {
            let message = format!("{name} is JSON, and only graph text is formatted");
            return Err(Failure::Other(Status::FaultyCommand, message));
        }
        let old = read((!is_input).then_some(path), &name)?;
        let (new, status) =
            match files::has_extension(path, "rs") || is_input && rust::is_rust(&old) {
                true => rust::format(&old, &name)?,
                false => (format_file(&old, &name)?, Status::Success),
            };
        if self.check && new != old {
            output::print(&difference(&old, &new, &name))?;
            return Ok(Status::FaultyGraph);
        } else if is_input && !self.check {
            output::print(&new)?;
        } else if new != old {
            write::file(path, new.as_bytes())?;
        }
        Ok(status)
    }
}

fn difference(old: &str, new: &str, name: &str) -> String {
    // Past this time, the difference is still right, but may not be the shortest.
    let lines = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    lines.unified_diff().context_radius(1).header(name, name).to_string()
}
