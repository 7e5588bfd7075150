//! Runs the stages in order. Every macro form and every run-time entry point comes through here.

use std::path::Path;

use crate::checks::targets::{self, Target};
use crate::checks::weights::{self, Catalog, Extents};
use crate::checks::{node_ids, sizes, usage, values};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Locator, Nowhere, Report};
use crate::front::draft::Draft;
use crate::front::source_map::{Items, SourceMap};
use crate::front::{Built, graph_json, json, text};
use crate::graph::{Graph, Mode};
use crate::source::Source;
use crate::syntax;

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
    pub targets: Vec<Target>,
    pub catalog: Option<&'a Catalog>,
}

/// A graph in which no stage found an error.
pub(crate) struct Accepted {
    pub graph: Graph,
    pub extents: Extents,
    pub warnings: Vec<Diagnostic>,
}

pub(crate) type Outcome = Result<Accepted, Diagnostics>;

impl Pipeline<'_> {
    pub(crate) fn read(&self, source: Source, format: Format) -> Outcome {
        let (body, sources) = (source.body(), &[source]);
        let mut report = Report::allowing(self.allowed.clone());
        match format {
            Format::Text => match syntax::parse(body, &mut report) {
                Ok(file) => {
                    let (draft, origins) = text::lower(&file, body, &mut report);
                    self.build(draft, report, &|| origins.source_map(), sources)
                }
                Err(error) => Err(report.fail(error, sources, &Nowhere)),
            },
            Format::Json => match json::read_graph(body) {
                Ok(graph) => self.build(graph.into(), report, &|| json::source_map(body), sources),
                Err(error) => Err(report.fail(error, sources, &Nowhere)),
            },
        }
    }

    /// For a graph that came from no text.
    pub(crate) fn check_draft(&self, draft: Draft) -> Outcome {
        self.build(draft, Report::allowing(self.allowed.clone()), &SourceMap::default, &[])
    }

    fn build(
        &self,
        draft: Draft,
        report: Report,
        source_map: &dyn Fn() -> SourceMap,
        sources: &[Source],
    ) -> Outcome {
        let mut items = Items::new(source_map);
        let built = match self.is_unchecked {
            true => Built {
                report,
                ..graph_json::build(draft, Mode::Untyped, Report::default(), &mut items)
            },
            false => graph_json::build(draft, Mode::Checked, report, &mut items),
        };
        self.finish(built, sources, &items)
    }

    fn finish(&self, mut built: Built, sources: &[Source], locator: &dyn Locator) -> Outcome {
        let extents = if self.is_unchecked { Extents::new() } else { self.check_whole(&mut built) };
        let warnings = built.report.finish(sources, locator)?;
        Ok(Accepted { graph: built.graph, extents, warnings })
    }

    /// The checks that need all of the graph.
    fn check_whole(&self, Built { graph, report, outputs_block }: &mut Built) -> Extents {
        node_ids::check(graph, report);
        sizes::check(graph, report);
        usage::check_outputs(graph, *outputs_block, report);
        values::check(graph, report);
        if !report.has_errors() {
            if self.warn_unused {
                usage::warn_unused(graph, report);
            } else if !self.targets.is_empty() {
                usage::warn_unused_inputs(graph, report);
            }
            targets::check(graph, &self.targets, report);
        }
        self.catalog.map(|catalog| weights::check(graph, catalog, report)).unwrap_or_default()
    }
}
