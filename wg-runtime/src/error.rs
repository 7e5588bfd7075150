//! What goes wrong at run time. It is no diagnostic, so that a program need not link those.

use std::fmt;

/// Why an engine could not build or run a graph. The message names the tensor, size or node.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an application can tell about an [`Error`], so as to fall back on another engine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The engine is not there, as in a browser without WebNN.
    Unavailable,
    /// The engine cannot compute this graph.
    Unsupported,
    /// A constant's data is missing, or is not what the graph declares.
    Weights,
    /// An input is missing, or has a type, a size or a number that does not fit.
    Input,
    /// The device is gone.
    Lost,
    /// Anything else, such as memory that cannot be had.
    Other,
}

impl Error {
    /// For an engine to report a failure.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// `unwrap`, and `?` in `main`, print with `Debug`; a message of several lines should stay so.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.message)
    }
}

impl std::error::Error for Error {}

/// So many bytes, or an error where `vec!` would end the program.
#[doc(hidden)]
pub fn zeros(length: u64) -> Result<Vec<u8>, Error> {
    match usize::try_from(length) {
        Ok(length) if Vec::<u8>::new().try_reserve_exact(length).is_ok() => Ok(vec![0; length]),
        _ => Err(Error::new(ErrorKind::Other, format!("there is no memory for {length} bytes"))),
    }
}
