//! `locate`, and the message of a failed test, on engines with a planted fault.

use webnn_wg::{Case, GraphJson, Node, Tensors, check, reference, run::Error};

const NETWORK: &str = r#"webnn_graph "net" v2 {
    params { SIDE = 6; }
    inputs { x: f32[1, 2, SIDE, SIDE]; i: i32[3]; }
    consts { w: f32[4, 2, 3, 3]; b: f32[4]; g: f32[4]; fc: f32[4, 4]; }
    nodes {
        conv = conv2d(tanh(x), w, bias = b, padding = [1, 1, 1, 1]);
        leaky = leakyRelu(conv * 2 + 0.5, alpha = 0.2);
        pool = averagePool2d(leaky, windowDimensions = [2, 2], strides = [2, 2]);
        rows = reshape(transpose(pool, permutation = [0, 2, 3, 1]), newShape = [SIDE * SIDE / 4, 4]);
        norm = layerNormalization(rows, scale = g, epsilon = 0.1);
        dense = gemm(gelu(norm), fc, bTranspose = true);
        [left, right] = split(dense, splits = 2, axis = 1);
        difference = sub(sigmoid(left), abs(right));
        joined = concat([difference, left], axis = 1);
        picked = gather(joined, i);
        sums = cumulativeSum(picked, axis = 1, exclusive = true);
        probs = softmax(sums, axis = 1);
        y = clamp(probs, maxValue = 0.25);
        best = argMax(probs, axis = 1);
    }
    outputs { y; best; }
    for side in [6, 40] {
        test "side {side}" @atol(1e-7) {
            params { SIDE = side; }
            inputs { x = random(-2, 2); i = [4, 0, 7]; }
            consts { _ = random(-1, 1); }
            outputs { _ = reference(); }
        }
    }
}"#;

type Fault = fn(&mut Node);

/// The reference, on a graph in which each node of one operator has been changed.
fn faulty(op: &str, fault: Fault) -> impl Fn(&GraphJson, &Tensors) -> Result<Tensors, Error> {
    move |graph, inputs| {
        let mut graph = graph.clone();
        graph.nodes.iter_mut().filter(|node| node.op == op).for_each(fault);
        reference::run(&graph, inputs)
    }
}

fn set(node: &mut Node, key: &str, value: impl Into<serde_json::Value>) {
    node.options.insert(key.to_owned(), value.into());
}

fn cases() -> Vec<Case> {
    check(NETWORK).unwrap().cases().to_vec()
}

fn message(case: &Case, engine: impl Fn(&GraphJson, &Tensors) -> Result<Tensors, Error>) -> String {
    let test = std::panic::AssertUnwindSafe(|| webnn_wg::__private::run_case(case, engine));
    *std::panic::catch_unwind(test).unwrap_err().downcast().unwrap()
}

#[test]
fn each_planted_fault_is_found_and_its_fixture_shows_it() {
    let faults: [(&str, &str, Fault); 12] = [
        ("conv", "conv2d", |node| _ = node.options.remove("bias")),
        ("leaky", "leakyRelu", |node| _ = node.options.remove("alpha")),
        ("pool", "averagePool2d", |node| node.op = "maxPool2d".into()),
        ("norm", "layerNormalization", |node| _ = node.options.remove("epsilon")),
        ("dense", "gemm", |node| set(node, "bTranspose", false)),
        ("difference", "sub", |node| node.inputs.reverse()),
        ("joined", "concat", |node| node.inputs.reverse()),
        ("sums", "cumulativeSum", |node| set(node, "exclusive", false)),
        ("probs", "softmax", |node| set(node, "axis", 0)),
        ("y", "clamp", |node| _ = node.options.remove("maxValue")),
        ("best", "argMax", |node| node.op = "argMin".into()),
        // Only a little wrong.
        ("dense", "gemm", |node| set(node, "alpha", 1.0001)),
    ];
    let case = &cases()[0];
    assert!(case.graph().nodes.len() >= 20);
    assert!(reference::locate(case, reference::run).is_none());
    for (node, op, fault) in faults {
        let engine = faulty(op, fault);
        let culprit = reference::locate(case, &engine).expect(node);
        assert_eq!(culprit.node(), node, "{culprit}");
        let said = message(case, &engine);
        assert!(
            said.contains(&format!("`{node}` ({op})")) && said.ends_with(&culprit.fixture()),
            "{said}"
        );

        let fixture =
            check(&culprit.fixture()).unwrap_or_else(|error| panic!("{error}\n{culprit}"));
        let ([alone], 0) = (fixture.cases(), fixture.warnings().count()) else {
            panic!("{fixture:?}")
        };
        alone.verify(&reference::run(alone.graph(), alone.inputs()).unwrap()).unwrap();
        alone.verify(&engine(alone.graph(), alone.inputs()).unwrap()).expect_err(node);
    }
}

#[test]
fn a_large_node_is_printed_with_drawn_data() {
    let engine = faulty("conv2d", |node| _ = node.options.remove("bias"));
    let fixture = reference::locate(&cases()[1], engine).unwrap().fixture();
    assert!(fixture.len() < 1000 && fixture.contains("y = reference();"), "{fixture}");
}

#[test]
fn the_message_says_whose_fault_it_is() {
    let case = &cases()[0];
    let refusing = faulty("gather", |node| node.op = "mine".into());
    assert!(message(case, refusing).contains("refuses alone is `picked` (gather)"));

    let fusing = |graph: &GraphJson, inputs: &Tensors| match graph.nodes.len() {
        1 => reference::run(graph, inputs),
        _ => faulty("tanh", |node| node.op = "sin".into())(graph, inputs),
    };
    assert!(message(case, fusing).contains("each node that was run alone is right"));
    assert!(reference::locate(case, fusing).is_none());

    let wrong = check(&NETWORK.replace("_ = reference();", "best = -1;")).unwrap();
    assert!(message(&wrong.cases()[0], reference::run).contains("The reference disagrees"));
}

#[test]
fn a_long_graph_gets_at_most_200_runs() {
    let text = r#"webnn_graph "long" v2 {
        inputs { x: f32[2]; }
        nodes { let h = x; for i in 0..300 { h = linear(h, beta = i); } y = neg(h); }
        outputs { y; }
        test "t" { inputs { x = 1; } outputs { y = reference(); } }
    }"#;
    let (runs, engine) = (std::cell::Cell::new(0), faulty("neg", |node| node.op = "abs".into()));
    let counted = |graph: &GraphJson, inputs: &Tensors| {
        runs.set(runs.get() + 1);
        engine(graph, inputs)
    };
    let said = message(&check(text).unwrap().cases()[0], counted);
    assert!(
        said.contains("left out 103 nodes, to stay within 200 runs") && runs.get() <= 200,
        "{said}"
    );

    // Nodes that repeat an earlier one leave room for the rest.
    let repeating = check(&text.replace("beta = i", "beta = 1")).unwrap();
    assert_eq!(reference::locate(&repeating.cases()[0], &engine).unwrap().node(), "y");
}
