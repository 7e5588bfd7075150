//! The tensors that a weights file lists, whatever its format.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use super::{Extent, Unread};
use crate::diagnostic::{Code, Diagnostic, Quoted, Speller, clip, list};
use crate::{DataType, element_count};

/// The tensors of one file, or of all the shards of one model.
pub struct Catalog {
    /// What messages call the whole.
    name: String,
    listings: Vec<Listing>,
    /// The place in `listings` of each tensor.
    homes: BTreeMap<String, usize>,
    /// The stored names that differ from their normal form, in groups that have the same.
    alike: Vec<Vec<String>>,
    /// The place in `alike` of each such form. One type of map makes less WebAssembly.
    by_normal_name: BTreeMap<String, usize>,
    has_strays: bool,
    /// A float tensor fits a constant of any float type, since it is to be converted.
    pub converts: bool,
}

/// The tensors whose bytes are in one file.
pub struct Listing {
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
pub enum Element {
    Known(DataType),
    Bf16,
    /// As the file spells it.
    Other(String),
}

impl Element {
    pub fn is_float(&self) -> bool {
        match self {
            Self::Known(data_type) => data_type.integer_range().is_none(),
            Self::Bf16 => true,
            Self::Other(name) => name.starts_with(['F', 'f']),
        }
    }

    pub fn is_f64(&self) -> bool {
        matches!(self, Self::Other(name) if name == "F64" || name == "float64")
    }

    /// The bytes of an element, if it is a float that can be converted to another.
    pub fn float_width(&self) -> Option<u64> {
        match self {
            Self::Known(DataType::Float16) | Self::Bf16 => Some(2),
            Self::Known(DataType::Float32) => Some(4),
            _ => self.is_f64().then_some(8),
        }
    }
}

/// What a manifest or an index said of a tensor, and the files with the bytes do not tell a loader.
#[derive(Clone)]
pub enum Whereabouts {
    /// Where it starts in the `.weights` file.
    Offset(u64),
    /// The shards hold tensors that the index does not name, so its name alone may find another.
    Shard { stored_as: String, header_hash: u32 },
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
pub struct Stored<'a> {
    converts: bool,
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
        crate::sort_by(&mut ranges, &|(a, _), (b, _)| (a.start, a.end).cmp(&(b.start, b.end)));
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
    pub fn new(name: &str, listings: Vec<Listing>) -> Self {
        let (mut homes, mut by_normal_name) = (BTreeMap::new(), BTreeMap::new());
        let mut alike = Vec::<Vec<String>>::new();
        for (home, listing) in listings.iter().enumerate() {
            for name in listing.tensors.keys() {
                homes.insert(name.clone(), home);
                let normal = name.replace("::", "__").replace('.', "_");
                if normal != *name {
                    let group = *by_normal_name.entry(normal).or_insert(alike.len());
                    alike.resize_with(alike.len().max(group + 1), Vec::new);
                    alike[group].push(name.clone());
                }
            }
        }
        let has_strays = listings.iter().any(|listing| listing.has_strays);
        Self {
            name: name.to_owned(),
            listings,
            homes,
            alike,
            by_normal_name,
            has_strays,
            converts: false,
        }
    }

    /// `None` if a loader finds the tensor by its name.
    pub fn whereabouts(&self, stored: &Stored) -> Option<Whereabouts> {
        let Stored { listing, name, entry, .. } = *stored;
        if listing.packing == Packing::Native {
            return Some(Whereabouts::Offset(entry.bytes.start));
        }
        let header_hash = listing.header_hash;
        self.has_strays.then(|| Whereabouts::Shard { stored_as: name.to_owned(), header_hash })
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.listings.iter().flat_map(|listing| &listing.warnings)
    }

    /// The shape of the tensor with exactly this name.
    pub fn shape(&self, name: &str) -> Option<&[u64]> {
        self.listings[*self.homes.get(name)?].tensors.get(name)?.shape.as_deref()
    }

    /// Sorted by name.
    pub fn all(&self) -> impl Iterator<Item = Stored<'_>> {
        self.homes.keys().filter_map(|name| self.find(name))
    }

    /// The type that reads the tensor with exactly this name, or else what the file calls its type.
    pub fn data_type(&self, name: &str) -> Option<Result<DataType, &str>> {
        Some(match self.listings[*self.homes.get(name)?].tensors.get(name)?.element.as_ref()? {
            Element::Known(data_type) => Ok(*data_type),
            Element::Bf16 => Ok(DataType::Float32),
            Element::Other(name) if name == "BOOL" => Ok(DataType::Uint8),
            Element::Other(name) => Err(name),
        })
    }

    /// Where the tensor with this name is, if it has this type.
    pub fn extent(
        &self,
        name: &str,
        data_type: DataType,
        shape: &[u32],
    ) -> Result<Extent, Diagnostic> {
        self.find(name).ok_or_else(|| self.lacks(name, name))?.fit(name, data_type, shape)
    }

