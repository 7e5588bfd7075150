//! Puts the parts of a table entry into words, for messages, editors and the reference page.

use std::fmt;

use serde_json::Value;

use super::entry::{COMMON, Dtypes, Kind, Length, Op, Param, Preset, Rank};
use crate::diagnostic::limits::MAX_RANK;
use crate::diagnostic::{list, one_of};
use crate::model::{DataType, DynamicDimension};

/// An option's value, with each dynamic size as graph text has it.
pub(super) fn as_text(value: &Value) -> String {
    match (DynamicDimension::from_value(value), value) {
        (Some(size), _) => format!("dyn({}, {})", Value::from(size.name), size.max_size),
        (None, Value::Array(items)) => list(items.iter().map(as_text)),
        (None, Value::Object(fields)) => {
            let fields = fields.iter().map(|(key, value)| format!("{key}: {}", as_text(value)));
            format!("{{{}}}", Vec::from_iter(fields).join(", "))
        }
        (None, _) => value.to_string(),
    }
}

/// For an editor, in Markdown.
impl Op {
    pub(crate) fn brief(&self) -> String {
        format!("`{}`: {}", self.signature(), self.summary)
    }

    /// [`brief`](Self::brief), and a line for each argument.
    pub(crate) fn description(&self) -> String {
        let mut text = self.brief() + "\n";
        for operand in self.operands {
            text += &format!("\n- `{}`: {}; {}", operand.name, operand.dtypes, operand.rank);
        }
        for param in self.advised_params() {
            text += &format!("\n- `{}=`: {}", param.name, param.description());
        }
        text
    }

    pub(crate) fn described_options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let describe = |param: &Param| (param.name, format!("Takes {}.", param.description()));
        self.advised_params().chain(COMMON).map(describe)
    }

    fn advised_params(&self) -> impl Iterator<Item = &Param> {
        self.params.iter().filter(|param| param.is_standard)
    }
}

impl Param {
    fn description(&self) -> String {
        match self.preset {
            Preset::Required | Preset::RequiredUnless(_) => format!("{}; required", self.kind),
            Preset::Absent(_)
            | Preset::ResultCount
            | Preset::AxesFrom(_)
            | Preset::AxesReversed
            | Preset::Ones
            | Preset::WholeImage => format!("{}; default: {}", self.kind, self.preset),
            _ => format!("{}; default: `{}`", self.kind, self.preset),
        }
    }
}

impl fmt::Display for Dtypes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneOf(types) if types.len() == DataType::ALL.len() => f.write_str("any type"),
            Self::OneOf(types) => f.write_str(&one_of(*types)),
            Self::SameAs(other) => write!(f, "the type of `{other}`"),
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Within(0, MAX_RANK) => f.write_str("any rank"),
            Self::Within(least, MAX_RANK) => write!(f, "rank {least} or more"),
            Self::Within(least, most) if least == most => write!(f, "rank {least}"),
            Self::Within(least, most) => write!(f, "rank {least} to {most}"),
            Self::SameAs(other) => write!(f, "the rank of `{other}`"),
        }
    }
}

/// Completes "`key` takes ...".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |words: &[&str]| one_of(words.iter().map(|word| format!("\"{word}\"")));
        let list_of = |length: &Length, items: &str| match length {
            Length::Any => format!("a list of {items}"),
            Length::Exactly(length) => format!("a list of {length} {items}"),
            Length::PerAxis => format!("a list of {items}, one for each axis"),
        };
        f.write_str(&match self {
            Self::Operand(operand) => format!("an operand: {}; {}", operand.dtypes, operand.rank),
            Self::Bool => "`true` or `false`".to_owned(),
            Self::Unsigned(least) => format!("a whole number from {least}"),
            Self::Signed => "a whole number".to_owned(),
            Self::List(length, least) => list_of(length, &format!("whole numbers from {least}")),
            Self::Positions => "a list of whole numbers from 0".to_owned(),
            Self::Axis => "an axis".to_owned(),
            Self::Axes(length) => list_of(length, "distinct axes"),
            Self::NewAxes => "a list of distinct axes of the result".to_owned(),
            Self::Sizes(length) => list_of(length, "sizes"),
            Self::Reshaping => list_of(&Length::Any, "sizes"),
            Self::Splits => "a number of equal parts, or a list of their sizes".to_owned(),
            Self::Float => "a finite number".to_owned(),
            Self::Number => "a number, `inf` or `nan`".to_owned(),
            Self::Scales => "a list of 2 positive numbers".to_owned(),
            Self::Choice(words) => quoted(words),
            Self::Choices(length, words) => format!("a list of {length} of {}", quoted(words)),
            Self::DataType(types) => quoted(&Vec::from_iter(types.iter().map(|t| t.long_name()))),
            Self::Text => "a string".to_owned(),
            Self::Anything => "anything".to_owned(),
        })
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Required | Self::RequiredUnless(_) => f.write_str("required"),
            Self::ResultCount => f.write_str("the number of results, with a warning"),
            Self::Absent(meaning) => f.write_str(meaning),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Ints(values) => f.write_str(&list(*values)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Scales(scales) => write!(f, "{scales:?}"),
            Self::Word(word) => write!(f, "\"{word}\""),
            Self::Words(words) => write!(f, "{words:?}"),
            Self::AxesFrom(0) => f.write_str("all"),
            Self::AxesFrom(first) => write!(f, "all from axis {first}"),
            Self::AxesReversed => f.write_str("reversed"),
            Self::Ones => f.write_str("all 1"),
            Self::WholeImage => f.write_str("the whole image"),
            Self::DataType(data_type) => write!(f, "\"{}\"", data_type.long_name()),
        }
    }
}
