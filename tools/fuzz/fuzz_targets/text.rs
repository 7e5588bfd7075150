//! The parser, the printer and the tokenizer.
#![no_main]

use webnn_wg::{check, parse_wg_text, tokenize};
use wg_fuzz::{assert_prints, assert_sound, assert_well_placed, is_small};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match parse_wg_text(text) {
        Ok(graph) if is_small(&graph) => assert_prints(&graph),
        Ok(_) => return,
        Err(errors) => {
            assert_well_placed(&errors, text);
            assert!(errors.errors().all(|error| error.line().is_some()), "{errors}");
        }
    }
    assert_sound(&check(text), text);
    let mut end = 0;
    for token in tokenize(text) {
        assert!(end <= token.range().start && !text[token.range()].is_empty());
        end = token.range().end;
    }
});
