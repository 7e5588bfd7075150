//! The token form loses its spaces, so a graph must mean the same with any spacing.

use std::path::Path;

use crate::common::cases::{Verdict, cases_at};
use crate::common::graph;
use crate::common::programs::{spell, tokens};
use crate::common::user_crate::{SAME, UserCrate};
use fastrand::Rng;
use webnn_wg::{Checked, check};

fn program(seed: u64) -> Vec<&'static str> {
    let mut random = Rng::with_seed(seed);
    tokens(&mut |count| random.usize(..count), false, true)
}

fn accepted(text: &str) -> Checked {
    check(text).unwrap_or_else(|errors| panic!("{text}\n{errors}"))
}

#[test]
fn spaces_change_nothing() {
    for seed in 0..200 {
        let (tokens, mut random) = (program(seed), Rng::with_seed(seed));
        let spaced = accepted(&spell(&tokens, || " "));
        let any_gap = || random.choice(["", "", " ", "\r\n", " // }\n"]).unwrap();
        for text in [spell(&tokens, || ""), spell(&tokens, any_gap)] {
            assert!(accepted(&text).graph() == spaced.graph(), "{text}");
        }
    }
}

#[test]
fn a_number_written_as_a_word_divides_without_spaces() {
    for number in ["inf", "Infinity", "nan", "NaN"] {
        let nodes = format!("y = x * (- {number} / sqrt(2)) + {number} / 2 / x;");
        let spaced = graph("x: f32[2];", "", &nodes);
        assert_eq!(accepted(&spaced.replace(" / ", "/")).graph(), accepted(&spaced).graph());
    }
    let flat = graph("x: f32[2];", "", "y = relu(x, label = inf/2);");
    assert_eq!(accepted(&flat).graph().nodes[0].options["label"], "inf/2");
}

#[test]
fn a_built_in_word_is_refused_alike_without_spaces() {
    for word in ["_", "true", "null", "f16"] {
        let message = |sign| {
            let errors =
                check(&graph("x: f32[2];", "", &format!("y = {word}{sign}x;"))).unwrap_err();
            Vec::from_iter(errors.errors().map(|error| error.message().to_owned()))
        };
        assert_eq!(message("/"), message(" / "));
    }
}

#[test]
fn a_name_may_still_end_in_if() {
    let nodes =
        "let n = 4; c/if = x/if n/if true{1}else{2}>2{2}else{4}; y = c/if-x; if c/if.shape[0]>1 {}";
    let text = graph("x: f32[2];", "", nodes).replace("outputs { y;", "outputs { c/if y");
    let checked = accepted(&text);
    let nodes = checked.graph().nodes.iter().map(|node| (&*node.id, &*node.op));
    assert_eq!(Vec::from_iter(nodes), [("c/if", "div"), ("y", "sub")]);
}

#[test]
fn a_quoted_name_can_follow_a_keyword() {
    let nodes = r#"if"/x".shape[0]>1{y=relu(/x);}"#;
    assert_eq!(accepted(&graph("/x: f32[2];", "", nodes)).graph().nodes[0].inputs, ["/x"]);
}

#[test]
#[ignore = "builds a crate"]
fn tokens_give_the_graph_that_text_gives() {
    let mut graphs = Vec::new();
    for seed in 200..400 {
        let text = spell(&program(seed), || if seed % 2 == 0 { " " } else { "" });
        graphs.push((accepted(&text), text));
    }
    let cases = cases_at(Path::new("tests/cases/authoring.jsonl"));
    for case in cases.iter().filter(|case| case.expect != Verdict::Reject) {
        let settings = case.settings().map(|(name, value)| format!("#[set({name} = {value})] "));
        graphs.push((case.check().unwrap(), String::from_iter(settings) + &case.source));
    }
    let compare = |(checked, text): &(Checked, String)| {
        let json = serde_json::to_string(checked.graph()).unwrap();
        format!("same(graphs::wg! {{ {text} }}, {json:?});\n")
    };
    let (user, body) = (UserCrate::new("spacing"), String::from_iter(graphs.iter().map(compare)));
    user.write("src/main.rs", format!("#![allow(warnings)]{SAME} fn main() {{ {body} }}"));
    user.run("cargo run -q");
}
