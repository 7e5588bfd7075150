//! A graph that is wrong on purpose, for testing that a runtime refuses it.

use webnn_wg::wg;

fn main() {
    let graph = wg! {
        #[expect(shape_mismatch)]
        webnn_graph "mismatch" v1 {
            inputs { a: f32[2, 3]; b: f32[4, 5]; }
            nodes { y = matmul(a, b); }
            outputs { y; }
        }
    };
    let errors = graph.check().expect_err("the build would have failed if the graph were valid");
    println!("{errors}");
}
