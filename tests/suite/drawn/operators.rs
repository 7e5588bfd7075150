//! Picks operands and options for each operator.

use serde_json::json;
use webnn_wg::DataType::{self, *};
use wg_runtime::number::Number;

use super::dice::*;
use super::graph::Value;
use super::{Data, images};

type Draw = fn(&Drawing, &'static str) -> Option<()>;

const QUANTIZED: &[DataType] = &[Int8, Uint8, Int4, Uint4, Int32, Uint32];

pub const DRAWS: &[(&str, Draw)] = &[
    ("add sub mul div max min", |g, op| binary(g, op, NUMERIC)),
    ("prelu", |g, op| binary(g, op, SIGNED)),
    ("pow", pow),
    ("equal notEqual greater greaterOrEqual lesser lesserOrEqual", |g, op| compare(g, op, NUMERIC)),
    ("logicalAnd logicalOr logicalXor", |g, op| compare(g, op, &[Uint8])),
    ("logicalNot", |g, op| g.add(op, &[&bounded(g, &[Uint8], 0.0, 2.0)?], json!({}))),
    ("isNaN isInfinite", special),
    ("abs neg sign relu", |g, op| unary(g, op, SIGNED)),
    ("ceil floor roundEven round cos sin tan erf exp reciprocal", |g, op| unary(g, op, FLOATS)),
    ("gelu hardSwish sigmoid softplus softsign tanh", |g, op| unary(g, op, FLOATS)),
    ("log sqrt", |g, op| g.add(op, &[&bounded(g, FLOATS, 0.01, 9.0)?], json!({}))),
    ("identity shape", |g, op| unary(g, op, ANY)),
    ("cast", |g, op| g.add(op, &[&g.operand(ANY, 0..=5)?], json!({"to": g.pick(ANY)}))),
    ("elu leakyRelu hardSigmoid linear", tuned),
    ("where", select),
    ("clamp", clamp),
    ("softmax cumulativeSum argMax argMin", along_an_axis),
    ("reduceL1 reduceProduct reduceSum reduceSumSquare", |g, op| {
        reduce(g, op, g.operand(SUMMABLE, 0..=5)?)
    }),
    ("reduceMax reduceMin", |g, op| reduce(g, op, g.operand(NUMERIC, 0..=5)?)),
    ("reduceL2 reduceLogSumExp reduceMean", |g, op| reduce(g, op, g.operand(FLOATS, 0..=5)?)),
    ("reduceLogSum", |g, op| reduce(g, op, bounded(g, FLOATS, 0.01, 9.0)?)),
    ("matmul", matmul),
    ("gemm", gemm),
    ("conv2d convTranspose2d", images::convolution),
    ("averagePool2d l2Pool2d maxPool2d", images::pool),
    ("globalAveragePool globalMaxPool", images::global_pool),
    ("resample2d", images::resample),
    ("batchNormalization", images::batch_normalization),
    ("instanceNormalization", images::instance_normalization),
    ("layerNormalization", images::layer_normalization),
    ("reshape squeeze unsqueeze transpose expand tile reverse triangular", rearrange),
    ("concat", concat),
    ("split", split),
    ("slice", slice),
    ("pad", pad),
    ("gather", gather),
    ("gatherElements scatterElements", by_elements),
    ("gatherND scatterND", by_coordinates),
    ("quantizeLinear dequantizeLinear", quantization),
    ("gru gruCell lstm lstmCell", recurrent),
];

fn bounded(g: &Drawing, types: &[DataType], low: f64, high: f64) -> Option<Value> {
    g.operand_or(types, 0..=5, &|data_type| g.within(data_type, &g.shape(0..=5), low, high))
}

fn unary(g: &Drawing, op: &'static str, types: &[DataType]) -> Option<()> {
    g.add(op, &[&g.operand(types, 0..=5)?], json!({}))
}

fn binary(g: &Drawing, op: &'static str, types: &[DataType]) -> Option<()> {
    let a = g.operand(types, 0..=5)?;
    let b = g.fresh(a.data_type(), &g.partner(a.shape()));
    g.add(op, &g.pick(&[[&a, &b], [&b, &a]]), json!({}))
}

fn pow(g: &Drawing, op: &'static str) -> Option<()> {
    if g.data == Data::Wild && g.chance(0.5) {
        return binary(g, op, NUMERIC);
    }
    let a = g.operand(NUMERIC, 0..=5)?;
    let shape = g.partner(a.shape());
    let exponents = g.sizes(shape.iter().product(), 0, 3).into_iter().map(whole);
    g.add(op, &[&a, &g.leaf(tensor(a.data_type(), &shape, exponents))], json!({}))
}

fn whole(number: usize) -> Number {
    Number::Integer(number as i128)
}

fn compare(g: &Drawing, op: &'static str, types: &[DataType]) -> Option<()> {
    let a = g.operand(types, 0..=5)?;
    // Random numbers are seldom equal, or neighbours. A computed float is too uncertain for that.
    let b = if g.chance(0.5) && (g.is_first() || !is_float(&a)) {
        let near = (0..a.len()).map(|index| match (a.number(index), g.between(0, 1)) {
            (Number::Integer(integer), step) => Number::Integer(integer + step as i128),
            (float, step) => Number::Float(float.to_f64() + step as f64),
        });
        tensor(a.data_type(), a.shape(), near)
    } else {
        g.elements(a.data_type(), &g.partner(a.shape()), None)
    };
    let b = g.leaf(b);
    g.add(op, &g.pick(&[[&a, &b], [&b, &a]]), json!({}))
}

fn special(g: &Drawing, op: &'static str) -> Option<()> {
    let x = g.operand_or(FLOATS, 0..=5, &|data_type| {
        let shape = g.shape(0..=5);
        let element = |_| Number::Float(g.pick(&[1.5, f64::NAN, f64::INFINITY, f64::NEG_INFINITY]));
        g.leaf(tensor(data_type, &shape, (0..shape.iter().product()).map(element)))
    })?;
    g.add(op, &[&x], json!({}))
}

fn tuned(g: &Drawing, op: &'static str) -> Option<()> {
    let beta = g.real().filter(|_| matches!(op, "hardSigmoid" | "linear"));
    g.add(op, &[&g.operand(FLOATS, 0..=5)?], json!({"alpha": g.real(), "beta": beta}))
}

fn select(g: &Drawing, op: &'static str) -> Option<()> {
    let a = g.operand(ANY, 0..=5)?;
    let condition = g.within(Uint8, &g.partner(a.shape()), 0.0, 2.0);
    let b = g.fresh(a.data_type(), &g.narrower(a.shape()));
    g.add(op, &g.pick(&[[&condition, &a, &b], [&condition, &b, &a]]), json!({}))
}

/// An option that is an element of this type, or none.
fn element(g: &Drawing, data_type: DataType) -> Option<serde_json::Value> {
    g.maybe(g.elements(data_type, &[], None).number(0).to_json())
}

fn clamp(g: &Drawing, op: &'static str) -> Option<()> {
    let x = g.operand(NUMERIC, 0..=5)?;
    let [least, most] = [(); 2].map(|()| element(g, x.data_type()));
    g.add(op, &[&x], json!({"minValue": least, "maxValue": most}))
}

fn along_an_axis(g: &Drawing, op: &'static str) -> Option<()> {
    let (types, mut options) = match op {
        "softmax" => (FLOATS, json!({})),
        "cumulativeSum" => (SUMMABLE, json!({"exclusive": g.flag(), "reversed": g.flag()})),
        _ => (
            NUMERIC,
            json!({"keepDimensions": g.flag(), "outputDataType": g.option(&[Int32, Int64])}),
        ),
    };
    let x = g.operand(types, 1..=5)?;
    options["axis"] = g.between(0, x.rank() - 1).into();
    g.add(op, &[&x], options)
}

fn reduce(g: &Drawing, op: &'static str, x: Value) -> Option<()> {
    let axes = g.chance(0.8).then(|| g.some_axes(x.rank()));
    let options = json!({"axes": axes, "keepDimensions": g.flag()});
    if op == "reduceProduct" && is_float(&x) && g.data == Data::Tame {
        // Whether a partial product overflows depends on the order.
        let large = x.to_f64().into_iter().map(|element| Number::Float(element.abs().max(1.0)));
        let products = g.peek(op, tensor(Float32, x.shape(), large), options.clone())?;
        products.to_f64().iter().all(|product| product.is_finite()).then_some(())?;
    }
    g.add(op, &[&x], options)
}

fn matmul(g: &Drawing, op: &'static str) -> Option<()> {
    let a = g.operand(FLOATS, 2..=5)?;
    let (batch, matrix) = a.shape().split_at(a.rank() - 2);
    let shape = [g.partner(batch), vec![matrix[1], g.between(1, 9)]].concat();
    g.add(op, &[&a, &g.fresh(a.data_type(), &shape)], json!({}))
}

fn gemm(g: &Drawing, op: &'static str) -> Option<()> {
    let (a, flips_a, flips_b) = (g.operand(FLOATS, 2..=2)?, g.flag(), g.flag());
    let flipped = |flips, [i, j]: [usize; 2]| if flips == Some(true) { [j, i] } else { [i, j] };
    let ([rows, inner], columns) =
        (flipped(flips_a, [a.shape()[0], a.shape()[1]]), g.between(1, 9));
    let b = g.fresh(a.data_type(), &flipped(flips_b, [inner, columns]));
    let c = g.optional(a.data_type(), &g.narrower(&[rows, columns]));
    let options = json!({
        "c": c, "alpha": g.real(), "beta": g.real(), "aTranspose": flips_a, "bTranspose": flips_b,
    });
    g.add(op, &[&a, &b], options)
}

fn rearrange(g: &Drawing, op: &'static str) -> Option<()> {
    let (x, added) = (g.operand(ANY, 0..=5)?, g.between(0, 2));
    let (shape, rank) = (x.shape(), x.rank());
    let options = match op {
        "reshape" => {
            let cut = g.between(0, rank);
            let kept = g.sample(cut, cut).into_iter().map(|axis| shape[axis]);
            let joined = (cut < rank).then(|| shape[cut..].iter().product());
            json!({"newShape": Vec::from_iter(kept.chain(joined))})
        }
        "squeeze" => {
            let ones = g.some_axes(rank).into_iter().filter(|&axis| shape[axis] == 1);
            json!({"axes": g.maybe(Vec::from_iter(ones))})
        }
        "unsqueeze" => json!({"axes": g.sample(rank + added, added)}),
        "transpose" => json!({"permutation": g.maybe(g.sample(rank, rank))}),
        "expand" => json!({"newShape": g.wider(shape)}),
        "tile" => json!({"repetitions": g.sizes(rank, 1, 2)}),
        "reverse" => json!({"axes": g.maybe(g.some_axes(rank))}),
        _ => json!({"upper": g.flag(), "diagonal": g.maybe(g.between(0, 8) as i32 - 4)}),
    };
    g.add(op, &[&x], options)
}

/// An operand, one of its axes, and that axis as an option whose default is 0.
fn with_axis(g: &Drawing, most_rank: usize) -> Option<(Value, usize, Option<usize>)> {
    let x = g.operand(ANY, 1..=most_rank)?;
    let axis = g.between(0, x.rank() - 1);
    Some((x, axis, (axis > 0 || g.chance(0.5)).then_some(axis)))
}

fn resized(shape: &[usize], axis: usize, size: usize) -> Vec<usize> {
    [&shape[..axis], &[size], &shape[axis + 1..]].concat()
}

fn concat(g: &Drawing, op: &'static str) -> Option<()> {
    let (x, axis, _) = with_axis(g, 5)?;
    let other = |size| g.fresh(x.data_type(), &resized(x.shape(), axis, size));
    let others = Vec::from_iter(g.shape(0..=2).into_iter().map(other));
    g.add(op, &Vec::from_iter([&x].into_iter().chain(&others)), json!({"axis": axis}))
}

fn split(g: &Drawing, op: &'static str) -> Option<()> {
    let (x, axis, written) = with_axis(g, 5)?;
    let (mut parts, mut left) = (Vec::new(), x.shape()[axis]);
    let count = g.divisor(left);
    while left > 0 {
        parts.push(if parts.len() == 2 { left } else { g.between(1, left) });
        left -= parts[parts.len() - 1];
    }
    let splits = if count <= 4 && g.chance(0.5) { json!(count) } else { json!(parts) };
    g.add(op, &[&x], json!({"splits": splits, "axis": written}))
}

fn slice(g: &Drawing, op: &'static str) -> Option<()> {
    let x = g.operand_or(ANY, 0..=5, &|ty| g.fresh(ty, &g.sizes(g.between(0, 4), 1, 6)))?;
    let starts = Vec::from_iter(x.shape().iter().map(|&size| g.between(0, size - 1)));
    let sizes = x.shape().iter().zip(&starts).map(|(size, start)| g.between(1, size - start));
    let (sizes, strides) = (Vec::from_iter(sizes), g.maybe(g.sizes(x.rank(), 1, 3)));
    g.add(op, &[&x], json!({"starts": starts, "sizes": sizes, "strides": strides}))
}

fn pad(g: &Drawing, op: &'static str) -> Option<()> {
    let (x, mode) = (g.operand(ANY, 0..=4)?, g.option(&["constant", "edge", "reflection"]));
    let widest = |size: usize| if mode == Some("reflection") { 2.min(size - 1) } else { 2 };
    let side = || Vec::from_iter(x.shape().iter().map(|&size| g.between(0, widest(size))));
    let options = json!({
        "beginningPadding": side(), "endingPadding": side(), "mode": mode, "value": element(g, x.data_type()),
    });
    g.add(op, &[&x], options)
}

/// A leaf with these coordinates, along axes whose sizes repeat as `sizes` do. Some count from the
/// end, and in an input the last may be overshot.
fn indices(g: &Drawing, shape: &[usize], coordinates: &[usize], sizes: &[usize]) -> Value {
    let data_type = g.pick(&[Int32, Uint32, Int64]);
    if g.data == Data::Wild && g.chance(0.5) {
        return g.within(data_type, shape, -7.0, 7.0);
    }
    let (counts_back, overshoots) = (data_type != Uint32 && g.chance(0.3), g.chance(0.15));
    let index = |(&at, &size): (&usize, &usize)| match at {
        _ if counts_back && g.chance(0.5) => Number::Integer(at as i128 - size as i128),
        _ if overshoots && at == size - 1 => whole(at + 5),
        _ => whole(at),
    };
    let indices = tensor(data_type, shape, coordinates.iter().zip(sizes.iter().cycle()).map(index));
    if !overshoots {
        return g.leaf(indices);
    }
    let graph = &mut *g.graph.borrow_mut();
    let input = graph.add_value('x', indices);
    graph.inputs.push(input.clone());
    graph.has_index_past_the_end = true;
    input
}

fn gather(g: &Drawing, op: &'static str) -> Option<()> {
    let ((x, axis, written), shape) = (with_axis(g, 4)?, g.shape(0..=2));
    let size = x.shape()[axis];
    let picked = indices(g, &shape, &g.sizes(shape.iter().product(), 0, size - 1), &[size]);
    g.add(op, &[&x, &picked], json!({"axis": written}))
}

fn by_elements(g: &Drawing, op: &'static str) -> Option<()> {
    let (x, axis, written) = with_axis(g, 4)?;
    let (size, inner) = (x.shape()[axis], x.shape()[axis + 1..].iter().product::<usize>());
    let count = g.between(1, size);
    // No coordinate is twice in one lane, since a scatter to one place twice has no one result.
    let lanes = Vec::from_iter((0..x.len() / size).map(|_| g.sample(size, count)));
    let at = |i: usize| lanes[i / inner / count * inner + i % inner][i / inner % count];
    let shape = resized(x.shape(), axis, count);
    let picked = indices(g, &shape, &Vec::from_iter((0..lanes.len() * count).map(at)), &[size]);
    match op {
        "gatherElements" => g.add(op, &[&x, &picked], json!({"axis": written})),
        _ => g.add(op, &[&x, &picked, &g.fresh(x.data_type(), &shape)], json!({"axis": written})),
    }
}

fn by_coordinates(g: &Drawing, op: &'static str) -> Option<()> {
    let (x, batch) = (g.operand(ANY, 1..=4)?, g.sizes(g.between(0, 2), 1, 2));
    let (indexed, rest) = x.shape().split_at(g.between(1, x.rank()));
    let coordinates = (0..batch.iter().product()).flat_map(|_| indexed);
    let coordinates = Vec::from_iter(coordinates.map(|size| g.between(0, size - 1)));
    let picked = indices(g, &[&batch[..], &[indexed.len()]].concat(), &coordinates, indexed);
    match op {
        "gatherND" => g.add(op, &[&x, &picked], json!({})),
        _ => {
            g.add(op, &[&x, &picked, &g.fresh(x.data_type(), &[&batch, rest].concat())], json!({}))
        }
    }
}

fn quantization(g: &Drawing, op: &'static str) -> Option<()> {
    let x = g.operand(if op == "quantizeLinear" { FLOATS } else { QUANTIZED }, 0..=5)?;
    // A known limit of the target `rustnn-0.6`: rustnn overflows before it clamps.
    if g.data == Data::Tame && is_float(&x) && x.to_f64().iter().any(|element| element.abs() > 2e7)
    {
        return None;
    }
    let blocks = Vec::from_iter(x.shape().iter().map(|&size| g.pick(&[1, g.divisor(size)])));
    let (real, stored) = match is_float(&x) {
        true => (x.data_type(), g.pick(QUANTIZED)),
        false => (g.pick(FLOATS), x.data_type()),
    };
    let scale = g.within(real, &blocks, 0.01, 1.0);
    match g.chance(0.85) {
        true => g.add(op, &[&x, &scale, &g.within(stored, &blocks, -100.0, 100.0)], json!({})),
        false => g.add(op, &[&x, &scale], json!({})),
    }
}

fn recurrent(g: &Drawing, op: &'static str) -> Option<()> {
    let (layouts, states): (_, &[_]) = match op.starts_with("gru") {
        true => (["zrn", "rzn"], &["initialHiddenState"]),
        false => (["iofg", "ifgo"], &["initialHiddenState", "initialCellState"]),
    };
    let (is_cell, direction) = (op.ends_with("Cell"), g.option(&["forward", "backward", "both"]));
    let (x, hidden) = (g.operand(FLOATS, if is_cell { 2..=2 } else { 3..=3 })?, g.between(1, 3));
    let ways = if is_cell { vec![] } else { vec![1 + usize::from(direction == Some("both"))] };
    let weight = |sizes: &[usize]| g.within(x.data_type(), &[&ways, sizes].concat(), -1.0, 1.0);
    let optional = |sizes: &[usize]| g.chance(0.5).then(|| weight(sizes));
    let (rows, state) = (layouts[0].len() * hidden, [x.shape()[x.rank() - 2], hidden]);

    let mut operands =
        vec![x.clone(), weight(&[rows, x.shape()[x.rank() - 1]]), weight(&[rows, hidden])];
    let activations = (0..=states.len()).map(|_| g.pick(&["relu", "sigmoid", "tanh"]));
    let mut options = json!({
        "hiddenSize": hidden, "layout": g.option(&layouts), "activations": g.maybe(Vec::from_iter(activations)),
        "bias": optional(&[rows]), "recurrentBias": optional(&[rows]),
    });
    match op.starts_with("gru") {
        true => options["resetAfter"] = json!(g.flag()),
        false => options["peepholeWeight"] = json!(optional(&[3 * hidden])),
    }
    if is_cell {
        operands.extend(states.iter().map(|_| weight(&state)));
    } else {
        states.iter().for_each(|name| options[name] = json!(optional(&state)));
        options["steps"] = json!(x.shape()[0]);
        options["direction"] = json!(direction);
        options["returnSequence"] = json!(g.flag());
    }
    g.add(op, &Vec::from_iter(&operands), options)
}
