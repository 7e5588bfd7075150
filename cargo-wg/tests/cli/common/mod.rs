//! Runs the command as Cargo would, in the repository's root.

use std::io::Write;
use std::process::Command;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-wg"));
    command.arg("wg").args(arguments).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("CARGO_TERM_COLOR");
    command
}

pub fn wg(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_ref()).unwrap();
    let output = command(arguments).stdin(file.reopen().unwrap()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}
