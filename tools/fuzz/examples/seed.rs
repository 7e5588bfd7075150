//! Fills `tools/fuzz/corpus` with valid graphs from the conformance cases, and valid weights and limits files.

use std::fs;
use std::path::Path;

const CASE_FILES: &str =
    "authoring browser dynamic edges fixtures language library numbers settings state";

const MANIFEST: &str = r#"{"endianness": "little", "tensors": {
  "fc.weight": {"dataType": "float32", "shape": [4, 2], "byteOffset": 8, "byteLength": 32},
  "fc.bias": {"byteOffset": 40, "byteLength": 8}}}"#;

const LIMITS: &str = r#"{"maxTensorByteLength": 64, "preferredInputLayout": "nchw",
  "input": {"dataTypes": ["float32"], "rankRange": {"min": 0, "max": 8}},
  "gemm": {"a": {"dataTypes": ["float32", "int8"], "rankRange": {"min": 2, "max": 2}}},
  "softmax": {"output": {"dataTypes": ["float32"]}}, "cast": {"input": {"dataTypes": ["float32"]}}}"#;

/// Zeros, NaN, infinities and the ends of the integers, in whatever type they are read.
const EXTREMES: &[u8] =
    b"\0\0\0\0\0\0\0\x80\xff\xff\xff\xff\xff\xff\xff\x7f\0\0\x80\x7f\0\x7c\x80\xff\x01\0\0\0";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    let seed = |target: &str, name: &str, contents: &[u8]| {
        let folder = fuzz.join("corpus").join(target);
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), contents))
    };
    for file in CASE_FILES.split(' ') {
        for line in
            fs::read_to_string(fuzz.join(format!("../../tests/cases/{file}.jsonl")))?.lines()
        {
            let case: serde_json::Value = serde_json::from_str(line)?;
            let (id, text) =
                case["id"].as_str().zip(case["source"].as_str()).ok_or("not a case")?;
            let Ok(checked) = webnn_wg::check(text) else {
                continue;
            };
            seed("text", id, text.as_bytes())?;
            seed("format", id, text.as_bytes())?;
            seed("targets", id, text.as_bytes())?;
            seed("json", id, &serde_json::to_vec(checked.graph())?)?;
            let tight = Vec::from_iter(text.split_whitespace()).join(" ");
            seed("checker", id, tight.as_bytes())?;
            seed("reference", id, &[tight.as_bytes(), EXTREMES].concat())?;
            seed(
                "checker",
                &format!("{id}-dynamic"),
                tight.replace(" 4,", " %,").replace("[2,", "[&,").as_bytes(),
            )?;
        }
    }
    seed("targets", "limits", LIMITS.as_bytes())?;
    seed("evaluator", "choices", &Vec::from_iter(0..=255))?;
    seed("sizes", "choices", &Vec::from_iter(0..80))?;
    seed("weights", "manifest", MANIFEST.as_bytes())?;
    Ok(seed(
        "weights",
        "safetensors",
        &fs::read(fuzz.join("../../examples/models/tiny.safetensors"))?,
    )?)
}
