//! Reads a text with either version, into a form that both share.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::sample::Sample;

#[derive(Debug)]
pub enum Mode {
    /// `parse_wg_text`.
    Parse,
    /// `to_wg_text` of the parsed graph, read back by the release.
    Print,
    /// `check_with`, allowing these codes.
    Check(Vec<&'static str>),
    /// `GraphJson::check_with` on the JSON of the graph that the release parsed.
    Json(Vec<&'static str>),
}

impl Mode {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Parse => "parse",
            Self::Print => "print",
            Self::Check(allowed) if allowed.is_empty() => "check",
            Self::Check(_) => "allow",
            Self::Json(_) => "json",
        }
    }
}

pub struct Reading {
    /// The `GraphJson`.
    pub graph: Value,
    /// The type of each value and output, if the graph was checked and the type is known.
    pub types: BTreeMap<String, Type>,
}

#[derive(Debug, PartialEq)]
pub struct Type {
    pub shown: String,
    pub max_shape: Vec<u32>,
    pub static_shape: Option<Vec<u32>>,
}

pub struct Refusal {
    /// Of the errors.
    pub codes: Vec<String>,
    pub shown: String,
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self { codes: Vec::new(), shown: error.to_string() }
    }
}

/// Defines the function `$version`, which reads with the crate of that name.
macro_rules! reader {
    ($version:ident) => {
        impl From<$version::Diagnostics> for Refusal {
            fn from(errors: $version::Diagnostics) -> Self {
                let codes = errors.errors().map(|error| error.code().to_owned()).collect();
                Self { codes, shown: errors.to_string() }
            }
        }

        pub fn $version(sample: &Sample, mode: &Mode) -> Result<Reading, Refusal> {
            use $version::{GraphJson, Options};

            let options =
                |allowed: &[&str]| allowed.iter().copied().fold(Options::new(), Options::allow);
            let from_json = || -> Result<GraphJson, Refusal> {
                let json = serde_json::to_string(&released::parse_wg_text(&sample.text)?)?;
                Ok(serde_json::from_str(&json)?)
            };
            let untyped = |graph| Ok(Reading { graph, types: BTreeMap::new() });
            let checked = match mode {
                Mode::Parse => {
                    return untyped(serde_json::to_value($version::parse_wg_text(&sample.text)?)?);
                }
                Mode::Print => {
                    let printed = from_json()?.to_wg_text()?;
                    return untyped(serde_json::to_value(released::parse_wg_text(&printed)?)?);
                }
                Mode::Check(allowed) => $version::check_with(&sample.text, &options(allowed))?,
                Mode::Json(allowed) => from_json()?.check_with(&options(allowed))?,
            };
            let graph = checked.graph();
            let results = (graph.nodes.iter())
                .flat_map(|node| node.outputs.iter().flatten().chain([&node.id]));
            let ports = graph.inputs.keys().chain(graph.outputs.keys());
            let types = ports.chain(graph.consts.keys()).chain(results).filter_map(|name| {
                let ty = checked.type_of(name)?;
                let (max_shape, static_shape) = (ty.max_shape(), ty.static_shape());
                Some((name.clone(), Type { shown: ty.to_string(), max_shape, static_shape }))
            });
            Ok(Reading { types: types.collect(), graph: serde_json::to_value(graph)? })
        }
    };
}

reader!(released);
reader!(current);
