//! What an entry says about an option.

use super::Operand;
use crate::model::{DataType, Number};
use crate::ops::Arguments;

/// The options that every node may have.
pub(crate) const COMMON: &[Param] =
    &[LABEL, optional("metadata", Kind::Anything, "none").nullable()];
pub(crate) const LABEL: Param = optional("label", Kind::Text, "none");

/// A named argument.
#[derive(Clone, Copy)]
pub(crate) struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub preset: Preset,
    /// What the specification calls it, which is `name` but for one.
    pub specified_as: &'static str,
    /// Another key that rustnn also reads, so it is left as written.
    pub alias: Option<&'static str>,
    /// Another key that rustnn ignores, so it is replaced.
    pub misread_alias: Option<&'static str>,
    /// Whether `[]` asks for the default.
    pub empty_is_default: bool,
    /// Whether rustnn takes `null` for it. If not, it would drop all of the node's options.
    pub rustnn_reads_null: bool,
    /// Likewise for `""` in place of a word.
    pub rustnn_reads_empty_word: bool,
    /// rustnn has another default, so the checked graph always has the option.
    pub is_spelled_out: bool,
    /// What other frameworks call it, in lower case without `_`.
    pub known_as: &'static [&'static str],
    /// Their words, each with ours.
    pub words_known_as: &'static [(&'static str, &'static str)],
    /// What the items of its list are.
    pub items: Option<&'static str>,
    pub position: Position,
    /// The rule replaces it with standard options, worked out from the operands' types.
    pub is_respelled_by_rule: bool,
    pub is_standard: bool,
    /// It is there to keep a divisor from zero.
    pub is_guard: bool,
    /// Whether the call makes any use of it.
    pub is_used: fn(&Arguments) -> bool,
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
    /// Whole numbers of any size and sign, so that the rule can say what to write for each.
    Positions,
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
    /// It has no value; the text says what happens without it.
    Absent(&'static str),
    Bool(bool),
    Int(i128),
    Ints(&'static [i128]),
    Number(Number),
    Scales(&'static [f32]),
    Word(&'static str),
    Words(&'static [&'static str]),
    DataType(DataType),
    /// The first operand's axes, from this one on.
    AxesFrom(usize),
    /// The first operand's axes, from the last.
    AxesReversed,
    /// 1 for each axis of the first operand.
    Ones,
    /// The first operand's height and width. They may be dynamic, so `Arguments::window` gives them.
    WholeImage,
}

pub(crate) const fn param(name: &'static str, kind: Kind, preset: Preset) -> Param {
    Param {
        name,
        kind,
        preset,
        specified_as: name,
        alias: None,
        misread_alias: None,
        empty_is_default: false,
        rustnn_reads_null: matches!(kind, Kind::Operand(_) | Kind::Number),
        rustnn_reads_empty_word: true,
        is_spelled_out: false,
        known_as: match kind {
            Kind::Axis | Kind::Axes(_) | Kind::NewAxes => {
                &["dim", "dims", "dimension", "axis", "axes"]
            }
            Kind::Sizes(_) | Kind::Reshaping => &["shape", "size", "sizes"],
            Kind::DataType(_) => &["dtype"],
            _ => &[],
        },
        words_known_as: &[],
        items: None,
        position: Position::Never,
        is_respelled_by_rule: false,
        is_standard: true,
        is_guard: false,
        is_used: |_| true,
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

pub(crate) const fn float(name: &'static str, default: f64) -> Param {
    param(name, Kind::Float, Preset::Number(Number::Float(default)))
}

/// A number that is cast to the operand's type.
pub(crate) const fn element(name: &'static str, default: Number) -> Param {
    param(name, Kind::Number, Preset::Number(default))
}

/// Distinct axes, which by default are all from `first` on.
pub(crate) const fn axes_from(first: usize) -> Param {
    param("axes", Kind::Axes(Length::Any), Preset::AxesFrom(first))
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

    pub(crate) const fn specified_as(self, specified_as: &'static str) -> Self {
        Self { specified_as, ..self }
    }

    pub(crate) const fn misread_alias(mut self, key: &'static str) -> Self {
        self.misread_alias = Some(key);
        self
    }

    pub(crate) const fn or_empty(mut self) -> Self {
        self.empty_is_default = true;
        self
    }

    pub(crate) const fn nullable(self) -> Self {
        Self { rustnn_reads_null: true, ..self }
    }

    pub(crate) const fn never_empty(self) -> Self {
        Self { rustnn_reads_empty_word: false, ..self }
    }

    pub(crate) const fn spelled_out(self) -> Self {
        Self { is_spelled_out: true, ..self }
    }

    /// In place of the names that all options of its kind have.
    pub(crate) const fn known_as(self, known_as: &'static [&'static str]) -> Self {
        Self { known_as, ..self }
    }

    pub(crate) const fn words_known_as(
        self,
        words: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { words_known_as: words, ..self }
    }

    pub(crate) const fn items(self, items: &'static str) -> Self {
        Self { items: Some(items), ..self }
    }

    pub(crate) const fn position(self, position: Position) -> Self {
        Self { position, ..self }
    }

    pub(crate) const fn guard(self) -> Self {
        Self { is_guard: true, ..self }
    }

    pub(crate) const fn used_if(self, is_used: fn(&Arguments) -> bool) -> Self {
        Self { is_used, ..self }
    }

    pub(crate) const fn dialect(mut self) -> Self {
        self.is_standard = false;
        self
    }

    pub(crate) const fn respelled_by_rule(mut self) -> Self {
        self.is_respelled_by_rule = true;
        self.dialect()
    }

    /// A browser's method takes these by position, after the operands.
    pub(crate) fn is_required(&self) -> bool {
        matches!(self.preset, Preset::Required | Preset::RequiredUnless(_) | Preset::ResultCount)
    }

    /// Whether it is a number that takes the operand's data type.
    pub(crate) fn is_cast(&self) -> bool {
        matches!(self.kind, Kind::Number)
    }

    pub(crate) fn takes_axes(&self) -> bool {
        matches!(self.kind, Kind::Axes(Length::Any) | Kind::NewAxes)
    }

    pub(crate) fn operand(&self) -> Option<&Operand> {
        match &self.kind {
            Kind::Operand(operand) => Some(operand),
            _ => None,
        }
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.alias).chain(self.misread_alias)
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
