//! The syntax tree. Each part has its span, so its spelling can be had from the text.

use std::borrow::Cow;
use std::cell::Cell;

use super::{DefinedNames, Text, Word};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(crate) struct File<'a> {
    pub text: Text<'a>,
    /// It was read as a file of functions.
    pub is_library: bool,
    pub header: Option<Header<'a>>,
    pub items: Vec<Item<'a>>,
    /// Which of the items are sections. Thousands of others may be tests.
    pub(super) sections: Vec<usize>,
    /// The graph's closing brace.
    pub end: Option<Span>,
    pub warnings: Vec<Diagnostic>,
    #[cfg_attr(not(feature = "format"), expect(dead_code, reason = "the formatter reads them"))]
    pub comments: Vec<Span>,
    /// Empty for a flat graph.
    pub defined: DefinedNames<'a>,
    /// Names that already have an error, or that an item which did not parse may have defined.
    pub skipped_names: Vec<&'a str>,
}

impl<'a> File<'a> {
    pub(crate) fn sections(&self, wanted: Section) -> impl Iterator<Item = (Span, &Body<'a>)> {
        let items = self.sections.iter().map(|index| &self.items[*index]);
        items.filter_map(move |item| match &item.kind {
            ItemKind::Section(section, body) if *section == wanted => Some((item.span, body)),
            _ => None,
        })
    }
}

/// The places of the sections among `items`.
pub(super) fn section_indices(items: &[Item]) -> Vec<usize> {
    (0..items.len()).filter(|index| matches!(items[*index].kind, ItemKind::Section(..))).collect()
}

pub(crate) struct Header<'a> {
    pub title: Name<'a>,
    pub version: Digits<'a>,
    pub quantized: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Section {
    Params,
    Inputs,
    Consts,
    Nodes,
    Outputs,
}

impl Section {
    /// In the order in which they are evaluated.
    pub(crate) const ALL: [Self; 5] =
        [Self::Params, Self::Inputs, Self::Consts, Self::Nodes, Self::Outputs];

    pub(crate) fn keyword(self) -> &'static str {
        ["params", "inputs", "consts", "nodes", "outputs"][self as usize]
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.keyword() == word)
    }
}

/// Items between braces.
pub(crate) struct Body<'a> {
    pub items: Vec<Item<'a>>,
    pub span: Span,
}

pub(crate) struct Item<'a> {
    pub kind: ItemKind<'a>,
    /// With its `;`.
    pub span: Span,
}

