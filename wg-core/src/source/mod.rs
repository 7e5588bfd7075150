//! Source texts, and places in them.

mod span;

pub(crate) use span::{Cursor, Position, Span, last_character, without_byte_order_mark};
