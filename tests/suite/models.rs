//! The models of `examples/models`, without their checkpoints. `wg-rustnn/tests/models.rs` runs them.

use std::fs;

use webnn_wg::{Checked, ConstInit, Diagnostics, GraphJson, Options, check_file, include_wg};

const MODELS: [&str; 3] = ["resnet50", "minilm", "smollm2"];

fn path(model: &str) -> String {
    format!("examples/models/{model}.webnn")
}

fn load(model: &str, options: &Options) -> Result<Checked, Diagnostics> {
    let checked = check_file(path(model), options)?;
    assert_eq!(Vec::from_iter(checked.warnings().map(ToString::to_string)), [""; 0]);
    Ok(checked)
}

fn type_of(checked: &Checked, output: &str) -> String {
    checked.type_of(&checked.graph().outputs[output]).unwrap().to_string()
}

fn stored_numbers(graph: &GraphJson) -> u32 {
    let stored = graph.consts.values().filter(|c| matches!(c.init, ConstInit::Weights { .. }));
    stored.map(|constant| constant.shape.iter().product::<u32>()).sum()
}

#[test]
fn each_has_its_published_size_and_its_output() {
    let expected = [
        // Its parameters, and the statistics of its batch normalizations.
        (25_557_032 + 53_120, "logits", "f32[1, 1000]"),
        // Less BERT's pooler, which a sentence's embedding does not use.
        (22_713_216 - 147_840, "last_hidden_state", "f32[batch, seq, 384]"),
        (134_515_008, "present.29.key", "f32[1, 3, past + seq, 64]"),
    ];
    for (model, (size, output, ty)) in MODELS.into_iter().zip(expected) {
        let checked =
            load(model, &Options::new().target("rustnn-0.6").allow("needs_static_sizes")).unwrap();
        assert_eq!((stored_numbers(checked.graph()), &*type_of(&checked, output)), (size, ty));
    }
}

#[test]
fn each_is_portable_at_static_sizes() {
    let portable = || Options::new().target("portable");
    let options = [
        portable(),
        portable().set("BATCH", 2).set("SEQ", 8),
        portable().set("LAYERS", 2).set("SEQ", 8).set("PAST", 1),
        portable().set("LAYERS", 2).set("SEQ", 8),
        portable(),
        portable().set("SEQ", 4),
    ];
    let others = ["smollm2_fixed", "whisper_encoder", "whisper_decoder"];
    for (model, options) in MODELS.into_iter().chain(others).zip(options) {
        load(model, &options).unwrap();
    }
}

#[test]
fn each_fits_on_a_screen() {
    for (model, most) in MODELS.into_iter().zip([35, 40, 55]) {
        let text = fs::read_to_string(path(model)).unwrap();
        assert!(
            text.lines().count() <= most && text.lines().all(|line| line.len() <= 100),
            "{model}"
        );
    }
}

#[test]
fn a_smaller_decoder_takes_only_a_setting() {
    let small = include_wg!("examples/models/smollm2.webnn", set(LAYERS = 2, T = f16));
    let checked = load("smollm2", &Options::new().set("LAYERS", 2).set("T", "f16")).unwrap();
    assert!(&small == checked.graph());
    assert_eq!(small.outputs.len(), 1 + 2 * 2);
    assert_eq!(type_of(&checked, "logits"), "f16[1, 49152]");
}

#[test]
fn a_wrong_head_count_is_one_error_that_names_it() {
    for (model, parameter, count, said) in [
        ("smollm2", "HEADS", 7, "a WIDTH of 576 does not divide among 7 HEADS"),
        ("smollm2", "HEADS", 8, "8 heads do not divide among 3 key-value heads"),
        ("smollm2", "KV_HEADS", 2, "9 heads do not divide among 2 key-value heads"),
        ("minilm", "HEADS", 7, "a width of 384 does not divide among 7 heads"),
    ] {
        let errors = load(model, &Options::new().set(parameter, count)).unwrap_err();
        let [error] = Vec::from_iter(errors.errors())[..] else { panic!("{errors}") };
        assert!(error.message().contains(said), "{errors}");
    }
}

/// A manifest of all that the model reads, under this prefix.
fn manifest(model: &str, prefix: &str) -> tempfile::NamedTempFile {
    let mut tensors = serde_json::Map::new();
    for constant in load(model, &Options::new()).unwrap().graph().consts.values() {
        if let ConstInit::Weights { r#ref } = &constant.init {
            let (offset, length) =
                (tensors.len() << 30, 4 * constant.shape.iter().product::<u32>());
            let listed = serde_json::json!({ "dataType": "float32", "byteOffset": offset, "byteLength": length });
            tensors.insert(format!("{prefix}{ref}"), listed);
        }
    }
    let file = tempfile::Builder::new().suffix(".manifest.json").tempfile().unwrap();
    fs::write(&file, serde_json::json!({ "tensors": tensors }).to_string()).unwrap();
    file
}

fn only_warning(checked: &Checked) -> &str {
    let [warning] = Vec::from_iter(checked.warnings())[..] else { panic!("{checked:?}") };
    assert_eq!(warning.code(), "unread_weights");
    warning.message()
}

#[test]
fn a_layer_or_a_bias_that_is_left_out_is_one_warning() {
    let listed = manifest("smollm2", "");
    let options = Options::new().weights(listed.path());
    load("smollm2", &options).unwrap();
    let short = check_file(path("smollm2"), &options.set("LAYERS", 29)).unwrap();
    assert!(
        only_warning(&short)
            .contains("9 tensors numbered like one that it reads: `model.layers.29.")
    );

    let (listed, text) = (manifest("minilm", ""), fs::read_to_string(path("minilm")).unwrap());
    let bias = r#"dense", HIDDEN, bias = name != "encoder.layer.3")"#;
    let text = text.replace(r#"dense", HIDDEN)"#, bias);
    let checked = webnn_wg::check_with(&text, &Options::new().weights(listed.path())).unwrap();
    let said = "1 tensor of a module that it reads: `encoder.layer.3.intermediate.dense.bias`";
    assert!(only_warning(&checked).contains(said));
}

#[test]
fn each_missing_name_is_reported_with_the_prefix_that_it_lacks_or_has_too_much() {
    let listed = manifest("minilm", "bert.");
    let errors = load("minilm", &Options::new().weights(listed.path())).unwrap_err();
    assert_eq!(errors.errors().count(), 101);
    assert!(errors.errors().all(|error| error.help().unwrap().starts_with("did you mean `bert.e")));

    let text =
        fs::read_to_string(path("minilm")).unwrap().replace("\"encoder.", "\"model.bert.encoder.");
    let errors = webnn_wg::check_with(&text, &Options::new().weights(listed.path())).unwrap_err();
    assert!(errors.errors().all(|error| error.help().unwrap().starts_with("did you mean `bert.e")));
}

#[test]
fn the_file_of_layers_that_released_graphs_use_is_still_there() {
    let text = r#"webnn_graph "g" v2 { use "layers.webnn"; inputs { x: f32[1, 3, 8]; seen: u8[3]; }
        nodes { let h = split_heads(dense(x, "fc", 8), 2); y = attention(h, h, h, seen); } outputs { y; } }"#;
    let checked = webnn_wg::check_with(text, &Options::new().root("examples/models")).unwrap();
    assert_eq!(type_of(&checked, "y"), "f32[1, 3, 8]");
}
