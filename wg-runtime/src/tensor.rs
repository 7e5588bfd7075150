//! Tensors with their data: what goes into a graph and what comes out.

use std::collections::BTreeMap;
use std::fmt;

use crate::DataType;
use crate::diagnostic::limits::{MAX_SIZE, check_rank};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, count, list};
use crate::number::{Number, pack, widen_f16};

/// Tensors by name: the inputs of a graph, or its outputs.
pub type Tensors = BTreeMap<String, Tensor>;

/// A data type, a shape and the elements. `==` compares the bytes.
///
/// The elements are little-endian and row-major; 4-bit types have the low nibble first.
#[derive(Clone, PartialEq, Eq)]
pub struct Tensor {
    data_type: DataType,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

/// A Rust type that is one of WebNN's: `f32`, `i64`, `u64`, `i32`, `u32`, `i8` or `u8`. No other
/// type can implement it.
pub trait Element: Copy + sealed::Stored {
    /// The type's name in WebNN.
    const DATA_TYPE: DataType;
}

pub(crate) mod sealed {
    pub trait Stored: Sized {
        fn to_bytes(values: &[Self]) -> Vec<u8>;
        fn from_bytes(bytes: &[u8]) -> Vec<Self>;
    }
}

macro_rules! elements {
    ($($rust:ty => $data_type:ident),*) => {$(
        impl Element for $rust {
            const DATA_TYPE: DataType = DataType::$data_type;
        }

        // Inline, so that only a program that uses a type compiles its loops.
        impl sealed::Stored for $rust {
            #[inline]
            fn to_bytes(values: &[Self]) -> Vec<u8> {
                values.iter().flat_map(|value| value.to_le_bytes()).collect()
            }

            #[inline]
            fn from_bytes(bytes: &[u8]) -> Vec<Self> {
                bytes.as_chunks().0.iter().map(|bytes| Self::from_le_bytes(*bytes)).collect()
            }
        }
    )*};
}

elements!(f32 => Float32, i64 => Int64, u64 => Uint64, i32 => Int32, u32 => Uint32, i8 => Int8, u8 => Uint8);

impl Tensor {
    /// A tensor of `f32`, `i64`, `u64`, `i32`, `u32`, `i8` or `u8`, from its elements in row-major
    /// order. For `f16` and the 4-bit types there are [`from_f64`](Self::from_f64) and
    /// [`from_bytes`](Self::from_bytes).
    ///
    /// # Errors
    ///
    /// If WebNN has no tensor of this shape, or the shape holds another number of elements.
    pub fn new<T: Element>(shape: &[usize], values: &[T]) -> Result<Self, Diagnostics> {
        let length = checked_length(T::DATA_TYPE, shape).map_err(Diagnostics::single)?;
        if values.len() != length {
            return Err(wrong_length(T::DATA_TYPE, shape, count(length, "element"), values.len()));
        }
        Ok(Self { data_type: T::DATA_TYPE, shape: shape.into(), bytes: T::to_bytes(values) })
    }

    /// A tensor of any type, from its elements in row-major order. A float type takes the nearest
    /// value that it has.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and if an element does not fit: for a float type, a finite number
    /// that would become infinite; for an integer type, anything but a whole number in its range.
    pub fn from_f64(
        data_type: DataType,
        shape: &[usize],
        values: &[f64],
    ) -> Result<Self, Diagnostics> {
        let length = checked_length(data_type, shape).map_err(Diagnostics::single)?;
        if values.len() != length {
            return Err(wrong_length(data_type, shape, count(length, "element"), values.len()));
        }
        let mut elements = Vec::with_capacity(length);
        for (index, &value) in values.iter().enumerate() {
            // Unlike a literal, the value is exact however large it is.
            let is_whole = data_type.integer_range().is_some() && value as i128 as f64 == value;
            let number =
                if is_whole { Number::Integer(value as i128) } else { Number::Float(value) };
            elements.push(number.to_bits(data_type).map_err(|error| {
                let message = format!("element {index}: {}", error.summary());
                Diagnostics::single(Diagnostic::new(Code::InvalidConstant, message))
            })?);
        }
        Ok(Self { data_type, shape: shape.into(), bytes: pack(&elements, data_type) })
    }

