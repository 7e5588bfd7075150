//! The parser, checker and graph model behind `webnn-wg`. Depend on that crate instead.
//!
//! `docs/architecture.md` has the order of the modules; each uses only those before it.

mod api;
mod checks;
mod driver;
#[doc(hidden)]
#[cfg(feature = "editor")]
pub mod editor;
mod emit;
mod eval;
mod files;
mod fixtures;
mod front;
mod graph;
mod ide;
mod library;
mod model;
mod ops;
mod passes;
mod resolve;
mod syntax;
mod types;

pub use api::{Checked, check, check_file, check_json, check_with, parse_wg_text};
#[doc(hidden)]
pub use api::{command, expansion};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use driver::Options;
#[doc(hidden)]
pub use driver::compiler;
#[doc(hidden)]
#[cfg(feature = "format")]
pub use driver::format;
pub use emit::highlight::{Token, TokenClass, highlight_ansi, highlight_html, tokenize};
pub use model::{
    Case, ConstDecl, ConstInit, DataType, Dimension, DynamicDimension, Element, GraphJson,
    Mismatch, Node, OperandDesc, Tensor, Tensors,
};
pub use types::TensorType;
use wg_runtime::{diagnostic, source};

/// Engines, and what they take: a plan of standard calls, and its weights.
///
/// A module with the setting `model` is the usual way to run a graph on one; see `docs/models.md`.
pub mod run {
    pub use wg_runtime::{Argument, Call, Engine, Error, ErrorKind, Plan, Source, Value, Weights};

    pub use crate::api::once;
}

/// The reference engine, which computes any graph as the WebNN specification says.
///
/// It needs nothing installed, and gives the same bits on every machine. It is made to be right and
/// plain, not fast. `docs/numbers.md` has its rules.
pub mod reference {
    pub use wg_reference::Engine;

    pub use crate::api::{Culprit, locate, run};
}
