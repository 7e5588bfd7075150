//! The one reader of weights files, for build time and run time.

mod catalog;
mod files;
mod loaded;
mod manifest;
mod neighbours;
mod safetensors;
mod shards;
mod source;

pub use catalog::{Catalog, Element, PACKED_MARKER, Stored, Whereabouts};
pub use files::{Files, Permit};
pub use loaded::Weights;
pub use neighbours::{Likeness, Unread};
pub use source::{Extent, Source};
