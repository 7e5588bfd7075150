//! Evaluates graph text. Each declaration and call goes to the builder at once, so that later
//! expressions can ask for its type.

mod arithmetic;
mod budget;
mod builtins;
mod callables;
mod constants;
mod data;
mod declarations;
mod expressions;
mod flat;
mod forecast;
mod functions;
mod indexing;
mod lists;
mod literals;
mod memory;
mod naming;
mod nodes;
mod options;
mod origins;
mod parameters;
mod recipes;
mod records;
mod scope;
mod statements;
mod states;
mod test_blocks;
mod test_data;
mod test_parameters;
mod tracing;
mod types;
mod uncalled;
mod unknown;
mod value;
mod words;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self::budget::Budget;
use self::builtins::Kinds;
use self::constants::Shared;
pub(crate) use self::data::Data;
use self::flat::Rules;
use self::forecast::Census;
use self::memory::Memory;
use self::naming::Namer;
pub(crate) use self::origins::Origins;
use self::origins::{Frame, Site};
pub use self::parameters::{Parameter, ParameterValue};
pub(crate) use self::recipes::Recipe;
use self::records::Record;
use self::scope::Scope;
pub use self::states::State;
pub(crate) use self::test_blocks::{Test, Tests, Variant};
pub(crate) use self::test_data::{Given, TestData};
use self::unknown::Unresolved;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::graph::Built;
use crate::graph::{Builder, Mode};
use crate::ide::Trace;
use crate::model::GraphJson;
use crate::resolve::{Names, Program};
use crate::source::{Origin, Span};
use crate::syntax::tree::Section;

/// Words that one reading of a text can find to be no names. See [`Job::unmade`].
const MAX_UNMADE: usize = 256;

/// A program, and all that its evaluations have in common.
pub(crate) struct Job<'t> {
    program: &'t Program<'t>,
    names: Names<'t>,
    /// It is written in Rust source, perhaps as tokens, which have no spaces.
    is_inline: bool,
    trace: Option<&'t RefCell<Trace>>,
    /// Words such as `v/scale` that were read as names because a template might give them, and that
    /// none gave. They are divisions, so the text has to be read again.
    unmade: &'t RefCell<Vec<String>>,
    /// They are kept here, since they borrow the tree, and one may hold a million others in a row.
    records: RefCell<Vec<Rc<Record<'t>>>>,
    kinds: Kinds,
}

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
    pub states: Vec<State>,
}

struct Evaluator<'t> {
    job: &'t Job<'t>,
    program: &'t Program<'t>,
    names: &'t Names<'t>,
    rules: Rules,
    builder: Builder,
    /// Counts the graphs that have been begun, so that a tensor of an earlier one is known.
    graph_number: u32,
    /// Nodes are counted, and nothing is built or reported.
    is_counting: bool,
    census: Census,
    /// The block that is running. `None` in a test's data, and around tests.
    section: Option<Section>,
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
    memory: Memory,
    unresolved: Unresolved<'t>,
    /// Where each output is first named.
    outputs: HashMap<String, Span>,
    states: Vec<State>,
    /// Whether each function has run.
    called: Vec<bool>,
    /// Each place that has had its warning.
    warned: HashSet<Span>,
    /// The errors that there were when the outermost call or loop began.
    errors_before: usize,
    /// The tests that graph-level items have come to.
    tests: Vec<Test<'t>>,
    /// The entries of the test's block that is running.
    given: Vec<Given<'t>>,
}

impl<'t> Job<'t> {
    pub(crate) fn new(
        program: &'t Program<'t>,
        is_inline: bool,
        trace: Option<&'t RefCell<Trace>>,
        unmade: &'t RefCell<Vec<String>>,
    ) -> Self {
        let (records, kinds) = Default::default();
        Self { program, names: Names::of(program), is_inline, trace, unmade, records, kinds }
    }

