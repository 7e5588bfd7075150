//! Builds a graph inline and prints its JSON.

use webnn_wg::wg;

fn main() -> serde_json::Result<()> {
    let graph = wg! {
        webnn_graph "classifier" v1 {
            inputs { x: f32[1, 2048]; }
            consts { w: f32[2048, 10] @weights("fc.weight"); b: f32[10] @scalar(0); }
            nodes {
                logits: f32[1, 10] = add(matmul(x, w), b);
                y = softmax(logits, axis = 1);
            }
            outputs { probs = y; }
        }
    };
    println!("{}", serde_json::to_string_pretty(&graph)?);
    Ok(())
}
