//! The formatter keeps the graph and its comments, and has nothing more to do the second time.
#![no_main]

use webnn_wg::{TokenClass, check, parse_wg_text, tokenize};
use wg_core::format::format_file;
use wg_fuzz::is_small;

fn comments(text: &str) -> Vec<&str> {
    let comments = tokenize(text).into_iter().filter(|token| token.class() == TokenClass::Comment);
    comments.map(|token| text[token.range()].trim_end()).collect()
}

/// As it is written, and checked.
fn graphs(text: &str) -> [Option<String>; 2] {
    let graphs = [parse_wg_text(text), check(text).map(|checked| checked.into_graph())];
    graphs.map(|graph| serde_json::to_string(&graph.ok().filter(is_small)?).ok())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let new = match format_file(text, "g") {
        Ok(new) => new,
        Err(errors) => {
            assert!(errors.errors().all(|error| error.code() != "unprintable"), "{errors}");
            return assert!(check(text).is_err(), "{errors}");
        }
    };
    assert_eq!(format_file(&new, "g").unwrap(), new);
    assert_eq!(graphs(&new), graphs(text), "{new}");
    if check(text).is_ok() {
        assert_eq!(comments(&new), comments(text));
    }
});