pub(crate) enum ItemKind<'a> {
    Section(Section, Body<'a>),
    /// Its items are read as those of `params` are.
    Settings(Body<'a>),
    Import(Box<Import<'a>>),
    Function(Box<Function<'a>>),
    Test(Box<TestBlock<'a>>),
    If(Box<Conditional<'a>>),
    For(Box<Repetition<'a>>),
    /// An item of `params`, or of a test's `inputs` or `outputs`.
    Entry(Box<Entry<'a>>),
    Input(Box<Declaration<'a>>),
    /// An item of `consts`.
    Constant(Box<Declaration<'a>>),
    /// `const`, which binds a variable.
    Const(Box<Declaration<'a>>),
    Let(Assignment<'a>),
    Assignment(Assignment<'a>),
    Output(Box<Output<'a>>),
    /// An expression and a `;`.
    Effect(Expr<'a>),
    /// An expression that a body gives.
    Value(Expr<'a>),
    /// It has a syntax error, which has been reported.
    Broken,
}

impl ItemKind<'_> {
    /// Whether, at graph level, it is a test or can only serve one.
    pub(crate) fn is_for_tests(&self) -> bool {
        !matches!(self, Self::Section(..) | Self::Settings(_) | Self::Import(_) | Self::Function(_))
    }
}

pub(crate) struct Import<'a> {
    /// A file's, in quotes, or else `std::nn`.
    pub path: Name<'a>,
    pub brings: Brought<'a>,
}

/// How the functions of a `use` are called.
pub(crate) enum Brought<'a> {
    /// By their own names.
    All,
    /// Through this name, as in `nn::linear`.
    Namespace(Name<'a>),
    /// These, by their own names.
    Listed(Vec<Name<'a>>),
}

pub(crate) struct Function<'a> {
    pub name: Name<'a>,
    /// Each with its default.
    pub parameters: Vec<(Name<'a>, Option<Expr<'a>>)>,
    pub body: Body<'a>,
}

pub(crate) struct TestBlock<'a> {
    pub name: Name<'a>,
    pub annotations: Vec<Annotation<'a>>,
    /// Only sections.
    pub body: Body<'a>,
}

pub(crate) struct Conditional<'a> {
    /// Each `if` and `else if`.
    pub branches: Vec<(Expr<'a>, Body<'a>)>,
    pub otherwise: Option<Body<'a>>,
    pub span: Span,
}

pub(crate) struct Repetition<'a> {
    pub pattern: Pattern<'a>,
    pub source: Expr<'a>,
    pub body: Body<'a>,
    pub span: Span,
}

pub(crate) struct Entry<'a> {
    pub target: Target<'a>,
    pub value: Expr<'a>,
}

pub(crate) struct Declaration<'a> {
    pub name: Name<'a>,
    pub ty: Type<'a>,
    pub annotations: Vec<Annotation<'a>>,
}

pub(crate) struct Type<'a> {
    pub dtype: Expr<'a>,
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

pub(crate) struct Assignment<'a> {
    pub pattern: Pattern<'a>,
    pub value: Expr<'a>,
}

/// `y`, or `[a, b]`.
pub(crate) struct Pattern<'a> {
    /// Never empty.
    pub targets: Vec<Target<'a>>,
    pub is_bracketed: bool,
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

/// A bare word or a string.
pub(crate) struct Name<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
    pub is_quoted: bool,
    /// How a string with braces reads where there is something to fill them in with.
    pub template: Option<Box<Template<'a>>>,
    pub link: Cell<Link>,
}

/// What `resolve` has tied a name to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Link {
    /// Nothing: it is plain text, a graph value, or the language's own.
    #[default]
    None,
    Binds(VariableId),
    Assigns(VariableId),
    /// `fields` follow the variable's name in the word: one in `x.shape`.
    Reads {
        variable: VariableId,
        fields: u8,
    },
    /// Like `Reads`, but only if the variable holds a record, as in `c.encoder.width`.
    ReadsField {
        variable: VariableId,
        fields: u8,
    },
    /// A function. A word that is not called means it only if no value has that name.
    Calls(FunctionId),
    /// Two used files have the function. It holds the number of that clash.
    CallsEither(u32),
    /// The first key of a record. It holds the number of that record's place in the text.
    Opens(u32),
    /// A string whose holes are filled in.
    Filled,
}

/// A parameter, an argument, or a variable. Its number is small, since each name has room for one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct VariableId(u32);

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FunctionId(u32);

impl VariableId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl FunctionId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(crate) type Template<'a> = Result<Vec<Piece<'a>>, Diagnostic>;

pub(crate) enum Piece<'a> {
    Text(Cow<'a, str>),
    Hole(Expr<'a>),
}

impl Name<'_> {
    pub(crate) fn as_word(&self) -> Option<&str> {
        if self.is_quoted { None } else { Some(&self.text) }
    }

    pub(crate) fn word(&self) -> Word<'_> {
        Word { text: &self.text, span: self.span }
    }
}

/// Text that looks like a number, or a list of them, and is yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Digits<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// An operator between or before operands, such as `+`.
#[derive(Clone, Copy)]
pub(crate) struct Sign<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub(crate) enum Expr<'a> {
    Name(Name<'a>),
    Number(Digits<'a>),
    List(Vec<Expr<'a>>, Span),
    Object(Vec<(Name<'a>, Expr<'a>)>, Span),
    Call(Box<Call<'a>>),
    /// In parentheses.
    Group(Box<Expr<'a>>, Span),
    Prefixed(Sign<'a>, Box<Expr<'a>>),
    /// Operators of one precedence, from left to right. A long sum does not nest.
    Chain(Box<Expr<'a>>, Vec<(Sign<'a>, Expr<'a>)>),
    /// Without a start and in a list, it spreads its end.
    Range(Box<Range<'a>>),
    /// The base, and then at least one index.
    Index(Vec<Expr<'a>>, Span),
    /// A field after anything but a word, which holds its own.
    Member(Box<Expr<'a>>, Box<Name<'a>>),
    If(Box<Conditional<'a>>),
    /// Only as an item of a list.
    For(Box<Repetition<'a>>),
}

pub(crate) struct Range<'a> {
    pub start: Option<Expr<'a>>,
    /// `..` or `..=`.
    pub sign: Sign<'a>,
    pub end: Option<Expr<'a>>,
}

impl Expr<'_> {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Name(Name { span, .. })
            | Self::Number(Digits { span, .. })
            | Self::List(_, span)
            | Self::Object(_, span)
            | Self::Group(_, span)
            | Self::Index(_, span) => *span,
            Self::Call(call) => call.span,
            Self::Prefixed(sign, operand) => sign.span.to(operand.span()),
            Self::Chain(first, rest) => {
                first.span().to(rest.last().map_or(&**first, |(_, last)| last).span())
            }
            Self::Range(range) => {
                let [start, end] = [&range.start, &range.end]
                    .map(|side| side.as_ref().map_or(range.sign.span, Self::span));
                start.to(end)
            }
            Self::Member(base, field) => base.span().to(field.span),
            Self::If(conditional) => conditional.span,
            Self::For(repetition) => repetition.span,
        }
    }

    /// The bare word that it starts with.
    pub(crate) fn first_word(&self) -> Option<&Name<'_>> {
        match self {
            Self::Name(name) => Some(name).filter(|name| !name.is_quoted),
            Self::Chain(first, _) | Self::Member(first, _) => first.first_word(),
            Self::Range(range) => range.start.as_ref()?.first_word(),
            Self::Index(parts, _) => parts[0].first_word(),
            _ => None,
        }
    }

    /// The `a` of `..a`.
    pub(crate) fn spread(&self) -> Option<&Self> {
        match self {
            Self::Range(range) if range.start.is_none() && range.sign.text == ".." => {
                range.end.as_ref()
            }
            _ => None,
        }
    }

    /// Whether, as an item of a list, it may stand for any number of items.
    pub(crate) fn is_spliced(&self) -> bool {
        matches!(self, Self::If(_) | Self::For(_)) || self.spread().is_some()
    }
}

pub(crate) struct Call<'a> {
    pub name: Name<'a>,
    pub positional: Vec<Expr<'a>>,
    pub named: Vec<(Name<'a>, Expr<'a>)>,
    pub span: Span,
    /// The variable that the name reads. If that holds a function, it comes before the name's link.
    pub holder: Cell<Link>,
}

impl<'a> Call<'a> {
    pub(super) fn new(
        name: Name<'a>,
        positional: Vec<Expr<'a>>,
        named: Vec<(Name<'a>, Expr<'a>)>,
        span: Span,
    ) -> Self {
        Self { name, positional, named, span, holder: Cell::default() }
    }
}
