//! The vocabulary in which table entries are written.

use super::call::Call;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::limits::MAX_RANK;
use crate::model::DataType::{self, *};
use crate::types::TensorType;

pub(crate) type Outcome<T = TensorType> = Result<T, Diagnostic>;

pub(crate) struct Op {
    pub(crate) name: &'static str,
    /// For the reference page.
    #[cfg_attr(not(test), expect(dead_code))]
    pub(crate) summary: &'static str,
    pub(crate) operands: &'static [Operand],
    pub(crate) params: &'static [Param],
    pub(super) rule: Rule,
    /// What other frameworks call it, in lower case without `_`.
    pub(crate) known_as: &'static [&'static str],
    pub(crate) is_standard: bool,
}

/// Runs once the driver has checked counts, kinds, data types and ranks.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    One(fn(&mut Call) -> Outcome),
    Many(fn(&mut Call) -> Outcome<Vec<TensorType>>),
}

/// An operator whose result has the type of its first operand, until a rule says otherwise.
pub(crate) const fn op(name: &'static str, summary: &'static str) -> Op {
    Op {
        name,
        summary,
        operands: &[],
        params: &[],
        rule: Rule::One(|call| Ok(call.input().ty.clone())),
        known_as: &[],
        is_standard: true,
    }
}

impl Op {
    pub(crate) const fn operands(self, operands: &'static [Operand]) -> Self {
        Self { operands, ..self }
    }

    pub(crate) const fn params(self, params: &'static [Param]) -> Self {
        Self { params, ..self }
    }

    pub(super) const fn result(self, rule: fn(&mut Call) -> Outcome) -> Self {
        let rule = Rule::One(rule);
        Self { rule, ..self }
    }

    pub(super) const fn results(self, rule: fn(&mut Call) -> Outcome<Vec<TensorType>>) -> Self {
        let rule = Rule::Many(rule);
        Self { rule, ..self }
    }

    pub(crate) const fn known_as(self, known_as: &'static [&'static str]) -> Self {
        Self { known_as, ..self }
    }

    /// Real files use it, but the specification does not have it.
    pub(crate) const fn dialect(mut self) -> Self {
        self.is_standard = false;
        self
    }

    pub(crate) fn takes_operand_option(&self, key: &str) -> bool {
        let mut params = self.params.iter();
        params.any(|param| param.name == key && matches!(param.kind, Kind::Operand(..)))
    }

    pub(crate) fn has_operand(&self, name: &str) -> bool {
        self.operands.iter().any(|operand| operand.name == name) || self.takes_operand_option(name)
    }

    /// Whether the operand at `position` is past those that the specification gives it.
    pub(crate) fn is_past_operands(&self, position: usize) -> bool {
        position >= self.operands.len() && !self.is_variadic()
    }

    pub(crate) fn is_variadic(&self) -> bool {
        matches!(self.operands, [operand] if operand.count == Count::OneOrMore)
    }

    pub(crate) fn required_params(&self) -> impl Iterator<Item = &'static Param> {
        let is_required = |param: &&Param| {
            matches!(
                param.preset,
                Preset::Required | Preset::RequiredUnless(_) | Preset::ResultCount
            )
        };
        self.params.iter().filter(is_required)
    }

    /// The option that the `nth` literal among the operands is likely meant for.
    pub(crate) fn named_argument(&self, nth: usize) -> Option<&'static str> {
        let optional = self.params.iter().filter(|param| {
            param.is_standard
                && !matches!(param.kind, Kind::Operand(_))
                && self.required_params().all(|other| other.name != param.name)
        });
        Some(self.required_params().chain(optional).nth(nth)?.name)
    }

    /// The shortest call: `softmax(input, axis=...)`.
    pub(crate) fn signature(&self) -> String {
        let operands = self.operands.iter().map(|operand| match operand.count {
            Count::OneOrMore => format!("[{}...]", operand.name),
            Count::One | Count::Optional => operand.name.to_owned(),
        });
        let named = self.required_params().map(|p| format!("{}=...", p.name));
        let arguments: Vec<_> = operands.chain(named).collect();
        format!("{}({})", self.name, arguments.join(", "))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub name: &'static str,
    pub dtypes: Dtypes,
    pub rank: Rank,
    pub count: Count,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    One,
    Optional,
    OneOrMore,
}

