//! Evaluates graph text. Each declaration and call goes to the builder at once, so that later
//! expressions can ask for its type.

mod arithmetic;
mod budget;
mod builtins;
mod constants;
mod data;
mod declarations;
mod expressions;
mod functions;
mod lists;
mod naming;
mod nodes;
mod options;
mod origins;
mod parameters;
mod program;
mod scope;
mod statements;
mod tracing;
mod types;
mod value;
mod words;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self::budget::Budget;
use self::constants::Shared;
use self::naming::Namer;
pub(crate) use self::origins::Origins;
use self::origins::{Frame, Site};
pub use self::parameters::{Parameter, ParameterValue};
pub(crate) use self::program::{Files, Program, Setting};
use self::scope::Scope;
use self::words::Unresolved;
use super::Built;
use super::glossary::Trace;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::graph::{Builder, Mode};
use crate::model::GraphJson;
use crate::source::{Origin, Span};
use crate::syntax::tree::Section;

/// Something went wrong, and it has been reported.
#[derive(Clone, Copy)]
struct Failed;

type Eval<T> = Result<T, Failed>;

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Running,
    /// An assertion failed, so the rest of this function would only repeat it.
    Returning,
    Halted,
}

pub(crate) struct Evaluated<'t> {
    pub built: Built,
    pub origins: Origins<'t>,
    pub parameters: Vec<Parameter>,
}

struct Evaluator<'t> {
    program: &'t Program<'t>,
    builder: Builder,
    /// If the graph is not to be checked, what goes wrong in expanding it. The builder's report
    /// is then thrown away.
    unchecked: Option<Report>,
    budget: Budget,
    flow: Flow,
    scope: Scope<'t>,
    /// The call or the round of a loop that is running.
    frame: Option<Rc<Frame<'t>>>,
    origins: Origins<'t>,
    namer: Namer<'t>,
    shared: Shared,
    unresolved: Unresolved<'t>,
    /// Where each output is first named.
    outputs: HashMap<String, Span>,
    /// Where each function that has run is named.
    called: HashSet<Span>,
    /// Each division that has had its warning.
    suspected: HashSet<Span>,
    /// The errors that there were when the outermost call or loop began.
    errors_before: usize,
}

/// `report` has what parsing found.
pub(crate) fn evaluate<'t>(
    program: &'t Program<'t>,
    settings: &'t [Setting<'t>],
    is_checked: bool,
    report: &Report,
    trace: Option<&'t RefCell<Trace>>,
) -> Evaluated<'t> {
    // Only running a template shows what name it gives, and by then that may have been lent out.
    const MOST_RUNS: usize = 3;
    let mut reserved = HashSet::new();
    for run in 1.. {
        let mut evaluator = Evaluator::new(program, is_checked, report.clone(), reserved);
        evaluator.scope.trace = trace;
        evaluator.set_parameters(settings);
        let parameters = evaluator.scope.exported();
        evaluator.graph();
        match evaluator.namer.take_clashes() {
            Some(names) if run < MOST_RUNS => reserved = names,
            _ => return evaluator.finish(parameters),
        }
    }
    unreachable!("the last run returns")
}

impl<'t> Evaluator<'t> {
    fn new(
        program: &'t Program<'t>,
        is_checked: bool,
        mut report: Report,
        reserved: HashSet<String>,
    ) -> Self {
        let (mut header, mut origins) = (GraphJson::empty(), Origins::default());
        let written = program.main().header.as_ref();
        if let Some(written) = written {
            header.name = Some(written.title.text.to_string());
            header.quantized = written.quantized;
            header.version = report.take(types::version(written.version)).unwrap_or(header.version);
        }
        let at = origins.add(Site::Span(written.map_or(Span::default(), |h| h.version.span)), None);
        let (mode, report, unchecked) = match (is_checked, program.is_flat) {
            (true, _) => (Mode::Checked, report, None),
            (false, true) => (Mode::Untyped, report.alike(), Some(report)),
            (false, false) => (Mode::Typed, report.alike(), Some(report)),
        };
        Self {
            program,
            builder: Builder::new(&header, at, mode, report),
            unchecked,
            budget: Budget::of(program),
            flow: Flow::Running,
            scope: Scope::default(),
            frame: None,
            origins,
            namer: Namer::avoiding(reserved),
            shared: Shared::default(),
            unresolved: Unresolved::default(),
            outputs: HashMap::new(),
            called: HashSet::new(),
            suspected: HashSet::new(),
            errors_before: 0,
        }
    }

    fn graph(&mut self) {
        let file = self.program.main();
        let count = |section| file.sections(section).map(|(_, body)| body.items.len()).sum();
        let nodes: usize = count(Section::Nodes);
        self.builder.reserve(nodes, nodes + count(Section::Inputs) + count(Section::Consts));
        for section in [Section::Inputs, Section::Consts, Section::Nodes, Section::Outputs] {
            self.sections(section);
        }
        if self.is_checked() && self.flow == Flow::Running {
            self.check_uncalled_functions();
        }
    }

    fn sections(&mut self, section: Section) {
        for (_, body) in self.program.main().sections(section) {
            self.block(body, &mut Vec::new());
        }
    }

    fn finish(mut self, parameters: Vec<Parameter>) -> Evaluated<'t> {
        self.scope.trace.into_iter().for_each(|trace| self.complete(&mut trace.borrow_mut()));
        let file = self.program.main();
        let block = file.sections(Section::Outputs).next().map(|(span, _)| span);
        let keyword = block.map(|span| span.file.span(span.start, span.start + "outputs".len()));
        let outputs_block = self.origin(Site::Span(keyword.or(file.end).unwrap_or_default()));
        let is_whole = self.flow == Flow::Running && !self.unresolved.has_skipped;
        let (graph, report) = self.builder.finish();
        let report = self.unchecked.unwrap_or(report);
        let built = Built { graph, report, outputs_block, is_whole };
        Evaluated { built, origins: self.origins, parameters }
    }

    fn is_checked(&self) -> bool {
        self.unchecked.is_none()
    }

    fn report(&mut self) -> &mut Report {
        self.unchecked.as_mut().unwrap_or(&mut self.builder.report)
    }

    fn origin(&mut self, site: Site<'t>) -> Origin {
        self.origins.add(site, self.frame.clone())
    }

    /// Reports a diagnostic that points at a span, with the calls and loops that led there.
    fn add(&mut self, mut diagnostic: Diagnostic) {
        if let Some(span) = diagnostic.span() {
            if self.program.is_setting(span.file) && diagnostic.is_error() {
                diagnostic = diagnostic.recoded(Code::InvalidSetting);
            }
            diagnostic = diagnostic.at(self.origin(Site::Span(span)).whole());
        }
        self.report().add(diagnostic);
    }

    fn fail(&mut self, error: Diagnostic) -> Failed {
        self.add(error);
        Failed
    }

    fn ok<T>(&mut self, result: Result<T, Diagnostic>) -> Eval<T> {
        result.map_err(|error| self.fail(error))
    }

    /// The text at a span, as it was written.
    fn source(&self, span: Span) -> &'t str {
        self.program.text(span.file).at(span)
    }
}

fn invalid(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::new(Code::InvalidExpression, message).at(span)
}

/// The error for a name or a key that is written twice.
fn repeated(code: Code, participle: &str, name: &str, second: Span, first: Span) -> Diagnostic {
    let shown = crate::diagnostic::Quoted(name);
    let error = Diagnostic::new(code, format!("{shown} is {participle} twice")).at(second);
    match first == second {
        true => error,
        false => error.related(first, format!("{shown} is first {participle}")),
    }
}
