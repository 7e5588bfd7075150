//! What `emit -o` and `fmt` do to files that exist.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::process::Command;

use crate::common::command;

const GRAPH: &str = r#"webnn_graph "g" v1 { use "lib.webnn"; inputs { x: u8[1]; } consts { w: u8[1]; }
  nodes{y=f(x,w);} outputs { y; } test "t" @tensors("case.safetensors") {} }"#;

fn safetensors(names: &[&str]) -> Vec<u8> {
    let entry = |(at, name)| {
        format!(r#""{name}":{{"dtype":"U8","shape":[1],"data_offsets":[{at},{}]}}"#, at + 1)
    };
    let header = format!("{{{}}}", Vec::from_iter(names.iter().enumerate().map(entry)).join(","));
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &vec![0; names.len()]].concat()
}

#[test]
fn emit_overwrites_no_file_that_it_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let read = [
        ("g.webnn", GRAPH.as_bytes().to_vec()),
        ("lib.webnn", b"fn f(a, b) { equal(a, b) }".to_vec()),
        ("case.safetensors", safetensors(&["x", "y"])),
        ("m.index.json", br#"{"weight_map": {"w": "shard.safetensors"}}"#.to_vec()),
        ("shard.safetensors", safetensors(&["w"])),
        ("limits.json", br#"{"equal": {"a": {"dataTypes": ["uint8"]}}}"#.to_vec()),
    ];
    read.iter().for_each(|(name, bytes)| fs::write(path(name), bytes).unwrap());
    let emit = |input: &str, output: &str| {
        let flags = ["--as", "json", "--weights", "m.index.json", "--target", "limits.json"];
        let mut command = command(&[&["emit", input, "-o", output], &flags[..]].concat());
        command
            .stdin(fs::File::open(path("g.webnn")).unwrap())
            .current_dir(&folder)
            .output()
            .unwrap()
    };
    for (name, bytes) in &read {
        let [soft, hard] = ["soft", "hard"].map(|kind| format!("{name}.{kind}"));
        symlink(name, path(&soft)).unwrap();
        fs::hard_link(path(name), path(&hard)).unwrap();
        for output in [*name, &soft, &hard] {
            let run = emit("g.webnn", output);
            let shown = String::from_utf8_lossy(&run.stderr);
            assert!(run.status.code() == Some(2) && shown.contains("name another file"), "{shown}");
        }
        assert_eq!(&fs::read(path(name)).unwrap(), bytes);
    }
    assert_eq!(emit("-", "g.webnn").status.code(), Some(2));
    for output in ["new.json", "new.json", "/dev/null"] {
        let run = emit("g.webnn", output);
        assert!(run.status.success(), "{output}: {}", String::from_utf8_lossy(&run.stderr));
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_whole_and_no_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let nodes = String::from_iter((0..200).map(|index| format!("v{index}=neg(x);")));
    let text = format!("webnn_graph \"g\" v1{{inputs{{x:f32[];}}nodes{{{nodes}}}outputs{{v0;}}}}");
    for name in ["g.webnn", "old", "linked"] {
        fs::write(path(name), &text).unwrap();
    }
    fs::hard_link(path("linked"), path("link")).unwrap();
    let emit = |output| format!("emit g.webnn --as json -o {output}");
    for arguments in [emit("old"), emit("linked"), emit("new"), "fmt g.webnn".to_owned()] {
        // No file may grow past one block.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_cargo-wg")]).current_dir(&folder);
        assert_eq!(shell.output().unwrap().status.code(), Some(2), "{arguments}");
    }
    let files = Vec::from_iter(fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(files.len() == 4 && files.iter().all(|file| fs::read_to_string(file).unwrap() == text));
}

#[test]
fn a_file_keeps_its_owner_and_its_other_names() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["g.webnn", "link"].map(|name| folder.path().join(name));
    let owner = || fs::metadata(&file).map(|file| (file.uid(), file.gid())).unwrap();
    for is_linked in [false, true] {
        fs::write(&file, "fn f(x)     {x}").unwrap();
        // Only root may give a file away. For others, the owner is their own.
        let _ = chown(&file, Some(4321), Some(4321));
        let before = owner();
        if is_linked {
            fs::hard_link(&file, &link).unwrap();
        }
        assert!(command(&["fmt", file.to_str().unwrap()]).status().unwrap().success());
        assert_eq!(owner(), before);
    }
    assert_eq!(fs::read_to_string(link).unwrap(), "fn f(x) { x }\n");
}
