//! Finds and opens weights files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::api::files::{LFS_ADVICE, LFS_POINTER, is_lfs_pointer, read_text};
use crate::checks::weights::{Catalog, Extents, manifest, safetensors};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::{ConstInit, GraphJson};

pub(crate) struct Weights {
    pub catalog: Catalog,
    /// The file that lists the tensors, if that is not the one with their bytes.
    pub manifest: Option<PathBuf>,
    /// The file with the bytes. A manifest can be checked without it.
    pub data: Option<PathBuf>,
}

fn invalid(name: &str, why: impl Display) -> Diagnostic {
    Diagnostic::new(
        Code::InvalidWeights,
        format!("cannot use the weights in {}: {why}", Quoted(name)),
    )
}

fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(Code::UnreadableFile, format!("cannot read {}: {error}", Quoted(name)))
}

/// The file and its length, unless it only stands in for the real one.
fn open(path: &Path, name: &str) -> Result<(BufReader<File>, u64), Diagnostic> {
    let failed = |error| unreadable(name, &error);
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    let mut reader = BufReader::new(file);
    if is_lfs_pointer(reader.fill_buf().map_err(failed)?) {
        return Err(invalid(name, LFS_POINTER).advise(LFS_ADVICE));
    }
    Ok((reader, length))
}

impl Weights {
    /// Opens `written`, a path from `base`. `needs_data` is for `embed`.
    pub(crate) fn open(base: &Path, written: &Path, needs_data: bool) -> Result<Self, Diagnostic> {
        let name = written.display().to_string();
        let sibling = |file: &str| {
            let path = written.with_file_name(file);
            match base.join(&path).exists() {
                true => Ok(path),
                false => {
                    Err(invalid(&name, format_args!("there is no {} beside it", Quoted(file))))
                }
            }
        };
        let stem = written.file_stem().unwrap_or_default().to_string_lossy();
        let stem = match stem.strip_suffix(".manifest") {
            None if stem == "manifest" => "model",
            shorter => shorter.unwrap_or(&stem),
        };
        match written.extension().and_then(|extension| extension.to_str()) {
            Some("safetensors") => {
                let path = base.join(written);
                let (file, length) = open(&path, &name)?;
                let catalog =
                    safetensors::read(file, length, &name).map_err(|why| invalid(&name, why))?;
                Ok(Self { catalog, manifest: None, data: Some(path) })
            }
            Some("json") => {
                let data = sibling(&format!("{stem}.weights"));
                let weights = Self::with_manifest(base, written, data.as_deref().ok())?;
                match data {
                    Err(error) if needs_data => Err(error.note("`embed` takes the bytes from it")),
                    _ => Ok(weights),
                }
            }
            Some("weights") => {
                let manifest = sibling(&format!("{stem}.manifest.json"))
                    .or_else(|error| sibling("manifest.json").map_err(|_| error))?;
                Self::with_manifest(base, &manifest, Some(written))
            }
            _ => Err(invalid(
                &name,
                "it is not a `.safetensors`, `.manifest.json` or `.weights` file",
            )),
        }
    }

    fn with_manifest(
        base: &Path,
        manifest: &Path,
        data: Option<&Path>,
    ) -> Result<Self, Diagnostic> {
        let (name, path) = (manifest.display().to_string(), base.join(manifest));
        let catalog =
            manifest::read(&read_text(&path, &name)?, &name).map_err(|why| invalid(&name, why))?;
        if let Some(data) = data {
            let name = data.display().to_string();
            let (_, length) = open(&base.join(data), &name)?;
            catalog.check_ranges(length).map_err(|why| invalid(&name, why))?;
        }
        let data = data.map(|data| base.join(data));
        Ok(Self { catalog, manifest: Some(path), data })
    }

    /// Replaces each `@weights` reference with its bytes.
    pub(crate) fn embed(&self, graph: &mut GraphJson, extents: &Extents) -> Result<(), Diagnostic> {
        let Some(path) = &self.data else {
            return Ok(());
        };
        let name = path.display().to_string();
        let (mut file, _) = open(path, &name)?;
        for (key, constant) in &mut graph.consts {
            if let Some(extent) = extents.get(key) {
                let mut stored = vec![0; (extent.bytes.end - extent.bytes.start) as usize];
                file.seek(SeekFrom::Start(extent.bytes.start))
                    .and_then(|_| file.read_exact(&mut stored))
                    .map_err(|error| unreadable(&name, &error))?;
                let bytes = extent.widen(&stored);
                constant.init = ConstInit::InlineBytes { bytes };
            }
        }
        Ok(())
    }
}
