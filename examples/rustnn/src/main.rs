//! Runs graphs written with `wg!`, and compares the numbers with ones worked out here.

mod attention;
mod cnn;
mod dialect;
#[cfg(test)]
mod saved;

use std::process::ExitCode;

use webnn_wg::GraphJson;

const TOLERANCE: f32 = 1e-5;

pub struct Case {
    name: &'static str,
    graph: GraphJson,
    inputs: Vec<(&'static str, Vec<f32>)>,
    expected: Vec<f32>,
}

/// Fixed numbers from -1 to 1 with no pattern that could hide a mixed-up axis.
fn numbers<const N: usize>(seed: f32) -> [f32; N] {
    std::array::from_fn(|i| (seed + (i * i) as f32 * 0.37).sin())
}

fn softmax(scores: &[f32]) -> Vec<f32> {
    let sum: f32 = scores.iter().map(|score| score.exp()).sum();
    scores.iter().map(|score| score.exp() / sum).collect()
}

/// The largest difference.
fn compare(case: Case) -> Result<f32, Box<dyn std::error::Error>> {
    let inputs = case.inputs.iter().map(|(name, numbers)| (*name, bytemuck::cast_slice(numbers)));
    let found = wg_on_rustnn::run(case.graph, &Vec::from_iter(inputs))?;
    let differences = Vec::from_iter(found.iter().zip(&case.expected).map(|(a, b)| (a - b).abs()));
    if found.len() != case.expected.len() || !differences.iter().all(|d| *d <= TOLERANCE) {
        return Err(format!("got {found:?}, not {:?}", case.expected).into());
    }
    Ok(differences.into_iter().fold(0.0, f32::max))
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for case in [cnn::case(), attention::case()].into_iter().chain(dialect::cases()) {
        let name = case.name;
        match compare(case) {
            Ok(difference) => println!("ok      {name}: differs by at most {difference:e}"),
            Err(error) => {
                println!("FAILED  {name}: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
