//! Writes results to standard output, and faults to standard error.

use std::io::{self, ErrorKind, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use wg_core::command::{Colour, show};
use wg_core::{Diagnostic, Diagnostics};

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
        "invalid_setting" => true,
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

fn complain(text: &str) {
    // There is nowhere left to say that this failed.
    let _ = messages().write_all(text.as_bytes());
}

pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // A reader such as `head` may have seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Other(Status::FaultyCommand, format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
