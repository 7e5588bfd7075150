//! What a shape rule sees: the operands and options of one call, already checked one by one.

use std::cell::RefCell;
use std::fmt;
use std::ops::Deref;

use super::bind::Site;
use super::bound::Arguments;
use super::respell::Edit;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::model::DataType;
use crate::source::{Part, Place};
use crate::types::{Size, Symbols, TensorType};

/// How messages refer to a value.
#[derive(Clone, Copy)]
pub(crate) enum Label<'a> {
    Name(&'a str),
    /// The result of a nested call of this operator.
    Call(&'a str),
}

impl Label<'_> {
    pub(super) fn code(self) -> String {
        match self {
            Self::Name(name) => clip(name),
            Self::Call(op) => format!("{}(..)", clip(op)),
        }
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quoted(&self.code()).fmt(f)
    }
}

/// An operand whose type is known. It displays as "`x` is f32[1, 4]".
#[derive(Clone, Copy)]
pub(crate) struct Tensor<'a> {
    pub label: Label<'a>,
    pub ty: &'a TensorType,
    /// Where it is defined, if the user gave it its name there.
    pub definition: Option<Place>,
    /// Where the call names it.
    pub part: Part<'static>,
    /// The call that computes it.
    pub producer: Option<&'a Arguments>,
}

impl<'a> Tensor<'a> {
    pub(super) fn dtype(self) -> DataType {
        self.ty.data_type
    }

    pub(super) fn shape(self) -> &'a [Size] {
        &self.ty.shape
    }

    pub(super) fn rank(self) -> usize {
        self.ty.shape.len()
    }

    pub(super) fn axis(self, index: usize) -> Axis<'a> {
        let (tensor, size) = (self, &self.shape()[index]);
        Axis { tensor, index, size }
    }

    /// 1 is the last axis.
    pub(super) fn axis_from_end(self, count: usize) -> Axis<'a> {
        self.axis(self.rank() - count)
    }

    /// A type with this tensor's data type.
    pub(super) fn reshaped(self, shape: impl IntoIterator<Item = Size>) -> TensorType {
        TensorType::new(self.dtype(), shape)
    }
}

impl fmt::Display for Tensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}", self.label, self.ty)
    }
}

/// A size that remembers where it came from. It displays as "axis 1 of `x` (4)".
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    pub tensor: Tensor<'a>,
    pub index: usize,
    pub size: &'a Size,
}

impl fmt::Display for Axis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, label, size) = (self.index, self.tensor.label, self.size);
        write!(f, "axis {index} of {label} ({size})")
    }
}

pub(super) struct Call<'a> {
    pub site: &'a Site<'a>,
    /// Each operand under its name in the table.
    pub operands: Vec<(&'static str, Tensor<'a>)>,
    pub arguments: Arguments,
    pub edits: &'a mut Vec<Edit>,
    /// Rules hold on to the call while they make demands of sizes.
    pub symbols: RefCell<&'a mut Symbols>,
    pub allows_fixed_sizes: bool,
}

impl Deref for Call<'_> {
    type Target = Arguments;

    fn deref(&self) -> &Arguments {
        &self.arguments
    }
}

impl<'a> Call<'a> {
    /// The first operand.
    pub(super) fn input(&self) -> Tensor<'a> {
        self.operands[0].1
    }

    pub(super) fn operand(&self, name: &str) -> Tensor<'a> {
        let found = self.optional_operand(name);
        found.unwrap_or_else(|| self.undeclared(name))
    }

    pub(super) fn optional_operand(&self, name: &str) -> Option<Tensor<'a>> {
        let found = self.operands.iter().find(|(role, _)| *role == name);
        // A misspelt name would otherwise pass for an operand that was left out.
        debug_assert!(found.is_some() || self.op.has_operand(name), "no operand `{name}`");
        found.map(|(_, tensor)| *tensor)
    }

    /// An error on the whole call.
    pub(super) fn error(&self, code: Code, message: impl fmt::Display) -> Diagnostic {
        self.site.error(code, Part::Whole, message)
    }

    /// An error on one operand.
    pub(super) fn operand_error(
        &self,
        code: Code,
        tensor: Tensor,
        message: impl fmt::Display,
    ) -> Diagnostic {
        let error = self.site.error(code, tensor.part, message);
        self.site.with_definition(error, tensor)
    }

    /// An error on an option's value, or on the call if the option was left out.
    pub(super) fn option_error(
        &self,
        code: Code,
        name: &str,
        message: impl fmt::Display,
    ) -> Diagnostic {
        let part = self.key(name).map_or(Part::Whole, Part::Value);
        self.site.error(code, part, message)
    }
}
