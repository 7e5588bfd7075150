//! Forecasts work from shapes alone, in units that are the same on every machine. One is about a
//! nanosecond of an unoptimized build.

use wg_runtime::plan::Data;
use wg_runtime::{Call, Plan, Value};

use crate::layout::Layout;
use crate::node::Node;
use crate::product::TILE;

const CALL: f64 = 4000.0;
/// To lay out one axis of an operand or a result.
const AXIS: f64 = 400.0;
/// To read or write one element, and more for each axis that its place is worked out from.
const ELEMENT: f64 = 50.0;
const ELEMENT_AXIS: f64 = 8.0;
/// To take one element through a function such as `exp`.
const FUNCTION: f64 = 150.0;
/// To multiply and add, in a tile.
const STEP: f64 = 1.5;

/// The work of one call. It takes less than a byte of memory for each unit.
pub fn cost(call: Call) -> u64 {
    let node = Node::new(call, &|_| &[]);
    let mut work = CALL + extra(&node);
    for (name, operand) in call.operands() {
        let is_sampled = name == "input" && is_sampler(call.operator());
        work += if is_sampled { touch(operand, size(node.result)) } else { touch_all(operand) };
    }
    for result in call.results() {
        work += touch_all(result);
    }
    // This saturates.
    work as u64
}

/// The work of a whole plan, with that of filling its constants.
pub fn total_cost(plan: &Plan) -> u64 {
    let mut work = 0_u64;
    for constant in plan.constants() {
        if let Some(Data::Fill(_)) = plan.data(constant) {
            work = work.saturating_add(touch_all(constant) as u64);
        }
    }
    for call in plan.calls() {
        work = work.saturating_add(cost(call));
    }
    work
}

/// Whether it reads one element of the input for each that it writes, however many there are.
fn is_sampler(operator: &str) -> bool {
    matches!(operator, "gather" | "gatherElements" | "gatherND" | "slice")
}

fn size(value: Value) -> f64 {
    value.element_count() as f64
}

fn touch(value: Value, elements: f64) -> f64 {
    let rank = value.shape().len() as f64;
    rank * AXIS + elements * (ELEMENT + rank * ELEMENT_AXIS)
}

fn touch_all(value: Value) -> f64 {
    touch(value, size(value))
}

/// What an operator does beyond reading and writing each element once.
fn extra(node: &Node) -> f64 {
    let (results, shape) = (size(node.result), node.result.shape());
    let from_end = |shape: &[usize], axis: usize| shape[shape.len() - axis] as f64;
    match node.call.operator() {
        "matmul" | "gemm" => {
            let (rows, columns, a) = (from_end(shape, 2), from_end(shape, 1), node.value("a"));
            let is_transposed = node.call.operator() == "gemm" && node.flag("aTranspose");
            let depth = from_end(a.shape(), if is_transposed { 2 } else { 1 });
            results / (rows * columns) * product(rows, columns, depth)
        }
        operator @ ("conv2d" | "convTranspose2d") => {
            let (filter, groups) = (node.value("filter"), node.size("groups") as f64);
            let sizes = Layout::of(filter.shape()).relabeled(node.word("filterLayout"), "oihw");
            let (image, channels) = match operator {
                "conv2d" => (results, sizes.size(0) as f64),
                _ => (size(node.value("input")), sizes.size(1) as f64),
            };
            let (pixels, taps) = (image / channels, size(filter) / channels);
            match operator {
                "conv2d" => groups * product(channels / groups, pixels, taps),
                _ => groups * product(taps, pixels, channels / groups),
            }
        }
        "averagePool2d" | "l2Pool2d" | "maxPool2d" => {
            let image = Layout::of(node.value("input").shape());
            let image = image.relabeled(node.word("layout"), "nchw");
            let window = node.sizes("windowDimensions");
            let taps = window[0].min(image.size(2)) * window[1].min(image.size(3));
            results * (taps + 3) as f64 * 2.0 * ELEMENT
        }
        "gru" | "gruCell" | "lstm" | "lstmCell" => {
            let (input, weight) = (node.value("input"), node.value("weight"));
            let rows = size(input) / from_end(input.shape(), 1);
            let gates = size(weight) / from_end(weight.shape(), 1);
            let weights = size(weight) + size(node.value("recurrentWeight"));
            rows * (weights * ELEMENT + gates * 3.0 * FUNCTION)
        }
        "gatherND" | "scatterND" => {
            let moved = node.call.operand("updates").map_or(results, size);
            moved * from_end(node.value("indices").shape(), 1) * 2.0 * ELEMENT
        }
        // Each squaring of an integer halves the exponent.
        "pow" if node.result.data_type().integer_range().is_some() => results * 64.0 * ELEMENT,
        "pad" | "resample2d" => results * (shape.len() + 2) as f64 * FUNCTION,
        "softmax" | "reduceLogSumExp" | "instanceNormalization" | "layerNormalization" => {
            size(node.value("input")) * 3.0 * FUNCTION
        }
        "identity" | "reshape" => 0.0,
        _ => results * FUNCTION,
    }
}

fn product(rows: f64, columns: f64, depth: f64) -> f64 {
    let whole_tiles = |lines: f64| (lines / TILE as f64).ceil() * TILE as f64;
    let packing = (rows + columns) * (depth + 2.0) * 2.0 * ELEMENT;
    let storing = rows * columns * 2.0 * ELEMENT;
    CALL + packing + whole_tiles(rows) * whole_tiles(columns) * depth * STEP + storing
}
