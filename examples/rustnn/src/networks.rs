//! Two small networks with their tests. NumPy worked out the expected numbers, in f64.

webnn_wg::wg_module! {
    #[runner(wg_rustnn::run)]
    #[target = "rustnn-0.6"]
    pub mod cnn {
        webnn_graph "cnn" v1 {
            use "src/numbers.webnn";
            inputs { image: f32[1, 2, 6, 6]; }
            consts {
                filter: f32[3, 2, 3, 3] @values(numbers(54, 2));
                bias: f32[3] @values([0.5, -0.25, 0]);
                dense: f32[4, 12] @values(numbers(48, 3));
            }
            nodes {
                features = relu(conv2d(image, filter, bias = bias));
                pooled = maxPool2d(features, windowDimensions = [2, 2], strides = [2, 2]);
                logits = gemm(reshape(pooled, newShape = [1, 12]), dense, bTranspose = true);
                probs = softmax(0.1 * logits, axis = 1);
            }
            outputs { probs; }

            test "a small CNN" @atol(1e-5) {
                inputs { image = numbers(72, 1); }
                outputs { probs = [0.336160, 0.093027, 0.405881, 0.164933]; }
            }
        }
    }

    /// Causal attention with two heads, written for any length and run at one.
    #[runner(wg_rustnn::run)]
    pub mod attention {
        webnn_graph "attention" v2 {
            use "src/numbers.webnn";
            params { N = dyn("tokens", 16); }
            inputs { x: f32[N, 8]; }
            consts { qkv: f32[8, 24] @values(numbers(192, 5)); blocked: f32[] @scalar(-1e9); }
            nodes {
                heads = reshape(matmul(x, qkv), newShape = [N, 6, 4]);
                [q, k, v] = split(transpose(heads, permutation = [1, 0, 2]), splits = 3);
                scores = matmul(q, transpose(k, permutation = [0, 2, 1])) / sqrt(4);
                future = triangular(expand(blocked, newShape = [N, N]), diagonal = 1);
                context: f32[2, N, 4] = matmul(softmax(scores + future, axis = 2), v);
                y = x + reshape(transpose(context, permutation = [1, 0, 2]), newShape = [N, 8]);
            }
            outputs { y; }

            test "an attention block" @atol(1e-5) {
                inputs { x: f32[3, 8] = numbers(24, 4); }
                outputs {
                    y = [
                        [-2.17554, 1.50579, -1.55325, 0.48308, 0.42059, 1.07596, -1.11534, 1.91982],
                        [
                            -0.84494, 2.97830, -0.98625, -1.37997, 0.47012, -1.19424, 0.54900,
                            -0.28440
                        ],
                        [0.97834, -0.65546, 0.34454, -1.01838, 1.66729, -0.33632, 0.58657, 0.85284],
                    ];
                }
            }
        }
    }
}
