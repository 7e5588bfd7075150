//! The readers of safetensors headers and of manifests.
#![no_main]

use webnn_wg::{ConstInit, Options, check_with};
use wg_fuzz::{assert_well_placed, scratch_file};

const GRAPH: &str = include_str!("../../../examples/models/tiny.webnn");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let is_manifest = bytes.starts_with(b"{");
    scratch_file("w.weights", &[7; 128]);
    let path = scratch_file(if is_manifest { "w.manifest.json" } else { "w.safetensors" }, bytes);
    let options = Options::new().weights(path);
    match check_with(GRAPH, &options) {
        Err(errors) => assert_well_placed(&errors, GRAPH),
        // What passes the check can be loaded, and has the declared lengths.
        Ok(_) => {
            let loaded = check_with(GRAPH, &options.embed()).unwrap().into_graph();
            assert!(
                loaded.consts.values().all(|c| matches!(c.init, ConstInit::InlineBytes { .. }))
            );
            loaded.check().unwrap();
        }
    }
});
