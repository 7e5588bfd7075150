//! `cargo wg run`.

use std::fs;

use crate::common::{Run, wg};

const NORM: &str = r#"webnn_graph "norm" v2 {
    params { T = f32; }
    inputs { x: T[dyn("n", 8)]; gain: T[dyn("n", 8)]; }
    fn norm(v) {
        let centred = v - reduceMean(v);
        let variance = reduceMean(centred * centred);
        centred / sqrt(variance + 1e-5)
    }
    nodes {
        let h = x;
        for i in 0..2 { h = norm(h) * gain; }
        y = tanh(h);
    }
    outputs { y; }
}"#;
const INPUTS: [&str; 4] = ["--input", "gain=random(1, 1)", "--input", "x=[800, -800, 800, -800]"];

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("norm.webnn"), NORM).unwrap();
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn run(&self, flags: &[&[&str]]) -> Run {
        wg(&[&["run", &self.path("norm.webnn")][..], &flags.concat()].concat(), "")
    }
}

#[test]
fn it_prints_each_output() {
    let run = wg(&[&["run", "-"][..], &INPUTS].concat(), NORM);
    assert_eq!((run.code, &*run.err), (0, ""));
    assert_eq!(
        run.out,
        "y: f32[4]\n  from -0.76159203 to 0.76159203, mean 0.0\n  [0.76159203, -0.76159203, 0.76159203, -0.76159203]\n"
    );
    let json = wg(&["emit", "-", "--as", "json"], NORM).out;
    assert_eq!(wg(&[&["run", "-"][..], &INPUTS].concat(), json).out, run.out);
}

#[test]
fn it_names_the_line_that_overflows() {
    let run = Folder::new().run(&[&INPUTS, &["--set", "T=f16"]]);
    assert_eq!(run.code, 0);
    for part in ["warning[suspect_value]: mul: ", "norm.webnn:6:35", "is called here", "`i = 0`"] {
        assert!(run.err.contains(part), "{}", run.err);
    }
    assert_eq!(run.err.matches("warning").count(), 1);
}

#[test]
fn a_line_shows_what_it_makes_and_what_its_calls_give() {
    let shown =
        |place| Folder::new().run(&[&INPUTS, &["--show", place]]).out.matches(" at ").count();
    assert_eq!([shown("norm.webnn:6"), shown("norm.webnn:11"), shown("x")], [4, 4, 1]);
}

#[test]
fn against_points_at_the_last_match() {
    let folder = Folder::new();
    let saved = folder.path("acts.safetensors");
    let inputs = ["--input", "x=[1, 2, 4, 8]", "--input", "_=random(1, 2)"];
    assert_eq!(
        folder
            .run(&[
                &inputs,
                &["--show", "norm.webnn:11", "--show", "x", "--show", "gain", "-o", &saved]
            ])
            .code,
        0
    );
    let right = folder.run(&[&["--inputs", &saved, "--against", &saved]]);
    assert!(right.code == 0 && right.out.contains("Matched 7 of 7"), "{}{}", right.out, right.err);

    fs::write(folder.path("norm.webnn"), NORM.replace("* gain;", "* gain + i;")).unwrap();
    let wrong = folder.run(&[&["--inputs", &saved, "--against", &saved]]);
    let (_, end) = wrong.out.split_once("Nothing matches:\n  y: f32[4]\n").expect(&wrong.out);
    assert!(wrong.code == 1 && end.contains("norm.webnn:11:") && end.contains("`i = 1`"), "{end}");
}

#[test]
fn bad_input_is_named_and_changes_no_file() {
    let folder = Folder::new();
    let [saved, damaged, out] =
        ["in.safetensors", "damaged.safetensors", "out.safetensors"].map(|it| folder.path(it));
    folder.run(&[&INPUTS, &["--show", "x", "-o", &saved]]);
    let bytes = fs::read(&saved).unwrap();
    fs::write(&damaged, &bytes[..bytes.len() - 4]).unwrap();
    let faults: [(&[&str], &str); 11] = [
        (&[], "no value is given for `gain`, `x`"),
        (&["--inputs", &saved], "the file in `--inputs` has `x`, `y`"),
        (
            &["--inputs", &saved, "--input", "gain=1", "--set", "T=f16"],
            "`x` is f32[4], but the graph takes f16[",
        ),
        (
            &["--inputs", &saved, "--input", "gain=[1, 2]"],
            "`x` is f32[4], but the graph takes f32[2]",
        ),
        (&["--inputs", &damaged], "truncated"),
        (&["--input", "gian=1"], "it has `gain`"),
        (&["--input", "_=random(0, 1)"], "nothing in the command fixes its size"),
        (&["--input", "_=[1, 2"], "in `--input` `gain=[1, 2`"),
        (&["--input", "_=[1]", "--show", "norm.webnn:2"], "no value is made at"),
        (&["--input", "_=[1]", "--show", "centred"], "FILE:LINE"),
        (&["--input", "_=[1]", "--against", &damaged], "truncated"),
    ];
    for (flags, said) in faults {
        let run = folder.run(&[flags, &["-o", &out]]);
        assert!(run.code == 2 && run.err.contains(said), "{flags:?}: {}", run.err);
        assert!(!fs::exists(&out).unwrap());
    }
    let over = folder.run(&[&["--inputs", &saved, "--input", "gain=1", "-o", &saved]]);
    assert!(over.code == 2 && over.err.contains("name another file"), "{}", over.err);
    assert_eq!(fs::read(&saved).unwrap(), bytes);
}
