//! The parser, checker and graph model behind `webnn-wg`. Depend on that crate instead.

// The generated parser names it.
extern crate alloc;

mod api;
mod blob;
mod check;
mod checked;
#[doc(hidden)]
pub mod compiler;
mod data_type;
mod diagnostic;
mod draft;
mod files;
mod graph;
mod highlight;
#[cfg(any(feature = "webnn-graph-03", feature = "webnn-graph-04"))]
mod interop;
mod json;
mod limits;
mod lower;
mod number;
mod ops;
mod options;
mod pipeline;
mod place;
mod print;
mod size;
mod span;
mod symbols;
mod syntax;
mod tensor_type;
mod weights;

pub use api::{check, check_file, check_with, parse_wg_text};
pub use checked::Checked;
pub use data_type::DataType;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use graph::{ConstDecl, ConstInit, Dimension, DynamicDimension, GraphJson, Node, OperandDesc};
pub use highlight::{Token, TokenClass, highlight_ansi, highlight_html, tokenize};
pub use options::Options;
pub use tensor_type::TensorType;
