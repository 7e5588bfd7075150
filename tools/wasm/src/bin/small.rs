//! Constructs one small graph. The size of this module is what `wg!` adds to a page.

use std::process::ExitCode;

fn main() -> ExitCode {
    let graph = webnn_wg::wg! {
        webnn_graph "dense" v1 {
            inputs { x: f32[1, 4]; }
            consts { w: f32[4, 2] @weights("fc.weight"); }
            nodes { h = matmul(x, w); y = softmax(h, axis = 1); }
            outputs { y; }
        }
    };
    ExitCode::from(u8::from(graph.nodes[1].op != "softmax"))
}
