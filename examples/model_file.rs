//! A model file whose weights are checked and embedded at build time, with buffers of its types.

use webnn_wg::{ConstInit, wg_module};

wg_module! {
    mod tiny = "examples/models/tiny.webnn", weights = "examples/models/tiny.safetensors", embed;
}

fn main() {
    use tiny::inputs::x;

    // With a fifth number, or with integers, this line would not compile.
    let input: [x::Elem; x::LEN] = [1.0, 2.0, 3.0, 4.0];
    println!("{} = {input:?} gives the shape {:?}", x::NAME, tiny::outputs::probs::SHAPE);
    for (name, constant) in tiny::graph().consts {
        if let ConstInit::InlineBytes { bytes } = constant.init {
            println!("{name}: {} bytes embedded", bytes.len());
        }
    }
}
