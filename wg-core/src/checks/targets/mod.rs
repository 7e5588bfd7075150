//! Holds a valid graph to what one implementation can run.

mod chromium;
mod core_ml;
mod dump;
mod fact;
mod limits;
mod measures;
mod slide;
mod tensors;

use std::sync::{Arc, LazyLock};

use chromium::Lowering;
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
    Browser {
        tables: Vec<Arc<Limits>>,
        /// Whether what Chromium does beyond its table counts too.
        has_chromium: bool,
    },
    Rustnn,
}

impl Target {
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        static REQUIRED: LazyLock<Arc<Limits>> =
            LazyLock::new(|| Arc::new(Limits::built_in(include_str!("required.limits"))));
        let browser = |tables| Kind::Browser { tables, has_chromium: true };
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
        let kind = Kind::Browser { tables: vec![Arc::new(limits)], has_chromium: false };
        Ok(Self { name: name.to_owned(), kind })
    }
}

/// `graph` has no errors.
pub(crate) fn check(graph: &Graph, targets: &[Target], report: &mut Report) {
    let (mut lowering, mut is_portable) = (None, false);
    for Target { name, kind } in targets {
        let Kind::Browser { tables, has_chromium } = kind else {
            continue;
        };
        is_portable |= name == PORTABLE;
        let lowering = has_chromium.then(|| &*lowering.get_or_insert_with(|| Lowering::of(graph)));
        let mut judge = tensors::Judge::new(graph, name, tables);
        judge.declarations(report);
        for id in (0..graph.nodes.len()).map(NodeId) {
            if judge.node(id, report)
                && let Some(lowering) = lowering
                && let Some(call) = graph.call(id)
                && let Some(error) = fact::judge(chromium::FACTS, &call, lowering, name)
            {
                report.add(error);
            }
        }
        judge.outputs(report);
    }
    if let Some(lowering) = &lowering
        && !report.has_errors()
    {
        warn_unportable(graph, lowering, is_portable, report);
    }
}

/// These warnings name no target, and come once however many targets there are.
fn warn_unportable(graph: &Graph, lowering: &Lowering, is_portable: bool, report: &mut Report) {
    let on_a_mac = if is_portable { core_ml::FACTS } else { &[] };
    if is_portable {
        core_ml::warn_of_ports(graph, lowering, report);
    }
    for id in (0..graph.nodes.len()).map(NodeId) {
        let Some(call) = graph.call(id) else { continue };
        for facts in [chromium::OTHER_NUMBERS, on_a_mac] {
            if let Some(warning) = fact::judge(&[facts], &call, lowering, PORTABLE) {
                report.add(warning);
            }
        }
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

/// Puts a diagnostic at one of a node's parts, under the operator as it was written.
fn about(said: Diagnostic, graph: &Graph, node: NodeId, part: Part<'static>) -> Diagnostic {
    let said = said.at(graph[node].origin.part(part));
    match graph.json.nodes[node.0].op.as_str() {
        "" => said,
        op => said.about(clip(op)),
    }
}

pub(crate) fn lacks(target: &str, what: &str) -> Diagnostic {
    let message = format!("the target {} does not support {what}", Quoted(target));
    Diagnostic::new(Code::Unsupported, message)
}
