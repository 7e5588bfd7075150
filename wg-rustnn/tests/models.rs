//! The models of `examples/models` give PyTorch's numbers from their public checkpoints.
//! `.ci/run models` downloads those, and `tools/pytorch` has the numbers.

#[path = "../../tests/suite/typed/greedy.rs"]
mod greedy;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use greedy::PROMPT;
use serde_json::{Map, Value};
use webnn_wg::run::Weights;
use webnn_wg::{Checked, Options, Tensor, Tensors, check_file, reference};

const TOLERANCE: f64 = 1e-3;
const SENTENCE: [i32; 8] = [101, 1037, 10629, 2008, 4012, 22090, 2015, 102];

webnn_wg::wg_module! {
    mod smollm2 = "../examples/models/smollm2_fixed.webnn", model;
}

fn checkpoint(model: &str) -> PathBuf {
    let folder = std::env::var_os("WG_CHECKPOINTS").expect("WG_CHECKPOINTS");
    Path::new(&folder).join(format!("{model}.safetensors"))
}

fn load(model: &str, options: Options) -> Checked {
    let path = format!("../examples/models/{model}.webnn");
    let checked = check_file(
        path,
        &options
            .weights(checkpoint(model.trim_end_matches("_encoder").trim_end_matches("_decoder"))),
    );
    let checked = checked.unwrap_or_else(|errors| panic!("{errors}"));
    assert_eq!(Vec::from_iter(checked.warnings().map(ToString::to_string)), [""; 0]);
    checked
}

#[derive(Clone, Copy, Debug)]
enum Engine {
    Reference,
    Rustnn,
}

impl Engine {
    fn load(self, model: &str) -> Checked {
        let options = match self {
            Self::Reference => Options::new(),
            Self::Rustnn => Options::new().target("rustnn-0.6").allow("needs_static_sizes"),
        };
        load(model, options.embed())
    }

    fn run(self, model: &Checked, inputs: &Tensors) -> Tensors {
        let outputs = match self {
            Self::Reference => reference::run(model.graph(), inputs).map_err(|e| e.to_string()),
            Self::Rustnn => wg_rustnn::run(model.graph(), inputs).map_err(|e| e.to_string()),
        };
        outputs.unwrap_or_else(|error| panic!("{error}"))
    }
}

fn run_in_chromium(model: &str, options: Options, inputs: &Tensors, output: &str) -> Vec<f64> {
    let [module, given] = ["mjs", "json"]
        .map(|ending| Path::new(env!("CARGO_TARGET_TMPDIR")).join(model).with_extension(ending));
    fs::write(&module, load(model, options.target("portable")).to_js().unwrap()).unwrap();
    let numbers = inputs.iter().map(|(name, tensor)| (name.clone(), tensor.to_f64().into()));
    fs::write(&given, Value::from(Map::from_iter(numbers)).to_string()).unwrap();

    let files = ["../tools/chromium/run.mjs".into(), module, given, checkpoint(model)];
    let done = Command::new("node").args(files).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    let mut outputs: Value = serde_json::from_slice(&done.stdout).unwrap();
    serde_json::from_value(outputs[output].take()).unwrap()
}

fn assert_close(what: &str, pairs: impl Iterator<Item = (f64, f64)>) {
    let differences = pairs.map(|(found, expected)| (found - expected).abs());
    // In this order, a NaN without a sign is the largest.
    let largest = differences.max_by(f64::total_cmp).unwrap();
    println!("{what} differs by at most {largest:.1e}");
    assert!(largest <= TOLERANCE, "{what}");
}

/// The record has the one output's shape, the place of its largest element, and some elements.
fn assert_as_pytorch(model: &str, how: &str, found: &[f64]) {
    let text = fs::read(format!("../tools/pytorch/{model}.json")).unwrap();
    let record: Value = serde_json::from_slice(&text).unwrap();
    let expected = record["outputs"].as_object().unwrap().values().next().unwrap();

    let shape: Vec<usize> = serde_json::from_value(expected["shape"].clone()).unwrap();
    assert_eq!(found.len(), shape.iter().product::<usize>());
    let elements = expected["elements"].as_object().unwrap().iter();
    let pairs = elements.map(|(at, n)| (found[at.parse::<usize>().unwrap()], n.as_f64().unwrap()));
    assert_close(&format!("{model} {how}"), pairs);
    let largest = (0..found.len()).max_by(|&a, &b| found[a].total_cmp(&found[b]));
    assert_eq!(expected["argmax"], largest.unwrap());
}

fn rows<const N: usize>(named: [(&str, &[i32]); N]) -> Tensors {
    let row = |numbers: &[i32]| Tensor::new(&[1, numbers.len()], numbers).unwrap();
    named.into_iter().map(|(name, numbers)| (name.to_owned(), row(numbers))).collect()
}

fn sawtooth(length: usize) -> Vec<f32> {
    (0..length).map(|i| (i * 7 % 255) as f32 / 127.5 - 1.0).collect()
}

fn image() -> Tensors {
    let pixels = sawtooth(3 * 224 * 224);
    [("pixel_values".to_owned(), Tensor::new(&[1, 3, 224, 224], &pixels).unwrap())].into()
}

fn sentence(padding: usize) -> Tensors {
    let padded = |numbers: [i32; 8]| [&numbers[..], &vec![0; padding]].concat();
    rows([
        ("input_ids", &padded(SENTENCE)),
        ("token_type_ids", &padded([0; 8])),
        ("attention_mask", &padded([1; 8])),
    ])
}

