//! Cuts part of a graph out as a graph of its own.

use std::collections::{BTreeMap, HashSet};

use super::Checked;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Quoted, Report};
use crate::model::{Dimension, DynamicDimension, GraphJson, Node, OperandDesc};

impl Checked {
    /// The part of the graph that computes the outputs or values `to` from the values `from`.
    ///
    /// Each value of `from` that is needed becomes an input with its inferred type; a computed size
    /// such as `n + 1` becomes a dynamic size of that name. Of the other inputs, the constants and
    /// the nodes, only those that `to` needs are kept, so an empty `from` prunes dead nodes.
    ///
    /// # Errors
    ///
    /// If a name is unknown, `to` is empty, or the type of a cut value is unknown.
    pub fn subgraph(&self, from: &[&str], to: &[&str]) -> Result<Checked, Diagnostics> {
        let whole = self.graph();
        let mut report = Report::default();
        let cut: HashSet<_> = from.iter().filter_map(|name| self.find(name, &mut report)).collect();
        let mut outputs = BTreeMap::new();
        for &name in to {
            let exported = whole.outputs.get(name).map(String::as_str);
            let value = exported.or_else(|| self.find(name, &mut report));
            outputs.extend(value.map(|value| (name.to_owned(), value.to_owned())));
        }

        let mut part = GraphJson {
            version: whole.version,
            name: whole.name.clone(),
            quantized: whole.quantized,
            ..GraphJson::empty()
        };
        let mut needed: HashSet<&str> = outputs.values().map(String::as_str).collect();
        for (node, typed) in whole.nodes.iter().zip(&self.typed.nodes).rev() {
            let mut results = node.results().iter().map(String::as_str);
            if results.any(|name| needed.contains(name) && !cut.contains(name)) {
                needed
                    .extend(typed.operands.iter().map(|operand| &*self.typed[operand.value].name));
                part.nodes.push(self.without_cut_results(node, &cut));
            }
        }
        part.nodes.reverse();
        let mut needed = Vec::from_iter(needed);
        needed.sort_unstable();
        for name in needed {
            if cut.contains(name) || whole.inputs.contains_key(name) {
                let input = report.take(self.as_input(name));
                part.inputs.extend(input.map(|input| (name.to_owned(), input)));
            } else if let Some(constant) = whole.consts.get(name) {
                part.consts.insert(name.to_owned(), constant.clone());
            }
        }
        part.outputs = outputs;
        report.finish(&[], &Nowhere)?;
        // The others hold already, and may use names that the cut gives to no size.
        let mut assertions = self.assertions();
        assertions
            .retain(|name, assertion| assertion.is_only_source && !cut.contains(name.as_str()));
        self.check_derived(part, assertions)
    }

    fn find<'a>(&'a self, name: &'a str, report: &mut Report) -> Option<&'a str> {
        let found = self.value(name).map(|id| &*self.typed[id].name);
        if found.is_none() {
            let meant =
                report.speller.nearest(name, self.typed.values.iter().map(|value| &*value.name));
            let error =
                Diagnostic::new(Code::UnknownName, format!("unknown name {}", Quoted(name)));
            report.add(error.suggest(meant));
        }
        found
    }

    /// A node may be kept for one result while another is cut. That one then needs another name.
    fn without_cut_results(&self, node: &Node, cut: &HashSet<&str>) -> Node {
        let mut node = node.clone();
        for name in node.outputs.iter_mut().flatten().filter(|name| cut.contains(name.as_str())) {
            let mut candidates = (1..).map(|number| format!("{name}__cut{number}"));
            let fresh = candidates.find(|fresh| self.value(fresh).is_none());
            let old = std::mem::replace(name, fresh.unwrap_or_default());
            if node.id == old {
                node.id.clone_from(name);
            }
        }
        node
    }

    /// Converters do give inputs sizes with names such as `past + 1`, and one name has one maximum.
    fn declared_maximum(&self, name: &str) -> Option<u32> {
        let mut sizes = self.graph().inputs.values().flat_map(|input| &input.shape);
        sizes.find_map(|size| match size {
            Dimension::Dynamic(dynamic) if dynamic.name == name => Some(dynamic.max_size),
            _ => None,
        })
    }

    fn as_input(&self, name: &str) -> Result<OperandDesc, Diagnostic> {
        let Some(ty) = self.type_of(name) else {
            let message =
                format!("{} cannot become an input, since its type is unknown", Quoted(name));
            return Err(Diagnostic::new(Code::UnknownType, message).advise(crate::ops::ASSERT_TYPE));
        };
        let sizes = ty.shape.iter().enumerate().map(|(axis, size)| {
            size.as_dimension().unwrap_or_else(|| {
                let name = match size.is_opaque() {
                    true => format!("{name}[{axis}]"),
                    false => size.to_string(),
                };
                let max_size = self.declared_maximum(&name).unwrap_or(size.max_dimension());
                Dimension::Dynamic(DynamicDimension { name, max_size })
            })
        });
        let (data_type, shape) = (ty.data_type, sizes.collect());
        Ok(OperandDesc { data_type, shape })
    }
}
