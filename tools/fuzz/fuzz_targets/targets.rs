//! The reader of limits files, and the built-in targets' facts on any graph.
#![no_main]

use webnn_wg::{Options, check, check_with};
use wg_fuzz::{assert_well_placed, scratch_file};

const GRAPH: &str = include_str!("../../../examples/models/tiny.webnn");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.starts_with("webnn_graph")) {
        let under = |target| check_with(text, &Options::new().target(target));
        match under("chromium-158-litert") {
            Ok(_) => assert!(check(text).is_ok()),
            Err(errors) => {
                assert_well_placed(&errors, text);
                assert!(under("portable").is_err());
            }
        }
        return;
    }
    let path = scratch_file("limits.json", bytes);
    if let Err(errors) = check_with(GRAPH, &Options::new().target(path.to_str().unwrap())) {
        assert_well_placed(&errors, GRAPH);
        let expected = ["unsupported", "invalid_setting", "unreadable_file"];
        assert!(errors.errors().all(|error| expected.contains(&error.code())), "{errors}");
    }
});
