//! What an expression comes to.

use std::cell::Cell;
use std::fmt::{self, Write};
use std::rc::Rc;

use super::Recipe;
use crate::diagnostic::{Quoted, clip, count};
use crate::graph::ValueId;
use crate::model::{DataType, DynamicDimension, Number};
use crate::resolve::Reach;
use crate::source::Span;
use crate::syntax::spelling::quote;
use crate::syntax::tree::FunctionId;
use crate::types::{Size, TensorType};

/// Longer lists are taken to differ.
const MAX_COMPARED: usize = 256;

#[derive(Clone)]
pub(super) enum Value {
    Number(Number, Option<Rc<Truncation>>),
    Bool(bool),
    Null,
    Text(Rc<str>, Reach),
    DataType(DataType),
    /// As it was written, so that the builder can compare its maximum with the name's others.
    Dyn(Rc<DynamicDimension>),
    /// Never static: that is a number.
    Size(Size),
    List(Rc<List>),
    Tensor(Tensor),
    Recipe(Rc<Recipe>),
    /// Its place among those that the job has made.
    Record(usize),
    Function(Rc<Callable>),
    /// What `assert` gives, and a body without a last expression.
    Nothing,
    /// Stands for what has an error. Whatever uses it fails without another.
    Failed,
}

/// A function as a value.
pub(super) struct Callable {
    pub name: String,
    /// `None` for an operator or a built-in function.
    pub id: Option<FunctionId>,
}

impl Callable {
    pub(super) fn is(&self, other: &Self) -> bool {
        self.id == other.id && (self.id.is_some() || self.name == other.name)
    }
}

/// An integer division that lost a remainder on the way to a number.
pub(super) struct Truncation {
    pub span: Span,
    pub dividend: i128,
    pub divisor: i128,
}

pub(super) struct List {
    pub items: Vec<Value>,
    /// Its items, theirs, and so on. Lists share their items, so this can outgrow memory.
    pub weight: usize,
    pub depth: usize,
    /// Where its items are counted once it is dropped.
    dropped: Rc<Cell<usize>>,
}

#[derive(Clone)]
pub(super) struct Tensor {
    pub id: ValueId,
    pub ty: Option<TensorType>,
    /// The number of the graph that the id is of.
    pub graph: u32,
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number, None)
    }
}

impl From<Size> for Value {
    fn from(size: Size) -> Self {
        match size {
            Size::Fixed(size) => Self::integer(size),
            dynamic => Self::Size(dynamic),
        }
    }
}

impl List {
    pub(super) fn new(items: Vec<Value>, dropped: Rc<Cell<usize>>) -> Self {
        let (mut weight, mut depth) = (items.len(), 0);
        for item in &items {
            if let Value::List(inner) = item {
                (weight, depth) = (weight.saturating_add(inner.weight), depth.max(inner.depth));
            }
        }
        Self { items, weight, depth: depth + 1, dropped }
    }

    pub(super) fn append(&mut self, mut tail: Self) {
        self.items.append(&mut tail.items);
        (self.weight, self.depth) =
            (self.weight.saturating_add(tail.weight), self.depth.max(tail.depth));
    }
}

impl Drop for List {
    fn drop(&mut self) {
        self.dropped.set(self.dropped.get() + self.items.len());
    }
}

impl Value {
    pub(super) fn integer(integer: i128) -> Self {
        Self::Number(Number::Integer(integer), None)
    }

    /// A tensor of no graph, of which nothing is known.
    pub(super) fn some_tensor() -> Self {
        Self::Tensor(Tensor { id: ValueId(usize::MAX), ty: None, graph: u32::MAX })
    }

    /// The bytes of the strings in it.
    pub(super) fn text_length(&self) -> usize {
        match self {
            Self::Text(text, _) => text.len(),
            Self::Dyn(dimension) => dimension.name.len(),
            Self::List(list) => {
                list.items.iter().fold(0, |sum, item| sum.saturating_add(item.text_length()))
            }
            _ => 0,
        }
    }

    /// The values that going through it visits.
    pub(super) fn weight(&self) -> usize {
        if let Self::List(list) = self { list.weight } else { 1 }
    }

