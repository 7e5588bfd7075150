//! Bounds that keep time, memory and stack use in line with the input.

pub(crate) const MIB: usize = 1 << 20;

/// Brackets open at once within one statement.
pub(crate) const MAX_NESTING: usize = 64;
pub(crate) const MAX_RANK: usize = 64;
pub(crate) const MAX_TEXT_BYTES: usize = 256 * MIB;
/// Bytes made from one `@scalar`.
pub(crate) const MAX_FILL_BYTES: usize = 256 * MIB;
/// Bytes made from all of a graph's `@scalar`s, or a few lines could exhaust memory.
pub(crate) const MAX_TOTAL_FILL_BYTES: usize = 512 * MIB;
/// Errors, or warnings, that are printed.
pub(crate) const MAX_SHOWN: usize = 50;

/// WebNN's bound on a dimension and on a tensor's element count.
pub(crate) const MAX_SIZE: i128 = i32::MAX as i128;
/// WebNN's bound on the operands of `concat` and the results of `split`.
pub(crate) const MAX_TENSOR_COUNT: usize = 8192;
