fn main() {
    let graph = webnn_wg::wg! {
        webnn_graph "mlp" v2 {
            params { WIDTH = 4; }
            inputs { x: f32[1, WIDTH]; }
            fn dense(x, out) {
                const w: f32[out, x.shape[-1]] @scalar(0.5);
                relu(matmul(x, w))
            }
            nodes {
                let h = x;
                for i in 0..3 { h = h + dense(h, WIDTH); }
                y = softmax(dense(h, 2), axis = 1);
            }
            outputs { y; }
        }
    };
    // The failed macro is still a graph, so this line has no error.
    println!("{}", graph.nodes.len());
}
