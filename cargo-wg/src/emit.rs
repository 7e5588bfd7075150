//! `cargo wg emit`.

use std::path::PathBuf;

use wg_core::command::Colour;
use wg_core::highlight_ansi;

use crate::Status;
use crate::output::{self, Failure};
use crate::page;
use crate::settings::Settings;

/// Check a graph, and write it in another form
#[derive(clap::Args)]
pub struct Emit {
    /// A `.webnn` or `.json` file; `-` is standard input
    file: PathBuf,
    #[arg(long = "as")]
    form: Form,
    /// Write to this file, in place of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    /// webnn-graph's JSON
    Json,
    /// Flat text, which webnn-graph reads too
    Webnn,
    /// A drawing for Graphviz
    Dot,
    /// An ES module that builds the graph in a browser
    Js,
    /// One HTML file that runs the graph's tests in a browser
    Page,
}

impl Emit {
    pub fn run(&self) -> Result<Status, Failure> {
        let settings = match self.form {
            Form::Page => &self.settings.for_page()?,
            _ => &self.settings,
        };
        let (checked, warnings) = settings.check(&self.file)?;
        output::diagnostics(&warnings);
        let text = match self.form {
            Form::Json => {
                serde_json::to_string_pretty(checked.graph()).expect("a graph is JSON") + "\n"
            }
            Form::Webnn => checked.graph().to_wg_text()?,
            Form::Dot => checked.to_dot(),
            Form::Js => checked.to_js()?,
            Form::Page => page::write(&checked, &settings.allowances())?,
        };
        match self.output.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => std::fs::write(path, text).map_err(|error| {
                Failure::Other(
                    Status::FaultyCommand,
                    format!("cannot write {}: {error}", path.display()),
                )
            })?,
            None if self.form == Form::Webnn
                && output::colour(&std::io::stdout()) == Colour::On =>
            {
                output::print(&highlight_ansi(&text))?;
            }
            None => output::print(&text)?,
        }
        Ok(Status::Success)
    }
}
