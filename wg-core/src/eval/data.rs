//! Numbers written for a tensor: one, a flat list, or lists nested like its shape.

use std::rc::Rc;

use super::origins::item_span;
use super::value::{Truncation, Value};
use super::{Eval, Evaluator, Recipe};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::model::{DataType, Number, pack};
use crate::source::Span;
use crate::syntax::tree::Expr;

pub(crate) struct Data<'t> {
    /// The length of the lists at each level.
    pub nesting: Vec<usize>,
    pub numbers: Vec<Number>,
    /// In a test, what stands in place of numbers.
    pub recipe: Option<Recipe>,
    /// The first of the numbers that lost a remainder.
    pub(super) truncation: Option<Rc<Truncation>>,
    expr: &'t Expr<'t>,
}

impl Data<'_> {
    pub(crate) fn span(&self) -> Span {
        self.expr.span()
    }

    fn span_of(&self, mut index: usize) -> Span {
        let mut path = vec![0; self.nesting.len()];
        for (place, length) in path.iter_mut().zip(&self.nesting).rev() {
            (*place, index) = (index % length, index / length);
        }
        item_span(self.expr, &path)
    }

    /// The bits of each number, or why the type cannot hold one.
    pub(super) fn bits(&self, data_type: DataType) -> Result<Vec<u64>, Diagnostic> {
        let bits = |(index, number): (usize, &Number)| {
            number.to_bits(data_type).map_err(|error| error.at(self.span_of(index)))
        };
        self.numbers.iter().enumerate().map(bits).collect()
    }

    pub(super) fn bytes(&self, data_type: DataType) -> Result<Vec<u8>, Diagnostic> {
        Ok(pack(&self.bits(data_type)?, data_type))
    }

    /// The warning for the first number that the type would make zero.
    pub(super) fn vanishing(&self, data_type: DataType) -> Option<Diagnostic> {
        let mut numbers = self.numbers.iter().enumerate();
        numbers
            .find_map(|(index, number)| Some(number.vanishing(data_type)?.at(self.span_of(index))))
    }

    /// `code` is for lists that are not nested evenly.
    fn add(&mut self, value: &Value, path: &mut Vec<usize>, code: Code) -> Result<(), Diagnostic> {
        let wanted = match (value, self.nesting.get(path.len())) {
            (Value::Number(number, truncation), None) => {
                self.truncation = self.truncation.take().or_else(|| truncation.clone());
                self.numbers.push(*number);
                return Ok(());
            }
            (Value::List(list), Some(length)) if list.items.len() == *length => {
                for (index, item) in list.items.iter().enumerate() {
                    path.push(index);
                    self.add(item, path, code)?;
                    path.pop();
                }
                return Ok(());
            }
            (Value::List(_), None) => "a number".to_owned(),
            (_, Some(length)) => format!("a list of {}", count(*length, "item")),
            (other, None) => {
                let message = format!("expected a number, found {}", other.described());
                return Err(
                    Diagnostic::new(Code::InvalidNumber, message).at(item_span(self.expr, path))
                );
            }
        };
        let message =
            format!("expected {wanted}, as in the first row, found {}", value.described());
        Err(Diagnostic::new(code, message).at(item_span(self.expr, path)))
    }
}

impl<'t> Evaluator<'t> {
    /// `code` is for lists that are not nested evenly. It is `InvalidTest` for a test's data.
    pub(super) fn data(&mut self, expr: &'t Expr<'t>, code: Code) -> Eval<Data<'t>> {
        let value = self.numbers(expr)?;
        self.spend_values(value.weight(), expr.span())?;
        let firsts = std::iter::successors(Some(&value), |value| match value {
            Value::List(list) => list.items.first(),
            _ => None,
        });
        let lengths = firsts.filter_map(|value| {
            if let Value::List(list) = value { Some(list.items.len()) } else { None }
        });
        let (nesting, numbers) = (lengths.collect(), Vec::new());
        let mut data = Data { nesting, numbers, recipe: None, truncation: None, expr };
        match &value {
            Value::Recipe(recipe) if code == Code::InvalidTest => data.recipe = Some(**recipe),
            _ => self.ok(data.add(&value, &mut Vec::new(), code))?,
        }
        Ok(data)
    }

    /// As `eval`, where every word should be a number. It stops at the first mistake.
    fn numbers(&mut self, expr: &'t Expr<'t>) -> Eval<Value> {
        match expr {
            Expr::List(items, span) if !items.iter().any(Expr::is_spliced) => {
                let items = items.iter().map(|item| self.numbers(item)).collect::<Eval<_>>()?;
                self.new_list(items, *span)
            }
            _ => self.eval_or(expr, |_| {
                Diagnostic::new(Code::InvalidNumber, "expected a number").at(expr.span())
            }),
        }
    }
}
