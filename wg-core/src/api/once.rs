//! Runs a `GraphJson` on any engine.

use wg_runtime::{Engine, Error, ErrorKind, Weights};

use super::reference::whole_plan;
use crate::model::{GraphJson, Tensor, Tensors};

/// Builds a graph on an engine, runs it once, and gives every output. Dynamic sizes take their
/// values from `inputs`. Under `block_on`, it is a `runner` for tests.
///
/// # Errors
///
/// Those of [`reference::run`](crate::reference::run), and the engine's own.
pub async fn once(
    engine: &impl Engine,
    graph: &GraphJson,
    inputs: &Tensors,
) -> Result<Tensors, Error> {
    let plan = whole_plan(graph, inputs)?;
    let given = Vec::from_iter(plan.inputs().map(|input| &inputs[input.name()]));
    let wanted =
        plan.outputs().map(|(name, it)| (name.to_owned(), it.data_type(), it.shape().to_vec()));
    let wanted = Vec::from_iter(wanted);
    let mut built = engine.build(plan, &Weights::none()).await?;

    let (mut sources, mut results) = (Vec::new(), Vec::new());
    for input in given {
        let mut tensor = engine.create_tensor(input.data_type(), input.shape()).await?;
        engine.write_tensor(&mut tensor, input.bytes()).await?;
        sources.push(tensor);
    }
    for (_, data_type, shape) in &wanted {
        results.push(engine.create_tensor(*data_type, shape).await?);
    }
    engine
        .dispatch(&mut built, &Vec::from_iter(&sources), &mut Vec::from_iter(&mut results))
        .await?;

    let mut outputs = Tensors::new();
    for ((name, data_type, shape), result) in wanted.into_iter().zip(&results) {
        let output = Tensor::from_bytes(data_type, &shape, engine.read_tensor(result).await?);
        let misfit =
            |why| Error::new(ErrorKind::Other, format!("the engine gave a wrong tensor: {why}"));
        outputs.insert(name, output.map_err(misfit)?);
    }
    Ok(outputs)
}
