//! The table: one entry for each operator, one file for each family.

mod activation;
mod convolution;
mod elementwise;
mod indexing;
mod layout;
mod matrix;
mod normalization;
mod pooling;
mod quantization;
mod recurrent;
mod reduction;
mod slicing;
mod values;
mod window;

use super::entry::{ANY, FLOATS, Op, Operand, SIGNED, operand};

pub(super) static ALL: [(&str, &[Op]); 13] = [
    ("Element-wise", elementwise::OPS),
    ("Activations", activation::OPS),
    ("Matrices", matrix::OPS),
    ("Convolution", convolution::OPS),
    ("Pooling and resampling", pooling::OPS),
    ("Normalization", normalization::OPS),
    ("Reduction", reduction::OPS),
    ("Layout", layout::OPS),
    ("Joining and cutting", slicing::OPS),
    ("Indexing", indexing::OPS),
    ("Quantization", quantization::OPS),
    ("Recurrent networks", recurrent::OPS),
    ("Values", values::OPS),
];

const FLOAT_INPUT: &[Operand] = &[operand("input", FLOATS)];
const SIGNED_INPUT: &[Operand] = &[operand("input", SIGNED)];
const ANY_INPUT: &[Operand] = &[operand("input", ANY)];

/// What every family's file starts with.
mod prelude {
    pub(super) use super::{ANY_INPUT, FLOAT_INPUT, SIGNED_INPUT};
    pub(super) use crate::diagnostic::Code;
    pub(super) use crate::model::{DataType, Number};
    pub(super) use crate::ops::bound::Argument;
    pub(super) use crate::ops::call::{Call, Tensor};
    pub(super) use crate::ops::entry::*;
    pub(super) use crate::ops::respell::Edit;
    pub(super) use crate::types::Size;
    pub(super) use crate::types::TensorType;
}
