//! `wg_module!`: a graph's constructor, and a module of constants for each input and output.

use std::collections::HashMap;

use proc_macro::{Delimiter, TokenTree};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Token, Visibility};
use wg_core::compiler::{check_allowable, quote as in_quotes};
use wg_core::{DataType, TensorType};

use crate::expand::{Built, build};
use crate::identifier::identifier;
use crate::input::{Graph, flatten, is_punct, split_attribute, stream_of};
use crate::messages::Errors;
use crate::settings::Settings;

/// Expands each `mod name { ... }` and `mod name = "path";`.
pub(crate) fn expand_all(root: &TokenStream, tokens: Vec<TokenTree>) -> TokenStream {
    let is_end = |tree: &TokenTree| {
        is_punct(tree, ';')
            || matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
    };
    let modules = tokens.split_inclusive(is_end);
    modules.map(|module| expand(root, module).unwrap_or_else(|errors| quote!(#errors))).collect()
}

fn expand(root: &TokenStream, mut tokens: &[TokenTree]) -> Result<TokenStream, Errors> {
    let (mut settings, mut attributes) = (Settings::default(), TokenStream::new());
    while let Some((contents, rest)) = split_attribute(tokens) {
        match &flatten(contents.clone())[..] {
            [name, TokenTree::Group(list)] if name.to_string() == "allow" => {
                let (codes, lints) = codes_and_lints(&flatten(list.stream()));
                for code in codes {
                    settings.read(quote!(allow(#code)))?;
                }
                attributes.extend((!lints.is_empty()).then(|| quote!(#[allow(#(#lints),*)])));
            }
            [name, ..] if Settings::OWN_NAMES.contains(&name.to_string().as_str()) => {
                settings.read(contents.into())?;
            }
            _ => attributes.extend(stream_of(tokens[..tokens.len() - rest.len()].to_vec())),
        }
        tokens = rest;
    }
    let (head, graph) = match (tokens.iter().position(|tree| is_punct(tree, '=')), tokens) {
        (Some(equals), _) => {
            let arguments = tokens[equals + 1..].iter().filter(|tree| !is_punct(tree, ';'));
            (&tokens[..equals], Graph::file(arguments.cloned().collect(), settings))
        }
        (None, [head @ .., TokenTree::Group(body)]) => {
            (head, Graph::inline(flatten(body.stream()), settings))
        }
        (None, _) => {
            let span = tokens.last().map_or_else(Span::call_site, |tree| tree.span().into());
            return Err(Errors::at(
                span,
                "expected `mod name { ... }` or `mod name = \"path\";` [syntax]",
            ));
        }
    };
    let read_head = |input: ParseStream| {
        let (visibility, _, name): (Visibility, Token![mod], Ident) =
            (input.parse()?, input.parse()?, input.parse()?);
        Ok((visibility, name))
    };
    let (visibility, name) = (read_head.parse2(stream_of(head.to_vec())))
        .map_err(|error| Errors::at(error.span(), &format!("{error} [syntax]")))?;
    let contents = graph.and_then(|graph| contents(root, &graph, name.span()));
    let (docs, items) =
        contents.unwrap_or_else(|errors| (String::new(), placeholder(root, &errors)));
    Ok(quote!(#attributes #[doc = #docs] #visibility mod #name { #items }))
}

/// One `allow` on a module may hold both our codes and Rust's lints.
fn codes_and_lints(list: &[TokenTree]) -> (Vec<TokenStream>, Vec<TokenStream>) {
    let items = list.split(|tree| is_punct(tree, ',')).filter(|item| !item.is_empty());
    let items = items.map(|item| stream_of(item.to_vec()));
    items.partition(|item| check_allowable(&item.to_string()).is_ok())
}

/// What a module whose graph has errors holds, so that its users get no errors of their own.
fn placeholder(root: &TokenStream, errors: &Errors) -> TokenStream {
    quote! {
        #errors
        pub fn graph() -> #root::GraphJson { #root::__private::placeholder() }
    }
}

/// The module's documentation and items.
fn contents(
    root: &TokenStream,
    graph: &Graph,
    span: Span,
) -> Result<(String, TokenStream), Errors> {
    let Built { expression, compiled } = build(root, graph)?;
    let mut docs = format!("\n\nThe WebNN graph {}.\n", code(compiled.name().unwrap_or_default()));
    let mut items = quote! {
        /// Constructs the graph.
        #[must_use]
        #[inline(never)]
        pub fn graph() -> #root::GraphJson { #expression }
    };
    for (kind, title, ports) in
        [("inputs", "Inputs", compiled.inputs()), ("outputs", "Outputs", compiled.outputs())]
    {
        let mut owners = HashMap::new();
        let mut modules = TokenStream::new();
        docs += &format!("\n# {title}\n\n");
        for (name, ty) in ports {
            let module = identifier(name);
            if let Some(other) = owners.insert(module.clone(), name) {
                let (first, second) = (in_quotes(other), in_quotes(name));
                let text = format!(
                    "the {kind} {first} and {second} both become `{kind}::{module}` [name_collision]\n\
                     help: rename one of them"
                );
                return Err(Errors::at(span, &text));
            }
            let shown = ty.as_ref().map_or("unknown type".to_owned(), |ty| code(&ty.to_string()));
            docs += &format!("- [{}](mod@self::{kind}::{module}): {shown}\n", code(name));
            let (doc, module) = (format!("{}: {shown}", code(name)), format_ident!("{module}"));
            let constants = ty.as_ref().map(|ty| type_constants(root, ty));
            modules.extend(quote! {
                #[doc = #doc]
                pub mod #module {
                    /// The name in the graph.
                    pub const NAME: &::core::primitive::str = #name;
                    #constants
                }
            });
        }
        let (doc, kind) = (format!("The graph's {kind}."), format_ident!("{kind}"));
        items.extend(quote!(#[doc = #doc] pub mod #kind { #modules }));
    }
    Ok((docs, items))
}

fn type_constants(root: &TokenStream, ty: &TensorType) -> TokenStream {
    let data_type = ty.data_type();
    let variant = format_ident!("{}", format!("{data_type:?}"));
    let has_element = !matches!(data_type, DataType::Float16 | DataType::Int4 | DataType::Uint4);
    let element = has_element.then(|| format_ident!("{}", data_type.to_string())).into_iter();
    let (shape, length, most) = match ty.static_shape() {
        Some(_) => (quote!(SHAPE), quote!(LEN), ""),
        None => (quote!(MAX_SHAPE), quote!(MAX_LEN), " at most"),
    };
    let sizes = ty.max_shape();
    // No tensor has more elements than this, even where the maxima multiply to more.
    let elements =
        sizes.iter().fold(1, |all: u32, &size| all.saturating_mul(size)).min(i32::MAX as u32);
    let (rank, elements) = (sizes.len(), Literal::u32_unsuffixed(elements));
    let sizes = sizes.into_iter().map(Literal::u32_unsuffixed);
    let (shape_doc, length_doc) =
        (format!("The size of each axis{most}."), format!("The number of elements{most}."));
    quote! {
        /// The type of each element.
        pub const DATA_TYPE: #root::DataType = #root::DataType::#variant;
        #(
            /// The Rust type of each element.
            pub type Elem = ::core::primitive::#element;
        )*
        #[doc = #shape_doc]
        pub const #shape: [::core::primitive::usize; #rank] = [#(#sizes),*];
        #[doc = #length_doc]
        pub const #length: ::core::primitive::usize = #elements;
    }
}

/// A Markdown code span that the text cannot break out of.
fn code(text: &str) -> String {
    let escaped = in_quotes(text).replace('`', "\\u{60}");
    match &escaped[1..escaped.len() - 1] {
        "" => "`\"\"`".to_owned(),
        inside => format!("`{inside}`"),
    }
}
