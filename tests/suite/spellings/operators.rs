//! Each standard operator. Options are not at their defaults, so that a lost one shows.

use super::{Spelling, X, case, gru_state, gru_weights};

pub fn standard() -> Vec<Spelling> {
    [elementwise(), reductions(), images(), arrangements(), recurrent()]
        .into_iter()
        .flatten()
        .collect()
}

/// The call is also the case's name.
fn call(shape: &str, consts: &str, call: &'static str, y: &[f32]) -> Spelling {
    case(call, shape, consts, &format!("y = cast({call}, to=\"float32\");"), y)
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + f32::exp(-x))
}

#[rustfmt::skip]
fn elementwise() -> Vec<Spelling> {
    const S: [f32; 4] = [-1.25, -0.5, 0.25, 1.75];
    const K: [f32; 4] = [2.0, 2.0, 0.5, 1.0];
    // `s` has both signs; `p` and `q` have each pair of truth values.
    let with = |call: &'static str, y: [f32; 4]| {
        let consts = "k: f32[4] @values([2, 2, 0.5, 1]); q: u8[4] @values([0, 1, 0, 1]);";
        let nodes = format!(
            "s = linear(x, alpha=0.75, beta=-2); p = greater(x, k); y = cast({call}, to=\"float32\");"
        );
        case(call, "4", consts, &nodes, &y)
    };
    let pairs = |f: fn(f32, f32) -> f32| std::array::from_fn(|i| f(X[i], K[i]));
    let below_zero = |f: fn(f32) -> f32| S.map(|s| if s < 0.0 { f(s) } else { s });
    vec![
        with("add(x, k)", pairs(|x, k| x + k)),
        with("sub(x, k)", pairs(|x, k| x - k)),
        with("mul(x, k)", pairs(|x, k| x * k)),
        with("div(x, k)", pairs(|x, k| x / k)),
        with("max(x, k)", pairs(f32::max)),
        with("min(x, k)", pairs(f32::min)),
        with("pow(x, k)", pairs(f32::powf)),
        with("equal(x, k)", [0.0, 1.0, 0.0, 0.0]),
        with("notEqual(x, k)", [1.0, 0.0, 1.0, 1.0]),
        with("greater(x, k)", [0.0, 0.0, 1.0, 1.0]),
        with("greaterOrEqual(x, k)", [0.0, 1.0, 1.0, 1.0]),
        with("lesser(x, k)", [1.0, 0.0, 0.0, 0.0]),
        with("lesserOrEqual(x, k)", [1.0, 1.0, 0.0, 0.0]),
        with("logicalAnd(p, q)", [0.0, 0.0, 0.0, 1.0]),
        with("logicalOr(p, q)", [0.0, 1.0, 1.0, 1.0]),
        with("logicalXor(p, q)", [0.0, 1.0, 1.0, 0.0]),
        with("logicalNot(p)", [1.0, 1.0, 0.0, 0.0]),
        with("isNaN(div(relu(s), relu(s)))", [1.0, 1.0, 0.0, 0.0]),
        with("isInfinite(div(x, sub(x, k)))", [0.0, 1.0, 0.0, 0.0]),
        with("where(q, x, s)", [S[0], X[1], S[2], X[3]]),
        with("identity(s)", S),
        with("abs(s)", S.map(f32::abs)),
        with("neg(s)", S.map(|s| -s)),
        with("sign(s)", S.map(f32::signum)),
        with("ceil(s)", S.map(f32::ceil)),
        with("floor(s)", S.map(f32::floor)),
        with("roundEven(s)", S.map(f32::round_ties_even)),
        with("cos(s)", S.map(f32::cos)),
        with("sin(s)", S.map(f32::sin)),
        with("tan(s)", S.map(f32::tan)),
        with("erf(s)", [-0.922_900_1, -0.520_499_9, 0.276_326_4, 0.986_671_7]),
        with("exp(s)", S.map(f32::exp)),
        with("log(x)", X.map(f32::ln)),
        with("reciprocal(s)", S.map(f32::recip)),
        with("sqrt(x)", X.map(f32::sqrt)),
        with("clamp(s, minValue=-1, maxValue=0.5)", S.map(|s| s.clamp(-1.0, 0.5))),
        with("elu(s, alpha=1)", below_zero(f32::exp_m1)),
        with("gelu(s)", [-0.132_062_2, -0.154_268_8, 0.149_676_6, 1.679_896_5]),
        with("hardSigmoid(s, alpha=0.5, beta=0.4)", S.map(|s| (0.5 * s + 0.4).clamp(0.0, 1.0))),
        with("hardSwish(s)", S.map(|s| s * (s + 3.0) / 6.0)),
        with("leakyRelu(s, alpha=0.3)", below_zero(|s| 0.3 * s)),
        with("prelu(s, k)", below_zero(|s| 2.0 * s)),
        with("relu(s)", below_zero(|_| 0.0)),
        with("sigmoid(s)", S.map(sigmoid)),
        with("softplus(s)", S.map(|s| s.exp().ln_1p())),
        with("softsign(s)", S.map(|s| s / (1.0 + s.abs()))),
        with("tanh(s)", S.map(f32::tanh)),
        call("4", "s: f32[1] @scalar(0.5); z: i8[1] @scalar(-3);", "quantizeLinear(x, s, z)", &[-1.0, 1.0, 3.0, 7.0]),
        call("4", "s: f32[1] @scalar(0.5); z: i8[1] @scalar(-3);",
            "dequantizeLinear(cast(x, to=\"int8\"), s, z)", &[2.0, 2.5, 3.0, 4.0]),
    ]
}

