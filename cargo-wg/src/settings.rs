//! The macros' settings, as flags.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{OsStringValueParser, TypedValueParser};
use wg_core::command::{self, Input};
use wg_core::{Diagnostics, Options};

use crate::output::{Failure, faulty};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// Replace a parameter's value with this expression
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment::<String>)]
    set: Vec<(String, String)>,
    /// Fix a dynamic size
    #[arg(long, value_name = "NAME=SIZE", value_parser = assignment::<u32>)]
    size: Vec<(String, u32)>,
    /// Hold the graph to `portable`, `chromium-158-litert`, `rustnn-0.6` or a limits file
    #[arg(long)]
    target: Vec<String>,
    /// Check the constants against a safetensors file, an index of shards or a manifest; `""` is none
    #[arg(long, value_name = "PATH", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    weights: Option<PathBuf>,
    /// Read the weights into the graph
    #[arg(long)]
    embed: bool,
    #[arg(skip)]
    embeds_any: bool,
    /// Silence a warning, or waive an error such as `unknown_op`
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Let the graph name only files in this folder; standard input's paths start there [default for it: .]
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
}

fn assignment<T: FromStr<Err: ToString>>(text: &str) -> Result<(String, T), String> {
    let (name, value) = text.split_once('=').ok_or("it has no `=`")?;
    Ok((name.trim().to_owned(), value.trim().parse().map_err(|error: T::Err| error.to_string())?))
}

/// What messages call the file.
pub fn name_of(file: &Path) -> String {
    if file == Path::new("-") { "standard input".to_owned() } else { file.display().to_string() }
}

impl Settings {
    /// For a command that needs the constants' data.
    pub fn embedding(&self) -> Self {
        Self { embeds_any: true, ..self.clone() }
    }

    pub fn weights(&self) -> Option<&Path> {
        self.weights.as_deref()
    }

    /// For a command that needs the names in `@weights`.
    pub fn referring(&self) -> Self {
        Self { embed: false, ..self.clone() }
    }

    /// For writing out tests, each of which has parameters and sizes of its own.
    pub fn for_tests(&self) -> Result<Self, Failure> {
        match self.set.is_empty() && self.size.is_empty() {
            true => Ok(self.embedding()),
            false => Err(faulty(
                "tests have their own `params` and sizes: leave out `--set` and `--size`",
            )),
        }
    }

    pub fn options(&self, file: &Path) -> Options {
        let options = self.allow.iter().fold(Options::new(), |options, code| options.allow(code));
        let options = self.weights.iter().fold(options, Options::weights);
        let options = self.target.iter().fold(options, |options, name| options.target(name));
        let options =
            self.set.iter().fold(options, |options, (name, value)| options.set(name, value));
        let options = if self.embed { options.embed() } else { options };
        let options = if self.embeds_any { command::embedding(options) } else { options };
        let root = self.root.as_deref().or((file == Path::new("-")).then_some(Path::new(".")));
        root.into_iter().fold(options, Options::root)
    }

    pub fn sizes(&self) -> Vec<(&str, u32)> {
        self.size.iter().map(|(name, size)| (name.as_str(), *size)).collect()
    }
}

/// `-` is standard input.
pub fn read(file: &Path) -> Result<Input, Diagnostics> {
    Input::read(Some(file).filter(|file| *file != Path::new("-")), &name_of(file))
}
