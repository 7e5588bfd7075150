//! Printing and highlighting.

use crate::common;
use crate::common::cases::Verdict;
use crate::common::{codes, graph};
use webnn_wg::TokenClass::{self, *};
use webnn_wg::{
    Checked, Options, check, check_file, highlight_ansi, highlight_html, parse_wg_text, tokenize,
};

fn assert_survives_printing(checked: &Checked) {
    let text = checked.graph().to_wg_text().unwrap();
    let again = check(&text).unwrap();
    // As JSON, since `==` does not tell 0.0 from -0.0.
    let [before, after] = [checked, &again].map(|c| serde_json::to_string(c.graph()).unwrap());
    assert!(before == after, "{text}");
    for node in &checked.graph().nodes {
        // As text, since a computed size comes back as a name that reads as its formula.
        let [before, after] =
            [checked, &again].map(|c| c.type_of(&node.id).map(|ty| ty.to_string()));
        assert_eq!(before, after);
    }
}

#[test]
fn accepted_cases_and_models_survive_printing() {
    for case in common::cases::all_cases().iter().filter(|case| case.expect != Verdict::Reject) {
        assert_survives_printing(&check(&case.source).unwrap());
    }
    for (path, _) in
        common::models().iter().filter(|(_, expected)| expected["verdict"] != "invalid")
    {
        assert_survives_printing(&check_file(path, &Options::new()).unwrap());
    }
}

#[test]
fn awkward_names_and_floats_survive_printing() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..1000 {
        assert_survives_printing(&common::random::graph(&mut random).check().unwrap());
    }
}

#[test]
fn printed_text_is_tidy() {
    let text = r#"webnn_graph "t" v2 @quantized {
  inputs {
    /enc/layer.0: f32[dyn("n", 8), 2];
    "a.0b": f32[];
    true_mask: f32[2];
  }
  consts {
    k: u8[17] @bytes([
      0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
      16
    ]);
    w: f32[2] @weights("w");
  }
  nodes {
    [y] = layerNormalization(/enc/layer.0, axes=[1], bias="true_mask", epsilon=1e-7, scale=w);
  }
  outputs {
    "out:0" = y;
    y;
  }
}
"#;
    assert_eq!(parse_wg_text(text).unwrap().to_wg_text().unwrap(), text);
}

#[test]
fn what_text_cannot_carry_is_documented_or_refused() {
    let mut graph = parse_wg_text(&graph("x: f32[2];", "", "[y] = relu(x);")).unwrap();
    (graph.name, graph.nodes[0].id) = (None, "op_0".into());
    let again = parse_wg_text(&graph.to_wg_text().unwrap()).unwrap();
    assert_eq!((again.name.unwrap().as_str(), again.nodes[0].id.as_str()), ("", "y"));
    graph.nodes[0].outputs = Some(Vec::new());
    assert_eq!(codes(&graph.to_wg_text()), ["unprintable"]);
}

#[test]
fn tokens_have_classes_and_places_even_among_errors() {
    let text = "\u{feff}webnn_graph \"é\" v1 { # hi\n consts { f32: f32[2] @scalar(-inf); } ?\n nodes { y = gemm(nan, c=b, k=true, v=inf, s=[dyn(";
    let tokens = tokenize(text);
    let found = Vec::from_iter(tokens.iter().map(|token| (&text[token.range()], token.class())));
    let expected: [(&str, TokenClass); 22] = [
        ("webnn_graph", Keyword),
        ("\"é\"", String),
        ("v1", Keyword),
        ("# hi", Comment),
        ("consts", Keyword),
        ("f32", Name),
        ("f32", Dtype),
        ("2", Number),
        ("@scalar", Annotation),
        ("-inf", Number),
        ("nodes", Keyword),
        ("y", Name),
        ("gemm", Operator),
        ("nan", Name),
        ("c", Option),
        ("b", Name),
        ("k", Option),
        ("true", Keyword),
        ("v", Option),
        ("inf", Number),
        ("s", Option),
        ("dyn", Keyword),
    ];
    assert_eq!(found, expected);
    assert_eq!(
        [0, 2, 4].map(|i| (tokens[i].line(), tokens[i].column())),
        [(1, 1), (1, 17), (2, 2)]
    );
}

#[test]
fn highlighted_text_stays_text() {
    assert_eq!(
        highlight_html("f(\"<b>\") & '"),
        "<span class=\"wg-operator\">f</span>(<span class=\"wg-string\">&quot;&lt;b&gt;&quot;</span>) &amp; &#39;"
    );
    assert_eq!(highlight_ansi("\x1b 1\n"), "\u{fffd} \x1b[31m1\x1b[0m\n");
}
