//! The tensors that a weights file lists, whatever its format.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::ops::Range;

use super::Extent;
use crate::diagnostic::{Code, Diagnostic, Quoted, Speller, clip, list};
use crate::graph::Whereabouts;
use crate::model::ConstDecl;
use crate::model::{DataType, element_count};
use crate::types::TensorType;

/// The tensors of one file, or of all the shards of one model.
pub(crate) struct Catalog {
    /// What messages call the whole.
    name: String,
    listings: Vec<Listing>,
    /// The place in `listings` of each tensor.
    homes: BTreeMap<String, usize>,
    /// The stored names that differ from their normal form, under that form.
    by_normal_name: HashMap<String, Vec<String>>,
    has_strays: bool,
}

/// The tensors whose bytes are in one file.
pub(crate) struct Listing {
    /// What messages call the file that lists them.
    pub(super) file: String,
    pub(super) tensors: BTreeMap<String, Entry>,
    pub(super) packing: Packing,
    /// What a loader knows a shard by, since it is not told the files' names.
    pub(super) header_hash: u32,
    /// Whether the shard has tensors that the index does not put in it.
    pub(super) has_strays: bool,
    /// What is wrong with the file, though its tensors can be read.
    pub(super) warnings: Vec<Diagnostic>,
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

/// The key in a safetensors file's metadata that says its 4-bit tensors are rows of bytes.
pub const PACKED_MARKER: &str = "rustnn.webnn.packed4";

/// One tensor of a catalog.
pub(super) struct Stored<'a> {
    home: usize,
    listing: &'a Listing,
    pub name: &'a str,
    entry: &'a Entry,
}

pub(super) fn oddity(file: &str, fault: impl Display) -> Diagnostic {
    Diagnostic::new(Code::OddWeights, format!("in {}, {fault}", Quoted(file)))
}

impl Listing {
    /// Each tensor's bytes and name, in the order of the file.
    pub(super) fn ranges(&self) -> Vec<(&Range<u64>, &str)> {
        let ranges = self.tensors.iter().map(|(name, entry)| (&entry.bytes, name.as_str()));
        let mut ranges = Vec::from_iter(ranges);
        wg_runtime::sort_by(&mut ranges, &|(a, _), (b, _)| (a.start, a.end).cmp(&(b.start, b.end)));
        ranges
    }

    /// Refuses a range that the file with the bytes does not have.
    pub(super) fn check_ranges(&self, length: u64) -> Result<(), String> {
        match self.tensors.iter().find(|(_, entry)| entry.bytes.end > length) {
            None => Ok(()),
            Some((name, entry)) => Err(format!(
                "{} ends at byte {}, but there are only {length}; the file may be truncated",
                Quoted(name),
                entry.bytes.end
            )),
        }
    }
}

impl Catalog {
    /// An [`Extent`] names its file by its place in `listings`.
    pub(crate) fn new(name: &str, listings: Vec<Listing>) -> Self {
        let mut homes = BTreeMap::new();
        let mut by_normal_name = HashMap::<_, Vec<_>>::new();
        for (home, listing) in listings.iter().enumerate() {
            for name in listing.tensors.keys() {
                homes.insert(name.clone(), home);
                let normal = name.replace("::", "__").replace('.', "_");
                if normal != *name {
                    by_normal_name.entry(normal).or_default().push(name.clone());
                }
            }
        }
        let has_strays = listings.iter().any(|listing| listing.has_strays);
        Self { name: name.to_owned(), listings, homes, by_normal_name, has_strays }
    }

    /// `None` if a loader finds the tensor by its name.
    pub(super) fn whereabouts(&self, stored: &Stored) -> Option<Whereabouts> {
        let Stored { listing, name, entry, .. } = *stored;
        if listing.packing == Packing::Native {
            return Some(Whereabouts::Offset(entry.bytes.start));
        }
        let header_hash = listing.header_hash;
        self.has_strays.then(|| Whereabouts::Shard { stored_as: name.to_owned(), header_hash })
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.listings.iter().flat_map(|listing| &listing.warnings)
    }

    /// The shape of the tensor with exactly this name.
    pub(crate) fn shape(&self, name: &str) -> Option<&[u64]> {
        self.listings[*self.homes.get(name)?].tensors.get(name)?.shape.as_deref()
    }

    /// The name of each tensor, sorted.
    pub(crate) fn names(&self) -> Vec<&str> {
        self.homes.keys().map(String::as_str).collect()
    }

