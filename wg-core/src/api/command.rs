//! What only `cargo wg` asks for.

use std::path::{Path, PathBuf};

use super::Checked;
use super::entry_points::run_at_sizes;
use crate::diagnostic::Diagnostics;
pub use crate::diagnostic::{Colour, show};
use crate::driver::Options;
use crate::files::{Format, read_input};
use crate::model::Case;
use crate::source::Source;

/// Checks a file, or else standard input, with these dynamic sizes fixed before any target judges
/// it. `name` is what messages call it. Also gives the other files that were read.
pub fn check(
    path: Option<&Path>,
    name: &str,
    options: &Options,
    sizes: &[(&str, u32)],
) -> Result<(Checked, Vec<PathBuf>), Diagnostics> {
    let text = read_input(path, name).map_err(Diagnostics::single)?;
    let source = Source { text: &text, name: path.map(|_| name) };
    let format = match path {
        Some(path) => Format::of_path(path),
        None if source.body().trim_start().starts_with('{') => Format::Json,
        None => Format::Text,
    };
    run_at_sizes(options, sizes, path.and_then(Path::parent), &|pipeline| {
        pipeline.read(source, format)
    })
}

/// A test's `@ulp`, `@atol` and `@rtol`.
pub fn tolerance(case: &Case) -> (u64, f64, f64) {
    (case.tolerance.ulp, case.tolerance.atol, case.tolerance.rtol)
}
