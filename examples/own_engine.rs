//! A small engine of your own, held to fixtures. `cargo test --example own_engine` runs them.

use pollster::block_on;
use webnn_wg::run::{Call, Engine, Error, ErrorKind, Plan, Weights, once};
use webnn_wg::{DataType, GraphJson, Tensors, wg_module};

wg_module! {
    #[model]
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
#[derive(Clone)]
struct Tiny;

fn lacks(what: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("this engine has no {what}"))
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|four| f32::from_le_bytes(*four)).collect()
}

impl Engine for Tiny {
    /// The plan, and the elements of its constants.
    type Graph = (Plan, Vec<Vec<f32>>);
    type Tensor = Vec<f32>;

    async fn build(&self, plan: Plan, weights: &Weights) -> Result<Self::Graph, Error> {
        let constants = plan.constants().map(|it| Ok(floats(&weights.bytes(&plan, it)?)));
        let constants = constants.collect::<Result<_, Error>>()?;
        Ok((plan, constants))
    }

    async fn create_tensor(&self, data_type: DataType, shape: &[usize]) -> Result<Vec<f32>, Error> {
        match data_type {
            DataType::Float32 => Ok(vec![0.0; shape.iter().product()]),
            other => Err(lacks(other)),
        }
    }

    async fn write_tensor(&self, tensor: &mut Vec<f32>, bytes: &[u8]) -> Result<(), Error> {
        *tensor = floats(bytes);
        Ok(())
    }

    async fn read_tensor(&self, tensor: &Vec<f32>) -> Result<Vec<u8>, Error> {
        Ok(tensor.iter().flat_map(|number| number.to_le_bytes()).collect())
    }

    async fn dispatch(
        &self,
        (plan, constants): &mut Self::Graph,
        inputs: &[&Vec<f32>],
        outputs: &mut [&mut Vec<f32>],
    ) -> Result<(), Error> {
        // In the order that `Value::index` counts.
        let mut values = Vec::from_iter(inputs.iter().copied().chain(&*constants).cloned());
        for call in plan.calls() {
            values.push(compute(call, &values)?);
        }
        for (output, (_, value)) in outputs.iter_mut().zip(plan.outputs()) {
            output.clone_from(&values[value.index()]);
        }
        Ok(())
    }
}

fn compute(call: Call, values: &[Vec<f32>]) -> Result<Vec<f32>, Error> {
    let operands = Vec::from_iter(call.operands().map(|(_, it)| (it.shape(), &values[it.index()])));
    Ok(match (call.operator(), &operands[..]) {
        ("relu", [(_, x)]) => x.iter().map(|x| x.max(0.0)).collect(),
        ("sigmoid", [(_, x)]) => x.iter().map(|x| 1.0 / (1.0 + (-x).exp())).collect(),
        ("matmul", &[(&[rows, inner], a), (&[_, columns], b)]) => {
            let product = |at, k| a[at / columns * inner + k] * b[k * columns + at % columns];
            (0..rows * columns).map(|at: usize| (0..inner).map(|k| product(at, k)).sum()).collect()
        }
        (other, _) => return Err(lacks(format_args!("such {other}"))),
    })
}

fn run(graph: &GraphJson, inputs: &Tensors) -> Result<Tensors, Error> {
    block_on(once(&Tiny, graph, inputs))
}

/// The same cases, run from code; and the graph as a typed model.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    for case in layer::cases() {
        case.verify(&run(case.graph(), case.inputs())?)?;
        println!("ok: {}", case.name());
    }
    let mut model =
        block_on(layer::Model::build(&Tiny, &Weights::none(), layer::Sizes { rows: 1 }))?;
    let outputs = block_on(model.run(layer::Inputs { x: &[1.0, -2.0], w: &[0.0, 1.0, 1.0, 0.0] }))?;
    println!("y = {:?}", outputs.y);
    Ok(())
}
