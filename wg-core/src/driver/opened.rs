//! The caller's settings and the graph's own, once the files that they name are open.

use std::path::{Path, PathBuf};

use wg_runtime::weights::Permit;

use super::options::{Embed, allowable};
use super::{Options, Pipeline};
use crate::checks::targets::Target;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::blob::Terms;
use crate::files::{self, Access, Format, Sources, Weights};
use crate::source::{FileId, Source};
use crate::syntax::settings::{Key, Setting};

pub(crate) struct Opened<'a> {
    options: &'a Options,
    pub access: Access<'a>,
    pub terms: Terms,
    targets: Vec<Target>,
    pub target_files: Vec<PathBuf>,
    pub weights: Option<Weights>,
    /// What is wrong with the graph's own settings. They are reported with its other errors.
    pub faults: Vec<Diagnostic>,
}

impl Options {
    /// Their paths start from the working directory. `folder` is the one that the graph's file is in.
    pub(crate) fn open(
        &self,
        folder: Option<&Path>,
        graph: Option<(Source, Format)>,
    ) -> Result<Opened<'_>, Diagnostics> {
        let open = || {
            let mut opened = Opened::new(self, Path::new(""), folder)?;
            self.targets.iter().try_for_each(|name| opened.add_target(Path::new(""), name))?;
            opened.obey(graph).map(|()| opened)
        };
        open().map_err(Diagnostics::single)
    }
}

impl<'a> Opened<'a> {
    /// With no target yet. The path of the weights starts from `base`.
    pub(crate) fn new(
        options: &'a Options,
        base: &Path,
        folder: Option<&Path>,
    ) -> Result<Self, Diagnostic> {
        let allowed =
            options.allowed.iter().map(|word| allowable(word)).collect::<Result<_, _>>()?;
        let access = Access {
            folder: folder.or(options.root.as_deref()).map(Path::to_owned),
            root: options.root.clone(),
            in_memory: &options.files,
            is_for_editor: false,
        };
        let terms = Terms { allowed, targets: Vec::new() };
        let (targets, target_files, faults) = Default::default();
        let mut opened =
            Self { options, access, terms, targets, target_files, weights: None, faults };
        if let Some(path) = options.weights.as_ref().filter(|path| !path.as_os_str().is_empty()) {
            opened.open_weights(&|_| Ok(()), base, path)?;
        }
        Ok(opened)
    }

    fn open_weights(&mut self, permit: Permit, base: &Path, path: &Path) -> Result<(), Diagnostic> {
        let weights = Weights::open_if(permit, base, path, self.options.embed != Embed::No)?;
        self.weights.insert(weights).catalog.converts = self.options.converts;
        Ok(())
    }

    pub(crate) fn add_target(&mut self, base: &Path, name: &str) -> Result<(), Diagnostic> {
        let target = (name.to_owned(), files::targets::read_dump(base, name)?);
        if !self.terms.targets.contains(&target) {
            self.targets.push(files::targets::target(name, target.1.as_deref())?);
            self.target_files.extend(files::targets::path(base, name));
            self.terms.targets.push(target);
        }
        Ok(())
    }

    /// Adds what the graph's own block says. `Err` is about the caller's settings.
    pub(crate) fn obey(&mut self, graph: Option<(Source, Format)>) -> Result<(), Diagnostic> {
        if let Some((source, Format::Text)) = graph {
            let access = self.access.clone();
            let sources = Sources::new(source, &[], &access);
            for setting in sources.main().settings() {
                let Err(fault) = self.add(&setting, &sources) else { continue };
                // A model can be written before its checkpoint is fetched.
                let can_wait = access.is_for_editor
                    && setting.key == Key::Weights
                    && fault.kind() == Code::UnreadableFile;
                let fault = if can_wait { fault.recoded(Code::OddWeights) } else { fault };
                self.faults.push(fault.at(setting.span));
            }
        }
        if self.options.embed == Embed::Yes && self.weights.is_none() && self.faults.is_empty() {
            return Err(Diagnostic::new(Code::InvalidSetting, "`embed` needs `weights`")
                .advise("add `weights = \"path\"`, the file to take the bytes from"));
        }
        Ok(())
    }

    fn add(&mut self, setting: &Setting, sources: &Sources) -> Result<(), Diagnostic> {
        let (value, folder) = (&*setting.value, self.access.folder.clone().unwrap_or_default());
        // A graph may name only what a `use` could.
        let permit = |path: &str| sources.locate(FileId::MAIN, path).map(drop);
        match setting.key {
            Key::Allow => self.terms.allowed.push(allowable(value)?),
            Key::Target if self.options.is_first_look => {}
            Key::Target => {
                files::targets::path(&folder, value).map_or(Ok(()), |_| permit(value))?;
                self.add_target(&folder, value)?;
            }
            Key::Weights if self.options.weights.is_some() || value.is_empty() => {}
            Key::Weights => self.open_weights(&permit, &folder, value.as_ref())?,
        }
        Ok(())
    }

    pub(crate) fn embeds(&self) -> bool {
        self.options.embed != Embed::No && self.weights.is_some()
    }

    pub(crate) fn pipeline(&self) -> Pipeline<'_> {
        Pipeline {
            allowed: self.terms.allowed.clone(),
            targets: self.targets.clone(),
            catalog: self.weights.as_ref().map(|weights| &weights.catalog),
            embeds: self.embeds(),
            settings: &self.options.settings,
            access: self.access.clone(),
            faults: &self.faults,
            ..Pipeline::default()
        }
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let weights = self.weights.iter().flat_map(|it| it.data.iter().chain(&it.list));
        self.target_files.iter().chain(weights).cloned().collect()
    }
}