    /// A tensor of any type, which takes over the bytes without copying them.
    ///
    /// # Errors
    ///
    /// If WebNN has no tensor of this shape, or the type and shape take another number of bytes.
    pub fn from_bytes(
        data_type: DataType,
        shape: &[usize],
        bytes: Vec<u8>,
    ) -> Result<Self, Diagnostics> {
        let length = checked_length(data_type, shape).map_err(Diagnostics::single)?;
        let needed = (length as u64 * u64::from(data_type.bits())).div_ceil(8);
        if bytes.len() as u64 != needed {
            let needed = count(usize::try_from(needed).unwrap_or(usize::MAX), "byte");
            return Err(wrong_length(data_type, shape, needed, bytes.len()));
        }
        Ok(Self { data_type, shape: shape.into(), bytes })
    }

    /// For an engine, whose bytes are right for the type and shape.
    #[doc(hidden)]
    pub fn from_parts(data_type: DataType, shape: Vec<usize>, bytes: Vec<u8>) -> Self {
        Self { data_type, shape, bytes }
    }

    /// The type of each element.
    pub fn data_type(&self) -> DataType {
        self.data_type
    }

    /// The size of each axis; empty for a scalar.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The elements as they are stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The elements as they are stored, without copying them.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The elements in row-major order, if `T` is the tensor's type.
    pub fn to_vec<T: Element>(&self) -> Option<Vec<T>> {
        (T::DATA_TYPE == self.data_type).then(|| T::from_bytes(&self.bytes))
    }

    /// The elements in row-major order. Only a 64-bit integer past 2^53 can be rounded.
    pub fn to_f64(&self) -> Vec<f64> {
        (0..self.len()).map(|index| self.number(index).to_f64()).collect()
    }

    #[expect(clippy::len_without_is_empty, reason = "no tensor is empty")]
    #[doc(hidden)]
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// The type as graph text has it: `f32[2, 3]`.
    #[doc(hidden)]
    pub fn type_name(&self) -> String {
        type_name(self.data_type, &self.shape)
    }

    /// The bits of the element at a flat index.
    #[doc(hidden)]
    pub fn bits(&self, index: usize) -> u64 {
        bits_at(&self.bytes, self.data_type, index)
    }

    /// The exact value of the element at a flat index.
    #[doc(hidden)]
    pub fn number(&self, index: usize) -> Number {
        Number::stored(&self.bytes, self.data_type, index)
    }

    /// The element at a flat index, with no more digits than tell it from its `f32` neighbours.
    #[doc(hidden)]
    pub fn show(&self, index: usize) -> String {
        match self.number(index) {
            Number::Integer(integer) => integer.to_string(),
            float => format!("{:?}", float.to_f64() as f32),
        }
    }
}

fn bits_at(bytes: &[u8], data_type: DataType, index: usize) -> u64 {
    match data_type.bits() as usize / 8 {
        0 => u64::from(bytes[index / 2] >> (index % 2 * 4) & 0xf),
        width => {
            let element = &bytes[index * width..][..width];
            element.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
        }
    }
}

impl Number {
    /// The element at a flat index of a tensor's bytes.
    pub fn stored(bytes: &[u8], data_type: DataType, index: usize) -> Self {
        let bits = bits_at(bytes, data_type, index);
        match data_type.integer_range() {
            Some(range) if range.contains(&bits.into()) => Self::Integer(bits.into()),
            Some(_) => Self::Integer(i128::from(bits) - (1 << data_type.bits())),
            None if data_type == DataType::Float16 => Self::Float(widen_f16(bits as u16)),
            None => Self::Float(f32::from_bits(bits as u32).into()),
        }
    }
}

/// The type and the first elements, since a model's tensor has millions.
impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST: usize = 32;
        let first = (0..self.len().min(MOST)).map(|index| self.show(index));
        let rest = (self.len() > MOST).then(|| "...".to_owned());
        write!(f, "{} {}", self.type_name(), list(first.chain(rest)))
    }
}

fn type_name(data_type: DataType, shape: &[usize]) -> String {
    format!("{data_type}{}", list(shape))
}

/// The number of elements, if WebNN has a tensor of this shape.
fn checked_length(data_type: DataType, shape: &[usize]) -> Result<usize, Diagnostic> {
    check_rank(shape.len())?;
    let length = shape.iter().fold(1, |length: usize, &size| length.saturating_mul(size));
    if (1..=MAX_SIZE).contains(&(length as i128)) {
        return Ok(length);
    }
    let ty = type_name(data_type, shape);
    let message = format!("there is no {ty}: a tensor holds from 1 to {MAX_SIZE} elements");
    Err(Diagnostic::new(Code::InvalidShape, message))
}

fn wrong_length(data_type: DataType, shape: &[usize], needed: String, given: usize) -> Diagnostics {
    let message = format!("{} takes {needed}, not {given}", type_name(data_type, shape));
    Diagnostics::single(Diagnostic::new(Code::InvalidConstant, message))
}
