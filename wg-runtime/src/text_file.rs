//! Reads text from a file or a stream.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::diagnostic::limits::{MAX_TEXT_BYTES, check_length};
use crate::diagnostic::{Code, Diagnostic, Quoted};

/// `name` is what messages call the file.
pub fn read_text(path: &Path, name: &str) -> Result<String, Diagnostic> {
    let failed = |error| cannot_open(path, name, &error);
    let mut file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    check_length(length).map_err(|error| error.note(format_args!("in {}", Quoted(name))))?;
    read_stream(&mut file, name)
}

/// Reads a file, or else standard input.
pub fn read_input(path: Option<&Path>, name: &str) -> Result<String, Diagnostic> {
    match path {
        Some(path) => read_text(path, name),
        None => read_stream(&mut io::stdin(), name),
    }
}

fn read_stream(stream: &mut dyn Read, name: &str) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    // A pipe or a device claims no length.
    let mut bounded = stream.take(MAX_TEXT_BYTES as u64 + 1);
    bounded.read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;

    let cause = match bytes[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=0x7f, 0, ..] | [0, 1..=0x7f, ..] => {
            "it is UTF-16".to_owned()
        }
        _ if is_lfs_pointer(&bytes) => return Err(unreadable(name, LFS_POINTER).advise(LFS_ADVICE)),
        _ => match String::from_utf8(bytes) {
            Ok(text) => return Ok(text),
            Err(error) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = valid.split(|&byte| byte == b'\n').count();
                format!("line {line} is not UTF-8")
            }
        },
    };
    Err(unreadable(name, cause).advise("save it as UTF-8 text"))
}

fn unreadable(name: &str, cause: impl Display) -> Diagnostic {
    Diagnostic::new(Code::UnreadableFile, format!("cannot read {}: {cause}", Quoted(name)))
}

/// Says where the file was looked for, unless `name` already does.
pub fn cannot_open(path: &Path, name: &str, error: &io::Error) -> Diagnostic {
    let error = unreadable(name, error);
    match std::path::absolute(path) {
        Ok(full) if full != Path::new(name) => {
            error.note(format_args!("tried {}", Quoted(&full.to_string_lossy())))
        }
        _ => error,
    }
}

pub(crate) const LFS_POINTER: &str = "it is a Git LFS pointer, not the file itself";
pub(crate) const LFS_ADVICE: &str = "run `git lfs pull`";

pub(crate) fn is_lfs_pointer(start: &[u8]) -> bool {
    start.starts_with(b"version https://git-lfs")
}