#[rustfmt::skip]
fn reductions() -> Vec<Spelling> {
    let square = |text, y: &[f32]| call("2, 2", "", text, y);
    let columns = |f: fn(f32, f32) -> f32| [f(1.0, 3.0), f(2.0, 5.0)];
    vec![
        square("reduceL1(neg(x), axes=[0])", &[4.0, 7.0]),
        square("reduceL2(x, axes=[0])", &columns(f32::hypot)),
        square("reduceLogSum(x, axes=[0])", &columns(|a, b| (a + b).ln())),
        square("reduceLogSumExp(x, axes=[0])", &columns(|a, b| (a.exp() + b.exp()).ln())),
        square("reduceMax(x, axes=[1])", &[2.0, 5.0]),
        square("reduceMean(x)", &[2.75]),
        square("reduceMin(x, axes=[1])", &[1.0, 3.0]),
        square("reduceProduct(x, axes=[1])", &[2.0, 15.0]),
        square("sub(x, reduceSum(x, axes=[1], keepDimensions=true))", &[-2.0, -1.0, -5.0, -3.0]),
        square("reduceSumSquare(x, axes=[1])", &[5.0, 34.0]),
        square("argMax(x, axis=1, outputDataType=\"int64\")", &[1.0, 1.0]),
        square("argMin(cos(x), axis=1, keepDimensions=true)", &[1.0, 0.0]),
        square("cumulativeSum(x, axis=1, exclusive=true, reversed=true)", &[2.0, 0.0, 5.0, 0.0]),
        square("softmax(x, axis=0)", &[-2.0, -3.0, 2.0, 3.0].map(sigmoid)),
        square("matmul(x, neg(transpose(x)))", &[-5.0, -13.0, -13.0, -34.0]),
        square("gemm(x, x, c=x, alpha=2, beta=-1, aTranspose=true, bTranspose=true)", &[13.0, 34.0, 21.0, 57.0]),
    ]
}

#[rustfmt::skip]
fn images() -> Vec<Spelling> {
    let vectors = "m: f32[2] @values([1, 3]); v: f32[2] @values([3, 15]); b: f32[2] @values([10, 20]);";
    vec![
        call("1, 2, 2, 1", "w: f32[1, 1, 2, 1] @values([1, 10]); b: f32[1] @scalar(0.5);",
            "conv2d(x, w, bias=b, padding=[0, 0, 1, 0], strides=[1, 2], inputLayout=\"nhwc\", filterLayout=\"ohwi\")",
            &[10.5, 30.5]),
        call("1, 1, 1, 4", "w: f32[1, 1, 1, 2] @values([1, 10]);", "conv2d(x, w, dilations=[1, 2])", &[31.0, 52.0]),
        call("1, 2, 1, 2", "w: f32[2, 1, 1, 1] @values([1, 10]);", "conv2d(x, w, groups=2)", &[1.0, 2.0, 30.0, 50.0]),
        call("1, 1, 1, 4", "w: f32[1, 1, 1, 2] @values([1, 10]);",
            "convTranspose2d(x, w, strides=[1, 2])", &[1.0, 10.0, 2.0, 20.0, 3.0, 30.0, 5.0, 50.0]),
        call("1, 1, 1, 4", "", "averagePool2d(x, windowDimensions=[1, 2], strides=[1, 2])", &[1.5, 4.0]),
        call("1, 1, 2, 2", "", "l2Pool2d(x, windowDimensions=[2, 1])", &[10_f32.sqrt(), 29_f32.sqrt()]),
        call("1, 1, 4, 1", "", "maxPool2d(x, windowDimensions=[1, 2], layout=\"nhwc\")", &[2.0, 3.0, 5.0]),
        call("1, 1, 2, 2", "", "resample2d(x, mode=\"linear\", sizes=[2, 4])", &[1.0, 1.25, 1.75, 2.0, 3.0, 3.5, 4.5, 5.0]),
        call("2, 2", vectors, "batchNormalization(x, m, v, scale=m, bias=b, axis=0, epsilon=1)", &[10.0, 10.5, 20.0, 21.5]),
        call("1, 1, 2, 2", vectors, "instanceNormalization(x, scale=m, bias=b, epsilon=0, layout=\"nhwc\")", &[9.0, 17.0, 11.0, 23.0]),
        call("2, 2", vectors, "layerNormalization(x, scale=m, bias=b, axes=[0], epsilon=0)", &[9.0, 9.0, 23.0, 23.0]),
    ]
}

