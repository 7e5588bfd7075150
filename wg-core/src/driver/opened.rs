//! Run-time settings, once the files that they name are open.

use std::path::{Path, PathBuf};

use super::{Options, Pipeline};
use crate::checks::targets::Target;
use crate::diagnostic::{Code, Diagnostics};
use crate::files::{Access, Weights};

pub(crate) struct Opened<'a> {
    pub options: &'a Options,
    allowed: Vec<Code>,
    targets: Vec<Target>,
    pub weights: Option<Weights>,
}

impl Options {
    /// Paths start from the working directory.
    pub(crate) fn open(&self) -> Result<Opened<'_>, Diagnostics> {
        let (allowed, weights) = self.prepare(Path::new("")).map_err(Diagnostics::single)?;
        let targets = self.open_targets(Path::new("")).map_err(Diagnostics::single)?;
        Ok(Opened { options: self, allowed, targets, weights })
    }
}

impl Opened<'_> {
    /// `folder` is the one that the graph's file is in.
    pub(crate) fn pipeline(&self, folder: Option<&Path>) -> Pipeline<'_> {
        let options = self.options;
        Pipeline {
            allowed: self.allowed.clone(),
            targets: self.targets.clone(),
            catalog: self.weights.as_ref().map(|weights| &weights.catalog),
            embeds: options.embed,
            settings: &options.settings,
            access: Access {
                folder: folder.or(options.root.as_deref()).map(Path::to_owned),
                root: options.root.clone(),
                in_memory: &options.files,
            },
            ..Pipeline::default()
        }
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let mut files = self.options.target_files(Path::new(""));
        if let Some(weights) = &self.weights {
            files.extend_from_slice(&weights.data);
            files.extend_from_slice(weights.list.as_slice());
        }
        files
    }
}
