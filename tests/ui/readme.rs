fn main() {
    let graph = webnn_wg::wg! {
        webnn_graph "dense" v1 {
            inputs { x: f32[1, 4]; }
            consts { w: f32[5, 2]; }
            nodes { y = matmul(x, w); }
            outputs { y; }
        }
    };
    // The failed macro is still a graph, so this line has no error.
    println!("{}", graph.nodes.len());
}
