//! Reads each option's JSON value as the kind that its entry declares.

use serde_json::Value;

use super::bind::{Context, Site};
use super::bound::Argument;
use super::call::Tensor;
use super::describe::as_text;
use super::entry::{Kind, Length, Outcome, Param};
use super::hints;
use super::respell::{Edit, standard_value};
use crate::diagnostic::limits::{MAX_SIZE, check_rank};
use crate::diagnostic::{Code, Diagnostic, Quoted, count};
use crate::model::DataType;
use crate::model::DynamicDimension;
use crate::model::Number;
use crate::source::Part;
use crate::types::Size;
use crate::types::{Role, check_maximum, dynamic_in_v1};

const UNSIGNED_MAX: i128 = u32::MAX as i128;

pub(super) struct Reader<'a, 'r, 'c> {
    pub site: &'r Site<'a>,
    /// The first operand, if its type is known. Checks that need it are skipped otherwise.
    pub input: Option<Tensor<'a>>,
    pub context: &'r mut Context<'c>,
    pub edits: &'r mut Vec<Edit>,
}

/// An option's value, or one item of its list.
#[derive(Clone, Copy)]
struct Written<'a> {
    key: &'static str,
    param: &'a Param,
    value: &'a Value,
    part: Part<'static>,
}

impl<'a> Reader<'a, '_, '_> {
    pub(super) fn read(
        &mut self,
        param: &'a Param,
        key: &'static str,
        value: &'a Value,
    ) -> Outcome<Argument> {
        let (kind, part) = (&param.kind, Part::Value(key));
        let written = Written { key, param, value, part };
        let argument = self.read_kind(written)?;
        if let Some(standard) =
            standard_value(kind, &argument, value, self.input.map(Tensor::dtype))
        {
            let key = if param.misread_alias == Some(key) { param.name } else { key };
            self.edits.push(Edit::Set(key, standard));
        }
        Ok(argument)
    }

    fn read_kind(&mut self, written: Written<'a>) -> Outcome<Argument> {
        let rank = self.input.map(Tensor::rank);
        Ok(match (written.param.kind, written.value) {
            (Kind::Anything, _) | (Kind::Operand(_), Value::String(_)) => Argument::Other,
            (Kind::Text, Value::String(text)) => Argument::Text(text.as_str().into()),
            (Kind::Operand(_), _) => return Err(self.not_an_operand(written)),
            (Kind::Bool, Value::Bool(flag)) => Argument::Bool(*flag),
            (Kind::Bool | Kind::Text, _) => return Err(self.wrong_kind(written)),
            (Kind::Unsigned(least), _) => Argument::Int(self.int(written, least, UNSIGNED_MAX)?),
            (Kind::Signed, _) => Argument::Int(self.int(written, -MAX_SIZE - 1, MAX_SIZE)?),
            (Kind::List(length, least), _) => self.ints(written, length, least)?,
            (Kind::Positions, _) => {
                let items = self.items(written, Length::Any)?;
                Argument::Ints(items.map(|item| self.whole(item)).collect::<Outcome<_>>()?)
            }
            (Kind::Splits, Value::Array(_)) => self.ints(written, Length::Any, 1)?,
            (Kind::Splits, _) => Argument::Int(self.int(written, 1, UNSIGNED_MAX)?),
            (Kind::Axis, _) => Argument::Int(self.axis(written, rank)?),
            (Kind::Axes(length), _) => self.axes(written, length, rank)?,
            (Kind::NewAxes, value) => {
                let added = value.as_array().map_or(0, Vec::len);
                self.axes(written, Length::Any, rank.map(|rank| rank + added))?
            }
            (Kind::Sizes(length), _) => Argument::Sizes(self.sizes(written, length)?),
            (Kind::Reshaping, _) => Argument::Sizes(self.sizes(written, Length::Any)?),
            (Kind::Float, value) => self.number(written, Number::from_json(value))?,
            (Kind::Number, value) => self.number(written, Number::from_json_or_string(value))?,
            (Kind::Scales, _) => self.scales(written)?,
            (Kind::Choice(words), _) => Argument::Word(self.word(written, words)?),
            (Kind::Choices(length, words), _) => {
                let items = self.items(written, Length::Exactly(length))?;
                Argument::Words(items.map(|item| self.word(item, words)).collect::<Outcome<_>>()?)
            }
            (Kind::DataType(allowed), _) => Argument::DataType(self.data_type(written, allowed)?),
        })
    }

