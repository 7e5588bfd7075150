//! Lists, ranges, indices and fields.

use std::mem::{replace, take};
use std::ops;
use std::rc::Rc;

use super::value::{List, Tensor, Value};
use super::{Eval, Evaluator, Failed, invalid};
use crate::diagnostic::limits::{MAX_MADE_BYTES, MAX_NESTING, too_deep};
use crate::diagnostic::{Code, Diagnostic, Quoted, count, nearest};
use crate::graph::Lookup;
use crate::model::Number;
use crate::ops::ASSERT_TYPE;
use crate::source::Span;
use crate::syntax::tree::{Expr, Link, Name, Range};
use crate::types::TensorType;

pub(super) const FIELDS: &str = "a tensor has `shape` and `dtype`; its rank is `len(x.shape)`";

/// What a loop goes through. A range is not written out.
pub(super) enum Sequence {
    Range(ops::Range<i128>),
    List(Rc<List>),
}

impl Sequence {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Range(range) => {
                range.end.saturating_sub(range.start).max(0).try_into().unwrap_or(usize::MAX)
            }
            Self::List(list) => list.items.len(),
        }
    }

    pub(super) fn item(&self, index: usize) -> Value {
        match self {
            Self::Range(range) => Value::integer(range.start + index as i128),
            Self::List(list) => list.items[index].clone(),
        }
    }
}

