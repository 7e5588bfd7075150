//! A module's `cases()`, and with a `runner`, a `#[test]` for each.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Path;
use wg_core::compiler::{Code, Compiled, Message, Setting, Test, quote as in_quotes};

use crate::expand::{include_all, literals};
use crate::identifier::{Collision, identifiers};
use crate::input::{Graph, Source};
use crate::messages::{Errors, warning};

/// The module's own functions, which a test's name must make way for.
const TAKEN: [&str; 5] = ["graph", "checked", "cases", "__run_case", "__suite"];

pub(super) fn items(
    root: &TokenStream,
    graph: &Graph,
    in_folder: Option<&str>,
    compiled: &Compiled,
) -> Result<TokenStream, Errors> {
    let (blob, files) =
        (literals(&compiled.cases_blob()), include_all(&compiled.files_of_cases, graph)?);
    let reference = match compiled.needs_reference() {
        true => quote!(#root::__private::Some(#root::reference::run)),
        false => quote!(#root::__private::None),
    };
    let tests = compiled.tests();
    let runner = graph.settings.runner.as_ref().filter(|_| !tests.is_empty());
    let tests =
        runner.map(|runner| functions(root, graph, in_folder, runner, &tests)).transpose()?;
    // An `inline` function is compiled, and its data linked, only where it is called.
    Ok(quote! {
        #[inline]
        fn __suite() -> #root::__private::Suite { #root::__private::decode_suite(#blob, #files, #reference) }
        /// Constructs the `test` blocks that have data.
        #[must_use]
        #[inline]
        pub fn cases() -> #root::__private::Cases { __suite().cases() }
        #tests
    })
}

/// About settings that came to nothing, once all the modules that share them are expanded.
pub(super) fn warnings(graph: &Graph, has_tests: bool) -> TokenStream {
    let (settings, mut idle) = (&graph.settings, Vec::new());
    if settings.runner.is_some() && !has_tests {
        idle.push((
            Setting::Runner,
            Message::new(Code::Unused, "`runner` has no test with data to run"),
        ));
    }
    for (index, pattern) in settings.skips.patterns.iter().enumerate() {
        if !pattern.has_matched.get() {
            let message =
                Message::new(Code::Unused, format!("{} matches no test", in_quotes(&pattern.text)));
            let advice = "a pattern matches a whole name as `cargo test` shows it, below this module; `*` is any text";
            idle.push((Setting::Skip(index), message.advise(advice)));
        }
    }
    let warnings = idle
        .into_iter()
        .filter(|_| !settings.allows(Code::Unused))
        .map(|(setting, message)| warning(graph, &Message { setting: Some(setting), ..message }));
    quote!(#(const _: () = { #warnings };)*)
}

fn functions(
    root: &TokenStream,
    graph: &Graph,
    in_folder: Option<&str>,
    runner: &Path,
    tests: &[Test],
) -> Result<TokenStream, Errors> {
    let functions = function_names(graph, tests)?.into_iter().zip(tests).enumerate();
    let functions = functions.map(|(index, (mut function, Test { range, refusal, .. }))| {
        let is_skipped = graph.settings.skips.matches(in_folder, &function.to_string());
        let ignore = match refusal {
            Some(reason) => Some(quote!(#[ignore = #reason])),
            None => is_skipped.then(|| quote!(#[ignore = "it matches `skip`"])),
        };
        // A failure is then reported at the test, and an editor offers to run it there.
        let span = match &graph.source {
            Source::Tokens(tokens) => tokens.span_at(range.start).into(),
            other => other.spans().first,
        };
        function.set_span(Span::call_site().located_at(span));
        let call = quote_spanned!(span=> __run_case(#index));
        quote!(#[test] #ignore #[allow(non_snake_case, uncommon_codepoints)] fn #function() { #call })
    });
    let runner =
        from_inside(runner, if in_folder.is_some() { quote!(super::super) } else { quote!(super) });
    Ok(quote! {
        #(#functions)*
        #[cfg(test)]
        #[track_caller]
        fn __run_case(__index: ::core::primitive::usize) {
            static __SUITE: #root::__private::OnceLock<#root::__private::Suite> = #root::__private::OnceLock::new();
            #root::__private::run_case(&__SUITE.get_or_init(__suite).case(__index), #runner);
        }
    })
}

fn function_names(graph: &Graph, tests: &[Test]) -> Result<Vec<Ident>, Errors> {
    let make_way = |name: &&str| match identifiers(&[name]).ok().map(|own| own[0].to_string()) {
        Some(own) if TAKEN.contains(&&*own) => own + "_",
        _ => (*name).to_owned(),
    };
    let names = Vec::from_iter(tests.iter().map(|test| make_way(&test.name)));
    identifiers(&Vec::from_iter(names.iter().map(String::as_str))).map_err(
        |Collision { first, second, identifier }| {
            let [one, other] = [first, second].map(|index| in_quotes(tests[index].name));
            let summary = format!("the tests {one} and {other} both become `fn {identifier}`");
            let mut message =
                Message::new(Code::NameCollision, summary).advise("rename one of them");
            message.range = Some(tests[second].range.clone());
            Errors::of_graph(graph, &[message])
        },
    )
}

/// The path is written outside the module, and used inside it.
fn from_inside(path: &Path, outside: TokenStream) -> TokenStream {
    let mut segments = path.segments.iter();
    match segments.next().map(|first| first.ident.to_string()).as_deref() {
        Some("self") => quote!(#outside #(::#segments)*),
        Some("super") => quote!(#outside::#path),
        _ => quote!({
            #[allow(unused_imports, clippy::wildcard_imports)]
            use #outside::*;
            #path
        }),
    }
}
