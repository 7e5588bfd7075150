//! Reads a text with any version, into a form that all share.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

use crate::sample::Sample;

/// The errors that `allow` lifts.
pub const WAIVABLE: [&str; 4] =
    ["unknown_op", "unknown_option", "fixed_dynamic_size", "no_outputs"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    First,
    Second,
}

impl Release {
    pub fn read(self, sample: &Sample, mode: &Mode) -> Outcome {
        match self {
            Self::First => release_cedab91_reader::read(sample, mode),
            Self::Second => release_87f7783_reader::read(sample, mode),
        }
    }

    pub fn print(self, graph: &Value) -> Result<String, Refusal> {
        match self {
            Self::First => release_cedab91_reader::print(graph),
            Self::Second => release_87f7783_reader::print(graph),
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "cedab91",
            Self::Second => "87f7783",
        })
    }
}

#[derive(Clone, PartialEq)]
pub enum Mode {
    /// `parse_wg_text` of the sample's text.
    Parse,
    /// `parse_wg_text` of this text, which `to_wg_text` wrote.
    Printed(String),
    /// `check_with` under the sample's settings.
    Check { allowed: Vec<&'static str>, pass: Option<Pass> },
    /// `GraphJson::check_with` of what a release parsed, allowing all that is waivable.
    Json(Value),
}

/// What makes another graph of a checked one.
#[derive(Clone, Debug, PartialEq)]
pub enum Pass {
    Target(&'static str),
    Specialize(Vec<(String, u32)>),
    /// Keeps what this value needs.
    Cut(String),
}

impl Mode {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Parse => "parse",
            Self::Printed(_) => "print",
            Self::Check { pass: Some(Pass::Target(_)), .. } => "target",
            Self::Check { pass: Some(Pass::Specialize(_)), .. } => "specialize",
            Self::Check { pass: Some(Pass::Cut(_)), .. } => "subgraph",
            Self::Check { allowed, .. } if allowed.is_empty() => "check",
            Self::Check { .. } => "allow",
            Self::Json(_) => "json",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check { pass: Some(pass), .. } => write!(f, "{pass:?}"),
            Self::Check { allowed, .. } if !allowed.is_empty() => write!(f, "allow {allowed:?}"),
            _ => f.write_str(self.kind()),
        }
    }
}

pub type Outcome = Result<Reading, Refusal>;

pub struct Reading {
    /// The `GraphJson`.
    pub graph: Value,
    /// The type of each value and output, if the graph was checked and the type is known.
    pub types: BTreeMap<String, Type>,
    /// Of a checked graph, from 87f7783 on.
    pub details: Option<Details>,
}

pub struct Details {
    /// An object with `conditions` and `cases`.
    pub fields: Value,
    pub warnings: Vec<Message>,
    /// All the warnings.
    pub shown: String,
}

#[derive(Debug, PartialEq)]
pub struct Type {
    pub shown: String,
    pub max_shape: Vec<u32>,
    pub static_shape: Option<Vec<u32>>,
}

pub struct Message {
    pub code: String,
    pub shown: String,
}

pub struct Refusal {
    /// None after a panic.
    pub errors: Vec<Message>,
    pub shown: String,
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self { errors: Vec::new(), shown: error.to_string() }
    }
}

fn without_panic<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    let panic = |_| Err(Refusal { errors: Vec::new(), shown: "a panic".into() });
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panic)
}

/// As JSON, each byte would take 32.
fn abridged(bytes: &[u8]) -> Value {
    match bytes.len() {
        ..=1024 => bytes.into(),
        _ => BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes).into(),
    }
}

