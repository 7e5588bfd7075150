//! Bounds that keep time, memory and stack use in line with the input.

use crate::diagnostic::{Code, Diagnostic};

pub const MIB: usize = 1 << 20;

/// Brackets open at once within one statement. `grammar.pest` has the number too.
pub const MAX_NESTING: usize = 64;
pub const MAX_RANK: usize = 64;
pub const MAX_TEXT_BYTES: usize = 256 * MIB;
/// Bytes made from one `@scalar`.
pub const MAX_FILL_BYTES: usize = 256 * MIB;
/// Bytes made from all of a graph's `@scalar`s, or a few lines could exhaust memory.
pub const MAX_TOTAL_FILL_BYTES: usize = 512 * MIB;
/// Nodes that text with expressions may expand to.
pub const MAX_NODES: usize = 1_000_000;
/// Calls of functions that are open at once.
pub const MAX_CALLS: usize = 64;
/// Steps of evaluation, beyond what the text's length and the nodes that it makes earn.
pub const MAX_STEPS: usize = 12_000_000;
/// Bytes of the lists and strings that evaluation makes, kept or not.
pub const MAX_MADE_BYTES: usize = 512 * MIB;
/// Bytes that one test draws and computes.
pub const MAX_FILLED_BYTES: usize = 1024 * MIB;
pub const MAX_TESTS: usize = 10_000;
pub const MAX_USED_FILES: usize = 256;
/// Errors, or warnings, that are printed.
pub const MAX_SHOWN: usize = 50;

/// WebNN's bound on a dimension and on a tensor's element count.
pub const MAX_SIZE: i128 = i32::MAX as i128;
/// WebNN's bound on the operands of `concat` and the results of `split`.
pub const MAX_TENSOR_COUNT: usize = 8192;

pub fn check_length(bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_TEXT_BYTES as u64 {
        return Ok(());
    }
    let limit = MAX_TEXT_BYTES / MIB;
    let message = format!("the text is {bytes} bytes long, and the limit is {limit} MiB");
    Err(Diagnostic::new(Code::Limit, message).advise("move large constants to a weights file"))
}

pub fn check_rank(rank: usize) -> Result<(), Diagnostic> {
    if rank <= MAX_RANK {
        return Ok(());
    }
    let message = format!("this shape has rank {rank}, and the limit is {MAX_RANK}");
    Err(Diagnostic::new(Code::Limit, message))
}

pub fn too_deep() -> Diagnostic {
    let message = format!("calls, lists and objects may nest at most {MAX_NESTING} deep");
    Diagnostic::new(Code::Limit, message)
}
