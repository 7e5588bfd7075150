//! Gives dynamic sizes fixed values.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use crate::checks::sizes::{self, Choice};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Quoted, Report, one_of};
use crate::front::draft::Draft;
use crate::front::graph_json;
use crate::front::source_map::{Item, Provenance};
use crate::graph::{Assertion, Graph, Mode, Naming, TypedNode, partly_fixed};
use crate::model::{Dimension, DynamicDimension, GraphJson};
use crate::source::Origin;
use crate::types::{Fixed, Role, Size, Symbols};

/// The graph at these sizes, still to be checked, and a fault for each set of conditions that
/// they break.
pub(crate) fn specialize(
    old: &Graph,
    sizes: &[(&str, u32)],
) -> Result<(Draft, Vec<Diagnostic>), Diagnostics> {
    let known = &old.symbols;
    let mut draft = Draft::derived(old, old.json.clone(), known.clone());
    let given = check_given(known, sizes, &mut draft.graph)?;
    let chosen = given.iter().filter_map(|(name, size)| Some((known.find(name)?, *size)));
    let Choice { fixed, passed_on, faults } = sizes::choose(known, &Vec::from_iter(chosen));

    let mut replacements = replacements(&mut draft.symbols, &fixed);
    replacements.extend(given.iter().map(|(&name, &n)| (name.into(), Dimension::Static(n))));
    replace(&mut draft.graph, &mut draft.hints.assertions, &replacements);
    draft.symbols = draft.symbols.passed_on(&passed_on, &fixed);
    given.keys().for_each(|name| draft.symbols.forget(name));
    draft.graph.nodes.iter_mut().for_each(partly_fixed::unmark);
    Ok((draft, faults))
}

/// Marks a valid graph whose `GraphJson` would otherwise be refused for the sizes that are left.
/// `scratch` has the allowances.
pub(crate) fn mark_if_partly_fixed(graph: &mut Graph, scratch: Report) {
    if graph.symbols.is_empty() {
        return;
    }
    let alone = Draft::derived(graph, graph.json.clone(), Symbols::default());
    let alone = graph_json::build(alone, Mode::Checked, scratch, &mut Origin(0));
    if !alone.report.has_errors() {
        return;
    }
    let is_typed =
        |graph: &Graph, node: &TypedNode| node.results().all(|id| graph[id].ty.is_some());
    let mut pairs = graph.nodes.iter().zip(&alone.graph.nodes);
    let refused =
        pairs.position(|(own, other)| is_typed(graph, own) && !is_typed(&alone.graph, other));
    if let Some(refused) = refused {
        graph.json.nodes[..=refused].iter_mut().rev().any(partly_fixed::mark);
    }
}

/// Puts each part of a specialized graph where that part of the old one is, so that what is found
/// in it points at the text.
pub(crate) struct SamePlaces<'a> {
    old: &'a Graph,
    /// The index of each output.
    outputs: HashMap<String, usize>,
}

impl<'a> SamePlaces<'a> {
    pub(crate) fn of(old: &'a Graph) -> Self {
        let mut outputs = HashMap::new();
        for (index, output) in old.outputs.iter().enumerate() {
            outputs.insert(output.name.clone(), index);
        }
        Self { old, outputs }
    }
}

impl Provenance for SamePlaces<'_> {
    fn origin(&mut self, item: Item) -> Origin {
        let old = self.old;
        let origin = match item {
            Item::Input(name) | Item::Const(name) => old.find(&name).map(|id| old[id].place.origin),
            Item::Node(index, _) => Some(old.nodes[index].origin),
            Item::Output(name) => self.outputs.get(&name).map(|&index| old.outputs[index].origin),
            Item::Version | Item::Outputs => None,
        };
        // No size makes the header wrong, or takes the outputs away.
        origin.unwrap_or(Origin(0))
    }

    fn naming(&self, value: &str) -> Naming {
        self.old.find(value).map_or(Naming::Written, |id| self.old[id].naming)
    }
}

