//! Builds a graph inline, prints its JSON, and computes it.

use webnn_wg::{Tensor, reference, wg};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let graph = wg! {
        webnn_graph "classifier" v1 {
            inputs { x: f32[1, 3]; }
            consts { w: f32[3, 2] @values([[1, 0], [0, 1], [1, -1]]); }
            nodes {
                logits: f32[1, 2] = matmul(x, w) + 0.5;
                y = softmax(logits, axis = 1);
            }
            outputs { probs = y; }

            // The compiler computes this, and warns if the numbers are wrong.
            test "undecided" { inputs { x = 0; } outputs { probs = [0.5, 0.5]; } }
        }
    };
    println!("{}", serde_json::to_string_pretty(&graph)?);

    let x = Tensor::new(&[1, 3], &[1.0_f32, 2.0, 3.0])?;
    let outputs = reference::run(&graph, &[("x".into(), x)].into())?;
    println!("probs = {:.4?}", outputs["probs"].to_f64());
    Ok(())
}
