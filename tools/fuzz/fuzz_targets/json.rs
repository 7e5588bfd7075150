//! The JSON reader, and the checker on graphs that text cannot say.
#![no_main]

use webnn_wg::{Options, check_file};
use wg_fuzz::{assert_sound, scratch_file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let result = check_file(scratch_file("graph.json", bytes), &Options::new());
    assert_sound(&result, &String::from_utf8_lossy(bytes));
});