fn check_given<'a>(
    symbols: &Symbols,
    sizes: &[(&'a str, u32)],
    graph: &mut GraphJson,
) -> Result<BTreeMap<&'a str, u32>, Diagnostics> {
    let names = symbols.all_names();
    let mut maxima = BTreeMap::new();
    maxima.extend(names.map(|name| (name.symbol.name().to_owned(), name.max())));
    // The checker does not read the options of an unknown operator.
    for size in option_items(graph).filter_map(|item| DynamicDimension::from_value(item)) {
        maxima.entry(size.name).or_insert(size.max_size);
    }
    let (mut given, mut report) = (BTreeMap::new(), Report::default());
    for &(name, size) in sizes {
        if let Some(other) = given.insert(name, size).filter(|other| *other != size) {
            report.add(invalid(format!("{} is given both {other} and {size}", Quoted(name))));
        }
        report.take(check_choice(name, size, &maxima));
    }
    report.finish(&[], &Nowhere).map(|_| given)
}

/// What to write for each name that changes: a number, or a shorter formula.
fn replacements(symbols: &mut Symbols, fixed: &Fixed) -> HashMap<String, Dimension> {
    let value = |symbol: &_| fixed.get(symbol).copied().map(Size::Fixed);
    let changes = symbols.names().iter().filter_map(|name| {
        // Callers know an input's size by the name that they gave it.
        let is_in_input = matches!(name.first_use, Some((Role::Input, _)));
        let size = symbols.formula(&name.symbol).filter(|_| !is_in_input).unwrap_or(&name.size);
        let new = value(&name.symbol).unwrap_or_else(|| size.substitute(&value));
        (new != *size || matches!(new, Size::Fixed(_)))
            .then(|| (name.symbol.name().to_owned(), new))
    });
    let changes = Vec::from_iter(changes);
    changes.into_iter().map(|(name, size)| (name, symbols.define(&size))).collect()
}

fn replace(
    graph: &mut GraphJson,
    assertions: &mut HashMap<String, Assertion>,
    replacements: &HashMap<String, Dimension>,
) {
    let declared = graph.inputs.values_mut().flat_map(|input| &mut input.shape);
    let asserted = assertions.values_mut().flat_map(|ty| ty.sizes.iter_mut().flatten());
    for dimension in declared.chain(asserted) {
        if let Dimension::Dynamic(dynamic) = dimension
            && let Some(new) = replacements.get(&dynamic.name)
        {
            *dimension = new.clone();
        }
    }
    // What an assertion says of a size that stays dynamic is passed on as a condition.
    for assertion in assertions.values_mut().filter(|assertion| !assertion.is_only_source) {
        for size in &mut assertion.sizes {
            size.take_if(|size| matches!(size, Dimension::Dynamic(_)));
        }
    }
    for item in option_items(graph) {
        let new = DynamicDimension::from_value(item).and_then(|size| replacements.get(&size.name));
        match new {
            Some(Dimension::Static(size)) => *item = (*size).into(),
            Some(Dimension::Dynamic(size)) => *item = size.to_value(),
            None => {}
        }
    }
}

/// Each place in an option where a size can stand.
fn option_items(graph: &mut GraphJson) -> impl Iterator<Item = &mut Value> {
    let options = graph.nodes.iter_mut().flat_map(|node| &mut node.options);
    options.filter(|(key, _)| *key != "metadata").flat_map(|(_, value)| match value {
        Value::Array(items) => items,
        single => std::slice::from_mut(single),
    })
}

fn invalid(message: String) -> Diagnostic {
    Diagnostic::new(Code::InvalidSize, message)
}

fn check_choice(name: &str, size: u32, maxima: &BTreeMap<String, u32>) -> Result<(), Diagnostic> {
    let shown = Quoted(name);
    match maxima.get(name) {
        Some(&max) if (1..=max).contains(&size) => Ok(()),
        Some(max) => Err(invalid(format!("{shown} can be from 1 to {max}, not {size}"))),
        None if maxima.is_empty() => {
            Err(invalid(format!("{shown} is unknown: the graph has no dynamic size")))
        }
        None => {
            let known = one_of(maxima.keys().take(20).map(|name| Quoted(name)));
            Err(invalid(format!("unknown dynamic size {shown}"))
                .advise(format_args!("use {known}")))
        }
    }
}
