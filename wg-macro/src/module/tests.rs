//! A module's `cases()`, and with a `runner`, a `#[test]` for each.

use std::ops::Range;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Path;
use wg_core::compiler::{Code, Compiled, Message, quote as in_quotes};

use crate::expand::{include_all, literals};
use crate::identifier::{Collision, identifiers};
use crate::input::{Graph, Source};
use crate::messages::{Errors, warning};

/// The module's own functions, which a test's name must make way for.
const TAKEN: [&str; 3] = ["graph", "checked", "cases"];

pub(super) fn items(
    root: &TokenStream,
    graph: &Graph,
    compiled: &Compiled,
) -> Result<TokenStream, Errors> {
    let (blob, files) =
        (literals(&compiled.cases_blob()), include_all(&compiled.files_of_cases, graph)?);
    let tests =
        graph.settings.runner.as_ref().map(|runner| tests(root, graph, runner, &compiled.tests()));
    let tests = tests.transpose()?;
    // An `inline` function is compiled, and its data linked, only where it is called.
    Ok(quote! {
        /// Constructs the `test` blocks that have data.
        #[must_use]
        #[inline]
        pub fn cases() -> #root::__private::Cases { #root::__private::decode_cases(#blob, #files) }
        #tests
    })
}

fn tests(
    root: &TokenStream,
    graph: &Graph,
    runner: &Path,
    tests: &[(&str, Range<usize>)],
) -> Result<TokenStream, Errors> {
    if tests.is_empty() {
        let mut message = Message::new(Code::Unused, "`runner` has no test with data to run");
        message.setting = Some(wg_core::compiler::Setting::Runner);
        let warning = graph.settings.allows(Code::Unused).then(TokenStream::new);
        let warning = warning.unwrap_or_else(|| self::warning(graph, &message));
        return Ok(quote!(const _: () = { #warning };));
    }
    let functions = function_names(graph, tests)?.into_iter().zip(tests).enumerate();
    let functions = functions.map(|(index, (mut function, (_, range)))| {
        // A failure is then reported at the test, and an editor offers to run it there.
        let span = match &graph.source {
            Source::Tokens(tokens) => tokens.span_at(range.start).into(),
            other => other.spans().first,
        };
        function.set_span(Span::call_site().located_at(span));
        let call = quote_spanned!(span=> __run_case(#index));
        quote!(#[test] #[allow(non_snake_case, uncommon_codepoints)] fn #function() { #call })
    });
    let runner = from_inside(runner);
    Ok(quote! {
        #(#functions)*
        #[cfg(test)]
        #[track_caller]
        fn __run_case(__index: ::core::primitive::usize) {
            static __CASES: #root::__private::OnceLock<#root::__private::Cases> = #root::__private::OnceLock::new();
            #root::__private::run_case(&__CASES.get_or_init(cases)[__index], #runner);
        }
    })
}

fn function_names(graph: &Graph, tests: &[(&str, Range<usize>)]) -> Result<Vec<Ident>, Errors> {
    let make_way = |name: &&str| match identifiers(&[name]).ok().map(|own| own[0].to_string()) {
        Some(own) if TAKEN.contains(&&*own) || own == "__run_case" => own + "_",
        _ => (*name).to_owned(),
    };
    let names = Vec::from_iter(tests.iter().map(|(name, _)| make_way(name)));
    identifiers(&Vec::from_iter(names.iter().map(String::as_str))).map_err(
        |Collision { first, second, identifier }| {
            let [one, other] = [first, second].map(|index| in_quotes(tests[index].0));
            let summary = format!("the tests {one} and {other} both become `fn {identifier}`");
            let mut message =
                Message::new(Code::NameCollision, summary).advise("rename one of them");
            message.range = Some(tests[second].1.clone());
            Errors::of_graph(graph, &[message])
        },
    )
}

/// The path is written outside the module, and used inside it.
fn from_inside(path: &Path) -> TokenStream {
    let mut segments = path.segments.iter();
    match segments.next().map(|first| first.ident.to_string()).as_deref() {
        Some("self") => quote!(super #(::#segments)*),
        Some("super") => quote!(super::#path),
        _ => quote!({
            #[allow(unused_imports, clippy::wildcard_imports)]
            use super::*;
            #path
        }),
    }
}