    fn error(&self, written: Written, message: String) -> Diagnostic {
        self.site.error(Code::InvalidOption, written.part, message)
    }

    fn wrong_kind(&self, written: Written) -> Diagnostic {
        let Written { key, param, value, .. } = written;
        let (kind, found) = (param.kind, as_text(value));
        let found = Quoted(&found);
        if DynamicDimension::from_value(value).is_some()
            && !matches!(kind, Kind::Sizes(_) | Kind::Reshaping)
        {
            let error = self.error(written, format!("`{key}` cannot be dynamic, but has {found}"));
            return error.advise(format_args!("it takes {kind}"));
        }
        if let (Part::Item(..), Value::Array(_)) = (written.part, value) {
            let message = format!("`{key}` takes {kind}, but has the list {found} inside its list");
            let flat =
                self.site.node.options.get(key).map(|whole| as_text(&hints::flattened(whole)));
            let advice = flat.map(|flat| format!("write {}", Quoted(&format!("{key}={flat}"))));
            let error = advice.into_iter().fold(self.error(written, message), Diagnostic::advise);
            return error.note("a range such as `0..2` is a list already, and needs no brackets");
        }
        let error = self.error(written, format!("`{key}` takes {kind}, not {found}"));
        match hints::corrected_value(param, value) {
            Some(meant) => error.advise(format_args!("write {}", Quoted(&meant))),
            None => error,
        }
    }

    fn not_an_operand(&self, written: Written) -> Diagnostic {
        let (key, found) = (written.key, as_text(written.value));
        let message = format!("`{key}` takes the name of a value, not {}", Quoted(&found));
        let error = self.error(written, message).advise(format_args!(
            "write `{key}=name`, with an input, a constant or an earlier result"
        ));
        match written.value.is_u64() {
            true => error.note("an operand's index cannot be trusted: loading renumbers operands"),
            false => error,
        }
    }

    fn items(
        &self,
        written: Written<'a>,
        length: Length,
    ) -> Outcome<impl Iterator<Item = Written<'a>> + use<'a>> {
        let Written { key, value, .. } = written;
        let items = value.as_array().ok_or_else(|| self.wrong_kind(written))?;
        let found = || count(items.len(), "item");
        match (length, self.input) {
            (Length::Exactly(needed), _) if items.len() != needed => {
                let message = format!("`{key}` has {}, but needs {needed}", found());
                let error = self.error(written, message);
                let advice = written.param.items.map(|items| format!("it is `{items}`"));
                return Err(advice.into_iter().fold(error, Diagnostic::advise));
            }
            (Length::PerAxis, Some(input)) if items.len() != input.rank() => {
                let (found, rank) = (found(), input.rank());
                let message =
                    format!("`{key}` has {found}, but needs {rank}, one for each axis: {input}");
                return Err(self.error(written, message));
            }
            _ => {}
        }
        Ok(items.iter().enumerate().map(move |(index, value)| {
            let part = Part::Item(key, index);
            Written { value, part, ..written }
        }))
    }

    fn whole(&self, written: Written) -> Outcome<i128> {
        let whole = Number::from_json(written.value).and_then(Number::whole);
        whole.ok_or_else(|| self.wrong_kind(written))
    }

    fn int(&self, written: Written, least: i128, most: i128) -> Outcome<i128> {
        let number = self.whole(written)?;
        if (least..=most).contains(&number) {
            return Ok(number);
        }
        let (key, found) = (written.key, written.value);
        let message = format!("`{key}` takes numbers from {least} to {most}, not {found}");
        Err(self.error(written, message))
    }

    fn ints(&self, written: Written<'a>, length: Length, least: i128) -> Outcome<Argument> {
        let items = self.items(written, length)?;
        let numbers = items.map(|item| self.int(item, least, UNSIGNED_MAX));
        numbers.collect::<Outcome<_>>().map(Argument::Ints)
    }

