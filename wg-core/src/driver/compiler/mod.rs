//! What `wg-macro` needs from this crate. None of it is public API.

mod expect;
mod message;
mod module;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

pub use self::expect::expectable;
use self::message::messages;
pub use self::message::{Message, Setting};
pub use self::module::{Port, Test};
use super::options::{Options, allowable};
use super::{Accepted, Opened, Pipeline};
use crate::checks::suite::Suite;
use crate::checks::weights::Extents;
pub use crate::diagnostic::Code;
use crate::diagnostic::Diagnostic;
pub use crate::emit::blob::Blob;
use crate::emit::blob::Terms;
pub use crate::eval::{Parameter, ParameterValue, State};
use crate::files::{self, Format};
use crate::graph::Graph;
pub use crate::ide::{Glossary, Role, Scope, Term, Trace};
use crate::source::{FileId, Source};
use crate::syntax::Text;
pub use crate::syntax::spelling::quote;

/// One macro call's graph and settings.
pub struct Request<'a> {
    /// The graph.
    pub text: &'a str,
    /// The path as written, if the graph is in a file.
    pub file: Option<&'a str>,
    /// Where to note what each name came to, if that is wanted.
    pub trace: Option<&'a RefCell<Trace>>,
    /// The setting `unchecked`.
    pub is_unchecked: bool,
    /// The setting `expect`.
    pub expected: &'a [Code],
    /// Each `target`.
    pub targets: &'a [&'a str],
    /// The setting `skip(unsupported)`.
    pub skips_unsupported: bool,
    /// The setting `model`.
    pub is_model: bool,
    /// The other settings.
    pub options: &'a Options,
    /// What the paths in settings start from.
    pub base: &'a Path,
}

/// A graph that is ready to expand.
pub struct Compiled {
    /// Its data.
    pub blob: Blob,
    graph: Graph,
    suite: Suite,
    /// What it was checked with, unless it was not.
    terms: Option<Terms>,
    /// Under the setting `model`, its plan. It needs `embedded_files` too.
    pub model: Option<Blob>,
    /// The inputs with `@state`.
    pub states: Vec<State>,
    /// Its warnings.
    pub warnings: Vec<Message>,
    /// The files of limits that were read.
    pub target_files: Vec<PathBuf>,
    /// The weights files that were read, other than those below.
    pub weights_files: Vec<PathBuf>,
    /// The files whose bytes `decode` needs, in its order.
    pub embedded_files: Vec<PathBuf>,
    /// The same for `decode_suite`.
    pub files_of_cases: Vec<PathBuf>,
    /// The parameters that Rust can have as constants.
    pub parameters: Vec<Parameter>,
    /// The files that the graph's text named.
    pub used_files: Vec<PathBuf>,
}

impl Request<'_> {
    /// What the paths in the graph's text start from.
    fn folder(&self) -> PathBuf {
        self.base.join(self.file.and_then(|file| Path::new(file).parent()).unwrap_or(Path::new("")))
    }

    fn open(&self, graph: Option<(Source, Format)>) -> Result<Opened<'_>, Vec<Message>> {
        let about = |setting| move |error| vec![Message::about(setting, &error)];
        let opened = Opened::new(self.options, self.base, Some(&self.folder()));
        let mut opened = opened.map_err(about(Setting::Weights))?;
        opened.terms.allowed.extend(self.is_model.then_some(Code::NeedsStaticSizes));
        for (index, name) in self.targets.iter().enumerate() {
            opened.add_target(self.base, name).map_err(about(Setting::Target(index)))?;
        }
        opened.obey(graph).map_err(about(Setting::Weights))?;
        if self.skips_unsupported && opened.terms.targets.is_empty() && opened.faults.is_empty() {
            let message = "`skip(unsupported)` needs a `target` to say what is supported";
            let error = Diagnostic::new(Code::InvalidSetting, message);
            return Err(about(Setting::SkipUnsupported)(error));
        }
        Ok(opened)
    }
}

