//! A module of constants for each input and output.

use std::collections::HashMap;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};
use wg_core::compiler::Port;
use wg_core::{DataType, TensorType};

use super::{Contents, code, identify};
use crate::input::Source;
use crate::messages::Errors;

/// Adds the modules `inputs` and `outputs`, and lists them in the documentation. Beside the ports
/// is the offset at which `source` names each.
pub(super) fn add(
    contents: &mut Contents,
    root: &TokenStream,
    [inputs, outputs]: [(Vec<Port>, HashMap<String, usize>); 2],
    source: &Source,
    span: Span,
) -> Result<(), Errors> {
    let mut shared = Shared::default();
    for (kind, title, (ports, offsets)) in
        [("inputs", "Inputs", inputs), ("outputs", "Outputs", outputs)]
    {
        let names = Vec::from_iter(ports.iter().map(|(name, _)| name.as_str()));
        let modules = identify(kind, &format!("{kind}::"), &names, span)?;
        contents.docs += &format!("\n# {title}\n\n");
        let mut items = TokenStream::new();
        for ((name, ty), module) in ports.iter().zip(modules) {
            let shown = ty.as_ref().map_or("unknown type".to_owned(), |ty| code(&ty.to_string()));
            contents.docs += &format!("- [{}](mod@self::{kind}::{module}): {shown}\n", code(name));
            let doc = format!("{}: {shown}", code(name));
            let parts = ty.iter().flat_map(|ty| shared.modules_of(root, ty));
            let comment = offsets.get(*name).map(|offset| source.comment_at(*offset));
            items.extend(quote! {
                #comment
                #[doc = #doc]
                pub mod #module {
                    /// The name in the graph.
                    pub const NAME: &::core::primitive::str = #name;
                    #(pub use super::super::#parts::*;)*
                }
            });
        }
        let (doc, kind) = (format!("The graph's {kind}."), format_ident!("{kind}"));
        contents.items.extend(quote!(#[doc = #doc] pub mod #kind { #items }));
    }
    contents.items.extend(shared.items);
    Ok(())
}

/// What several ports can have in common.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Element(DataType),
    Shape { sizes: Vec<u32>, is_static: bool },
}

/// Private modules that ports re-export, since rustc's time goes by the number of constants.
#[derive(Default)]
struct Shared {
    modules: HashMap<Part, Ident>,
    items: TokenStream,
}

impl Shared {
    fn modules_of(&mut self, root: &TokenStream, ty: &TensorType) -> [Ident; 2] {
        let shape = Part::Shape { sizes: ty.max_shape(), is_static: ty.static_shape().is_some() };
        [Part::Element(ty.data_type()), shape].map(|part| {
            let index = self.modules.len();
            let define = |part: &Part| {
                let module = format_ident!("part_{index}");
                let constants = match part {
                    Part::Element(data_type) => element_constants(root, *data_type),
                    Part::Shape { sizes, is_static } => shape_constants(sizes, *is_static),
                };
                self.items.extend(quote!(mod #module { #constants }));
                module
            };
            self.modules.entry(part).or_insert_with_key(define).clone()
        })
    }
}

pub(super) fn data_type_path(root: &TokenStream, data_type: DataType) -> TokenStream {
    let variant = format_ident!("{}", format!("{data_type:?}"));
    quote!(#root::DataType::#variant)
}

fn element_constants(root: &TokenStream, data_type: DataType) -> TokenStream {
    let path = data_type_path(root, data_type);
    let has_element = !matches!(data_type, DataType::Float16 | DataType::Int4 | DataType::Uint4);
    let element = has_element.then(|| format_ident!("{}", data_type.to_string())).into_iter();
    quote! {
        /// The type of each element.
        pub const DATA_TYPE: #root::DataType = #path;
        #(
            /// The Rust type of each element.
            pub type Elem = ::core::primitive::#element;
        )*
    }
}

fn shape_constants(sizes: &[u32], is_static: bool) -> TokenStream {
    let (shape, length, most) = match is_static {
        true => (quote!(SHAPE), quote!(LEN), ""),
        false => (quote!(MAX_SHAPE), quote!(MAX_LEN), " at most"),
    };
    // No tensor has more elements than this, even where the maxima multiply to more.
    let elements =
        sizes.iter().fold(1, |all: u32, &size| all.saturating_mul(size)).min(i32::MAX as u32);
    let (rank, elements) = (sizes.len(), Literal::u32_unsuffixed(elements));
    let sizes = sizes.iter().copied().map(Literal::u32_unsuffixed);
    let (shape_doc, length_doc) =
        (format!("The size of each axis{most}."), format!("The number of elements{most}."));
    quote! {
        #[doc = #shape_doc]
        pub const #shape: [::core::primitive::usize; #rank] = [#(#sizes),*];
        #[doc = #length_doc]
        pub const #length: ::core::primitive::usize = #elements;
    }
}
