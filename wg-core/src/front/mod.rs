//! Text and JSON.

pub(crate) mod json;
pub(crate) mod text;
