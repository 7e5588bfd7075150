//! What only `cargo wg` asks for.

use std::path::{Path, PathBuf};

use wg_runtime::Error;
pub use wg_runtime::number::{Number, f16_bits, round_to_f16, widen_f16};
pub use wg_runtime::weights::{self, PACKED_MARKER};

use super::Checked;
use super::checked::Tests;
use super::reference;
pub use super::reference::{Step, input_sizes, input_type};
pub use crate::diagnostic::{
    Colour, Quoted, clip, count, first_names, is_invisible, nearest, show,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
pub use crate::driver::Place;
use crate::driver::{Embed, Opened, Options, Pipeline, compiler};
pub use crate::files::TensorFile;
use crate::files::{Format, Sources, read_input};
use crate::graph::Output;
use crate::model::{Case, Tensors};
use crate::source::Source;
pub use crate::syntax::spelling::quote;

/// A file that a command names, or standard input.
pub struct Input {
    path: Option<PathBuf>,
    name: String,
    text: String,
}

impl Input {
    /// Without a path it reads standard input. `name` is what messages call it.
    pub fn read(path: Option<&Path>, name: &str) -> Result<Self, Diagnostics> {
        let text = read_input(path, name).map_err(Diagnostics::single)?;
        Ok(Self { path: path.map(Path::to_owned), name: name.to_owned(), text })
    }

    fn source(&self) -> Source<'_> {
        Source { text: &self.text, name: self.path.as_ref().map(|_| &*self.name) }
    }

    fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    fn format(&self) -> Format {
        match &self.path {
            Some(path) => Format::of_path(path),
            None if self.source().body().trim_start().starts_with('{') => Format::Json,
            None => Format::Text,
        }
    }

    fn open<'a>(&self, options: &'a Options) -> Result<Opened<'a>, Diagnostics> {
        options.open(self.folder(), Some((self.source(), self.format())))
    }

    /// The weights that the options name, or else the graph, with their bytes at hand.
    pub fn weights(&self, options: Options) -> Result<Option<weights::Files>, Diagnostics> {
        Ok(self.open(&embedding(options))?.weights)
    }

    /// Whether it is a file of functions, and not a graph.
    pub fn is_library(&self) -> bool {
        compiler::is_library(&self.text)
    }

    /// Checks a file of functions as far as can be without a call, and gives its warnings.
    pub fn check_functions(&self, options: &Options) -> Result<Vec<Diagnostic>, Diagnostics> {
        let opened = options.open(self.folder(), None)?;
        let pipeline = opened.pipeline();
        pipeline.read_functions(&Sources::new(self.source(), &[], &pipeline.access))
    }

    /// Checks a graph, with these dynamic sizes fixed before any target judges it. Also gives the
    /// other files that were read.
    pub fn check(
        &self,
        options: &Options,
        sizes: &[(&str, u32)],
    ) -> Result<(Checked, Vec<PathBuf>), Diagnostics> {
        self.accept(options, sizes, false).map(|(checked, files, _)| (checked, files))
    }

    /// [`check`](Self::check), which also gives each value's name and place, in the graph's order.
    /// Its tests are left alone.
    pub fn locate(&self, options: &Options, sizes: &[(&str, u32)]) -> Result<Located, Diagnostics> {
        self.accept(options, sizes, true)
    }

    fn accept(
        &self,
        options: &Options,
        sizes: &[(&str, u32)],
        locates: bool,
    ) -> Result<Located, Diagnostics> {
        let opened = self.open(options)?;
        let pipeline = Pipeline { sizes, locates, ..opened.pipeline() };
        let mut accepted = pipeline.read(self.source(), self.format())?;
        let (files, mut places) =
            ([&accepted.used_files[..], &opened.files()].concat(), Vec::new());
        for (value, place) in accepted.graph.values.iter().zip(std::mem::take(&mut accepted.places))
        {
            places.push((value.name.to_string(), place));
        }
        Ok((Checked::of(accepted, &pipeline, &opened)?, files, places))
    }
}

/// A graph, the other files that were read, and its values.
pub type Located = (Checked, Vec<PathBuf>, Vec<(String, Place)>);

/// Computes a graph with static sizes, and gives its outputs and the values `also`.
pub fn compute(
    checked: &Checked,
    also: &[&str],
    inputs: &Tensors,
    watcher: &mut dyn FnMut(Step),
) -> Result<Tensors, Error> {
    let (graph, mut outputs) = (&checked.typed, checked.typed.outputs.clone());
    for &name in also {
        if let Some(value) = graph.find(name).filter(|_| !graph.json.outputs.contains_key(name)) {
            outputs.push(Output {
                name: name.to_owned(),
                value,
                origin: graph[value].place.origin,
            });
        }
    }
    let mut watcher = |step: Step| {
        watcher(step);
        true
    };
    Ok(reference::watch((graph, &graph.json), &outputs, inputs, &mut watcher)?.unwrap_or_default())
}

/// The names of the tests with data, and the number of the others.
pub fn tests(checked: &Checked) -> (Vec<&str>, usize) {
    match &checked.tests {
        Tests::Checked(suite) => {
            (suite.cases.iter().map(|case| &*case.name).collect(), suite.without_data)
        }
        Tests::Expanded(_) => (checked.cases().iter().map(Case::name).collect(), 0),
    }
}

/// One of [`Checked::cases`], without making the data of the others.
pub fn case(checked: &Checked, index: usize) -> Case {
    match &checked.tests {
        Tests::Checked(suite) => suite.case(index),
        Tests::Expanded(_) => checked.cases()[index].clone(),
    }
}

/// A test's `@ulp`, `@atol` and `@rtol`.
pub fn tolerance(case: &Case) -> (u64, f64, f64) {
    (case.tolerance.ulp, case.tolerance.atol, case.tolerance.rtol)
}

/// The same settings, under which a float tensor fits a constant of any float type.
pub fn converting(options: Options) -> Options {
    Options { converts: true, ..options }
}

/// The same settings, under which any weights are read into the graph.
pub fn embedding(options: Options) -> Options {
    let embed = if options.embed == Embed::Yes { Embed::Yes } else { Embed::IfThereAreWeights };
    Options { embed, ..options }
}

/// The same without any target or weights, for a look at a graph's inputs before its sizes are known.
pub fn first_look(options: Options) -> Options {
    Options { targets: Vec::new(), embed: Embed::No, is_first_look: true, ..options.weights("") }
}

/// The codes that its caller or its own settings allow.
pub fn allowed(checked: &Checked) -> impl Iterator<Item = &str> {
    checked.allowed.iter().map(|code| code.word())
}
