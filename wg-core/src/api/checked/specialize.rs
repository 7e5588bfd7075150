//! Gives dynamic sizes fixed values.

use std::collections::{BTreeMap, HashMap};

use super::Checked;
use crate::checks::sizes::{self, Choice};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Quoted, Report, one_of};
use crate::model::{Dimension, DynamicDimension};

impl Checked {
    /// The graph with these dynamic sizes fixed, in inputs and in options, checked again.
    /// Those that follow from them are fixed too, and the others stay dynamic.
    ///
    /// # Errors
    ///
    /// If a name is unknown or given two sizes, if a size is 0 or past its maximum, or if the
    /// graph is wrong at these sizes.
    pub fn specialize(&self, sizes: &[(&str, u32)]) -> Result<Checked, Diagnostics> {
        let mut report = Report::default();
        let mut chosen = HashMap::new();
        for &(name, size) in sizes {
            if let Some(other) = chosen.insert(name, size).filter(|other| *other != size) {
                report.add(invalid(format!("{} is given both {other} and {size}", Quoted(name))));
            }
        }
        // As in the checker, the first maximum holds: an input's comes before an option's.
        let symbols = &self.typed.symbols;
        let mut maxima = symbols.maxima();
        let known =
            sizes.iter().filter_map(|(name, n)| Some((symbols.find(name)?.size.clone(), *n)));
        let Choice { values, broken } = sizes::choose(symbols, &Vec::from_iter(known));
        for (symbol, value) in &values {
            chosen.entry(symbol.name()).or_insert(*value as u32);
        }
        let mut fix = |dynamic: &DynamicDimension| {
            maxima.entry(dynamic.name.clone()).or_insert(dynamic.max_size);
            chosen.get(dynamic.name.as_str()).copied()
        };
        let (mut graph, mut assertions) = (self.graph().clone(), self.assertions());
        let declared = graph.inputs.values_mut().flat_map(|input| &mut input.shape);
        let asserted = assertions.values_mut().flat_map(|ty| ty.sizes.iter_mut().flatten());
        for dimension in declared.chain(asserted) {
            if let Dimension::Dynamic(dynamic) = dimension
                && let Some(size) = fix(dynamic)
            {
                *dimension = Dimension::Static(size);
            }
        }
        // A name that stays dynamic says nothing about a size that has become fixed.
        for assertion in assertions.values_mut().filter(|assertion| !assertion.is_only_source) {
            for size in &mut assertion.sizes {
                size.take_if(|size| matches!(size, Dimension::Dynamic(_)));
            }
        }
        let options = graph.nodes.iter_mut().flat_map(|node| &mut node.options);
        for (_, value) in options.filter(|(key, _)| *key != "metadata") {
            let items = match value {
                serde_json::Value::Array(items) => items,
                single => std::slice::from_mut(single),
            };
            for item in items {
                if let Some(size) = DynamicDimension::from_value(item).and_then(|d| fix(&d)) {
                    *item = size.into();
                }
            }
        }
        for &(name, size) in sizes {
            report.take(check_choice(name, size, &maxima));
        }
        report.finish(&[], &Nowhere)?;
        let fixed = self.check_derived(graph, assertions)?;
        let mut report = Report::default();
        broken.into_iter().for_each(|error| report.add(error));
        report.finish(&[], &Nowhere).map(|_| fixed)
    }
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
