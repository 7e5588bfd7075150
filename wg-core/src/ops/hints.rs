//! Advice for slips, and for habits from ONNX, PyTorch and NumPy.

use serde_json::Value;

use super::all;
use super::bind::Site;
use super::call::Tensor;
use super::entry::{Kind, Length, Op};
use crate::diagnostic::{Code, Diagnostic, Location, Quoted, Speller, nearest, one_of, squash};
use crate::model::DataType;
use crate::model::Dimension;
use crate::types::Size;

pub(crate) const ASSERT_TYPE: &str =
    "give the unknown operator's result a type, as in `y: f32[1, 4] = ...`";

/// Other frameworks' keys, in lower case without `_`, and the options that each may mean.
const OPTION_HABITS: &[(&[&str], &[&str])] = &[
    (&["dim", "dims", "axis", "axes", "dimension"], &["axis", "permutation", "axes"]),
    (&["keepdim", "keepdims"], &["keepDimensions"]),
    (&["perm", "order"], &["permutation"]),
    (&["shape", "size", "sizes"], &["newShape", "splits", "sizes"]),
    (&["pad", "pads"], &["padding", "beginningPadding"]),
    (&["kernel", "kernelsize", "kernelshape", "window"], &["windowDimensions"]),
    (&["ceilmode"], &["outputShapeRounding"]),
    (&["eps"], &["epsilon"]),
    (&["min", "amin"], &["minValue"]),
    (&["max", "amax"], &["maxValue"]),
    (&["dtype"], &["to", "outputDataType"]),
    (&["transa"], &["aTranspose"]),
    (&["transb"], &["bTranspose"]),
    (&["weight", "gamma"], &["scale"]),
    (&["beta", "bias"], &["bias", "c"]),
    (&["negativeslope", "slope"], &["alpha"]),
    (&["reps", "repeats"], &["repetitions"]),
    (&["split", "chunks", "sections", "numoutputs"], &["splits"]),
    (&["scalefactor"], &["scales"]),
    (&["layout", "dataformat"], &["inputLayout", "layout"]),
    (&["constantvalue"], &["value"]),
];

const VALUE_HABITS: [(&str, &str); 8] = [
    ("reflect", "reflection"),
    ("replicate", "edge"),
    ("zeros", "constant"),
    ("nearest", "nearest-neighbor"),
    ("bilinear", "linear"),
    ("reverse", "backward"),
    ("bidirectional", "both"),
    ("notset", "explicit"),
];

pub(crate) fn unknown_op(name: &str, speller: &mut Speller) -> Diagnostic {
    let error = Diagnostic::new(Code::UnknownOp, format!("unknown operator {}", Quoted(name)));
    if speller.is_spent() {
        return error;
    }
    let squashed = squash(name);
    let by_habit = all().find(|op| {
        op.name.eq_ignore_ascii_case(&squashed) || op.known_as.contains(&squashed.as_str())
    });
    let by_spelling = speller.nearest(&squashed, all().map(|op| op.name));
    match by_habit.map(|op| op.name).or(by_spelling) {
        None => error.advise("for an operator that only your runtime has, add `allow(unknown_op)`"),
        meant => error.suggest(meant),
    }
}

pub(super) fn unknown_option(op: &Op, site: &Site, key: &str) -> Diagnostic {
    let message = format!("unknown option {}", Quoted(key));
    let error = Diagnostic::new(Code::UnknownOption, message);
    let error = site.about(error).at(Location::Key(site.origin, key.into()));
    let standard = op.params.iter().filter(|param| param.is_standard);
    let names: Vec<_> = standard.map(|param| param.name).collect();
    let squashed = squash(key);
    if op.operands.iter().any(|operand| operand.name == key) {
        return error.advise(format_args!("operands are not named: write `{}`", op.signature()));
    }
    if op.name == "slice" && matches!(key, "ends" | "axes" | "steps") {
        return error.advise(
            "write `starts`, `sizes` and `strides`, each with an item for every axis; a size is the end minus the start",
        );
    }
    let by_habit = OPTION_HABITS
        .iter()
        .filter(|(keys, _)| keys.contains(&squashed.as_str()))
        .flat_map(|(_, meanings)| meanings.iter().copied())
        .find(|meaning| names.contains(meaning));
    let by_spelling = || nearest(&squashed, names.iter().copied().chain(["label", "metadata"]));
    match by_habit.or_else(by_spelling) {
        None if names.is_empty() => error.advise(format_args!("write `{}`", op.signature())),
        None => {
            let options = one_of(names.iter().map(|name| Quoted(name)));
            error.advise(format_args!("use {options}"))
        }
        meant => error.suggest(meant),
    }
}

/// What a value of the wrong kind was probably meant to be.
pub(super) fn corrected_value(kind: &Kind, value: &Value) -> Option<String> {
    let quoted = |word: &str| format!("\"{word}\"");
    match (kind, value) {
        (Kind::Choice(words) | Kind::Choices(_, words), Value::String(text)) => {
            let habit = VALUE_HABITS
                .iter()
                .find(|(habit, meant)| text.eq_ignore_ascii_case(habit) && words.contains(meant));
            let by_spelling = || nearest(text, words.iter().copied());
            let meant = habit.map(|(_, meant)| *meant).or_else(by_spelling)?;
            (meant != text).then(|| quoted(meant))
        }
        (Kind::DataType(allowed), Value::String(text)) => {
            let by_spelling = || nearest(text, allowed.iter().map(|t| t.long_name()));
            match DataType::from_habit(text) {
                Some(meant) => allowed.contains(&meant).then(|| quoted(meant.long_name())),
                None => by_spelling().map(quoted),
            }
        }
        (Kind::Bool, _) if value == 1 || value == "True" => Some("true".to_owned()),
        (Kind::Bool, _) if value == 0 || value == "False" => Some("false".to_owned()),
        (Kind::Axes(Length::Any), _) if value.is_u64() => Some(format!("[{value}]")),
        (Kind::List(Length::Exactly(length), _), Value::Number(number)) => {
            let whole = number.as_u64()?;
            Some(format!("{:?}", vec![whole; *length]))
        }
        _ => None,
    }
}

pub(super) fn list_layout(key: &str) -> Option<&'static str> {
    match key {
        "padding" => Some("it is `[top, bottom, left, right]`"),
        "strides" | "dilations" | "windowDimensions" | "outputSizes" | "outputPadding" => {
            Some("it is `[height, width]`")
        }
        _ => None,
    }
}

/// What to write for -1, given the tensor being reshaped and the other sizes.
pub(super) fn open_size(input: Option<Tensor>, others: &[Size]) -> String {
    let size = input.and_then(|input| {
        let mut left = input.shape().to_vec();
        let mut divisor = 1_i128;
        for size in others {
            match left.iter().position(|other| other == size) {
                Some(place) => drop(left.remove(place)),
                None => divisor = divisor.saturating_mul(size.fixed()?),
            }
        }
        let elements = Size::product(&left);
        let size = elements.floor_div(divisor);
        (&size * divisor == elements).then_some((size, input))
    });
    let Some((size, input)) = size else {
        return "write the size itself".to_owned();
    };
    match size.as_dimension() {
        Some(Dimension::Static(size)) => format!("write {size}, since {input}"),
        Some(Dimension::Dynamic(dynamic)) => {
            format!("write `dyn(\"{size}\", {})`, since {input}", dynamic.max_size)
        }
        None => format!(
            "it would be {size}, which `newShape` cannot say; keep each dynamic size on an axis of its own"
        ),
    }
}
