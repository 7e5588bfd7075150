//! Reads what `JSON.stringify(context.opSupportLimits())` gave in any browser.
//!
//! Keys and data types that this crate does not know are skipped, since the table grows with the
//! standard. One that it knows must have the right form: skipping it would pass a graph unjudged.

use serde_json::{Map, Value};

use super::limits::{CONSTANT, Entry, INPUT, Limit, Limits, OUTPUT};
use crate::diagnostic::{Quoted, clip};
use crate::model::DataType;
use crate::ops::{self, Op};
use crate::source::Source;

pub(super) const HOW_TO_MAKE: &str = "in that browser's console, run \
    `copy(JSON.stringify((await navigator.ml.createContext()).opSupportLimits()))`, \
    and paste the clipboard into the file";

const MAX_BYTES: &str = "maxTensorByteLength";

pub(super) fn read(text: &str) -> Result<Limits, String> {
    let body = Source { text, name: None }.body();
    if body.trim().is_empty() {
        return Err("it is empty".to_owned());
    }
    let table: Value = wg_runtime::json::read(body).map_err(|error| clip(&error.to_string()))?;
    let (mut limits, mut has_operator) = (Limits::default(), false);
    for (key, value) in object(&table, "it")? {
        let entry = match ops::find(key).filter(|op| op.name == key && op.is_standard()) {
            Some(op) => {
                has_operator = true;
                operator(op, value)?
            }
            None if [INPUT, CONSTANT, OUTPUT].contains(&key.as_str()) => {
                Entry { named: Vec::new(), others: Some(limit(value, key)?) }
            }
            None if key == MAX_BYTES => {
                limits.max_bytes = Some(whole(value, key)?);
                continue;
            }
            // Perhaps a newer operator, which `allow(unknown_op)` lets a graph call.
            None if value.is_object() => Entry::default(),
            None => continue,
        };
        limits.entries.insert(key.clone(), entry);
    }
    if has_operator {
        Ok(limits)
    } else {
        Err("it has no WebNN operator among its keys".to_owned())
    }
}

pub(super) fn has_part(op: &Op, name: &str) -> bool {
    op.has_operand(name) || (0..3).any(|index| op.result_name(index) == name)
}

fn operator(op: &Op, value: &Value) -> Result<Entry, String> {
    let mut named = Vec::new();
    for (role, value) in object(value, &Quoted(op.name).to_string())? {
        if has_part(op, role) {
            named.push((role.clone(), limit(value, &format!("{}.{role}", op.name))?));
        }
    }
    match named.is_empty() {
        true => Err(format!("`{}` has none of that operator's operands", op.name)),
        false => Ok(Entry { named, others: None }),
    }
}

fn limit(value: &Value, path: &str) -> Result<Limit, String> {
    let fields = object(value, &format!("`{path}`"))?;
    let not_names = || format!("`{path}.dataTypes` must be a list of strings");
    let mut limit = Limit::EMPTY;
    for name in fields.get("dataTypes").and_then(Value::as_array).ok_or_else(not_names)? {
        if let Some(data_type) = DataType::from_long_name(name.as_str().ok_or_else(not_names)?) {
            limit.add(data_type);
        }
    }
    // Older browsers give no ranks.
    if let Some(range) = fields.get("rankRange") {
        let end = |key| {
            let rank = whole(&range[key], &format!("{path}.rankRange.{key}"))?;
            Ok::<_, String>(usize::try_from(rank).unwrap_or(usize::MAX))
        };
        (limit.least_rank, limit.most_rank) = (end("min")?, end("max")?);
    }
    match limit.least_rank <= limit.most_rank {
        true => Ok(limit),
        false => Err(format!("`{path}.rankRange` has `min` above `max`")),
    }
}

fn object<'a>(value: &'a Value, subject: &str) -> Result<&'a Map<String, Value>, String> {
    let found = match value {
        Value::Object(fields) => return Ok(fields),
        Value::String(_) => "a string in quotes",
        Value::Array(_) => "a list",
        Value::Number(_) => "a number",
        Value::Bool(_) => "a boolean",
        Value::Null => "null",
    };
    Err(format!("{subject} is {found}, not an object"))
}

/// JavaScript writes the largest 64-bit number rounded up, so it is read as a float and saturates.
fn whole(value: &Value, path: &str) -> Result<u64, String> {
    let number = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    number.map(|number| number as u64).ok_or_else(|| format!("`{path}` must be a whole number"))
}
