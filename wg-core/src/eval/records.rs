//! Records. A field is worked out when it is first read, since released text may have any words in
//! a record that nothing reads.

use std::cell::RefCell;
use std::rc::Rc;

use super::origins::Frame;
use super::value::Value;
use super::{Eval, Evaluator, Failed, Flow, invalid, repeated};
use crate::diagnostic::{Code, Quoted, first_names, nearest};
use crate::graph::Lookup;
use crate::resolve::RecordSite;
use crate::source::Span;
use crate::syntax::Word;
use crate::syntax::tree::{Expr, Function, Link, Name};

/// What looking for a field gets through in one step.
const FIELDS_PER_STEP: usize = 16;

pub(super) struct Record<'t> {
    /// `None` for `{}`.
    site: Option<&'t RecordSite<'t>>,
    /// What each of the site's captures had.
    captured: Vec<Option<Value>>,
    function: Option<&'t Function<'t>>,
    frame: Option<Rc<Frame<'t>>>,
    /// For each field that has been read, the number of the graph then, and its value.
    read: RefCell<Vec<Option<(u32, Value)>>>,
}

impl<'t> Evaluator<'t> {
    pub(super) fn record(&mut self, fields: &[(Name, Expr)], span: Span) -> Eval<Value> {
        let site = match fields.first().map(|(key, _)| key.link.get()) {
            Some(Link::Opens(index)) => Some(&self.names.records[index as usize]),
            _ => None,
        };
        let captures = site.map_or(&[][..], |site| &site.captures);
        self.spend_values(4 + captures.len(), span)?;
        let captured = captures.iter().map(|id| self.scope.value(*id).cloned()).collect();
        let (function, frame) = (self.scope.function(), self.frame.clone());
        let mut records = self.job.records.borrow_mut();
        records.push(Rc::new(Record { site, captured, function, frame, read: RefCell::default() }));
        Ok(Value::Record(records.len() - 1))
    }

    /// `span` has the record and the field.
    pub(super) fn record_field(&mut self, record: usize, field: &str, span: Span) -> Eval<Value> {
        let record = self.job.records.borrow()[record].clone();
        let fields = record.site.map_or(&[][..], |site| site.fields);
        self.spend_steps(fields.len() / FIELDS_PER_STEP, span)?;
        let mut found = (0..fields.len()).filter(|index| fields[*index].0.text == field);
        let index = match (found.next(), found.next()) {
            (Some(index), None) => index,
            (Some(first), Some(second)) => {
                let [first, second] = [first, second].map(|index| fields[index].0.span);
                return Err(self.fail(repeated(
                    Code::DuplicateName,
                    "given",
                    field,
                    second,
                    first,
                )));
            }
            (None, _) => {
                let keys = Vec::from_iter(fields.iter().map(|(key, _)| &*key.text));
                let error = invalid(format!("the record has no field {}", Quoted(field)), span);
                return Err(self.fail(match nearest(field, keys.iter().copied()) {
                    None if keys.is_empty() => error,
                    None => error.note(format_args!("it has {}", first_names(&keys).join(", "))),
                    meant => error.suggest(meant),
                }));
            }
        };
        let known = record.read.borrow().get(index).cloned().flatten();
        let value = match known {
            Some((graph, value)) if graph == self.graph_number => value,
            _ => {
                self.spend_steps(record.captured.len(), span)?;
                let value = self.as_where_written(&record, &fields[index].1);
                if !self.is_counting {
                    if record.read.borrow().is_empty() {
                        self.spend_values(2 * fields.len(), span)?;
                        record.read.borrow_mut().resize(fields.len(), None);
                    }
                    record.read.borrow_mut()[index] = Some((self.graph_number, value.clone()));
                }
                value
            }
        };
        self.scope.note(Span { start: span.end.saturating_sub(field.len()), ..span }, &value);
        if let Value::Failed = value { Err(Failed) } else { Ok(value) }
    }

    fn as_where_written(&mut self, record: &Record<'t>, expr: &'t Expr<'t>) -> Value {
        let reader = self.scope.enter(record.function);
        let captures = record.site.map_or(&[][..], |site| &site.captures);
        for (&id, value) in captures.iter().zip(&record.captured) {
            match value {
                Some(value) => self.scope.bind_id(id, value.clone()),
                None => self.scope.hide(id),
            }
        }
        let frame = std::mem::replace(&mut self.frame, record.frame.clone());
        let value = match self.eval(expr) {
            Ok(Value::Nothing) => Err(self.expected("a value", &Value::Nothing, expr.span())),
            value => value,
        };
        self.frame = frame;
        self.scope.leave(reader);
        if self.flow == Flow::Returning {
            self.flow = Flow::Running;
        }
        value.unwrap_or(Value::Failed)
    }

    /// The record that a word such as `c.inner.width` starts with, and how many fields follow.
    /// `link` is the word's.
    pub(super) fn record_in(&self, word: &str, link: Link) -> Option<(&Value, u8)> {
        let (Link::Reads { variable, fields: fields @ 1.. }
        | Link::ReadsField { variable, fields }) = link
        else {
            return None;
        };
        let value = self.scope.value(variable)?;
        let is_whole = || !matches!(self.graph_value(word, self.scope.reach()), Lookup::Unknown);
        (matches!(value, Value::Record(_) | Value::Failed) && !is_whole())
            .then_some((value, fields))
    }

    /// The value of such a word. `None` for any other.
    pub(super) fn field_in(&mut self, word: Word, link: Link) -> Option<Eval<Value>> {
        let (record, fields) = self.record_in(word.text, link)?;
        Some(self.fields_of(record.clone(), word, fields))
    }

    fn fields_of(&mut self, record: Value, word: Word, fields: u8) -> Eval<Value> {
        match (word.field().filter(|_| fields > 0), record) {
            (_, Value::Failed) => Err(Failed),
            (None, record) => Ok(record),
            (Some((stem, field)), record) => {
                let base = self.fields_of(record, stem, fields - 1)?;
                self.field(base, field.text, word.span)
            }
        }
    }
}
