//! Each spelling of the dialect gives the bits of the standard call that it stands for.

use fastrand::Rng;
use webnn_wg::{GraphJson, Tensor, Tensors, check, parse_wg_text, reference};

use crate::common::graph;

const INPUTS: &str = "x: f32[1, 2, 5, 4]; w: f32[2, 2, 2, 3]; a: f32[2]; b: f32[2]; m: f32[2, 2]; \
    gates: f32[6, 2]; p: f32[6]; q: f32[6]; s: f32[1];";
const CONSTS: &str = "i: i32[2, 2] @values([1, 0, 0, 0]); zero: u8[1] @scalar(0); \
    k: u8[2] @values([62, 84]); sizes: i64[4] @values([1, 2, 5, 4]);";

#[rustfmt::skip]
const PAIRS: &[(&str, &str)] = &[
    ("round(x)", "roundEven(x)"),
    ("x", "identity(x)"),
    ("shape(x)", "identity(sizes)"),
    ("identity(constant(dataType=uint8, shape=[2], data=\"PlQ=\", init=null))", "identity(k)"),
    ("squeeze(x)", "reshape(x, newShape=[2, 5, 4])"),
    ("unsqueeze(a, axes=[2, 0])", "reshape(a, newShape=[1, 2, 1])"),
    ("reshape(x, axes=[0])", "reshape(x, newShape=[2, 5, 4])"),
    ("expand(a, new_shape=[3, 2], axes=[0])", "expand(a, newShape=[3, 2])"),
    ("globalAveragePool(x)", "averagePool2d(x, windowDimensions=[5, 4])"),
    ("globalMaxPool(x, layout=nhwc)", "maxPool2d(x, windowDimensions=[2, 5], layout=\"nhwc\")"),
    ("conv2d(x, w, b)", "conv2d(x, w, bias=b)"),
    ("convTranspose2d(x, w, b, strides=[], groups=null, inputLayout=\"\")", "convTranspose2d(x, w, bias=b)"),
    ("conv2d(x, w, autoPad=\"same-upper\")", "conv2d(x, w, padding=[0, 1, 1, 1])"),
    ("conv2d(x, w, strides=[1, 2], autoPad=\"same-lower\")", "conv2d(x, w, strides=[1, 2], padding=[1, 0, 1, 0])"),
    ("convTranspose2d(x, w, autoPad=\"same-upper\")", "convTranspose2d(x, w, padding=[0, 1, 1, 1])"),
    ("averagePool2d(x, windowDimensions=[2, 2], autoPad=\"same-lower\")",
        "averagePool2d(x, windowDimensions=[2, 2], padding=[1, 0, 1, 0])"),
    ("l2Pool2d(x, windowDimensions=[2, 2], strides=[2, 2], roundingType=ceil)",
        "l2Pool2d(x, windowDimensions=[2, 2], strides=[2, 2], outputShapeRounding=\"ceil\")"),
    ("gemm(m, m, b)", "gemm(m, m, c=b)"),
    ("layerNormalization(x, a, b, axes=[1])", "layerNormalization(x, scale=a, bias=b, axes=[1])"),
    ("layerNormalization(x, b, hasScale=false, hasBias=true, axes=[1])", "layerNormalization(x, bias=b, axes=[1])"),
    ("instanceNormalization(x, a, b)", "instanceNormalization(x, scale=a, bias=b)"),
    ("instanceNormalization(x, a, has_scale=true, has_bias=false)", "instanceNormalization(x, scale=a)"),
    ("gruCell(m, gates, gates, m, p, q, hidden_size=2)", "gruCell(m, gates, gates, m, bias=p, recurrentBias=q, hiddenSize=2)"),
    ("triangular(x, k=1)", "triangular(x, diagonal=1)"),
    ("transpose(x, permutation=[])", "transpose(x, permutation=[3, 2, 1, 0])"),
    ("resample2d(x, scales=[2, 1], axes=[], sizes=null)", "resample2d(x, sizes=[10, 4], axes=[2, 3])"),
    ("concat(a, b, axis=0)", "concat([a, b], axis=0)"),
    ("slice(x, starts=[1], ends=[5], axes=[2], steps=[3])", "slice(x, starts=[0, 0, 1, 0], sizes=[1, 2, 4, 4], strides=[1, 1, 3, 1])"),
    ("pad(a, beginning_padding=[1], ending_padding=[2], value=null)", "pad(a, beginningPadding=[1], endingPadding=[2])"),
    ("clamp(x, minValue=\"-Infinity\", maxValue=\"0.5\")", "clamp(x, maxValue=0.5)"),
    ("gather(m, i, batchDimensions=0, shape=[9])", "gather(m, i)"),
    ("gatherElements(m, i, batch_dimensions=0)", "gatherElements(m, i)"),
    ("cast(x, type=f16)", "cast(x, to=\"float16\")"),
    ("cast(x, dataType=int8)", "cast(x, to=\"int8\")"),
    ("quantizeLinear(p, s)", "quantizeLinear(p, s, zero)"),
    ("dequantizeLinear(k, s)", "dequantizeLinear(k, s, zero)"),
];

fn data(graph: &GraphJson, seed: u64) -> Tensors {
    let (checked, mut random) = (graph.check().unwrap(), Rng::with_seed(seed));
    let input = |name: &String| {
        let shape = checked.type_of(name).unwrap().static_shape().unwrap();
        let shape = Vec::from_iter(shape.into_iter().map(|size| size as usize));
        let elements = (0..shape.iter().product()).map(|_| random.f32() * 8.0 - 4.0);
        (name.clone(), Tensor::new(&shape, &Vec::from_iter(elements)).unwrap())
    };
    graph.inputs.keys().map(input).collect()
}

#[test]
fn each_spelling_gives_the_bits_of_its_standard_call() {
    let text = |call| graph(INPUTS, CONSTS, &format!("y = {call};"));
    for (seed, (spelling, standard)) in (0..).zip(PAIRS) {
        let standard = check(&text(standard)).unwrap().into_graph();
        let inputs = data(&standard, seed);
        let expected = reference::run(&standard, &inputs).unwrap();
        // As it was written, and as the checker respells it for rustnn.
        let written = parse_wg_text(&text(spelling)).unwrap();
        for graph in [&written, check(&text(spelling)).unwrap().graph()] {
            assert_eq!(reference::run(graph, &inputs).unwrap(), expected, "{spelling}");
        }
    }
}

#[test]
fn each_operator_and_key_that_the_manual_marks_as_dialect_has_a_pair() {
    let manual = std::fs::read_to_string("docs/operators.md").unwrap();
    let mut marked = Vec::new();
    for before in manual.split(" †").filter_map(|part| part.rsplit(['\n', '|', ',']).next()) {
        marked.extend(before.strip_prefix("### ").map(|operator| format!("{operator}(")));
        marked.extend(before.trim().strip_suffix("=`").map(|key| format!("{}=", &key[1..])));
    }
    assert!(marked.len() > 20, "{marked:?}");
    marked.retain(|word| !PAIRS.iter().any(|(spelling, _)| spelling.contains(word)));
    assert_eq!(marked, [""; 0]);
}