    /// `report` has what parsing found. Of a file of functions, only the names can be checked.
    pub(crate) fn evaluate(&'t self, is_checked: bool, mut report: Report) -> Evaluated<'t> {
        self.names.errors.iter().for_each(|error| report.add(error.clone()));
        let mut evaluator = Evaluator::new(self, is_checked, &report, Origins::default());
        evaluator.scope.trace = self.trace;
        let parameters = evaluator.run(&report, &Evaluator::set_parameters);
        self.trace.into_iter().for_each(|trace| evaluator.complete(&mut trace.borrow_mut()));
        if is_checked && evaluator.flow == Flow::Running {
            evaluator.check_uncalled_functions();
        }
        // Text that did not parse may have been what uses a name.
        if is_checked && !report.has_errors() {
            let files = self.program.units.iter().flat_map(|unit| &unit.file.warnings);
            for warning in files.chain(&self.names.warnings) {
                evaluator.report().add(warning.clone());
            }
        }
        let states = std::mem::take(&mut evaluator.states);
        Evaluated { built: evaluator.take_graph(), origins: evaluator.origins, parameters, states }
    }
}

impl<'t> Evaluator<'t> {
    fn new(job: &'t Job<'t>, is_checked: bool, report: &Report, mut origins: Origins<'t>) -> Self {
        let nowhere = origins.add(Site::Span(Span::default()), None);
        let (program, names, rules) = (job.program, &job.names, Rules::new(job.program.is_flat));
        Self {
            job,
            program,
            names,
            rules,
            builder: Builder::new(&GraphJson::empty(), nowhere, Mode::Untyped, report.alike()),
            graph_number: 0,
            is_counting: false,
            census: Census::default(),
            section: None,
            unchecked: (!is_checked).then(|| report.alike()),
            budget: Budget::of(program, rules),
            flow: Flow::Running,
            scope: Scope::new(names),
            frame: None,
            origins,
            namer: Namer::default(),
            shared: Shared::default(),
            memory: Memory::default(),
            unresolved: Unresolved::default(),
            outputs: HashMap::new(),
            states: Vec::new(),
            called: vec![false; names.functions.count()],
            warned: HashSet::new(),
            errors_before: 0,
            tests: Vec::new(),
            given: Vec::new(),
        }
    }

    /// Begins an empty graph, and returns the builder of the last one.
    fn restart(&mut self, mut report: Report) -> Builder {
        let (mut header, written) = (GraphJson::empty(), self.program.main().header.as_ref());
        if let Some(written) = written {
            header.name = Some(written.title.text.to_string());
            header.quantized = written.quantized;
            header.version = report.take(types::version(written.version)).unwrap_or(header.version);
        }
        let at = self.origin(Site::Span(written.map_or(Span::default(), |h| h.version.span)));
        let mode = match &mut self.unchecked {
            None => Mode::Checked,
            Some(own) => {
                *own = report;
                report = own.alike();
                if self.rules.needs_types { Mode::Typed } else { Mode::Untyped }
            }
        };
        self.scope.clear();
        self.graph_number += 1;
        self.census = Census::after(self.budget.spent.nodes);
        self.namer.restart();
        self.outputs.clear();
        self.states.clear();
        self.warned.clear();
        (self.flow, self.shared, self.memory) =
            (Flow::Running, Shared::default(), Memory::default());
        (self.unresolved.has_skipped, self.errors_before) = (false, 0);
        std::mem::replace(&mut self.builder, Builder::new(&header, at, mode, report))
    }

    /// Builds the graph, with the parameters that `define` gives it.
    fn run(&mut self, report: &Report, define: &dyn Fn(&mut Self)) -> Vec<Parameter> {
        // Only running a template shows what name it gives, and by then that may have been lent out.
        let (budget, mut reruns) = (self.budget.clone(), 0..2);
        self.namer.reserved.clear();
        loop {
            self.restart(report.clone());
            define(self);
            let parameters = self.exported_parameters();
            self.graph();
            if !self.namer.has_clashed || reruns.next().is_none() {
                return parameters;
            }
            self.scope.clear();
            self.budget = budget.clone();
            self.budget.dropped = Rc::default();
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
            self.check_states();
        }
    }

    fn sections(&mut self, section: Section) {
        self.section = Some(section);
        for (_, body) in self.program.main().sections(section) {
            self.block(body, &mut Vec::new());
        }
        self.section = None;
    }

    fn take_graph(&mut self) -> Built {
        let file = self.program.main();
        let block = file.sections(Section::Outputs).next().map(|(span, _)| span);
        let keyword = block.map(|span| span.file.span(span.start, span.start + "outputs".len()));
        let outputs_block = self.origin(Site::Span(keyword.or(file.end).unwrap_or_default()));
        let is_whole = self.flow == Flow::Running && !self.unresolved.has_skipped;
        let (own, empty) = (self.unchecked.as_mut().map(std::mem::take), self.report().alike());
        let (graph, report) = self.restart(empty).finish();
        Built { graph, report: own.unwrap_or(report), outputs_block, is_whole }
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
        if self.is_counting {
            return;
        }
        if let Some(span) = diagnostic.span() {
            if self.program.is_setting(span.file) && diagnostic.is_error() {
                diagnostic = diagnostic.recoded(Code::InvalidSetting);
            }
            diagnostic = diagnostic.at(self.origin(Site::Span(span)).whole());
        }
        self.report().add(diagnostic);
    }

    /// A warning about a place that a loop may come to many times.
    fn warn_once(&mut self, warning: Diagnostic) {
        if self.is_checked() && warning.span().is_none_or(|span| self.warned.insert(span)) {
            self.add(warning);
        }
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
