//! The compact form that a macro expands to: one string, one byte string, and one call.
//!
//! rustc takes seconds and gigabytes over a large graph as struct literals, and next to nothing
//! over two literals. All strings lie end to end in the first. The second has everything else, in
//! the order of `GraphJson`'s fields, with numbers and lengths as LEB128.
//!
//! The form is private, and only ever read by the version of this crate that wrote it.

mod decode;
mod encode;
mod model;

pub(crate) use decode::decode_recheck;
pub use decode::{decode, decode_suite};
pub use encode::Blob;

use crate::diagnostic::Code;

/// The settings under which a module's graph is checked again at run time.
pub(crate) struct Terms {
    pub allowed: Vec<Code>,
    /// Each name, with the text of its file if it has one.
    pub targets: Vec<(String, Option<String>)>,
}

/// Says which variant comes next.
mod tag {
    pub const NULL: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    pub const UNSIGNED: u8 = 3;
    pub const NEGATIVE: u8 = 4;
    pub const FLOAT: u8 = 5;
    pub const STRING: u8 = 6;
    pub const ARRAY: u8 = 7;
    pub const OBJECT: u8 = 8;

    pub const WEIGHTS: u8 = 9;
    pub const SCALAR: u8 = 10;
    pub const BYTES: u8 = 11;
    /// Bytes that repeat their first `PERIOD`, as those made from a `@scalar` do.
    pub const REPEATED: u8 = 12;
    /// A range of a weights file.
    pub const EMBEDDED: u8 = 13;
}

/// The widest element.
const PERIOD: usize = 8;
