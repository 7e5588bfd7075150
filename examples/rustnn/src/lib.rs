//! Runs a `GraphJson` on rustnn with ONNX Runtime.

use std::error::Error;

use rustnn::mlcontext::{
    MLContext, MLContextOptions, MLNamedTensors, MLPowerPreference, MLTensorDescriptor,
};
use rustnn::operator_enums::MLOperandDataType;
use webnn_wg::{DataType, GraphJson};

/// Runs a graph with static sizes and one `f32` output. Each input is given as its bytes.
pub fn run(graph: GraphJson, inputs: &[(&str, &[u8])]) -> Result<Vec<f32>, Box<dyn Error>> {
    let checked = graph.check()?;
    let describe = |name: &str| -> Result<_, Box<dyn Error>> {
        let ty = checked.type_of(name).ok_or(format!("the graph has no `{name}`"))?;
        let data_type = match ty.data_type() {
            DataType::Float32 => MLOperandDataType::Float32,
            DataType::Int64 => MLOperandDataType::Int64,
            other => return Err(format!("this example does not pass {other}").into()),
        };
        let shape = ty.static_shape().ok_or("specialize the graph first")?;
        Ok(MLTensorDescriptor::new(data_type, shape.into_iter().map(u64::from).collect()))
    };
    let output_name = graph.outputs.keys().next().ok_or("the graph has no output")?.clone();

    let mut context = MLContext::create(&MLContextOptions::new(MLPowerPreference::Default, false))?;
    // `into` is the conversion that the feature `webnn-graph-04` adds.
    let mut built =
        context.rustnn_build_graph(rustnn::webnn_json::from_graph_json(&graph.into())?)?;
    let mut tensors = Vec::new();
    for (name, bytes) in inputs {
        let tensor = context.create_tensor(&describe(name)?.to_writable())?;
        context.write_tensor(&tensor, bytes)?;
        tensors.push((*name, tensor));
    }
    let output = context.create_tensor(&describe(&output_name)?.to_readable())?;
    let bound: MLNamedTensors = tensors.iter().map(|(name, tensor)| (*name, tensor)).collect();
    context.dispatch(&mut built, &bound, &[(output_name.as_str(), &output)].into())?;

    let mut numbers = vec![0.0; output.rustnn_required_bytes() / size_of::<f32>()];
    context.read_tensor(&output, &mut numbers)?;
    Ok(numbers)
}
