//! The formatter. It changes only the white space between tokens.

mod layout;
mod leaves;
mod outline;
mod tokens;

pub(crate) use self::layout::{Margin, lay_out};
pub(crate) use self::tokens::{Token, tokens};
