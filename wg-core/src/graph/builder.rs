//! The builder's state, and the names of values.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use super::{Definition, Graph, Output, Value, ValueId};
use crate::diagnostic::{Code, Diagnostic, Quoted, Report};
use crate::model::{FORMAT, Filler, GraphJson};
use crate::source::{Origin, Place};
use crate::types::{Symbols, TensorType};

/// Takes a graph one part at a time, so that a front end can ask for the types of earlier ones.
///
/// A part that is refused still defines its names, without types, so that their users stay quiet.
pub(crate) struct Builder {
    pub(super) graph: Graph,
    pub report: Report,
    pub(super) mode: Mode,
    pub filler: Filler,
    /// For each dynamic size, the input that first gave it a maximum, and where.
    pub(super) declared_sizes: HashMap<String, (String, u32, Place)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// Works out types, and puts the graph into standard spelling.
    Checked,
    /// Works out types, and leaves the graph as it is written.
    Typed,
    /// Does not look at calls at all.
    Untyped,
}

/// Who chose a value's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Written,
    /// The user has never seen it, so messages do not use it.
    Generated,
}

pub(crate) enum Lookup {
    Found(ValueId),
    /// The name has an error already.
    Refused,
    Unknown,
}

impl Builder {
    /// Only the header of `header` is taken.
    pub(crate) fn new(header: &GraphJson, at: Origin, mode: Mode, mut report: Report) -> Self {
        report.take(check_header(header).map_err(|error| error.at(at.whole())));
        let graph = Graph {
            json: GraphJson {
                format: header.format.clone(),
                version: header.version,
                name: header.name.clone(),
                quantized: header.quantized,
                ..GraphJson::empty()
            },
            values: Vec::new(),
            nodes: Vec::new(),
            outputs: Vec::new(),
            symbols: Symbols::default(),
            whereabouts: BTreeMap::new(),
            refusal: None,
            is_yet_to_be_rewritten: false,
            names: HashMap::new(),
            uses: OnceLock::new(),
        };
        Self { graph, report, mode, filler: Filler::default(), declared_sizes: HashMap::new() }
    }

    /// Starts from the dynamic sizes that another graph knows.
    pub(crate) fn inherit(&mut self, symbols: Symbols) {
        self.graph.symbols = symbols;
    }

    pub(crate) fn reserve(&mut self, nodes: usize, values: usize) {
        self.graph.json.nodes.reserve(nodes);
        self.graph.nodes.reserve(nodes);
        self.graph.values.reserve(values);
        self.graph.names.reserve(values);
    }

    /// As much as has been added.
    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn symbols(&mut self) -> &mut Symbols {
        &mut self.graph.symbols
    }

    pub(crate) fn finish(self) -> (Graph, Report) {
        (self.graph, self.report)
    }

    pub(crate) fn find(&self, name: &str) -> Lookup {
        match self.graph.names.get(name) {
            Some(Some(id)) => Lookup::Found(*id),
            Some(None) => Lookup::Refused,
            None => Lookup::Unknown,
        }
    }

    /// The definition of `name` has an error, so its uses are to stay quiet.
    pub(crate) fn refuse(&mut self, name: &str) {
        self.graph.names.insert(name.into(), None);
    }

    /// Gives a written name to a result of the newest node, which nothing can have read yet.
    /// `false` if the value is no such result or has such a name already, or if the name is taken.
    pub(crate) fn rename_newest(&mut self, id: ValueId, name: &str, place: Place) -> bool {
        let Graph { json, values, nodes, names, .. } = &mut self.graph;
        let value = &mut values[id.0];
        let (Some(node), Some(typed)) = (json.nodes.last_mut(), nodes.last()) else {
            return false;
        };
        if !typed.results.contains(&id.0)
            || value.naming == Naming::Written
            || names.contains_key(name)
        {
            return false;
        }
        let index = id.0 - typed.results.start;
        if index == 0 {
            name.clone_into(&mut node.id);
        }
        if let Some(outputs) = &mut node.outputs {
            name.clone_into(&mut outputs[index]);
        }
        names.remove(&value.name);
        (value.name, value.naming, value.place) = (name.into(), Naming::Written, place);
        names.insert(value.name.clone(), Some(id));
        true
    }

    /// The error for a name that nothing defines. `others` are names that the front end knows.
    pub(crate) fn unknown_name(&mut self, name: &str, others: &[&str]) -> Diagnostic {
        let error = Diagnostic::new(Code::UnknownName, format!("unknown name {}", Quoted(name)));
        // A generated name is passed as an empty one, so that it still counts against the budget.
        let values = self.graph.values.iter().rev().map(|value| match value.naming {
            Naming::Written => &*value.name,
            Naming::Generated => "",
        });
        match self.report.speller.nearest(name, others.iter().copied().chain(values)) {
            None if name.parse::<f64>().is_ok() => {
                error.advise("a number cannot be an operand; declare it in `consts`")
            }
            meant => error.suggest(meant),
        }
    }

    /// `value` is `None` if `value_name` has an error.
    pub(crate) fn output(
        &mut self,
        name: String,
        value_name: String,
        value: Option<ValueId>,
        origin: Origin,
    ) {
        self.graph.outputs.extend(value.map(|value| Output { name: name.clone(), value, origin }));
        self.graph.json.outputs.insert(name, value_name);
    }

    pub(super) fn define(
        &mut self,
        name: &str,
        naming: Naming,
        ty: Option<TensorType>,
        definition: Definition,
        place: Place,
    ) -> ValueId {
        let (id, name) = (ValueId(self.graph.values.len()), Arc::<str>::from(name));
        match self.graph.names.entry(name.clone()) {
            Entry::Vacant(entry) => drop(entry.insert(Some(id))),
            // Later uses may mean either, so they stay quiet.
            Entry::Occupied(mut entry) => {
                let shown = Quoted(&name);
                let mut error =
                    Diagnostic::new(Code::DuplicateName, format!("{shown} is defined twice"));
                if let Some(first) = entry.insert(None) {
                    let first = self.graph.values[first.0].place;
                    error = error.related(first, format!("{shown} is first defined"));
                }
                let advice = "give this one another name; only a variable, made with `let`, can be assigned again";
                self.report.add(error.at(place).advise(advice));
            }
        }
        self.graph.values.push(Value { name, naming, ty, definition, place, assertion: None });
        id
    }
}

fn check_header(graph: &GraphJson) -> Result<(), Diagnostic> {
    let message = match graph.version {
        _ if graph.format != FORMAT => {
            format!("the format is {}, not `{FORMAT}`", Quoted(&graph.format))
        }
        1 | 2 => return Ok(()),
        version => format!("the version is {version}, but only 1 and 2 exist"),
    };
    Err(Diagnostic::new(Code::UnsupportedVersion, message))
}
