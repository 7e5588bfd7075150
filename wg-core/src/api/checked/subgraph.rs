//! Cuts part of a graph out as a graph of its own.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Checked;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Quoted, Report};
use crate::graph::Assertion;
use crate::model::{Dimension, DynamicDimension, GraphJson, Node, OperandDesc};
use crate::types::{Fixed, Name, Need, Symbols};

impl Checked {
    /// The part of the graph that computes the outputs or values `to` from the values `from`.
    ///
    /// Each value of `from` that is needed becomes an input with its inferred type; a computed size
    /// such as `n + 1` becomes a dynamic size of that name. The part remembers what that stands for,
    /// and the [`conditions`](Self::conditions) of the nodes before the cut. Of the other inputs, the constants and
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

        let mut symbols = self.typed.symbols.clone();
        let part = self.part(&cut, outputs, &mut symbols, &mut report);
        report.finish(&[], &Nowhere)?;
        let earlier =
            self.needs_before(part.inputs.keys().filter(|name| cut.contains(&***name)))?;
        let claims = symbols.needs.list.iter().filter(|need| need.cause.is_claim());
        let symbols = symbols.passed_on(claims.chain(&earlier), &Fixed::new());
        self.check_derived(part, self.asserted_types(&cut), symbols)
    }

    /// `symbols` receives the names of the computed sizes at the cut.
    fn part(
        &self,
        cut: &HashSet<&str>,
        outputs: BTreeMap<String, String>,
        symbols: &mut Symbols,
        report: &mut Report,
    ) -> GraphJson {
        let whole = self.graph();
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
                part.nodes.push(self.without_cut_results(node, cut));
            }
        }
        part.nodes.reverse();
        let mut needed = Vec::from_iter(needed);
        needed.sort_unstable();
        for name in needed {
            if cut.contains(name) || whole.inputs.contains_key(name) {
                let input = report.take(self.as_input(name, symbols));
                part.inputs.extend(input.map(|input| (name.to_owned(), input)));
            } else if let Some(constant) = whole.consts.get(name) {
                part.consts.insert(name.to_owned(), constant.clone());
            }
        }
        GraphJson { outputs, ..part }
    }

    /// What the nodes that compute `values` need. The whole graph lists each need at one node only,
    /// so these nodes are checked again by themselves.
    fn needs_before<'a>(
        &self,
        values: impl Iterator<Item = &'a String>,
    ) -> Result<Vec<Need>, Diagnostics> {
        let outputs = BTreeMap::from_iter(values.map(|name| (format!("_{name}"), name.clone())));
        if outputs.is_empty() || self.typed.symbols.needs.list.is_empty() {
            return Ok(Vec::new());
        }
        let (uncut, mut symbols) = (HashSet::new(), self.typed.symbols.clone());
        let earlier = self.part(&uncut, outputs, &mut symbols, &mut Report::default());
        let claims = symbols.needs.list.iter().filter(|need| need.cause.is_claim());
        let symbols = symbols.passed_on(claims, &Fixed::new());
        let earlier = self.check_derived(earlier, self.asserted_types(&uncut), symbols)?;
        let needs = earlier.typed.symbols.needs.list.into_iter();
        Ok(needs.filter(|need| need.cause.is_certain()).collect())
    }

    /// The assertions that give a value its type. The others hold already.
    fn asserted_types(&self, cut: &HashSet<&str>) -> HashMap<String, Assertion> {
        let mut assertions = self.assertions();
        assertions.retain(|name, assertion| assertion.is_only_source && !cut.contains(&**name));
        assertions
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

    fn as_input(&self, name: &str, symbols: &mut Symbols) -> Result<OperandDesc, Diagnostic> {
        let Some(ty) = self.type_of(name) else {
            let message =
                format!("{} cannot become an input, since its type is unknown", Quoted(name));
            return Err(Diagnostic::new(Code::UnknownType, message).advise(crate::ops::ASSERT_TYPE));
        };
        let sizes = ty.shape.iter().enumerate().map(|(axis, size)| {
            if !size.is_opaque() || size.fixed().is_some() {
                return symbols.define(size);
            }
            let name = format!("{name}[{axis}]");
            let max_size = symbols.find(&name).map_or(size.max_dimension(), Name::max);
            Dimension::Dynamic(DynamicDimension { name, max_size })
        });
        let (data_type, shape) = (ty.data_type, sizes.collect());
        Ok(OperandDesc { data_type, shape })
    }
}
