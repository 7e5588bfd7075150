//! Cuts part of a graph out as a graph of its own.

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Nowhere, Quoted, Report};
use crate::front::draft::Draft;
use crate::graph::{Definition, Graph, Needed, NodeId, ValueId};
use crate::model::{Dimension, DynamicDimension, GraphJson, Node, OperandDesc};
use crate::types::{Fixed, Name, Need, Symbols};

/// The part that computes the outputs or values `to` from the values `from`, still to be checked.
/// `check` is for the nodes before the cut.
pub(crate) fn subgraph(
    whole: &Graph,
    from: &[&str],
    to: &[&str],
    check: &dyn Fn(Draft) -> Result<Graph, Diagnostics>,
) -> Result<Draft, Diagnostics> {
    let (mut cut, mut report) = (Cut::none(whole), Report::default());
    for name in from {
        if let Some(id) = find(whole, name, &mut report) {
            cut.is_cut[id.0] = true;
        }
    }
    let mut outputs = BTreeMap::new();
    for &name in to {
        let exported = whole.json.outputs.get(name).map_or(name, String::as_str);
        if let Some(id) = find(whole, exported, &mut report) {
            outputs.insert(name.to_owned(), whole[id].name.to_string());
        }
    }
    let mut part = cut.part(outputs, &mut report);
    report.finish(&[], &Nowhere)?;
    let earlier = cut.needs_before(&part.graph, check)?;
    pass_on(&mut part.symbols, &earlier);
    Ok(part)
}

fn find(whole: &Graph, name: &str, report: &mut Report) -> Option<ValueId> {
    let found = whole.value_or_output(name);
    if found.is_none() {
        let meant = report.speller.nearest(name, whole.values.iter().map(|value| &*value.name));
        let error = Diagnostic::new(Code::UnknownName, format!("unknown name {}", Quoted(name)));
        report.add(error.suggest(meant));
    }
    found
}

/// Keeps the claims and `earlier`. The nodes' own needs are found again by checking them.
fn pass_on(symbols: &mut Symbols, earlier: &[Need]) {
    let claims = symbols.needs.list.iter().filter(|need| need.cause.is_claim());
    *symbols = symbols.passed_on(claims.chain(earlier), &Fixed::new());
}

struct Cut<'a> {
    whole: &'a Graph,
    /// For each value.
    is_cut: Vec<bool>,
}

impl<'a> Cut<'a> {
    fn none(whole: &'a Graph) -> Self {
        Self { whole, is_cut: vec![false; whole.values.len()] }
    }

    fn has(&self, name: &str) -> bool {
        self.whole.find(name).is_some_and(|id| self.is_cut[id.0])
    }

    /// Its symbols are those of the whole, and the names of the computed sizes at the cut.
    fn part(&self, outputs: BTreeMap<String, String>, report: &mut Report) -> Draft {
        let (whole, mut needed) = (self.whole, Needed::nothing(self.whole));
        let mut values = Vec::new();
        for name in outputs.values() {
            if let Some(start) = whole.find(name) {
                values.append(&mut needed.add(whole, start, &|id| self.is_cut[id.0]));
            }
        }
        let GraphJson { version, quantized, ref name, .. } = whole.json;
        let mut part =
            GraphJson { version, name: name.clone(), quantized, outputs, ..GraphJson::empty() };
        for (index, node) in whole.json.nodes.iter().enumerate() {
            if needed.has_node(NodeId(index)) {
                part.nodes.push(self.without_cut_results(node));
            }
        }
        let mut symbols = whole.symbols.clone();
        wg_runtime::sort_by(&mut values, &|&a, &b| whole[a].name.cmp(&whole[b].name));
        for id in values {
            let name = &*whole[id].name;
            if self.is_cut[id.0] || whole[id].definition == Definition::Input {
                if let Some(input) = report.take(self.as_input(id, &mut symbols)) {
                    part.inputs.insert(name.to_owned(), input);
                }
            } else if let Some(constant) = whole.json.consts.get(name) {
                part.consts.insert(name.to_owned(), constant.clone());
            }
        }
        let mut draft = Draft::derived(whole, part, symbols);
        // Only those that give a value its type are kept. The others hold already.
        let assertions = &mut draft.hints.assertions;
        assertions.retain(|name, assertion| assertion.is_only_source && !self.has(name));
        draft
    }

    /// What the nodes that compute the cut inputs of `part` need. The whole graph lists each need
    /// at one node only, so these nodes are checked again by themselves.
    fn needs_before(
        &self,
        part: &GraphJson,
        check: &dyn Fn(Draft) -> Result<Graph, Diagnostics>,
    ) -> Result<Vec<Need>, Diagnostics> {
        let mut outputs = BTreeMap::new();
        for name in part.inputs.keys() {
            if self.has(name) {
                outputs.insert(format!("_{name}"), name.clone());
            }
        }
        if outputs.is_empty() || self.whole.symbols.needs.list.is_empty() {
            return Ok(Vec::new());
        }
        let mut earlier = Self::none(self.whole).part(outputs, &mut Report::default());
        pass_on(&mut earlier.symbols, &[]);
        let mut needs = check(earlier)?.symbols.needs.list;
        needs.retain(|need| need.cause.is_certain());
        Ok(needs)
    }

    /// A node may be kept for one result while another is cut. That one then needs another name.
    fn without_cut_results(&self, node: &Node) -> Node {
        let mut node = node.clone();
        for name in node.outputs.iter_mut().flatten().filter(|name| self.has(name)) {
            let mut candidates = (1..).map(|number| format!("{name}__cut{number}"));
            let fresh = candidates.find(|fresh| self.whole.value_or_output(fresh).is_none());
            let old = std::mem::replace(name, fresh.unwrap_or_default());
            if node.id == old {
                node.id.clone_from(name);
            }
        }
        node
    }

    fn as_input(&self, id: ValueId, symbols: &mut Symbols) -> Result<OperandDesc, Diagnostic> {
        let name = &*self.whole[id].name;
        let Some(ty) = &self.whole[id].ty else {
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
