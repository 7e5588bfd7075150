//! Weights as a program gives them to an engine.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::source::InMemory;
use super::{Catalog, Extent, Files, Source, safetensors};
use crate::diagnostic::{Diagnostic, Quoted};
use crate::{Error, ErrorKind, Plan, Value};

/// The tensors that a graph's `@weights` name. Only their list is read until an engine asks for one.
pub struct Weights {
    catalog: Option<Catalog>,
    /// As extents count them.
    sources: Vec<Box<dyn Source>>,
}

fn refusal(fault: Diagnostic) -> Error {
    Error::new(ErrorKind::Weights, fault.message())
}

impl Weights {
    /// For a graph whose constants all have their data.
    pub fn none() -> Self {
        Self { catalog: None, sources: Vec::new() }
    }

    /// The contents of a safetensors file.
    ///
    /// # Errors
    ///
    /// If they are damaged or truncated.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::from_source(InMemory(bytes))
    }

    /// A safetensors file that is read by ranges.
    ///
    /// # Errors
    ///
    /// If its header cannot be read, or does not fit its length.
    pub fn from_source(source: impl Source) -> Result<Self, Error> {
        Self::named("safetensors", Box::new(source))
    }

    /// Likewise, with what messages call the file.
    #[doc(hidden)]
    pub fn named(name: &str, source: Box<dyn Source>) -> Result<Self, Error> {
        let listing = safetensors::read(&*source, name).map_err(refusal)?;
        Ok(Self { catalog: Some(Catalog::new(name, vec![listing])), sources: vec![source] })
    }

    /// Whatever the setting `weights` takes: a safetensors file, an index of shards, or a manifest.
    /// The files stay open.
    ///
    /// # Errors
    ///
    /// If a file is missing, damaged or truncated.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let files = Files::open(Path::new(""), path.as_ref(), true).map_err(refusal)?;
        let mut sources = Vec::new();
        for file in 0..files.data.len() {
            sources.push(files.source(file).map_err(refusal)?);
        }
        Ok(Self { catalog: Some(files.catalog), sources })
    }

    /// The elements of a constant of `plan`: its own, or else those of its tensor here. BF16 is
    /// widened for `f32`.
    ///
    /// # Errors
    ///
    /// If there is no such tensor, if it has another type, or if it cannot be read.
    pub fn bytes<'p>(&self, plan: &'p Plan, constant: Value<'_>) -> Result<Cow<'p, [u8]>, Error> {
        if let Some(own) = plan.bytes(constant) {
            return Ok(own);
        }
        let extent = self.extent(plan, constant)?;
        extent.read(&*self.sources[extent.file]).map(Cow::Owned)
    }

    /// Finds every tensor that `plan` needs, and reads none.
    pub(crate) fn check(&self, plan: &Plan) -> Result<(), Error> {
        let mut stored = plan.constants().filter(|constant| plan.weights_name(*constant).is_some());
        stored.try_for_each(|constant| self.extent(plan, constant).map(drop))
    }

    fn extent(&self, plan: &Plan, constant: Value) -> Result<Extent, Error> {
        let (Some(catalog), Some(name)) = (&self.catalog, plan.weights_name(constant)) else {
            let name = Quoted(plan.weights_name(constant).unwrap_or(constant.name()));
            let message = format!("the constant {name} has no data, and no weights were given");
            return Err(Error::new(ErrorKind::Weights, message));
        };
        let shape = Vec::from_iter(constant.shape().iter().map(|size| *size as u32));
        catalog.extent(name, constant.data_type(), &shape).map_err(refusal)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tensors = self.catalog.as_ref().map_or(0, |catalog| catalog.all().count());
        f.debug_struct("Weights").field("tensors", &tensors).finish_non_exhaustive()
    }
}
