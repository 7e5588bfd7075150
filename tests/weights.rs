//! `@weights` constants against safetensors files and manifests.

mod common;

use common::{codes, graph};
use serde_json::{Value, json};
use webnn_wg::{Checked, ConstInit, Diagnostics, Options, check_with};

fn safetensors(header: &Value, data: &[u8]) -> Vec<u8> {
    let header = header.to_string();
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()
}

fn tensor(dtype: &str, shape: &[u64], start: u64, end: u64) -> Value {
    json!({"dtype": dtype, "shape": shape, "data_offsets": [start, end]})
}

/// Checks the constant `c` against the first of `files`.
fn load(
    constant: &str,
    files: &[(&str, Vec<u8>)],
    options: Options,
) -> Result<Checked, Diagnostics> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    let text = graph("", &format!("c: {constant};"), "y = identity(c);");
    check_with(&text, &options.weights(folder.path().join(files[0].0)))
}

fn embedded(constant: &str, files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    match &load(constant, files, Options::new().embed()).unwrap().graph().consts["c"].init {
        ConstInit::InlineBytes { bytes } => bytes.clone(),
        other => panic!("{other:?}"),
    }
}

fn assert_refused(constant: &str, files: &[(&str, Vec<u8>)], code: &str, words: &[&str]) {
    let result = load(constant, files, Options::new());
    assert_eq!(codes(&result), [code], "{constant}");
    let shown = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| shown.contains(word)), "{shown}");
}

#[test]
fn safetensors_are_found_converted_and_compared() {
    let header = json!({
        "__metadata__": {"rustnn.webnn.packed4": "1"},
        "onnx::enc.w": tensor("U8", &[2], 0, 2),
        "half": tensor("BF16", &[2], 2, 6),
        "a.b": tensor("U8", &[1], 6, 7),
        "a_b": tensor("U8", &[1], 7, 8),
        "p.q_r": tensor("U8", &[1], 8, 9),
        "p_q.r": tensor("U8", &[1], 9, 10),
    });
    let files =
        [("w.safetensors", safetensors(&header, &[1, 2, 0x80, 0x3f, 0, 0xc0, 7, 8, 9, 10]))];
    assert_eq!(embedded("u8[2] @weights(\"onnx__enc_w\")", &files), [1, 2]);
    assert_eq!(embedded("i4[3] @weights(\"onnx::enc.w\")", &files), [1, 2]);
    assert_eq!(
        embedded("f32[2] @weights(\"half\")", &files),
        [1_f32, -2.0].map(f32::to_le_bytes).concat()
    );
    assert_eq!(embedded("u8[1] @weights(\"a_b\")", &files), [8]);
    assert_refused("u8[1] @weights(\"p_q_r\")", &files, "missing_weight", &["`p.q_r` or `p_q.r`"]);
    assert_refused("u8[2] @weights(\"hafl\")", &files, "missing_weight", &["did you mean `half`"]);
    assert_refused(
        "f16[2] @weights(\"half\")",
        &files,
        "weight_mismatch",
        &["is f16[2]", "is bf16[2]"],
    );
    assert_refused(
        "u8[1, 2] @weights(\"onnx::enc.w\")",
        &files,
        "weight_mismatch",
        &["u8[1, 2]", "u8[2]"],
    );
    assert_refused(
        "u4[5] @weights(\"onnx::enc.w\")",
        &files,
        "weight_mismatch",
        &["packed, as u8[3]"],
    );
    let unmarked = [("w.safetensors", safetensors(&json!({"c": tensor("U8", &[1], 0, 1)}), &[0]))];
    assert_refused("i4[2]", &unmarked, "weight_mismatch", &["rustnn.webnn.packed4"]);
}

#[test]
fn a_damaged_safetensors_file_is_named_as_such() {
    let whole = safetensors(&json!({"c": tensor("F32", &[2], 0, 8)}), &[0; 8]);
    let overlapping = json!({"c": tensor("F32", &[2], 0, 8), "d": tensor("U8", &[4], 4, 8)});
    let files = [
        (whole[..whole.len() - 1].to_vec(), "truncated"),
        (whole[..20].to_vec(), "header claims"),
        (vec![1, 2], "too short"),
        (vec![0xff; 64], "header claims"),
        (safetensors(&json!([]), &[]), "header is invalid"),
        (safetensors(&json!({"c": tensor("F32", &[2], 0, 4)}), &[0; 8]), "take 8 bytes"),
        (safetensors(&json!({"c": tensor("F32", &[2], 8, 0)}), &[0; 8]), "ends before it starts"),
        (safetensors(&json!({"c": tensor("F32", &[u64::MAX, 9], 0, u64::MAX)}), &[]), "truncated"),
        (safetensors(&overlapping, &[0; 8]), "overlap"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n".to_vec(), "git lfs pull"),
    ];
    for (contents, cause) in files {
        assert_refused(
            "f32[2]",
            &[("w.safetensors", contents)],
            "invalid_weights",
            &["w.safetensors", cause],
        );
    }
}

#[test]
fn a_manifest_is_checked_with_or_without_its_data() {
    let manifest = json!({"tensors": {
        "c": {"dataType": "int4", "shape": [4], "byteOffset": 1, "byteLength": 2, "layout": null},
        "bare": {"byteOffset": 0, "byteLength": 4},
    }});
    let manifest = ("m.manifest.json", manifest.to_string().into_bytes());
    let (data, alone) = (("m.weights", vec![5, 6, 7, 8]), [manifest.clone()]);
    load("i4[4]", &alone, Options::new()).unwrap();
    assert_eq!(embedded("i4[4]", &[manifest.clone(), data.clone()]), [6, 7]);
    assert_eq!(embedded("i32[] @weights(\"bare\")", &[data, manifest.clone()]), [5, 6, 7, 8]);
    assert_refused("i4[2, 2]", &alone, "weight_mismatch", &["i4[2, 2]", "i4[4]"]);
    assert_refused("i64[] @weights(\"bare\")", &alone, "weight_mismatch", &["4 bytes, not 8"]);
    assert_refused("i4[4]", &[manifest, ("m.weights", vec![5])], "invalid_weights", &["truncated"]);
    assert_eq!(codes(&load("i4[4]", &alone, Options::new().embed())), ["invalid_weights"]);
}

#[test]
#[cfg(target_os = "linux")]
fn only_the_header_is_read() {
    // The file is sparse, and larger than any memory that a test has.
    const TENSOR: u64 = 1 << 38;
    let header =
        json!({"c": tensor("U8", &[4], 0, 4), "rest": tensor("U8", &[TENSOR], 4, TENSOR + 4)});
    let start = safetensors(&header, &[]);
    let file = tempfile::Builder::new().suffix(".safetensors").tempfile().unwrap();
    std::fs::write(&file, &start).unwrap();
    file.as_file().set_len(start.len() as u64 + TENSOR + 4).unwrap();
    check_with(&graph("", "c: u8[4];", "y = identity(c);"), &Options::new().weights(file.path()))
        .unwrap();
}
