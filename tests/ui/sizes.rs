#![deny(warnings)]

fn main() {
    webnn_wg::wg! {
        webnn_graph "values miss the new token" v2 {
            inputs {
                weights: f32[1, dyn("total", 512)];
                keys: f32[dyn("past", 511), 8];
                values: f32[dyn("past", 511), 8];
                key: f32[1, 8];
            }
            nodes {
                a = matmul(weights, concat([keys, key], axis = 0));
                b = matmul(weights, values);
            }
            outputs { a; b; }
        }
    };
    webnn_wg::wg! {
        webnn_graph "limits" v2 {
            inputs {
                x: f32[dyn("batch", 8), dyn("seq", 16384), 32];
                other: f32[dyn("rows", 4), 32, dyn("seq", 16384)];
                image: f32[dyn("side", 7), 1];
            }
            consts { places: f32[512, 32] @scalar(0); }
            nodes {
                a = slice(places, starts = [0, 0], sizes = [dyn("seq", 16384), 32]);
                b = concat([x, transpose(other, permutation = [0, 2, 1])], axis = 2);
                c = matmul(x, other);
                d = reshape(a, newShape = [dyn("sqe", 16384), 4, 8]);
                [e, f, g, h] = split(image, splits = 4);
                i = squeeze(e);
            }
            outputs { b; c; d; f; g; h; i; }
        }
    };
    webnn_wg::wg! {
        webnn_graph "the root of two" v2 {
            inputs { x: f32[dyn("n", 30000), dyn("n", 30000)]; }
            nodes { y = reshape(x, newShape = [2, dyn("m", 30000), dyn("m", 30000)]); }
            outputs { y; }
        }
    };
}
