webnn_wg::wg_module! {
    mod colliding {
        webnn_graph "colliding" v1 {
            inputs { a.b: f32[2]; a_b: f32[2]; }
            nodes { y = add(a.b, a_b); }
            outputs { y; }
        }
    }
    mod broken {
        webnn_graph "broken" v1 { inputs { x: f32[2]; } nodes { y = rleu(x); } outputs { y; } }
    }
    mod tiny = "tiny.webnn";
}

fn main() {
    // No error follows from the module that failed.
    let _: [broken::inputs::x::Elem; broken::inputs::x::LEN] = [0.0; 2];
    let _ = broken::graph().nodes;

    let _: [tiny::inputs::x::Elem; tiny::inputs::x::LEN] = [0.0; 3];
}
