//! The syntax tree. It holds only items that parsed whole.

use std::borrow::Cow;

use crate::source::Span;

#[derive(Default)]
pub(crate) struct File<'a> {
    pub header: Option<Header<'a>>,
    pub inputs: Vec<Declaration<'a>>,
    pub consts: Vec<Declaration<'a>>,
    pub statements: Vec<Statement<'a>>,
    pub outputs: Vec<Output<'a>>,
    /// The `outputs` block, or else the end of the graph.
    pub outputs_span: Span,
    /// Names that already have an error, or that an item which did not parse may have defined.
    pub skipped_names: Vec<&'a str>,
}

pub(crate) struct Header<'a> {
    pub title: Name<'a>,
    pub version: Digits<'a>,
    pub quantized: bool,
}

/// A bare word or a string.
pub(crate) struct Name<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
    pub is_quoted: bool,
}

impl Name<'_> {
    pub(crate) fn as_word(&self) -> Option<&str> {
        (!self.is_quoted).then_some(&self.text)
    }
}

/// Text that looks like a number, or a list of them, and is yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Digits<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub(crate) struct Declaration<'a> {
    pub name: Name<'a>,
    pub ty: Type<'a>,
    pub annotations: Vec<Annotation<'a>>,
}

pub(crate) struct Type<'a> {
    pub dtype: Name<'a>,
    pub sizes: Vec<Expr<'a>>,
    pub span: Span,
}

pub(crate) enum Annotation<'a> {
    /// A call whose name starts with `@`.
    Call(Call<'a>),
    /// `@bytes` with nothing but digits and commas in its list.
    Bytes { list: Digits<'a>, span: Span },
}

impl Annotation<'_> {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Call(Call { span, .. }) | Self::Bytes { span, .. } => *span,
        }
    }
}

pub(crate) struct Statement<'a> {
    /// Never empty.
    pub targets: Vec<Target<'a>>,
    pub is_bracketed: bool,
    pub value: Expr<'a>,
}

pub(crate) struct Target<'a> {
    pub name: Name<'a>,
    pub assertion: Option<Box<Type<'a>>>,
}

pub(crate) struct Output<'a> {
    pub name: Name<'a>,
    pub value: Option<Name<'a>>,
}

impl<'a> Output<'a> {
    pub(crate) fn value(&self) -> &Name<'a> {
        self.value.as_ref().unwrap_or(&self.name)
    }
}

pub(crate) enum Expr<'a> {
    Name(Name<'a>),
    Number(Digits<'a>),
    List(Vec<Expr<'a>>, Span),
    Object(Vec<(Name<'a>, Expr<'a>)>, Span),
    Call(Box<Call<'a>>),
}

impl Expr<'_> {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Name(Name { span, .. })
            | Self::Number(Digits { span, .. })
            | Self::List(_, span)
            | Self::Object(_, span) => *span,
            Self::Call(call) => call.span,
        }
    }
}

pub(crate) struct Call<'a> {
    pub name: Name<'a>,
    pub positional: Vec<Expr<'a>>,
    pub named: Vec<(Name<'a>, Expr<'a>)>,
    pub span: Span,
}
