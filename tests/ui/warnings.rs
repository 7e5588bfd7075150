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
}
