//! A graph that is wrong on purpose, for testing that a runtime refuses it.

use webnn_wg::wg;

fn main() {
    let graph = wg! {
        #[unchecked]
        webnn_graph "mismatch" v1 {
            inputs { a: f32[2, 3]; b: f32[4, 5]; }
            nodes { y = matmul(a, b); }
            outputs { y; }
        }
    };
    // Holding the fixture to one code keeps it wrong in the way that it is meant to be.
    let errors = graph.check().expect_err("the inner sizes differ");
    assert!(errors.errors().map(|error| error.code()).eq(["shape_mismatch"]));
    println!("{errors}");
}
