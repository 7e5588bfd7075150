//! A text to compare, and what the release says about it.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use released::{Checked, Dimension, Options};
use serde_json::Value;

use crate::reading::Mode;

/// Every code that the release lets `allow` name.
const ALLOWABLE: [&str; 9] = [
    "unknown_op",
    "unknown_option",
    "fixed_dynamic_size",
    "no_outputs",
    "passthrough_output",
    "implied_splits",
    "ignored_bound",
    "dyn_in_v1",
    "unused",
];

/// The most assignments of sizes that are tried on one graph.
const MOST_ASSIGNMENTS: usize = 20_000;

pub struct Sample {
    pub id: String,
    pub text: String,
    /// The release's reading with everything allowed.
    pub lenient: Option<Checked>,
    is_valid_at_no_size: OnceLock<bool>,
}

impl Sample {
    pub fn new(id: String, text: String) -> Self {
        let options = ALLOWABLE.into_iter().fold(Options::new(), Options::allow);
        let lenient = released::check_with(&text, &options).ok();
        Self { id, text, lenient, is_valid_at_no_size: OnceLock::new() }
    }

    /// The ways to read this text. An `allow` is tried alone where the release reports its code.
    pub fn modes(&self) -> Vec<Mode> {
        let mut modes = vec![Mode::Parse, Mode::Print];
        if self.lenient.is_none() {
            return modes;
        }
        let reported: BTreeSet<_> = match released::check(&self.text) {
            Ok(checked) => checked.warnings().map(|warning| warning.code().to_owned()).collect(),
            Err(errors) => errors.errors().map(|error| error.code().to_owned()).collect(),
        };
        let alone = ALLOWABLE.into_iter().filter(|code| reported.contains(*code));
        modes.push(Mode::Check(Vec::new()));
        modes.extend(alone.map(|code| Mode::Check(vec![code])));
        modes.extend([Mode::Check(ALLOWABLE.into()), Mode::Json(ALLOWABLE.into())]);
        modes
    }

    /// Whether the release refuses every assignment of the dynamic sizes, or if those are too many,
    /// every assignment of likely values. False if even those are too many to try.
    pub fn is_valid_at_no_size(&self) -> bool {
        *self.is_valid_at_no_size.get_or_init(|| self.lenient.as_ref().is_some_and(fails_always))
    }
}

fn fails_always(checked: &Checked) -> bool {
    let maxima = maxima(checked.graph());
    let count = maxima.values().fold(1_usize, |count, &max| count.saturating_mul(max as usize));
    let values = |&max: &u32| match count <= MOST_ASSIGNMENTS {
        true => Vec::from_iter(1..=max),
        false => likely_values(max),
    };
    let values = Vec::from_iter(maxima.values().map(values));
    let count = values.iter().fold(1_usize, |count, values| count.saturating_mul(values.len()));
    let fails = |mut number: usize| {
        let sizes = maxima.keys().zip(&values).map(|(name, values)| {
            let size = values[number % values.len()];
            number /= values.len();
            (name.as_str(), size)
        });
        checked.specialize(&Vec::from_iter(sizes)).is_err()
    };
    !maxima.is_empty() && count <= MOST_ASSIGNMENTS && (0..count).all(fails)
}

/// The eight at either end of the range, and the powers of two.
fn likely_values(max: u32) -> Vec<u32> {
    let ends = (0..8).flat_map(|step| [1 + step, max.saturating_sub(step)]);
    let values = BTreeSet::from_iter(ends.chain((0..32).map(|power| 1 << power)));
    values.into_iter().filter(|value| (1..=max).contains(value)).collect()
}

/// The first maximum of each dynamic size, in the inputs and then in the options.
fn maxima(graph: &released::GraphJson) -> BTreeMap<String, u32> {
    let declared = graph.inputs.values().flat_map(|input| input.shape.clone());
    let options = graph.nodes.iter().flat_map(|node| &node.options);
    let in_options = options
        .filter(|(key, _)| *key != "metadata")
        .flat_map(|(_, value)| value.as_array().map_or(std::slice::from_ref(value), |list| list))
        .filter(|item| item.is_object())
        .filter_map(|item| serde_json::from_value(item.clone()).ok());
    let mut maxima = BTreeMap::new();
    for size in declared.chain(in_options) {
        if let Dimension::Dynamic(dynamic) = size {
            maxima.entry(dynamic.name).or_insert(dynamic.max_size);
        }
    }
    maxima
}

/// The cases of each `.jsonl` file, and each `.webnn` file.
pub fn in_folder(folder: &Path) -> Result<Vec<Sample>, Box<dyn Error>> {
    let mut samples = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("webnn") => {
                samples.push(Sample::new(path.display().to_string(), fs::read_to_string(&path)?));
            }
            Some("jsonl") => {
                for line in fs::read_to_string(&path)?.lines() {
                    let case: Value = serde_json::from_str(line)?;
                    let text = case["source"].as_str().ok_or("a case has no `source`")?;
                    let id = format!("{} {}", path.display(), case["id"]);
                    samples.push(Sample::new(id, text.to_owned()));
                }
            }
            _ => {}
        }
    }
    Ok(samples)
}
