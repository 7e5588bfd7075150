//! Where the bytes of weights come from.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Quoted};
use crate::text_file::cannot_open;
use crate::{Error, ErrorKind};

/// A file that is read by ranges, for [`Weights::from_source`](crate::Weights::from_source). Except
/// in WebAssembly, it must be `Send` and `Sync`.
pub trait Source: Shared + 'static {
    /// In bytes.
    fn length(&self) -> u64;

    /// Fills `buffer` with the bytes from `offset` on. They lie within the length.
    ///
    /// # Errors
    ///
    /// If they cannot be had. The error is passed on to the caller of `build`.
    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Error>;
}

#[cfg(not(target_family = "wasm"))]
pub trait Shared: Send + Sync {}
#[cfg(not(target_family = "wasm"))]
impl<T: Send + Sync> Shared for T {}

#[cfg(target_family = "wasm")]
pub trait Shared {}
#[cfg(target_family = "wasm")]
impl<T> Shared for T {}

pub(super) struct InMemory(pub Vec<u8>);

impl Source for InMemory {
    fn length(&self) -> u64 {
        self.0.len() as u64
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Error> {
        buffer.copy_from_slice(&self.0[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

pub(super) struct OnDisk {
    file: Mutex<File>,
    length: u64,
    name: String,
}

impl OnDisk {
    /// `name` is what messages call it.
    pub(super) fn open(path: &Path, name: &str) -> Result<Self, Diagnostic> {
        let failed = |error| cannot_open(path, name, &error);
        let file = File::open(path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        Ok(Self { file: Mutex::new(file), length, name: name.to_owned() })
    }
}

impl Source for OnDisk {
    fn length(&self) -> u64 {
        self.length
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Error> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(buffer));
        read.map_err(|error| {
            Error::new(ErrorKind::Weights, format!("cannot read {}: {error}", Quoted(&self.name)))
        })
    }
}

/// Where a constant's bytes are in the weights files.
#[derive(Debug, Clone, PartialEq)]
pub struct Extent {
    /// Which of the shards; 0 if there is one file.
    pub file: usize,
    pub bytes: Range<u64>,
    /// The file has BF16, and the constant is `f32`.
    pub is_bf16: bool,
}

impl Extent {
    /// The constant's bytes, given those of its range.
    pub fn widen(&self, stored: &[u8]) -> Vec<u8> {
        let mut bytes = stored.repeat(if self.is_bf16 { 2 } else { 1 });
        self.widen_in_place(&mut bytes);
        bytes
    }

    /// BF16 is in the second half of `bytes`, and comes to fill them.
    fn widen_in_place(&self, bytes: &mut [u8]) {
        let (mut from, mut to) = (if self.is_bf16 { bytes.len() / 2 } else { 0 }, 0);
        while to < from {
            let [low, high] = [bytes[from], bytes[from + 1]];
            (bytes[to], bytes[to + 1], bytes[to + 2], bytes[to + 3]) = (0, 0, low, high);
            (from, to) = (from + 2, to + 4);
        }
    }

    pub(super) fn read(&self, source: &dyn Source) -> Result<Vec<u8>, Error> {
        let stored = self.bytes.end - self.bytes.start;
        let mut bytes = crate::zeros(stored.saturating_mul(if self.is_bf16 { 2 } else { 1 }))?;
        let start = bytes.len() - stored as usize;
        source.read(self.bytes.start, &mut bytes[start..])?;
        self.widen_in_place(&mut bytes);
        Ok(bytes)
    }
}
