//! The functions that the language has: `dyn`, `len`, `assert`, `kind`, and those of numbers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::arithmetic::{float, overflow};
use super::nodes::Argument;
use super::value::Value;
use super::{Eval, Evaluator, Failed, Flow, invalid};
use crate::diagnostic::{Code, Diagnostic, Quoted, is_invisible};
use crate::model::{DynamicDimension, Number};
use crate::resolve::Reach;
use crate::source::Span;
use crate::syntax::tree::{Call, Expr};

/// Operators that are worked out at once when every operand is a number.
pub(super) const OF_NUMBERS: [&str; 11] =
    ["sqrt", "pow", "exp", "log", "sin", "cos", "abs", "min", "max", "floor", "ceil"];

pub(super) const KIND: &str = "kind";

/// Released text may call an operator `kind` that only its runtime has. It is known by taking the
/// result for a tensor.
#[derive(Default)]
pub(super) struct Kinds {
    /// The strings that `kind` has given.
    given: RefCell<Vec<Rc<str>>>,
    is_an_operator: Cell<bool>,
}

impl<'t> Evaluator<'t> {
    /// `None` if the call is of none of those that are not also operators. `names` is how many
    /// results are wanted.
    pub(super) fn special(
        &mut self,
        name: &str,
        call: &'t Call<'t>,
        names: Option<usize>,
    ) -> Option<Eval<Value>> {
        Some(match name {
            _ if call.name.is_quoted => return None,
            "dyn" => self.dynamic_size(call),
            "len" if self.rules.has_functions => self.length(call),
            "assert" if self.rules.has_functions => self.assertion(call),
            KIND if self.rules.has_functions && names.is_none_or(|names| names == 1) => {
                return self.kind(call);
            }
            _ => return self.recipe(call),
        })
    }

    fn kind(&mut self, call: &'t Call<'t>) -> Option<Eval<Value>> {
        let (kinds, is_ours) = (&self.job.kinds, self.scope.is_in_library());
        let ([argument], []) = (&call.positional[..], &call.named[..]) else { return None };
        if kinds.is_an_operator.get() && !is_ours {
            return None;
        }
        Some(self.eval(argument).and_then(|value| {
            let kind =
                value.kind().ok_or_else(|| self.expected("a value", &value, argument.span()))?;
            let mut given = kinds.given.borrow_mut();
            let at = given.iter().position(|known| **known == *kind).unwrap_or_else(|| {
                given.push(kind.into());
                given.len() - 1
            });
            Ok(Value::Text(given[at].clone(), Reach::Nothing))
        }))
    }

    /// A string is about to be taken for a tensor's name.
    pub(super) fn note_if_kind(&mut self, text: &Rc<str>) {
        let Kinds { given, is_an_operator } = &self.job.kinds;
        if !self.is_counting && given.borrow().iter().any(|kind| Rc::ptr_eq(kind, text)) {
            self.namer.has_clashed |= !is_an_operator.replace(true);
        }
    }

    fn dynamic_size(&mut self, call: &'t Call<'t>) -> Eval<Value> {
        let malformed = || {
            Diagnostic::new(Code::Syntax, "`dyn` takes a name and a maximum size")
                .at(call.span)
                .advise("write it like `dyn(\"batch\", 8)`")
        };
        let ([name, max], []) = (&call.positional[..], &call.named[..]) else {
            return Err(self.fail(malformed()));
        };
        let Value::Text(name, _) = self.word_as_text(name)? else {
            return Err(self.fail(malformed()));
        };
        self.spend_bytes(name.len(), call.span)?;
        let max_size = match self.eval_or(max, |_| malformed())? {
            Value::Number(number, _) => self.whole_u32(number, max, "a maximum size")?,
            other => return Err(self.expected("a number, the maximum size", &other, max.span())),
        };
        Ok(Value::Dyn(Rc::new(DynamicDimension { name: name.to_string(), max_size })))
    }

    fn length(&mut self, call: &'t Call<'t>) -> Eval<Value> {
        let ([list], []) = (&call.positional[..], &call.named[..]) else {
            return Err(self.fail(misused(call, "one list, as in `len(x.shape)`")));
        };
        match self.eval(list)? {
            Value::List(list) => Ok(Value::integer(list.items.len() as i128)),
            tensor @ Value::Tensor(_) => {
                let error =
                    invalid(format!("expected a list, found {}", tensor.described()), list.span());
                Err(self.fail(
                    error.advise("its rank is `len(x.shape)`, and its first size `x.shape[0]`"),
                ))
            }
            other => Err(self.expected("a list", &other, list.span())),
        }
    }

