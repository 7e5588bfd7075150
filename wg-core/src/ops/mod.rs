//! The operator table, and the driver that checks a call against an entry.

mod arguments;
mod authoring;
mod bind;
mod bound;
mod call;
mod demands;
mod describe;
mod entry;
mod families;
mod hints;
mod operands;
#[cfg(test)]
mod reference;
mod respell;
mod shapes;
mod standard;
mod trailing;

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) use authoring::{Content, ScalarType, with_sign};
pub(crate) use bind::{Binding, Context, Site, Used, apply, read_respelled};
pub(crate) use bound::{Argument, Arguments};
pub(crate) use call::{Label, Tensor};
pub(crate) use entry::{Op, Purpose};
pub(crate) use hints::{ASSERT_TYPE, unknown_op};
pub(crate) use standard::Standard;

pub(crate) fn all() -> impl Iterator<Item = &'static Op> {
    families::ALL.iter().flat_map(|(_, ops)| *ops)
}

pub(crate) fn find(name: &str) -> Option<&'static Op> {
    static BY_NAME: LazyLock<HashMap<&str, &Op>> =
        LazyLock::new(|| all().map(|op| (op.name, op)).collect());
    // webnn-graph writes `y = x;` as an operator with no name.
    let name = if name.is_empty() { "identity" } else { name };
    BY_NAME.get(name).copied()
}
