//! `cargo wg check`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use wg_core::{Checked, ConstDecl, Diagnostic, Diagnostics};

use crate::Status;
use crate::output::{self, Failure};
use crate::settings::{Settings, name_of, read};

/// Print each graph's errors and warnings, and a summary of each that is right
#[derive(clap::Args)]
pub struct Check {
    /// `.webnn` or `.json` files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MessageFormat {
    /// Diagnostics on standard error, and summaries on standard output
    Human,
    /// One object a line, all on standard output
    Json,
}

enum Verdict {
    Graph(Box<Checked>),
    /// With its warnings.
    Functions(Vec<Diagnostic>),
}

impl Check {
    fn check(&self, file: &Path) -> Result<Verdict, Diagnostics> {
        let (input, options) = (read(file)?, self.settings.options(file));
        match input.is_library() {
            true => input.check_functions(&options).map(Verdict::Functions),
            false => Ok(Verdict::Graph(input.check(&options, &self.settings.sizes())?.0.into())),
        }
    }

    pub fn run(&self) -> Result<Status, Failure> {
        let mut status = Status::Success;
        for file in &self.files {
            let (name, result) = (name_of(file), self.check(file));
            let found = match &result {
                Ok(Verdict::Graph(checked)) => Vec::from_iter(checked.warnings()),
                Ok(Verdict::Functions(warnings)) => Vec::from_iter(warnings),
                Err(found) => {
                    status = status.max(output::blame(found));
                    Vec::from_iter(found)
                }
            };
            let summary = match &result {
                Ok(Verdict::Graph(checked)) => Some(Summary::of(checked)),
                _ => None,
            };
            let text = match self.message_format {
                MessageFormat::Human => {
                    output::diagnostics(found);
                    match summary {
                        Some(summary) => summary.to_text(&name),
                        None if result.is_ok() => format!("{name}: a file of functions\n"),
                        None => String::new(),
                    }
                }
                MessageFormat::Json => {
                    let found = found.into_iter().map(|found| diagnostic_json(found, &name));
                    let lines = found.chain(summary.map(|summary| summary.to_json(&name)));
                    lines.map(|line| format!("{line}\n")).collect()
                }
            };
            output::print(&text)?;
        }
        Ok(status)
    }
}

fn diagnostic_json(diagnostic: &Diagnostic, checked_file: &str) -> Value {
    json!({
        "reason": "diagnostic",
        "level": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code(),
        "message": diagnostic.message().lines().next(),
        "help": diagnostic.help(),
        "file": diagnostic.file().map_or(checked_file.into(), Path::to_string_lossy),
        "line": diagnostic.line(),
        "column": diagnostic.column(),
        "range": diagnostic.range(),
        "rendered": diagnostic.to_string(),
    })
}

/// Each name with its type, unless an unknown operator hides that.
type Ports<'a> = BTreeMap<&'a str, Option<String>>;

struct Summary<'a> {
    inputs: Ports<'a>,
    outputs: Ports<'a>,
    conditions: Vec<String>,
    nodes: usize,
    /// The elements of all constants.
    parameters: u64,
    bytes: u64,
}

impl<'a> Summary<'a> {
    fn of(checked: &'a Checked) -> Self {
        let graph = checked.graph();
        let port = |(name, value): (&'a String, &String)| {
            (name.as_str(), checked.type_of(value).map(ToString::to_string))
        };
        let (mut parameters, mut bytes) = (0, 0);
        for ConstDecl { data_type, shape, .. } in graph.consts.values() {
            parameters += shape.iter().map(|&size| u64::from(size)).product::<u64>();
            bytes += data_type.byte_length(shape);
        }
        Self {
            inputs: graph.inputs.keys().map(|name| port((name, name))).collect(),
            outputs: graph.outputs.iter().map(port).collect(),
            conditions: checked.conditions(),
            nodes: graph.nodes.len(),
            parameters,
            bytes,
        }
    }

    fn to_text(&self, file: &str) -> String {
        let counts =
            [(self.nodes as u64, "node"), (self.parameters, "parameter"), (self.bytes, "byte")];
        let counts = counts
            .map(|(number, noun)| format!("{number} {noun}{}", if number == 1 { "" } else { "s" }));
        let mut text = format!("{file}: {}\n", counts.join(", "));
        for (kind, ports) in [("input", &self.inputs), ("output", &self.outputs)] {
            for (name, ty) in ports {
                text += &format!(
                    "  {kind:<6} {}: {}\n",
                    name.escape_debug(),
                    ty.as_deref().unwrap_or("?")
                );
            }
        }
        text + &String::from_iter(
            self.conditions.iter().map(|condition| format!("  needs  {condition}\n")),
        )
    }

    fn to_json(&self, file: &str) -> Value {
        let Self { inputs, outputs, conditions, nodes, parameters, bytes } = self;
        json!({
            "reason": "summary", "file": file, "inputs": inputs, "outputs": outputs,
            "conditions": conditions, "nodes": nodes, "parameters": parameters, "bytes": bytes,
        })
    }
}
