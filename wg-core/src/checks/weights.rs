//! Checks `@weights` constants against the list of tensors in a weights file.

use std::collections::{BTreeMap, HashSet};

pub(crate) use wg_runtime::weights::{Catalog, Extent};
use wg_runtime::weights::{Likeness, Unread};

use crate::diagnostic::{Code, Diagnostic, Quoted, Report, Speller, count, first_names};
use crate::graph::{Definition, Graph};
use crate::model::{ConstDecl, ConstInit};
use crate::source::{Origin, Part};

/// By the name of the constant.
pub(crate) type Extents = BTreeMap<String, Extent>;

pub(crate) fn check(graph: &mut Graph, catalog: &Catalog, report: &mut Report) -> Extents {
    catalog.warnings().for_each(|warning| report.add(warning.clone()));
    let (extents, misfits) = compare(graph, catalog, &mut report.speller);
    misfits.into_iter().for_each(|(_, error)| report.add(error));
    // After an error, what is unread is most likely what was meant.
    if !report.has_errors() && !report.allows(Code::UnreadWeights) {
        warn_of_unread(graph, catalog, report);
    }
    extents
}

/// Each constant that is in the weights: its name, what they call it, and where it is declared.
fn stored(graph: &Graph) -> Vec<(&String, &String, &ConstDecl, Origin)> {
    let mut stored = Vec::new();
    for value in graph.values.iter().filter(|value| value.definition == Definition::Constant) {
        if let Some((name, constant)) = graph.json.consts.get_key_value(&*value.name)
            && let ConstInit::Weights { r#ref } = &constant.init
        {
            stored.push((name, r#ref, constant, value.place.origin));
        }
    }
    stored
}

fn warn_of_unread(graph: &Graph, catalog: &Catalog, report: &mut Report) {
    let (mut read, mut origins) = (Vec::new(), Vec::new());
    for (_, wanted, _, origin) in stored(graph) {
        if let Some(found) = catalog.find(wanted) {
            read.push(found.name);
            origins.push(origin);
        }
    }
    let left_out = catalog.left_out(&read);
    for (likeness, how, advice) in [
        (Likeness::SameModule, "of a module that it reads", "is a bias left out?"),
        (
            Likeness::OtherNumbers,
            "numbered like one that it reads",
            "is a count of layers too low?",
        ),
    ] {
        let alike = || left_out.iter().filter(|(_, own, _)| *own == likeness);
        let Some(&(first, _, neighbour)) = alike().next() else { continue };
        let names = Vec::from_iter(alike().map(|(name, ..)| *name));
        let message = format!(
            "the graph leaves out {} {how}: {}",
            count(names.len(), "tensor"),
            first_names(&names).join(", ")
        );
        let warning = Diagnostic::new(Code::UnreadWeights, message)
            .note(format_args!(
                "this reads {}, but nothing reads {}",
                Quoted(read[neighbour]),
                Quoted(first)
            ))
            .advise(format_args!("{advice} If this is meant, use `allow(unread_weights)`"));
        report.add(warning.at(origins[neighbour].part(Part::Init)));
    }
}

/// Where the constants are that fit the file, and the name and the error of each other.
pub(crate) fn compare(
    graph: &mut Graph,
    catalog: &Catalog,
    speller: &mut Speller,
) -> (Extents, Vec<(String, Diagnostic)>) {
    let mut misfits = Vec::new();
    let (mut extents, mut read, mut missing) = (Extents::new(), HashSet::new(), Vec::new());
    let mut whereabouts = std::mem::take(&mut graph.whereabouts);
    for (name, r#ref, constant, origin) in stored(graph) {
        let Some(stored) = catalog.find(r#ref) else {
            missing.push((name, r#ref, origin));
            continue;
        };
        read.insert(stored.name);
        if let Some(place) = catalog.whereabouts(&stored) {
            whereabouts.insert(r#ref.clone(), place);
        }
        match stored.fit(name, constant.data_type, &constant.shape) {
            Ok(extent) => _ = extents.insert(name.clone(), extent),
            Err(error) => misfits.push((name.clone(), error.at(origin.part(Part::Type)))),
        }
    }
    // A tensor that another constant reads is no slip, but a neighbour: `q.bias` beside `k.bias`.
    let unread = if missing.is_empty() { Unread::default() } else { Unread::of(catalog, &read) };
    for (name, wanted, origin) in missing {
        let error = catalog.missing(name, wanted, &unread, speller);
        misfits.push((name.clone(), error.at(origin.part(Part::Init))));
    }
    graph.whereabouts = whereabouts;
    (extents, misfits)
}
