//! `check` and `emit`, as a user runs them.

use crate::common::{command, wg};
use serde_json::{Value, json};

const TINY: &str = "examples/models/tiny.webnn";
const WEIGHTS: &str = "examples/models/tiny.safetensors";
const WRONG: &str = "webnn_graph \"g\" v1 {\n  inputs { x: f32[2]; }\n  nodes { y = rellu(x); }\n  outputs { y; }\n}";
const DYNAMIC: &str = r#"webnn_graph "g" v2 { inputs { x: i8[dyn("n", 8)]; } nodes { y = neg(x); } outputs { y; x; } }"#;

#[test]
fn a_right_graph_gets_the_summary_that_the_readme_shows() {
    let run = wg(&["check", TINY, "--weights", WEIGHTS, "--target", "portable"], "");
    assert_eq!((run.code, &*run.err), (0, ""));
    assert!(
        include_str!("../../README.md").contains(&format!("```text\n{}```", run.out)),
        "{}",
        run.out
    );
}

#[test]
fn every_file_is_checked_and_the_worst_decides() {
    let run = wg(&["check", "-", TINY], WRONG);
    assert_eq!(run.code, 1);
    assert!(run.err.contains("error[unknown_op]") && run.out.starts_with(TINY));
    assert!(!run.err.contains('\x1b'));
    assert_eq!(wg(&["check", "none.webnn", "-"], WRONG).code, 2);
}

#[test]
fn a_faulty_command_says_what_is_wrong_with_it() {
    let commands: [(&[&str], &str); 9] = [
        (&[], "Usage: cargo wg"),
        (&["check"], "<FILE>"),
        (&["check", "none.webnn"], "cannot read `none.webnn`"),
        (&["check", TINY, "--target", "portible"], "`portable`"),
        (&["check", TINY, "--allow", "unusd"], "`unused`"),
        (&["check", TINY, "--size", "n=1"], "no dynamic size"),
        (&["check", TINY, "--size", "n"], "has no `=`"),
        (&["emit", TINY, "--as", "onnx"], "possible values"),
        (&["emit", TINY, "--as", "js", "-o", "none/tiny.js"], "cannot write none/tiny.js"),
    ];
    for (arguments, expected) in commands {
        let run = wg(arguments, "");
        assert_eq!((run.code, &*run.out), (2, ""), "{arguments:?}");
        assert!(run.err.contains(expected), "{}", run.err);
    }
}

#[test]
fn settings_are_flags() {
    assert_eq!(wg(&["check", "-", "--allow", "unused,unknown_op"], WRONG).code, 0);
    assert!(
        wg(&["check", "-", "--target", "chromium-158-litert"], DYNAMIC)
            .err
            .contains("[unsupported]")
    );
    assert!(wg(&["check", "-", "--size", "n=3"], DYNAMIC).out.contains("output y: i8[3]"));
    let embedded = wg(&["emit", TINY, "--as", "webnn", "--weights", WEIGHTS, "--embed"], "");
    assert!(embedded.out.contains("@bytes") && !embedded.out.contains("@weights"));
}

#[test]
fn parameters_are_set_and_used_files_are_found() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lib.webnn"), "fn twice(x) {\n  softmax(x, axis=1)\n}")
        .unwrap();
    let text = r#"webnn_graph "g" v1 { use "lib.webnn"; params { T = f32; S = [2]; }
        inputs { x: T[..S]; } nodes { y = twice(x); } outputs { y; } }"#;
    let root = ["check", "-", "--root", folder.path().to_str().unwrap()];
    let with = |flags: &[&str]| wg(&[&root, flags].concat(), text);
    assert!(with(&["--set", "T=f16", "--set", "S = [2, 3]"]).out.contains("y: f16[2, 3]"));
    let error: Value = serde_json::from_str(&with(&["--message-format", "json"]).out).unwrap();
    assert!(
        error["file"].as_str().unwrap().ends_with("lib.webnn") && error["line"] == 2,
        "{error}"
    );
    for wrong in ["N=1", "T=(", "T="] {
        assert_eq!(with(&["--set", wrong]).code, 2, "{wrong}");
    }
    assert_eq!(wg(&root[..2], text).code, 1);
}

#[test]
fn fixing_the_sizes_keeps_the_warnings_that_still_hold() {
    let text = DYNAMIC.replace("i8", "f32");
    let run = wg(&["check", "-", "--target", "portable", "--size", "n=2"], text);
    assert_eq!(run.err.matches("warning[").count(), 1, "{}", run.err);
    assert!(run.err.contains("[passthrough_output]") && run.err.contains("line 1, column"));
}

#[test]
fn tools_get_one_object_a_line() {
    let lines = |text| {
        let run = wg(&["check", "-", "--message-format", "json"], text);
        assert_eq!(run.err, "");
        Vec::from_iter(run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()))
    };
    let [error] = &lines(WRONG)[..] else { panic!() };
    let start = WRONG.find("rellu").unwrap();
    assert_eq!(
        ["level", "code", "line", "column", "range", "help"].map(|key| error[key].clone()),
        [
            json!("error"),
            json!("unknown_op"),
            json!(3),
            json!(15),
            json!({"start": start, "end": start + 5}),
            json!("did you mean `relu`?")
        ]
    );
    let [warning, summary] = &lines(DYNAMIC)[..] else { panic!() };
    assert_eq!((&warning["level"], &summary["outputs"]["y"]), (&json!("warning"), &json!("i8[n]")));
}

