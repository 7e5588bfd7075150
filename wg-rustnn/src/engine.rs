//! rustnn as an engine for typed models.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustnn::mlcontext::{MLContext, MLGraph, MLNamedTensors, MLTensor};
use webnn_wg::DataType;
use webnn_wg::run::{self, Error, ErrorKind, Plan, Weights};

use crate::compute::{self, guarded};
use crate::error::Cause;
use crate::from_plan;

/// rustnn with ONNX Runtime, on the CPU. It rewrites each graph as the target `rustnn-0.6` does.
#[derive(Clone)]
pub struct Engine(Arc<Mutex<Device>>);

struct Device {
    context: MLContext<'static>,
    /// rustnn never frees a tensor, so one that is dropped is shrunk, and used again.
    spare: Vec<MLTensor>,
}

pub struct Graph {
    built: MLGraph<'static>,
    inputs: Vec<String>,
    outputs: Vec<String>,
}

pub struct Tensor {
    held: MLTensor,
    engine: Engine,
}

fn failure(kind: ErrorKind) -> impl Fn(Cause) -> Error {
    move |cause| Error::new(kind, crate::Error::from(cause).to_string())
}

impl Engine {
    /// Loads ONNX Runtime from `ORT_DYLIB_PATH`, or else from the system's folders.
    ///
    /// # Errors
    ///
    /// `Unavailable`, if it is not there.
    pub async fn new() -> Result<Self, Error> {
        let context = compute::load_library().and_then(|()| guarded(compute::context));
        let device = Device {
            context: context.map_err(failure(ErrorKind::Unavailable))?,
            spare: Vec::new(),
        };
        Ok(Self(Arc::new(Mutex::new(device))))
    }

    fn device(&self) -> MutexGuard<'_, Device> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// rustnn would take another context's tensor for its own of that number.
    fn own<'t>(&self, tensor: &'t Tensor) -> Result<&'t MLTensor, Error> {
        match Arc::ptr_eq(&self.0, &tensor.engine.0) {
            true => Ok(&tensor.held),
            false => Err(Error::new(ErrorKind::Input, "this state or tensor is another engine's")),
        }
    }

    fn bind<'t>(
        &self,
        names: &'t [String],
        tensors: impl Iterator<Item = &'t Tensor>,
    ) -> Result<MLNamedTensors<'t>, Error> {
        names
            .iter()
            .zip(tensors)
            .map(|(name, tensor)| Ok((name.as_str(), self.own(tensor)?)))
            .collect()
    }
}

impl run::Engine for Engine {
    type Graph = Graph;
    type Tensor = Tensor;

    async fn build(&self, plan: Plan, weights: &Weights) -> Result<Graph, Error> {
        let graph = from_plan::graph(&plan, weights)?;
        let built = guarded(|| compute::build(&mut self.device().context, graph));
        Ok(Graph {
            built: built.map_err(failure(ErrorKind::Unsupported))?,
            inputs: plan.inputs().map(from_plan::name).collect(),
            outputs: plan.outputs().map(|(_, value)| from_plan::name(value)).collect(),
        })
    }

    async fn create_tensor(&self, data_type: DataType, shape: &[usize]) -> Result<Tensor, Error> {
        let wanted = compute::descriptor(data_type, shape).to_readable().to_writable();
        let held = guarded(|| {
            let Device { context, spare } = &mut *self.device();
            let Some(at) = spare.iter().rposition(|it| it.data_type() == wanted.data_type()) else {
                return Ok(context.create_tensor(&wanted)?);
            };
            let mut tensor = spare.swap_remove(at);
            context.rustnn_set_tensor_capacity(&mut tensor, wanted.shape())?;
            context.rustnn_resize_tensor(&mut tensor, wanted.shape())?;
            Ok(tensor)
        });
        Ok(Tensor { held: held.map_err(failure(ErrorKind::Other))?, engine: self.clone() })
    }

    async fn write_tensor(&self, tensor: &mut Tensor, bytes: &[u8]) -> Result<(), Error> {
        let tensor = self.own(tensor)?;
        guarded(|| Ok(self.device().context.write_tensor(tensor, bytes)?))
            .map_err(failure(ErrorKind::Input))
    }

    async fn read_tensor(&self, tensor: &Tensor) -> Result<Vec<u8>, Error> {
        let tensor = self.own(tensor)?;
        let mut bytes = vec![0_u8; tensor.rustnn_required_bytes()];
        let read = guarded(|| Ok(self.device().context.read_tensor(tensor, &mut bytes)?));
        read.map(|()| bytes).map_err(failure(ErrorKind::Other))
    }

    async fn dispatch(
        &self,
        graph: &mut Graph,
        inputs: &[&Tensor],
        outputs: &mut [&mut Tensor],
    ) -> Result<(), Error> {
        let inputs = self.bind(&graph.inputs, inputs.iter().copied())?;
        let outputs = self.bind(&graph.outputs, outputs.iter().map(|tensor| &**tensor))?;
        let done =
            guarded(|| Ok(self.device().context.dispatch(&mut graph.built, &inputs, &outputs)?));
        done.map_err(failure(ErrorKind::Other))
    }
}

impl Drop for Tensor {
    fn drop(&mut self) {
        let Device { context, spare } = &mut *self.engine.device();
        // rustnn refuses a capacity that is less than the shape needs.
        let emptied = context.rustnn_resize_tensor(&mut self.held, &[]);
        if emptied.is_ok() && context.rustnn_set_tensor_capacity(&mut self.held, &[]).is_ok() {
            spare.push(self.held.clone());
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use webnn_wg::run::Engine as _;

    use super::{DataType, Engine};

    #[test]
    fn a_dropped_tensor_is_shrunk_and_comes_back_as_zeros() {
        pollster::block_on(async {
            let engine = Engine::new().await.unwrap();
            for length in [8, 3, 20] {
                let mut tensor = engine.create_tensor(DataType::Uint8, &[length]).await.unwrap();
                assert_eq!(engine.read_tensor(&tensor).await.unwrap(), vec![0; length]);
                engine.write_tensor(&mut tensor, &vec![7; length]).await.unwrap();
                drop(tensor);
                let spare = &engine.device().spare;
                assert!(spare.len() == 1 && spare[0].shape().is_empty());
            }
        });
    }
}
