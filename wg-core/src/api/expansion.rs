//! What the macros' expansions call in the user's program.

use std::fmt::Debug;

pub use wg_runtime::model;

use super::Checked;
use super::checked::Tests;
use super::locate::blame;
pub use crate::checks::suite::Suite;
use crate::driver::Pipeline;
use crate::emit::blob::{Terms, decode_recheck};
pub use crate::emit::blob::{decode, decode_suite};
use crate::files::targets::target;
use crate::front::draft::Draft;
use crate::model::{Case, GraphJson, Tensors};

/// Checks a module's graph in the user's program, as the macro did.
///
/// # Panics
///
/// Only if this crate refuses a graph that it wrote itself.
pub fn recheck(graph: GraphJson, cases: fn() -> Vec<Case>, text: &str, bytes: &[u8]) -> Checked {
    let (Terms { allowed, targets }, assertions, whereabouts) = decode_recheck(text, bytes);
    let mut draft = Draft::from(graph);
    draft.hints.assertions = assertions;
    draft.whereabouts = whereabouts;
    let targets = targets.iter().map(|(name, dump)| target(name, dump.as_deref()));
    let targets = targets.collect::<Result<_, _>>().expect("the targets were read at build time");
    let pipeline = Pipeline { allowed, targets, is_derived: true, ..Pipeline::default() };
    let accepted = pipeline.check_draft(draft).expect("the graph was checked at build time");
    let mut checked = Checked::new(accepted.graph, accepted.warnings, &pipeline);
    checked.tests = Tests::Expanded(cases);
    checked
}

/// The body of a `#[test]`.
///
/// # Panics
///
/// If the engine fails, or gives other outputs than the case expects.
#[track_caller]
pub fn run_case<E: Debug>(
    case: &Case,
    mut run: impl FnMut(&GraphJson, &Tensors) -> Result<Tensors, E>,
) {
    let mut run = |graph: &_, inputs: &_| run(graph, inputs).map_err(|error| format!("{error:?}"));
    let outcome = run(case.graph(), case.inputs());
    let failure = match outcome.as_ref().map(|outputs| case.verify(outputs)) {
        Ok(Ok(())) => return,
        Ok(Err(mismatch)) => mismatch.to_string(),
        Err(error) => format!("the runner failed on the test {:?}: {error}", case.name()),
    };
    panic!("{failure}\n\n{}", blame(case, outcome.is_ok(), &mut run));
}
