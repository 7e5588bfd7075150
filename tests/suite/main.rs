//! The tests of `webnn-wg`, in one program, since each further one has to be linked.
//! `cargo test --test suite NAME::` runs one module.

mod advice;
mod architecture;
mod as_a_dependency;
mod common;
mod conformance;
mod dialect;
mod docs;
mod drawn;
mod dynamic;
mod editor;
mod expectations;
mod fixed_sizes;
mod fixtures;
mod habits;
mod hostile;
mod javascript;
mod language;
mod limits;
mod macros;
mod models;
mod plan;
mod printing;
mod queries;
mod reference;
mod released_api;
mod settings;
mod spacing;
mod spellings;
mod suspect_values;
mod targets;
mod tensors;
mod test_blocks;
mod ui;
mod unused;
mod weights;