#[test]
#[ignore = "needs the checkpoints"]
fn natively() {
    for engine in [Engine::Reference, Engine::Rustnn] {
        resnet50(engine);
        minilm_with_and_without_padding(engine);
        smollm2_at_once_and_through_its_cache(engine);
        whisper(engine);
    }
}

fn resnet50(engine: Engine) {
    let outputs = engine.run(&engine.load("resnet50"), &image());
    assert_as_pytorch("resnet50", &format!("on {engine:?}"), &outputs["logits"].to_f64());
}

fn minilm_with_and_without_padding(engine: Engine) {
    const WIDTH: usize = 384;
    let model = engine.load("minilm");
    for padding in [0, 3] {
        let outputs = engine.run(&model, &sentence(padding));
        let states = &outputs["last_hidden_state"].to_f64()[..SENTENCE.len() * WIDTH];
        assert_as_pytorch("minilm", &format!("on {engine:?}, padded by {padding},"), states);

        let sum: [f64; WIDTH] = std::array::from_fn(|i| states[i..].iter().step_by(WIDTH).sum());
        let length = sum.iter().map(|x| x * x).sum::<f64>().sqrt();
        let embedding = outputs["sentence_embedding"].to_f64();
        assert_close("its embedding", embedding.into_iter().zip(sum.map(|x| x / length)));
    }
}

fn smollm2_at_once_and_through_its_cache(engine: Engine) {
    let model = engine.load("smollm2");
    // Each step takes the prompt from one bound to the next.
    for bounds in [&[0, 8][..], &[0, 5, 7, 8]] {
        let pasts = model.graph().inputs.keys().filter(|name| name.starts_with("past."));
        let masked = Tensor::new(&[1, 3, 1, 64], &[0.0; 3 * 64]).unwrap();
        let mut cache = Tensors::from_iter(pasts.map(|name| (name.clone(), masked.clone())));
        let mut logits = Vec::new();
        for (&start, &end) in bounds.iter().zip(&bounds[1..]) {
            cache.extend(rows([
                ("input_ids", &PROMPT[start..end]),
                ("position_ids", &Vec::from_iter(start as i32..end as i32)),
                ("attention_mask", &[vec![0], vec![1; end]].concat()),
            ]));
            let mut outputs = engine.run(&model, &cache);
            logits = outputs.remove("logits").unwrap().to_f64();
            let renamed = |(name, tensor): (String, _)| (name.replace("present", "past"), tensor);
            cache = outputs.into_iter().map(renamed).collect();
        }
        assert_as_pytorch("smollm2", &format!("on {engine:?}, split at {bounds:?},"), &logits);
    }
}

fn whisper(engine: Engine) {
    let features = Tensor::new(&[1, 80, 3000], &sawtooth(80 * 3000)).unwrap();
    let encoder = engine.load("whisper_encoder");
    let mut inputs = engine.run(&encoder, &[("input_features".to_owned(), features)].into());
    let decoder = engine.load("whisper_decoder");
    let empty = Tensor::new(&[1, 6, 448, 64], &vec![0.0; 6 * 448 * 64]).unwrap();
    let caches = decoder.graph().inputs.keys().filter(|name| name.starts_with("cache."));
    inputs.extend(caches.map(|name| (name.clone(), empty.clone())));
    let mut logits = Vec::new();
    for (tokens, positions) in [(&[50258, 50259, 50359][..], &[0, 1, 2][..]), (&[50363], &[3])] {
        inputs.extend(rows([("input_ids", tokens)]));
        inputs.insert("positions".to_owned(), Tensor::new(&[positions.len()], positions).unwrap());
        let mut outputs = engine.run(&decoder, &inputs);
        logits = outputs.remove("logits").unwrap().to_f64();
        inputs.extend(outputs.into_iter().map(|(name, it)| (name.replace("next", "cache"), it)));
    }
    assert_as_pytorch("whisper", &format!("on {engine:?}"), &logits);
}

#[test]
#[ignore = "needs the checkpoint and a browser"]
fn resnet50_in_chromium() {
    let logits = run_in_chromium("resnet50", Options::new(), &image(), "logits");
    assert_as_pytorch("resnet50", "in Chromium", &logits);
}

#[test]
#[ignore = "needs the checkpoint and a browser"]
fn minilm_in_chromium() {
    let sized = Options::new().set("BATCH", 1).set("SEQ", SENTENCE.len());
    let states = run_in_chromium("minilm", sized, &sentence(0), "last_hidden_state");
    assert_as_pytorch("minilm", "in Chromium", &states);
}

#[test]
#[ignore = "needs the checkpoint"]
fn smollm2_continues_a_prompt_as_a_typed_model() {
    load("smollm2_fixed", Options::new());
    let weights = Weights::open(checkpoint("smollm2_fixed")).unwrap();
    let on_both = pollster::block_on(async {
        let on_reference = greedy::tokens(&reference::Engine::new().await?, &weights).await?;
        let on_rustnn = greedy::tokens(&wg_rustnn::Engine::new().await?, &weights).await;
        on_rustnn.map(|on_rustnn| [on_reference, on_rustnn])
    });
    for (tokens, how) in on_both.unwrap().into_iter().zip(["on Reference", "on Rustnn"]) {
        assert_as_pytorch("smollm2_fixed", how, &Vec::from_iter(tokens.into_iter().map(f64::from)));
    }
}
