#![deny(warnings)]

fn main() {
    webnn_wg::wg! {
        webnn_graph "warnings" v1 {
            inputs { x: f32[dyn("n", 8), 4]; spare: f32[]; }
            nodes {
                [a, b] = split(x, axis = 1);
                y = reshape(a, newShape = [dyn("n", 16), 2]);
                dead = relu(neg(b));
            }
            outputs { y; x; }
        }
    };
    webnn_wg::wg! {
        webnn_graph "values" v1 {
            inputs { x: f16[4, 8]; }
            consts { i: i32[3] @values([0, 2, 4]); }
            nodes { y = layerNormalization(gather(x, i), epsilon = 1e-12); }
            outputs { y; }
        }
    };
    webnn_wg::wg! {
        #[target = "portable"]
        webnn_graph "surprises" v1 {
            inputs { x: f32[4]; }
            nodes {
                let [half, half] = split(x, splits = 2);
                y = greater(half, 0);
            }
            outputs { y; }
        }
    };
}
