//! Finds the target that a setting names, reading its file if it is one.

use std::path::{Path, PathBuf};

use super::{Format, read_text};
use crate::checks::targets::{BUILT_IN, Target};
use crate::diagnostic::{Code, Diagnostic, Quoted, nearest, one_of};

/// Where the target's limits are, unless it is built in.
pub(crate) fn path(base: &Path, name: &str) -> Option<PathBuf> {
    (Format::of_path(Path::new(name)) == Format::Json).then(|| base.join(name))
}

/// The text of the target's limits, unless it is built in.
pub(crate) fn read_dump(base: &Path, name: &str) -> Result<Option<String>, Diagnostic> {
    path(base, name).map(|path| read_text(&path, name)).transpose()
}

pub(crate) fn target(name: &str, dump: Option<&str>) -> Result<Target, Diagnostic> {
    if let Some(dump) = dump {
        return Target::from_dump(name, dump);
    }
    Target::built_in(name).ok_or_else(|| {
        let started =
            BUILT_IN.into_iter().find(|known| !name.is_empty() && known.starts_with(name));
        Diagnostic::new(Code::InvalidSetting, format!("unknown target {}", Quoted(name)))
            .suggest(started.or_else(|| nearest(name, BUILT_IN)))
            .advise(format_args!(
                "use {}, or the path of a `.json` file with a browser's `opSupportLimits()`",
                one_of(BUILT_IN.map(Quoted))
            ))
    })
}
