//! Runs the stages in order. Every macro form and every run-time entry point comes through here.

use std::cell::RefCell;
use std::path::PathBuf;

use crate::checks::suite::Suite;
use crate::checks::targets::{self, Target};
use crate::checks::usage::{self, Unused};
use crate::checks::weights::{self, Catalog, Extents};
use crate::checks::work::Work;
use crate::checks::{model, node_ids, sizes, values};
use crate::diagnostic::{
    Code, Diagnostic, Diagnostics, Locator, Nowhere, Quoted, Report, locate_each,
};
use crate::eval::{Parameter, State};
use crate::files::{Access, Format, Sources};
use crate::fixtures::Stages;
use crate::front::draft::Draft;
use crate::front::source_map::{Items, Provenance, SourceMap};
use crate::front::{graph_json, json};
use crate::graph::{Built, Graph, Mode};
use crate::ide::Trace;
use crate::passes::{self, SamePlaces};
use crate::source::Source;

#[derive(Default)]
pub(crate) struct Pipeline<'a> {
    pub allowed: Vec<Code>,
    pub is_unchecked: bool,
    /// The graph is written in a macro call.
    pub is_inline: bool,
    pub targets: Vec<Target>,
    pub catalog: Option<&'a Catalog>,
    /// The catalog's bytes will go into the graph.
    pub embeds: bool,
    /// A graph that a target refuses is marked, and is no error.
    pub skips_unsupported: bool,
    /// The setting `model`.
    pub is_model: bool,
    /// Fill in [`Accepted::places`], and leave the tests alone.
    pub locates: bool,
    /// Each parameter that is set, with its expression.
    pub settings: &'a [(String, String)],
    /// The dynamic sizes to fix.
    pub sizes: &'a [(&'a str, u32)],
    pub access: Access<'a>,
    /// What is wrong with the graph's own settings.
    pub faults: &'a [Diagnostic],
    pub trace: Option<&'a RefCell<Trace>>,
    /// Only the trace is wanted.
    pub only_traces: bool,
    /// The graph was made from another, so nobody wrote its sizes as they are.
    pub is_derived: bool,
    /// Shared with the graphs of its tests.
    pub work: Work,
}

/// A graph in which no stage found an error.
pub(crate) struct Accepted {
    pub graph: Graph,
    pub extents: Extents,
    pub warnings: Vec<Diagnostic>,
    pub parameters: Vec<Parameter>,
    pub states: Vec<State>,
    /// The files that the text named.
    pub used_files: Vec<PathBuf>,
    pub suite: Suite,
    /// For each value, if they were asked for.
    pub places: Vec<Place>,
}

/// Where a value is made.
pub struct Place {
    /// A warning there that has no words yet. Its later marks are the calls that led there.
    pub blank: Diagnostic,
    /// For each mark that is a call, a number that tells it from other runs of the same text; else 0.
    pub calls: Vec<usize>,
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

    /// `graph` with these dynamic sizes fixed. Its text is gone.
    pub(crate) fn specialize(&self, graph: &Graph, sizes: &[(&str, u32)]) -> Outcome {
        let mut items = Items::new(&SourceMap::default);
        self.accept(self.at_sizes(graph, sizes, &mut items)?, Extents::new(), &[], &items)
    }

    pub(super) fn accept(
        &self,
        Built { graph, report, .. }: Built,
        extents: Extents,
        sources: &[Source],
        locator: &dyn Locator,
    ) -> Outcome {
        Ok(Accepted {
            warnings: report.finish(sources, locator)?,
            places: if self.locates { places(&graph, sources, locator) } else { Vec::new() },
            graph,
            extents,
            parameters: Vec::new(),
            states: Vec::new(),
            used_files: Vec::new(),
            suite: Suite::default(),
        })
    }

    pub(super) fn report(&self) -> Report {
        let mut report = Report::allowing(self.allowed.clone());
        report.is_unseen = self.only_traces;
        report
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
        if !self.is_derived {
            self.check_written_sizes(&mut built);
        }
        let extents = self.check_whole(&mut built, true);
        self.accept(built, extents, sources, &items)
    }

    /// For a graph whose sizes no parameter can have chosen.
    pub(super) fn check_written_sizes(&self, built: &mut Built) {
        if !self.is_unchecked && built.is_whole {
            values::warn_of_lone_elements(&built.graph, &mut built.report);
        }
    }

    /// The checks that need all of the graph. Only a flat one may be a converter's work.
    pub(super) fn check_whole(&self, built: &mut Built, is_flat: bool) -> Extents {
        if self.is_unchecked || !built.is_whole {
            return Extents::new();
        }
        let unused = match (self.is_inline, is_flat) {
            (true, _) => Unused::Anything,
            (false, false) => Unused::Nodes,
            (false, true) => Unused::Nothing,
        };
        self.check_rules(built, unused);
        if self.is_model && !built.report.has_errors() {
            model::check(&built.graph, &mut built.report);
        }
        match self.sizes {
            [] if self.is_model && self.rewrites() => self.check_model_on_rustnn(built),
            [] => self.check_or_mark(built),
            sizes => self.fix_sizes(built, sizes),
        }
        let Built { graph, report, .. } = built;
        self.catalog.map(|catalog| weights::check(graph, catalog, report)).unwrap_or_default()
    }

