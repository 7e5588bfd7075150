//! `wg_module!`: a graph's constructor, and a module of constants for each input and output.

mod folder;
mod model;
mod params;
mod ports;
mod tests;

use std::rc::Rc;

use proc_macro::{Delimiter, TokenTree};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Token, Visibility};
use wg_core::compiler::{Code, Message, quote as in_quotes};

use crate::expand::{Built, build, literals};
use crate::identifier::{Collision, identifiers};
use crate::input::{Graph, flatten, is_punct, read_path, split_attribute, split_commas, stream_of};
use crate::messages::Errors;
use crate::path::PathArgument;
use crate::settings::{Settings, is_reason};

/// Expands each `mod name { ... }` and `mod name = "path";`.
pub(crate) fn expand_all(root: &TokenStream, tokens: Vec<TokenTree>) -> TokenStream {
    let is_end = |tree: &TokenTree| {
        is_punct(tree, ';')
            || matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
    };
    let modules = tokens.split_inclusive(is_end);
    modules.map(|module| expand(root, module).unwrap_or_else(|errors| quote!(#errors))).collect()
}

/// What follows a module's name.
enum Body {
    Graph(Result<Graph, Errors>),
    Folder(PathArgument, Rc<Settings>),
}

fn expand(root: &TokenStream, mut tokens: &[TokenTree]) -> Result<TokenStream, Errors> {
    let (mut settings, mut attributes) = (Settings::default(), TokenStream::new());
    while let Some((contents, rest)) = split_attribute(tokens) {
        match &contents[..] {
            [name, TokenTree::Group(list)] if ["allow", "expect"].contains(&&*name.to_string()) => {
                attributes.extend(share_list(name, &flatten(list.stream()), &mut settings));
            }
            [name, ..] if Settings::OWN_NAMES.contains(&name.to_string().as_str()) => {
                settings.read(&contents)?;
            }
            _ => attributes.extend(stream_of(tokens[..tokens.len() - rest.len()].to_vec())),
        }
        tokens = rest;
    }
    let (head, body) = match (tokens.iter().position(|tree| is_punct(tree, '=')), tokens) {
        (Some(equals), _) => {
            let arguments = tokens[equals + 1..].iter().filter(|tree| !is_punct(tree, ';'));
            let body = match read_path(&Vec::from_iter(arguments.cloned()), &mut settings) {
                Ok(path) if path.text.ends_with('/') => Body::Folder(path, Rc::new(settings)),
                path => Body::Graph(path.and_then(|path| Graph::at(path, Rc::new(settings)))),
            };
            (&tokens[..equals], body)
        }
        (None, [head @ .., TokenTree::Group(body)]) => {
            (head, Body::Graph(Graph::inline(flatten(body.stream()), settings)))
        }
        (None, _) => {
            let summary = "expected `mod name { ... }` or `mod name = \"path\";`";
            let last = &tokens[tokens.len().saturating_sub(1)..];
            return Err(Errors::about(last, &Message::new(Code::Syntax, summary)));
        }
    };
    let read_head = |input: ParseStream| {
        let (visibility, _, name): (Visibility, Token![mod], Ident) =
            (input.parse()?, input.parse()?, input.parse()?);
        Ok((visibility, name))
    };
    let (visibility, name) = (read_head.parse2(stream_of(head.to_vec()))).map_err(|error| {
        Errors::about(error.span(), &Message::new(Code::Syntax, error.to_string()))
    })?;
    let mut for_editor = None;
    let Contents { docs, items, .. } = match body {
        Body::Folder(path, settings) => folder::contents(root, &path, &settings, name.span())?,
        Body::Graph(graph) => {
            let contents = graph.and_then(|graph| {
                let mut contents = contents(root, &graph, None, name.span(), &mut for_editor)?;
                contents.items.extend(tests::warnings(&graph, contents.has_tests));
                Ok(contents)
            });
            contents.unwrap_or_else(|errors| placeholder(root, &errors))
        }
    };
    Ok(quote!(#for_editor #attributes #[doc = #docs] #visibility mod #name { #items }))
}

/// An `allow` or `expect` on a module may hold both our codes and Rust's lints. Takes the codes,
/// and returns the attribute for rustc.
fn share_list(
    name: &TokenTree,
    list: &[TokenTree],
    settings: &mut Settings,
) -> Option<TokenStream> {
    let is_lint = |item: &&[TokenTree]| settings.add_code(&name.to_string(), item).is_err();
    let lints = Vec::from_iter(split_commas(list).filter(is_lint));
    let has_lint = !lints.iter().all(|item| is_reason(item));
    let (name, lints) =
        (stream_of([name.clone()]), lints.iter().map(|item| stream_of(item.to_vec())));
    has_lint.then(|| quote!(#[#name(#(#lints),*)]))
}

/// What a module whose graph has errors holds, so that its users get no errors of their own.
fn placeholder(root: &TokenStream, errors: &Errors) -> Contents {
    let items = quote! {
        #errors
        pub fn graph() -> #root::GraphJson { #root::__private::placeholder() }
        pub fn checked() -> #root::Checked { #root::__private::placeholder_of() }
        pub fn cases() -> #root::__private::Cases { #root::__private::placeholder_of() }
    };
    Contents { docs: String::new(), items, has_tests: false }
}

struct Contents {
    docs: String,
    items: TokenStream,
    has_tests: bool,
}

/// `in_folder` is the module's name, if it is for one file of a folder.
fn contents(
    root: &TokenStream,
    graph: &Graph,
    in_folder: Option<&str>,
    span: Span,
    for_editor: &mut Option<TokenStream>,
) -> Result<Contents, Errors> {
    let Built { expression, compiled, trace } = build(root, graph, for_editor)?;
    let mut contents = Contents {
        docs: format!("\n\nThe WebNN graph {}.\n", code(compiled.name().unwrap_or_default())),
        items: quote! {
            /// Constructs the graph.
            #[must_use]
            #[inline(never)]
            pub fn graph() -> #root::GraphJson { #expression }
        },
        has_tests: !compiled.tests().is_empty(),
    };
    if let Some(blob) = compiled.recheck_blob().as_ref().map(literals) {
        // An `inline` function is compiled only where it is called.
        contents.items.extend(quote! {
            /// Constructs the graph with the type of each value, under the module's settings.
            #[must_use]
            #[inline]
            pub fn checked() -> #root::Checked { #root::__private::recheck(graph(), cases, #blob) }
        });
        contents.items.extend(tests::items(root, graph, in_folder, &compiled)?);
    }
    contents.items.extend(params::module(root, &compiled.parameters, &graph.source, span)?);
    contents.items.extend(model::items(root, graph, &compiled, &trace, span)?);
    let ports = [(compiled.inputs(), trace.inputs), (compiled.outputs(), trace.outputs)];
    ports::add(&mut contents, root, ports, &graph.source, span)?;
    let conditions = compiled.conditions();
    if !conditions.is_empty() {
        contents.docs += "\n# Conditions on dynamic sizes\n\n";
        let item = |condition: &String| format!("- {}\n", code(&condition.replace('`', "'")));
        contents.docs.extend(conditions.iter().map(item));
    }
    Ok(contents)
}

/// An identifier for each name. `plural` is what they name, and `path` is where Rust finds them.
fn identify(plural: &str, path: &str, names: &[&str], span: Span) -> Result<Vec<Ident>, Errors> {
    identifiers(names).map_err(|Collision { first, second, identifier }| {
        let (first, second) = (in_quotes(names[first]), in_quotes(names[second]));
        let summary = format!("the {plural} {first} and {second} both become `{path}{identifier}`");
        let message = Message::new(Code::NameCollision, summary).advise("rename one of them");
        Errors::about(span, &message)
    })
}

/// A Markdown code span that the text cannot break out of.
pub(crate) fn code(text: &str) -> String {
    let escaped = in_quotes(text).replace('`', "\\u{60}");
    match &escaped[1..escaped.len() - 1] {
        "" => "`\"\"`".to_owned(),
        inside => format!("`{inside}`"),
    }
}
