//! The parser, checker and graph model behind `webnn-wg`. Depend on that crate instead.
//!
//! `docs/architecture.md` has the order of the modules; each uses only those before it.

mod api;
mod checks;
mod diagnostic;
mod emit;
mod eval;
mod front;
mod graph;
mod ide;
mod model;
mod ops;
mod source;
mod syntax;
mod types;

#[doc(hidden)]
#[cfg(feature = "format")]
pub use api::format;
pub use api::{Checked, Options, check, check_file, check_json, check_with, parse_wg_text};
#[doc(hidden)]
pub use api::{command, compiler};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use emit::highlight::{Token, TokenClass, highlight_ansi, highlight_html, tokenize};
pub use model::{
    Case, ConstDecl, ConstInit, DataType, Dimension, DynamicDimension, GraphJson, Mismatch, Node,
    OperandDesc, Tensor, Tensors,
};
pub use types::TensorType;
