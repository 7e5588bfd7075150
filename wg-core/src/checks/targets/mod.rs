//! Holds a valid graph to what one implementation can run.

mod call;
mod chromium;
mod dump;
mod fact;
mod limits;
mod tensors;

use std::sync::{Arc, LazyLock};

use call::Surroundings;
use fact::Fact;
use limits::Limits;

use crate::diagnostic::{Code, Diagnostic, Quoted, Report, clip, list};
use crate::graph::{Definition, Graph, NodeId};
use crate::source::Part;

pub(crate) const RUSTNN: &str = "rustnn-0.6";
const CHROMIUM: &str = "chromium-158-litert";
const PORTABLE: &str = "portable";
pub(crate) const BUILT_IN: [&str; 3] = [PORTABLE, CHROMIUM, RUSTNN];

#[derive(Clone)]
pub(crate) struct Target {
    /// As the user wrote it.
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Browser { tables: Vec<Arc<Limits>>, facts: &'static [&'static [Fact]] },
    Rustnn,
}

impl Target {
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        static REQUIRED: LazyLock<Arc<Limits>> =
            LazyLock::new(|| Arc::new(Limits::built_in(include_str!("required.limits"))));
        let browser = |tables| Kind::Browser { tables, facts: chromium::FACTS };
        let kind = match name {
            // A graph that the one shipping browser refuses is not portable, whatever is required.
            PORTABLE => browser(vec![REQUIRED.clone(), chromium::LIMITS.clone()]),
            CHROMIUM => browser(vec![chromium::LIMITS.clone()]),
            RUSTNN => Kind::Rustnn,
            _ => return None,
        };
        Some(Self { name: name.to_owned(), kind })
    }

    pub(crate) fn is_rustnn(&self) -> bool {
        matches!(self.kind, Kind::Rustnn)
    }

    /// `json` is what a browser's `opSupportLimits()` gave.
    pub(crate) fn from_dump(name: &str, json: &str) -> Result<Self, Diagnostic> {
        let limits = dump::read(json).map_err(|why| {
            let message = format!("{} is not a table of limits: {why}", Quoted(name));
            Diagnostic::new(Code::InvalidSetting, message).advise(dump::HOW_TO_MAKE)
        })?;
        let kind = Kind::Browser { tables: vec![Arc::new(limits)], facts: &[] };
        Ok(Self { name: name.to_owned(), kind })
    }
}

/// `graph` has no errors.
pub(crate) fn check(graph: &Graph, targets: &[Target], report: &mut Report) {
    let mut surroundings = None;
    for Target { name, kind } in targets {
        let Kind::Browser { tables, facts } = kind else {
            continue;
        };
        let surroundings = surroundings.get_or_insert_with(|| Surroundings::new(graph));
        let mut judge = tensors::Judge::new(graph, name, tables);
        judge.declarations(report);
        for id in (0..graph.nodes.len()).map(NodeId) {
            if judge.node(id, report)
                && let Some(call) = surroundings.call(id)
                && let Some(error) =
                    facts.iter().copied().flatten().find_map(|f| f.judge(&call, name))
            {
                report.add(error);
            }
        }
        judge.outputs(report);
    }
}

/// One warning for the graph, at its first dynamic size.
pub(crate) fn warn_of_dynamic_sizes(graph: &Graph, targets: &[Target], report: &mut Report) {
    let Some(Target { name: target, .. }) = targets.first() else { return };
    let inputs = graph.values.iter().filter(|value| value.definition == Definition::Input);
    let mut dynamic = inputs.filter_map(|value| {
        let ty = value.ty.as_ref()?;
        Some((value, ty, ty.shape.iter().position(|size| size.fixed().is_none())?))
    });
    if let Some((input, ty, axis)) = dynamic.next() {
        let (target, name) = (Quoted(target), Quoted(&input.name));
        let message = format!("the target {target} has only static sizes, but {name} is {ty}");
        let warning = Diagnostic::new(Code::NeedsStaticSizes, message)
            .at(input.place.origin.part(Part::Size(axis)))
            .advise("fix the sizes, or add `allow(needs_static_sizes)` and call `specialize` before building")
            .note(format_args!("it was judged at its largest, {}", list(ty.max_shape())));
        report.add(warning);
    }
}

/// The error for one of a node's parts. `what` is what the target does not support.
fn unsupported(
    graph: &Graph,
    node: NodeId,
    part: Part<'static>,
    target: &str,
    what: &str,
) -> Diagnostic {
    let error = lacks(target, what).at(graph[node].origin.part(part));
    match graph.json.nodes[node.0].op.as_str() {
        "" => error,
        op => error.about(clip(op)),
    }
}

pub(crate) fn lacks(target: &str, what: &str) -> Diagnostic {
    let message = format!("the target {} does not support {what}", Quoted(target));
    Diagnostic::new(Code::Unsupported, message)
}
