//! What only `cargo wg` asks for.

use std::io::Read;

use super::{Checked, check_json, check_with};
pub use crate::diagnostic::{Colour, show};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::driver::Options;
use crate::files::read_stream;
use crate::model::{Case, ConstDecl, element_count};
use crate::source::without_byte_order_mark;

/// Checks text or JSON that has no file name to tell which it is.
pub fn check_stream(
    stream: impl Read,
    name: &str,
    options: &Options,
) -> Result<Checked, Diagnostics> {
    let text = read_stream(stream, name).map_err(Diagnostics::single)?;
    match without_byte_order_mark(&text).trim_start().starts_with('{') {
        true => check_json(&text, options),
        false => check_with(&text, options),
    }
}

/// The file that a diagnostic's line is in, if that has a name.
pub fn file_name(diagnostic: &Diagnostic) -> Option<&str> {
    diagnostic.marks().first()?.file_name.as_deref()
}

/// A constant's elements and bytes.
pub fn size_of(constant: &ConstDecl) -> (u64, u64) {
    (element_count(&constant.shape), constant.data_type.byte_length(&constant.shape))
}

/// A test's `@ulp`, `@atol` and `@rtol`.
pub fn tolerance(case: &Case) -> (u64, f64, f64) {
    (case.tolerance.ulp, case.tolerance.atol, case.tolerance.rtol)
}
