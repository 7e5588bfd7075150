//! What `wg-macro` needs from this crate. None of it is public API.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::weights_files::Weights;
use crate::api::options::{Options, allowable};
use crate::api::pipeline::{Format, Outcome, Pipeline};
use crate::diagnostic::limits::MAX_SHOWN;
use crate::diagnostic::{Diagnostic, Source, count};
pub use crate::emit::blob::{Blob, decode};
use crate::graph::check::Analysis;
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
    analysis: Analysis,
    /// Its warnings.
    pub warnings: Vec<Message>,
    /// The weights files that were read.
    pub weights_files: Vec<PathBuf>,
    /// The one whose bytes `decode` needs.
    pub embedded_file: Option<PathBuf>,
}

/// A diagnostic in the parts that a compiler message is made from.
#[derive(Default)]
pub struct Message {
    /// The first line, with the code.
    pub headline: String,
    /// The location and source lines, each starting with a line break.
    pub snippet: String,
    /// The `help:` and `note:` lines.
    pub advice: Vec<String>,
    /// The bytes of the text that it is about.
    pub range: Option<Range<usize>>,
    /// Other places in the text, each with what is there.
    pub related: Vec<(usize, String)>,
    /// It is about the settings or the weights file, not the graph.
    pub is_about_settings: bool,
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        let mut lines = diagnostic.message().lines();
        let related = diagnostic.related.iter();
        Self {
            headline: format!("{} [{}]", lines.next().unwrap_or_default(), diagnostic.code()),
            snippet: diagnostic.snippet().to_owned(),
            advice: lines.map(str::to_owned).collect(),
            range: diagnostic.span.map(|span| span.range()),
            related: related.map(|(span, label)| (span.start, label.clone())).collect(),
            is_about_settings: false,
        }
    }
}

fn messages<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>, noun: &str) -> Vec<Message> {
    let all = Vec::from_iter(diagnostics);
    let mut shown = Vec::from_iter(all.iter().take(MAX_SHOWN).map(|&one| Message::from(one)));
    if let Some(next) = all.get(MAX_SHOWN) {
        let headline = format!("... and {}", count(all.len() - MAX_SHOWN, noun));
        shown.push(Message {
            headline,
            range: next.span.map(|span| span.range()),
            ..Message::default()
        });
    }
    shown
}

/// Runs every stage.
pub fn compile(request: &Request) -> Result<Compiled, Vec<Message>> {
    let (allowed, weights) = (request.options.prepare(request.base))
        .map_err(|error| vec![Message { is_about_settings: true, ..Message::from(&error) }])?;
    let pipeline = Pipeline {
        allowed,
        is_unchecked: request.is_unchecked,
        warn_unused: request.file.is_none(),
        catalog: weights.as_ref().map(|weights| &weights.catalog),
    };
    let format = request.file.map_or(Format::Text, |file| Format::of_path(Path::new(file)));
    let source = Source { text: request.text, name: request.file };
    let Outcome { analysis, mut extents, verdict } = pipeline.read(source, format);
    let warnings = verdict.map_err(|errors| messages(errors.errors(), "more error"))?;

    let embedded_file =
        weights.as_ref().and_then(|w| w.data.clone()).filter(|_| request.options.embed);
    if embedded_file.is_none() {
        extents.clear();
    }
    let blob = Blob::new(&analysis.graph, &extents);
    let files = |Weights { manifest, data, .. }| manifest.into_iter().chain(data);
    Ok(Compiled {
        blob,
        analysis,
        warnings: messages(warnings.iter(), "more warning"),
        weights_files: weights.into_iter().flat_map(files).collect(),
        embedded_file,
    })
}

/// An input or an output, with its type if that is known.
pub type Port<'a> = (&'a String, Option<TensorType>);

/// What only `wg_module!` asks for.
impl Compiled {
    /// The graph's name.
    pub fn name(&self) -> Option<&str> {
        self.analysis.graph.name.as_deref()
    }

    /// The graph's inputs.
    pub fn inputs(&self) -> Vec<Port<'_>> {
        self.analysis.values().take(self.analysis.graph.inputs.len()).collect()
    }

    /// The graph's outputs.
    pub fn outputs(&self) -> Vec<Port<'_>> {
        let outputs = &self.analysis.graph.outputs;
        let exported: HashSet<_> = outputs.values().collect();
        let values = self.analysis.values().filter(|(name, _)| exported.contains(name));
        let types: HashMap<_, _> = values.collect();
        outputs.iter().map(|(name, value)| (name, types.get(value).cloned().flatten())).collect()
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
