//! What only `cargo wg` asks for.

use std::path::{Path, PathBuf};

use super::Checked;
pub use crate::diagnostic::{Colour, show};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::driver::{Options, Pipeline};
use crate::files::{Format, Sources, read_input};
use crate::model::Case;
use crate::source::{FileId, Source};
use crate::syntax::Text;

/// A file that a command names, or standard input.
pub struct Input {
    path: Option<PathBuf>,
    name: String,
    text: String,
}

impl Input {
    /// Without a path it reads standard input. `name` is what messages call it.
    pub fn read(path: Option<&Path>, name: &str) -> Result<Self, Diagnostics> {
        let text = read_input(path, name).map_err(Diagnostics::single)?;
        Ok(Self { path: path.map(Path::to_owned), name: name.to_owned(), text })
    }

    fn source(&self) -> Source<'_> {
        Source { text: &self.text, name: self.path.as_ref().map(|_| &*self.name) }
    }

    fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    fn format(&self) -> Format {
        match &self.path {
            Some(path) => Format::of_path(path),
            None if self.source().body().trim_start().starts_with('{') => Format::Json,
            None => Format::Text,
        }
    }

    /// Whether it is a file of functions, and not a graph.
    pub fn is_library(&self) -> bool {
        Text { file: FileId::MAIN, all: self.source().body() }.is_library()
    }

    /// Checks a file of functions as far as can be without a call, and gives its warnings.
    pub fn check_functions(&self, options: &Options) -> Result<Vec<Diagnostic>, Diagnostics> {
        let opened = options.open()?;
        let pipeline = opened.pipeline(self.folder());
        pipeline.read_functions(&Sources::new(self.source(), &[], &pipeline.access))
    }

    /// Checks a graph, with these dynamic sizes fixed before any target judges it. Also gives the
    /// other files that were read.
    pub fn check(
        &self,
        options: &Options,
        sizes: &[(&str, u32)],
    ) -> Result<(Checked, Vec<PathBuf>), Diagnostics> {
        let opened = options.open()?;
        let pipeline = Pipeline { sizes, ..opened.pipeline(self.folder()) };
        let accepted = pipeline.read(self.source(), self.format())?;
        let files = [&accepted.used_files[..], &opened.files()].concat();
        Ok((Checked::of(accepted, &pipeline, &opened)?, files))
    }
}

/// A test's `@ulp`, `@atol` and `@rtol`.
pub fn tolerance(case: &Case) -> (u64, f64, f64) {
    (case.tolerance.ulp, case.tolerance.atol, case.tolerance.rtol)
}
