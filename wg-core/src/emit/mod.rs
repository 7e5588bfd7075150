//! A graph in other forms.

pub(crate) mod blob;
pub(crate) mod dot;
#[cfg(feature = "format")]
pub(crate) mod format;
pub(crate) mod highlight;
pub(crate) mod js;
mod text;
