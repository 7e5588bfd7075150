//! Writes tensors as a safetensors file.

use std::collections::HashMap;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use wg_core::command::PACKED_MARKER;
use wg_core::{DataType, Tensors};

use crate::output::{Failure, faulty};

pub fn bytes(tensors: &Tensors) -> Result<Vec<u8>, Failure> {
    let metadata = metadata(tensors.iter().map(|(name, tensor)| (&**name, tensor.data_type())))?;
    let mut views = Vec::new();
    for (name, tensor) in tensors {
        let (dtype, shape) = stored_as(tensor.data_type(), tensor.shape());
        views.push((name, TensorView::new(dtype, shape, tensor.bytes()).map_err(faulty)?));
    }
    safetensors::serialize(views, metadata).map_err(faulty)
}

/// What a file with these tensors says of itself.
pub fn metadata<'a>(
    tensors: impl Iterator<Item = (&'a str, DataType)>,
) -> Result<Option<HashMap<String, String>>, Failure> {
    let mut metadata = None;
    for (name, data_type) in tensors {
        if name == "__metadata__" {
            return Err(faulty("a safetensors file cannot have a tensor named `__metadata__`"));
        }
        if data_type.bits() == 4 {
            metadata = Some(HashMap::from([(PACKED_MARKER.to_owned(), "1".to_owned())]));
        }
    }
    Ok(metadata)
}

/// A 4-bit tensor is a row of bytes.
pub fn stored_as(data_type: DataType, shape: &[usize]) -> (Dtype, Vec<usize>) {
    let dtype = match data_type {
        DataType::Float32 => Dtype::F32,
        DataType::Float16 => Dtype::F16,
        DataType::Int64 => Dtype::I64,
        DataType::Uint64 => Dtype::U64,
        DataType::Int32 => Dtype::I32,
        DataType::Uint32 => Dtype::U32,
        DataType::Int8 => Dtype::I8,
        DataType::Uint8 => Dtype::U8,
        DataType::Int4 | DataType::Uint4 => {
            return (Dtype::U8, vec![shape.iter().product::<usize>().div_ceil(2)]);
        }
    };
    (dtype, shape.to_vec())
}
