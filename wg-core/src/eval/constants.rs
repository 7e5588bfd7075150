//! Constants: their initializers, `const`, and the scalars that numbers beside tensors become.

use std::collections::HashMap;

use super::data::Data;
use super::nodes::Argument;
use super::origins::{Site, item_span};
use super::value::Value;
use super::{Eval, Evaluator, Failed};
use crate::diagnostic::{Code, Diagnostic, Quoted, list, nearest};
use crate::graph::{Naming, ValueId};
use crate::model::{ConstDecl, ConstInit, DataType, Number, element_count};
use crate::ops::{Op, ScalarType};
use crate::source::{FileId, Span};
use crate::syntax::tree::{Annotation, Call, Declaration, Digits, Expr};
use crate::types::TensorType;

/// Each initializer with an example of its argument.
const INITIALIZERS: [(&str, &str); 4] =
    [("@weights", "\"name\""), ("@scalar", "0.5"), ("@values", "[1, 2.5]"), ("@bytes", "[0, 255]")];
/// What adding a declaration costs, beside working out an expression.
pub(super) const STEPS_PER_DECLARATION: usize = 40;

/// The constants that several places may share.
#[derive(Default)]
pub(super) struct Shared {
    /// By the name in `@weights`.
    weights: HashMap<String, Stored>,
    /// By the bits of the element.
    scalars: HashMap<(DataType, u64), ValueId>,
}

struct Stored {
    id: ValueId,
    ty: TensorType,
    span: Span,
    /// The constant goes by its `@weights` name, which the text did not define.
    has_lent_name: bool,
}

impl Shared {
    pub(super) fn has_lent(&self, name: &str) -> bool {
        !self.weights.is_empty()
            && self.weights.get(name).is_some_and(|stored| stored.has_lent_name)
    }
}

fn invalid(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::new(Code::InvalidConstant, message).at(span)
}