    /// What holds on every target.
    fn check_rules(&self, built: &mut Built, unused: Unused) {
        let Built { graph, report, outputs_block, .. } = built;
        node_ids::check(graph, report);
        sizes::check(graph, report);
        usage::check_outputs(graph, *outputs_block, report);
        values::check(graph, &self.work, report);
        if !report.has_errors() {
            usage::warn_unused(graph, unused, report);
            if unused != Unused::Anything && !self.targets.is_empty() {
                usage::warn_unused_inputs(graph, report);
            }
        }
    }

    /// Holds the graph to the targets, or under `skip(unsupported)` notes why one refuses it.
    fn check_or_mark(&self, built: &mut Built) {
        if !self.skips_unsupported || built.report.has_errors() {
            return self.check_targets(built);
        }
        let report = std::mem::replace(&mut built.report, self.report());
        self.check_targets(built);
        let found = std::mem::replace(&mut built.report, report);
        match found.has(Code::Unsupported) {
            true => {
                built.graph.refusal = found.into_first_error().map(|it| it.summary().to_owned())
            }
            false => built.report.absorb(found),
        }
    }

    /// The engine rewrites a model at the sizes that it is built for. So a rewrite that needs a size
    /// to be static is tried at the maxima.
    fn check_model_on_rustnn(&self, built: &mut Built) {
        let chosen = model::chosen(&built.graph);
        if chosen.is_empty() || built.report.has_errors() {
            return self.check_or_mark(built);
        }
        let (graph, report) = (built.graph.clone(), built.report.clone());
        self.check_or_mark(built);
        if !built.report.has_errors() {
            return;
        }
        let maxima = Vec::from_iter(chosen.iter().map(|it| (it.name(), it.bounds().most as u32)));
        let largest = self.at_sizes(&graph, &maxima, &mut SamePlaces::of(&graph));
        if largest.is_ok_and(|largest| !largest.report.has_errors()) {
            (built.graph, built.report) = (graph, report);
            built.graph.is_yet_to_be_rewritten = true;
        }
    }

    fn check_targets(&self, Built { graph, report, .. }: &mut Built) {
        if report.has_errors() {
            return;
        }
        targets::warn_of_dynamic_sizes(graph, &self.targets, report);
        // The other targets judge the graph as it is rewritten.
        if self.rewrites() {
            passes::rustnn::adapt(graph, report);
        }
        targets::check(graph, &self.targets, report);
    }

    /// Replaces the graph with itself at these sizes, which is the one that the targets judge.
    fn fix_sizes(&self, built: &mut Built, sizes: &[(&str, u32)]) {
        if built.report.has_errors() {
            return;
        }
        match self.at_sizes(&built.graph, sizes, &mut SamePlaces::of(&built.graph)) {
            Ok(Built { graph, report, .. }) => {
                built.graph = graph;
                built.report.add_news(report);
            }
            Err(errors) => errors.into_iter().for_each(|error| built.report.add(error.clone())),
        }
    }

    /// `Err` is for a name or a size that the graph cannot be given.
    fn at_sizes(
        &self,
        graph: &Graph,
        sizes: &[(&str, u32)],
        provenance: &mut dyn Provenance,
    ) -> Result<Built, Diagnostics> {
        let (draft, faults) = passes::specialize(graph, sizes)?;
        let mut built = graph_json::build(draft, Mode::Checked, self.report(), provenance);
        self.check_rules(&mut built, Unused::Nothing);
        self.check_or_mark(&mut built);
        // A node that is wrong at these sizes says more than a broken condition does.
        if !built.report.has_errors() {
            faults.into_iter().for_each(|fault| built.report.add(fault));
            passes::mark_if_partly_fixed(&mut built.graph, self.report());
        }
        Ok(built)
    }
}

impl Stages for Pipeline<'_> {
    fn check(&self, built: &mut Built, is_to_fail: bool) {
        // What a test's graph leaves unused, the main one may need.
        self.check_rules(built, Unused::Nothing);
        // A caller who fixes sizes does not ask whether the largest would run.
        if is_to_fail {
            self.check_targets(built);
        } else if self.sizes.is_empty() || built.graph.symbols.is_empty() {
            self.check_or_mark(built);
        }
    }

    fn work_for_tests(&self) -> Option<&Work> {
        (!self.allowed.contains(&Code::WrongExpectation)).then_some(&self.work)
    }

    fn catalog(&self) -> Option<&Catalog> {
        self.catalog
    }

    fn rewrites(&self) -> bool {
        self.targets.iter().any(Target::is_rustnn)
    }

    fn embeds(&self) -> bool {
        self.embeds
    }

    fn specialize(&self, graph: &Graph, sizes: &[(&str, u32)]) -> Result<Built, Diagnostics> {
        self.at_sizes(graph, sizes, &mut SamePlaces::of(graph))
    }
}

fn places(graph: &Graph, sources: &[Source], locator: &dyn Locator) -> Vec<Place> {
    let mut blanks = Vec::new();
    for value in &graph.values {
        blanks.push(Diagnostic::new(Code::SuspectValue, "").at(value.place.origin.whole()));
    }
    let mut places = Vec::new();
    for (blank, value) in locate_each(blanks, sources, locator).into_iter().zip(&graph.values) {
        places.push(Place { blank, calls: locator.calls(value.place.origin) });
    }
    places
}
