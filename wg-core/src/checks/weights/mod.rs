//! Checks `@weights` constants against the list of tensors in a weights file.

mod catalog;
pub(crate) mod manifest;
pub(crate) mod safetensors;
pub(crate) mod shards;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

pub use catalog::PACKED_MARKER;
pub(crate) use catalog::{Catalog, Listing};

use crate::diagnostic::{Diagnostic, Report, Speller};
use crate::graph::{Definition, Graph};
use crate::model::ConstInit;
use crate::source::Part;

/// Where a constant's bytes are in the weights files.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Extent {
    /// Which of the shards; 0 if there is one file.
    pub file: usize,
    pub bytes: Range<u64>,
    /// The file has BF16, and the constant is `f32`.
    pub is_bf16: bool,
}

impl Extent {
    /// The constant's bytes, given those of its range.
    pub(crate) fn widen(&self, stored: &[u8]) -> Vec<u8> {
        if !self.is_bf16 {
            return stored.to_vec();
        }
        let halves = stored.chunks_exact(2);
        halves.flat_map(|half| [0, 0, half[0], half[1]]).collect()
    }
}

/// By the name of the constant.
pub(crate) type Extents = BTreeMap<String, Extent>;

pub(crate) fn check(graph: &mut Graph, catalog: &Catalog, report: &mut Report) -> Extents {
    catalog.warnings().for_each(|warning| report.add(warning.clone()));
    let (extents, misfits) = compare(graph, catalog, &mut report.speller);
    misfits.into_iter().for_each(|(_, error)| report.add(error));
    extents
}

/// Where the constants are that fit the file, and the name and the error of each other.
pub(crate) fn compare(
    graph: &mut Graph,
    catalog: &Catalog,
    speller: &mut Speller,
) -> (Extents, Vec<(String, Diagnostic)>) {
    let mut misfits = Vec::new();
    let (mut extents, mut read, mut missing) = (Extents::new(), HashSet::new(), Vec::new());
    for value in graph.values.iter().filter(|value| value.definition == Definition::Constant) {
        let Some((name, constant)) = graph.json.consts.get_key_value(&*value.name) else {
            continue;
        };
        let ConstInit::Weights { r#ref } = &constant.init else {
            continue;
        };
        let origin = value.place.origin;
        let Some(stored) = catalog.find(r#ref) else {
            missing.push((name, r#ref, origin));
            continue;
        };
        read.insert(stored.name);
        if let Some(whereabouts) = catalog.whereabouts(&stored) {
            graph.whereabouts.insert(r#ref.clone(), whereabouts);
        }
        match stored.fit(name, constant) {
            Ok(extent) => _ = extents.insert(name.clone(), extent),
            Err(error) => misfits.push((name.clone(), error.at(origin.part(Part::Type)))),
        }
    }
    // A tensor that another constant reads is no slip, but a neighbour: `q.bias` beside `k.bias`.
    let unread = if missing.is_empty() { Vec::new() } else { catalog.unread(&read) };
    for (name, wanted, origin) in missing {
        let error = catalog.missing(name, wanted, &unread, speller);
        misfits.push((name.clone(), error.at(origin.part(Part::Init))));
    }
    (extents, misfits)
}
