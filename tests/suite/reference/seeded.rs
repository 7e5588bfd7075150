//! Seeded graphs with data.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;
use webnn_wg::{Options, Tensor, check_with, reference};
use wg_runtime::number::Number;

use crate::drawn::{self, Data, Graph, Verdict};

/// `rounds` graphs for each operator, with their seeds.
fn graphs(rounds: usize, most_nodes: usize, data: Data) -> impl Iterator<Item = (u64, Graph)> {
    let firsts = drawn::operators().repeat(rounds);
    (0..).zip(firsts).map(move |(seed, first)| (seed, drawn::draw(seed, first, most_nodes, data)))
}

#[test]
fn every_operator_is_drawn() {
    let manual = std::fs::read_to_string("docs/operators.md").unwrap();
    let headings = manual.lines().filter_map(|line| line.strip_prefix("### "));
    let mut missing = Vec::from_iter(headings.map(|heading| heading.trim_end_matches(" †")));
    missing.retain(|name| !drawn::operators().contains(name));
    // The checker makes a declaration of it.
    assert_eq!(missing, ["constant"]);
}

#[test]
fn a_graph_gives_the_bits_of_its_nodes_one_by_one_whatever_the_data() {
    for (seed, graph) in graphs(5, 3, Data::Wild) {
        let checked = webnn_wg::check(&graph.text()).unwrap_or_else(|e| panic!("seed {seed}: {e}"));
        let outputs = reference::run(checked.graph(), &graph.feed()).unwrap();
        for (name, expected) in &graph.outputs {
            assert_eq!(outputs[name], **expected, "seed {seed}\n{}", graph.text());
        }
    }
}

#[test]
fn the_judge_sees_one_wrong_element() {
    for (seed, graph) in graphs(1, 1, Data::Tame) {
        let mut outputs =
            reference::run(graph.as_written().unwrap().graph(), &graph.feed()).unwrap();
        assert_eq!(graph.judge(&outputs), Verdict::Agrees, "seed {seed}");
        let (_, y) = outputs.iter_mut().next().unwrap();
        let element = |index| match y.number(index) {
            Number::Integer(integer) if index == 0 => Number::Integer(integer ^ 1),
            _ if index == 0 => Number::Float(f64::NAN),
            right => right,
        };
        *y = drawn::tensor(y.data_type(), y.shape(), (0..y.len()).map(element));
        assert!(
            matches!(graph.judge(&outputs), Verdict::Differs(_)),
            "seed {seed}\n{}",
            graph.text()
        );
    }
}

/// Whether the target changed the graph, whose numbers it must keep.
fn is_rewritten(seed: u64, graph: &Graph) -> bool {
    let text = graph.text();
    let Ok(for_rustnn) = check_with(&text, &Options::new().target("rustnn-0.6")) else {
        return false;
    };
    let outputs = reference::run(for_rustnn.graph(), &graph.feed()).unwrap();
    if let Verdict::Differs(how) = graph.judge(&outputs) {
        panic!("seed {seed}: {how}\n{text}\n{}", for_rustnn.graph().to_wg_text().unwrap());
    }
    for_rustnn.graph() != webnn_wg::check(&text).unwrap().graph()
}

#[test]
fn a_rewrite_for_rustnn_gives_the_numbers_of_the_original() {
    const WITH_REWRITES: &str = "argMax argMin averagePool2d cast clamp convTranspose2d cumulativeSum \
        dequantizeLinear globalMaxPool gru gruCell l2Pool2d layerNormalization lstm lstmCell maxPool2d pad \
        prelu quantizeLinear reduceL1 reduceLogSumExp reduceMax reduceMin reduceProduct reduceSum \
        reduceSumSquare resample2d scatterElements softplus sub transpose triangular unsqueeze where";
    for op in WITH_REWRITES.split(' ') {
        let rewritten =
            (0..60).filter(|&seed| is_rewritten(seed, &drawn::draw(seed, op, 1, Data::Tame)));
        assert!(rewritten.count() > 0, "{op}");
    }
    let chains = graphs(4, 3, Data::Tame).filter(|(seed, graph)| is_rewritten(*seed, graph));
    assert!(chains.count() > 50);
}

/// `tools/differential` computes each node again, from its operands and its options as written.
#[test]
#[ignore = "needs NumPy"]
fn numpy_gives_the_same_numbers() {
    let mut python = Command::new("python3");
    python.arg("tools/differential/second_opinion.py").stdin(Stdio::piped());
    let mut python = python.spawn().unwrap();
    let mut lines = python.stdin.take().unwrap();
    for (seed, graph) in graphs(40, 3, Data::Tame).chain(graphs(80, 2, Data::Wild)) {
        let tensor = |it: &Tensor| json!({"dtype": it.data_type().to_string(), "shape": it.shape(), "bytes": it.bytes()});
        let values = Vec::from_iter(graph.values.iter().map(|value| tensor(value)));
        for node in &graph.nodes {
            let [operands, results] = [&node.operands, &node.results]
                .map(|list| Vec::from_iter(list.iter().map(|value| value.index)));
            let call = json!({
                "seed": seed, "op": node.op, "options": node.options, "values": values, "operands": operands, "results": results,
            });
            writeln!(lines, "{call}").unwrap();
        }
    }
    drop(lines);
    assert!(python.wait().unwrap().success());
}