    /// Whether a graph would be the same with either as a parameter.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a, None), Self::Number(b, None)) => {
                a == b && a.to_f64().to_bits() == b.to_f64().to_bits()
            }
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a, _), Self::Text(b, _)) => a == b,
            (Self::DataType(a), Self::DataType(b)) => a == b,
            (Self::Dyn(a), Self::Dyn(b)) => a == b,
            (Self::Size(a), Self::Size(b)) => a == b,
            (Self::Null, Self::Null) => true,
            (Self::Function(a), Self::Function(b)) => a.is(b),
            (Self::List(a), Self::List(b)) if a.weight == b.weight && a.weight <= MAX_COMPARED => {
                a.items.len() == b.items.len()
                    && a.items.iter().zip(&b.items).all(|(a, b)| a.is_same(b))
            }
            _ => false,
        }
    }

    /// What `kind` says of it.
    pub(super) fn kind(&self) -> Option<&'static str> {
        Some(match self {
            Self::Number(Number::Integer(_), _) => "integer",
            Self::Number(..) => "float",
            Self::Bool(_) => "bool",
            Self::Null => "null",
            Self::Text(..) => "string",
            Self::DataType(_) => "dtype",
            Self::Dyn(_) | Self::Size(_) => "size",
            Self::List(_) => "list",
            Self::Tensor(_) => "tensor",
            Self::Record(_) => "record",
            Self::Function(_) => "function",
            Self::Recipe(_) | Self::Nothing | Self::Failed => return None,
        })
    }

    pub(super) fn is_dynamic(&self) -> bool {
        matches!(self, Self::Dyn(_) | Self::Size(_))
    }

    /// For a message: "the float 0.5", "a list of 2 items".
    pub(super) fn described(&self) -> String {
        match self {
            Self::Number(Number::Integer(integer), _) => format!("the integer {integer}"),
            Self::Number(float, _) => format!("the float {float}"),
            Self::Bool(_) | Self::Null => format!("`{self}`"),
            Self::Text(..) => format!("the string {self}"),
            Self::DataType(data_type) => format!("the data type {data_type}"),
            Self::Dyn(_) | Self::Size(_) => {
                format!("the dynamic size {}", Quoted(&self.to_string()))
            }
            Self::List(list) => format!("a list of {}", count(list.items.len(), "item")),
            Self::Tensor(Tensor { ty: Some(ty), .. }) => format!("a tensor, {ty}"),
            Self::Tensor(_) => "a tensor".to_owned(),
            Self::Recipe(_) => format!("`{self}`, which is the whole value of a tensor"),
            Self::Record(_) => "a record".to_owned(),
            Self::Function(function) => format!("the function {}", Quoted(&function.name)),
            Self::Nothing | Self::Failed => "nothing".to_owned(),
        }
    }

    /// Writes it as a string's hole shows it, or gives the part that has no text. It stops early
    /// once `out` is longer than `most`.
    pub(super) fn fill(&self, out: &mut String, most: usize) -> Result<(), &Self> {
        match self {
            Self::Text(text, _) => *out += text,
            Self::Dyn(dimension) => *out += &dimension.name,
            Self::Number(Number::Integer(_), _)
            | Self::Bool(_)
            | Self::Null
            | Self::DataType(_)
            | Self::Size(_) => {
                let _ = write!(out, "{self}");
            }
            Self::Number(float, _) => *out += &float.to_f64().to_string(),
            Self::List(list) => {
                out.push('[');
                for (index, item) in list.items.iter().enumerate() {
                    if out.len() > most {
                        break;
                    }
                    *out += if index == 0 { "" } else { ", " };
                    item.fill(out, most)?;
                }
                out.push(']');
            }
            _ => return Err(self),
        }
        Ok(())
    }

    /// Whether it is a tensor whose type is known, or a list that starts with one.
    pub(super) fn is_typed(&self) -> bool {
        match self {
            Self::List(list) => list.items.first().is_some_and(Self::is_typed),
            _ => matches!(self, Self::Tensor(Tensor { ty: Some(_), .. })),
        }
    }

    fn show(&self, f: &mut fmt::Formatter<'_>, items_left: &mut usize) -> fmt::Result {
        match self {
            Self::Number(number, _) => write!(f, "{number}"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Null => f.write_str("null"),
            Self::Text(text, _) => f.write_str(&quote(&String::from_iter(text.chars().take(160)))),
            Self::DataType(data_type) => write!(f, "{data_type}"),
            Self::Dyn(dimension) => f.write_str(&clip(&dimension.name)),
            Self::Size(size) => write!(f, "{size}"),
            Self::Tensor(Tensor { ty: Some(ty), .. }) => write!(f, "{ty}"),
            Self::Recipe(recipe) => match **recipe {
                Recipe::Random { ends: [low, high], .. } => write!(f, "random({low}, {high})"),
                Recipe::Reference => f.write_str("reference()"),
            },
            Self::Record(_) => f.write_str("{..}"),
            Self::Function(function) => f.write_str(&clip(&function.name)),
            Self::Tensor(_) | Self::Nothing | Self::Failed => f.write_str("?"),
            Self::List(list) => {
                f.write_str("[")?;
                for (index, item) in list.items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ", " })?;
                    let Some(fewer) = items_left.checked_sub(1) else {
                        return f.write_str("...]");
                    };
                    *items_left = fewer;
                    item.show(f, items_left)?;
                }
                f.write_str("]")
            }
        }
    }
}

/// Short, for messages. A tensor shows as its type.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.show(f, &mut 12)
    }
}
