//! `cargo wg`: the checker on the command line.

mod check;
mod emit;
mod files;
mod fmt;
mod lsp;
mod output;
mod pack;
mod page;
mod replay;
mod run;
mod settings;
mod tensor_file;
mod test;
mod weights;
mod wpt;
mod write;

use std::process::ExitCode;

use clap::Parser;

/// Checks, tests, runs, converts and formats WebNN graph files
#[derive(Parser)]
#[command(name = "cargo-wg", bin_name = "cargo wg", version)]
#[command(after_help = "The exit code is 0, or 1 for a faulty graph, or 2 for a faulty command.")]
enum Command {
    Check(check::Check),
    Test(test::Test),
    Run(run::Run),
    Emit(emit::Emit),
    Fmt(fmt::Fmt),
    Weights(weights::Weights),
    Pack(pack::Pack),
    Lsp(lsp::Lsp),
}

/// How a command ended, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    FaultyGraph = 1,
    FaultyCommand = 2,
}

fn main() -> ExitCode {
    output::choose_colours();
    // Cargo repeats the subcommand's name as the first argument.
    let words = std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "wg");
    let outcome = match Command::parse_from(words.map(|(_, word)| word)) {
        Command::Check(check) => check.run(),
        Command::Test(test) => test.run(),
        Command::Run(run) => run.run(),
        Command::Emit(emit) => emit.run(),
        Command::Fmt(fmt) => fmt.run(),
        Command::Weights(weights) => weights.run(),
        Command::Pack(pack) => pack.run(),
        Command::Lsp(lsp) => lsp.run(),
    };
    ExitCode::from(outcome.unwrap_or_else(output::Failure::report) as u8)
}
