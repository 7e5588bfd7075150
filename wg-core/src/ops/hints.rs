//! Advice for slips, and for habits from ONNX, PyTorch and NumPy.

use serde_json::Value;

use super::all;
use super::bind::{Site, Used};
use super::call::Tensor;
use super::entry::{COMMON, Kind, Length, Op, Param};
use crate::diagnostic::{
    Code, Diagnostic, Location, Quoted, Speller, clip, nearest, one_of, squash,
};
use crate::library;
use crate::model::{DataType, Dimension, DynamicDimension, Node};
use crate::types::Size;

pub(crate) const ASSERT_TYPE: &str =
    "give the unknown operator's result a type, as in `y: f32[1, 4] = ...`";

pub(crate) fn unknown_op(site: &Site, speller: &mut Speller) -> Diagnostic {
    let name = &site.node.op;
    let mut error = Diagnostic::new(Code::UnknownOp, format!("unknown operator {}", Quoted(name)));
    if speller.is_spent() {
        return error;
    }
    let (receiver, function) = name.rsplit_once('.').unwrap_or(("", name));
    let squashed = squash(function);
    if let Some(pointer) = library::pointer(function) {
        error = error.note(format_args!("there is {pointer}"));
    }
    let mut recipes = all().flat_map(|op| op.recipes);
    if let Some((_, recipe)) = recipes.find(|(names, _)| names.contains(&squashed.as_str())) {
        let along = if recipe.contains('[') { ", here along axis 1" } else { "" };
        return error
            .advise(format_args!("write `{recipe}` for `{function}(x)`{along}"))
            .note("`allow(unknown_op)` keeps an operator that only your runtime has");
    }
    let by_habit = all().find(|op| {
        op.name.eq_ignore_ascii_case(&squashed) || op.known_as.contains(&squashed.as_str())
    });
    if let Some(op) = by_habit.filter(|_| !receiver.is_empty()) {
        let call = as_function(op, receiver, site);
        return error
            .advise(format_args!("an operator is a plain function: write {}", Quoted(&call)));
    }
    let by_spelling = speller.nearest(&squashed, all().map(|op| op.name));
    match by_habit.map(|op| op.name).or(by_spelling) {
        None => error
            .advise("graph text can define it with `fn`, or `use` a file that does")
            .note("`allow(unknown_op)` keeps an operator that only your runtime has"),
        meant => error.suggest(meant),
    }
}

/// `x.relu()` lacks an operand, which is its receiver; `torch.relu(x)` does not.
fn as_function(op: &Op, receiver: &str, site: &Site) -> String {
    let Node { inputs, options, .. } = site.node;
    let first = (inputs.len() < op.operands.len()).then(|| receiver.to_owned());
    let rest = inputs.iter().zip(site.operands).map(|(name, used)| match used {
        Used::Tensor(tensor) => tensor.label.code(),
        Used::Unresolved | Used::Untyped => name.clone(),
    });
    let has_options = !options.is_empty() || op.required_params().next().is_some();
    let arguments = first.into_iter().chain(rest).chain(has_options.then(|| "...".to_owned()));
    format!("{}({})", op.name, Vec::from_iter(arguments).join(", "))
}

pub(super) fn unknown_option(op: &Op, site: &Site, key: &str) -> Diagnostic {
    let message = format!("unknown option {}", Quoted(key));
    let error = Diagnostic::new(Code::UnknownOption, message);
    let error = site.about(error).at(Location::Key(site.origin, key.into()));
    if op.operands.iter().any(|operand| operand.name == key) {
        return error.advise(format_args!("operands are not named: write `{}`", op.signature()));
    }
    let standard = || op.params.iter().filter(|param| param.is_standard);
    let squashed = squash(key);
    if let Some(meant) = standard().find(|param| param.known_as.contains(&squashed.as_str())) {
        return error.suggest(Some(meant.name));
    }
    if let Some(other) = op.other_form.filter(|other| other.option(key).is_some()) {
        let (usual, other) = (op.signature(), other.signature());
        return error.advise(format_args!("it belongs to `{other}`, not to `{usual}`"));
    }
    if let Some(other) = op.standard_op().filter(|other| other.option(key).is_some()) {
        return error.advise(format_args!("it belongs to `{}`", other.name));
    }
    let names = Vec::from_iter(standard().map(|param| Quoted(param.name)));
    match nearest(&squashed, standard().chain(COMMON).map(|param| param.name)) {
        None if names.is_empty() => error.advise(format_args!("write `{}`", op.signature())),
        None => error.advise(format_args!("use {}", one_of(names))),
        meant => error.suggest(meant),
    }
}

/// What a value of the wrong kind was probably meant to be.
pub(super) fn corrected_value(param: &Param, value: &Value) -> Option<String> {
    let quoted = |word: &str| format!("\"{word}\"");
    match (&param.kind, value) {
        (Kind::Choice(words) | Kind::Choices(_, words), Value::String(text)) => {
            let habit =
                param.words_known_as.iter().find(|(habit, _)| text.eq_ignore_ascii_case(habit));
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

/// The items of lists within lists, as one list.
pub(super) fn flattened(value: &Value) -> Value {
    let (mut items, mut pending) = (Vec::new(), vec![value]);
    while let Some(next) = pending.pop() {
        match next {
            Value::Array(inner) => pending.extend(inner.iter().rev()),
            item => items.push(item.clone()),
        }
    }
    Value::Array(items)
}

/// For operands that do not broadcast, since a reduction took axes from one.
pub(super) fn kept_dimensions(a: Tensor, b: Tensor) -> Option<String> {
    const KEEP: &str = "keepDimensions";
    let (reduced, other) = if a.rank() < b.rank() { (a, b) } else { (b, a) };
    let call = reduced.producer.filter(|call| call.op.params.iter().any(|p| p.name == KEEP))?;
    let mut sizes = other.shape().iter();
    let lacks_axes = reduced.rank() < other.rank()
        && reduced.shape().iter().all(|kept| sizes.any(|size| size == kept));
    (lacks_axes && !call.flag(KEEP)).then(|| {
        format!("axes are matched from the last; add `{KEEP}=true` to the `{}`", call.op.name)
    })
}

/// Names what `std::nn` has for this operator, which does what the operator would not.
pub(super) fn with_layer(error: Diagnostic, op: &str, does: &str) -> Diagnostic {
    let layer = match op {
        "slice" => return error.note(format_args!("an index, as in `x[.., 1..-1]`, {does}")),
        "reshape" => "view",
        "transpose" => "permute",
        "concat" => "cat",
        "split" => "chunk",
        "reduceSum" => "sum",
        "reduceMean" => "mean",
        "reduceMax" => "amax",
        "reduceMin" => "amin",
        "argMax" => "argmax",
        "layerNormalization" => "layer_norm",
        same => same,
    };
    match library::pointer(layer) {
        Some(pointer) => error.note(format_args!("{pointer}, {does}")),
        None => error,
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
        (&size * divisor == elements && !size.is_opaque()).then_some((size, input))
    });
    let Some((size, input)) = size else {
        return "write the size itself".to_owned();
    };
    match size.to_dimension() {
        Dimension::Static(size) => format!("write {size}, since {input}"),
        Dimension::Dynamic(DynamicDimension { name, max_size }) => {
            format!("write `dyn({:?}, {max_size})`, since {input}", clip(&name))
        }
    }
}
