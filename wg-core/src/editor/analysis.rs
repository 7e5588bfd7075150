//! One check of a text, with what its names came to.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::{Subject, UsedFile, used_files};
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::{Opened, Options, Pipeline};
use crate::files::{Format, Sources, Weights};
use crate::ide::Trace;

/// What checking has found.
#[derive(Default)]
pub struct Analysis {
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that it read.
    pub used: Vec<UsedFile>,
    /// The types and values of names, and the fate of tests.
    pub trace: Trace,
    /// The checkpoint that the graph names.
    pub weights: Option<Weights>,
}

impl Analysis {
    /// It ends early, and is worth nothing, if `waiting_edits` leaves 0 meanwhile.
    pub fn of(subject: Subject, waiting_edits: Option<Arc<AtomicUsize>>) -> Self {
        let (options, source) = (Options::new(), subject.source());
        let opened = Opened::new(&options, Path::new(""), None).and_then(|mut opened| {
            opened.access = subject.access();
            opened.obey(Some((source, Format::Text))).map(|()| opened)
        });
        let opened = match opened {
            Ok(opened) => opened,
            Err(error) => return Self { diagnostics: vec![error], ..Self::default() },
        };
        let trace = RefCell::new(Trace::default());
        trace.borrow_mut().waiting_edits = waiting_edits;
        // Whoever runs its tests will have fetched the weights, and embed them.
        let is_awaited = opened.faults.iter().any(|fault| fault.kind() == Code::OddWeights);
        let embeds = opened.weights.is_some() || is_awaited;
        let pipeline = Pipeline { trace: Some(&trace), embeds, ..opened.pipeline() };
        let sources = Sources::new(source, &[], &pipeline.access);
        let outcome = match subject.is_functions() {
            true => pipeline.read_functions(&sources),
            false => pipeline.read_text(&sources).map(|accepted| accepted.warnings),
        };
        // A brace or a quote that is never closed stops the check, but what is before it has types.
        if outcome.is_err() && trace.borrow().taken.is_empty() && !subject.is_functions() {
            let pipeline = Pipeline { trace: Some(&trace), only_traces: true, ..opened.pipeline() };
            let _ = pipeline.read_text(&sources);
        }
        let diagnostics = outcome.unwrap_or_else(|found| found.into_iter().cloned().collect());
        let used = used_files(&sources);
        Self { diagnostics, used, trace: trace.take(), weights: opened.weights }
    }
}
