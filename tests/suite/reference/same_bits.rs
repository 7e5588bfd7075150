//! Pins the bits that the reference computes. `tools/wasm` runs this optimized, and on wasm32.

use webnn_wg::{Tensor, check, reference};

/// Each function that is not plain arithmetic, and each long sum, in both float types.
const INEXACT: &str = r#"webnn_graph "inexact" v2 {
    inputs { x: f32[16, 16]; }
    fn each(v) {
        let image = reshape(v, newShape = [1, 4, 8, 8]);
        [
            exp(v), log(v), sin(v * 1000), cos(v), tan(v), tanh(v), erf(v), sqrt(v), pow(abs(v), v),
            gelu(v), elu(v), sigmoid(v), softplus(v), softmax(v, axis = 1), matmul(v, v),
            reduceLogSumExp(v), reduceL2(v), reduceMean(v), layerNormalization(v), l2Pool2d(image),
            conv2d(image, image), resample2d(image, mode = "linear", sizes = [11, 5]),
        ]
    }
    nodes {
        let all = [..each(x), ..each(cast(x, to = f16))];
        for i in 0..len(all) { "y{i}" = all[i]; }
    }
    outputs { for i in 0..44 { "y{i}"; } }
}"#;

/// FNV-1a, since the standard hasher may change with Rust.
fn digest(bytes: impl Iterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.fold(0xcbf2_9ce4_8422_2325, step)
}

#[cfg_attr(test, test)]
pub fn the_bits_are_the_same_everywhere() {
    let ramp = Vec::from_iter((0..256).map(|i| (i * 37 % 256 - 100) as f32 / 31.0));
    let inputs = [("x".into(), Tensor::new(&[16, 16], &ramp).unwrap())].into();
    let mut results = vec![reference::run(check(INEXACT).unwrap().graph(), &inputs).unwrap()];
    // The first hundred, so that a new case changes nothing.
    for line in include_str!("../../cases/numbers.jsonl").lines().take(100) {
        let recorded: serde_json::Value = serde_json::from_str(line).unwrap();
        for case in check(recorded["source"].as_str().unwrap()).unwrap().cases() {
            results.push(reference::run(case.graph(), case.inputs()).unwrap());
        }
    }
    let tensors = results.into_iter().flat_map(|outputs| outputs.into_values());
    assert_eq!(digest(tensors.flat_map(Tensor::into_bytes)), 11547831221832233116);
}
