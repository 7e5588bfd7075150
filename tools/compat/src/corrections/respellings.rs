//! Nodes that cedab91 passed on in a spelling that rustnn misreads.

use release_cedab91::{DataType, TensorType};
use serde_json::{Value, json};

use crate::difference::Difference;
use crate::sample::Sample;

/// The options before and after, if the node calls one of `ops` and nothing but `keys` changed.
fn changed<'a>(difference: &Difference<'a>, ops: &[&str], keys: &[&str]) -> Option<[&'a Value; 2]> {
    let Difference::Node { old, new } = *difference else {
        return None;
    };
    let rest = |node: &Value| {
        let mut node = node.clone();
        node["options"].as_object_mut()?.retain(|key, _| !keys.contains(&key.as_str()));
        Some(node)
    };
    let is_match = ops.iter().any(|op| old["op"] == *op) && rest(old) == rest(new);
    is_match.then(|| [&old["options"], &new["options"]])
}

/// The type that cedab91 gives the node's result.
fn result(difference: &Difference, sample: &Sample) -> Option<TensorType> {
    let Difference::Node { old, .. } = difference else {
        return None;
    };
    let name = old["outputs"][0].as_str().or(old["id"].as_str())?;
    super::as_in_cedab91(sample)?.type_of(name).cloned()
}

fn gains_reset_after([old, new]: [&Value; 2]) -> bool {
    old["resetAfter"].is_null() && new["resetAfter"] == true
}

pub fn reset_after(difference: &Difference) -> bool {
    changed(difference, &["gru", "gruCell"], &["resetAfter"]).is_some_and(gains_reset_after)
}

pub fn operand_taken_twice(difference: &Difference) -> bool {
    let pairs = [
        (&["gruCell"][..], "bias", "recurrentBias"),
        (&["layerNormalization", "instanceNormalization"], "scale", "bias"),
    ];
    pairs.into_iter().any(|(ops, first, second)| {
        changed(difference, ops, &[first, "resetAfter"]).is_some_and(|[old, new]| {
            let is_rest_right =
                old["resetAfter"] == new["resetAfter"] || gains_reset_after([old, new]);
            old[first] == old[second] && new.get(first).is_none() && is_rest_right
        })
    })
}

pub fn null_axes(difference: &Difference) -> bool {
    changed(difference, &["resample2d"], &["axes"])
        .is_some_and(|[old, new]| old["axes"].is_null() && new.get("axes").is_none())
}

pub fn misrounded_scales(difference: &Difference, sample: &Sample) -> Option<bool> {
    let [old, new] = changed(difference, &["resample2d"], &["scales", "sizes", "axes"])?;
    let axes = serde_json::from_value(old["axes"].clone()).unwrap_or([2_usize, 3]);
    let shape = result(difference, sample)?.max_shape();
    let has_fraction = old["scales"].as_array()?.iter().any(|scale| !scale.is_u64());
    let is_replaced =
        old["sizes"].is_null() && new["scales"].is_null() && old["axes"] == new["axes"];
    Some(has_fraction && is_replaced && new["sizes"] == json!(axes.map(|axis| shape[axis])))
}

pub fn nhwc_global_pool(difference: &Difference) -> bool {
    let Difference::Node { old, new } = *difference else {
        return false;
    };
    let pairs = [["globalAveragePool", "averagePool2d"], ["globalMaxPool", "maxPool2d"]];
    let mut options = new["options"].as_object().into_iter().flatten();
    pairs.iter().any(|[global, pool]| old["op"] == *global && new["op"] == *pool)
        && ["id", "inputs", "outputs"].iter().all(|key| old[key] == new[key])
        && new["options"]["layout"] == "nhwc"
        && options.all(|(key, value)| old["options"][key] == *value)
}

pub fn miscast_number(difference: &Difference, sample: &Sample) -> Option<bool> {
    let keys = ["minValue", "maxValue", "value"];
    let [old, new] = changed(difference, &["clamp", "pad"], &keys)?;
    let data_type = result(difference, sample)?.data_type();
    let is_cast = |key: &&str| {
        let before = old[key].as_f64().or_else(|| old[key].as_str()?.parse().ok());
        before.zip(new[key].as_f64()).is_some_and(|(before, after)| match data_type {
            DataType::Float32 | DataType::Float16 => {
                (after - before).abs() <= before.abs() / 2048.0
            }
            _ if before.is_nan() => after == 0.0,
            _ => after == before.round_ties_even(),
        })
    };
    Some(keys.iter().all(|key| old[key] == new[key] || is_cast(key)))
}
