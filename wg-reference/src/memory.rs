//! Allocation that can fail. All that grows with a tensor is made here.

use wg_runtime::{Error, ErrorKind};

/// The system refused this many bytes.
pub(crate) struct OutOfMemory(u64);

impl OutOfMemory {
    /// `purpose` is what the memory was for.
    pub(crate) fn into_error(self, purpose: &str) -> Error {
        let message = format!("out of memory: {purpose} needs {} bytes more", self.0);
        Error::new(ErrorKind::Other, message)
    }
}

/// The length is a `u64` because a tensor's size in bytes may be past a 32-bit `usize`.
pub(crate) fn zeros<T: Copy + Default>(length: u64) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    match usize::try_from(length) {
        Ok(length) if items.try_reserve_exact(length).is_ok() => {
            // Doubling is a few copies even unoptimized, where `resize` is a loop.
            items.resize(length.min(1), T::default());
            while items.len() < length {
                items.extend_from_within(..items.len().min(length - items.len()));
            }
            Ok(items)
        }
        _ => Err(OutOfMemory(length.saturating_mul(size_of::<T>() as u64))),
    }
}
