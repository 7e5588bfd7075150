//! `cargo wg emit`.

use std::path::{Path, PathBuf};

use same_file::Handle;
use wg_core::command::Colour;
use wg_core::highlight_ansi;

use crate::Status;
use crate::output::{self, Failure};
use crate::settings::Settings;
use crate::{page, write};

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
        let (checked, read) = settings.check(&self.file)?;
        output::diagnostics(checked.warnings());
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
            Some(path) => {
                self.refuse_to_overwrite(path, &read)?;
                write::file(path, &text)?;
            }
            None if self.form == Form::Webnn
                && output::colour(&std::io::stdout()) == Colour::On =>
            {
                output::print(&highlight_ansi(&text))?;
            }
            None => output::print(&text)?,
        }
        Ok(Status::Success)
    }

    /// Files are compared, and not paths, so no link gets past.
    fn refuse_to_overwrite(&self, output: &Path, read: &[PathBuf]) -> Result<(), Failure> {
        // Opening a pipe would wait for a writer.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let Some(old) = open(output) else { return Ok(()) };
        let input =
            if self.file == Path::new("-") { Handle::stdin().ok() } else { open(&self.file) };
        let what = if input.as_ref() == Some(&old) {
            "the graph's own file".to_owned()
        } else if let Some(path) = read.iter().find(|path| open(path).as_ref() == Some(&old)) {
            format!("{}, which was read for the graph", path.display())
        } else {
            return Ok(());
        };
        let message = format!("cannot write {}: it is {what}; name another file", output.display());
        Err(Failure::Other(Status::FaultyCommand, message))
    }
}