    /// The tensor with exactly this name, or else the only one whose name normalizes to it.
    pub fn find(&self, wanted: &str) -> Option<Stored<'_>> {
        let name = match self.alike(wanted) {
            [only] if !self.homes.contains_key(wanted) => only,
            _ => wanted,
        };
        let home = *self.homes.get(name)?;
        let listing = &self.listings[home];
        let (name, entry) = listing.tensors.get_key_value(name)?;
        Some(Stored { converts: self.converts, home, listing, name, entry })
    }

    fn alike(&self, wanted: &str) -> &[String] {
        self.by_normal_name.get(wanted).map_or(&[], |group| &self.alike[*group])
    }

    /// Each name under which a tensor is found.
    pub(super) fn spellings(&self) -> Vec<&str> {
        self.homes.keys().chain(self.by_normal_name.keys()).map(String::as_str).collect()
    }

    /// The error for a tensor that `find` does not give.
    fn lacks(&self, constant: &str, wanted: &str) -> Diagnostic {
        let (file, shown) = (Quoted(&self.name), Quoted(wanted));
        let error = |why: String| match Diagnostic::new(Code::MissingWeight, why) {
            error if constant == wanted => error,
            error => error.about(Quoted(constant)),
        };
        match self.alike(wanted) {
            [a, b, ..] => {
                error(format!("{shown} could be {} or {} in {file}", Quoted(a), Quoted(b)))
                    .advise("give the exact name in `@weights`")
            }
            _ => error(format!("{file} has no tensor {shown}")),
        }
    }

    /// The same, with what it may be a slip for.
    pub fn missing(
        &self,
        constant: &str,
        wanted: &str,
        unread: &Unread,
        speller: &mut Speller,
    ) -> Diagnostic {
        let error = self.lacks(constant, wanted);
        if error.help().is_some() {
            return error;
        }
        let meant = unread.meant(wanted, speller);
        let original = meant.and_then(|name| self.alike(name).first());
        error.suggest(original.map(String::as_str).or(meant))
    }
}

impl Stored<'_> {
    /// Where the constant's bytes are, if this tensor has its type.
    pub fn fit(
        &self,
        name: &str,
        data_type: DataType,
        shape: &[u32],
    ) -> Result<Extent, Diagnostic> {
        let Entry { element, bytes, .. } = self.entry;
        let mismatch = |found: String| {
            let (name, ty) = (Quoted(name), format!("{data_type}{}", list(shape)));
            let (stored, file) = (Quoted(self.name), Quoted(&self.listing.file));
            Diagnostic::new(
                Code::WeightMismatch,
                format!("{name} is {ty}, but {stored} in {file} {found}"),
            )
        };
        let is_bf16 = data_type == DataType::Float32 && *element == Some(Element::Bf16);
        let is_packed = data_type.bits() == 4 && self.listing.packing != Packing::Native;
        let (stored_type, stored_shape) = match is_packed {
            true => (DataType::Uint8, vec![element_count(shape).div_ceil(2)]),
            false => (data_type, shape.iter().map(|&size| size.into()).collect()),
        };
        let is_bool = data_type == DataType::Uint8
            && matches!(element, Some(Element::Other(name)) if name == "BOOL");
        let is_float = data_type.integer_range().is_none();
        let other_width = element.as_ref().and_then(Element::float_width).filter(|_| is_float);
        let converted_width = other_width.filter(|_| is_bf16 || self.converts);
        let has_type = converted_width.is_some()
            || is_bool
            || element.as_ref().is_none_or(|found| *found == Element::Known(stored_type));
        let has_shape = self.entry.shape.as_ref().is_none_or(|found| *found == stored_shape);
        if !has_type || !has_shape {
            let error = mismatch(format!("is {}", self.describe()));
            return Err(match is_packed {
                true => {
                    error.advise(format_args!("it must be packed, as u8{}", list(stored_shape)))
                }
                false if has_shape && other_width.is_some() => error
                    .advise("`cargo wg pack` writes the weights in the types that the graph has"),
                false => error,
            });
        }
        if is_packed && self.listing.packing != (Packing::AsBytes { is_marked: true }) {
            return Err(mismatch("is not marked as packed".to_owned())
                .advise(format_args!("the file's metadata needs \"{PACKED_MARKER}\": \"1\"")));
        }
        let needed = converted_width
            .map_or(data_type.byte_length(shape), |width| width * element_count(shape));
        match bytes.end - bytes.start {
            found if found == needed => {
                Ok(Extent { file: self.home, bytes: bytes.clone(), is_bf16 })
            }
            found => Err(mismatch(format!("has {found} bytes, not {needed}"))),
        }
    }

    /// A manifest may not say.
    pub fn element(&self) -> Option<&Element> {
        self.entry.element.as_ref()
    }

    pub fn byte_length(&self) -> u64 {
        self.entry.bytes.end - self.entry.bytes.start
    }

    /// Its type, as far as the file gives it.
    pub fn describe(&self) -> String {
        let element = match &self.entry.element {
            Some(Element::Known(data_type)) => data_type.to_string(),
            Some(Element::Bf16) => "bf16".to_owned(),
            Some(other) if other.is_f64() => "f64".to_owned(),
            Some(Element::Other(name)) => clip(name),
            None => String::new(),
        };
        element + &clip(&self.entry.shape.as_ref().map(list).unwrap_or_default())
    }
}

pub(super) fn invalid(file: &str, why: impl Display) -> Diagnostic {
    let message = format!("cannot use the weights in {}: {why}", Quoted(file));
    Diagnostic::new(Code::InvalidWeights, message)
}
