//! Reads a `.manifest.json`, which lists the tensors in a raw `.weights` file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::catalog::{Element, Entry, Listing, Packing, oddity};
use crate::DataType;
use crate::diagnostic::Quoted;
use crate::json;
use crate::source::without_byte_order_mark;

/// How webnn-graph starts a `.weights` file: a mark, then the version as a `u32`. Its converter
/// writes no header, and puts the first tensor at offset 0.
const HEADER: &[u8; 8] = b"WGWT\x01\0\0\0";
const MARK: &[u8] = HEADER.split_at(4).0;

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

pub fn read(text: &str, name: &str) -> Result<Listing, String> {
    let text = without_byte_order_mark(text);
    let manifest: Manifest = json::read(text).map_err(|error| {
        format!("it is not a weights manifest: {}", json::describe(&error, text))
    })?;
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
    let mut listing = Listing {
        file: name.to_owned(),
        tensors,
        packing: Packing::Native,
        header_hash: 0,
        has_strays: false,
        warnings: Vec::new(),
    };
    if let Some(fault) = overlap(&listing) {
        let advice = "tied weights have the same `byteOffset` and `byteLength`";
        listing.warnings.push(oddity(name, fault).advise(advice));
    }
    Ok(listing)
}

fn overlap(listing: &Listing) -> Option<String> {
    let mut ranges = listing.ranges();
    ranges.retain(|(bytes, _)| !bytes.is_empty());
    ranges.dedup_by_key(|(bytes, _)| *bytes);
    let mut pairs = ranges.iter().zip(ranges.iter().skip(1));
    let ((a, first), (b, second)) = pairs.find(|((a, _), (b, _))| a.end > b.start)?;
    Some(format!("{} (bytes {a:?}) and {} (bytes {b:?}) overlap", Quoted(first), Quoted(second)))
}

/// Holds a manifest against the file with the bytes, given how that starts and its length.
pub fn check_data(
    listing: &mut Listing,
    start: &[u8],
    length: u64,
    name: &str,
) -> Result<(), String> {
    listing.check_ranges(length)?;
    let Some((bytes, first)) = listing.ranges().into_iter().find(|(bytes, _)| !bytes.is_empty())
    else {
        return Ok(());
    };
    let (first, room) = (Quoted(first), HEADER.len() as u64);
    let warning = match start.starts_with(MARK) {
        false if bytes.start == room => {
            let found = String::from_utf8_lossy(&start[..start.len().min(HEADER.len())]);
            oddity(name, format_args!("the header lacks `WGWT`: it is {}", Quoted(&found)))
                .note(format_args!("the manifest leaves room for a header before {first}"))
        }
        true if bytes.start < room => {
            oddity(name, format_args!("{first} starts at byte {}, inside the header", bytes.start))
                .advise("`byteOffset` counts from the start of the file")
        }
        true if !start.starts_with(HEADER) => oddity(name, "the version after `WGWT` is not 1"),
        _ => return Ok(()),
    };
    listing.warnings.push(warning);
    Ok(())
}
