//! Each operator and each spelling of the dialect, with the numbers that it must give on any engine.
//!
//! `examples/rustnn` runs them on rustnn, and `tests/suite/javascript` in a browser. The numbers are
//! worked out from the specification.

mod operators;

pub use operators::standard;

/// What `x` holds, in the shape that each case gives it.
pub const X: [f32; 4] = [1.0, 2.0, 3.0, 5.0];

pub struct Spelling {
    pub name: &'static str,
    pub text: String,
    /// The elements of `y`.
    pub expected: Vec<f32>,
}

pub fn case(name: &'static str, shape: &str, consts: &str, nodes: &str, y: &[f32]) -> Spelling {
    let text = format!(
        "webnn_graph \"dialect\" v1 {{ inputs {{ x: f32[{shape}]; }} consts {{ {consts} }} \
         nodes {{ {nodes} }} outputs {{ y; }} }}"
    );
    Spelling { name, text, expected: y.into() }
}

pub fn all() -> impl Iterator<Item = Spelling> {
    [standard(), replaced(), kept()].into_iter().flatten()
}

/// A GRU with one hidden unit, whose three gates all weigh `x` to 1.1. `lead` is for its sequences.
fn gru_weights(lead: &str) -> String {
    format!(
        "w: f32[{lead}3, 4] @scalar(0.1); r: f32[{lead}3, 1] @values([0.5, -0.5, 1]);
         h: f32[{lead}1, 1] @scalar(0.5); b: f32[{lead}3] @values([0.1, 0.2, -1]);"
    )
}

/// The state after `gru_weights`, with `b` as the bias, the recurrent bias, both or neither.
fn gru_state(has_bias: bool, has_recurrent_bias: bool) -> [f32; 1] {
    let biases = |has: bool| if has { [0.1, 0.2, -1.0] } else { [0.0; 3] };
    let from_input = |gate: usize| 1.1 + biases(has_bias)[gate];
    let from_state = |gate: usize| 0.5 * [0.5, -0.5, 1.0][gate] + biases(has_recurrent_bias)[gate];
    let sigmoid = |gate: usize| 1.0 / (1.0 + f32::exp(-from_input(gate) - from_state(gate)));
    let (update, reset) = (sigmoid(0), sigmoid(1));
    [update * 0.5 + (1.0 - update) * f32::tanh(from_input(2) + reset * from_state(2))]
}

