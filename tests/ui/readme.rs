fn main() {
    let graph = webnn_wg::wg! {
        webnn_graph "layer" v2 {
            inputs { x: f32[1, 4]; }
            consts { w: f32[2, 4] @scalar(0.5); }
            nodes { y = relu(matmul(x, w)) + 1; }
            outputs { y; }
            test "ones" { inputs { x = 1; } outputs { y = [3, 3]; } }
        }
    };
    // The failed macro is still a graph, so this line has no error.
    println!("{}", graph.nodes.len());
}
