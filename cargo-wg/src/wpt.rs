//! `emit --as wpt`.

use std::collections::HashSet;

use serde_json::{Map, Value as Json, json};
use wg_core::Tensor;

use crate::replay::{Replay, number};

pub fn test(replay: &Replay) -> Json {
    let (plan, names) = (&replay.plan, names(replay));
    let (mut inputs, mut expected) = (Map::new(), Map::new());
    for input in plan.inputs() {
        inputs.insert(names[input.index()].clone(), described(&replay.case.inputs()[input.name()]));
    }
    for constant in plan.constants() {
        let bytes = plan.bytes(constant).expect("each has bytes").into_owned();
        let mut described =
            described(&Tensor::from_parts(constant.data_type(), constant.shape().to_vec(), bytes));
        described["constant"] = true.into();
        inputs.insert(names[constant.index()].clone(), described);
    }
    for (name, value) in plan.outputs() {
        expected.insert(names[value.index()].clone(), described(&replay.case.expected()[name]));
    }
    let graph = json!({"inputs": inputs, "operators": replay.operators(&names), "expectedOutputs": expected});
    json!({"name": replay.name, "graph": graph, "tolerance": replay.tolerance()})
}

/// The form has one set of names for all values. Inputs keep theirs, and then outputs if they can.
fn names(replay: &Replay) -> Vec<String> {
    let (mut names, mut taken) = (vec![None; replay.plan.values().len()], HashSet::new());
    let own = || replay.plan.values().map(|value| (value.name(), value));
    for (name, value) in
        own().take(replay.plan.inputs().len()).chain(replay.plan.outputs()).chain(own())
    {
        names[value.index()].get_or_insert_with(|| {
            let mut name = name.to_owned();
            while !taken.insert(name.clone()) {
                name += &format!("_{}", value.index());
            }
            name
        });
    }
    names.into_iter().flatten().collect()
}

fn described(tensor: &Tensor) -> Json {
    let data = Json::from_iter((0..tensor.len()).map(|index| number(tensor.number(index))));
    json!({"data": data, "descriptor": {"shape": tensor.shape(), "dataType": tensor.data_type()}})
}
