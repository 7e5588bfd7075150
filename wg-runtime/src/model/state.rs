//! Tensors that stay on the engine between runs.

use std::fmt;

use super::port::{Given, Port};
use super::stored::Role;
use crate::diagnostic::{Quoted, first_names};
use crate::{Element, Engine, Error, ErrorKind};

pub struct State<E: Engine> {
    engine: E,
    /// One for each input with `@state`.
    slots: Vec<Slot<E>>,
}

pub(super) struct Slot<E: Engine> {
    port: Port,
    pub current: E::Tensor,
    /// What a run writes, if an output feeds this input.
    pub next: Option<E::Tensor>,
}

impl<E: Engine> Slot<E> {
    /// After a run that went well.
    pub(super) fn advance(&mut self) {
        if let Some(next) = &mut self.next {
            std::mem::swap(&mut self.current, next);
        }
    }
}

fn stateful(ports: &[Port]) -> impl Iterator<Item = &Port> {
    ports.iter().filter(|port| matches!(port.role, Role::State(_)))
}

impl<E: Engine> State<E> {
    pub(super) async fn new(engine: &E, inputs: &[Port], outputs: &[Port]) -> Result<Self, Error> {
        let mut slots = Vec::new();
        for port in stateful(inputs) {
            slots.push(Slot {
                port: port.clone(),
                current: port.create(engine).await?,
                next: None,
            });
        }
        for port in outputs {
            if let Role::State(place) = port.role {
                slots[place].next = Some(port.create(engine).await?);
            }
        }
        Ok(Self { engine: engine.clone(), slots })
    }

    /// For a model of the same module with these inputs.
    pub(super) fn slots_for(&mut self, inputs: &[Port]) -> Result<&mut [Slot<E>], Error> {
        for (wanted, Slot { port, .. }) in stateful(inputs).zip(&self.slots) {
            if wanted.shape != port.shape {
                return Err(
                    wanted.misfit(format_args!("but this state has it as {}", port.type_name()))
                );
            }
        }
        Ok(&mut self.slots)
    }

    pub async fn reset(&mut self) -> Result<(), Error> {
        for Slot { port, current, .. } in &mut self.slots {
            self.engine.write_tensor(current, &crate::zeros(port.byte_length())?).await?;
        }
        Ok(())
    }

    pub async fn write(&mut self, name: &str, elements: Given) -> Result<(), Error> {
        let place = self.find(name)?;
        let Slot { port, current, .. } = &mut self.slots[place];
        self.engine.write_tensor(current, &port.narrow(elements)?).await
    }

    pub async fn read<T: Element>(&self, name: &str) -> Result<Vec<T>, Error> {
        let Slot { port, current, .. } = &self.slots[self.find(name)?];
        port.require_type(T::DATA_TYPE)?;
        Ok(T::from_bytes(&port.widen(self.engine.read_tensor(current).await?)?))
    }

    fn find(&self, name: &str) -> Result<usize, Error> {
        self.slots.iter().position(|slot| slot.port.name == name).ok_or_else(|| {
            let known = first_names(&Vec::from_iter(self.slots.iter().map(|slot| slot.port.name)));
            let message =
                format!("the state has no input {}; it has {}", Quoted(name), known.join(", "));
            Error::new(ErrorKind::Input, message)
        })
    }
}

impl<E: Engine> fmt::Debug for State<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("State ")?;
        f.debug_set().entries(self.slots.iter().map(|slot| &slot.port)).finish()
    }
}
