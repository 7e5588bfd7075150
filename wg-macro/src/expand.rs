//! Runs the core on a graph, and writes the expression that constructs it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use wg_core::compiler::{Blob, Code, Compiled, Message, Request, Trace, compile};

use crate::editor::View;
use crate::input::{Graph, Source, manifest_dir};
use crate::messages::{Errors, warning};

/// rustc reads all of a file that it tracks, and holds about twice its size in memory.
const MAX_TRACKED_WEIGHTS: u64 = 32 << 20;

pub(crate) struct Built {
    pub expression: TokenStream,
    pub compiled: Compiled,
    /// Empty unless the graph has `///` comments, or an editor is asking.
    pub trace: Trace,
}

/// Under rust-analyzer it also fills in `for_editor`, whether or not the graph has errors.
pub(crate) fn build(
    root: &TokenStream,
    graph: &Graph,
    for_editor: &mut Option<TokenStream>,
) -> Result<Built, Errors> {
    let (view, trace) = (View::of(graph), RefCell::default());
    let has_docs = matches!(&graph.source, Source::Tokens(tokens) if tokens.has_docs());
    let compiled = check(graph, (view.is_some() || has_docs).then_some(&trace));
    let trace = trace.into_inner();
    *for_editor = view.and_then(|view| view.items(&trace));
    let compiled = compiled?;
    Ok(Built { expression: expression(root, graph, &compiled)?, compiled, trace })
}

fn check(graph: &Graph, trace: Option<&RefCell<Trace>>) -> Result<Compiled, Errors> {
    let file = match &graph.source {
        Source::File { written, .. } => Some(written.text.as_str()),
        _ => None,
    };
    let base = manifest_dir();
    let request = Request {
        text: graph.source.text(),
        file,
        trace,
        is_unchecked: graph.settings.is_unchecked(),
        expected: &graph.settings.expected(),
        targets: &graph.settings.targets(),
        skips_unsupported: graph.settings.skips.unsupported.is_some(),
        is_model: graph.settings.model.is_some(),
        options: &graph.settings.options()?,
        base: &if graph.settings.name_a_file() {
            base.clone()?
        } else {
            base.clone().unwrap_or_default()
        },
    };
    let compiled = compile(&request).map_err(|messages| Errors::of_graph(graph, &messages))?;
    // Only now is it known whether the text names a file.
    let files = [
        &compiled.used_files,
        &compiled.target_files,
        &compiled.weights_files,
        &compiled.embedded_files,
    ];
    if files.iter().all(|files| files.is_empty()) { Ok(compiled) } else { base.map(|_| compiled) }
}

fn expression(
    root: &TokenStream,
    graph: &Graph,
    compiled: &Compiled,
) -> Result<TokenStream, Errors> {
    let graph_path = match &graph.source {
        Source::File { path, .. } => Some(path),
        _ => None,
    };
    let is_cheap =
        |path: &&_| std::fs::metadata(path).is_ok_and(|file| file.len() <= MAX_TRACKED_WEIGHTS);
    let tracked = compiled.weights_files.iter().filter(is_cheap);
    let tracked =
        tracked.chain(&compiled.target_files).chain(&compiled.used_files).chain(graph_path);
    let tracked = tracked.map(|path| include_bytes(path, graph));
    let variables = graph.paths().flat_map(|path| &path.variables);
    let variables = variables.map(|name| Ok(quote!(::core::env!(#name))));
    let tracked = tracked.chain(variables).collect::<Result<Vec<_>, _>>()?;
    // In a function that is never called, the bytes reach neither the binary nor the metadata.
    let tracking =
        (!tracked.is_empty()).then(|| quote!(fn _rebuild_on_change() { #(let _ = #tracked;)* }));
    let weights = include_all(&compiled.embedded_files, graph)?;
    let warnings = compiled.warnings.iter().map(|message| warning(graph, message));
    let blob = literals(&compiled.blob);
    let call = quote!(#root::__private::decode(#blob, #weights));
    Ok(match tracking.is_none() && compiled.warnings.is_empty() {
        true => call,
        false => quote!({ #tracking #(#warnings)* #call }),
    })
}

/// The two arguments that stand for a blob.
pub(crate) fn literals(blob: &Blob) -> TokenStream {
    let (text, bytes) = (Literal::string(&blob.text), Literal::byte_string(&blob.bytes));
    quote!(#text, #bytes)
}

/// The files' bytes, as a slice of slices.
pub(crate) fn include_all(paths: &[PathBuf], graph: &Graph) -> Result<TokenStream, Errors> {
    let files = paths.iter().map(|path| include_bytes(path, graph));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    Ok(quote!(&[#(#files),*]))
}

fn include_bytes(path: &Path, graph: &Graph) -> Result<TokenStream, Errors> {
    let path = path.to_str().ok_or_else(|| {
        let summary = format!("the path {} is not UTF-8", path.display());
        Errors::about(graph.source.spans(), &Message::new(Code::UnreadableFile, summary))
    })?;
    Ok(quote!(::core::include_bytes!(#path)))
}
