//! Holds each tensor to the data types, ranks and byte length of a target's tables.

use std::sync::Arc;

use super::limits::{CONSTANT, CONVERSION, INPUT, Limit, Limits, MAY_GIVE_SCALARS, OUTPUT};
use super::{about, lacks};
use crate::diagnostic::{Diagnostic, Quoted, Report, one_of};
use crate::graph::{Definition, Graph, NodeId, Port, ValueId, plan};
use crate::model::DataType;
use crate::ops::{self, Argument, Arguments};
use crate::source::{Part, Place};
use crate::types::TensorType;

pub(super) struct Judge<'a> {
    graph: &'a Graph,
    target: &'a str,
    tables: &'a [Arc<Limits>],
    max_bytes: u64,
    /// For each value, whether an error has been given for its type or for one that it inherits.
    /// One `i64` input then gives one error, and not one for each node that it flows through.
    is_refused: Vec<bool>,
}

/// One tensor, in one place of a table.
struct Slot<'a> {
    entry: &'a str,
    role: &'a str,
    ty: &'a TensorType,
    /// Whether a `cast` could be put before it.
    is_operand: bool,
}

struct Miss {
    /// "i64", "rank 6".
    what: String,
    help: String,
}

impl<'a> Judge<'a> {
    pub(super) fn new(graph: &'a Graph, target: &'a str, tables: &'a [Arc<Limits>]) -> Self {
        let mut max_bytes = u64::MAX;
        for table in tables {
            max_bytes = table.max_bytes.unwrap_or(max_bytes).min(max_bytes);
        }
        Self { graph, target, tables, max_bytes, is_refused: vec![false; graph.values.len()] }
    }

    pub(super) fn declarations(&mut self, report: &mut Report) {
        for id in self.graph.value_ids() {
            let (entry, subject) = match self.graph[id].definition {
                Definition::Input => (INPUT, "an input"),
                Definition::Constant => (CONSTANT, "a constant"),
                Definition::Result(_) => continue,
            };
            self.port(id, entry, subject, self.graph[id].place.origin.part(Part::Type), report);
        }
    }

    pub(super) fn outputs(&mut self, report: &mut Report) {
        for output in &self.graph.outputs {
            self.port(output.value, OUTPUT, "an output", output.origin.whole(), report);
        }
    }

    fn port(&mut self, id: ValueId, entry: &str, subject: &str, place: Place, report: &mut Report) {
        let value = &self.graph[id];
        if let Some(ty) = value.ty.as_ref().filter(|_| !self.is_refused[id.0])
            && let Some(Miss { what, help }) =
                self.miss(&Slot { entry, role: "", ty, is_operand: false })
        {
            let what = format!("{what} for {subject}, and {} is {ty}", Quoted(&value.name));
            report.add(lacks(self.target, &what).at(place).advise(help));
            self.is_refused[id.0] = true;
        }
    }

    /// Whether the node is within the tables.
    pub(super) fn node(&mut self, id: NodeId, report: &mut Report) -> bool {
        let Err(error) = self.judge_node(id) else {
            return true;
        };
        if let Some(error) = error {
            report.add(error);
        }
        for result in self.graph[id].results() {
            self.is_refused[result.0] = true;
        }
        false
    }

    /// The error is `None` if it only follows from an earlier one.
    fn judge_node(&self, id: NodeId) -> Result<(), Option<Diagnostic>> {
        let (graph, node) = (self.graph, &self.graph[id]);
        let error = |part, Miss { what, help }, subject: &str, ty: &TensorType| {
            let what = format!("{what} for {subject}, which is {ty}");
            about(lacks(self.target, &what), graph, id, part).advise(help)
        };
        let Some(call) = graph.call(id) else {
            let written = &graph.json.nodes[id.0].op;
            if ops::find(written).is_none() {
                return self.require_entry(id, written);
            }
            // The result of `shape` is a constant in a browser.
            if let Some(result) = node.results().next()
                && plan::is_shape(graph, result)
                && let Some(ty) = &graph[result].ty
                && let Some(miss) =
                    self.miss(&Slot { entry: CONSTANT, role: "", ty, is_operand: false })
            {
                return Err(Some(error(Part::Whole, miss, "the result", ty)));
            }
            return Ok(());
        };
        let entry = call.op.name;
        self.require_entry(id, entry)?;

        for (role, Port { value, ty, part }) in call.operands() {
            if let Some(miss) = self.miss(&Slot { entry, role, ty, is_operand: true }) {
                let is_new = !self.is_refused[value.0];
                return Err(is_new.then(|| error(part, miss, &format!("`{role}`"), ty)));
            }
        }
        if let Some((role, ty)) = call.zeros()
            && let Some(miss) = self.miss(&Slot { entry, role, ty, is_operand: true })
        {
            return Err(Some(error(Part::Whole, miss, &format!("`{role}`"), ty)));
        }
        for (index, Port { ty, .. }) in call.results().enumerate() {
            let role = call.op.result_name(index);
            if let Some(miss) = self.miss(&Slot { entry, role, ty, is_operand: false }) {
                return Err(Some(error(deciding_option(&call), miss, "the result", ty)));
            }
        }
        Ok(())
    }