/// rustnn would misread or refuse these as they are written.
#[rustfmt::skip]
pub fn replaced() -> Vec<Spelling> {
    // The four numbers have the mean 2.75 and the variance 2.1875.
    let standardized = X.map(|x| (x - 2.75) / 2.1875_f32.sqrt());
    let (cell, sequence) = (&gru_weights(""), &gru_weights("1, "));
    vec![
        case("positional scale and bias", "2, 2", "s: f32[2] @scalar(10); b: f32[2] @scalar(100);",
            "y = layerNormalization(x, s, b, axes=[1], epsilon=0);", &[90.0, 110.0, 90.0, 110.0]),
        case("a positional bias after a repeated scale", "2, 2", "s: f32[2] @scalar(10); b: f32[2] @scalar(100);",
            "y = layerNormalization(x, s, b, scale=s, epsilon=0);", &[90.0, 110.0, 90.0, 110.0]),
        case("a positional bias without a scale", "2, 2", "b: f32[2] @scalar(100);",
            "y = layerNormalization(x, b, hasScale=false, epsilon=0);", &[99.0, 101.0, 99.0, 101.0]),
        case("positional scale and bias, by instance", "1, 1, 2, 2", "s: f32[1] @scalar(2); b: f32[1] @scalar(1);",
            "y = instanceNormalization(x, s, b, epsilon=0);", &standardized.map(|x| 2.0 * x + 1.0)),
        case("positional c", "2, 2", "c: f32[2] @values([10, 20]);",
            "y = gemm(x, x, c);", &[17.0, 32.0, 28.0, 51.0]),
        case("one positional bias of gruCell", "1, 4", cell,
            "y = gruCell(x, w, r, h, b, hiddenSize=1, resetAfter=true);", &gru_state(true, false)),
        case("gruCell without resetAfter", "1, 4", cell,
            "y = gruCell(x, w, r, h, hiddenSize=1, recurrentBias=b);", &gru_state(false, true)),
        case("gru without resetAfter", "1, 1, 4", sequence,
            "y = gru(x, w, r, steps=1, hiddenSize=1, recurrentBias=b, initialHiddenState=h);", &gru_state(false, true)),
        case("a null resetAfter, after a recurrent bias alone", "1, 4", cell,
            "y = gruCell(x, w, r, h, b, hiddenSize=1, bias=null, recurrentBias=b, resetAfter=null);", &gru_state(false, true)),
        case("k", "2, 2", "",
            "y = triangular(x, k=1);", &[0.0, 2.0, 0.0, 0.0]),
        case("roundingType", "1, 1, 1, 4", "",
            "y = maxPool2d(x, windowDimensions=[1, 3], strides=[1, 2], roundingType=ceil);", &[3.0, 5.0]),
        case("autoPad, upper", "1, 1, 2, 2", "w: f32[1, 1, 2, 2] @scalar(1);",
            r#"y = conv2d(x, w, autoPad="same-upper");"#, &[11.0, 7.0, 8.0, 5.0]),
        case("autoPad, lower", "1, 1, 2, 2", "w: f32[1, 1, 2, 2] @scalar(1);",
            r#"y = conv2d(x, w, autoPad="same-lower");"#, &[1.0, 3.0, 4.0, 11.0]),
        case("autoPad, transposed", "1, 1, 1, 4", "w: f32[1, 1, 1, 2] @values([1, 10]);",
            r#"y = convTranspose2d(x, w, autoPad="same-upper");"#, &[1.0, 12.0, 23.0, 35.0]),
        case("autoPad, pooling", "1, 1, 1, 4", "",
            r#"y = maxPool2d(x, windowDimensions=[1, 2], autoPad="same-upper");"#, &[2.0, 3.0, 5.0, 5.0]),
        case("a global mean in nhwc", "1, 2, 1, 2", "",
            "y = globalAveragePool(x, layout=nhwc);", &[2.0, 3.5]),
        case("a global maximum in nhwc", "1, 2, 1, 2", "",
            "y = globalMaxPool(x, layout=nhwc, strides=null, padding=[]);", &[3.0, 5.0]),
        case("null axes beside scales", "1, 1, 2, 2", "",
            "y = resample2d(x, axes=null, scales=[1, 2]);", &[1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 5.0, 5.0]),
        // 2 * 1.75 rounds down to 3.
        case("scales that give no whole size", "1, 1, 2, 2", "",
            "y = resample2d(x, scales=[1, 1.75], mode=linear);", &[1.0, 1.5, 2.0, 3.0, 4.0, 5.0]),
        case("a fraction to pad integers with", "4", "",
            "y = cast(pad(cast(x, to=int32), beginningPadding=[1], endingPadding=[0], value=-2.7), to=float32);",
            &[-3.0, 1.0, 2.0, 3.0, 5.0]),
        case("fractions to clamp integers to", "4", "",
            "y = cast(clamp(cast(x, to=int32), minValue=1.5, maxValue=3.7), to=float32);", &[2.0, 2.0, 3.0, 4.0]),
        case("a slice by its ends", "4", "",
            "y = slice(x, starts=[1], ends=[4], steps=[2]);", &[2.0, 5.0]),
        case("a slice along some axes", "2, 2", "",
            "y = slice(x, starts=[1], ends=[2], axes=[1]);", &[2.0, 5.0]),
        // From 2048 on, f16 has only even numbers.
        case("type=f16", "4", "k: f32[] @scalar(2048.25);",
            "y = cast(cast(add(x, k), type=f16), type=f32);", &[2050.0, 2050.0, 2052.0, 2054.0]),
        case("a short type name", "4", "k: f32[] @scalar(2);",
            "y = cast(cast(div(x, k), to=i32), to=f32);", &[0.0, 1.0, 1.0, 2.0]),
        case("reshape with axes", "2, 1, 2", "",
            "y = transpose(reshape(x, axes=[1]));", &[1.0, 3.0, 2.0, 5.0]),
        case("a constant node", "2, 2", "",
            r#"y = mul(x, constant(dataType=float32, shape=[2], data="AAAAQAAAgL8="));"#, &[2.0, -2.0, 6.0, -5.0]),
        // Narrowing keeps the low byte, which is 1; through f32 it would be 0.
        case("an integer that f32 cannot hold", "4", "odd: i32[] @scalar(16777217);",
            "y = add(x, cast(cast(odd, to=uint8), to=float32));", &[2.0, 3.0, 4.0, 6.0]),
        case("split without splits", "4", "",
            "[a, b] = split(x); y = sub(b, a);", &[2.0, 3.0]),
        case("an integer written as a float", "2, 2", "",
            "y = cumulativeSum(x, axis=1.0);", &[1.0, 3.0, 3.0, 8.0]),
        case("an empty layout", "1, 1, 1, 4", "w: f32[1, 1, 1, 1] @scalar(1);",
            r#"y = conv2d(x, w, inputLayout="", strides=[1, 2]);"#, &[1.0, 3.0]),
        case("an operator with no name", "4", "",
            r#"y = ""(x);"#, &X),
    ]
}

/// rustnn reads these rightly, so the checked graph has them as they are written.
#[rustfmt::skip]
pub fn kept() -> Vec<Spelling> {
    let (cell, filter) = (&gru_weights(""), "w: f32[1, 1, 1, 1] @scalar(2); b: f32[1] @scalar(10);");
    vec![
        case("a positional bias", "1, 1, 2, 2", filter,
            "y = convTranspose2d(x, w, b);", &[12.0, 14.0, 16.0, 20.0]),
        case("a bias given both ways", "1, 1, 2, 2", filter,
            r#"y = conv2d(x, w, b, bias="b", padding=[], label="");"#, &[12.0, 14.0, 16.0, 20.0]),
        case("two biases given both ways", "1, 4", cell,
            "y = gruCell(x, w, r, h, b, b, hidden_size=1, bias=b, recurrentBias=b, resetAfter=true);", &gru_state(true, true)),
        case("c given both ways", "2, 2", "c: f32[2] @values([10, 20]);",
            "y = gemm(x, x, c, c=c);", &[17.0, 32.0, 28.0, 51.0]),
        case("a global mean with empty options", "1, 2, 1, 2", "",
            r#"y = globalAveragePool(x, dilations=[], layout="", outputShapeRounding="", outputSizes=null,
                padding=[], strides=[], windowDimensions=null);"#, &[1.5, 4.0]),
        case("a global maximum", "1, 2, 2, 1", "",
            "y = globalMaxPool(x);", &[2.0, 5.0]),
        case("squeeze and unsqueeze", "1, 2, 2", "",
            "y = add(unsqueeze(reduceSum(squeeze(x), axes=[0]), axes=[1]), squeeze(x, axes=[0]));", &[5.0, 6.0, 10.0, 12.0]),
        case("shape", "1, 4", "",
            "y = cast(shape(x), dataType=float32);", &[1.0, 4.0]),
        case("round", "4", "half: f32[] @scalar(0.5);",
            "y = round(mul(x, half), metadata={from: \"a converter\"});", &[0.0, 1.0, 2.0, 2.0]),
        case("dequantizing without a zero point", "4", "s: f32[1] @scalar(0.5);",
            "y = dequantizeLinear(cast(x, to=uint8), s);", &[0.5, 1.0, 1.5, 2.5]),
        case("keys in snake case", "2, 2", "",
            "y = pad(reshape(x, new_shape=[4]), beginning_padding=[0], ending_padding=[1], mode=\"\", value=null);",
            &[1.0, 2.0, 3.0, 5.0, 0.0]),
        case("keys that mean nothing", "4", "i: i32[1] @values([3]);",
            "y = expand(gather(x, i, shape=[9], batchDimensions=0), newShape=[2], axes=[0]);", &[5.0, 5.0]),
        case("a number to pad with that is out of range", "4", "",
            "y = cast(pad(cast(x, to=uint8), beginningPadding=[1], endingPadding=[0], value=300), to=float32);",
            &[255.0, 1.0, 2.0, 3.0, 5.0]),
        case("an alias, and infinite bounds", "4", "low: f32[] @scalar(-inf);",
            "same = x; y = clamp(max(same, low), minValue=\"2\", maxValue=inf);", &[2.0, 2.0, 3.0, 5.0]),
    ]
}
