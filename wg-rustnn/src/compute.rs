//! The calls into rustnn that run a graph once, and those that the engine shares.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use rustnn::mlcontext::{
    Backend, MLContext, MLContextOptions, MLGraph, MLNamedTensors, MLPowerPreference, MLTensor,
    MLTensorDescriptor,
};
use rustnn::operator_enums::MLOperandDataType;
use webnn_wg::{DataType, GraphJson, Tensor, Tensors};

use crate::error::Cause;
use crate::prepare::Prepared;

/// Loads ONNX Runtime from where rustnn would. Left to itself, rustnn panics if that fails.
pub(crate) fn load_library() -> Result<(), Cause> {
    // Once only: after one failure, `ort` takes the library for loaded.
    static LOADED: LazyLock<Result<(), String>> = LazyLock::new(|| {
        let chosen = std::env::var_os("ORT_DYLIB_PATH").filter(|path| !path.is_empty());
        let path = chosen.unwrap_or_else(|| format!("{DLL_PREFIX}onnxruntime{DLL_SUFFIX}").into());
        ort::init_from(path).map(drop).map_err(|error| error.to_string())
    });
    LOADED.clone().map_err(Cause::NoLibrary)
}

pub(crate) type Outcome<T> = Result<T, Box<dyn Error>>;

/// Makes a cause of rustnn's error, or of its panic.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Outcome<T>) -> Result<T, Cause> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|it| Cause::panic(it.as_ref()))?;
    outcome.map_err(|refusal| Cause::Refusal(refusal.to_string()))
}

pub(crate) fn context() -> Outcome<MLContext<'static>> {
    // Another crate may turn on a backend that rustnn would prefer, such as Core ML.
    let options = MLContextOptions::new(MLPowerPreference::Default, false);
    Ok(MLContext::create(&options.with_rustnn_backend_hint(Backend::Onnx))?)
}

pub(crate) fn build(
    context: &mut MLContext<'static>,
    graph: GraphJson,
) -> Outcome<MLGraph<'static>> {
    Ok(context.rustnn_build_graph(rustnn::webnn_json::from_graph_json_owned(graph.into())?)?)
}

pub(crate) fn once(prepared: Prepared, inputs: &Tensors) -> Outcome<Tensors> {
    let mut context = context()?;
    let mut built = build(&mut context, prepared.graph)?;

    let mut sources = Vec::new();
    for (name, input) in inputs {
        let descriptor = descriptor(input.data_type(), input.shape());
        let tensor = context.create_tensor(&descriptor.to_writable())?;
        context.write_tensor(&tensor, input.bytes())?;
        sources.push((name.as_str(), tensor));
    }
    let mut results = Vec::new();
    for (name, (data_type, shape)) in &prepared.outputs {
        let tensor = context.create_tensor(&descriptor(*data_type, shape).to_readable())?;
        results.push((name.as_str(), tensor));
    }
    context.dispatch(&mut built, &bindings(&sources), &bindings(&results))?;

    let mut outputs = Tensors::new();
    for ((name, tensor), (data_type, shape)) in results.iter().zip(prepared.outputs.values()) {
        let mut bytes = vec![0_u8; tensor.rustnn_required_bytes()];
        context.read_tensor(tensor, &mut bytes)?;
        outputs.insert((*name).to_owned(), Tensor::from_bytes(*data_type, shape, bytes)?);
    }
    Ok(outputs)
}

fn bindings<'a>(tensors: &'a [(&str, MLTensor)]) -> MLNamedTensors<'a> {
    tensors.iter().map(|(name, tensor)| (*name, tensor)).collect()
}

pub(crate) fn descriptor(data_type: DataType, shape: &[usize]) -> MLTensorDescriptor {
    let data_type = match data_type {
        DataType::Float32 => MLOperandDataType::Float32,
        DataType::Float16 => MLOperandDataType::Float16,
        DataType::Int4 => MLOperandDataType::Int4,
        DataType::Uint4 => MLOperandDataType::Uint4,
        DataType::Int32 => MLOperandDataType::Int32,
        DataType::Uint32 => MLOperandDataType::Uint32,
        DataType::Int64 => MLOperandDataType::Int64,
        DataType::Uint64 => MLOperandDataType::Uint64,
        DataType::Int8 => MLOperandDataType::Int8,
        DataType::Uint8 => MLOperandDataType::Uint8,
    };
    MLTensorDescriptor::new(data_type, shape.iter().map(|&size| size as u64).collect())
}
