//! Seeded graphs with data, over every operator, option and data type, and with the outputs that
//! the reference gives. `wg-rustnn/examples/differential.rs` runs them on other engines.

mod dice;
mod graph;
mod images;
mod judge;
mod operators;

use std::cell::RefCell;

use fastrand::Rng;
use webnn_wg::DataType::Float32;

use dice::Drawing;
pub use dice::tensor;
pub use graph::Graph;
pub use judge::Verdict;

/// What the elements may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Data {
    /// Only what has one right answer on every engine: no overflow, no NaN, no open rule.
    Tame,
    /// Also NaN, infinities, the ends of each type, and indices that repeat or are out of range.
    Wild,
}

/// The name of each operator that is drawn.
pub fn operators() -> Vec<&'static str> {
    operators::DRAWS.iter().flat_map(|(names, _)| names.split(' ')).collect()
}

/// A chain of at most so many nodes, which starts with the operator `first`.
pub fn draw(seed: u64, first: &'static str, most_nodes: usize, data: Data) -> Graph {
    let g = Drawing { random: RefCell::new(Rng::with_seed(seed)), graph: RefCell::default(), data };
    let (length, names) = (g.between(1, most_nodes), operators());
    for attempt in 0.. {
        let before = g.graph.borrow().clone();
        // No draw takes an operand of a higher rank.
        if before.nodes.len() == length || before.last_results().iter().any(|v| v.rank() > 5) {
            break;
        }
        assert!(attempt < 10_000, "seed {seed} draws no valid `{first}`");
        let op = if before.nodes.is_empty() { first } else { g.pick(&names) };
        let has_op = |(names, _): &&(&str, _)| names.split(' ').any(|name| name == op);
        let (_, draw) = operators::DRAWS.iter().find(has_op).expect("the operator is drawn");
        if draw(&g, op).is_none() {
            g.graph.replace(before);
        }
    }
    name_the_outputs(&g);
    make_a_size_dynamic(&g);
    g.graph.into_inner()
}

/// Every result that no node reads, and now and then a way to name things that trips engines up.
fn name_the_outputs(g: &Drawing) {
    let oddity = g.between(0, 39);
    if oddity == 0 {
        g.fresh(Float32, &g.shape(0..=5));
    }
    let graph = &mut *g.graph.borrow_mut();
    let results = graph.nodes.iter().flat_map(|node| &node.results);
    let unread = results.filter(|result| !graph.nodes.iter().any(|n| n.operands.contains(result)));
    graph.outputs = unread.enumerate().map(|(i, value)| (format!("y{i}"), value.clone())).collect();
    let (any, first) = (g.pick(&graph.values), graph.outputs[0].1.index);
    match oddity {
        1 => graph.outputs.push(("again".into(), any)),
        2 => graph.outputs[0].0 = graph.names[any.index].clone(),
        3 => graph.outputs[0].0 = g.pick(&["lstmOutput2", "state1"]).into(),
        4 => graph.nodes.iter_mut().for_each(|node| node.options["label"] = "same".into()),
        5 if !graph.inputs.contains(&any) => graph.names[any.index] = "\"\"".into(),
        6 => {
            let mut stem = format!("{}_0", graph.nodes[0].op);
            if g.chance(0.5) {
                (stem, graph.nodes[0].options["label"]) = ("layer".into(), "layer".into());
            }
            let ending = g.pick(&["shape", "axes", "out", "out_0", "pads", "min", "bool_output"]);
            graph.names[first] = format!("{stem}_{ending}");
            graph.outputs[0].0 = graph.names[first].clone();
        }
        _ => {}
    }
}

fn make_a_size_dynamic(g: &Drawing) {
    let graph = &mut *g.graph.borrow_mut();
    if graph.has_index_past_the_end || graph.inputs[0].rank() == 0 || !g.chance(0.15) {
        return;
    }
    graph.dynamic_size = Some(g.pick(graph.inputs[0].shape()));
    if graph.as_written().is_err() {
        graph.dynamic_size = None;
    }
}