#[rustfmt::skip]
fn arrangements() -> Vec<Spelling> {
    let consts = "i: i32[2, 1] @values([1, 0]); at: i32[1, 2] @values([1, 0]); u: f32[2, 1] @values([8, 9]); one: f32[1] @scalar(7);";
    let square = |text, y: &[f32]| call("2, 2", consts, text, y);
    vec![
        square("add(reshape(x, newShape=[4]), one)", &[8.0, 9.0, 10.0, 12.0]),
        call("1, 2, 2", "", "transpose(x, permutation=[1, 0, 2])", &X),
        square("expand(x, newShape=[2, 2, 2])", &[X, X].concat()),
        square("tile(x, repetitions=[1, 2])", &[1.0, 2.0, 1.0, 2.0, 3.0, 5.0, 3.0, 5.0]),
        square("reverse(x, axes=[1])", &[2.0, 1.0, 5.0, 3.0]),
        square("triangular(x, upper=false, diagonal=-1)", &[0.0, 0.0, 3.0, 0.0]),
        square("concat(x, u, x, axis=1)", &[1.0, 2.0, 8.0, 1.0, 2.0, 3.0, 5.0, 9.0, 3.0, 5.0]),
        call("4", "", "slice(x, starts=[1], sizes=[3], strides=[2])", &[2.0, 5.0]),
        call("4", "", "pad(x, beginningPadding=[2], endingPadding=[1], mode=\"reflection\")", &[3.0, 2.0, 1.0, 2.0, 3.0, 5.0, 3.0]),
        square("gather(x, i, axis=1)", &[2.0, 1.0, 5.0, 3.0]),
        square("gatherElements(x, i, axis=1)", &[2.0, 3.0]),
        square("gatherND(x, at)", &[3.0]),
        square("scatterElements(x, i, u, axis=1)", &[1.0, 8.0, 9.0, 5.0]),
        square("scatterND(x, at, one)", &[1.0, 2.0, 7.0, 5.0]),
        case("split", "1, 4", "", "[a, b] = split(x, splits=[1, 3], axis=1); y = sub(b, a);", &[1.0, 2.0, 4.0]),
    ]
}

/// One step each, with one hidden unit.
#[rustfmt::skip]
fn recurrent() -> Vec<Spelling> {
    let lstm_weights = |lead: &str| format!(
        "w: f32[{lead}4, 4] @scalar(0.1); r: f32[{lead}4, 1] @values([0.5, -0.5, 1, -1]);
         h: f32[{lead}1, 1] @scalar(0.5); c: f32[{lead}1, 1] @scalar(2); b: f32[{lead}4] @scalar(-0.25);"
    );
    // With `relu` for the cell's output.
    let [input, output, forget, cell] = [0.5, -0.5, 1.0, -1.0].map(|r: f32| 1.1 + 0.5 * r - 0.5);
    let cell = sigmoid(forget) * 2.0 + sigmoid(input) * cell.tanh();
    let lstm = [cell - sigmoid(output) * cell];
    let options = r#"hiddenSize=1, bias=b, recurrentBias=b, activations=["sigmoid", "tanh", "relu"]"#;
    vec![
        case("gru", "1, 1, 4", &gru_weights("1, "),
            "y = gru(x, w, r, steps=1, hiddenSize=1, bias=b, recurrentBias=b, initialHiddenState=h, resetAfter=true);",
            &gru_state(true, true)),
        case("gruCell", "1, 4", &gru_weights(""),
            "y = gruCell(x, w, r, h, hiddenSize=1, bias=b, recurrentBias=b, resetAfter=true);", &gru_state(true, true)),
        case("lstm", "1, 1, 4", &lstm_weights("1, "),
            &format!("[hidden, cell] = lstm(x, w, r, steps=1, initialHiddenState=h, initialCellState=c, {options}); y = sub(cell, hidden);"),
            &lstm),
        case("lstmCell", "1, 4", &lstm_weights(""),
            &format!("[hidden, cell] = lstmCell(x, w, r, h, c, {options}); y = sub(cell, hidden);"), &lstm),
    ]
}
