//! Runs graphs on rustnn, and holds the numbers to their `test` blocks. `cargo test` runs the
//! networks' tests by itself; this program shows how to run cases from code.

mod dialect;
mod networks;
#[cfg(test)]
mod saved;
#[cfg(test)]
mod suite;

use std::error::Error;
use std::process::ExitCode;

use webnn_wg::Case;

fn run(case: &Case) -> Result<(), Box<dyn Error>> {
    Ok(case.verify(&wg_rustnn::run(case.graph(), case.inputs())?)?)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut cases = [networks::cnn::cases(), networks::attention::cases()].concat();
    for spelling in dialect::spellings::all() {
        cases.push(dialect::case(&spelling, &spelling.text)?);
    }
    let mut status = ExitCode::SUCCESS;
    for case in &cases {
        match run(case) {
            Ok(()) => println!("ok      {}", case.name()),
            Err(error) => {
                println!("FAILED  {}: {error}", case.name());
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
