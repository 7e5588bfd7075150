//! Reads the header of a `.safetensors` file.
//!
//! The crate `safetensors` wants the whole file in memory to do so.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::catalog::{Catalog, Element, Entry, PACKED_MARKER, Packing};
use crate::diagnostic::{Quoted, clip};
use crate::front::json;
use crate::model::DataType;

/// The format's own limit.
const MAX_HEADER_BYTES: u64 = 100_000_000;

#[derive(Deserialize)]
struct Tensor {
    dtype: String,
    shape: Vec<u64>,
    data_offsets: (u64, u64),
}

/// Reads no further than the header's end. `length` is that of the whole file.
pub(crate) fn read(mut file: impl Read, length: u64, name: &str) -> Result<Catalog, String> {
    let mut prefix = [0; 8];
    file.read_exact(&mut prefix).map_err(|_| "it is too short to have a header")?;
    let header_length = u64::from_le_bytes(prefix);
    if header_length > length.saturating_sub(8).min(MAX_HEADER_BYTES) {
        return Err(format!(
            "its header claims {header_length} bytes of a file of {length}; it is truncated, or not safetensors"
        ));
    }
    let unreadable =
        |error: &dyn ToString| format!("its header is invalid: {}", clip(&error.to_string()));
    let mut header = String::new();
    file.take(header_length).read_to_string(&mut header).map_err(|error| unreadable(&error))?;
    let mut fields: BTreeMap<String, &RawValue> =
        json::read(&header).map_err(|error| unreadable(&error))?;

    let metadata = fields.remove("__metadata__").map_or("null", RawValue::get);
    let metadata: Option<BTreeMap<String, String>> =
        json::read(metadata).map_err(|error| unreadable(&error))?;
    let is_marked =
        metadata.is_some_and(|map| map.get(PACKED_MARKER).is_some_and(|value| value == "1"));
    let mut tensors = BTreeMap::new();
    for (key, raw) in fields {
        let tensor = serde_json::from_str(raw.get()).map_err(|error| unreadable(&error));
        let entry = tensor.and_then(|tensor| entry(tensor, 8 + header_length));
        tensors.insert(key.clone(), entry.map_err(|why| format!("{}: {why}", Quoted(&key)))?);
    }
    check_disjoint(&tensors)?;
    let catalog = Catalog::new(name, tensors, Packing::AsBytes { is_marked });
    catalog.check_ranges(length)?;
    Ok(catalog)
}

fn entry(tensor: Tensor, data_start: u64) -> Result<Entry, String> {
    let Tensor { dtype, shape, data_offsets: (start, end) } = tensor;
    let known = DataType::from_short_name(&dtype.to_ascii_lowercase()).filter(|t| t.bits() >= 8);
    let (element, width) = match known {
        Some(data_type) => (Element::Known(data_type), Some(data_type.bits() / 8)),
        None if dtype == "BF16" => (Element::Bf16, Some(2)),
        None => (Element::Other(dtype), None),
    };
    let found = end.checked_sub(start).ok_or("its byte range ends before it starts")?;
    let needed = width
        .map(|width| shape.iter().fold(width.into(), |all: u64, &size| all.saturating_mul(size)));
    if let Some(needed) = needed.filter(|&needed| needed != found) {
        return Err(format!("its type and shape take {needed} bytes, but its range has {found}"));
    }
    Ok(Entry {
        element: Some(element),
        shape: Some(shape),
        bytes: start.saturating_add(data_start)..end.saturating_add(data_start),
    })
}

fn check_disjoint(tensors: &BTreeMap<String, Entry>) -> Result<(), String> {
    let mut ranges: Vec<_> =
        tensors.iter().map(|(name, e)| (e.bytes.start, e.bytes.end, name)).collect();
    ranges.sort_unstable();
    match ranges.windows(2).find(|pair| pair[0].1 > pair[1].0) {
        Some(pair) => Err(format!("{} and {} overlap", Quoted(pair[0].2), Quoted(pair[1].2))),
        None => Ok(()),
    }
}
