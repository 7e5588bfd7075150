//! The `params` block, and the settings that replace its values.

use super::value::Value;
use super::{Eval, Evaluator, Flow, repeated};
use crate::diagnostic::{Code, Diagnostic, Quoted, nearest, one_of};
use crate::model::{DataType, Number};
use crate::source::Span;
use crate::syntax::tree::{Entry, Item, ItemKind, Link, Section};

/// A parameter with a value that Rust can have as a constant.
#[derive(Clone)]
pub struct Parameter {
    /// Its name in `params`.
    pub name: String,
    /// The offset of that name in the graph's text.
    pub offset: usize,
    /// What it came to.
    pub value: ParameterValue,
}

/// The value of a [`Parameter`].
#[derive(Clone)]
#[allow(missing_docs)]
pub enum ParameterValue {
    Integer(i128),
    Float(f64),
    Bool(bool),
    Text(String),
    DataType(DataType),
}

/// Gives the value of a parameter that is not to have its written one, from its name and the items
/// of `params` that start with it.
type Replace<'a, 't> =
    dyn FnMut(&mut Evaluator<'t>, &str, &[&'t Item<'t>]) -> Option<Eval<Value>> + 'a;

impl<'t> Evaluator<'t> {
    pub(super) fn exported_parameters(&self) -> Vec<Parameter> {
        let mut exported = Vec::new();
        for (id, value) in self.scope.parameters() {
            let value = match value {
                Value::Number(Number::Integer(integer), _) => ParameterValue::Integer(integer),
                Value::Number(float, _) => ParameterValue::Float(float.to_f64()),
                Value::Bool(flag) => ParameterValue::Bool(flag),
                Value::Text(text, _) => ParameterValue::Text(text.to_string()),
                Value::DataType(data_type) => ParameterValue::DataType(data_type),
                _ => continue,
            };
            let name = self.names.variable(id).name;
            exported.push(Parameter { name: name.text.to_owned(), offset: name.span.start, value });
        }
        exported
    }

    pub(super) fn set_parameters(&mut self) {
        let settings = &self.program.settings;
        self.parameters(&mut |this, name, _| {
            let setting = settings.iter().rfind(|setting| setting.name == name)?;
            Some(this.eval(&setting.value))
        });
        for setting in settings {
            self.require_parameter(setting.name, setting.span, Code::InvalidSetting);
        }
    }

    pub(super) fn parameters(&mut self, replace: &mut Replace<'_, 't>) {
        let mut items = Vec::new();
        for (_, body) in self.program.main().sections(Section::Params) {
            items.extend(&body.items);
        }
        self.section = Some(Section::Params);
        for (place, item) in items.iter().enumerate() {
            match &item.kind {
                _ if self.flow != Flow::Running => break,
                ItemKind::Entry(entry) => {
                    let value = replace(self, &entry.target.name.text, &items[place..])
                        .unwrap_or_else(|| self.eval(&entry.value));
                    self.add_parameter(entry, value);
                }
                _ => self.item(item, &mut Vec::new()),
            }
        }
        self.scope.close(0);
        self.section = None;
    }

    fn add_parameter(&mut self, Entry { target, value: expr }: &'t Entry<'t>, value: Eval<Value>) {
        let name = &target.name;
        let value = match (self.scope.parameter_span(&name.text), value) {
            (Some(first), _) => Err(self.fail(repeated(
                Code::DuplicateName,
                "defined",
                &name.text,
                name.span,
                first,
            ))),
            (None, Ok(Value::Nothing)) => {
                Err(self.expected("a value", &Value::Nothing, expr.span()))
            }
            (None, value) => self.refuse_quotes(name).and(value),
        };
        if let Link::Binds(id) = name.link.get() {
            self.scope.add_parameter(id, value.unwrap_or(Value::Failed));
        }
    }

    /// Reports `name` unless the graph has such a parameter.
    pub(super) fn require_parameter(&mut self, name: &str, span: Span, code: Code) {
        if self.flow != Flow::Running
            || self.scope.parameter_span(name).is_some()
            || self.is_excused(name, span)
        {
            return;
        }
        let parameters = self.scope.parameters();
        let names = || parameters.iter().map(|(id, _)| self.names.variable(*id).name.text);
        let error =
            Diagnostic::new(code, format!("the graph has no parameter {}", Quoted(name))).at(span);
        let error = match nearest(name, names()) {
            None if parameters.is_empty() => error.note("it has no `params` at all"),
            None => error.advise(format_args!("use {}", one_of(names().take(32).map(Quoted)))),
            meant => error.suggest(meant),
        };
        self.fail(error);
    }
}
