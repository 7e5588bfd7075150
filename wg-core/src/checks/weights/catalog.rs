//! The tensors that a weights file lists, whatever its format.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::Extent;
use crate::diagnostic::{Code, Diagnostic, Quoted, Speller, clip, list};
use crate::model::ConstDecl;
use crate::model::{DataType, element_count};
use crate::types::TensorType;

pub(crate) struct Catalog {
    /// What messages call the file.
    file: String,
    tensors: BTreeMap<String, Entry>,
    /// The stored names that differ from their normal form, under that form.
    by_normal_name: HashMap<String, Vec<String>>,
    packing: Packing,
}

pub(super) struct Entry {
    /// A manifest may leave out the type and the shape.
    pub element: Option<Element>,
    pub shape: Option<Vec<u64>>,
    pub bytes: Range<u64>,
}

#[derive(PartialEq)]
pub(super) enum Element {
    Known(DataType),
    Bf16,
    Other(String),
}

/// How a file stores 4-bit tensors.
#[derive(PartialEq)]
pub(super) enum Packing {
    /// Under their own type and shape.
    Native,
    /// As `u8[ceil(elements / 2)]`, if the header's marker is the known one.
    AsBytes { is_marked: bool },
}

pub(super) const PACKED_MARKER: &str = "rustnn.webnn.packed4";

/// One tensor of a catalog.
pub(super) struct Stored<'a> {
    catalog: &'a Catalog,
    name: &'a str,
    entry: &'a Entry,
}

impl Catalog {
    pub(super) fn new(file: &str, tensors: BTreeMap<String, Entry>, packing: Packing) -> Self {
        let mut by_normal_name = HashMap::<_, Vec<_>>::new();
        for name in tensors.keys() {
            let normal = name.replace("::", "__").replace('.', "_");
            if normal != *name {
                by_normal_name.entry(normal).or_default().push(name.clone());
            }
        }
        let file = file.to_owned();
        Self { file, tensors, by_normal_name, packing }
    }

    /// Refuses a range that the file with the bytes does not have.
    pub(crate) fn check_ranges(&self, length: u64) -> Result<(), String> {
        match self.tensors.iter().find(|(_, entry)| entry.bytes.end > length) {
            None => Ok(()),
            Some((name, entry)) => Err(format!(
                "{} ends at byte {}, but there are only {length}; the file may be truncated",
                Quoted(name),
                entry.bytes.end
            )),
        }
    }

    /// The tensor with exactly this name, or else the only one whose name normalizes to it.
    pub(super) fn find(
        &self,
        constant: &str,
        wanted: &str,
        speller: &mut Speller,
    ) -> Result<Stored<'_>, Diagnostic> {
        let stored = |name: &str| {
            let (name, entry) = self.tensors.get_key_value(name)?;
            Some(Stored { catalog: self, name, entry })
        };
        let alike = self.by_normal_name.get(wanted).map_or(&[][..], Vec::as_slice);
        let only_alike =
            || alike.first().filter(|_| alike.len() == 1).and_then(|name| stored(name));
        stored(wanted).or_else(only_alike).ok_or_else(|| {
            let (constant, file, shown) = (Quoted(constant), Quoted(&self.file), Quoted(wanted));
            let error = |why| Diagnostic::new(Code::MissingWeight, format!("{constant}: {why}"));
            match alike {
                [a, b, ..] => {
                    error(format!("{shown} could be {} or {} in {file}", Quoted(a), Quoted(b)))
                        .advise("give the exact name in `@weights`")
                }
                _ => {
                    let names = self.tensors.keys().chain(self.by_normal_name.keys());
                    let meant = speller.nearest(wanted, names.map(String::as_str));
                    let original = meant.and_then(|name| self.by_normal_name.get(name)?.first());
                    error(format!("{file} has no tensor {shown}"))
                        .suggest(original.map(String::as_str).or(meant))
                }
            }
        })
    }
}

impl Stored<'_> {
    /// Where the constant's bytes are, if this tensor has its type.
    pub(super) fn fit(&self, name: &str, constant: &ConstDecl) -> Result<Extent, Diagnostic> {
        let ConstDecl { data_type, shape, .. } = constant;
        let Entry { element, bytes, .. } = self.entry;
        let mismatch = |found: String| {
            let (name, ty) = (Quoted(name), TensorType::of_const(constant));
            let (stored, file) = (Quoted(self.name), Quoted(&self.catalog.file));
            Diagnostic::new(
                Code::WeightMismatch,
                format!("{name} is {ty}, but {stored} in {file} {found}"),
            )
        };
        let is_bf16 = *data_type == DataType::Float32 && *element == Some(Element::Bf16);
        let is_packed = data_type.bits() == 4 && self.catalog.packing != Packing::Native;
        let (stored_type, stored_shape) = match is_packed {
            true => (DataType::Uint8, vec![element_count(shape).div_ceil(2)]),
            false => (*data_type, shape.iter().map(|&size| size.into()).collect()),
        };
        let has_type =
            is_bf16 || element.as_ref().is_none_or(|found| *found == Element::Known(stored_type));
        if !has_type || self.entry.shape.as_ref().is_some_and(|found| *found != stored_shape) {
            let error = mismatch(format!("is {}", self.describe()));
            return Err(match is_packed {
                true => {
                    error.advise(format_args!("it must be packed, as u8{}", list(stored_shape)))
                }
                false => error,
            });
        }
        if is_packed && self.catalog.packing != (Packing::AsBytes { is_marked: true }) {
            return Err(mismatch("is not marked as packed".to_owned())
                .advise(format_args!("the file's metadata needs \"{PACKED_MARKER}\": \"1\"")));
        }
        let needed = data_type.byte_length(shape) / if is_bf16 { 2 } else { 1 };
        match bytes.end - bytes.start {
            found if found == needed => Ok(Extent { bytes: bytes.clone(), is_bf16 }),
            found => Err(mismatch(format!("has {found} bytes, not {needed}"))),
        }
    }

    fn describe(&self) -> String {
        let element = match &self.entry.element {
            Some(Element::Known(data_type)) => data_type.to_string(),
            Some(Element::Bf16) => "bf16".to_owned(),
            Some(Element::Other(name)) => clip(name),
            None => String::new(),
        };
        element + &clip(&self.entry.shape.as_ref().map(list).unwrap_or_default())
    }
}
