//! Causal attention with two heads, written for any length and run at one.

use webnn_wg::wg;

use crate::{Case, numbers, softmax};

const TOKENS: usize = 3;

pub fn case() -> Case {
    let any_length = wg! {
        webnn_graph "attention" v2 {
            inputs { x: f32[dyn("tokens", 16), 8]; qkv: f32[8, 24]; }
            consts { half: f32[] @scalar(0.5); blocked: f32[] @scalar(-1e9); }
            nodes {
                heads = reshape(matmul(x, qkv), newShape = [dyn("tokens", 16), 6, 4]);
                [q, k, v] = split(transpose(heads, permutation = [1, 0, 2]), splits = 3);
                scores = mul(matmul(q, transpose(k, permutation = [0, 2, 1])), half);
                future = triangular(expand(blocked, newShape = [dyn("tokens", 16), dyn("tokens", 16)]), diagonal = 1);
                context: f32[2, _, 4] = matmul(softmax(add(scores, future), axis = 2), v);
                y = add(x, reshape(transpose(context, permutation = [1, 0, 2]), newShape = [dyn("tokens", 16), 8]));
            }
            outputs { y; }
        }
    };
    let fixed =
        any_length.check().and_then(|checked| checked.specialize(&[("tokens", TOKENS as u32)]));

    let (x, qkv) = (numbers::<{ TOKENS * 8 }>(4.0), numbers::<{ 8 * 24 }>(5.0));
    let projected = |token: usize, column: usize| {
        (0..8).map(|i| x[token * 8 + i] * qkv[i * 24 + column]).sum::<f32>()
    };
    let output = |index: usize| {
        let (token, feature) = (index / 8, index % 8);
        let head = feature / 4 * 4..feature / 4 * 4 + 4;
        let score = |other| {
            0.5 * head.clone().map(|i| projected(token, i) * projected(other, 8 + i)).sum::<f32>()
        };
        let weights = softmax(&Vec::from_iter((0..=token).map(score)));
        x[index]
            + (0..=token).map(|other| weights[other] * projected(other, 16 + feature)).sum::<f32>()
    };
    Case {
        name: "an attention block",
        graph: fixed.expect("3 is within the bound").into_graph(),
        inputs: vec![("x", x.into()), ("qkv", qkv.into())],
        expected: (0..TOKENS * 8).map(output).collect(),
    }
}
