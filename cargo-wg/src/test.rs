//! `cargo wg test`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use wg_core::command::{self, count};
use wg_core::{Case, Checked, reference};

use crate::output::{self, Failure};
use crate::settings::{Settings, name_of, read};
use crate::{Status, files};

/// Run the tests of graph files on the reference engine
#[derive(clap::Args)]
pub struct Test {
    /// `.webnn` files, or folders to search for them [default: the package]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose file or name has this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    filtered_out: usize,
    /// Each with its message.
    failures: Vec<(String, String)>,
}

impl Test {
    pub fn run(&self) -> Result<Status, Failure> {
        let (start, settings, mut tally) =
            (Instant::now(), self.settings.embedding(), Tally::default());
        for file in self.files()? {
            let name = command::clip(&name_of(&file));
            match check(&file, &settings) {
                Ok(None) => {}
                Ok(Some(checked)) => self.run_tests(&name, &checked, &mut tally)?,
                Err(found) if output::blame(&found) == Status::FaultyCommand => {
                    return Err(found.into());
                }
                Err(found) => {
                    output::diagnostics(&found);
                    output::print("\n")?;
                    tally.add(name, Err("it does not check; its errors are above".to_owned()))?;
                }
            }
        }
        output::print(&tally.closing(start))?;
        Ok(if tally.failures.is_empty() { Status::Success } else { Status::FaultyGraph })
    }

    fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        let found = match &self.paths[..] {
            [] => files::in_package()?,
            paths => paths.iter().flat_map(|path| files::under(path)).collect(),
        };
        let mut found = found.into_iter().collect::<Result<Vec<_>, _>>()?;
        found.retain(|file| files::has_extension(file, "webnn") || self.paths.contains(file));
        match found.iter().find(|file| files::has_extension(file, "rs")) {
            Some(file) => Err(output::faulty(format!(
                "{} is Rust; `cargo test` runs its tests",
                file.display()
            ))),
            None if found.is_empty() => Err(output::faulty("there is no `.webnn` file to test")),
            None => Ok(found),
        }
    }

    fn run_tests(&self, file: &str, checked: &Checked, tally: &mut Tally) -> Result<(), Failure> {
        let names = command::tests(checked).0.into_iter();
        let names = Vec::from_iter(names.map(|name| format!("{file} - {}", command::clip(name))));
        let is_wanted = |name: &str| self.filter.as_ref().is_none_or(|text| name.contains(text));
        let wanted = Vec::from_iter((0..names.len()).filter(|&index| is_wanted(&names[index])));
        tally.filtered_out += names.len() - wanted.len();
        if wanted.is_empty() {
            return Ok(());
        }
        output::print(&format!("\nrunning {}\n", count(wanted.len(), "test")))?;
        let bar = output::progress(wanted.len() as u64);
        for index in wanted {
            bar.set_message(names[index].clone());
            let outcome = judge(&command::case(checked, index));
            bar.suspend(|| tally.add(names[index].clone(), outcome))?;
            bar.inc(1);
        }
        Ok(())
    }
}

/// `None` for a file of functions.
fn check(file: &Path, settings: &Settings) -> Result<Option<Checked>, wg_core::Diagnostics> {
    let (input, options) = (read(file)?, settings.options(file));
    if input.is_library() {
        output::diagnostics(&input.check_functions(&options)?);
        return Ok(None);
    }
    let (checked, _) = input.check(&options, &settings.sizes())?;
    // Such a test is about to fail, with the same numbers.
    output::diagnostics(checked.warnings().filter(|warning| warning.code() != "wrong_expectation"));
    Ok(Some(checked))
}

fn judge(case: &Case) -> Result<(), String> {
    let outputs =
        reference::run(case.graph(), case.inputs()).map_err(|error| output::run_error(&error))?;
    case.verify(&outputs).map_err(|mismatch| mismatch.to_string())
}

impl Tally {
    fn add(&mut self, name: String, outcome: Result<(), String>) -> Result<(), Failure> {
        output::print(&format!(
            "test {name} ... {}\n",
            if outcome.is_ok() { "ok" } else { "FAILED" }
        ))?;
        match outcome {
            Ok(()) => self.passed += 1,
            Err(message) => self.failures.push((name, message)),
        }
        Ok(())
    }

    fn closing(&self, start: Instant) -> String {
        let Self { passed, filtered_out, failures } = self;
        let mut text = String::new();
        if !failures.is_empty() {
            text += "\nfailures:\n";
            text.extend(
                failures.iter().map(|(name, message)| format!("\n---- {name} ----\n{message}\n")),
            );
            text += "\nfailures:\n";
            text.extend(failures.iter().map(|(name, _)| format!("    {name}\n")));
        }
        let (verdict, failed) = (if failures.is_empty() { "ok" } else { "FAILED" }, failures.len());
        let seconds = start.elapsed().as_secs_f64();
        text + &format!(
            "\ntest result: {verdict}. {passed} passed; {failed} failed; 0 ignored; 0 measured; \
             {filtered_out} filtered out; finished in {seconds:.2}s\n\n"
        )
    }
}
