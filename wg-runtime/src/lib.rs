//! What `webnn-wg` needs without its checker: data types, tensors and the plan. Depend on that
//! crate instead.
//!
//! The public modules, and the methods that the documentation hides, are for our own crates.

mod data_type;
#[expect(missing_docs)]
pub mod diagnostic;
mod engine;
mod error;
#[expect(missing_docs)]
pub mod json;
#[expect(missing_docs)]
pub mod model;
#[expect(missing_docs)]
pub mod number;
pub mod plan;
mod sort;
#[expect(missing_docs)]
pub mod source;
mod tensor;
pub mod text_file;
#[expect(missing_docs)]
pub mod weights;

pub use data_type::{DataType, element_count};
pub use engine::Engine;
pub use error::{Error, ErrorKind, zeros};
pub use plan::{Argument, Call, Plan, Value};
pub use sort::{sort, sort_by};
pub use tensor::{Element, Tensor, Tensors};
pub use weights::{Source, Weights};
