//! Reads a `.manifest.json`, which lists the tensors in a raw `.weights` file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::catalog::{Catalog, Element, Entry, Packing};
use crate::diagnostic::{Quoted, clip};
use crate::front::json;
use crate::model::DataType;
use crate::source::without_byte_order_mark;

/// Other keys are allowed, since webnn-graph reads any manifest that has the byte ranges.
#[derive(Deserialize)]
struct Manifest {
    endianness: Option<String>,
    tensors: BTreeMap<String, Tensor>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tensor {
    data_type: Option<String>,
    shape: Option<Vec<u64>>,
    byte_offset: u64,
    byte_length: u64,
}

pub(crate) fn read(text: &str, name: &str) -> Result<Catalog, String> {
    let manifest: Manifest = json::read(without_byte_order_mark(text))
        .map_err(|error| format!("it is not a weights manifest: {}", clip(&error.to_string())))?;
    if let Some(order) = manifest.endianness.filter(|order| order != "little") {
        return Err(format!("its endianness is {}, and only `little` is read", Quoted(&order)));
    }
    let mut tensors = BTreeMap::new();
    for (key, tensor) in manifest.tensors {
        let end = tensor.byte_offset.checked_add(tensor.byte_length);
        let end = end.ok_or_else(|| format!("the byte range of {} overflows", Quoted(&key)))?;
        let element = tensor.data_type.map(|name| match DataType::from_long_name(&name) {
            Some(data_type) => Element::Known(data_type),
            None => Element::Other(name),
        });
        let (shape, bytes) = (tensor.shape, tensor.byte_offset..end);
        tensors.insert(key, Entry { element, shape, bytes });
    }
    Ok(Catalog::new(name, tensors, Packing::Native))
}
