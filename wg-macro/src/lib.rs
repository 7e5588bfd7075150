//! The procedural macros behind `webnn-wg`. Depend on that crate instead: its wrappers pass
//! `$crate` as the first token, so that expansions work under any name for the dependency.

mod editor;
mod expand;
mod identifier;
mod input;
mod messages;
mod module;
mod path;
mod settings;
mod skip;
mod tokens;

use proc_macro::TokenStream;
use quote::quote;

use crate::input::{Graph, Input};

/// Expands `webnn_wg::wg!`.
#[proc_macro]
pub fn wg(tokens: TokenStream) -> TokenStream {
    expression(tokens, Graph::inline)
}

/// Expands `webnn_wg::include_wg!`.
#[proc_macro]
pub fn include_wg(tokens: TokenStream) -> TokenStream {
    expression(tokens, Graph::file)
}

/// Expands `webnn_wg::wg_module!`.
#[proc_macro]
pub fn wg_module(tokens: TokenStream) -> TokenStream {
    let Input { root, tokens } = Input::new(tokens);
    module::expand_all(&root, tokens).into()
}

fn expression(tokens: TokenStream, read: input::Reader) -> TokenStream {
    let Input { root, tokens } = Input::new(tokens);
    let mut for_editor = None;
    let graph = read(tokens, Default::default());
    let graph = graph.and_then(|graph| graph.settings.refuse_runner().map(|()| graph));
    let expression = match graph.and_then(|graph| expand::build(&root, &graph, &mut for_editor)) {
        Ok(built) => built.expression,
        // Still a `GraphJson`, so that no other errors follow from this one.
        Err(errors) => quote!({ #errors #root::__private::placeholder() }),
    };
    match for_editor {
        Some(items) => quote!({ #items #expression }).into(),
        None => expression.into(),
    }
}
