//! The terms that every graph has.

use super::{Role, Term};
use crate::library::{self, Entry};
use crate::model::DataType;
use crate::ops::{self, Op};
use crate::source::FileId;
use crate::syntax::Text;

const FUNCTIONS: [(&str, &[&str], &str); 6] = [
    ("dyn", &["name", "maximum"], "A size that is chosen at run time, from 1 up to `maximum`."),
    ("len", &["list"], "The number of items in a list."),
    (
        "kind",
        &["value"],
        "What a value is, as a string such as `\"integer\"`, `\"list\"` or `\"tensor\"`.",
    ),
    ("assert", &["condition", "text"], "Fails the build with this text if the condition is false."),
    (
        "random",
        &["low", "high"],
        "In a test: a whole tensor of uniform numbers. A `seed` may follow.",
    ),
    ("reference", &[], "In a test: a whole output, as the reference engine computes it."),
];

const FIELDS: [(&str, &str); 2] =
    [("shape", "A tensor's sizes, as a list."), ("dtype", "A tensor's data type.")];

pub(super) fn callables() -> impl Iterator<Item = Term> {
    let operators = ops::all().map(|op| {
        let operands = op.operands.iter().map(|operand| operand.name.to_owned());
        Term::new(op.name, Role::Callable(operands.collect()), op.brief())
    });
    operators.chain(FUNCTIONS.map(|(name, arguments, about)| {
        let arguments = arguments.iter().map(|&argument| argument.to_owned());
        Term::new(name, Role::Callable(arguments.collect()), about)
    }))
}

pub(super) fn library() -> impl Iterator<Item = Term> {
    library::public().map(|entry| {
        let required = entry.arguments().into_iter().filter(|argument| !argument.contains('='));
        let role = Role::Callable(required.map(str::to_owned).collect());
        let home = Some(FileId::LIBRARY.span_of(entry.name, library::TEXT));
        Term { home, ..Term::new(entry.name, role, describe(entry)) }
    })
}

pub(super) fn describe(entry: &Entry) -> String {
    let text = Text { file: FileId::LIBRARY, all: library::TEXT };
    format!("`nn::{}`\n\n{}", entry.signature(), text.comment_above(entry.offset()))
}

pub(super) fn data_types() -> impl Iterator<Item = Term> {
    DataType::ALL.into_iter().map(|data_type| {
        let about = format!("WebNN's `{}`.", data_type.long_name());
        Term::new(data_type.short_name(), Role::DataType, about)
    })
}

pub(super) fn fields() -> impl Iterator<Item = Term> {
    FIELDS.into_iter().map(|(name, about)| Term::new(name, Role::Field, about))
}

pub(super) fn options(op: &Op) -> impl Iterator<Item = Term> {
    op.described_options().map(|(name, about)| Term::new(name, Role::Option, about))
}