impl<'t> Evaluator<'t> {
    /// An item of `consts`.
    pub(super) fn add_constant(
        &mut self,
        name: String,
        declaration: &'t Declaration<'t>,
    ) -> Eval<()> {
        let constant = self.constant(declaration, Some(&name))?;
        let stored = match &constant.init {
            ConstInit::Weights { r#ref } if self.rules.has_shared_weights => {
                Some((r#ref.clone(), TensorType::of_const(&constant)))
            }
            _ => None,
        };
        let origin = self.origin(Site::Declaration(declaration));
        self.claim(&name);
        let id = self.builder.constant(name, constant, Naming::Written, origin);
        if let Some((key, ty)) = stored {
            self.shared.weights.entry(key).or_insert(Stored {
                id,
                ty,
                span: declaration.ty.span,
                has_lent_name: false,
            });
        }
        Ok(())
    }

    /// `const`, which gives the value for its variable.
    pub(super) fn local_constant(&mut self, declaration: &'t Declaration<'t>) -> Eval<Value> {
        if self.is_counting {
            return Ok(Value::some_tensor());
        }
        let (constant, span) = (self.constant(declaration, None)?, declaration.ty.span);
        let ty = TensorType::of_const(&constant);
        let key = match &constant.init {
            ConstInit::Weights { r#ref } => Some(r#ref.clone()),
            _ => None,
        };
        match key.as_ref().and_then(|key| self.shared.weights.get_key_value(key)) {
            Some((_, stored)) if stored.ty == ty => return Ok(self.tensor(stored.id)),
            Some((key, stored)) => {
                let error = invalid(
                    format!("{} is {ty} here, but {} before", Quoted(key), stored.ty),
                    span,
                );
                let error = if stored.span == span {
                    error
                } else {
                    error.related(stored.span, "it is first declared")
                };
                return Err(self.fail(error.advise("one `@weights` name is one tensor")));
            }
            None => self.spend_steps(STEPS_PER_DECLARATION, span)?,
        }
        let (name, naming) = match key.clone().filter(|key| !key.is_empty() && self.is_free(key)) {
            Some(key) => (key, Naming::Written),
            None => (self.generated_name(), Naming::Generated),
        };
        let origin = self.origin(Site::Declaration(declaration));
        let id = self.builder.constant_shown_as(
            Some(&declaration.name.text),
            name,
            constant,
            naming,
            origin,
        );
        if let Some(key) = key {
            self.shared
                .weights
                .insert(key, Stored { id, ty, span, has_lent_name: naming == Naming::Written });
        }
        Ok(self.tensor(id))
    }

    /// `own_name` is the tensor that a constant of `consts` is without an initializer.
    fn constant(
        &mut self,
        declaration: &'t Declaration<'t>,
        own_name: Option<&str>,
    ) -> Eval<ConstDecl> {
        let (data_type, shape) = self.constant_type(&declaration.ty)?;
        let name = Quoted(&declaration.name.text);
        let init = match (&declaration.annotations[..], own_name) {
            ([], Some(own)) => ConstInit::Weights { r#ref: own.to_owned() },
            ([], None) => {
                let error = invalid(format!("{name} needs an initializer"), declaration.name.span);
                return Err(self.fail(
                    error.advise("add `@weights(\"name\")`, `@scalar(0)` or `@values([1, 2])`"),
                ));
            }
            ([Annotation::Bytes { list, span }], _) => {
                self.spend_bytes(list.text.len(), *span)?;
                ConstInit::InlineBytes { bytes: self.ok(byte_list(*list))? }
            }
            ([Annotation::Call(call)], _) => {
                self.initializer(call, data_type, &shape, own_name.is_some())?
            }
            ([first, second, ..], _) => {
                let error = invalid(format!("{name} has two initializers"), second.span());
                return Err(
                    self.fail(error.related(first.span(), "the first is").advise("keep one"))
                );
            }
        };
        Ok(ConstDecl { data_type, shape, init })
    }

    /// With `takes_words`, a bare word may be the name of the weights.
    fn initializer(
        &mut self,
        call: &'t Call<'t>,
        data_type: DataType,
        shape: &[u32],
        takes_words: bool,
    ) -> Eval<ConstInit> {
        let ([argument], []) = (&call.positional[..], &call.named[..]) else {
            return Err(self.fail(misused(call)));
        };
        let bytes = match &*call.name.text {
            "@weights" => {
                let name =
                    if takes_words { self.word_as_text(argument) } else { self.eval(argument) };
                let Value::Text(name, _) = name? else {
                    return Err(self.fail(misused(call)));
                };
                self.spend_bytes(name.len(), call.span)?;
                return Ok(ConstInit::Weights { r#ref: name.to_string() });
            }
            "@scalar" => {
                let data = self.constant_data(argument, data_type)?;
                let ([number], []) = (&data.numbers[..], &data.nesting[..]) else {
                    return Err(self.fail(misused(call)));
                };
                return self.scalar(*number, data_type, shape, call.span);
            }
            "@values" => {
                let data = self.constant_data(argument, data_type)?;
                self.ok(check_nesting(&data, data_type, shape))?;
                if let Some(warning) = data.vanishing(data_type).filter(|_| self.is_checked()) {
                    self.add(warning);
                }
                self.ok(data.bytes(data_type))?
            }
            "@bytes" => match self.eval_or(argument, |_| misused(call))? {
                Value::List(list) => {
                    let byte = |(index, item): (usize, &Value)| match item {
                        Value::Number(Number::Integer(byte @ 0..=255), _) => Ok(*byte as u8),
                        other => Err(not_a_byte(&other.to_string(), item_span(argument, &[index]))),
                    };
                    self.spend_values(list.items.len(), call.span)?;
                    self.ok(list.items.iter().enumerate().map(byte).collect())?
                }
                _ => return Err(self.fail(misused(call))),
            },
            _ => return Err(self.fail(misused(call))),
        };
        Ok(ConstInit::InlineBytes { bytes })
    }

    fn constant_data(&mut self, expr: &'t Expr<'t>, data_type: DataType) -> Eval<Data<'t>> {
        let data = self.data(expr, Code::InvalidConstant)?;
        if let Some(truncation) =
            data.truncation.as_ref().filter(|_| data_type.integer_range().is_none())
        {
            self.suspect(truncation);
        }
        Ok(data)
    }

    /// JSON has no number for an infinity or a NaN, so those become bytes.
    fn scalar(
        &mut self,
        number: Number,
        data_type: DataType,
        shape: &[u32],
        span: Span,
    ) -> Eval<ConstInit> {
        let init = match number.is_finite() {
            true if self.is_checked() => {
                number.to_scalar(data_type).map(|value| ConstInit::Scalar { value })
            }
            true => Ok(ConstInit::Scalar { value: number.to_json() }),
            false => (number.to_bits(data_type))
                .and_then(|bits| self.builder.filler.fill(bits, data_type, shape))
                .map(|bytes| ConstInit::InlineBytes { bytes }),
        };
        self.ok(init.map_err(|error| error.at(span)))
    }

    /// Makes a scalar of each number among an element-wise operator's operands that has a type to
    /// take.
    pub(super) fn scalars(&mut self, op: &Op, operands: &mut [Argument]) -> Eval<()> {
        for position in 0..operands.len() {
            let (Value::Number(number, _), span) =
                (&operands[position].value, operands[position].span)
            else {
                continue;
            };
            let is_tensor = |other: &&Argument| {
                matches!(other.value, Value::Tensor(_) | Value::Text(..) | Value::Failed)
            };
            let data_type = match op
                .scalar_type(position)
                .filter(|_| operands.iter().any(|other| is_tensor(&other)))
            {
                Some(ScalarType::Fixed(data_type)) => data_type,
                Some(ScalarType::Like(position)) => {
                    match operands.get(position).filter(is_tensor) {
                        Some(Argument { value: Value::Failed, .. }) => return Err(Failed),
                        Some(other) => self.type_of(&other.value, span)?.data_type,
                        None => continue,
                    }
                }
                None => continue,
            };
            self.suspect_floats(
                Some(&operands[position].value).filter(|_| data_type.integer_range().is_none()),
            );
            let number = *number;
            operands[position].value = self.shared_scalar(number, data_type, span)?;
            self.suspect_integers(op, number, data_type, span);
        }
        Ok(())
    }

    /// Who writes `pixels / 255.0` takes the tensor for floats. The warning is for where that
    /// changes ordinary results: in a division, and in a type so narrow that it soon wraps.
    fn suspect_integers(&mut self, op: &Op, number: Number, data_type: DataType, span: Span) {
        let effect = match op.name {
            _ if data_type.integer_range().is_none() || matches!(number, Number::Integer(_)) => {
                return;
            }
            "div" => "drops the remainder",
            "add" | "sub" | "mul" | "pow" if data_type.bits() <= 8 => "has no room for more",
            _ => return,
        };
        let written = Quoted(self.source(span));
        let message =
            format!("{written} is a float, but `{}` works in {data_type}, which {effect}", op.name);
        let advice = "for floats, convert the tensor first: `cast(x, to = f32)`; if integers are meant, write an integer";
        self.warn_once(Diagnostic::new(Code::SuspectValue, message).at(span).advise(advice));
    }

    pub(super) fn shared_scalar(
        &mut self,
        number: Number,
        data_type: DataType,
        span: Span,
    ) -> Eval<Value> {
        let key = match number.to_bits(data_type) {
            // One that vanishes is to get its warning, so it does not pass for zero.
            Ok(bits) => Some((data_type, bits)).filter(|_| number.vanishing(data_type).is_none()),
            Err(_) if !self.is_checked() => None,
            Err(error) => {
                let note =
                    "a number takes the data type of the tensor beside it; `cast` converts that";
                return Err(self.fail(error.at(span).note(note)));
            }
        };
        if let Some(id) = key.and_then(|key| self.shared.scalars.get(&key)) {
            return Ok(self.tensor(*id));
        }
        let init = self.scalar(number, data_type, &[], span)?;
        let digits = number.to_string().replace('-', "m").replace('.', "p");
        let (name, origin) =
            (self.fresh_name(format!("{data_type}_{digits}")), self.origin(Site::Span(span)));
        let constant = ConstDecl { data_type, shape: Vec::new(), init };
        let id = self.builder.constant(name, constant, Naming::Generated, origin);
        self.shared.scalars.extend(key.map(|key| (key, id)));
        Ok(self.tensor(id))
    }
}

fn check_nesting(data: &Data, data_type: DataType, shape: &[u32]) -> Result<(), Diagnostic> {
    let (ty, needed) = (format!("{data_type}{}", list(shape)), element_count(shape));
    let message = match data.nesting[..] {
        [given] if given as u64 == needed => return Ok(()),
        [given] => {
            return Err(invalid(
                format!("{ty} has {needed} elements, but this list has {given}"),
                data.span(),
            ));
        }
        // Nothing shows the sizes inside an empty list.
        _ if needed == 0 && data.numbers.is_empty() => return Ok(()),
        _ if data.nesting.iter().copied().eq(shape.iter().map(|size| *size as usize)) => {
            return Ok(());
        }
        [] => format!("{ty} needs a list; one number for every element is `@scalar`"),
        _ => format!("these lists are nested as {}, but the type is {ty}", list(&data.nesting)),
    };
    Err(invalid(message, data.span())
        .advise("`@values` is one flat list, or lists nested like the shape"))
}

fn misused(call: &Call) -> Diagnostic {
    let name = &*call.name.text;
    if let Some((_, example)) = INITIALIZERS.iter().find(|(known, _)| *known == name) {
        return invalid(
            format!("`{name}` takes one argument, as in `{name}({example})`"),
            call.span,
        );
    }
    let error = invalid(format!("unknown initializer {}", Quoted(name)), call.name.span);
    match nearest(name, INITIALIZERS.map(|(known, _)| known)) {
        None => error.advise("use `@weights`, `@scalar`, `@values` or `@bytes`"),
        meant => error.suggest(meant),
    }
}

fn not_a_byte(found: &str, span: Span) -> Diagnostic {
    invalid(format!("a byte is from 0 to 255, but this is {}", Quoted(found)), span)
        .advise("to give elements instead of bytes, use `@values`")
}

/// Reads a list that the grammar knows to hold only digits, commas and spaces.
fn byte_list(list: Digits) -> Result<Vec<u8>, Diagnostic> {
    let inside = list.text[1..list.text.len() - 1].trim_ascii();
    if inside.is_empty() {
        return Ok(Vec::new());
    }
    let mut bytes = Vec::with_capacity(inside.len() / 2);
    for item in inside.strip_suffix(',').unwrap_or(inside).split(',') {
        let text = item.trim_ascii();
        let Ok(byte) = text.parse() else {
            let start = list.span.start + FileId::MAIN.span_of(text, list.text).start;
            let span = list.span.file.span(start, start + text.len().max(1));
            return Err(match text.is_empty() || text.contains(char::is_whitespace) {
                true => Diagnostic::new(Code::Syntax, "put one `,` between bytes").at(span),
                false => not_a_byte(text, span),
            });
        };
        bytes.push(byte);
    }
    Ok(bytes)
}
