//! A constant for each of a graph's parameters.

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use wg_core::compiler::{Parameter, ParameterValue};

use super::ports::data_type_path;
use super::{code, identify};
use crate::input::Source;
use crate::messages::Errors;

/// The module `params`, unless it would be empty.
pub(super) fn module(
    root: &TokenStream,
    parameters: &[Parameter],
    source: &Source,
    span: Span,
) -> Result<Option<TokenStream>, Errors> {
    let names = Vec::from_iter(parameters.iter().map(|parameter| parameter.name.as_str()));
    let constants = parameters.iter().zip(identify("params", "params::", &names, span)?);
    let constants = constants.map(|(Parameter { name, offset, value }, constant)| {
        let (doc, comment) = (format!("The parameter {}.", code(name)), source.comment_at(*offset));
        let (ty, expression) = typed(root, value);
        let needs_64_bits = matches!(value, ParameterValue::Integer(integer)
            if is_in_64_bits(*integer) && !(i32::MIN.into()..=u32::MAX.into()).contains(integer));
        let gate = needs_64_bits.then(|| quote!(#[cfg(target_pointer_width = "64")]));
        quote!(#comment #[doc = #doc] #gate pub const #constant: #ty = #expression;)
    });
    Ok((!parameters.is_empty()).then(|| {
        quote! {
            /// The graph's parameters, after any `set`.
            #[allow(non_upper_case_globals, clippy::approx_constant)]
            pub mod params { #(#constants)* }
        }
    }))
}

fn is_in_64_bits(integer: i128) -> bool {
    (i64::MIN.into()..=u64::MAX.into()).contains(&integer)
}

/// A Rust type, and an expression of it.
fn typed(root: &TokenStream, value: &ParameterValue) -> (TokenStream, TokenStream) {
    let (primitive, expression) = match *value {
        ParameterValue::Integer(integer) => {
            let ty = match integer {
                _ if !is_in_64_bits(integer) => quote!(i128),
                0.. => quote!(usize),
                _ => quote!(isize),
            };
            let literal = Literal::i128_unsuffixed(integer);
            (ty, quote!(#literal))
        }
        ParameterValue::Float(float) if float.is_finite() => (quote!(f64), quote!(#float)),
        ParameterValue::Float(float) => {
            let bits = float.to_bits();
            (quote!(f64), quote!(::core::primitive::f64::from_bits(#bits)))
        }
        ParameterValue::Bool(flag) => (quote!(bool), quote!(#flag)),
        ParameterValue::Text(ref text) => return (quote!(&::core::primitive::str), quote!(#text)),
        ParameterValue::DataType(data_type) => {
            return (quote!(#root::DataType), data_type_path(root, data_type));
        }
    };
    (quote!(::core::primitive::#primitive), expression)
}
