//! WebNN graphs in Rust, with their names, data types and shapes checked at compile time.
//!
//! ```
//! let graph = webnn_wg::wg! {
//!     webnn_graph "dense" v1 {
//!         inputs { x: f32[1, 4]; }
//!         consts { w: f32[4, 2] @weights("fc.weight"); }
//!         nodes { y = softmax(matmul(x, w), axis = 1); }
//!         outputs { y; }
//!     }
//! };
//! assert_eq!(graph.check()?.type_of("y").unwrap().to_string(), "f32[1, 2]");
//! # Ok::<(), webnn_wg::Diagnostics>(())
//! ```
//!
//! - [`wg!`], [`include_wg!`] and [`wg_module!`] give a [`GraphJson`] with no parsing at run time.
//! - [`check`] does the same checks at run time. Its result, [`Checked`], has every value's type,
//!   and can be queried, cut and drawn.
//! - `#[model]` on a module gives a typed way to run it, natively or in a browser: see [`run`].
//! - [`reference::run`] computes a graph, with nothing installed.
//! - The features `webnn-graph-03` and `webnn-graph-04` add `From` both ways with the `GraphJson`
//!   of that release of webnn-graph, which rustnn 0.5 and 0.6 take.
//!
//! The package's `docs` folder has a guide, `authoring.md`, and describes the language, each
//! operator and each diagnostic.

pub use wg_core::{
    Case, Checked, ConstDecl, ConstInit, DataType, Diagnostic, Diagnostics, Dimension,
    DynamicDimension, Element, GraphJson, Mismatch, Node, OperandDesc, Options, Tensor, TensorType,
    Tensors, Token, TokenClass, check, check_file, check_json, check_with, highlight_ansi,
    highlight_html, parse_wg_text, reference, run, tokenize,
};

/// Checks a graph at compile time, and expands to an expression of type [`GraphJson`].
///
/// The graph is written as tokens, as tokens between `<` and `>`, or as one string literal.
/// Attributes before it are settings: `#[unchecked]`, `#[allow(code, ...)]`,
/// `#[expect(code, ...)]`, `#[set(NAME = value, ...)]`, `#[target = "name"]`,
/// `#[weights = "path"]` and `#[embed]`.
///
/// ```
/// let graph = webnn_wg::wg! {
///     #[allow(unused)]
///     webnn_graph "double" v1 {
///         inputs { x: f32[2, 4]; spare: f32[]; }
///         nodes { y = add(x, x); }
///         outputs { y; }
///     }
/// };
/// assert_eq!(graph.nodes[0].op, "add");
/// ```
#[macro_export]
macro_rules! wg {
    ($($graph:tt)*) => {
        $crate::__private::wg!($crate $($graph)*)
    };
}

/// Checks a `.webnn` or `.json` file at compile time, and expands to an expression of type
/// [`GraphJson`].
///
/// The path starts from the folder with `Cargo.toml`, and editing the file rebuilds the crate.
/// It is a string, or `concat!` and `env!` of such. The settings of [`wg!`] follow it as arguments.
///
/// ```
/// let graph = webnn_wg::include_wg!(
///     "examples/models/tiny.webnn",
///     weights = "examples/models/tiny.safetensors",
/// );
/// assert_eq!(graph.name.as_deref(), Some("tiny"));
/// ```
#[macro_export]
macro_rules! include_wg {
    ($($arguments:tt)*) => {
        $crate::__private::include_wg!($crate $($arguments)*)
    };
}

/// Defines a module with a checked graph and the types of its inputs and outputs.
///
/// The module has `graph()`; `checked()`, which gives a [`Checked`] under the module's settings;
/// `cases()`, with a [`Case`] for each `test` that has data; and `params`, with the parameters as
/// constants. The setting `runner(path)` makes a `#[test]` of each case, and `skip(...)` ignores some.
/// A path that ends in `/` gives a module for each graph in that folder.
///
/// The setting `model` adds `Model`, which is built once on any [`run::Engine`] and run often, with
/// `Inputs`, `Outputs`, and if the graph needs them `Sizes` and `State`. See `docs/models.md`.
///
/// Under `inputs` and `outputs` it has a module for each, with:
///
/// | Item | Meaning |
/// |---|---|
/// | `NAME`, `DATA_TYPE` | As in the graph |
/// | `Elem` | The Rust element type; there is none for `f16`, `i4` and `u4` |
/// | `SHAPE`, `LEN` | The sizes and their product, as `usize` |
/// | `MAX_SHAPE`, `MAX_LEN` | In their place, if a size is dynamic |
///
/// A module's name is the runs of ASCII letters, digits and `_` in the graph's name for it, joined
/// with `_`. A `_` goes before a leading digit and after a keyword: `/enc/layer.0` is
/// `enc_layer_0`, and `type` is `type_`. Other letters are kept where only they tell names apart.
///
/// ```
/// webnn_wg::wg_module! {
///     pub mod net {
///         webnn_graph "net" v1 {
///             inputs { x: f32[2, 3]; }
///             nodes { y = transpose(x); }
///             outputs { y; }
///         }
///     }
///     pub mod tiny = "examples/models/tiny.webnn", weights = "examples/models/tiny.safetensors", embed;
/// }
///
/// let buffer: [net::inputs::x::Elem; net::inputs::x::LEN] = [0.0; 6];
/// assert_eq!(net::outputs::y::SHAPE, [3, 2]);
/// assert_eq!(tiny::graph().consts.len(), 2);
/// ```
#[macro_export]
macro_rules! wg_module {
    ($($module:tt)*) => {
        $crate::__private::wg_module! { $crate $($module)* }
    };
}

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use wg_core::expansion::{Suite, decode, decode_suite, model, recheck, run_case};
    pub use wg_macro::{include_wg, wg, wg_module};

    /// Gives a macro that failed its type. It stands only beside a `compile_error!`.
    pub fn placeholder() -> crate::GraphJson {
        placeholder_of()
    }

    /// The same for a module's other functions.
    pub fn placeholder_of<T>() -> T {
        unreachable!("the build has failed")
    }

    /// A user's crate may have no `std`, or a `Vec` of its own.
    pub type Cases = Vec<crate::Case>;
    pub use std::option::Option::{None, Some};
    pub use std::sync::OnceLock;
    pub use std::vec::Vec;
}

/// Runs the examples in the README and `docs/` as tests.
#[cfg(doctest)]
mod docs {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/authoring.md")]
    mod authoring {}
    #[doc = include_str!("../docs/diagnostics.md")]
    mod diagnostics {}
    #[doc = include_str!("../docs/fixtures.md")]
    mod fixtures {}
    #[doc = include_str!("../docs/inspecting.md")]
    mod inspecting {}
    #[doc = include_str!("../docs/javascript.md")]
    mod javascript {}
    #[doc = include_str!("../docs/macros.md")]
    mod macros {}
    #[doc = include_str!("../docs/models.md")]
    mod models {}
    #[doc = include_str!("../docs/numbers.md")]
    mod numbers {}
    #[doc = include_str!("../docs/plan.md")]
    mod plan {}
    #[doc = include_str!("../docs/sizes.md")]
    mod sizes {}
    #[doc = include_str!("../docs/targets.md")]
    mod targets {}
    #[doc = include_str!("../docs/weights.md")]
    mod weights {}
}
