//! What `wg-macro` needs from this crate. None of it is public API.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::weights_files::Weights;
use crate::api::options::{Options, allowable};
use crate::api::pipeline::{Accepted, Format, Pipeline};
use crate::diagnostic::limits::MAX_SHOWN;
use crate::diagnostic::{Diagnostic, count};
pub use crate::emit::blob::{Blob, decode};
use crate::graph::Graph;
use crate::source::{FileId, Source};
pub use crate::syntax::spelling::quote;
use crate::types::TensorType;

/// One macro call's graph and settings.
pub struct Request<'a> {
    /// The graph.
    pub text: &'a str,
    /// The path as written, if the graph is in a file.
    pub file: Option<&'a str>,
    /// The setting `unchecked`.
    pub is_unchecked: bool,
    /// The other settings.
    pub options: &'a Options,
    /// What the path of the weights is relative to.
    pub base: &'a Path,
}

/// A graph that is ready to expand.
pub struct Compiled {
    /// Its data.
    pub blob: Blob,
    graph: Graph,
    /// Its warnings.
    pub warnings: Vec<Message>,
    /// The weights files that were read.
    pub weights_files: Vec<PathBuf>,
    /// The files of limits that were read.
    pub target_files: Vec<PathBuf>,
    /// The one whose bytes `decode` needs.
    pub embedded_file: Option<PathBuf>,
}

/// A diagnostic in the parts that a compiler message is made from.
#[derive(Default)]
pub struct Message {
    /// The first line, with the code.
    pub headline: String,
    /// The location and the source lines, unless it is about no text.
    pub snippet: String,
    /// The `help:` and `note:` lines.
    pub advice: Vec<String>,
    /// The bytes of the graph's own text that it is about, or else that led to it.
    pub range: Option<Range<usize>>,
    /// Other places in the text, each with what is there.
    pub related: Vec<(usize, String)>,
    /// It is about another file than the graph's, so only the snippet shows the place.
    pub is_elsewhere: bool,
    /// It is about the settings or the weights file, not the graph.
    pub is_about_settings: bool,
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        let marks = diagnostic.marks();
        let in_graph = || marks.iter().filter(|mark| mark.span.file == FileId::MAIN);
        Self {
            headline: format!("{} [{}]", diagnostic.summary(), diagnostic.code()),
            snippet: if marks.is_empty() { String::new() } else { diagnostic.snippet() },
            advice: diagnostic.advice().iter().map(ToString::to_string).collect(),
            range: match marks.first() {
                Some(own) if own.span.file == FileId::MAIN => Some(own.span.range()),
                _ => in_graph().next_back().map(|mark| mark.span.range()),
            },
            related: in_graph()
                .filter_map(|mark| Some((mark.span.start, mark.label.clone()?)))
                .collect(),
            is_elsewhere: marks.iter().any(|mark| mark.span.file != FileId::MAIN),
            is_about_settings: false,
        }
    }
}

fn messages<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>, noun: &str) -> Vec<Message> {
    let all = Vec::from_iter(diagnostics);
    let mut shown = Vec::from_iter(all.iter().take(MAX_SHOWN).map(|&one| Message::from(one)));
    if let Some(next) = all.get(MAX_SHOWN) {
        let headline = format!("... and {}", count(all.len() - MAX_SHOWN, noun));
        shown.push(Message { headline, range: Message::from(*next).range, ..Message::default() });
    }
    shown
}

/// Runs every stage.
pub fn compile(request: &Request) -> Result<Compiled, Vec<Message>> {
    let in_settings = |error| vec![Message { is_about_settings: true, ..Message::from(&error) }];
    let (allowed, weights) = request.options.prepare(request.base).map_err(in_settings)?;
    let pipeline = Pipeline {
        allowed,
        targets: request.options.open_targets(request.base).map_err(in_settings)?,
        is_unchecked: request.is_unchecked,
        warn_unused: request.file.is_none(),
        catalog: weights.as_ref().map(|weights| &weights.catalog),
    };
    let format = request.file.map_or(Format::Text, |file| Format::of_path(Path::new(file)));
    let source = Source { text: request.text, name: request.file };
    let Accepted { graph, mut extents, warnings } =
        pipeline.read(source, format).map_err(|errors| messages(errors.errors(), "more error"))?;

    let embedded_file =
        weights.as_ref().and_then(|w| w.data.clone()).filter(|_| request.options.embed);
    if embedded_file.is_none() {
        extents.clear();
    }
    let blob = Blob::new(&graph.json, &extents);
    let files = |Weights { manifest, data, .. }| manifest.into_iter().chain(data);
    Ok(Compiled {
        blob,
        graph,
        warnings: messages(warnings.iter(), "more warning"),
        weights_files: weights.into_iter().flat_map(files).collect(),
        target_files: request.options.target_files(request.base),
        embedded_file,
    })
}

/// An input or an output, with its type if that is known.
pub type Port<'a> = (&'a String, Option<TensorType>);

/// What only `wg_module!` asks for.
impl Compiled {
    /// The graph's name.
    pub fn name(&self) -> Option<&str> {
        self.graph.json.name.as_deref()
    }

    /// The graph's inputs.
    pub fn inputs(&self) -> Vec<Port<'_>> {
        let inputs = self.graph.json.inputs.iter();
        inputs.map(|(name, input)| (name, Some(TensorType::of_input(input)))).collect()
    }

    /// The graph's outputs.
    pub fn outputs(&self) -> Vec<Port<'_>> {
        let type_of = |value: &str| self.graph[self.graph.find(value)?].ty.clone();
        self.graph.json.outputs.iter().map(|(name, value)| (name, type_of(value))).collect()
    }
}

/// Reads a graph file. `name` is what messages call it.
pub fn read_file(path: &Path, name: &str) -> Result<String, Box<Message>> {
    crate::api::files::read_text(path, name).map_err(|error| Message::from(&error).into())
}

/// Refuses a code that `allow` does not take.
pub fn check_allowable(code: &str) -> Result<(), Box<Message>> {
    allowable(code).map(drop).map_err(|error| Message::from(&error).into())
}
