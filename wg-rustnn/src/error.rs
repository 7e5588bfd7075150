//! Why a graph did not run.

use std::any::Any;
use std::fmt;

use webnn_wg::Diagnostics;

/// Why [`run`](crate::run) gave no outputs. `Debug` gives the same text as `Display`, for `unwrap`.
pub struct Error(Cause);

pub(crate) enum Cause {
    MissingInput { name: String, declared: String },
    UnknownInput { name: String, known: Vec<String> },
    WrongInput { name: String, given: String, declared: String },
    NoData { name: String, others: usize },
    Invalid(Diagnostics),
    OpenOutput { name: String },
    NoLibrary(String),
    Refusal(String),
    Panic(String),
}

impl Cause {
    pub(crate) fn panic(payload: &(dyn Any + Send)) -> Self {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref().copied());
        Self::Panic(message.unwrap_or("it gave no message").to_owned())
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl From<Diagnostics> for Error {
    fn from(errors: Diagnostics) -> Self {
        Self(Cause::Invalid(errors))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::MissingInput { name, declared } => {
                write!(f, "the input `{name}` is missing; the graph takes {declared} there")
            }
            Cause::UnknownInput { name, known } => {
                write!(f, "the graph has no input `{name}`; its inputs are {known:?}")
            }
            Cause::WrongInput { name, given, declared } => {
                write!(f, "the input `{name}` is {given}, but the graph takes {declared}")
            }
            Cause::NoData { name, others } => {
                write!(f, "the constant `{name}` has no data, and rustnn would use zeros")?;
                if *others > 0 {
                    write!(f, " (likewise {others} more)")?;
                }
                write!(f, "\nhelp: use the settings `weights` and `embed`, or `set_const`")
            }
            Cause::Invalid(errors) => write!(f, "the graph cannot run on these inputs\n{errors}"),
            Cause::OpenOutput { name } => {
                write!(f, "the inputs do not settle the type and shape of the output `{name}`")
            }
            Cause::NoLibrary(why) => write!(
                f,
                "cannot load ONNX Runtime: {why}\nhelp: set ORT_DYLIB_PATH to its shared library, \
                 which the Python package `onnxruntime` has in its folder `capi`"
            ),
            Cause::Refusal(why) => write!(f, "rustnn cannot run the graph: {why}"),
            Cause::Panic(why) => write!(f, "rustnn panicked: {why}"),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
