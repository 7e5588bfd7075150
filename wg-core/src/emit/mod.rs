//! A graph in other forms.

pub(crate) mod blob;
pub(crate) mod dot;
pub(crate) mod highlight;
pub(crate) mod js;
mod text;