    fn require_entry(&self, id: NodeId, name: &str) -> Result<(), Option<Diagnostic>> {
        // A browser also says that it lacks an operator by listing no data type for it.
        let has = |table: &Arc<Limits>| {
            let entry = table.entries.get(name);
            entry.is_some_and(|entry| entry.named.iter().all(|(_, limit)| limit.takes_any()))
        };
        if self.tables.iter().all(has) {
            return Ok(());
        }
        let error = lacks(self.target, &format!("the operator {}", Quoted(name)));
        Err(Some(about(error, self.graph, id, Part::Op).advise("compute it with other operators")))
    }

    /// The data types and ranks that every table allows.
    fn limit(&self, entry: &str, role: &str) -> Limit {
        let mut all = Limit::NONE;
        for table in self.tables {
            if let Some(limit) = table.entries.get(entry).and_then(|entry| entry.limit(role)) {
                all = all.and(limit);
            }
        }
        all
    }

    fn takes(&self, entry: &str, role: &str, data_type: DataType) -> bool {
        self.limit(entry, role).takes(data_type)
    }

    fn miss(&self, slot: &Slot) -> Option<Miss> {
        let &Slot { entry, role, ty, is_operand } = slot;
        let limit = self.limit(entry, role);
        if !limit.takes(ty.data_type) {
            return Some(Miss { what: ty.data_type.to_string(), help: self.other_data_type(slot) });
        }
        let Limit { least_rank: mut least, most_rank: most, .. } = limit;
        if !is_operand && MAY_GIVE_SCALARS.contains(&entry) {
            least = 0;
        }
        if !(least..=most).contains(&ty.rank()) {
            let way_round = match ty.rank() > most {
                true => "merge two neighbouring axes, or drop one of size 1",
                false => "add an axis of size 1",
            };
            let help = format!("it supports ranks from {least} to {most} there; {way_round}");
            return Some(Miss { what: format!("rank {}", ty.rank()), help });
        }
        let most = self.max_bytes;
        let bytes = ty.data_type.byte_length(&ty.max_shape());
        (bytes > most).then(|| Miss {
            what: format!("{bytes} bytes"),
            help: format!(
                "a tensor can take {most} bytes there; work in parts, or in a narrower data type"
            ),
        })
    }

    fn other_data_type(&self, &Slot { entry, role, ty, is_operand }: &Slot) -> String {
        let mut taken = DataType::ALL.to_vec();
        taken.retain(|&other| self.takes(entry, role, other));
        let is_integer = |ty: DataType| ty.integer_range().is_some();
        let usual = if is_integer(ty.data_type) { DataType::Int32 } else { DataType::Float32 };
        let Some(&nearest) = taken.iter().find(|&&t| t == usual).or(taken.first()) else {
            return "it supports no data type there".to_owned();
        };
        let supported = format!("it supports {} there", one_of(&taken));
        let (cast, from, to) = CONVERSION;
        let has_cast = self.tables.iter().all(|table| table.entries.contains_key(cast));
        let can_cast =
            has_cast && self.takes(cast, from, ty.data_type) && self.takes(cast, to, nearest);
        match is_operand {
            true if can_cast => format!("{supported}; `{cast}` to {nearest} first"),
            true => {
                format!("{supported}, and cannot `{cast}` this one; use {nearest} from the start")
            }
            false => format!("{supported}; use {nearest}"),
        }
    }
}

/// The option that says what the result's data type or shape is, or else the whole call.
fn deciding_option(arguments: &Arguments) -> Part<'static> {
    let decides = |(key, value): &(Option<&'static str>, Argument)| {
        key.filter(|_| matches!(value, Argument::DataType(_) | Argument::Sizes(_)))
    };
    arguments.values.iter().find_map(decides).map_or(Part::Whole, Part::Value)
}
