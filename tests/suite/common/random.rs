//! Seeded graphs with awkward names and numbers.

use fastrand::Rng;
use serde_json::{Value, json};
use webnn_wg::GraphJson;

const PIECES: &[&str] = &[
    "a", "B", "_", ".", ".", "/", "/", "$", "0", "1", "0", "e", "E", "b", "x", "o", "r", "true",
    "null", "inf", "dyn", "nodes", "self", "-", ":", " ", "\"", "\\", "\n", "\r", "\t", "\0", "#",
    "*", "é", "😀", "\u{202e}",
];

fn name(random: &mut Rng) -> String {
    // Half of them stay within the characters of a bare name.
    let pieces = &PIECES[..if random.bool() { 23 } else { PIECES.len() }];
    (0..random.u8(1..7)).map(|_| *random.choice(pieces).unwrap()).collect()
}

fn float(random: &mut Rng) -> f64 {
    let edges = [-0.0, 1.0, 0.1, 1e21, 5e-324, f64::MAX, f32::MIN.into()];
    let any =
        Some(f64::from_bits(random.u64(..))).filter(|float| float.is_finite() && random.bool());
    any.unwrap_or_else(|| random.choice(edges).unwrap())
}

fn value(random: &mut Rng, depth: u8) -> Value {
    match random.u8(..if depth == 0 { 6 } else { 8 }) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 => random.i64(..).into(),
        3 => random.u64(..).into(),
        4 => float(random).into(),
        5 => name(random).into(),
        6 => (0..random.u8(..3)).map(|_| value(random, depth - 1)).collect(),
        _ => (0..random.u8(..3)).map(|_| (name(random), value(random, depth - 1))).collect(),
    }
}

/// A valid graph in which everything is used.
pub fn graph(random: &mut Rng) -> GraphJson {
    let mut names = Vec::new();
    while names.len() < 7 {
        let name = name(random);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let [x, scalar, bytes, weight, a, b, y] = &names[..] else { unreachable!() };
    let constant = |init| json!({"dataType": "float32", "shape": [5], "init": init});
    let small = f64::from(random.f32()) * 10_f64.powi(random.i32(-40..38));
    let graph = json!({
        "format": "webnn-graph-json", "version": 2, "name": name(random), "quantized": random.bool(),
        "inputs": {x: {"dataType": "float32", "shape": [{"name": name(random), "maxSize": 8}, 5]}},
        "consts": {
            scalar: constant(json!({"kind": "scalar", "value": small})),
            bytes: constant(json!({"kind": "inlineBytes", "bytes": Vec::from_iter((0..20).map(|_| random.u8(..)))})),
            weight: constant(json!({"kind": "weights", "ref": name(random)})),
        },
        "nodes": [
            {"id": a, "op": "layerNormalization", "inputs": [x],
             "options": {"scale": scalar, "bias": bytes, "epsilon": float(random), "label": name(random)}},
            {"id": b, "op": "add", "inputs": [a, weight], "options": {"metadata": value(random, 3)}, "outputs": [b]},
            {"id": y, "op": "clamp", "inputs": [b], "options": {"minValue": "-Infinity", "maxValue": float(random)}},
        ],
        "outputs": {y: y, name(random): b},
    });
    serde_json::from_value(graph).unwrap()
}