#[test]
fn what_is_emitted_reads_back_from_standard_input() {
    let json = wg(&["emit", TINY, "--as", "json"], "").out;
    let text = wg(&["emit", "-", "--as", "webnn"], format!("\u{feff}\r\n{json}")).out;
    assert_eq!(wg(&["emit", "-", "--as", "json"], text).out, json);
    assert!(wg(&["emit", TINY, "--as", "dot"], "").out.starts_with("digraph"));
    assert!(wg(&["check", "-"], b"\xff\xfew\0").err.contains("UTF-16"));
}

#[test]
fn a_file_is_written_only_for_a_graph_that_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("g.js");
    let arguments = ["emit", "-", "--as", "js", "-o", path.to_str().unwrap(), "--size", "n=2"];
    let run = wg(&arguments[..6], DYNAMIC);
    assert!(run.code == 1 && run.err.contains("--size") && !path.exists(), "{}", run.err);
    let run = wg(&arguments, DYNAMIC);
    assert_eq!((run.code, &*run.out), (0, ""));
    assert!(std::fs::read_to_string(path).unwrap().contains("builder.neg(x"));
}

#[test]
fn colours_can_be_asked_for() {
    let output = command(&["check", "none.webnn"]).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(output.stderr.contains(&0x1b));
}

#[test]
fn cargo_s_colour_setting_holds_for_messages() {
    let run = |arguments: &[&str], setting| {
        let mut command = command(arguments);
        if setting == "never" {
            command.env("CLICOLOR_FORCE", "1");
        }
        let output = command.env("CARGO_TERM_COLOR", setting).output().unwrap();
        [output.stdout, output.stderr].concat().contains(&0x1b)
    };
    let (failing, graph) = (["check", "none.webnn"], ["emit", TINY, "--as", "webnn"]);
    assert_eq!(["always", "never", "auto"].map(|it| run(&failing, it)), [true, false, false]);
    assert_eq!(["always", "never"].map(|it| run(&graph, it)), [false, false]);
}

#[test]
fn a_target_judges_the_sizes_that_are_given() {
    let text = r#"webnn_graph "g" v2 {
        inputs { x: f32[dyn("n", 2000000000)]; } nodes { y = neg(x); } outputs { y; }
        test "t" { inputs { x = [1, 2]; } outputs { y = [-1, -2]; } }
    }"#;
    let with =
        |flags: &[&str]| wg(&[&["check", "-", "--target", "portable"], flags].concat(), text);
    assert_eq!(with(&[]).code, 1);
    let small = with(&["--size", "n=4"]);
    assert_eq!((small.code, &*small.err), (0, ""));
    let large = with(&["--size", "n=1999999999"]);
    assert!(large.code == 1 && large.err.contains("line 2, column"), "{}", large.err);
}

#[test]
fn fixing_the_sizes_adds_a_warning_beside_one_of_its_kind() {
    let text = r#"webnn_graph "g" v2 {
        inputs { x: f32[dyn("n", 8)]; } consts { far: i32[1] @values([9]); near: i32[1] @values([5]); }
        nodes { y = gather(x, far);
                z = gather(x, near); }
        outputs { y; z; }
    }"#;
    let lines = |size| {
        let run = wg(&["check", "-", "--size", size, "--message-format", "json"], text);
        let objects = run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        Vec::from_iter(objects.filter_map(|object| object["line"].as_u64()))
    };
    assert_eq!([lines("n=8"), lines("n=2")], [vec![3], vec![3, 4]]);
}

#[test]
fn a_file_of_functions_is_checked_for_its_names() {
    let right = wg(&["check", "examples/models/layers.webnn"], "");
    assert_eq!((right.code, &*right.err), (0, ""));
    assert_eq!(right.out, "examples/models/layers.webnn: a file of functions\n");
    let wrong = wg(&["check", "-"], "fn f(x) { relu(y) }");
    assert!(wrong.code == 1 && wrong.err.contains("unknown name `y`"), "{}", wrong.err);
}

#[test]
fn each_command_obeys_the_settings_of_the_graph() {
    let (file, folder) = ("tests/forms/settings.webnn", tempfile::tempdir().unwrap());
    let packed = folder.path().join("packed.safetensors");
    for (arguments, code) in [
        (&["run", file, "--input", "x=1"][..], 0),
        (&["pack", file, "-o", packed.to_str().unwrap()], 0),
        (&["emit", file, "--as", "json", "--embed"], 0),
        (&["check", file, "--set", "T=f16"], 1),
        (&["check", file, "--set", "T=f16", "--weights", ""], 0),
        (&["check", file, "--embed", "--weights", ""], 2),
    ] {
        let run = wg(arguments, "");
        assert!(run.code == code && !run.err.contains("warning"), "{arguments:?}: {}", run.err);
    }
    assert_eq!(wg(&["check", "-"], "webnn_graph \"g\" v2 { settings { a = 1; } }").code, 1);
}
