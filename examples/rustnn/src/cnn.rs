//! A convolution, a pool and a dense layer.

use crate::{Case, numbers, softmax};

webnn_wg::wg_module! {
    mod net {
        webnn_graph "cnn" v1 {
            inputs { image: f32[1, 2, 6, 6]; filter: f32[3, 2, 3, 3]; dense: f32[4, 12]; }
            consts { bias: f32[3] @values([0.5, -0.25, 0]); }
            nodes {
                features = relu(conv2d(image, filter, bias = bias));
                pooled: f32[1, 3, 2, 2] = maxPool2d(features, windowDimensions = [2, 2], strides = [2, 2]);
                logits = gemm(reshape(pooled, newShape = [1, 12]), dense, bTranspose = true, alpha = 0.1);
                probs = softmax(logits, axis = 1);
            }
            outputs { probs; }
        }
    }
}

pub fn case() -> Case {
    use net::inputs::{dense, filter, image};
    let pixels: [image::Elem; image::LEN] = numbers(1.0);
    let taps: [filter::Elem; filter::LEN] = numbers(2.0);
    let weights: [dense::Elem; dense::LEN] = numbers(3.0);

    let feature = |channel: usize, row: usize, column: usize| {
        let products = (0..18).map(|tap| {
            let (from, down, across) = (tap / 9, tap / 3 % 3, tap % 3);
            taps[channel * 18 + tap] * pixels[from * 36 + (row + down) * 6 + column + across]
        });
        (products.sum::<f32>() + [0.5, -0.25, 0.0][channel]).max(0.0)
    };
    let pooled = Vec::from_iter((0..12).map(|i| {
        let corner = |c: usize| feature(i / 4, i / 2 % 2 * 2 + c / 2, i % 2 * 2 + c % 2);
        (0..4).map(corner).fold(f32::MIN, f32::max)
    }));
    let logit = |row: &[f32]| 0.1 * row.iter().zip(&pooled).map(|(w, x)| w * x).sum::<f32>();
    Case {
        name: "a small CNN",
        graph: net::graph(),
        inputs: vec![
            (image::NAME, pixels.into()),
            (filter::NAME, taps.into()),
            (dense::NAME, weights.into()),
        ],
        expected: softmax(&Vec::from_iter(weights.chunks(12).map(logit))),
    }
}
