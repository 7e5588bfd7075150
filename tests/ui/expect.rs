use webnn_wg::{include_wg, wg};

fn main() {
    include_wg!("tiny.webnn", expect(shape_mismatch));
    include_wg!("tiny.webnn", expect(shape_mismach));
    include_wg!("tiny.webnn", expect(unused));
    include_wg!("tiny.webnn", expect());
    include_wg!("tiny.webnn", expect(missing_weight), weights = "tiny.safetensors", embed);
    wg! {
        #[expect(invalid_option)]
        webnn_graph "g" v1 { inputs { x: f32[2]; } nodes { y = sofmax(x, axis = 1); } outputs { y; } }
    };
    // A warning shows beside an error.
    wg! {
        webnn_graph "g" v1 {
            inputs { x: f32[2]; }
            nodes { [a, b] = split(x); y = softmax(a, axis = 3); }
            outputs { y; b; }
        }
    };
}
