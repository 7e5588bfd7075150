//! Keeps the committed parser the one that pest generates from the grammar.

use std::path::Path;

const PREAMBLE: &str = "// @generated from grammar.pest by tests/grammar.rs. Do not edit.\n\n";

#[test]
fn parser_is_generated_from_the_grammar() {
    let parser = quote::quote! {
        #[grammar = "syntax/grammar.pest"]
        pub struct Grammar;
    };
    let generated = pest_generator::derive_parser(parser, false);
    let file = syn::parse2(quote::quote!(pub struct Grammar; #generated)).unwrap();
    // One space for each level: the closures nest some forty deep.
    let expected = PREAMBLE.to_owned() + &prettyplease::unparse(&file).replace("    ", " ");

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/syntax/grammar.rs");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == expected, "grammar.rs is stale; the top of grammar.pest says what to run");
}
