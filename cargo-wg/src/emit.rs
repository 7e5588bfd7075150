//! `cargo wg emit`.

use std::path::{Path, PathBuf};

use wg_core::command::{self, Colour, Input};
use wg_core::{Checked, Options, highlight_ansi};

use crate::Status;
use crate::output::{self, Failure, faulty};
use crate::page::Page;
use crate::replay::Replay;
use crate::settings::{Settings, name_of, read};
use crate::{wpt, write};

/// Check a graph, and write it in another form
#[derive(clap::Args)]
pub struct Emit {
    /// A `.webnn` or `.json` file; `-` is standard input. A page and `wpt` take several
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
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
    /// The graph's tests as JSON, in the form of the Web Platform Tests
    Wpt,
}

impl Emit {
    pub fn run(&self) -> Result<Status, Failure> {
        let text = match (self.form, &self.files[..]) {
            (Form::Page, _) => {
                let mut page = Page::default();
                let (title, without_data) = self.each_test(&mut |replay| page.add(replay))?;
                page.finish(title, without_data)
            }
            (Form::Wpt, _) => {
                let mut tests = Vec::new();
                self.each_test(&mut |replay| tests.push(wpt::test(replay).to_string()))?;
                format!("[\n{}\n]\n", tests.join(",\n"))
            }
            (form, [file]) => {
                let checked = self.check(file, &read(file)?, &self.settings)?;
                match form {
                    Form::Json => {
                        serde_json::to_string_pretty(checked.graph()).expect("a graph is JSON")
                            + "\n"
                    }
                    Form::Webnn => checked.graph().to_wg_text()?,
                    Form::Dot => checked.to_dot(),
                    _ => checked.to_js()?,
                }
            }
            _ => return Err(faulty("only `--as page` and `--as wpt` take more than one file")),
        };
        match self.output() {
            Some(path) => write::file(path, text.as_bytes())?,
            None if self.form == Form::Webnn
                && output::colour(&std::io::stdout()) == Colour::On =>
            {
                output::print(&highlight_ansi(&text))?;
            }
            None => output::print(&text)?,
        }
        Ok(Status::Success)
    }

    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn check(&self, file: &Path, input: &Input, settings: &Settings) -> Result<Checked, Failure> {
        let (checked, read) = input.check(&settings.options(file), &settings.sizes())?;
        output::diagnostics(checked.warnings());
        self.output().map_or(Ok(()), |path| write::refuse_to_overwrite(path, file, &read))?;
        Ok(checked)
    }

    /// Gives the graph's name if there is only one, and the number of tests without data.
    fn each_test(&self, add: &mut dyn FnMut(&Replay)) -> Result<(Option<String>, usize), Failure> {
        let (settings, is_alone) = (self.settings.for_tests()?, self.files.len() == 1);
        let (mut title, mut with_data, mut without_data) = (None, 0, 0);
        for file in &self.files {
            let input = read(file)?;
            // A shell's `*.webnn` takes in the files of functions too.
            if input.is_library() && !is_alone {
                self.output().map_or(Ok(()), |path| write::refuse_to_overwrite(path, file, &[]))?;
                continue;
            }
            let checked = self.check(file, &input, &settings)?;
            let allowances = command::allowed(&checked).fold(Options::new(), Options::allow);
            let (names, others) = command::tests(&checked);
            for (index, name) in names.iter().enumerate() {
                let name = if is_alone {
                    (*name).to_owned()
                } else {
                    format!("{} - {name}", name_of(file))
                };
                add(&Replay::new(name, command::case(&checked, index), &allowances)?);
            }
            (with_data, without_data) = (with_data + names.len(), without_data + others);
            title = checked.graph().name.clone().filter(|_| is_alone);
        }
        if with_data == 0 {
            let message = "there is no `test` with `inputs` and `outputs` to write out";
            return Err(Failure::Other(Status::FaultyGraph, message.to_owned()));
        }
        Ok((title, without_data))
    }
}
