//! The `params` block, and the settings that replace its values.

use super::program::Setting;
use super::scope::Scope;
use super::value::Value;
use super::{Eval, Evaluator, Flow, repeated};
use crate::diagnostic::{Code, Diagnostic, Quoted, nearest, one_of};
use crate::model::{DataType, Number};
use crate::source::Span;
use crate::syntax::tree::{Entry, ItemKind, Section};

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

impl Scope<'_> {
    pub(super) fn exported(&self) -> Vec<Parameter> {
        let exported = self.parameters.iter().filter_map(|parameter| {
            let value = match &parameter.value {
                Value::Number(Number::Integer(integer), _) => ParameterValue::Integer(*integer),
                Value::Number(float, _) => ParameterValue::Float(float.to_f64()),
                Value::Bool(flag) => ParameterValue::Bool(*flag),
                Value::Text(text, _) => ParameterValue::Text(text.to_string()),
                Value::DataType(data_type) => ParameterValue::DataType(*data_type),
                _ => return None,
            };
            Some(Parameter {
                name: parameter.name.text.to_string(),
                offset: parameter.name.span.start,
                value,
            })
        });
        exported.collect()
    }
}

impl<'t> Evaluator<'t> {
    pub(super) fn set_parameters(&mut self, settings: &'t [Setting<'t>]) {
        self.parameters(|this, name| {
            let setting = settings.iter().rfind(|setting| setting.name == name)?;
            Some(this.eval(&setting.value))
        });
        for setting in settings {
            self.require_parameter(setting.name, setting.span, Code::InvalidSetting);
        }
    }

    /// `replace` gives the value of a parameter that is not to have its written one.
    pub(super) fn parameters(
        &mut self,
        mut replace: impl FnMut(&mut Self, &str) -> Option<Eval<Value>>,
    ) {
        for item in self.program.main().sections(Section::Params).flat_map(|(_, body)| &body.items)
        {
            match &item.kind {
                _ if self.flow != Flow::Running => break,
                ItemKind::Entry(entry) => {
                    let value = replace(self, &entry.target.name.text)
                        .unwrap_or_else(|| self.eval(&entry.value));
                    self.add_parameter(entry, value);
                }
                _ => self.item(item, &mut Vec::new()),
            }
        }
        self.scope.close(0);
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
        self.scope.add_parameter(name, value.unwrap_or(Value::Failed));
    }

    /// Reports `name` unless the graph has such a parameter.
    pub(super) fn require_parameter(&mut self, name: &str, span: Span, code: Code) {
        if self.flow != Flow::Running
            || self.scope.parameter_span(name).is_some()
            || self.is_excused(name, span)
        {
            return;
        }
        let names = || self.scope.parameters.iter().map(|parameter| &*parameter.name.text);
        let error =
            Diagnostic::new(code, format!("the graph has no parameter {}", Quoted(name))).at(span);
        let error = match nearest(name, names()) {
            None if self.scope.parameters.is_empty() => error.note("it has no `params` at all"),
            None => error.advise(format_args!("use {}", one_of(names().take(32).map(Quoted)))),
            meant => error.suggest(meant),
        };
        self.fail(error);
    }
}
