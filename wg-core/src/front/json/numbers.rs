//! Finds numbers that were changed by being read as `f64`.

use serde_json::Value;

use super::source_map::scalar_spans;
use crate::diagnostic::{Code, Diagnostic, Quoted};
use crate::model::{BadNumber, ConstInit, GraphJson, Number};
use crate::source::FileId;

/// `graph` is what `text` was read as. The text is searched only if the graph gives cause.
pub(super) fn check(graph: &GraphJson, text: &str) -> Result<(), Diagnostic> {
    let scalars = graph.consts.iter().filter_map(|(name, constant)| match &constant.init {
        ConstInit::Scalar { value } => Some((name, constant.data_type, value)),
        _ => None,
    });
    let options = graph.nodes.iter().flat_map(|node| node.options.values());
    if options.chain(scalars.clone().map(|(.., value)| value)).any(has_float_zero)
        && let Some(tiny) = numbers(text).find(|n| Number::parse(n) == Err(BadNumber::TooSmall))
    {
        let message = format!("{} is too small to tell from zero", Quoted(tiny));
        let error = Diagnostic::new(Code::InvalidNumber, message).advise("write `0`");
        return Err(error.at(FileId::MAIN.span_of(tiny, text)));
    }
    let mut spans = None;
    for (name, data_type, value) in scalars {
        if value.is_f64()
            && data_type.integer_range().is_some()
            && let Some(span) = spans.get_or_insert_with(|| scalar_spans(text)).get(name)
            && let Ok(number) = Number::parse(&text[span.range()])
        {
            number.to_scalar(data_type).map_err(|error| error.about(Quoted(name)).at(*span))?;
        }
    }
    Ok(())
}

fn has_float_zero(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_float_zero),
        Value::Object(fields) => fields.values().any(has_float_zero),
        _ => value.is_f64() && value.as_f64() == Some(0.0),
    }
}

/// The numbers of valid JSON, as they are written.
fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let mut is_outside = true;
    let outside_strings = text.split('"').filter(move |part| {
        let was_outside = is_outside;
        let backslashes = part.len() - part.trim_end_matches('\\').len();
        is_outside ^= backslashes % 2 == 0;
        was_outside
    });
    let words = outside_strings.flat_map(|part| part.split([',', ':', '[', ']', '}']));
    words.map(str::trim_ascii).filter(|word| word.contains(['.', 'e', 'E']))
}
