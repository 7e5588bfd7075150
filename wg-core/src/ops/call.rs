//! What a shape rule sees: the operands and options of one call, already checked one by one.
//!
//! A rule that asks for a name or kind that its entry does not declare is a bug in the table. That
//! panics whatever the graph, so the tests of each entry find it.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use super::bind::Site;
use super::entry::Op;
use super::respell::Edit;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip};
use crate::graph::place::{NodePart, Place};
use crate::model::DataType;
use crate::model::Number;
use crate::types::Size;
use crate::types::TensorType;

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
    pub definition: Place<'a>,
    /// Where the call names it.
    pub part: NodePart<'a>,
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

/// The value of an option.
#[derive(Clone)]
pub(super) enum Argument<'a> {
    Absent,
    Bool(bool),
    Int(i128),
    Ints(Cow<'static, [i128]>),
    Sizes(Vec<Size>),
    Number(Number),
    Scales(Vec<f32>),
    Word(&'static str),
    DataType(DataType),
    Json(&'a Value),
}

pub(super) struct Call<'a> {
    pub op: &'static Op,
    pub site: &'a Site<'a>,
    /// Each operand under its name in the table.
    pub operands: Vec<(&'static str, Tensor<'a>)>,
    /// For each of the entry's options, the key that it was given under, and its value.
    pub arguments: Vec<(Option<&'static str>, Argument<'a>)>,
    pub edits: &'a mut Vec<Edit>,
    pub allows_fixed_sizes: bool,
}

/// Defines the methods that read an option of one kind.
macro_rules! getters {
    ($($name:ident -> $ty:ty { $($pattern:pat => $value:expr,)+ })*) => {$(
        pub(super) fn $name(&self, name: &str) -> $ty {
            match self.argument(name) {
                $($pattern => $value,)+
                _ => self.undeclared(name),
            }
        }
    )*};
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
        found.map(|(_, tensor)| *tensor)
    }

    fn position(&self, name: &str) -> usize {
        let found = self.op.params.iter().position(|param| param.name == name);
        found.unwrap_or_else(|| self.undeclared(name))
    }

    pub(super) fn argument(&self, name: &str) -> &Argument<'a> {
        &self.arguments[self.position(name)].1
    }

    pub(super) fn is_given(&self, name: &str) -> bool {
        self.arguments[self.position(name)].0.is_some()
    }

    fn undeclared(&self, name: &str) -> ! {
        unreachable!("the entry for {} does not declare `{name}` so", self.op.name)
    }

    getters! {
        flag -> bool { Argument::Bool(value) => *value, }
        int -> i128 { Argument::Int(value) => *value, }
        axis -> usize { Argument::Int(value) => *value as usize, }
        ints -> &[i128] { Argument::Ints(values) => values, }
        optional_ints -> Option<&[i128]> {
            Argument::Ints(values) => Some(values),
            Argument::Absent => None,
        }
        axes -> Option<Vec<usize>> {
            Argument::Ints(values) => Some(values.iter().map(|&axis| axis as usize).collect()),
            Argument::Absent => None,
        }
        sizes -> &[Size] { Argument::Sizes(sizes) => sizes, }
        number -> Option<Number> {
            Argument::Number(number) => Some(*number),
            Argument::Absent => None,
        }
        text -> &'a str { Argument::Json(Value::String(text)) => text, }
        word -> &'static str { Argument::Word(word) => word, }
        data_type -> DataType { Argument::DataType(data_type) => *data_type, }
    }

    /// An error on the whole call.
    pub(super) fn error(&self, code: Code, message: impl fmt::Display) -> Diagnostic {
        self.site.error(code, NodePart::Call, message)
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
        let key = self.arguments[self.position(name)].0;
        let part = key.map_or(NodePart::Call, NodePart::Value);
        self.site.error(code, part, message)
    }
}