/// Defines `read` and `print` with the crate `$version`, given `configure` and `details`.
macro_rules! reader {
    ($version:ident) => {
        use $version::{Checked, Diagnostic, Diagnostics, GraphJson, Options};

        use super::*;

        fn message(found: &Diagnostic) -> Message {
            Message { code: found.code().to_owned(), shown: found.to_string() }
        }

        impl From<Diagnostics> for Refusal {
            fn from(found: Diagnostics) -> Self {
                Self { errors: found.errors().map(message).collect(), shown: found.to_string() }
            }
        }

        pub fn print(graph: &Value) -> Result<String, Refusal> {
            without_panic(|| Ok(from_json(graph)?.to_wg_text()?))
        }

        pub fn read(sample: &Sample, mode: &Mode) -> Outcome {
            let allowing =
                |codes: &[&str]| codes.iter().copied().fold(Options::new(), Options::allow);
            without_panic(|| match mode {
                Mode::Parse => parse(&sample.text),
                Mode::Printed(text) => parse(text),
                Mode::Json(graph) => typed(&from_json(graph)?.check_with(&allowing(&WAIVABLE))?),
                Mode::Check { allowed, pass } => {
                    let options = configure(allowing(allowed), sample, pass.as_ref());
                    let checked = $version::check_with(&sample.text, &options)?;
                    typed(&match pass {
                        Some(Pass::Specialize(sizes)) => {
                            let sizes = sizes.iter().map(|(name, size)| (name.as_str(), *size));
                            checked.specialize(&Vec::from_iter(sizes))?
                        }
                        Some(Pass::Cut(value)) => checked.subgraph(&[], &[value])?,
                        Some(Pass::Target(_)) | None => checked,
                    })
                }
            })
        }

        fn from_json(graph: &Value) -> serde_json::Result<GraphJson> {
            serde_json::from_str(&graph.to_string())
        }

        fn parse(text: &str) -> Outcome {
            let graph = serde_json::to_value($version::parse_wg_text(text)?)?;
            Ok(Reading { graph, types: BTreeMap::new(), details: None })
        }

        fn typed(checked: &Checked) -> Outcome {
            let graph = checked.graph();
            let results = (graph.nodes.iter())
                .flat_map(|node| node.outputs.iter().flatten().chain([&node.id]));
            let ports = graph.inputs.keys().chain(graph.outputs.keys());
            let types = ports.chain(graph.consts.keys()).chain(results).filter_map(|name| {
                let ty = checked.type_of(name)?;
                let (max_shape, static_shape) = (ty.max_shape(), ty.static_shape());
                Some((name.clone(), Type { shown: ty.to_string(), max_shape, static_shape }))
            });
            let (graph, details) = (serde_json::to_value(graph)?, details(checked));
            Ok(Reading { graph, types: types.collect(), details })
        }
    };
}

/// The same for a version that has settings, conditions and tests.
macro_rules! full_reader {
    ($version:ident) => {
        reader!($version);

        fn configure(mut options: Options, sample: &Sample, pass: Option<&Pass>) -> Options {
            options = sample.set.iter().fold(options, |all, (name, value)| all.set(name, value));
            options = sample.target.iter().fold(options, |all, target| all.target(target));
            options = sample.root.iter().fold(options, Options::root);
            match pass {
                Some(Pass::Target(target)) => options.target(target),
                _ => options,
            }
        }

        fn details(checked: &Checked) -> Option<Details> {
            let tensors = |all: &$version::Tensors| {
                Value::from_iter(all.iter().map(|(name, tensor)| {
                    json!([name, tensor.data_type(), tensor.shape(), abridged(tensor.bytes())])
                }))
            };
            let cases = Value::from_iter(checked.cases().iter().map(|case| {
                json!([case.name(), tensors(case.inputs()), tensors(case.expected()), case.graph()])
            }));
            let warnings = Vec::from_iter(checked.warnings().map(message));
            let shown = warnings.iter().map(|warning| warning.shown.as_str()).collect();
            let fields = json!({"conditions": checked.conditions(), "cases": cases});
            Some(Details { fields, warnings, shown })
        }
    };
}

mod release_cedab91_reader {
    reader!(release_cedab91);

    fn configure(options: Options, _: &Sample, _: Option<&Pass>) -> Options {
        options
    }

    fn details(_: &Checked) -> Option<Details> {
        None
    }
}

mod release_87f7783_reader {
    full_reader!(release_87f7783);
}

pub mod working_tree {
    full_reader!(current);
}
