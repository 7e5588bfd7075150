//! Source texts, and places in them.

mod place;
mod position;
mod span;

pub use place::{Origin, Part, Place};
pub use position::{Cursor, Position};
pub use span::{FileId, Span};

/// One text that spans point into.
#[derive(Clone, Copy, Default)]
pub struct Source<'a> {
    /// As it was given. Spans count from after its byte order mark.
    pub text: &'a str,
    /// What to call the text in a location, usually a path.
    pub name: Option<&'a str>,
}

impl<'a> Source<'a> {
    /// The name of a `set`'s text.
    pub const SETTING: &'static str = "set";

    pub fn body(self) -> &'a str {
        without_byte_order_mark(self.text)
    }
}

pub fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
