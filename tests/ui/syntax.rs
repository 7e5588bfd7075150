use webnn_wg::wg;

fn main() {
    wg! {
        webnn_graph "slips" v3 {
            inputs { x: f32[2, 4]; wide: float32[2]; huge: f32[4294967296]; }
            constants { k: f32[]; }
            nodes {
                a = relu(x)
                b = a ^ x;
                c = softmax(a axis = 1);
                d = softmax(a, 1);
                e = matmul(a, 2.0);
                f = elu(a, alpha = 1.0f32);
                g = softmax(a, axis = 0, axis = 1);
                h = elu(a, alpha = 1 .5);
                my-name = relu(a);
            }
            outputs { a; }
        }
    };
    wg! {
        webnn_graph "comment" v1 {
            # not here
        }
    };
    wg!(< webnn_graph "angle" v1 {});
    wg!();
}