    /// The type that reads the tensor with exactly this name, or else what the file calls its type.
    pub(crate) fn data_type(&self, name: &str) -> Option<Result<DataType, &str>> {
        Some(match self.listings[*self.homes.get(name)?].tensors.get(name)?.element.as_ref()? {
            Element::Known(data_type) => Ok(*data_type),
            Element::Bf16 => Ok(DataType::Float32),
            Element::Other(name) if name == "BOOL" => Ok(DataType::Uint8),
            Element::Other(name) => Err(name),
        })
    }

    /// Where the tensor with this name is, if it has the type of `wanted`.
    pub(crate) fn extent(&self, name: &str, wanted: &ConstDecl) -> Result<Extent, Diagnostic> {
        let missing = || self.missing(name, name, &[], &mut Speller::default());
        self.find(name).ok_or_else(missing)?.fit(name, wanted)
    }

    /// The tensor with exactly this name, or else the only one whose name normalizes to it.
    pub(super) fn find(&self, wanted: &str) -> Option<Stored<'_>> {
        let name = match self.alike(wanted) {
            [only] if !self.homes.contains_key(wanted) => only,
            _ => wanted,
        };
        let home = *self.homes.get(name)?;
        let listing = &self.listings[home];
        let (name, entry) = listing.tensors.get_key_value(name)?;
        Some(Stored { home, listing, name, entry })
    }

    fn alike(&self, wanted: &str) -> &[String] {
        self.by_normal_name.get(wanted).map_or(&[], Vec::as_slice)
    }

    /// The names under which a tensor that is not among those `read` is found.
    pub(super) fn unread(&self, read: &HashSet<&str>) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self.homes.keys().chain(self.by_normal_name.keys()) {
            if self.find(name).is_none_or(|stored| !read.contains(stored.name)) {
                names.push(name.as_str());
            }
        }
        names
    }

    /// The error for a tensor that `find` does not give. It may be a slip for one of `unread`.
    pub(super) fn missing(
        &self,
        constant: &str,
        wanted: &str,
        unread: &[&str],
        speller: &mut Speller,
    ) -> Diagnostic {
        let (constant, file, shown) = (Quoted(constant), Quoted(&self.name), Quoted(wanted));
        let error = |why| Diagnostic::new(Code::MissingWeight, format!("{constant}: {why}"));
        if let [a, b, ..] = self.alike(wanted) {
            return error(format!("{shown} could be {} or {} in {file}", Quoted(a), Quoted(b)))
                .advise("give the exact name in `@weights`");
        }
        let meant = speller.nearest(wanted, unread.iter().copied());
        let original = meant.and_then(|name| self.alike(name).first());
        error(format!("{file} has no tensor {shown}"))
            .suggest(original.map(String::as_str).or(meant))
    }
}

impl Stored<'_> {
    /// Where the constant's bytes are, if this tensor has its type.
    pub(super) fn fit(&self, name: &str, constant: &ConstDecl) -> Result<Extent, Diagnostic> {
        let ConstDecl { data_type, shape, .. } = constant;
        let Entry { element, bytes, .. } = self.entry;
        let mismatch = |found: String| {
            let (name, ty) = (Quoted(name), TensorType::of_const(constant));
            let (stored, file) = (Quoted(self.name), Quoted(&self.listing.file));
            Diagnostic::new(
                Code::WeightMismatch,
                format!("{name} is {ty}, but {stored} in {file} {found}"),
            )
        };
        let is_bf16 = *data_type == DataType::Float32 && *element == Some(Element::Bf16);
        let is_packed = data_type.bits() == 4 && self.listing.packing != Packing::Native;
        let (stored_type, stored_shape) = match is_packed {
            true => (DataType::Uint8, vec![element_count(shape).div_ceil(2)]),
            false => (*data_type, shape.iter().map(|&size| size.into()).collect()),
        };
        let is_bool = *data_type == DataType::Uint8
            && matches!(element, Some(Element::Other(name)) if name == "BOOL");
        let has_type = is_bf16
            || is_bool
            || element.as_ref().is_none_or(|found| *found == Element::Known(stored_type));
        if !has_type || self.entry.shape.as_ref().is_some_and(|found| *found != stored_shape) {
            let error = mismatch(format!("is {}", self.describe()));
            return Err(match is_packed {
                true => {
                    error.advise(format_args!("it must be packed, as u8{}", list(stored_shape)))
                }
                false => error,
            });
        }
        if is_packed && self.listing.packing != (Packing::AsBytes { is_marked: true }) {
            return Err(mismatch("is not marked as packed".to_owned())
                .advise(format_args!("the file's metadata needs \"{PACKED_MARKER}\": \"1\"")));
        }
        let needed = data_type.byte_length(shape) / if is_bf16 { 2 } else { 1 };
        match bytes.end - bytes.start {
            found if found == needed => {
                Ok(Extent { file: self.home, bytes: bytes.clone(), is_bf16 })
            }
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
