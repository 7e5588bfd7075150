//! A small engine of your own, held to fixtures. `cargo test --example own_engine` runs them.

use std::error::Error;

use webnn_wg::{GraphJson, Tensor, Tensors, wg_module};

wg_module! {
    #[runner(run)]
    mod layer {
        webnn_graph "layer" v2 {
            params { WIDTH = 2; }
            inputs { x: f32[dyn("rows", 8), WIDTH]; w: f32[WIDTH, 2]; }
            nodes { product = matmul(x, w); y = relu(product); p = sigmoid(product); }
            outputs { y; p; }

            test "swaps columns" {
                inputs { x = [[1, -2], [3, 4]]; w = [[0, 1], [1, 0]]; }
                outputs { y = [[0, 1], [4, 3]]; }
            }
            for width in [1, 7] {
                test "sums {width}" @ulp(4) {
                    params { WIDTH = width; }
                    inputs { x: f32[3, width] = 0.5; w = 1; }
                    outputs { y = width / 2.0; p = 1 / (1 + exp(-0.5 * width)); }
                }
            }
            test "no columns" @error(invalid_shape) { params { WIDTH = 0; } }
        }
    }
}

/// Runs three operators on `f32` matrices.
fn run(graph: &GraphJson, inputs: &Tensors) -> Result<Tensors, Box<dyn Error>> {
    let mut values = inputs.clone();
    for node in &graph.nodes {
        let operands = Vec::from_iter(node.inputs.iter().map(|name| &values[name]));
        let result = match (node.op.as_str(), &operands[..]) {
            ("relu", [x]) => each(x, |x| x.max(0.0))?,
            ("sigmoid", [x]) => each(x, |x| 1.0 / (1.0 + (-x).exp()))?,
            ("matmul", [a, b]) => matmul(a, b)?,
            (other, _) => return Err(format!("this engine has no {other}").into()),
        };
        values.insert(node.id.clone(), result);
    }
    Ok(graph.outputs.iter().map(|(name, value)| (name.clone(), values[value].clone())).collect())
}

fn each(x: &Tensor, change: fn(f32) -> f32) -> Result<Tensor, Box<dyn Error>> {
    let changed = Vec::from_iter(x.to_f64().into_iter().map(|number| change(number as f32)));
    Ok(Tensor::new(x.shape(), &changed)?)
}

fn matmul(a: &Tensor, b: &Tensor) -> Result<Tensor, Box<dyn Error>> {
    let (&[rows, inner], &[_, columns]) = (a.shape(), b.shape()) else {
        return Err("this engine multiplies only matrices".into());
    };
    let (a, b) = (a.to_f64(), b.to_f64());
    let element = |at: usize| {
        let products =
            (0..inner).map(|k| a[at / columns * inner + k] * b[k * columns + at % columns]);
        products.sum::<f64>() as f32
    };
    Ok(Tensor::new(&[rows, columns], &Vec::from_iter((0..rows * columns).map(element)))?)
}

/// The same cases, run from code.
fn main() -> Result<(), Box<dyn Error>> {
    for case in layer::cases() {
        case.verify(&run(case.graph(), case.inputs())?)?;
        println!("ok: {}", case.name());
    }
    Ok(())
}