    fn axis(&self, written: Written, rank: Option<usize>) -> Outcome<i128> {
        let (axis, key) = (self.whole(written)?, written.key);
        let negative = || {
            self.error(
                written,
                format!("`{key}` has the negative axis {axis}, which WebNN does not allow"),
            )
        };
        let (Some(input), Some(rank)) = (self.input, rank.map(|rank| rank as i128)) else {
            if axis < 0 {
                return Err(negative().advise("add the operand's rank to it"));
            }
            return self.int(written, 0, UNSIGNED_MAX);
        };
        if (0..rank).contains(&axis) {
            return Ok(axis);
        }
        if (-rank..0).contains(&axis) {
            let error = negative().advise(format_args!("write {}, since {input}", rank + axis));
            return Err(hints::with_layer(error, &self.site.node.op, "counts from the end"));
        }
        let error = self.error(written, format!("there is no axis {}: {input}", written.value));
        Err(match rank {
            0 => error.advise("a scalar has no axes"),
            _ => error.advise(format_args!("`{key}` can be from 0 to {}", rank - 1)),
        })
    }

    fn axes(&self, written: Written<'a>, length: Length, rank: Option<usize>) -> Outcome<Argument> {
        let mut axes = Vec::new();
        for item in self.items(written, length)? {
            let axis = self.axis(item, rank)?;
            if axes.contains(&axis) {
                return Err(self.error(item, format!("`{}` has axis {axis} twice", written.key)));
            }
            axes.push(axis);
            check_rank(axes.len()).map_err(|error| self.site.place(error, written.part))?;
        }
        Ok(Argument::Ints(axes.into()))
    }

    fn sizes(&mut self, written: Written<'a>, length: Length) -> Outcome<Vec<Size>> {
        let rank = written.value.as_array().map_or(0, Vec::len);
        check_rank(rank).map_err(|error| self.site.place(error, written.part))?;
        let mut sizes = Vec::with_capacity(rank);
        let mut left_open = Vec::new();
        for item in self.items(written, length)? {
            match DynamicDimension::from_value(item.value) {
                Some(dimension) => sizes.push(self.dynamic_size(item, &dimension)?),
                None if item.value == -1 => left_open.push(item),
                None => sizes.push(Size::Fixed(self.int(item, 1, MAX_SIZE)?)),
            }
        }
        let Some(&open) = left_open.first() else {
            return Ok(sizes);
        };
        let message = format!("`{}` has -1, but WebNN does not work out sizes", written.key);
        let input = self.input.filter(|_| matches!(written.param.kind, Kind::Reshaping));
        let input = input.filter(|_| left_open.len() == 1);
        let error = self.error(open, message).advise(hints::open_size(input, &sizes));
        Err(hints::with_layer(error, &self.site.node.op, "takes -1"))
    }

    fn dynamic_size(&mut self, item: Written, dimension: &DynamicDimension) -> Outcome<Size> {
        check_maximum(dimension).map_err(|error| self.site.place(error, item.part))?;
        let context = &mut self.context;
        let in_v1 = (context.is_v1 && context.symbols.is_empty()).then(dynamic_in_v1);
        let place = self.site.origin.part(item.part);
        let (size, ignored_bound) = context.symbols.used_size(dimension, Role::Option, place);
        for warning in in_v1.into_iter().chain(ignored_bound) {
            context.report.add(self.site.place(warning, item.part));
        }
        Ok(size)
    }

    fn number(&self, written: Written, number: Option<Number>) -> Outcome<Argument> {
        number.map(Argument::Number).ok_or_else(|| self.wrong_kind(written))
    }

    fn scales(&self, written: Written<'a>) -> Outcome<Argument> {
        let scales = self.items(written, Length::Any)?.map(|item| {
            let narrowed = item.value.as_f64().map(|wide| wide as f32);
            narrowed.filter(|scale| scale.is_finite()).ok_or_else(|| self.wrong_kind(item))
        });
        scales.collect::<Outcome<_>>().map(Argument::Scales)
    }

    fn word(&self, written: Written, words: &[&'static str]) -> Outcome<&'static str> {
        let found = words.iter().find(|word| written.value == **word);
        found.copied().ok_or_else(|| self.wrong_kind(written))
    }

    fn data_type(&self, written: Written, allowed: &[DataType]) -> Outcome<DataType> {
        let name = written.value.as_str().unwrap_or_default();
        let named = DataType::from_long_name(name).or_else(|| DataType::from_short_name(name));
        let valid = named.filter(|data_type| allowed.contains(data_type));
        valid.ok_or_else(|| self.wrong_kind(written))
    }
}
