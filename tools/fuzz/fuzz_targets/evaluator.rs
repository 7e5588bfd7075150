//! Parameters, expressions, functions and loops. The bytes choose among the rules of a grammar, so
//! nearly every input reaches the evaluator.
#![no_main]

#[path = "../../../tests/suite/common/programs.rs"]
mod programs;

use webnn_wg::{check, parse_wg_text};
use wg_fuzz::{assert_sound, assert_well_placed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.iter().map(|&byte| usize::from(byte));
    let tokens = programs::tokens(&mut |count| bytes.next().unwrap_or(0) % count, true, true);
    let text = programs::spell(&tokens, || " ");
    if std::env::var_os("WG_SHOW").is_some() {
        eprintln!("{text}");
    }
    let result = check(&text);
    assert_sound(&result, &text);
    match (result, parse_wg_text(&text)) {
        (Ok(checked), unchecked) => {
            assert_eq!(unchecked.unwrap().nodes.len(), checked.graph().nodes.len());
            assert_eq!(check(&programs::spell(&tokens, || "")).unwrap().graph(), checked.graph());
        }
        (Err(_), Err(errors)) => assert_well_placed(&errors, &text),
        (Err(_), Ok(_)) => {}
    }
});