impl<'t> Evaluator<'t> {
    pub(super) fn list(&mut self, items: &'t [Expr<'t>], span: Span) -> Eval<Value> {
        let list = self.written_list(items, span)?;
        self.within_limits(list, span)
    }

    fn written_list(&mut self, items: &'t [Expr<'t>], span: Span) -> Eval<List> {
        let (mut values, outer) = (Vec::with_capacity(items.len()), take(&mut self.budget.spread));
        items.iter().for_each(|item| self.splice(item, &mut values));
        // The list pays for them from here on.
        let spread = replace(&mut self.budget.spread, outer);
        self.budget.dropped.set(self.budget.dropped.get() + spread);
        self.paid_list(values, span)
    }

    pub(super) fn new_list(&mut self, items: Vec<Value>, span: Span) -> Eval<Value> {
        let list = self.paid_list(items, span)?;
        self.within_limits(list, span)
    }

    /// A list with a failed item fails too.
    fn paid_list(&mut self, items: Vec<Value>, span: Span) -> Eval<List> {
        match items.iter().find(|item| matches!(item, Value::Failed | Value::Nothing)) {
            Some(Value::Failed) => return Err(Failed),
            Some(nothing) => return Err(self.expected("a value for each item", nothing, span)),
            None => self.spend_values(items.len(), span)?,
        }
        Ok(List::new(items, self.budget.dropped.clone()))
    }

    fn within_limits(&mut self, list: List, span: Span) -> Eval<Value> {
        if list.depth >= MAX_NESTING {
            return Err(self.halt(too_deep().at(span)));
        }
        // Whatever reads it will go through each shared item as often as it is there.
        if list.weight > MAX_MADE_BYTES / size_of::<Value>() {
            self.spend_values(list.weight, span)?;
        }
        Ok(Value::List(Rc::new(list)))
    }

    /// The value for `l = [..l, v]`, for which the list is not copied if nothing else holds it.
    /// `None` if `value` is not of that form.
    pub(super) fn appended(&mut self, target: &Name, value: &'t Expr<'t>) -> Option<Eval<Value>> {
        let (Link::Assigns(variable), Expr::List(items, span)) = (target.link.get(), value) else {
            return None;
        };
        let Expr::Name(first) = items.first()?.spread()? else { return None };
        let is_target = first.link.get() == Link::Reads { variable, fields: 0 };
        let Value::List(start) = self.scope.value(variable).filter(|_| is_target)?.clone() else {
            return None;
        };
        Some(self.written_list(&items[1..], *span).and_then(|tail| {
            self.scope.assign(target, Value::Failed);
            let mut list = match Rc::try_unwrap(start) {
                Ok(list) => list,
                Err(shared) => self.paid_list(shared.items.clone(), *span)?,
            };
            list.append(tail);
            self.within_limits(list, *span)
        }))
    }

    /// Adds what an item of a list stands for. A failure is an item too.
    pub(super) fn splice(&mut self, expr: &'t Expr<'t>, out: &mut Vec<Value>) {
        let spliced = match (expr, expr.spread()) {
            (Expr::If(conditional), _) => return self.conditional(conditional, out),
            (Expr::For(repetition), _) => return self.repetition(repetition, out),
            (_, Some(list)) => self.sequence(list).and_then(|items| {
                self.write_out(&items, expr.span(), out)?;
                self.budget.spread += items.len();
                Ok(())
            }),
            (_, None) => self.eval(expr).map(|value| out.push(value)),
        };
        if spliced.is_err() {
            out.push(Value::Failed);
        }
    }

    fn write_out(&mut self, sequence: &Sequence, span: Span, out: &mut Vec<Value>) -> Eval<()> {
        self.spend_values(sequence.len(), span)?;
        match sequence {
            Sequence::List(list) => out.extend_from_slice(&list.items),
            Sequence::Range(range) => out.extend(range.clone().map(Value::integer)),
        }
        Ok(())
    }

    pub(super) fn sequence(&mut self, expr: &'t Expr<'t>) -> Eval<Sequence> {
        match expr {
            Expr::Range(range) => self.bounded(range, expr.span()).map(Sequence::Range),
            Expr::Group(inner, _) => self.sequence(inner),
            _ => match self.eval(expr)? {
                Value::List(list) => Ok(Sequence::List(list)),
                count @ Value::Number(Number::Integer(_), _) => {
                    let error = invalid(
                        format!("expected a list, found {}", count.described()),
                        expr.span(),
                    );
                    let range = format!("0..{}", self.source(expr.span()));
                    Err(self.fail(
                        error.advise(format_args!("to count up to it, write {}", Quoted(&range))),
                    ))
                }
                other => Err(self.expected("a list or a range", &other, expr.span())),
            },
        }
    }

    pub(super) fn range(&mut self, range: &'t Range<'t>, span: Span) -> Eval<Value> {
        let (range, mut items) = (Sequence::Range(self.bounded(range, span)?), Vec::new());
        self.write_out(&range, span, &mut items)?;
        Ok(Value::List(Rc::new(List::new(items, self.budget.dropped.clone()))))
    }

    fn bounded(&mut self, range: &'t Range<'t>, span: Span) -> Eval<ops::Range<i128>> {
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            let error = invalid("a range needs both ends here, as in `0..n`", span);
            return Err(self
                .fail(error.note(
                    "one end is enough in an index, and `..a` spreads a list inside another",
                )));
        };
        let (start, end) = (self.integer(start), self.integer(end));
        Ok(start?..end?.saturating_add((range.sign.text == "..=").into()))
    }

    fn integer(&mut self, expr: &'t Expr<'t>) -> Eval<i128> {
        match self.eval(expr)? {
            Value::Number(Number::Integer(integer), _) => Ok(integer),
            other => Err(self.expected("an integer", &other, expr.span())),
        }
    }

    pub(super) fn index(
        &mut self,
        base: &'t Expr<'t>,
        indices: &'t [Expr<'t>],
        span: Span,
    ) -> Eval<Value> {
        if let Expr::Name(name) = base
            && crate::ops::find(&name.text).is_some()
            && !self.program.file(name.span.file).defined.has(&name.text)
        {
            let error = Diagnostic::new(Code::Syntax, "a call has parentheses, not `[ ]`");
            return Err(self.fail(error.at(name.span)));
        }
        let mut whole = self.argument(base)?;
        if let Value::Text(name, reach) = &whole.value
            && !matches!(self.graph_value(name, *reach), Lookup::Unknown)
        {
            whole.value = self.resolved(whole.value, whole.span, &|error, _| error)?;
        }
        let (list, index) = match (&whole.value, indices) {
            (Value::Tensor(_), _) => {
                self.own(&whole.value, whole.span)?;
                return self.part_of(whole, indices, span);
            }
            (Value::List(list), [index]) => (list.clone(), index),
            (other, [_]) => return Err(self.expected("a list or a tensor", other, base.span())),
            (other, _) => {
                let message = format!(
                    "only a tensor takes several indices, and this is {}",
                    other.described()
                );
                return Err(self.fail(Diagnostic::new(Code::Syntax, message).at(span)));
            }
        };
        let length = list.items.len() as i128;
        let from_start = |index: i128| if index < 0 { index + length } else { index };
        let positions = match index {
            Expr::Range(range) => {
                let mut side = |side: &'t Option<Expr<'t>>| {
                    side.as_ref().map(|expr| self.integer(expr)).transpose()
                };
                let (start, end) = (side(&range.start)?, side(&range.end)?);
                let end = end
                    .map(|end| from_start(end).saturating_add((range.sign.text == "..=").into()));
                start.map_or(0, from_start)..end.unwrap_or(length)
            }
            _ => self
                .integer(index)
                .map(from_start)
                .map(|position| position..position.saturating_add(1))?,
        };
        if positions.start < 0 || positions.start > positions.end || positions.end > length {
            let (written, whole) = (Quoted(self.source(index.span())), Value::List(list.clone()));
            let has = format!("{}, which is {whole}", Quoted(self.source(base.span())));
            let error = invalid(format!("the index {written} is outside {has}"), index.span());
            return Err(self.fail(error.note(format_args!(
                "it has {}; the first is `[0]`, and the last `[-1]`",
                count(list.items.len(), "item")
            ))));
        }
        let items = &list.items[positions.start as usize..positions.end as usize];
        match index {
            Expr::Range(_) => self.new_list(items.to_vec(), index.span()),
            _ => Ok(items[0].clone()),
        }
    }

    /// `span` has the base and the field.
    pub(super) fn field(&mut self, base: Value, field: &str, span: Span) -> Eval<Value> {
        let base = self.resolved(base, span, &|error, _| error)?;
        match base {
            Value::Tensor(_) | Value::Text(..) => {}
            _ if self.scope.is_in_library() => return Err(self.expected("a tensor", &base, span)),
            Value::Record(record) => return self.record_field(record, field, span),
            _ => {
                let message = format!("{} has no field {}", base.described(), Quoted(field));
                return Err(self.fail(invalid(message, span)));
            }
        }
        match field {
            "dtype" => Ok(Value::DataType(self.type_of(&base, span)?.data_type)),
            "shape" => {
                let sizes = Vec::from_iter(
                    self.type_of(&base, span)?.shape.iter().cloned().map(Value::from),
                );
                self.new_list(sizes, span)
            }
            _ => {
                let error = invalid(format!("a tensor has no field {}", Quoted(field)), span);
                Err(self.fail(match nearest(field, ["shape", "dtype"]) {
                    None => error.note(FIELDS),
                    meant => error.suggest(meant),
                }))
            }
        }
    }

    /// The type of a tensor, for an expression that cannot do without.
    pub(super) fn type_of(&mut self, tensor: &Value, span: Span) -> Eval<TensorType> {
        match tensor {
            Value::Tensor(Tensor { ty: Some(ty), .. }) => Ok(ty.clone()),
            _ => Err(self.hidden_type(span)),
        }
    }

    pub(super) fn hidden_type(&mut self, span: Span) -> Failed {
        if self.report().has_errors() {
            return Failed;
        }
        let error =
            Diagnostic::new(Code::UnknownType, "this needs the type of a tensor, which is unknown")
                .at(span);
        self.fail(match self.is_checked() {
            true => error.advise(ASSERT_TYPE),
            false => error.note("a fault in the graph hides it; check the graph to see which"),
        })
    }
}
