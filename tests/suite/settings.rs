//! `Options::set` and `Options::file`.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use crate::common::codes;
use webnn_wg::{Checked, Options, check_file, check_with};

const USER: &str = r#"webnn_graph "g" v1 {
  use "lib/a.webnn";
  inputs { x: f32[2]; } nodes { y = a(x); } outputs { y; }
}"#;
const A: &str = "use \"../b.webnn\";\nfn a(x) { b(x) }";

fn operator(checked: Checked) -> String {
    checked.graph().nodes[0].op.clone()
}

#[test]
fn a_float_stays_a_float_and_an_integer_an_integer() {
    let text = r#"webnn_graph "g" v1 { params { S = 0.5; }
        inputs { x: f32[2]; } nodes { y = relu(x, metadata = [S]); } outputs { y; } }"#;
    let set = |value: &dyn Display| {
        let checked = check_with(text, &Options::new().set("S", value)).unwrap();
        checked.graph().nodes[0].options["metadata"][0].clone()
    };
    for float in [1.0, -2.0, -0.0, 0.25, 1e23, f64::MAX] {
        assert!(set(&float).is_f64() && set(&float).as_f64().unwrap().to_bits() == float.to_bits());
    }
    assert!(set(&3_f32).is_f64() && set(&1e20_f32) == 1e20);
    for integer in [&1 as &dyn Display, &1_u64, &"1", &"3 - 2"] {
        assert_eq!(set(integer).as_i64(), Some(1));
    }
}

#[test]
fn text_in_memory_needs_no_folder_and_opens_no_file() {
    let options = Options::new().file("./lib/a.webnn", A);
    let with_b = |text: &str| check_with(USER, &options.clone().file("b.webnn", text));
    assert_eq!(operator(with_b("\u{feff}fn b(x) { neg(x) }").unwrap()), "neg");

    let errors = with_b("\nfn b(x) { ngg(x) }").unwrap_err();
    let error = errors.errors().next().unwrap();
    assert_eq!((error.file(), error.line()), (Some(Path::new("lib/../b.webnn")), Some(2)));

    let on_disk = "use \"../examples/models/layers.webnn\"; fn a(x) { neg(x) }";
    let refused = check_with(USER, &options.file("lib/a.webnn", on_disk));
    assert_eq!(codes(&refused), ["unreadable_file"]);
}

#[test]
fn text_in_memory_comes_before_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("lib")).unwrap();
    for (name, text) in [("g.webnn", USER), ("lib/a.webnn", A), ("b.webnn", "fn b(x) { abs(x) }")] {
        fs::write(path(name), text).unwrap();
    }
    let from_file = |options: Options| operator(check_file(path("g.webnn"), &options).unwrap());
    assert_eq!(from_file(Options::new()), "abs");
    assert_eq!(from_file(Options::new().file("lib/a.webnn", A)), "abs");
    for name in [path("b.webnn"), "b.webnn".into()] {
        let options = Options::new().file(name, "fn b(x) { neg(x) }");
        assert_eq!(from_file(options.clone()), "neg");
        assert_eq!(operator(check_with(USER, &options.root(folder.path())).unwrap()), "neg");
    }
}
