//! Finds and opens weights files.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::catalog::{Listing, invalid};
use super::source::OnDisk;
use super::{Catalog, Extent, Source, manifest, safetensors, shards};
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::text_file::read_text;

pub struct Files {
    pub catalog: Catalog,
    /// The manifest, or the index of shards.
    pub list: Option<PathBuf>,
    /// The files with the bytes, as extents count them. A manifest can be checked without its one.
    pub data: Vec<PathBuf>,
}

/// Says whether a file may be opened, by its path as it would be written.
pub type Permit<'a> = &'a dyn Fn(&str) -> Result<(), Diagnostic>;

/// A file's path, and what messages call it.
struct Location<'a> {
    path: PathBuf,
    name: String,
    permit: Permit<'a>,
}

impl Location<'_> {
    fn beside(&self, file: impl AsRef<Path>) -> Self {
        let join = |path: &Path| path.parent().unwrap_or(path).join(&file);
        let name = join(self.name.as_ref()).display().to_string();
        Self { path: join(&self.path), name, permit: self.permit }
    }

    /// The file `stem` + `ending` in the same folder, whatever the case of its ending.
    fn sibling(&self, stem: &str, ending: &str) -> Result<Self, Diagnostic> {
        let file = format!("{stem}{ending}");
        let exact = self.beside(&file);
        if exact.path.exists() {
            return Ok(exact);
        }
        let entries = self.path.with_file_name(".").read_dir().into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let found = names.filter(|name| strip_ending(name, ending) == Some(stem)).min();
        found
            .map(|name| self.beside(name))
            .ok_or_else(|| self.invalid(format_args!("there is no {} beside it", Quoted(&file))))
    }

    fn invalid(&self, why: impl Display) -> Diagnostic {
        invalid(&self.name, why)
    }

    fn on_disk(&self) -> Result<OnDisk, Diagnostic> {
        (self.permit)(&self.name)?;
        OnDisk::open(&self.path, &self.name)
    }

    fn read_text(&self) -> Result<String, Diagnostic> {
        (self.permit)(&self.name)?;
        read_text(&self.path, &self.name)
    }

    /// The file's first bytes, and its length.
    fn open(&self) -> Result<(Vec<u8>, u64), Diagnostic> {
        let file = self.on_disk()?;
        Ok((safetensors::start(&file, &self.name)?, file.length()))
    }

    fn read_safetensors(&self) -> Result<Listing, Diagnostic> {
        safetensors::read(&self.on_disk()?, &self.name)
    }
}

fn strip_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

impl Files {
    /// Opens `written`, a path from `base`. Without `needs_data`, a manifest will do alone.
    pub fn open(base: &Path, written: &Path, needs_data: bool) -> Result<Self, Diagnostic> {
        Self::open_if(&|_| Ok(()), base, written, needs_data)
    }

    /// The same, but `permit` is asked before each file is read: a shard may be a link to anywhere.
    pub fn open_if(
        permit: Permit,
        base: &Path,
        written: &Path,
        needs_data: bool,
    ) -> Result<Self, Diagnostic> {
        let file =
            Location { path: base.join(written), name: written.display().to_string(), permit };
        let file_name = written.file_name().unwrap_or_default().to_string_lossy();
        let model = |stem| match strip_ending(stem, ".manifest") {
            None if stem.eq_ignore_ascii_case("manifest") => "model",
            shorter => shorter.unwrap_or(stem),
        };
        if strip_ending(&file_name, ".safetensors").is_some() {
            Self::single(file)
        } else if let Some(stem) = strip_ending(&file_name, ".json") {
            let text = file.read_text()?;
            let listing = match manifest::read(&text, &file.name) {
                // Hugging Face puts a variant after the word, as in `m.safetensors.index.fp16.json`.
                Err(_)
                    if strip_ending(stem, "index").is_some() || text.contains("\"weight_map\"") =>
                {
                    return Self::sharded(file, &text);
                }
                listing => listing.map_err(|why| file.invalid(why))?,
            };
            match file.sibling(model(stem), ".weights") {
                Err(error) if needs_data => {
                    Err(error.note("that is the file with the tensors' bytes"))
                }
                data => Self::with_manifest(file, listing, data.ok()),
            }
        } else if let Some(stem) = strip_ending(&file_name, ".weights") {
            file.open()?;
            let list = (file.sibling(model(stem), ".manifest.json"))
                .or_else(|error| file.sibling("manifest", ".json").map_err(|_| error))?;
            let listing = manifest::read(&list.read_text()?, &list.name);
            let listing = listing.map_err(|why| list.invalid(why))?;
            Self::with_manifest(list, listing, Some(file))
        } else {
            Err(file.invalid(
                "it is not a `.safetensors`, `.index.json`, `.manifest.json` or `.weights` file",
            ))
        }
    }

    /// `name` is what messages call the file.
    pub fn of_safetensors(path: PathBuf, name: String) -> Result<Self, Diagnostic> {
        Self::single(Location { path, name, permit: &|_| Ok(()) })
    }

    fn single(file: Location) -> Result<Self, Diagnostic> {
        let catalog = Catalog::new(&file.name, vec![file.read_safetensors()?]);
        Ok(Self { catalog, list: None, data: vec![file.path] })
    }

    fn with_manifest(
        list: Location,
        mut listing: Listing,
        data: Option<Location>,
    ) -> Result<Self, Diagnostic> {
        if let Some(data) = &data {
            let (start, length) = data.open()?;
            manifest::check_data(&mut listing, &start, length, &data.name)
                .map_err(|why| data.invalid(why))?;
        }
        let catalog = Catalog::new(&list.name, vec![listing]);
        Ok(Self {
            catalog,
            list: Some(list.path),
            data: Vec::from_iter(data.map(|data| data.path)),
        })
    }

    fn sharded(index: Location, text: &str) -> Result<Self, Diagnostic> {
        let (mut listings, mut data) = (Vec::new(), Vec::new());
        for (path, tensors) in shards::read(text).map_err(|why| index.invalid(why))? {
            let shard = index.beside(path);
            let mut listing = (shard.read_safetensors())
                .map_err(|error| error.note(format_args!("{} names it", Quoted(&index.name))))?;
            shards::select(&mut listing, tensors).map_err(|why| index.invalid(why))?;
            listings.push(listing);
            data.push(shard.path);
        }
        Ok(Self { catalog: Catalog::new(&index.name, listings), list: Some(index.path), data })
    }

    /// The file with the bytes that has this number.
    pub fn source(&self, file: usize) -> Result<Box<dyn Source>, Diagnostic> {
        let path = &self.data[file];
        Ok(Box::new(OnDisk::open(path, &path.to_string_lossy())?))
    }

    pub fn read(&self, extent: &Extent) -> Result<Vec<u8>, Diagnostic> {
        let read = extent.read(&*self.source(extent.file)?);
        read.map_err(|error| Diagnostic::new(Code::UnreadableFile, error.to_string()))
    }
}
