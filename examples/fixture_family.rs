//! One fixture for each operator and data type. A pair that WebNN refuses, such as `sigmoid` on
//! `i32`, does not compile.

use webnn_wg::{GraphJson, wg};

macro_rules! fixtures {
    ($($op:ident: $($dtype:ident)+;)*) => {
        [$($(wg! {
            webnn_graph "unary" v1 {
                inputs { x: $dtype[2, 3]; }
                nodes { y: $dtype[2, 3] = $op(x); }
                outputs { y; }
            }
        },)+)*]
    };
}

fn main() {
    let family: [GraphJson; 9] = fixtures! {
        relu: f32 f16 i32;
        neg: f32 f16 i8 i64;
        sigmoid: f32 f16;
    };
    for graph in family {
        println!("{} on {}", graph.nodes[0].op, graph.inputs["x"].data_type);
    }
}
