use webnn_wg::{include_wg, wg};

fn main() {
    wg!(include_str!("tiny.webnn"));
    include_wg!(concat!(env!("UNSET_FOLDER", "run it through make"), "/tiny.webnn"));
    include_wg!(concat!(FOLDER, "/tiny.webnn"));
    include_wg!("tiny.webnn", weights = format!("tiny.{}", "safetensors"));
    include_wg!("one_id.json");
    wg! {
        #[weights = concat!("padded", ".safetensors")]
        webnn_graph "g" v1 { consts { w: u8[2]; } nodes { y = identity(w); } outputs { y; } }
    };
}
