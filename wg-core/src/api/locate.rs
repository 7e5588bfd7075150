//! Finds the node that an engine gets wrong, by running each one alone.

use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::panic::{AssertUnwindSafe, catch_unwind};

use wg_runtime::Error;

use super::lone_node::LoneNode;
use super::reference::{self, Step};
use crate::diagnostic::{Quoted, count};
use crate::model::{Case, GraphJson, Tensor, Tensors, Tolerance};

/// Runs of the engine, of which one is for the whole graph and one for a shorter fixture.
const MAX_RUNS: usize = 200;
/// A fixture with more elements is tried with drawn ones.
const MAX_WRITTEN: usize = 400;
/// A fixture with more bytes is left out of the message.
const MAX_SHOWN_BYTES: usize = 20_000;

type Engine<'a> = dyn FnMut(&GraphJson, &Tensors) -> Result<Tensors, String> + 'a;

/// The node that an engine gets wrong. It displays what is wrong, and the [`fixture`](Self::fixture).
#[derive(Clone)]
pub struct Culprit {
    node: String,
    finding: String,
    fixture: String,
}

impl Culprit {
    /// The node's `id` in the case's graph, which is the name of its first result.
    pub fn node(&self) -> &str {
        &self.node
    }

    /// Graph text with that node alone, and a test that the engine fails and the reference passes.
    pub fn fixture(&self) -> String {
        self.fixture.clone()
    }
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fixture.len() {
            ..=MAX_SHOWN_BYTES => write!(f, "{}\n\n{}", self.finding, self.fixture),
            bytes => write!(
                f,
                "{}\n\nAs a test it has {bytes} bytes; `reference::locate` gives them.",
                self.finding
            ),
        }
    }
}

impl Debug for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Runs each node of a case alone on `runner`, with the operands that the reference has for it, and
/// gives the first that is plainly wrong. Failing that, if the case fails, it gives the least exact.
///
/// `None` if each node alone is right, or if the reference cannot compute the case. It calls
/// `runner` at most 200 times, so of a longer graph it skips nodes that repeat an earlier one's types.
pub fn locate<E: Debug>(
    case: &Case,
    mut runner: impl FnMut(&GraphJson, &Tensors) -> Result<Tensors, E>,
) -> Option<Culprit> {
    search_case(case, &mut |graph, inputs| {
        runner(graph, inputs).map_err(|error| format!("{error:?}"))
    })
}

fn search_case(case: &Case, engine: &mut Engine) -> Option<Culprit> {
    let outcome = attempt(engine, case.graph(), case.inputs());
    let search = Search::run(case, outcome.is_ok(), engine).ok()?;
    let passes = outcome.is_ok_and(|outputs| case.verify(&outputs).is_ok());
    if passes && !search.is_settled() { None } else { search.culprit(engine) }
}

/// Says whose fault a failed test is. `did_run` if the engine gave outputs.
pub(super) fn blame(case: &Case, did_run: bool, engine: &mut Engine) -> String {
    let search =
        match reference::run(case.graph(), case.inputs()).map(|outputs| case.verify(&outputs)) {
            Ok(Ok(())) => Search::run(case, did_run, engine),
            Ok(Err(mismatch)) => {
                return format!(
                    "The reference disagrees with the expected numbers as well. On it, {mismatch}"
                );
            }
            Err(error) => Err(error),
        };
    match search {
        Err(error) => format!("The reference cannot tell whose fault that is: {error}"),
        Ok(search) => match search.culprit(engine) {
            Some(culprit) => format!("The reference passes this test. {culprit}"),
            None => format!(
                "The reference passes this test, and each node that was run alone is right. So the fault lies \
                 in how nodes are put together, or small errors add up.{}",
                search.gaps()
            ),
        },
    }
}

/// A panic of the engine would hide what has been found.
fn attempt(engine: &mut Engine, graph: &GraphJson, inputs: &Tensors) -> Result<Tensors, String> {
    catch_unwind(AssertUnwindSafe(|| engine(graph, inputs)))
        .unwrap_or_else(|_| Err("a panic".to_owned()))
}

/// A node that the engine does not give exactly.
struct Suspect {
    id: String,
    lone: LoneNode,
    outcome: Result<Tensors, String>,
    /// In units of what is plainly wrong.
    error: f64,
    /// A tolerance that it fails.
    atol: f64,
}

#[derive(Default)]
struct Search {
    worst: Option<Suspect>,
    runs: usize,
    /// Nodes that were left out for the sake of [`MAX_RUNS`].
    unrun: usize,
    /// Nodes that the engine runs only as part of the graph.
    refused: usize,
    /// Nodes whose numbers the specification leaves open.
    open: usize,
}

impl Search {
    fn run(case: &Case, did_run: bool, engine: &mut Engine) -> Result<Self, Error> {
        let (whole, mut search, mut seen) = (case.graph(), Self::default(), HashSet::new());
        let graph = reference::typed(whole, case.inputs())?;
        let mut outputs = graph.outputs.clone();
        outputs.retain(|output| !did_run || case.expected().contains_key(&output.name));
        let is_long = graph.nodes.len() > MAX_RUNS - 2;
        reference::watch((&graph, whole), &outputs, case.inputs(), &mut |step| {
            if did_run && step.results.iter().any(|result| result.open_rule.is_some()) {
                search.open += 1;
            } else if search.runs == MAX_RUNS - 2 || is_long && !seen.insert(signature(&step)) {
                search.unrun += 1;
            } else {
                search.try_alone(
                    &graph.json.nodes[step.node].id,
                    LoneNode::new(&graph.json, &step),
                    did_run,
                    engine,
                );
            }
            !search.is_settled()
        })?;
        Ok(search)
    }

