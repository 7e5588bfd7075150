#![deny(deprecated)]

webnn_wg::wg_module! {
    mod wrong {
        webnn_graph "wrong" v2 {
            use std::nn;
            inputs { x: f32[1, 4, 10]; count: i32[1] @state(a); }
            fn heads(x) { nn::split_heads(x, 3) }
            nodes {
                a = nn::sofmax(x);
                b = heads(x);
                c = x[.., 4];
                d = quick_gelu(x);
            }
            outputs { a; b; c; d; }
        }
    }

    #[weights = "tiny.safetensors"]
    mod no_bias {
        webnn_graph "no_bias" v2 {
            use std::nn;
            inputs { x: f32[1, 2]; }
            nodes { y = nn::linear(x, "fc", 4, bias = false); }
            outputs { y; }
        }
    }
}

fn main() {}
