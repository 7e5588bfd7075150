//! Reads graph text, and evaluates it and its tests.

use super::pipeline::{Accepted, Outcome, Pipeline, accept};
use crate::checks::suite::Suite;
use crate::diagnostic::Nowhere;
use crate::eval::{self, Evaluated, Program, Tests};
use crate::files::Sources;
use crate::fixtures::Fixtures;

impl Pipeline<'_> {
    /// A flat graph means what it always has. Only other text is read for expressions.
    pub(super) fn read_text(&self, sources: &Sources) -> Outcome {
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
        if !program.has_parameters() {
            self.check_written_sizes(&mut built);
        }
        let (extents, mut suite) =
            (self.check_whole(&mut built, program.is_flat), Suite::default());
        // A fault in the graph would only show again in each test.
        if !self.is_unchecked && !built.report.has_errors() && program.has_tests() {
            let (mut tests, written) = Tests::find(program, built.report, origins, self.trace);
            suite = Fixtures::check(self, sources, &mut tests, &written);
            (built.report, origins) = tests.finish();
        }
        let accepted = accept(built, extents, &sources.all(), &origins)?;
        Ok(Accepted { parameters, used_files: sources.used_paths(), suite, ..accepted })
    }
}