/// Runs every stage.
pub fn compile(request: &Request) -> Result<Compiled, Vec<Message>> {
    let format = request.file.map_or(Format::Text, |file| Format::of_path(Path::new(file)));
    let source = Source { text: request.text, name: request.file };
    let is_unchecked = request.is_unchecked && request.expected.is_empty();
    let opened = request.open(Some((source, format)).filter(|_| !is_unchecked))?;
    let mut pipeline = Pipeline {
        is_unchecked,
        is_inline: request.file.is_none(),
        skips_unsupported: request.skips_unsupported,
        is_model: request.is_model,
        trace: request.trace,
        ..opened.pipeline()
    };
    let sets = request.options.settings.len();
    if !request.expected.is_empty() {
        expect::check(request.expected, pipeline.read(source, format).as_ref().err(), sets)?;
        pipeline.is_unchecked = true;
        pipeline.faults = &[];
    }
    let Accepted {
        graph, mut extents, warnings, parameters, states, used_files, mut suite, ..
    } = pipeline.read(source, format).map_err(|found| messages(found.into_iter(), sets))?;

    let (is_checked, embeds) = (!pipeline.is_unchecked, pipeline.embeds);
    let Opened { mut terms, weights, target_files, .. } = opened;
    if graph.refusal.is_some() || graph.is_yet_to_be_rewritten {
        terms.targets.clear();
    }
    let terms = is_checked.then_some(terms);
    let (data, list) = weights.map(|weights| (weights.data, weights.list)).unwrap_or_default();
    let embedded = Some(&data[..]).filter(|_| embeds);
    let embedded_files = renumber(embedded, [&mut extents]);
    let files_of_cases = renumber(embedded, suite.graphs.iter_mut().map(|(_, extents)| extents));
    let weights_files = data.iter().filter(|path| !embedded_files.contains(path));
    let weights_files = weights_files.cloned().chain(list).collect();
    Ok(Compiled {
        blob: Blob::new(&graph.json, &extents),
        model: request.is_model.then(|| Blob::of_model(&graph, &states, &extents)),
        states,
        graph,
        suite,
        files_of_cases,
        terms,
        warnings: messages(warnings.iter(), sets),
        target_files,
        weights_files,
        embedded_files,
        parameters,
        used_files,
    })
}

/// Those of `files` that the extents lie in, by which they are numbered anew. Without files,
/// nothing is embedded and no extent is kept.
fn renumber<'a>(
    files: Option<&[PathBuf]>,
    all: impl IntoIterator<Item = &'a mut Extents>,
) -> Vec<PathBuf> {
    let Some(files) = files else {
        all.into_iter().for_each(Extents::clear);
        return Vec::new();
    };
    let (mut embedded, mut numbers) = (Vec::new(), vec![None; files.len()]);
    for extent in all.into_iter().flat_map(Extents::values_mut) {
        extent.file = *numbers[extent.file].get_or_insert_with(|| {
            embedded.push(files[extent.file].clone());
            embedded.len() - 1
        });
    }
    embedded
}

/// Reads a graph file. `name` is what messages call it.
pub fn read_file(path: &Path, name: &str) -> Result<String, Box<Message>> {
    files::read_text(path, name).map_err(|error| Message::from(&error).into())
}

/// The names of the `.webnn` files in a folder, sorted. `name` is what messages call it.
pub fn list_folder(path: &Path, name: &str) -> Result<Vec<String>, Box<Message>> {
    files::list_graphs(path, name).map_err(|error| Message::from(&error).into())
}

/// Whether a text is a file of functions, and not a graph.
pub fn is_library(text: &str) -> bool {
    Text { file: FileId::MAIN, all: Source { text, name: None }.body() }.is_library()
}

/// Refuses a code that `allow` does not take.
pub fn check_allowable(code: &str) -> Result<Code, Box<Message>> {
    allowable(code).map_err(|error| Message::from(&error).into())
}

/// Whether a `target` is a path, and not a built-in name.
pub fn is_target_file(name: &str) -> bool {
    files::targets::path(Path::new(""), name).is_some()
}
