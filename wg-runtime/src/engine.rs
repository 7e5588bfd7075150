//! What computes a plan.

use crate::{DataType, Error, Plan, Weights};

/// Builds plans and runs them, as the specification's `MLContext` does.
///
/// It is a cheap handle: a clone is the same device. Dropping a graph or a tensor frees what the
/// device holds for it. Elements are laid out as in a [`Tensor`](crate::Tensor).
#[allow(async_fn_in_trait, reason = "no future needs to be `Send`, and a browser's are not")]
pub trait Engine: Clone {
    /// A plan that has been built.
    type Graph;
    /// Elements that the device holds.
    type Tensor;

    /// Builds a plan. [`Weights::bytes`] gives the elements of each of its constants.
    ///
    /// # Errors
    ///
    /// Those of the weights; `Unsupported` for a plan that the engine cannot compute.
    async fn build(&self, plan: Plan, weights: &Weights) -> Result<Self::Graph, Error>;

    /// A tensor of zeros, which can be written and read.
    ///
    /// # Errors
    ///
    /// If the device has no such tensors, or no room.
    async fn create_tensor(
        &self,
        data_type: DataType,
        shape: &[usize],
    ) -> Result<Self::Tensor, Error>;

    /// Replaces all of a tensor's bytes.
    ///
    /// # Errors
    ///
    /// If the device is lost.
    async fn write_tensor(&self, tensor: &mut Self::Tensor, bytes: &[u8]) -> Result<(), Error>;

    /// All of a tensor's bytes, once earlier dispatches are done.
    ///
    /// # Errors
    ///
    /// If the device is lost.
    async fn read_tensor(&self, tensor: &Self::Tensor) -> Result<Vec<u8>, Error>;

    /// Computes a graph. The tensors are in the order of its plan's [`inputs`](Plan::inputs) and
    /// [`outputs`](Plan::outputs), and have their types.
    ///
    /// # Errors
    ///
    /// If the device fails, or if a tensor is another device's.
    async fn dispatch(
        &self,
        graph: &mut Self::Graph,
        inputs: &[&Self::Tensor],
        outputs: &mut [&mut Self::Tensor],
    ) -> Result<(), Error>;
}
