//! What users read when a macro fails. `TRYBUILD=overwrite` rewrites the `.stderr` files.

use std::fs;
use std::path::Path;

use crate::common;

#[test]
fn errors_read_as_recorded() {
    // Paths in the cases start from the crate that trybuild makes.
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/webnn-wg");
    fs::create_dir_all(&project).unwrap();
    for folder in ["tests/ui/files", "examples/models"] {
        for path in common::files_in(folder.as_ref(), "") {
            fs::copy(&path, project.join(path.file_name().unwrap())).unwrap();
        }
    }
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn every_code_that_a_macro_can_give_has_a_case() {
    let recorded = common::files_in("tests/ui".as_ref(), ".stderr").into_iter();
    let recorded = String::from_iter(recorded.map(|path| fs::read_to_string(path).unwrap()));
    let codes = include_str!("../../docs/diagnostics.md")
        .lines()
        .filter_map(|line| line.strip_prefix("### "));
    let missing = Vec::from_iter(codes.filter(|code| !recorded.contains(&format!("[{code}]"))));
    assert_eq!(missing, ["unprintable"], "it comes only from a method");
}
