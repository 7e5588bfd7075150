//! `mod name = "folder/";`, which has a module for each graph there.

use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use wg_core::compiler::{Code, Message, is_library, list_folder, quote as in_quotes};

use super::{Contents, code, identify, placeholder, tests};
use crate::input::{Graph, manifest_dir, unreadable};
use crate::messages::Errors;
use crate::path::PathArgument;
use crate::settings::Settings;

pub(super) fn contents(
    root: &TokenStream,
    folder: &PathArgument,
    settings: &Rc<Settings>,
    span: Span,
) -> Result<Contents, Errors> {
    settings.check_agreement()?;
    let path = manifest_dir()?.join(&folder.text);
    let files = list_folder(&path, &folder.text).map_err(|why| unreadable(folder, &path, *why))?;
    let (mut stems, mut graphs) = (Vec::new(), Vec::new());
    for file in &files {
        let written = PathArgument { text: format!("{}{file}", folder.text), ..folder.clone() };
        let graph = Graph::at(written, settings.clone());
        if !graph.as_ref().is_ok_and(|graph| is_library(graph.source.text())) {
            stems.push(&file[..file.len() - ".webnn".len()]);
            graphs.push(graph);
        }
    }
    if graphs.is_empty() {
        let summary = format!("no `.webnn` file in {} has a graph", in_quotes(&folder.text));
        return Err(Errors::about(folder.spans, &Message::new(Code::UnreadableFile, summary)));
    }
    let docs = format!("\n\nThe WebNN graphs in {}.\n", code(&folder.text));
    let (mut all, mut is_whole) =
        (Contents { docs, items: TokenStream::new(), has_tests: false }, true);
    for (name, graph) in identify("files", "mod ", &stems, span)?.into_iter().zip(&graphs) {
        let contents = graph.as_ref().map_err(Errors::clone);
        let contents = contents.and_then(|graph| {
            super::contents(root, graph, Some(&name.to_string()), span, &mut None)
        });
        is_whole &= contents.is_ok();
        let Contents { docs, items, has_tests } =
            contents.unwrap_or_else(|errors| placeholder(root, &errors));
        all.items.extend(quote!(#[doc = #docs] #[allow(non_snake_case)] pub mod #name { #items }));
        all.has_tests |= has_tests;
    }
    // A file with an error may have the tests that seem to be missing.
    if let (Ok(graph), true) = (&graphs[0], is_whole) {
        all.items.extend(tests::warnings(graph, all.has_tests));
    }
    Ok(all)
}
