//! The types of the setting `model`.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use wg_core::compiler::{Compiled, Port, Trace};

use super::{code, identify};
use crate::expand::include_all;
use crate::input::Graph;
use crate::messages::Errors;

/// The fields of `Inputs` or of `Outputs`.
#[derive(Default)]
struct Fields {
    names: Vec<Ident>,
    elements: Vec<TokenStream>,
    docs: Vec<TokenStream>,
}

impl Fields {
    /// `offsets` has where the text names each port.
    fn of(
        (kind, ports): (&str, Vec<Port>),
        in_state: &HashSet<&str>,
        (graph, offsets): (&Graph, &HashMap<String, usize>),
        span: Span,
    ) -> Result<Self, Errors> {
        let (names, mut fields) =
            (Vec::from_iter(ports.iter().map(|(name, _)| name.as_str())), Self::default());
        for ((name, ty), field) in
            ports.iter().zip(identify(kind, &format!("{kind}::"), &names, span)?)
        {
            let Some(ty) = ty.as_ref().filter(|_| !in_state.contains(name.as_str())) else {
                continue;
            };
            let element = format_ident!("{}", ty.data_type().in_rust().to_string());
            let comment = offsets.get(*name).map(|offset| graph.source.comment_at(*offset));
            let doc = format!("{}: {}", code(name), code(&ty.to_string()));
            fields.names.push(field);
            fields.elements.push(quote!(::core::primitive::#element));
            fields.docs.push(quote!(#comment #[doc = #doc]));
        }
        Ok(fields)
    }
}

/// Nothing without the setting.
pub(super) fn items(
    root: &TokenStream,
    graph: &Graph,
    compiled: &Compiled,
    trace: &Trace,
    span: Span,
) -> Result<TokenStream, Errors> {
    let Some(blob) = &compiled.model else { return Ok(TokenStream::new()) };
    let kept = compiled.states.iter().map(|state| &*state.input).collect();
    let fed = compiled.states.iter().filter_map(|state| state.output.as_deref()).collect();
    let inputs = Fields::of(("inputs", compiled.inputs()), &kept, (graph, &trace.inputs), span)?;
    let outputs = Fields::of(("outputs", compiled.outputs()), &fed, (graph, &trace.outputs), span)?;
    let (sizes, size_fields) = sizes(compiled, span)?;

    let (inner, run) = (quote!(#root::__private::model), quote!(#root::run));
    let result = |ty: TokenStream| quote!(::core::result::Result<#ty, #run::Error>);
    let (built, ran) = (result(quote!(Self)), result(quote!(Outputs)));
    let (text, bytes) = (&blob.text, proc_macro2::Literal::byte_string(&blob.bytes));
    let files = include_all(&compiled.embedded_files, graph)?;
    let lifetime = (!inputs.names.is_empty()).then(|| quote!(<'a>));
    let any_lifetime = lifetime.as_ref().map(|_| quote!(<'_>));
    let sizes_argument = sizes.as_ref().map(|_| quote!(sizes: Sizes));
    let state = (!compiled.states.is_empty()).then(|| state(root, compiled));
    let (state_argument, given_state) = match state {
        Some(_) => (quote!(state: &mut State<E>), quote!(#root::__private::Some(&mut state.0))),
        None => (quote!(), quote!(#root::__private::None)),
    };
    let Fields { names: input_names, elements: input_elements, docs: input_docs } = inputs;
    let Fields { names: output_names, elements: output_elements, docs: output_docs } = outputs;
    let given = if input_names.is_empty() { quote!(_inputs) } else { quote!(inputs) };
    let taken = if output_names.is_empty() { quote!(_) } else { quote!(mut taken) };
    Ok(quote! {
        #sizes
        #state

        /// What [`Model::run`] takes. The elements are in row-major order.
        #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy)]
        pub struct Inputs #lifetime { #(#input_docs pub #input_names: &'a [#input_elements],)* }

        /// What [`Model::run`] gives. The elements are in row-major order.
        #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::cmp::PartialEq)]
        #[allow(clippy::derive_partial_eq_without_eq)]
        pub struct Outputs { #(#output_docs pub #output_names: #root::__private::Vec<#output_elements>,)* }

        /// The graph, built on an engine for one set of sizes.
        pub struct Model<E: #run::Engine>(#inner::Model<E>);

        #[allow(clippy::future_not_send)]
        impl<E: #run::Engine> Model<E> {
            /// Builds the graph with its weights, which may be dropped afterwards.
            ///
            /// # Errors
            ///
            /// `Input` for sizes that the graph cannot have, `Weights` for a tensor that is missing or does
            /// not fit, and `Unsupported` for what the engine refuses.
            pub async fn build(engine: &E, weights: &#run::Weights, #sizes_argument) -> #built {
                let stored = #inner::stored::Stored { text: #text, bytes: #bytes, files: #files };
                #inner::Model::build(engine, weights, stored, &[#(sizes.#size_fields),*]).await.map(Self)
            }

            /// Computes the graph. A failure leaves any state as it was.
            ///
            /// # Errors
            ///
            /// `Input` for a wrong length, or a number that its type cannot hold; and the engine's own.
            pub async fn run(&mut self, #given: Inputs #any_lifetime, #state_argument) -> #ran {
                let given = [#(#inner::Given::of(inputs.#input_names)),*];
                let #taken = self.0.run(::core::convert::Into::into(given), #given_state).await?;
                ::core::result::Result::Ok(Outputs { #(#output_names: taken.take(),)* })
            }

            /// The sizes of the input, or else the output, that has this name in the graph.
            #[must_use]
            pub fn shape(&self, name: &::core::primitive::str) -> ::core::option::Option<&[::core::primitive::usize]> {
                self.0.shape(name)
            }
        }

        impl<E: #run::Engine> ::core::fmt::Debug for Model<E> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }
    })
}

/// The struct, unless the graph is static, and its fields.
fn sizes(compiled: &Compiled, span: Span) -> Result<(Option<TokenStream>, Vec<Ident>), Errors> {
    let chosen = compiled.chosen_sizes();
    let names = Vec::from_iter(chosen.iter().map(|(name, _)| name.as_str()));
    let fields = identify("sizes", "Sizes::", &names, span)?;
    let docs = chosen.iter().map(|(name, most)| format!("{}, from 1 to {most}.", code(name)));
    let item = quote! {
        /// The dynamic sizes that [`Model::build`] fixes. The module lists any conditions on them.
        #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy)]
        #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        pub struct Sizes { #(#[doc = #docs] pub #fields: ::core::primitive::usize,)* }
    };
    Ok(((!fields.is_empty()).then_some(item), fields))
}

fn state(root: &TokenStream, compiled: &Compiled) -> TokenStream {
    let (inner, run) = (quote!(#root::__private::model), quote!(#root::run));
    let result = |ty: TokenStream| quote!(::core::result::Result<#ty, #run::Error>);
    let (made, done) = (result(quote!(State<E>)), result(quote!(())));
    let (read, name) =
        (result(quote!(#root::__private::Vec<T>)), quote!(name: &::core::primitive::str));
    let listed = String::from_iter(compiled.states.iter().map(|state| match &state.output {
        Some(output) => format!("\n- {}, whose next value is {}", code(&state.input), code(output)),
        None => format!("\n- {}, which keeps what is written", code(&state.input)),
    }));
    quote! {
        /// The inputs that stay on the engine between runs. It serves each of this module's models on that
        /// engine whose state has the same shapes.
        #[doc = #listed]
        pub struct State<E: #run::Engine>(#inner::State<E>);

        #[allow(clippy::future_not_send)]
        impl<E: #run::Engine> Model<E> {
            /// New state, which is all zeros.
            ///
            /// # Errors
            ///
            /// If the engine has no room, or no tensors of such a type.
            pub async fn state(&self) -> #made {
                self.0.state().await.map(State)
            }
        }

        #[allow(clippy::future_not_send)]
        impl<E: #run::Engine> State<E> {
            /// Makes it all zeros again.
            ///
            /// # Errors
            ///
            /// If the engine is lost.
            pub async fn reset(&mut self) -> #done {
                self.0.reset().await
            }

            /// Replaces the elements of the input that has this name in the graph.
            ///
            /// # Errors
            ///
            /// `Input` for a wrong name, type or length, or a number that its type cannot hold.
            pub async fn write<T: #root::Element>(&mut self, #name, elements: &[T]) -> #done {
                self.0.write(name, #inner::Given::of(elements)).await
            }

            /// Copies the elements of the input that has this name in the graph.
            ///
            /// # Errors
            ///
            /// `Input` for a wrong name or type.
            pub async fn read<T: #root::Element>(&self, #name) -> #read {
                self.0.read(name).await
            }
        }

        impl<E: #run::Engine> ::core::fmt::Debug for State<E> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }
    }
}
