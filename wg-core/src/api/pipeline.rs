//! Runs the stages in order. Every macro form and every run-time entry point comes through here.

use std::path::Path;

use crate::checks::weights::{self, Catalog, Extents};
use crate::diagnostic::limits::{MAX_NESTING, too_deep};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Report, Source};
use crate::front::{json, text as lower};
use crate::graph::check::{Analysis, analyze};
use crate::graph::draft::Draft;
use crate::graph::place::{Locator, NodePart};
use crate::model::{ConstInit, GraphJson, nests_deeper_than};
use crate::source::without_byte_order_mark;
use crate::{ops, syntax};

/// How a graph is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    /// The `.webnn` language.
    Text,
    /// webnn-graph's JSON.
    Json,
}

impl Format {
    /// JSON for a `.json` file, and text for any other.
    pub(crate) fn of_path(path: &Path) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("json") => Self::Json,
            _ => Self::Text,
        }
    }
}

#[derive(Default)]
pub(crate) struct Pipeline<'a> {
    pub allowed: Vec<Code>,
    pub is_unchecked: bool,
    pub warn_unused: bool,
    pub catalog: Option<&'a Catalog>,
}

/// What the stages made of a graph. With errors, the rest is only as much as could be read.
pub(crate) struct Outcome {
    pub analysis: Analysis,
    pub extents: Extents,
    /// The warnings, or else the errors.
    pub verdict: Result<Vec<Diagnostic>, Diagnostics>,
}

impl Pipeline<'_> {
    pub(crate) fn read(&self, source: Source, format: Format) -> Outcome {
        let text = without_byte_order_mark(source.text);
        let source = Source { text, ..source };
        let mut report = Report::allowing(self.allowed.clone());
        let stages = match format {
            Format::Text => syntax::parse(text, &mut report).map(|file| {
                let (draft, origins) = lower::lower(&file, text, ops::named_argument, &mut report);
                self.check(draft, &Locator::new(&|| origins.source_map()), &mut report)
            }),
            Format::Json => json::read_graph(text).and_then(|graph| {
                let source_map = || json::source_map(text);
                let locator = Locator::new(&source_map);
                check_nesting(&graph, &locator)?;
                Ok(self.check(graph.into(), &locator, &mut report))
            }),
        };
        let (analysis, extents) =
            report.take(stages).unwrap_or_else(|| unchecked(GraphJson::empty()));
        let verdict = report.finish(source);
        Outcome { analysis, extents, verdict }
    }

    /// For a graph that came from no text.
    pub(crate) fn check_draft(&self, draft: Draft) -> Outcome {
        let mut report = Report::allowing(self.allowed.clone());
        let (analysis, extents) = self.check(draft, &Locator::without_source(), &mut report);
        let verdict = report.finish(Source::default());
        Outcome { analysis, extents, verdict }
    }

    fn check(&self, draft: Draft, locator: &Locator, report: &mut Report) -> (Analysis, Extents) {
        if self.is_unchecked {
            return unchecked(draft.graph);
        }
        let analysis = analyze(draft, self.warn_unused, locator, report);
        let check_weights = |catalog| weights::check(&analysis.graph, catalog, locator, report);
        let extents = self.catalog.map(check_weights).unwrap_or_default();
        (analysis, extents)
    }
}

fn unchecked(graph: GraphJson) -> (Analysis, Extents) {
    let analysis = Analysis { graph, result_types: Vec::new(), assertions: Default::default() };
    (analysis, Extents::new())
}

/// Holds JSON and hand-built graphs to the limit that text has, before anything recurses.
pub(crate) fn check_nesting(graph: &GraphJson, locator: &Locator) -> Result<(), Diagnostic> {
    // In text, the call's own parenthesis is the first level.
    let is_too_deep = |value| nests_deeper_than(value, MAX_NESTING - 1);
    for (index, node) in graph.nodes.iter().enumerate() {
        if let Some((key, _)) = node.options.iter().find(|(_, value)| is_too_deep(value)) {
            return Err(locator.in_node(too_deep(), index, node, NodePart::Key(key)));
        }
    }
    let mut scalars = graph.consts.values().filter_map(|constant| match &constant.init {
        ConstInit::Scalar { value } => Some(value),
        _ => None,
    });
    match scalars.any(is_too_deep) {
        true => Err(too_deep()),
        false => Ok(()),
    }
}
