//! A browser's WebNN as an engine.

use std::fmt;
use std::rc::Rc;

use js_sys::{Object, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use webnn_wg::DataType;
use webnn_wg::run::{self, Error, ErrorKind, Plan, Weights};

use crate::browser::{Context, Ml, Resource, descriptor, failure, get, set, settled};
use crate::replay;

/// What to ask the browser to compute on. It may choose another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The processor.
    Cpu,
    /// A graphics processor.
    Gpu,
    /// A processor for neural networks.
    Npu,
}

/// One `MLContext`. It lasts until the engine's clones, models and states are all dropped.
#[derive(Clone)]
pub struct Engine(Rc<Owned>);

/// It is destroyed when it is dropped, since the collector does not see what a device holds.
struct Owned(Resource);

impl Drop for Owned {
    fn drop(&mut self) {
        // What cannot be destroyed is gone already.
        let _ = self.0.destroy();
    }
}

/// A graph or a tensor, with the context that it needs.
pub struct Held {
    resource: Owned,
    engine: Engine,
}

impl Engine {
    /// On the device that the browser chooses.
    ///
    /// # Errors
    ///
    /// `Unavailable`, if the browser has no WebNN, or the page is no secure context.
    pub async fn new() -> Result<Self, Error> {
        Self::create(Object::new()).await
    }

    /// Asks for a device.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and if the browser refuses that device.
    pub async fn on(device: Device) -> Result<Self, Error> {
        let (options, name) = (
            Object::new(),
            match device {
                Device::Cpu => "cpu",
                Device::Gpu => "gpu",
                Device::Npu => "npu",
            },
        );
        // Chromium reads the first, and the specification has the second.
        set(&options, &"deviceType".into(), &name.into());
        set(&options, &"accelerated".into(), &(device != Device::Cpu).into());
        Self::create(options).await
    }

    async fn create(options: Object) -> Result<Self, Error> {
        let ml =
            cfg!(target_family = "wasm").then(|| get(&get(&js_sys::global(), "navigator"), "ml"));
        let Some(ml) = ml.filter(JsValue::is_object) else {
            let message = "there is no WebNN here: it needs a browser that has it, and a page from HTTPS or localhost";
            return Err(Error::new(ErrorKind::Unavailable, message));
        };
        match settled(ml.unchecked_ref::<Ml>().create_context(&options)).await {
            Ok(context) => Ok(Self(Rc::new(Owned(context.unchecked_into())))),
            Err(thrown) => {
                Err(failure(ErrorKind::Unavailable, "the browser gives no WebNN context", &thrown))
            }
        }
    }

    fn context(&self) -> &Context {
        self.0.0.unchecked_ref()
    }

    fn hold(&self, resource: Resource) -> Held {
        Held { resource: Owned(resource), engine: self.clone() }
    }

    fn own<'h>(&self, held: &'h Held) -> Result<&'h Resource, Error> {
        match Rc::ptr_eq(&self.0, &held.engine.0) {
            true => Ok(&held.resource.0),
            false => Err(Error::new(ErrorKind::Input, "this state or tensor is another engine's")),
        }
    }

    fn named(&self, side: &str, tensors: &mut dyn Iterator<Item = &Held>) -> Result<Object, Error> {
        let named = Object::new();
        for (place, tensor) in tensors.enumerate() {
            set(&named, &replay::port(side, place), self.own(tensor)?);
        }
        Ok(named)
    }
}

impl run::Engine for Engine {
    type Graph = Held;
    type Tensor = Held;

    async fn build(&self, plan: Plan, weights: &Weights) -> Result<Held, Error> {
        Ok(self.hold(replay::build(self.context(), plan, weights).await?))
    }

    async fn create_tensor(&self, data_type: DataType, shape: &[usize]) -> Result<Held, Error> {
        let descriptor = descriptor(data_type, shape);
        for usage in ["readable", "writable"] {
            set(&descriptor, &usage.into(), &true.into());
        }
        match settled(self.context().create_tensor(&descriptor)).await {
            Ok(tensor) => Ok(self.hold(tensor.unchecked_into())),
            Err(thrown) => {
                Err(failure(ErrorKind::Unsupported, "the browser makes no such tensor", &thrown))
            }
        }
    }

    async fn write_tensor(&self, tensor: &mut Held, bytes: &[u8]) -> Result<(), Error> {
        let written = self.context().write_tensor(self.own(tensor)?, bytes);
        written.map_err(|thrown| failure(ErrorKind::Input, "cannot write a tensor", &thrown))
    }

    async fn read_tensor(&self, tensor: &Held) -> Result<Vec<u8>, Error> {
        // Reading straight into wasm's memory would fail if that grew meanwhile.
        match settled(self.context().read_tensor(self.own(tensor)?)).await {
            Ok(buffer) => Ok(Uint8Array::new(&buffer).to_vec()),
            Err(thrown) => Err(failure(ErrorKind::Other, "cannot read a tensor", &thrown)),
        }
    }

    async fn dispatch(
        &self,
        graph: &mut Held,
        inputs: &[&Held],
        outputs: &mut [&mut Held],
    ) -> Result<(), Error> {
        let inputs = self.named("in", &mut inputs.iter().copied())?;
        let outputs = self.named("out", &mut outputs.iter().map(|tensor| &**tensor))?;
        let done = self.context().dispatch(self.own(graph)?, &inputs, &outputs);
        done.map_err(|thrown| failure(ErrorKind::Other, "cannot run the graph", &thrown))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Engine")
    }
}
