//! What `src/engines.rs` builds and times. It is apart, so that only that section builds rustnn.

use webnn_wg::{Options, Tensor, Tensors, check, check_file, reference};

fn resnet(engine: &str, graph: &str, weights: &str) {
    let options = Options::new().weights(weights).embed();
    let options = if engine == "rustnn" { options.target("rustnn-0.6") } else { options };
    let checked = check_file(graph, &options).unwrap();
    let pixels = Vec::from_iter((0..3 * 224 * 224).map(|i| (i * 7 % 255) as f32 / 127.5 - 1.0));
    let image = [("pixel_values".into(), Tensor::new(&[1, 3, 224, 224], &pixels).unwrap())].into();
    let outputs = match engine {
        "rustnn" => wg_rustnn::run(checked.graph(), &image).unwrap(),
        _ => reference::run(checked.graph(), &image).unwrap(),
    };
    // As in `tools/pytorch/resnet50.json`.
    assert!((outputs["logits"].to_f64()[1] + 7.5345).abs() < 1e-3);
}

fn chain(nodes: usize, runs: usize) {
    let links = (0..nodes).map(|i| format!("v{} = {}(v{i}, k);", i + 1, ["add", "max"][i % 2]));
    let text = format!(
        "webnn_graph \"chain\" v1 {{ inputs {{ v0: f32[4]; }} consts {{ k: f32[] @scalar(1); }} \
         nodes {{ {} }} outputs {{ y = v{nodes}; }} }}",
        String::from_iter(links)
    );
    // A copy lies together in memory, as a macro's graph does, and not among what checking freed.
    let graph = check(&text).unwrap().graph().clone();
    let inputs: Tensors = [("v0".into(), Tensor::new(&[4], &[0.0_f32; 4]).unwrap())].into();
    for _ in 0..runs {
        assert_eq!(reference::run(&graph, &inputs).unwrap()["y"].to_f64()[0], (nodes / 2) as f64);
    }
}

fn main() {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [engine, graph, weights] => resnet(engine, graph, weights),
        [nodes, runs] => chain(nodes.parse().unwrap(), runs.parse().unwrap()),
        _ => panic!("usage: engines ENGINE GRAPH WEIGHTS, or engines NODES RUNS"),
    }
}
