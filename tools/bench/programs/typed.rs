//! What `src/typed.rs` builds. It prints rustnn's figures as `tools/chromium/bench.mjs` does the browser's.

mod churn;

use std::time::Instant;

use pollster::block_on;
use rustnn::mlcontext::{
    MLContext, MLContextOptions, MLNamedTensors, MLPowerPreference, MLTensor, MLTensorDescriptor,
};
use rustnn::operator_enums::MLOperandDataType::{Float32, Int32};
use webnn_wg::run::Weights;
use webnn_wg::{Options, check_file};

webnn_wg::wg_module! { mod smollm2 = "smollm2_fixed.webnn", model; }

fn timed(work: impl FnOnce() -> f32) -> (f64, f32) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64(), result)
}

/// Seconds for a token through `Model::run`, and through rustnn's own calls.
fn tokens(engine: &wg_rustnn::Engine, weights: &str) -> Vec<[f64; 2]> {
    let (opened, sizes) = (Weights::open(weights).unwrap(), smollm2::Sizes { seq: 1 });
    let mut model = block_on(smollm2::Model::build(engine, &opened, sizes)).unwrap();
    let mut state = block_on(model.state()).unwrap();

    let options = Options::new().set("SEQ", 1).target("rustnn-0.6").weights(weights).embed();
    let graph = check_file("smollm2_fixed.webnn", &options).unwrap().into_graph();
    let caches = Vec::from_iter(graph.inputs.keys().filter(|it| it.starts_with("cache.")).cloned());
    let nexts = Vec::from_iter(caches.iter().map(|name| name.replace("cache", "next")));
    let mut context = MLContext::create(&MLContextOptions::new(MLPowerPreference::Default, false)).unwrap();
    let graph = rustnn::webnn_json::from_graph_json_owned(graph.into()).unwrap();
    let mut graph = context.rustnn_build_graph(graph).unwrap();
    let mut tensor = |data_type, shape: &[u64]| {
        let descriptor = MLTensorDescriptor::new(data_type, shape.to_vec());
        context.create_tensor(&descriptor.to_readable().to_writable()).unwrap()
    };
    let (ids, positions, logits) = (tensor(Int32, &[1, 1]), tensor(Int32, &[1]), tensor(Float32, &[1, 49_152]));
    let [mut old, mut new]: [Vec<MLTensor>; 2] =
        [(); 2].map(|()| caches.iter().map(|_| tensor(Float32, &[1, 3, 256, 64])).collect());

    Vec::from_iter((0..31).map(|position| {
        let inputs = smollm2::Inputs { input_ids: &[504], positions: &[position] };
        let typed = timed(|| block_on(model.run(inputs, &mut state)).unwrap().logits[0]);
        let by_hand = timed(|| {
            context.write_tensor(&ids, &[504_i32]).unwrap();
            context.write_tensor(&positions, &[position]).unwrap();
            let mut inputs = MLNamedTensors::from_iter(caches.iter().map(String::as_str).zip(&old));
            inputs.extend([("input_ids", &ids), ("positions", &positions)]);
            let mut outputs = MLNamedTensors::from_iter(nexts.iter().map(String::as_str).zip(&new));
            outputs.insert("logits", &logits);
            context.dispatch(&mut graph, &inputs, &outputs).unwrap();
            let mut read = vec![0.0_f32; 49_152];
            context.read_tensor(&logits, &mut read).unwrap();
            read[0]
        });
        std::mem::swap(&mut old, &mut new);
        assert!((typed.1 - by_hand.1).abs() < 1e-3);
        [typed.0, by_hand.0]
    }))
}

/// The resident megabytes, each time that it looks.
fn churn(engine: &wg_rustnn::Engine, counts: (u32, u32)) -> Vec<f64> {
    let mut seen = Vec::new();
    let look = async || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let resident = status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap();
        seen.push(resident.parse::<f64>().unwrap() * 1024.0 / 1e6);
    };
    block_on(churn::churn(engine, counts, look)).unwrap();
    seen
}

fn main() {
    let engine = &block_on(wg_rustnn::Engine::new()).unwrap();
    let (runs, builds) = (churn(engine, (1, 1000)), churn(engine, (20, 1)));
    let tokens = tokens(engine, &std::env::args().nth(1).unwrap());
    println!(r#"{{"runs": {runs:?}, "builds": {builds:?}, "tokens": {tokens:?}}}"#);
}
