//! Writes tensors as a safetensors file.

use std::collections::HashMap;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use wg_core::command::PACKED_MARKER;
use wg_core::{DataType, Tensors};

use crate::output::{Failure, faulty};

pub fn bytes(tensors: &Tensors) -> Result<Vec<u8>, Failure> {
    if tensors.contains_key("__metadata__") {
        return Err(faulty("a safetensors file cannot have a tensor named `__metadata__`"));
    }
    let (mut views, mut metadata) = (Vec::new(), None);
    for (name, tensor) in tensors {
        let mut shape = tensor.shape().to_vec();
        let dtype = match tensor.data_type() {
            DataType::Float32 => Dtype::F32,
            DataType::Float16 => Dtype::F16,
            DataType::Int64 => Dtype::I64,
            DataType::Uint64 => Dtype::U64,
            DataType::Int32 => Dtype::I32,
            DataType::Uint32 => Dtype::U32,
            DataType::Int8 => Dtype::I8,
            DataType::Uint8 => Dtype::U8,
            DataType::Int4 | DataType::Uint4 => {
                metadata = Some(HashMap::from([(PACKED_MARKER.to_owned(), "1".to_owned())]));
                shape = vec![tensor.bytes().len()];
                Dtype::U8
            }
        };
        views.push((name, TensorView::new(dtype, shape, tensor.bytes()).map_err(faulty)?));
    }
    safetensors::serialize(views, metadata).map_err(faulty)
}
