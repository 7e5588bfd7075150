//! Reads graph text, and evaluates it and its tests.

use std::cell::RefCell;

use super::pipeline::{Accepted, Outcome, Pipeline};
use crate::checks::suite::Suite;
use crate::diagnostic::{Diagnostic, Diagnostics, Nowhere, Report};
use crate::eval::{Evaluated, Job, Tests};
use crate::files::Sources;
use crate::fixtures::Fixtures;
use crate::resolve::Program;

/// Readings of one text, each of which may show more words to be divisions.
const MAX_READINGS: usize = 8;

impl Pipeline<'_> {
    /// A flat graph means what it always has. Only other text is read for expressions.
    pub(crate) fn read_text(&self, sources: &Sources) -> Outcome {
        let (unmade, is_checked) = (RefCell::default(), !self.is_unchecked);
        if self.settings.is_empty()
            && let Some(program) = Program::flat(sources.main())
        {
            let job = self.job(&program, &unmade);
            let evaluated = job.evaluate(is_checked, self.report());
            if !evaluated.built.report.has_errors() {
                return self.finish_text(&program, &job, evaluated, sources);
            }
        }
        let mut readings = 1..MAX_READINGS;
        loop {
            let (mut report, known) = (self.report(), unmade.borrow().clone());
            self.faults.iter().for_each(|fault| report.add(fault.clone()));
            let program = match self.program(sources, &known, &mut report) {
                Ok(program) => program,
                Err(error) => return Err(report.fail(error, &sources.all(), &Nowhere)),
            };
            let job = self.job(&program, &unmade);
            let outcome =
                self.finish_text(&program, &job, job.evaluate(is_checked, report), sources);
            if outcome.is_ok() || unmade.borrow().len() == known.len() || readings.next().is_none()
            {
                return outcome;
            }
        }
    }

    /// Checks a file of functions as far as can be without a call, and gives its warnings.
    pub(crate) fn read_functions(&self, sources: &Sources) -> Result<Vec<Diagnostic>, Diagnostics> {
        let (mut report, unmade) = (self.report(), RefCell::default());
        let file = sources.main().parse_used(&mut report);
        let program = match file.and_then(|file| Program::load(file, sources, &mut report)) {
            Ok(program) => program,
            Err(error) => return Err(report.fail(error, &sources.all(), &Nowhere)),
        };
        let job = self.job(&program, &unmade);
        let Evaluated { built, origins, .. } = job.evaluate(true, report);
        built.report.finish(&sources.all(), &origins)
    }

    fn program<'s>(
        &self,
        sources: &'s Sources,
        unmade: &[String],
        report: &mut Report,
    ) -> Result<Program<'s>, Diagnostic> {
        let graph = sources.main().parse_graph(unmade, report)?;
        let mut program = Program::load(graph, sources, report)?;
        for (text, name_length) in sources.settings() {
            program.set(text, name_length)?;
        }
        self.trace.into_iter().for_each(|trace| trace.borrow_mut().keep_files(&program, unmade));
        Ok(program)
    }

    fn job<'t>(&'t self, program: &'t Program<'t>, unmade: &'t RefCell<Vec<String>>) -> Job<'t> {
        Job::new(program, self.is_inline, self.trace, unmade)
    }

    fn finish_text<'t>(
        &'t self,
        program: &'t Program<'t>,
        job: &'t Job<'t>,
        Evaluated { mut built, mut origins, parameters, states }: Evaluated<'t>,
        sources: &Sources,
    ) -> Outcome {
        if !program.has_parameters {
            self.check_written_sizes(&mut built);
        }
        let (extents, mut suite) =
            (self.check_whole(&mut built, program.is_flat), Suite::default());
        // A fault in the graph would only show again in each test.
        if !self.is_unchecked && !self.locates && !built.report.has_errors() && program.has_tests()
        {
            let (mut tests, written) = Tests::find(job, built.report, origins);
            suite = Fixtures::check(self, sources, &mut tests, &written);
            (built.report, origins) = tests.finish();
        }
        let accepted = self.accept(built, extents, &sources.all(), &origins)?;
        Ok(Accepted { parameters, states, used_files: sources.used_paths(), suite, ..accepted })
    }
}
