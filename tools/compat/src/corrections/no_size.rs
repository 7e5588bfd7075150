//! Graphs that cedab91 accepted though no sizes make them valid.

use std::collections::{BTreeMap, BTreeSet};

use release_cedab91::{Dimension, GraphJson};

use crate::sample::Sample;

/// The most assignments of sizes that are tried on one graph.
const MOST_ASSIGNMENTS: usize = 20_000;

/// Whether cedab91 accepts some assignment of the dynamic sizes, or if those are too many, some
/// assignment of likely values. `None` if there are none, or even those are too many to try.
pub fn is_valid(sample: &Sample) -> Option<bool> {
    let checked = super::as_in_cedab91(sample)?;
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
    (!maxima.is_empty() && count <= MOST_ASSIGNMENTS).then(|| !(0..count).all(fails))
}

/// The eight at either end of the range, and the powers of two.
fn likely_values(max: u32) -> Vec<u32> {
    let ends = (0..8).flat_map(|step| [1 + step, max.saturating_sub(step)]);
    let values = BTreeSet::from_iter(ends.chain((0..32).map(|power| 1 << power)));
    values.into_iter().filter(|value| (1..=max).contains(value)).collect()
}

/// The first maximum of each dynamic size, in the inputs and then in the options.
fn maxima(graph: &GraphJson) -> BTreeMap<String, u32> {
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
