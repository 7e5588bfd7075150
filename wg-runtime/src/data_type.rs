//! Element types and their names.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Diagnostic, Quoted, one_of};

/// The type of a tensor's elements. It displays as in graph text: `f32`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DataType {
    /// `f32`
    Float32,
    /// `f16`
    Float16,
    /// `i4`, two to a byte
    Int4,
    /// `u4`, two to a byte
    Uint4,
    /// `i32`
    Int32,
    /// `u32`
    Uint32,
    /// `i64`
    Int64,
    /// `u64`
    Uint64,
    /// `i8`
    Int8,
    /// `u8`, which is also WebNN's boolean
    Uint8,
}

impl DataType {
    /// In the order of declaration, so that `ALL[t as usize] == t`.
    #[doc(hidden)]
    pub const ALL: [Self; 10] = [
        Self::Float32,
        Self::Float16,
        Self::Int4,
        Self::Uint4,
        Self::Int32,
        Self::Uint32,
        Self::Int64,
        Self::Uint64,
        Self::Int8,
        Self::Uint8,
    ];

    /// The name in declarations, the name in JSON, and the bits in an element.
    const fn facts(self) -> (&'static str, &'static str, u32) {
        match self {
            Self::Float32 => ("f32", "float32", 32),
            Self::Float16 => ("f16", "float16", 16),
            Self::Int4 => ("i4", "int4", 4),
            Self::Uint4 => ("u4", "uint4", 4),
            Self::Int32 => ("i32", "int32", 32),
            Self::Uint32 => ("u32", "uint32", 32),
            Self::Int64 => ("i64", "int64", 64),
            Self::Uint64 => ("u64", "uint64", 64),
            Self::Int8 => ("i8", "int8", 8),
            Self::Uint8 => ("u8", "uint8", 8),
        }
    }

    #[doc(hidden)]
    pub const fn short_name(self) -> &'static str {
        self.facts().0
    }

    #[doc(hidden)]
    pub const fn long_name(self) -> &'static str {
        self.facts().1
    }

    #[doc(hidden)]
    pub const fn bits(self) -> u32 {
        self.facts().2
    }

    #[doc(hidden)]
    pub fn from_short_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|t| t.short_name() == name)
    }

    #[doc(hidden)]
    pub fn from_long_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|t| t.long_name() == name)
    }

    /// The type that is meant by a name from Rust, C, NumPy or PyTorch.
    #[doc(hidden)]
    pub fn from_habit(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "float" | "fp32" => Some(Self::Float32),
            "half" | "fp16" => Some(Self::Float16),
            "int" => Some(Self::Int32),
            "long" => Some(Self::Int64),
            "bool" | "boolean" => Some(Self::Uint8),
            other => Self::from_long_name(other).or_else(|| Self::from_short_name(other)),
        }
    }

    /// The error for a name that is no data type's short one.
    #[doc(hidden)]
    pub fn unknown(name: &str) -> Diagnostic {
        let error =
            Diagnostic::new(Code::UnknownDtype, format!("unknown data type {}", Quoted(name)));
        match Self::from_habit(name) {
            Some(meant) => error.advise(format_args!("write `{meant}`")),
            None => error.advise(format_args!("use {}", one_of(Self::ALL))),
        }
    }

    /// The values of an integer type; `None` for a float type.
    #[doc(hidden)]
    pub fn integer_range(self) -> Option<RangeInclusive<i128>> {
        let values = 1_i128 << self.bits();
        match self {
            Self::Float32 | Self::Float16 => None,
            Self::Int4 | Self::Int8 | Self::Int32 | Self::Int64 => {
                Some(-values / 2..=values / 2 - 1)
            }
            Self::Uint4 | Self::Uint8 | Self::Uint32 | Self::Uint64 => Some(0..=values - 1),
        }
    }

    /// The bytes that a tensor of this shape takes. It saturates far above any valid tensor.
    #[doc(hidden)]
    pub fn byte_length<Size: Copy + TryInto<u64>>(self, shape: &[Size]) -> u64 {
        let sizes = shape.iter().map(|&size| size.try_into().unwrap_or(u64::MAX));
        sizes.fold(self.bits().into(), u64::saturating_mul).div_ceil(8)
    }
}

/// Saturates far above any valid tensor.
#[doc(hidden)]
pub fn element_count(shape: &[u32]) -> u64 {
    let sizes = shape.iter().map(|&size| u64::from(size));
    sizes.fold(1, u64::saturating_mul)
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.short_name())
    }
}

/// Reads a name as in graph text, `f32`, or as in JSON, `float32`.
impl FromStr for DataType {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        let known = Self::from_short_name(name).or_else(|| Self::from_long_name(name));
        known.ok_or_else(|| Self::unknown(name))
    }
}
