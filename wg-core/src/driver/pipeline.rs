//! Runs the stages in order. Every macro form and every run-time entry point comes through here.

use std::cell::RefCell;
use std::path::PathBuf;

use crate::checks::suite::Suite;
use crate::checks::targets::{self, Target};
use crate::checks::weights::{self, Catalog, Extents};
use crate::checks::{node_ids, sizes, usage, values};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Locator, Nowhere, Quoted, Report};
use crate::eval::Parameter;
use crate::files::{Access, Format, Sources};
use crate::fixtures::Stages;
use crate::front::draft::Draft;
use crate::front::source_map::{Items, SourceMap};
use crate::front::{graph_json, json};
use crate::graph::{Built, Graph, Mode};
use crate::ide::Trace;
use crate::passes;
use crate::source::Source;

#[derive(Default)]
pub(crate) struct Pipeline<'a> {
    pub allowed: Vec<Code>,
    pub is_unchecked: bool,
    pub warn_unused: bool,
    pub targets: Vec<Target>,
    pub catalog: Option<&'a Catalog>,
    /// Each parameter that is set, with its expression.
    pub settings: &'a [(String, String)],
    pub access: Access,
    pub trace: Option<&'a RefCell<Trace>>,
}

/// A graph in which no stage found an error.
pub(crate) struct Accepted {
    pub graph: Graph,
    pub extents: Extents,
    pub warnings: Vec<Diagnostic>,
    pub parameters: Vec<Parameter>,
    /// The files that the text named.
    pub used_files: Vec<PathBuf>,
    pub suite: Suite,
}

pub(crate) type Outcome = Result<Accepted, Diagnostics>;

impl Pipeline<'_> {
    pub(crate) fn read(&self, source: Source, format: Format) -> Outcome {
        let body = source.body();
        match format {
            Format::Text => self.read_text(&Sources::new(source, self.settings, &self.access)),
            Format::Json => match json::read_graph(body) {
                Ok(graph) => self.build(graph.into(), &|| json::source_map(body), &[source]),
                Err(error) => Err(self.report().fail(error, &[source], &Nowhere)),
            },
        }
    }

    /// For a graph that came from no text.
    pub(crate) fn check_draft(&self, draft: Draft) -> Outcome {
        self.build(draft, &SourceMap::default, &[])
    }

    /// `graph` with these dynamic sizes fixed.
    pub(crate) fn specialize(&self, graph: &Graph, sizes: &[(&str, u32)]) -> Outcome {
        let (draft, faults) = passes::specialize(graph, sizes)?;
        // A node that is wrong at these sizes says more than a broken condition does.
        let mut accepted = self.derived().check_draft(draft)?;
        let mut report = self.report();
        faults.into_iter().for_each(|fault| report.add(fault));
        accepted.warnings.extend(report.finish(&[], &Nowhere)?);
        Ok(accepted)
    }

    /// What a graph that is made from another is checked with.
    fn derived(&self) -> Pipeline<'static> {
        let (allowed, targets) = (self.allowed.clone(), self.targets.clone());
        Pipeline { allowed, targets, ..Pipeline::default() }
    }

    pub(super) fn report(&self) -> Report {
        Report::allowing(self.allowed.clone())
    }

    fn build(
        &self,
        draft: Draft,
        source_map: &dyn Fn() -> SourceMap,
        sources: &[Source],
    ) -> Outcome {
        let (mut items, mut report) = (Items::new(source_map), self.report());
        if let Some((name, _)) = self.settings.first() {
            let message = format!("the graph has no parameter {}", Quoted(name));
            report.add(
                Diagnostic::new(Code::InvalidSetting, message).note("only graph text has `params`"),
            );
        }
        let mut built = match self.is_unchecked {
            true => Built {
                report,
                ..graph_json::build(draft, Mode::Untyped, Report::default(), &mut items)
            },
            false => graph_json::build(draft, Mode::Checked, report, &mut items),
        };
        let extents = self.check_whole(&mut built);
        accept(built, extents, sources, &items)
    }

    /// The checks that need all of the graph.
    pub(super) fn check_whole(&self, built: &mut Built) -> Extents {
        if self.is_unchecked || !built.is_whole {
            return Extents::new();
        }
        self.check_structure(built, true);
        let Built { graph, report, .. } = built;
        self.catalog.map(|catalog| weights::check(graph, catalog, report)).unwrap_or_default()
    }

    /// All of those but for the weights. What a test's graph leaves unused, the main one may need.
    fn check_structure(&self, built: &mut Built, is_main: bool) {
        let Built { graph, report, outputs_block, .. } = built;
        node_ids::check(graph, report);
        sizes::check(graph, report);
        usage::check_outputs(graph, *outputs_block, report);
        values::check(graph, report);
        if !report.has_errors() {
            if self.warn_unused && is_main {
                usage::warn_unused(graph, report);
            } else if !self.targets.is_empty() {
                usage::warn_unused_inputs(graph, report);
            }
            targets::warn_of_dynamic_sizes(graph, &self.targets, report);
            // The other targets judge the graph as it is rewritten.
            if self.targets.iter().any(Target::is_rustnn) {
                passes::rustnn::adapt(graph, report);
            }
            targets::check(graph, &self.targets, report);
        }
    }
}

impl Stages for Pipeline<'_> {
    fn check(&self, built: &mut Built) {
        self.check_structure(built, false);
    }

    fn catalog(&self) -> Option<&Catalog> {
        self.catalog
    }

    fn specialize(&self, graph: &Graph, sizes: &[(&str, u32)]) -> Result<Graph, Diagnostics> {
        Ok(self.specialize(graph, sizes)?.graph)
    }
}

pub(super) fn accept(
    built: Built,
    extents: Extents,
    sources: &[Source],
    locator: &dyn Locator,
) -> Outcome {
    Ok(Accepted {
        warnings: built.report.finish(sources, locator)?,
        graph: built.graph,
        extents,
        parameters: Vec::new(),
        used_files: Vec::new(),
        suite: Suite::default(),
    })
}
