//! Writes results to standard output, and faults to standard error.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use wg_core::command::{Colour, show};
use wg_core::{Diagnostic, Diagnostics, run};

use crate::Status;

/// Why a command could not go on.
pub enum Failure {
    Refused(Diagnostics),
    Other(Status, String),
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Refused(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    /// About a file that a flag names.
    fn from(error: Diagnostic) -> Self {
        faulty(error.message())
    }
}

/// For a fault in the command itself.
pub fn faulty(message: impl ToString) -> Failure {
    Failure::Other(Status::FaultyCommand, message.to_string())
}

impl Failure {
    pub fn report(self) -> Status {
        match self {
            Self::Refused(found) => {
                diagnostics(&found);
                blame(&found)
            }
            Self::Other(status, message) => {
                complain(&format!("error: {message}\n"));
                status
            }
        }
    }
}

/// A wrong setting came from the command, and so did a file or a size that no line of the graph names.
pub fn blame(found: &Diagnostics) -> Status {
    let is_argument = |error: &Diagnostic| match error.code() {
        "invalid_setting" => error.line().is_none() || error.file() == Some("set".as_ref()),
        "unreadable_file" | "invalid_size" => error.line().is_none(),
        _ => false,
    };
    if found.errors().any(is_argument) { Status::FaultyCommand } else { Status::FaultyGraph }
}

fn cargo_colour_is(word: &str) -> bool {
    std::env::var_os("CARGO_TERM_COLOR").is_some_and(|value| value == word)
}

pub fn choose_colours() {
    if cargo_colour_is("never") {
        ColorChoice::Never.write_global();
    }
}

/// `always` is only for messages, as in Cargo: a CI that sets it still sends graphs to files.
fn messages() -> AutoStream<io::Stderr> {
    if cargo_colour_is("always") { AutoStream::always(io::stderr()) } else { anstream::stderr() }
}

pub fn colour(stream: &impl RawStream) -> Colour {
    if AutoStream::choice(stream) == ColorChoice::Never { Colour::Off } else { Colour::On }
}

pub fn diagnostics<'a>(found: impl IntoIterator<Item = &'a Diagnostic>) {
    let found = Vec::from_iter(found);
    if !found.is_empty() {
        let colour = if cargo_colour_is("always") { Colour::On } else { colour(&io::stderr()) };
        complain(&(show(&found, colour) + "\n\n"));
    }
}

pub fn warn(message: &str) {
    complain(&format!("warning: {message}\n"));
}

/// A bar on standard error, if that is a terminal. It leaves no trace.
pub fn progress(length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {bar:30} {percent:>3}% {elapsed} {wide_msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar.with_finish(ProgressFinish::AndClear)
}

fn complain(text: &str) {
    // There is nowhere left to say that this failed.
    let _ = messages().write_all(text.as_bytes());
}

pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // A reader such as `head` may have seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(faulty(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Why the reference could not run a graph, with advice for the command line.
pub fn run_error(error: &run::Error) -> String {
    let text = error.to_string();
    match (error.kind(), text.split_once('\n')) {
        (run::ErrorKind::Weights, Some((cause, _))) => format!("{cause}\nhelp: pass `--weights`"),
        _ => text,
    }
}