    fn try_alone(&mut self, id: &str, lone: LoneNode, did_run: bool, engine: &mut Engine) {
        self.runs += 1;
        let outcome = attempt(engine, &lone.graph, &lone.inputs);
        let (error, atol) = match &outcome {
            Ok(outputs) if did_run => measure(&lone, outputs),
            // What is sought is the node that the engine refuses.
            Ok(_) => return,
            Err(_) if did_run => return self.refused += 1,
            Err(_) => (f64::INFINITY, measure(&lone, &Tensors::new()).1),
        };
        if error > self.worst.as_ref().map_or(0.0, |worst| worst.error) {
            self.worst = Some(Suspect { id: id.to_owned(), lone, outcome, error, atol });
        }
    }

    fn is_settled(&self) -> bool {
        self.worst.as_ref().is_some_and(|worst| worst.error > 1.0)
    }

    fn gaps(&self) -> String {
        let mut text = String::new();
        for (nodes, why) in [
            (self.unrun, format!("to stay within {MAX_RUNS} runs")),
            (self.refused, "which the engine does not run alone".to_owned()),
            (self.open, "whose numbers the specification leaves open".to_owned()),
        ] {
            if nodes > 0 {
                text += &format!(" The search left out {}, {why}.", count(nodes, "node"));
            }
        }
        text
    }

    fn culprit(&self, engine: &mut Engine) -> Option<Culprit> {
        let Suspect { id, lone, outcome, atol, .. } = self.worst.as_ref()?;
        let node = format!("{} ({})", Quoted(id), lone.graph.nodes[0].op);
        let (opening, how) = match outcome {
            Err(error) => {
                (format!("The first node that the engine refuses alone is {node}."), error.clone())
            }
            Ok(outputs) => {
                let tolerance = Tolerance { atol: *atol, ..Tolerance::default() };
                let case = Case::new(
                    String::new(),
                    GraphJson::empty(),
                    Tensors::new(),
                    lone.expected.clone(),
                    tolerance,
                );
                let mismatch = case.verify(outputs).err()?.to_string();
                let opening = match self.is_settled() {
                    true => format!("The first node that the engine gets wrong alone is {node}."),
                    false => format!("No node alone is plainly wrong. The least exact is {node}."),
                };
                (opening, mismatch.split_once('\n')?.1.to_owned())
            }
        };
        let drawn = (lone.elements() > MAX_WRITTEN).then(|| lone.fixture(*atol, true));
        let fixture =
            drawn.filter(|text| fails(text, engine)).unwrap_or_else(|| lone.fixture(*atol, false));
        Some(Culprit {
            node: id.clone(),
            finding: format!("{opening}{}\n{how}", self.gaps()),
            fixture,
        })
    }
}

/// What nodes have in common that an engine most likely runs by the same code.
fn signature(Step { call, .. }: &Step) -> String {
    let types = Vec::from_iter(
        call.operands().map(|(role, value)| (role, value.data_type(), value.shape())),
    );
    format!("{}{types:?}{:?}", call.operator(), Vec::from_iter(call.options()))
}

fn fails(fixture: &str, engine: &mut Engine) -> bool {
    let Ok(checked) = super::check(fixture) else { return false };
    let is_failed = |case: &Case| {
        !attempt(engine, case.graph(), case.inputs())
            .is_ok_and(|outputs| case.verify(&outputs).is_ok())
    };
    checked.warnings().next().is_none() && checked.cases().iter().any(is_failed)
}

/// How wrong the outputs are, in units of what is plainly wrong, and a tolerance that they fail.
/// Rounding alone counts as no error.
fn measure(lone: &LoneNode, outputs: &Tensors) -> (f64, f64) {
    // As shares of a result's largest magnitude.
    let (rounding, plainly) = if lone.has_f16() { (2e-3, 3e-2) } else { (2.4e-7, 1e-3) };
    let mut worst = (0.0, 0.0);
    for (name, expected) in &lone.expected {
        let is_float = expected.data_type().integer_range().is_none();
        let finite =
            expected.to_f64().into_iter().filter(|element| element.is_finite() && is_float);
        let scale = finite.fold(0.0, |largest, element| element.abs().max(largest));
        let distance = outputs.get(name).map_or(f64::INFINITY, |found| distance(found, expected));
        let error = distance / (plainly * scale);
        if distance > rounding * scale && error > worst.0 {
            // The leading digit alone, since the fixture shows it.
            let atol = (distance / 2.0).min(plainly * scale);
            worst = (error, format!("{atol:.0e}").parse().unwrap_or(atol));
        }
    }
    worst
}

/// The largest difference between two elements.
fn distance(found: &Tensor, expected: &Tensor) -> f64 {
    if Tolerance::default().compare(found, expected).is_none() {
        return 0.0;
    }
    let is_alike = (found.data_type(), found.shape()) == (expected.data_type(), expected.shape());
    if !is_alike || expected.data_type().integer_range().is_some() {
        return f64::INFINITY;
    }
    let mut largest = 0.0_f64;
    for (a, b) in found.to_f64().into_iter().zip(expected.to_f64()) {
        if a != b && !(a.is_nan() && b.is_nan()) {
            largest = if (a - b).is_nan() { f64::INFINITY } else { largest.max((a - b).abs()) };
        }
    }
    largest
}