    fn assertion(&mut self, call: &'t Call<'t>) -> Eval<Value> {
        let ([condition, text @ ..], []) = (&call.positional[..], &call.named[..]) else {
            return Err(self.fail(misused(call, ASSERT)));
        };
        if !matches!(text, [] | [Expr::Name(_)]) {
            return Err(self.fail(misused(call, ASSERT)));
        }
        // It changes nothing in the graph, so it says nothing about a loop's pace.
        let branches = self.budget.spent.branches;
        if !self.is_checked() || self.condition(condition)? {
            self.budget.spent.branches = branches;
            return Ok(Value::Nothing);
        }
        let said = text.first().map(|text| self.eval(text));
        let message = match said.transpose()? {
            None => format!("{} is false", Quoted(self.source(condition.span()))),
            Some(Value::Text(text, _)) => {
                text.chars().take(1000).map(|c| if is_invisible(c) { ' ' } else { c }).collect()
            }
            Some(other) => return Err(self.expected("a string", &other, text[0].span())),
        };
        self.add(Diagnostic::new(Code::FailedAssertion, message).at(condition.span()));
        self.flow = if self.scope.function().is_some() { Flow::Returning } else { Flow::Halted };
        Err(Failed)
    }

    /// `None` unless the call is of one of [`OF_NUMBERS`], and has no tensor.
    pub(super) fn fold(
        &mut self,
        name: &str,
        call: &Call,
        arguments: &[Argument],
    ) -> Option<Eval<Value>> {
        let is_known = |argument: &Argument| {
            matches!(argument.value, Value::Number(..)) || argument.value.is_dynamic()
        };
        if !self.rules.has_functions
            || !arguments.first().is_some_and(is_known)
            || !arguments.iter().all(is_known)
        {
            return None;
        }
        (!call.name.is_quoted && OF_NUMBERS.contains(&name))
            .then(|| self.on_numbers(name, call, arguments))
    }

    fn on_numbers(&mut self, name: &str, call: &Call, arguments: &[Argument]) -> Eval<Value> {
        let (mut numbers, mut truncation) = (Vec::new(), None);
        for Argument { value, span, .. } in arguments {
            let Value::Number(number, lost) = value else {
                return Err(self.expected("a number", value, *span));
            };
            numbers.push(*number);
            truncation = truncation.or_else(|| lost.clone());
        }
        let (is_counted, wanted) = match name {
            "min" | "max" => (true, "numbers"),
            "pow" => (numbers.len() == 2, "two numbers"),
            _ => (numbers.len() == 1, "one number"),
        };
        if !is_counted || !call.named.is_empty() {
            return Err(self.fail(misused(call, wanted)));
        }
        Ok(match self.ok(apply(name, &numbers, call.span))? {
            // Rounding says that the division was meant to round.
            rounded if matches!(name, "floor") => rounded,
            Value::Number(whole @ Number::Integer(_), _) if name != "ceil" => {
                Value::Number(whole, truncation)
            }
            result => {
                self.suspect_floats(arguments.iter().map(|argument| &argument.value));
                result
            }
        })
    }
}

const ASSERT: &str = "a condition and a text, as in `assert(N > 0, \"N is {N}\")`";

fn misused(call: &Call, wanted: &str) -> Diagnostic {
    Diagnostic::new(Code::InvalidCall, format!("`{}` takes {wanted}", call.name.text)).at(call.span)
}

/// `numbers` has as many as the function takes.
fn apply(name: &str, numbers: &[Number], span: Span) -> Result<Value, Diagnostic> {
    let integer =
        |number: &Number| if let Number::Integer(integer) = number { Some(*integer) } else { None };
    let integers: Option<Vec<i128>> = numbers.iter().map(integer).collect();
    let shown = || Vec::from_iter(numbers.iter().map(Number::to_string)).join(", ");
    let exact = match (name, integers.as_deref()) {
        ("floor" | "ceil", Some([whole])) => Some(*whole),
        ("abs", Some([whole])) => whole.checked_abs(),
        ("min", Some(all)) => all.iter().copied().min(),
        ("max", Some(all)) => all.iter().copied().max(),
        ("pow", Some([_, ..0])) => {
            let error = invalid(format!("pow({}) is not an integer", shown()), span);
            return Err(error.advise("write the base as a float, as in `pow(2.0, -1)`"));
        }
        ("pow", Some([base, exponent])) => {
            u32::try_from(*exponent).ok().and_then(|exponent| base.checked_pow(exponent))
        }
        ("floor" | "ceil", None) => {
            let rounded = if name == "floor" {
                numbers[0].to_f64().floor()
            } else {
                numbers[0].to_f64().ceil()
            };
            (rounded.abs() < i128::MAX as f64).then_some(rounded as i128)
        }
        _ => {
            let result = on_floats(name, numbers);
            return match result.is_finite() {
                true => Ok(Number::Float(result).into()),
                false => float(result, numbers, format_args!("{name}({})", shown()), span),
            };
        }
    };
    exact.map(Value::integer).ok_or_else(|| overflow(format_args!("{name}({})", shown()), span))
}

fn on_floats(name: &str, numbers: &[Number]) -> f64 {
    let (first, rest) = (numbers[0].to_f64(), numbers[1..].iter().map(|number| number.to_f64()));
    match name {
        "sqrt" => first.sqrt(),
        "exp" => first.exp(),
        "log" => first.ln(),
        "sin" => first.sin(),
        "cos" => first.cos(),
        "abs" => first.abs(),
        "min" => rest.fold(first, f64::min),
        "max" => rest.fold(first, f64::max),
        _ => rest.fold(first, f64::powf),
    }
}
