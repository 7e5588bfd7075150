//! Writes `wg-core`'s `grammar.rs` as `pest_derive` would expand it.
//!
//! It is a crate of its own so that it runs even while `wg-core` does not build.

use quote::quote;

const GRAMMAR: &str = include_str!("../../wg-core/src/syntax/grammar.pest");
const PARSER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../wg-core/src/syntax/grammar.rs");

fn parser() -> syn::Result<String> {
    let item = quote! { pub struct Grammar; };
    let derived = pest_generator::derive_parser(quote!(#[grammar_inline = #GRAMMAR] #item), false);
    let code = prettyplease::unparse(&syn::parse2(quote!(#item #derived))?);
    // One space for each level: the closures nest some forty deep.
    Ok(format!("// @generated from grammar.pest. Do not edit.\n\n{}", code.replace("    ", " ")))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(std::fs::write(PARSER, parser()?)?)
}

#[test]
fn committed_parser_is_current() {
    let is_current = std::fs::read_to_string(PARSER).unwrap() == parser().unwrap();
    assert!(is_current, "grammar.rs is stale; run `cargo run --manifest-path codegen/Cargo.toml`");
}
