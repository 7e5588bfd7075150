//! `@weights` constants against safetensors files and manifests.

use crate::common::{codes, graph};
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
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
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

/// The warnings about a file that serves `c: u8[2]`, which `allow` must silence.
fn oddities(files: &[(&str, Vec<u8>)]) -> String {
    let allowed = load("u8[2]", files, Options::new().allow("odd_weights")).unwrap();
    assert_eq!(allowed.warnings().count(), 0);
    let checked = load("u8[2]", files, Options::new()).unwrap();
    assert!(checked.warnings().all(|warning| warning.code() == "odd_weights"));
    checked.warnings().map(ToString::to_string).collect()
}

/// A manifest of tensors, each with its offset and length.
fn manifest(tensors: &[(&str, u64, u64)]) -> Vec<u8> {
    let entry = |&(name, offset, length): &(&str, _, _)| {
        (name.to_owned(), json!({"byteOffset": offset, "byteLength": length}))
    };
    json!({"tensors": Value::from_iter(tensors.iter().map(entry))}).to_string().into_bytes()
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
fn the_case_of_an_ending_does_not_matter() {
    let (list, data) = (manifest(&[("c", 0, 2)]), vec![1, 2]);
    for (first, second) in [("m.manifest.JSON", "m.weights"), ("M.MANIFEST.JSON", "M.Weights")] {
        let mut files = [(first, list.clone()), (second, data.clone())];
        assert_eq!(embedded("u8[2]", &files), data);
        files.reverse();
        assert_eq!(embedded("u8[2]", &files), data);
    }
    let whole = safetensors(&json!({"c": tensor("U8", &[2], 0, 2)}), &data);
    assert_eq!(embedded("u8[2]", &[("w.SafeTensors", whole)]), data);
}

#[test]
fn an_odd_manifest_is_a_warning() {
    let alone = |tensors| oddities(&[("m.manifest.json", manifest(tensors))]);
    assert_eq!(alone(&[("c", 8, 2), ("tied", 8, 2), ("empty", 9, 0), ("next", 10, 2)]), "");
    let shown = alone(&[("c", 0, 2), ("a", 8, 8), ("tied", 8, 8), ("b", 12, 8)]);
    assert!(shown.contains("`a` (bytes 8..16) and `b` (bytes 12..20) overlap"), "{shown}");

    let with_data = |offset, data: &[u8]| {
        oddities(&[
            ("m.weights", data.to_vec()),
            ("m.manifest.json", manifest(&[("c", offset, 2)])),
        ])
    };
    assert_eq!(with_data(8, b"WGWT\x01\0\0\0ab") + &with_data(0, b"ab"), "");
    assert!(with_data(8, b"<html><body>").contains("lacks `WGWT`: it is `<html><b`"));
    assert!(with_data(8, b"WGWT\x02\0\0\0ab").contains("version"));
    assert!(with_data(0, b"WGWT\x01\0\0\0ab").contains("inside the header"));
}

#[test]
fn an_odd_safetensors_file_is_a_warning() {
    let files = [
        (json!({"c": tensor("U8", &[2], 0, 2)}), 6, "ends in 4 unused bytes"),
        (json!({"c": tensor("U8", &[2], 1, 3)}), 3, "`c` comes after 1 unused byte"),
        (json!({"c": tensor("u8", &[2], 0, 2)}), 2, "which the format spells `U8`"),
        (json!({"c": tensor("U8", &[2], 0, 2), "d": tensor("Q4", &[], 2, 3)}), 3, "format lacks"),
        (json!({"c": tensor("U8", &[2], 0, 2), "d": tensor("F64", &[], 2, 3)}), 3, "do not fit"),
    ];
    for (header, length, cause) in files {
        let shown = oddities(&[("w.safetensors", safetensors(&header, &vec![0; length]))]);
        assert!(shown.contains(cause) && shown.contains("reader refuses"), "{shown}");
    }
}

#[test]
fn a_file_is_clean_exactly_if_the_safetensors_crate_reads_it() {
    let dtypes = [("F4", 4), ("F6_E2M3", 6), ("BOOL", 8), ("f16", 16), ("BF16", 16), ("F64", 64)];
    let mut random = fastrand::Rng::with_seed(3);
    let mut clean = 0;
    for _ in 0..400 {
        let (mut header, mut end) = (json!({"c": tensor("U8", &[2], 0, 2)}), 2);
        let slip = |random: &mut fastrand::Rng, at: u64| match random.u8(..16) {
            0 => at + 1,
            1 => at.saturating_sub(1),
            _ => at,
        };
        for name in ["a", "b"] {
            let ((dtype, bits), size) = (random.choice(dtypes).unwrap(), random.u64(..5));
            let start = slip(&mut random, end);
            end = slip(&mut random, start + size * bits / 8);
            header[name] = tensor(dtype, &[size], start, end);
        }
        let file = safetensors(&header, &vec![0; slip(&mut random, end) as usize]);
        let is_read = safetensors::SafeTensors::deserialize(&file).is_ok();
        let ours = load("u8[2]", &[("w.safetensors", file)], Options::new());
        assert_eq!(ours.is_ok_and(|checked| checked.warnings().count() == 0), is_read, "{header}");
        clean += usize::from(is_read);
    }
    assert!((50..350).contains(&clean), "{clean}");
}

#[test]
fn shards_are_read_through_their_index() {
    let first = json!({"a.w": tensor("U8", &[1], 0, 1), "c": tensor("U8", &[2], 1, 3)});
    let second = json!({"c": tensor("U8", &[2], 0, 2)});
    let files = |map: Value| {
        let index = json!({"metadata": {"total_size": 3}, "weight_map": map}).to_string();
        [
            ("m/model.safetensors.index.json", index.into_bytes()),
            ("m/1.safetensors", safetensors(&first, &[1, 2, 3])),
            ("m/more/2.safetensors", safetensors(&second, &[4, 5])),
            ("outside.safetensors", safetensors(&second, &[6, 7])),
        ]
    };
    let whole = files(json!({"a.w": "./1.safetensors", "c": "more/2.safetensors"}));
    assert_eq!(embedded("u8[2]", &whole), [4, 5]);
    assert_eq!(embedded("u8[1] @weights(\"a_w\")", &whole), [1]);
    assert_refused("u8[3]", &whole, "weight_mismatch", &["2.safetensors` is u8[2]"]);
    assert_refused("u8[1] @weights(\"a.x\")", &whole, "missing_weight", &["index.json", "`a.w`"]);
    for (map, code, cause) in [
        (json!({"c": "../outside.safetensors"}), "invalid_weights", "outside its folder"),
        (json!({"c": "more/../../outside.safetensors"}), "invalid_weights", "outside its folder"),
        (json!({"c": "/outside.safetensors"}), "invalid_weights", "outside its folder"),
        (json!({"c": "pytorch_model.bin"}), "invalid_weights", "not a `.safetensors` file"),
        (json!({"d": "1.safetensors"}), "invalid_weights", "no such tensor"),
        (json!({"c": "3.safetensors"}), "unreadable_file", "index.json` names it"),
        (json!([]), "invalid_weights", "not an index of shards"),
    ] {
        assert_refused("u8[2]", &files(map), code, &[cause]);
    }
    load("u8[2]", &[("a.index.json", manifest(&[("c", 0, 2)]))], Options::new()).unwrap();
}

#[test]
fn what_keeps_a_file_from_being_json_is_named() {
    for (text, cause) in [
        ("\u{feff} \r\n", "it is empty"),
        ("{\n  // exported\n}", "no comments"),
        ("```json\n{}\n```", "Markdown fence"),
        ("{'é': 1}", "double quotes"),
        ("{\"é\": -Infinity}", "no NaN or infinity"),
        ("{\"é\": \"\\#\"}", "invalid escape"),
    ] {
        for name in ["m.manifest.json", "m.safetensors.index.json"] {
            assert_refused("u8[2]", &[(name, text.into())], "invalid_weights", &[cause, "line"]);
        }
        let shown = webnn_wg::check_json(text, &Options::new()).unwrap_err().to_string();
        assert!(shown.contains(cause), "{shown}");
    }
}

#[test]
fn a_missing_file_is_given_with_the_path_that_was_tried() {
    let tried = std::env::current_dir().unwrap().join("none");
    let results = [
        webnn_wg::check_file("none.webnn", &Options::new()),
        check_with("", &Options::new().weights("none.safetensors")),
        check_with("", &Options::new().weights("none.weights")),
    ];
    for result in results {
        let shown = result.unwrap_err().to_string();
        assert!(shown.contains(&format!("tried `{}.", tried.display())), "{shown}");
    }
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

#[test]
fn an_index_of_shards_may_name_a_variant() {
    let index = json!({"weight_map": {"c": "1.fp16.safetensors"}}).to_string().into_bytes();
    let shard = safetensors(&json!({"c": tensor("U8", &[2], 0, 2)}), &[4, 5]);
    for name in ["model.safetensors.index.fp16.json", "model.safetensors.fp16.index.json"] {
        let files = [(name, index.clone()), ("1.fp16.safetensors", shard.clone())];
        assert_eq!(embedded("u8[2]", &files), [4, 5]);
    }
}

#[test]
fn bool_serves_only_u8() {
    let header =
        json!({"__metadata__": {"rustnn.webnn.packed4": "1"}, "c": tensor("BOOL", &[2], 0, 2)});
    let files = [("w.safetensors", safetensors(&header, &[1, 0]))];
    assert_eq!(embedded("u8[2]", &files), [1, 0]);
    for other in ["i8[2]", "u4[4]", "u8[3]"] {
        assert_refused(other, &files, "weight_mismatch", &["is BOOL[2]"]);
    }
}

#[test]
fn a_tensor_that_another_constant_reads_is_not_suggested() {
    let files =
        [("w.safetensors", safetensors(&json!({"q_proj.bias": tensor("U8", &[1], 0, 1)}), &[0]))];
    let help = |others: &str| {
        let constants = format!("u8[1] @weights(\"k_proj.bias\"){others}");
        let errors = load(&constants, &files, Options::new()).unwrap_err();
        errors.errors().next().unwrap().help().map(str::to_owned)
    };
    assert_eq!(help("").unwrap(), "did you mean `q_proj.bias`?");
    assert_eq!(help("; q: u8[1] @weights(\"q_proj.bias\")"), None);
    assert_eq!(help("; q_proj_bias: u8[1]"), None);
}
