//! Runs the core on a graph, and writes the expression that constructs it.

use std::path::Path;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use wg_core::compiler::{Compiled, Request, compile};

use crate::input::{Graph, Source, manifest_dir};
use crate::messages::{Errors, warning};

/// rustc reads all of a file that it tracks, and holds about twice its size in memory.
const MAX_TRACKED_WEIGHTS: u64 = 32 << 20;

pub(crate) struct Built {
    pub expression: TokenStream,
    pub compiled: Compiled,
}

pub(crate) fn build(root: &TokenStream, graph: &Graph) -> Result<Built, Errors> {
    let (file, graph_path) = match &graph.source {
        Source::File { written, path, .. } => (Some(written.text.as_str()), Some(path)),
        _ => (None, None),
    };
    let request = Request {
        text: graph.source.text(),
        file,
        is_unchecked: graph.settings.is_unchecked(),
        options: &graph.settings.options()?,
        base: &if graph.paths().next().is_some() { manifest_dir()? } else { Default::default() },
    };
    let compiled = compile(&request).map_err(|messages| Errors::of_graph(graph, &messages))?;

    let is_cheap =
        |path: &&_| std::fs::metadata(path).is_ok_and(|file| file.len() <= MAX_TRACKED_WEIGHTS);
    let weights_files = compiled.weights_files.iter().filter(is_cheap);
    let tracked = weights_files
        .filter(|path| Some(*path) != compiled.embedded_file.as_ref())
        .chain(graph_path);
    let tracked = tracked.map(|path| include_bytes(path, graph));
    let variables = graph.paths().flat_map(|path| &path.variables);
    let variables = variables.map(|name| Ok(quote!(::core::env!(#name))));
    let tracked = tracked.chain(variables).collect::<Result<Vec<_>, _>>()?;
    // In a function that is never called, the bytes reach neither the binary nor the metadata.
    let tracking =
        (!tracked.is_empty()).then(|| quote!(fn _rebuild_on_change() { #(let _ = #tracked;)* }));
    let weights = match &compiled.embedded_file {
        Some(path) => include_bytes(path, graph)?,
        None => quote!(b""),
    };
    let warnings = compiled.warnings.iter().map(|message| warning(graph, message));
    let text = Literal::string(&compiled.blob.text);
    let bytes = Literal::byte_string(&compiled.blob.bytes);
    let call = quote!(#root::__private::decode(#text, #bytes, #weights));
    let expression = match tracking.is_none() && compiled.warnings.is_empty() {
        true => call,
        false => quote!({ #tracking #(#warnings)* #call }),
    };
    Ok(Built { expression, compiled })
}

fn include_bytes(path: &Path, graph: &Graph) -> Result<TokenStream, Errors> {
    let path = path.to_str().ok_or_else(|| {
        let text = format!("the path {} is not UTF-8 [unreadable_file]", path.display());
        Errors::at(graph.source.span(), &text)
    })?;
    Ok(quote!(::core::include_bytes!(#path)))
}
