//! The reference as an engine for typed models.

use wg_runtime::{DataType, Error, ErrorKind, Plan, Value, Weights, zeros};

/// The reference as an engine. It is there on every machine, so it is the fallback for the others.
#[derive(Debug, Clone)]
pub struct Engine(());

impl Engine {
    /// It is `async` and gives a `Result` only to read as other engines do.
    ///
    /// # Errors
    ///
    /// None.
    pub async fn new() -> Result<Self, Error> {
        Ok(Self(()))
    }
}

/// A plan with its weights.
pub struct Built {
    plan: Plan,
    /// For each constant that is in the weights.
    constants: Vec<Option<Vec<u8>>>,
}

/// A tensor's bytes.
pub struct Held(Vec<u8>);

fn require_fit(found: usize, wanted: usize, what: &str) -> Result<(), Error> {
    match found == wanted {
        true => Ok(()),
        false => {
            Err(Error::new(ErrorKind::Input, format!("{wanted} {what} are needed, not {found}")))
        }
    }
}

impl wg_runtime::Engine for Engine {
    type Graph = Built;
    type Tensor = Held;

    async fn build(&self, plan: Plan, weights: &Weights) -> Result<Built, Error> {
        let mut constants = Vec::new();
        for constant in plan.constants() {
            let stored = plan.weights_name(constant).map(|_| weights.bytes(&plan, constant));
            constants.push(stored.transpose()?.map(|bytes| bytes.into_owned()));
        }
        Ok(Built { plan, constants })
    }

    async fn create_tensor(&self, data_type: DataType, shape: &[usize]) -> Result<Held, Error> {
        zeros(data_type.byte_length(shape)).map(Held)
    }

    async fn write_tensor(&self, tensor: &mut Held, bytes: &[u8]) -> Result<(), Error> {
        require_fit(bytes.len(), tensor.0.len(), "bytes").map(|()| tensor.0.copy_from_slice(bytes))
    }

    async fn read_tensor(&self, tensor: &Held) -> Result<Vec<u8>, Error> {
        Ok(tensor.0.clone())
    }

    async fn dispatch(
        &self,
        Built { plan, constants }: &mut Built,
        inputs: &[&Held],
        outputs: &mut [&mut Held],
    ) -> Result<(), Error> {
        require_fit(inputs.len(), plan.inputs().len(), "inputs")?;
        require_fit(outputs.len(), plan.outputs().len(), "outputs")?;
        for (Held(bytes), input) in inputs.iter().zip(plan.inputs()) {
            require_fit(
                bytes.len(),
                input.data_type().byte_length(input.shape()) as usize,
                "bytes",
            )?;
        }
        let given = |value: Value| match value.index().checked_sub(inputs.len()) {
            None => Some(&*inputs[value.index()].0),
            Some(constant) => constants[constant].as_deref(),
        };
        for (output, computed) in outputs.iter_mut().zip(crate::run(plan, &given)?) {
            output.0 = computed.tensor.into_bytes();
        }
        Ok(())
    }
}
