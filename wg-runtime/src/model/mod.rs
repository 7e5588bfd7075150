//! What the types of the setting `model` are made of.

mod formula;
mod port;
mod state;
pub mod stored;

use std::fmt;

pub use self::formula::Operation;
use self::port::Port;
pub use self::port::{Given, Taken};
pub use self::state::State;
use self::stored::{Role, Stored};
use crate::{Engine, Error, Weights};

/// A graph that is built for some sizes.
pub struct Model<E: Engine> {
    engine: E,
    graph: E::Graph,
    /// All of the graph's, though its plan may not need each.
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    /// For each input of the plan, and for each of its outputs.
    sources: Vec<Binding<E>>,
    results: Vec<Binding<E>>,
}

/// The tensor that a dispatch is given for a port.
enum Binding<E: Engine> {
    /// With the place among the ports that are no state.
    Own(usize, E::Tensor),
    /// The place among the inputs that are state.
    State(usize),
}

impl<E: Engine> Model<E> {
    pub async fn build(
        engine: &E,
        weights: &Weights,
        stored: Stored,
        sizes: &[usize],
    ) -> Result<Self, Error> {
        let (plan, inputs, outputs) = stored.fill_in(sizes)?;
        weights.check(&plan)?;
        let needed = Vec::from_iter(inputs.iter().filter(|port| port.in_plan.is_some()));
        let graph = engine.build(plan, weights).await?;
        let (sources, results) =
            (bind(engine, needed).await?, bind(engine, outputs.iter().collect()).await?);
        Ok(Self { engine: engine.clone(), graph, inputs, outputs, sources, results })
    }

    pub fn shape(&self, name: &str) -> Option<&[usize]> {
        let mut ports = self.inputs.iter().chain(&self.outputs);
        ports.find(|port| port.name == name).map(|port| &*port.shape)
    }

    pub async fn state(&self) -> Result<State<E>, Error> {
        State::new(&self.engine, &self.inputs, &self.outputs).await
    }

    /// `given` and the result are in the order of the ports that are no state.
    pub async fn run(
        &mut self,
        given: Vec<Given>,
        state: Option<&mut State<E>>,
    ) -> Result<Taken, Error> {
        let plain = self.inputs.iter().filter(|port| matches!(port.role, Role::Plain(_)));
        let mut bytes = Vec::with_capacity(given.len());
        for (port, given) in plain.zip(given) {
            bytes.push(port.narrow(given)?);
        }
        let slots = match state {
            Some(state) => state.slots_for(&self.inputs)?,
            None => &mut [],
        };
        for source in &mut self.sources {
            if let Binding::Own(place, tensor) = source {
                self.engine.write_tensor(tensor, &bytes[*place]).await?;
            }
        }

        // No tensor can be both read and written by one dispatch, so state has two by turns.
        let (current, mut next): (Vec<_>, Vec<_>) =
            slots.iter_mut().map(|slot| (&slot.current, slot.next.as_mut())).unzip();
        let sources = Vec::from_iter(self.sources.iter().map(|source| match source {
            Binding::Own(_, tensor) => tensor,
            Binding::State(place) => current[*place],
        }));
        let mut results = Vec::from_iter(self.results.iter_mut().map(|result| match result {
            Binding::Own(_, tensor) => tensor,
            Binding::State(place) => next[*place].take().expect("one output feeds one input"),
        }));
        self.engine.dispatch(&mut self.graph, &sources, &mut results).await?;

        let mut taken = Vec::new();
        for port in &self.outputs {
            if let Some(Binding::Own(_, tensor)) = port.in_plan.map(|index| &self.results[index]) {
                taken.push(port.widen(self.engine.read_tensor(tensor).await?)?);
            }
        }
        slots.iter_mut().for_each(state::Slot::advance);
        Ok(Taken(taken.into_iter()))
    }
}

async fn bind<E: Engine>(engine: &E, ports: Vec<&Port>) -> Result<Vec<Binding<E>>, Error> {
    let mut bindings = Vec::from_iter(ports.iter().map(|_| Binding::State(0)));
    for port in ports {
        if let Some(index) = port.in_plan {
            bindings[index] = match port.role {
                Role::Plain(place) => Binding::Own(place, port.create(engine).await?),
                Role::State(place) => Binding::State(place),
            };
        }
    }
    Ok(bindings)
}

impl<E: Engine> fmt::Debug for Model<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("inputs", &self.inputs)
            .field("outputs", &self.outputs)
            .finish()
    }
}
