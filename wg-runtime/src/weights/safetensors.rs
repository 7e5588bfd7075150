//! Reads the header of a `.safetensors` file.
//!
//! The crate `safetensors` refuses some files whose tensors can be read. Here they get a warning,
//! and `tests/suite/weights.rs` holds the two readers to the same line.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Source;
use super::catalog::{Element, Entry, Listing, PACKED_MARKER, Packing, invalid, oddity};
use crate::DataType;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip, count};
use crate::json;
use crate::text_file::{LFS_ADVICE, LFS_POINTER, is_lfs_pointer};

/// The format's own limit.
const MAX_HEADER_BYTES: u64 = 100_000_000;

const METADATA: &str = "__metadata__";

/// The format's data types, by the bits of an element.
const DTYPES: [(u64, &[&str]); 6] = [
    (4, &["F4"]),
    (6, &["F6_E2M3", "F6_E3M2"]),
    (8, &["BOOL", "U8", "I8", "F8_E5M2", "F8_E4M3", "F8_E8M0", "F8_E4M3FNUZ", "F8_E5M2FNUZ"]),
    (16, &["U16", "I16", "F16", "BF16"]),
    (32, &["U32", "I32", "F32"]),
    (64, &["U64", "I64", "F64", "C64"]),
];

#[derive(Deserialize)]
struct Listed {
    dtype: String,
    shape: Vec<u64>,
    data_offsets: (u64, u64),
}

/// The first bytes of a weights file of any format, unless it only stands in for the real one.
pub(super) fn start(source: &dyn Source, name: &str) -> Result<Vec<u8>, Diagnostic> {
    let start = bytes(source, 0, source.length().min(32))?;
    match is_lfs_pointer(&start) {
        true => Err(invalid(name, LFS_POINTER).advise(LFS_ADVICE)),
        false => Ok(start),
    }
}

fn bytes(source: &dyn Source, offset: u64, length: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = vec![0; length as usize];
    let read = source.read(offset, &mut bytes);
    read.map(|()| bytes).map_err(|error| Diagnostic::new(Code::UnreadableFile, error.to_string()))
}

/// Reads no further than the header's end.
pub(super) fn read(source: &dyn Source, name: &str) -> Result<Listing, Diagnostic> {
    let (start, length) = (start(source, name)?, source.length());
    let prefix =
        start.first_chunk().ok_or_else(|| invalid(name, "it is too short to have a header"))?;
    let header_length = u64::from_le_bytes(*prefix);
    if header_length > length.saturating_sub(8).min(MAX_HEADER_BYTES) {
        return Err(invalid(
            name,
            format_args!(
                "its header claims {header_length} bytes of a file of {length}; it is truncated, or not safetensors"
            ),
        ));
    }
    listing(bytes(source, 8, header_length)?, length, name).map_err(|why| invalid(name, why))
}

/// `length` is that of the whole file.
fn listing(header: Vec<u8>, length: u64, name: &str) -> Result<Listing, String> {
    let unreadable =
        |error: &dyn ToString| format!("its header is invalid: {}", clip(&error.to_string()));
    let header = String::from_utf8(header).map_err(|error| unreadable(&error))?;
    let fields: BTreeMap<String, &RawValue> =
        json::read(&header).map_err(|error| unreadable(&error))?;

    let metadata = fields.get(METADATA).map_or("null", |raw| raw.get());
    let metadata: Option<BTreeMap<String, String>> =
        json::read(metadata).map_err(|error| unreadable(&error))?;
    let is_marked =
        metadata.is_some_and(|map| map.get(PACKED_MARKER).is_some_and(|value| value == "1"));
    let (mut tensors, mut odd_type) = (BTreeMap::new(), None);
    let data_start = 8 + header.len() as u64;
    for (key, raw) in fields {
        if key == METADATA {
            continue;
        }
        let about = |why| format!("{}: {why}", Quoted(&key));
        let tensor = serde_json::from_str(raw.get()).map_err(|error| about(unreadable(&error)))?;
        odd_type = odd_type.or_else(|| type_fault(&key, &tensor));
        let entry = entry(tensor, data_start).map_err(about)?;
        tensors.insert(key, entry);
    }
    let packing = Packing::AsBytes { is_marked };
    let mut listing = Listing {
        file: name.to_owned(),
        tensors,
        packing,
        header_hash: hash(&header),
        has_strays: false,
        warnings: Vec::new(),
    };
    let gap = first_gap(&listing, data_start..length)?;
    listing.check_ranges(length)?;
    let warn = |fault| oddity(name, fault).note("the usual safetensors reader refuses such a file");
    listing.warnings.extend(odd_type.into_iter().chain(gap).map(warn));
    Ok(listing)
}

/// FNV-1a, as in the JavaScript that `to_js` writes.
fn hash(header: &str) -> u32 {
    header
        .bytes()
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// What the format has against a tensor's data type, or against its length for that type.
fn type_fault(name: &str, tensor: &Listed) -> Option<String> {
    let Listed { dtype, shape, data_offsets: (start, end) } = tensor;
    let bits = |dtype: &str| DTYPES.iter().find(|(_, all)| all.contains(&dtype)).map(|row| row.0);
    let (name, shown) = (Quoted(name), Quoted(dtype));
    let Some(bits) = bits(dtype) else {
        let upper = dtype.to_ascii_uppercase();
        return Some(match bits(&upper) {
            Some(_) => {
                format!("{name} has the data type {shown}, which the format spells `{upper}`")
            }
            None => format!("{name} has the data type {shown}, which the format lacks"),
        });
    };
    let needed = shape.iter().try_fold(bits, |all, &size| all.checked_mul(size));
    let found = end.saturating_sub(*start);
    (needed.is_none() || needed != found.checked_mul(8))
        .then(|| format!("the {found} bytes of {name} do not fit its shape and {shown}"))
}

fn entry(tensor: Listed, data_start: u64) -> Result<Entry, String> {
    let Listed { dtype, shape, data_offsets: (start, end) } = tensor;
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

/// The first bytes of `data` that no tensor has. An error if two tensors have the same ones.
fn first_gap(listing: &Listing, data: Range<u64>) -> Result<Option<String>, String> {
    let (mut end, mut last, mut gap) = (data.start, "", None);
    let unused = |bytes: u64| count(usize::try_from(bytes).unwrap_or(usize::MAX), "unused byte");
    for (bytes, name) in listing.ranges() {
        if bytes.start < end {
            return Err(format!("{} and {} overlap", Quoted(last), Quoted(name)));
        }
        if bytes.start > end && gap.is_none() {
            gap = Some(format!("{} comes after {}", Quoted(name), unused(bytes.start - end)));
        }
        (end, last) = (bytes.end, name);
    }
    let trailing =
        || (end < data.end).then(|| format!("the data ends in {}", unused(data.end - end)));
    Ok(gap.or_else(trailing))
}
