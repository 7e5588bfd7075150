use webnn_wg::wg;

fn main() {
    wg! {
        webnn_graph "names" v2 {
            inputs {
                /enc/mask.0: f32[dyn("n", 8)];
                other: f32[dyn("n", 4)];
                empty: f32[2, 0];
            }
            consts {
                short: f32[4] @bytes([1]);
                byte: u8[] @scalar(300);
                vast: f32[100000000] @scalar(inf);
            }
            nodes {
                a = relu(/enc/maks.0);
                b = relu(later);
                later = neg(a);
                later = abs(a);
            }
            outputs { latre; }
        }
    };
    wg! { webnn_graph "silent" v1 { inputs { x: f32[2]; } } };
}