#[derive(Clone, Copy)]
pub(crate) enum Dtypes {
    OneOf(&'static [DataType]),
    SameAs(&'static str),
}

#[derive(Clone, Copy)]
pub(crate) enum Rank {
    Within(usize, usize),
    SameAs(&'static str),
}

pub(crate) const FLOATS: Dtypes = Dtypes::OneOf(&[Float32, Float16]);
pub(crate) const SIGNED: Dtypes = Dtypes::OneOf(&[Float32, Float16, Int8, Int32, Int64]);
pub(crate) const SUMMABLE: Dtypes =
    Dtypes::OneOf(&[Float32, Float16, Int32, Uint32, Int64, Uint64]);
pub(crate) const BOOLEAN: Dtypes = Dtypes::OneOf(&[Uint8]);
/// What the specification calls "any".
pub(crate) const NUMBERS: Dtypes =
    Dtypes::OneOf(&[Float32, Float16, Int8, Uint8, Int32, Uint32, Int64, Uint64]);
/// With the 4-bit types, for operators that only move data.
pub(crate) const ANY: Dtypes = Dtypes::OneOf(&DataType::ALL);

pub(crate) const fn same_as(operand: &'static str) -> Dtypes {
    Dtypes::SameAs(operand)
}

pub(crate) const fn operand(name: &'static str, dtypes: Dtypes) -> Operand {
    Operand { name, dtypes, rank: Rank::Within(0, MAX_RANK), count: Count::One }
}

impl Operand {
    pub(crate) const fn ranks(self, least: usize, most: usize) -> Self {
        let rank = Rank::Within(least, most);
        Self { rank, ..self }
    }

    pub(crate) const fn rank(self, rank: usize) -> Self {
        self.ranks(rank, rank)
    }

    pub(crate) const fn min_rank(self, least: usize) -> Self {
        self.ranks(least, MAX_RANK)
    }

    pub(crate) const fn rank_of(self, other: &'static str) -> Self {
        let rank = Rank::SameAs(other);
        Self { rank, ..self }
    }

    pub(crate) const fn count(self, count: Count) -> Self {
        Self { count, ..self }
    }

    /// The operand is optional and passed by name, as in `bias=b`.
    pub(crate) const fn by_name(self) -> Param {
        param(self.name, Kind::Operand(self), Preset::Absent("none"))
    }
}

/// A named argument.
#[derive(Clone, Copy)]
pub(crate) struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub preset: Preset,
    /// Another key that rustnn also reads, so it is left as written.
    pub alias: Option<&'static str>,
    /// Another key that rustnn ignores, so it is replaced.
    pub misread_alias: Option<&'static str>,
    /// Whether `[]` asks for the default.
    pub empty_is_default: bool,
    pub position: Position,
    /// The rule replaces it with standard options, worked out from the operands' types.
    pub is_respelled_by_rule: bool,
    pub is_standard: bool,
}

/// Whether an operand option may also follow the positional operands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Position {
    Never,
    /// rustnn reads it there, so it is left as written.
    Kept,
    /// rustnn drops it there, so it is moved to its name. The flag, if set to `false`, skips it.
    Named {
        flag: Option<&'static str>,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Operand(Operand),
    Bool,
    /// A whole number from this one up to `u32::MAX`.
    Unsigned(i128),
    /// An `i32`.
    Signed,
    /// A list of `Unsigned`.
    List(Length, i128),
    /// An axis of the first operand.
    Axis,
    /// Distinct axes of the first operand.
    Axes(Length),
    /// Distinct axes of a result that has one more axis for each.
    NewAxes,
    /// Sizes that may be dynamic.
    Sizes(Length),
    /// `Sizes` that hold the first operand's elements.
    Reshaping,
    /// A number of parts, or their sizes.
    Splits,
    /// A finite number.
    Float,
    /// Any number, to be cast to the operand's type.
    Number,
    /// A list of `f32`s.
    Scales,
    Choice(&'static [&'static str]),
    Choices(usize, &'static [&'static str]),
    DataType(&'static [DataType]),
    Text,
    Anything,
}

#[derive(Clone, Copy)]
pub(crate) enum Length {
    Any,
    Exactly(usize),
    /// One for each axis of the first operand.
    PerAxis,
}

/// What an option is when it is left out.
#[derive(Clone, Copy)]
pub(crate) enum Preset {
    Required,
    RequiredUnless(&'static str),
    /// The number of results, with a warning.
    ResultCount,
    /// The rule decides; the text says how.
    Absent(&'static str),
    Bool(bool),
    Int(i128),
    Ints(&'static [i128]),
    Word(&'static str),
    DataType(DataType),
}

pub(crate) const fn param(name: &'static str, kind: Kind, preset: Preset) -> Param {
    Param {
        name,
        kind,
        preset,
        alias: None,
        misread_alias: None,
        empty_is_default: false,
        position: Position::Never,
        is_respelled_by_rule: false,
        is_standard: true,
    }
}

pub(crate) const fn required(name: &'static str, kind: Kind) -> Param {
    param(name, kind, Preset::Required)
}

pub(crate) const fn optional(name: &'static str, kind: Kind, default: &'static str) -> Param {
    param(name, kind, Preset::Absent(default))
}

pub(crate) const fn flag(name: &'static str, default: bool) -> Param {
    param(name, Kind::Bool, Preset::Bool(default))
}

pub(crate) const fn float(name: &'static str, default: &'static str) -> Param {
    optional(name, Kind::Float, default)
}

/// The first word is the default.
pub(crate) const fn choice(name: &'static str, words: &'static [&'static str]) -> Param {
    param(name, Kind::Choice(words), Preset::Word(words[0]))
}

/// A list as long as its default, of numbers from `least` up.
pub(crate) const fn numbers(name: &'static str, least: i128, default: &'static [i128]) -> Param {
    let kind = Kind::List(Length::Exactly(default.len()), least);
    param(name, kind, Preset::Ints(default)).or_empty()
}

/// A key that real files have and that means nothing.
pub(crate) const fn ignored(name: &'static str) -> Param {
    optional(name, Kind::Anything, "ignored").dialect()
}

impl Param {
    pub(crate) const fn alias(mut self, key: &'static str) -> Self {
        self.alias = Some(key);
        self
    }

    pub(crate) const fn misread_alias(mut self, key: &'static str) -> Self {
        self.misread_alias = Some(key);
        self
    }

    pub(crate) const fn or_empty(mut self) -> Self {
        self.empty_is_default = true;
        self
    }

    pub(crate) const fn position(self, position: Position) -> Self {
        Self { position, ..self }
    }

    pub(crate) const fn dialect(mut self) -> Self {
        self.is_standard = false;
        self
    }

    pub(crate) const fn respelled_by_rule(mut self) -> Self {
        self.is_respelled_by_rule = true;
        self.dialect()
    }

    /// The table's own copy of `key`, if the option goes by it.
    pub(crate) fn spelling(&self, key: &str) -> Option<&'static str> {
        match (self.alias, self.misread_alias) {
            _ if self.name == key => Some(self.name),
            (Some(alias), _) if alias == key => Some(alias),
            (_, alias) => alias.filter(|alias| *alias == key),
        }
    }
}
