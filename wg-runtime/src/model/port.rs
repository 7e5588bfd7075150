//! An input or an output of a model, and its elements as Rust has them.

use std::fmt;

use super::stored::Role;
use crate::diagnostic::{Quoted, list};
use crate::number::{Number, f16_bits, round_to_f16, widen_f16};
use crate::{DataType, Element, Engine, Error, ErrorKind};

#[derive(Clone)]
pub(super) struct Port {
    pub name: &'static str,
    pub data_type: DataType,
    pub shape: Vec<usize>,
    pub role: Role,
    /// Its place among the plan's inputs or outputs. `None` for an input that no output needs.
    pub in_plan: Option<usize>,
}

/// Elements from Rust.
pub struct Given {
    data_type: DataType,
    bytes: Vec<u8>,
}

impl Given {
    pub fn of<T: Element>(elements: &[T]) -> Self {
        Self { data_type: T::DATA_TYPE, bytes: T::to_bytes(elements) }
    }
}

/// The elements of each output, as Rust has them.
pub struct Taken(pub(super) std::vec::IntoIter<Vec<u8>>);

impl Taken {
    pub fn take<T: Element>(&mut self) -> Vec<T> {
        T::from_bytes(&self.0.next().expect("the macro takes each output once"))
    }
}

impl DataType {
    /// The type in which Rust gives and takes its elements.
    #[doc(hidden)]
    pub fn in_rust(self) -> Self {
        match self {
            Self::Float16 => Self::Float32,
            Self::Int4 => Self::Int8,
            Self::Uint4 => Self::Uint8,
            same => same,
        }
    }
}

impl Port {
    fn length(&self) -> usize {
        self.shape.iter().product()
    }

    pub(super) fn byte_length(&self) -> u64 {
        self.data_type.byte_length(&self.shape)
    }

    pub(super) fn misfit(&self, why: fmt::Arguments) -> Error {
        Error::new(
            ErrorKind::Input,
            format!("{} is {}, {why}", Quoted(self.name), self.type_name()),
        )
    }

    pub(super) fn type_name(&self) -> String {
        format!("{}{}", self.data_type, list(&self.shape))
    }

    pub(super) async fn create<E: Engine>(&self, engine: &E) -> Result<E::Tensor, Error> {
        let created = engine.create_tensor(self.data_type, &self.shape).await;
        created.map_err(|error| Error::new(error.kind(), format!("{}: {error}", Quoted(self.name))))
    }

    pub(super) fn require_type(&self, given: DataType) -> Result<(), Error> {
        match self.data_type.in_rust() {
            wanted if wanted == given => Ok(()),
            wanted => {
                Err(self.misfit(format_args!("which Rust has as {wanted} and not as {given}")))
            }
        }
    }

    /// The bytes that an engine takes.
    pub(super) fn narrow(&self, Given { data_type, bytes }: Given) -> Result<Vec<u8>, Error> {
        self.require_type(data_type)?;
        let (wanted, found) = (self.length(), bytes.len() / (data_type.bits() as usize / 8));
        if found != wanted {
            return Err(
                self.misfit(format_args!("which has {wanted} elements, but {found} were given"))
            );
        }
        if data_type == self.data_type {
            return Ok(bytes);
        }
        let too_large =
            |index| self.misfit(format_args!("but element {index} does not fit that type"));
        let mut narrow = crate::zeros(self.byte_length())?;
        if let Some(range) = self.data_type.integer_range() {
            for (index, &byte) in bytes.iter().enumerate() {
                let number =
                    if data_type == DataType::Int8 { (byte as i8).into() } else { byte.into() };
                range.contains(&number).then_some(()).ok_or_else(|| too_large(index))?;
                narrow[index / 2] |= (byte & 0xf) << (index % 2 * 4);
            }
            return Ok(narrow);
        }
        for (index, (wide, half)) in
            bytes.as_chunks().0.iter().zip(narrow.as_chunks_mut().0).enumerate()
        {
            let number = f64::from(f32::from_le_bytes(*wide));
            let rounded = round_to_f16(number);
            if rounded.is_infinite() && number.is_finite() {
                return Err(too_large(index));
            }
            *half = f16_bits(rounded).to_le_bytes();
        }
        Ok(narrow)
    }

    /// The bytes that Rust takes, from an engine's.
    pub(super) fn widen(&self, bytes: Vec<u8>) -> Result<Vec<u8>, Error> {
        if bytes.len() as u64 != self.byte_length() {
            let message = format!("the engine gave {} bytes for {self:?}", bytes.len());
            return Err(Error::new(ErrorKind::Other, message));
        }
        let half = |bits: &[u8; 2]| (widen_f16(u16::from_le_bytes(*bits)) as f32).to_le_bytes();
        let nibble = |index| {
            Number::stored(&bytes, self.data_type, index).exact_bits(self.data_type.in_rust()) as u8
        };
        Ok(match self.data_type {
            DataType::Float16 => bytes.as_chunks().0.iter().flat_map(half).collect(),
            DataType::Int4 | DataType::Uint4 => (0..self.length()).map(nibble).collect(),
            _ => bytes,
        })
    }
}

impl fmt::Debug for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Quoted(self.name), self.type_name())
    }
}
