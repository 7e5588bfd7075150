use webnn_wg::{include_wg, wg};

fn main() {
    include_wg!("tiny.webnn", uncheked);
    include_wg!("tiny.webnn", allow(unknwon_op));
    include_wg!("tiny.webnn", embed);
    include_wg!("tiny.webnn", weights);
    include_wg!("tiny.webnn", unchecked, weights = "tiny.safetensors");
    include_wg!("tiny.webnn", weights = "pointer.safetensors");
    wg! {
        #[weights = "tiny.safetensors"]
        webnn_graph "weights" v1 {
            consts { w: f32[2, 4] @weights("fc.weight"); b: f32[4] @weights("fc.bais"); }
            nodes { y = add(w, b); }
            outputs { y; }
        }
    };
}
