//! `weights` and `pack`.

use std::fs;
use std::path::Path;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::common::wg;

const GRAPH: &str = r#"webnn_graph "g" v2 {
    use std::nn;
    params { T = f32; LAYERS = 2; }
    inputs { x: T[1, 2]; }
    nodes {
        let h = x + nn::parameter("shift_by", T, [2]);
        for i in 0..LAYERS { h = nn::linear(h, "layers.{i}", 1 + 1, bias = false); }
        y = h;
    }
    outputs { y; }
}"#;

/// Its `shift.by` starts with `first`.
fn checkpoint(folder: &Path, first: f64) -> String {
    let doubles = [first, 1.0 / 3.0].map(f64::to_le_bytes).concat();
    let brains = [0x3f80_u16, 0xc000, 0x7f80, 0].map(u16::to_le_bytes).concat();
    let view =
        |dtype, shape: &[usize], bytes| TensorView::new(dtype, shape.to_vec(), bytes).unwrap();
    let mut tensors = vec![("shift.by".to_owned(), view(Dtype::F64, &[2], &doubles))];
    for name in ["layers.0", "layers.1", "layers.2", "layers.10", "head\u{1b}"] {
        tensors.push((format!("{name}.weight"), view(Dtype::BF16, &[2, 2], &brains)));
    }
    let path = folder.join("in.safetensors");
    fs::write(&path, safetensors::serialize(tensors, None).unwrap()).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn a_listing_folds_runs_and_marks_what_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let file = checkpoint(folder.path(), 1.0);
    let all = "\
head\u{fffd}.weight          bf16[2, 2]
layers.{0..3}.weight  bf16[2, 2]
layers.10.weight      bf16[2, 2]
shift.by              f64[2]
6 tensors, 0.0 MB
";
    assert_eq!(wg(&["weights", &file], "").out, all);
    let marked = wg(&["weights", &file, "--graph", "-"], GRAPH).out;
    assert!(
        marked.contains(
            "layers.{0..2}.weight  bf16[2, 2]\nlayers.2.weight       bf16[2, 2]  not read\n"
        ),
        "{marked}"
    );
    assert!(marked.ends_with("f64[2]\n6 tensors, 0.0 MB, 3 not read\n"), "{marked}");
}

#[test]
fn a_packed_file_has_what_the_graph_reads_in_its_types() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (checkpoint(folder.path(), 65504.0), folder.path().join("out.safetensors"));
    let out = out.to_str().unwrap();
    let refused = wg(&["check", "-", "--weights", &file, "--set", "T=f16"], GRAPH);
    assert!(refused.err.contains("cargo wg pack"), "{}", refused.err);

    let run = wg(&["pack", "-", "--weights", &file, "--set", "T=f16", "-o", out], GRAPH);
    assert!(run.code == 0 && run.err.contains("unread_weights"), "{}", run.err);
    let bytes = fs::read(out).unwrap();
    let packed = SafeTensors::deserialize(&bytes).unwrap();
    let halves = |name| (packed.tensor(name).unwrap().dtype(), packed.tensor(name).unwrap().data());
    assert_eq!(packed.len(), 3);
    assert_eq!(halves("shift_by"), (Dtype::F16, &[0xff, 0x7b, 0x55, 0x35][..]));
    assert_eq!(halves("layers.1.weight"), (Dtype::F16, &[0, 0x3c, 0, 0xc0, 0, 0x7c, 0, 0][..]));
    let again = wg(&["check", "-", "--weights", out, "--set", "T=f16"], GRAPH);
    assert_eq!((again.code, &*again.err), (0, ""));
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (checkpoint(folder.path(), 65520.0), folder.path().join("out.safetensors"));
    fs::write(&out, "old").unwrap();
    let pack = |more: &[&str]| wg(&[&["pack", "-", "--weights", &file], more].concat(), GRAPH);
    for (more, code, said) in [
        (
            &["--set", "T=f16", "-o", out.to_str().unwrap()][..],
            1,
            "element 0 of `shift_by` is 6.552e4",
        ),
        (&["--set", "LAYERS=4", "-o", out.to_str().unwrap()], 1, "missing_weight"),
        (&["-o", &file], 2, "which was read for the graph"),
    ] {
        let run = pack(more);
        assert!(run.code == code && run.err.contains(said), "{}", run.err);
    }
    assert_eq!(
        (fs::read(&out).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"old".into(), 2)
    );
}
