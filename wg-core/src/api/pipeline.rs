//! Runs the stages in order. Every macro form and every run-time entry point comes through here.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::fixtures::Fixtures;
use super::sources::{Access, Sources};
use crate::checks::suite::Suite;
use crate::checks::targets::{self, Target};
use crate::checks::weights::{self, Catalog, Extents};
use crate::checks::{node_ids, sizes, usage, values};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Locator, Nowhere, Quoted, Report};
use crate::eval::{self, Evaluated, Parameter, Program, Tests};
use crate::front::draft::Draft;
use crate::front::source_map::{Items, SourceMap};
use crate::front::{graph_json, json};
use crate::graph::{Built, Graph, Mode};
use crate::ide::Trace;
use crate::source::Source;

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

    fn report(&self) -> Report {
        Report::allowing(self.allowed.clone())
    }

    /// A flat graph means what it always has. Only other text is read for expressions.
    fn read_text(&self, sources: &Sources) -> Outcome {
        let (is_checked, mut report) = (!self.is_unchecked, self.report());
        if self.settings.is_empty()
            && let Some(program) = Program::flat(sources.main())
        {
            let evaluated = eval::evaluate(&program, &[], is_checked, &report, self.trace);
            if !evaluated.built.report.has_errors() {
                return self.finish_text(&program, evaluated, sources);
            }
        }
        let read = Program::load(sources.main(), sources, &mut report).and_then(|mut program| {
            let settings =
                sources.settings().map(|(text, name_length)| program.setting(text, name_length));
            Ok((settings.collect::<Result<Vec<_>, _>>()?, program))
        });
        match read {
            Ok((settings, program)) => self.finish_text(
                &program,
                eval::evaluate(&program, &settings, is_checked, &report, self.trace),
                sources,
            ),
            Err(error) => Err(report.fail(error, &sources.all(), &Nowhere)),
        }
    }

    fn finish_text<'t>(
        &'t self,
        program: &'t Program<'t>,
        Evaluated { mut built, mut origins, parameters }: Evaluated<'t>,
        sources: &Sources,
    ) -> Outcome {
        let (extents, mut suite) = (self.check_whole(&mut built), Suite::default());
        // A fault in the graph would only show again in each test.
        if !self.is_unchecked && !built.report.has_errors() && program.has_tests() {
            let (mut tests, plans) = Tests::plan(program, built.report, origins, self.trace);
            suite = Fixtures::check(self, sources, &mut tests, &plans);
            (built.report, origins) = tests.finish();
        }
        let accepted = accept(built, extents, &sources.all(), &origins)?;
        Ok(Accepted { parameters, used_files: sources.used_paths(), suite, ..accepted })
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
    fn check_whole(&self, built: &mut Built) -> Extents {
        if self.is_unchecked || !built.is_whole {
            return Extents::new();
        }
        self.check_structure(built, true);
        let Built { graph, report, .. } = built;
        self.catalog.map(|catalog| weights::check(graph, catalog, report)).unwrap_or_default()
    }

    /// All of those but for the weights. What a test's graph leaves unused, the main one may need.
    pub(super) fn check_structure(&self, built: &mut Built, is_main: bool) {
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
            targets::check(graph, &self.targets, report);
        }
    }
}

fn accept(built: Built, extents: Extents, sources: &[Source], locator: &dyn Locator) -> Outcome {
    Ok(Accepted {
        warnings: built.report.finish(sources, locator)?,
        graph: built.graph,
        extents,
        parameters: Vec::new(),
        used_files: Vec::new(),
        suite: Suite::default(),
    })
}
