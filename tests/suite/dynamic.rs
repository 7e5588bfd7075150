//! Dynamic sizes, held to the static rules at every small size.

use crate::common;
use crate::common::cases::Verdict;
use crate::common::{brute_force, codes, graph, has_type, string_map};
use fastrand::Rng;
use webnn_wg::{Checked, Dimension, DynamicDimension, Options, check, check_file};

const MAX: i64 = 7;

/// Evaluates a displayed size, such as `m | (2 * (n / 2) + 1)`.
struct Evaluator<'a> {
    tokens: std::iter::Peekable<std::str::SplitWhitespace<'a>>,
    sizes: (i64, i64),
}

impl Evaluator<'_> {
    fn expression(&mut self, level: usize) -> i64 {
        let Some(operators) = ["|", "+-", "*/"].get(level) else {
            return match self.tokens.next().unwrap() {
                "n" => self.sizes.0,
                "m" => self.sizes.1,
                "(" => (self.expression(0), self.tokens.next()).0,
                number => number.parse().unwrap(),
            };
        };
        let mut value = self.expression(level + 1);
        while let Some(operator) = self.tokens.next_if(|token| operators.contains(token)) {
            let other = self.expression(level + 1);
            value = match operator {
                "|" => value.max(other),
                "+" => value + other,
                "-" => value - other,
                "*" => value * other,
                _ => value.div_euclid(other),
            };
        }
        value
    }
}

fn predicted(checked: &Checked, value: &str, sizes: (i64, i64)) -> Vec<u32> {
    let ty = checked.type_of(value).unwrap().to_string().replace('(', "( ").replace(')', " )");
    let inside = ty.split(['[', ']']).nth(1).unwrap();
    let evaluate =
        |size: &str| Evaluator { tokens: size.split_whitespace().peekable(), sizes }.expression(0);
    inside.split(", ").map(|size| evaluate(size) as u32).collect()
}

/// A call that takes rank 4 to rank 4. `N` and `M` stand for the dynamic sizes.
fn random_call(random: &mut Rng, values: &[String]) -> String {
    let [a, b] = [0; 2].map(|_| random.choice(values).unwrap().clone());
    let [k, s, p] = [random.u8(1..4), random.u8(1..4), random.u8(0..3)];
    match random.u8(..16) {
        0..=2 => format!("add({a}, {b})"),
        3 => format!("concat([{a}, {b}], axis={})", random.u8(2..4)),
        4 => format!("matmul({a}, {b})"),
        5 => format!("transpose({a}, permutation=[0, 1, 3, 2])"),
        6 => format!(
            "pad({a}, beginningPadding=[0, 0, {p}, 0], endingPadding=[0, 0, 0, {k}], mode=\"reflection\")"
        ),
        7 => format!("tile({a}, repetitions=[1, 1, {k}, {s}])"),
        8 => format!(
            "maxPool2d({a}, windowDimensions=[{k}, 1], strides=[{s}, 1], padding=[{p}, 0, 0, 0])"
        ),
        9 => format!(
            "l2Pool2d({a}, windowDimensions=[{k}, {s}], strides=[2, {k}], outputShapeRounding=\"ceil\")"
        ),
        10 => format!(
            "conv2d({a}, {b}, strides=[{s}, 1], dilations=[1, {k}], padding=[{p}, 2, 2, {p}])"
        ),
        11 => format!("convTranspose2d({a}, {b}, strides=[{s}, {k}], padding=[{p}, 0, 0, 0])"),
        12 => format!("resample2d({a}, scales=[0.5, {k}.5])"),
        13 => format!(
            "slice({a}, starts=[0, 0, {p}, 0], sizes=[1, 1, N, {k}], strides=[1, 1, {s}, 1])"
        ),
        14 => format!("reshape({a}, newShape=[1, 1, M, N])"),
        _ => format!("expand({a}, newShape=[1, 1, N, {}])", random.choice(["M", "3"]).unwrap()),
    }
}

#[test]
fn symbols_predict_the_static_verdicts_and_types() {
    let mut random = Rng::with_seed(3);
    let (mut compared, mut refuted) = (0, 0);
    for _ in 0..250 {
        let mut values = ["a", "b", "c"].map(String::from).to_vec();
        let mut nodes = String::new();
        let text = |nodes: &str, n: &str, m: &str| {
            let inputs = "a: f32[1, 1, N, M]; b: f32[1, 1, N, 3]; c: f32[1, 1, M, 3];";
            graph(inputs, "", &format!("{nodes} y = a;")).replace('N', n).replace('M', m)
        };
        let all_sizes = || (1..=MAX).flat_map(|n| (1..=MAX).map(move |m| (n, m)));
        let at =
            |nodes: &str, (n, m): (i64, i64)| check(&text(nodes, &n.to_string(), &m.to_string()));
        let dynamic = |nodes: &str| {
            check(&text(nodes, &format!("dyn(\"n\", {MAX})"), &format!("dyn(\"m\", {MAX})")))
        };
        for step in 0..4 {
            let call = random_call(&mut random, &values);
            let longer = format!("{nodes} v{step} = {call};");
            let result = dynamic(&longer);
            if result.is_ok() {
                nodes = longer;
                values.push(format!("v{step}"));
            } else if codes(&result) != ["fixed_dynamic_size"] {
                for sizes in all_sizes() {
                    // A dynamic size that turns out to be 1 broadcasts, which the verdicts leave aside.
                    let is_one = |checked: &Checked, value: &String| {
                        let shape = checked.type_of(value).unwrap().max_shape();
                        call.contains(value.as_str()) && shape[2..].contains(&1)
                    };
                    let broadcasts = call.starts_with("add") || call.starts_with("expand");
                    let fixed = at(&longer, sizes).ok();
                    assert!(
                        fixed.is_none_or(|c| broadcasts && values.iter().any(|v| is_one(&c, v))),
                        "{longer} at {sizes:?}"
                    );
                }
                refuted += 1;
            }
        }
        let general = dynamic(&nodes).unwrap();
        for (sizes, fixed) in
            all_sizes().step_by(3).filter_map(|sizes| Some((sizes, at(&nodes, sizes).ok()?)))
        {
            for value in values
                .iter()
                .filter(|value| !general.type_of(value).unwrap().to_string().contains('?'))
            {
                let found = fixed.type_of(value).unwrap().static_shape().unwrap();
                assert_eq!(
                    predicted(&general, value, sizes),
                    found,
                    "{value} of {nodes} at {sizes:?}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 5000 && refuted > 20, "{compared} compared, {refuted} refuted");
}

#[test]
fn a_graph_is_refused_just_if_no_sizes_work() {
    let (mut random, mut tally) = (Rng::with_seed(10), brute_force::Tally::default());
    for _ in 0..60 {
        brute_force::grow_and_compare(&mut |count| random.usize(..count), &mut tally);
    }
    assert!(tally.accepted_with_conditions > 40 && tally.refused_as_a_whole > 10, "{tally:?}");
}

/// Reaches every operator: a graph that is right at one size is never refused for having a
/// dynamic size that can be that one, and its types then allow for the static ones.
#[test]
fn making_a_size_dynamic_keeps_a_graph_valid() {
    let allowed = Options::new().allow("fixed_dynamic_size").allow("dyn_in_v1");
    let mut tried = 0;
    for case in
        common::cases::committed_cases().iter().filter(|case| case.expect == Verdict::Accept)
    {
        let original = check(&case.source).unwrap();
        // A dynamic number of coordinates would leave the rank unknown.
        if original.graph().nodes.iter().any(|node| node.op.ends_with("ND")) {
            continue;
        }
        for size in 2..=8 {
            let mut graph = original.graph().clone();
            let dimensions = graph.inputs.values_mut().flat_map(|input| &mut input.shape);
            let dynamic =
                Dimension::Dynamic(DynamicDimension { name: "size".into(), max_size: 16 });
            let replaced =
                dimensions.filter(|d| **d == Dimension::Static(size)).map(|d| *d = dynamic.clone());
            if replaced.count() == 0 {
                continue;
            }
            let general =
                graph.check_with(&allowed).unwrap_or_else(|errors| panic!("{}: {errors}", case.id));
            assert_eq!(general.specialize(&[("size", size)]).unwrap().graph(), original.graph());
            for value in case.types.keys() {
                let [most, exact] =
                    [&general, &original].map(|c| c.type_of(value).unwrap().max_shape());
                assert!(
                    most.len() == exact.len() && most.iter().zip(exact).all(|(a, b)| *a >= b),
                    "{}",
                    case.id
                );
            }
            tried += 1;
        }
    }
    assert!(tried > 500, "{tried}");
}

#[test]
fn models_specialize_to_their_expected_types() {
    for (path, expected) in common::models() {
        if let (Some(sizes), false) =
            (expected["sizes"].as_object(), expected["verdict"] == "invalid")
        {
            let sizes = Vec::from_iter(
                sizes.iter().map(|(name, size)| (name.as_str(), size.as_u64().unwrap() as u32)),
            );
            let fixed = check_file(path, &Options::new()).unwrap().specialize(&sizes).unwrap();
            for (value, ty) in string_map(&expected["outputs_at_sizes"]) {
                has_type(&fixed, &value, &ty).unwrap();
            }
        }
    }
}

#[test]
fn specialize_fixes_inputs_and_options_and_checks_again() {
    let inputs = r#"x: f32[dyn("n", 8), 4]; z: f32[dyn("m", 8), 2, 2];"#;
    let checked = check(&graph(
        inputs,
        "",
        r#"t = reshape(x, newShape=[dyn("n", 8), 2, 2]); y = add(t, z);"#,
    ))
    .unwrap();
    let partly = checked.specialize(&[("n", 3), ("m", 3)]).unwrap();
    assert_eq!(partly.graph().nodes[0].options["newShape"], serde_json::json!([3, 2, 2]));
    assert_eq!(partly.type_of("y").unwrap().static_shape(), Some(vec![3, 2, 2]));
    assert_eq!(
        checked.specialize(&[("m", 1)]).unwrap().type_of("y").unwrap().to_string(),
        "f32[n, 2, 2]"
    );
    assert_eq!(codes(&checked.specialize(&[("n", 3), ("m", 4)])), ["shape_mismatch"]);
    for sizes in [&[("k", 1)][..], &[("n", 9)], &[("n", 0)], &[("n", 1), ("n", 2)]] {
        assert_eq!(codes(&checked.specialize(sizes)), ["invalid_size"], "{sizes:?}");
    }
}

#[test]
fn specialize_keeps_a_broadcast_that_needs_a_computed_size_to_be_one() {
    let inputs = r#"x: f32[dyn("n", 8)]; z: f32[dyn("k", 4)];"#;
    for call in ["add(x, half)", "add(half, x)", "expand(half, newShape=x.shape)"] {
        let half = "half = slice(z, starts=[0], sizes=z.shape, strides=[2]);";
        let checked = check(&graph(inputs, "", &format!("{half} y = {call};"))).unwrap();
        let partly = checked.specialize(&[("n", 8)]).unwrap();
        assert_eq!(shown(&partly, "y"), "f32[8]");
        let works = [1, 2, 3, 4].map(|k| partly.specialize(&[("k", k)]).is_ok());
        assert_eq!(works, [true, true, false, false], "{call}");
    }
}

#[test]
fn specialize_checks_what_an_assertion_related() {
    let inputs = r#"x: f32[dyn("n", 8)]; z: f32[dyn("m", 16)];"#;
    let checked =
        check(&graph(inputs, "", r#"y: f32[dyn("m", 16)] = concat([x, x], axis=0);"#)).unwrap();
    checked.specialize(&[("n", 3), ("m", 6)]).unwrap();
    checked.specialize(&[("n", 3)]).unwrap();
    assert_eq!(codes(&checked.specialize(&[("n", 3), ("m", 2)])), ["type_assertion"]);
}

fn shown(checked: &Checked, value: &str) -> String {
    checked.type_of(value).unwrap().to_string()
}

fn warnings(checked: &Checked) -> Vec<&str> {
    checked.warnings().map(|warning| warning.code()).collect()
}

fn decoder_step() -> Checked {
    let inputs = r#"cache: f32[dyn("past", 511), 8]; new: f32[dyn("seq", 16), 8];
        weights: f32[dyn("seq", 16), dyn("total", 512)]; image: f32[dyn("h", 9)];"#;
    let nodes = "[top, bottom] = split(image, splits=2); later = relu(image);
        all = concat([cache, new], axis=0); doubled = concat([all, all], axis=0);
        y = matmul(weights, all);";
    check(&graph(inputs, "", nodes)).unwrap()
}

#[test]
fn specialize_works_out_what_follows_and_leaves_the_rest() {
    let whole = decoder_step();
    assert_eq!(whole.conditions(), ["h is even", "total = past + seq"]);
    let one_token = whole.specialize(&[("seq", 1)]).unwrap();
    assert_eq!(one_token.conditions(), ["h is even", "total = past + 1"]);
    let fixed = one_token.specialize(&[("total", 16)]).unwrap();
    assert_eq!(["cache", "image"].map(|value| shown(&fixed, value)), ["f32[15, 8]", "f32[h]"]);
    // A size that followed can still be given, but only as what it is.
    assert_eq!(fixed.specialize(&[("past", 15)]).unwrap().graph(), fixed.graph());
    assert_eq!(codes(&fixed.specialize(&[("past", 14)])), ["invalid_size"]);

    let tight = whole.specialize(&[("past", 500)]).unwrap();
    assert_eq!((shown(&tight, "all").as_str(), warnings(&tight)), ("f32[seq + 500, 8]", vec![]));
    assert!(tight.specialize(&[("seq", 12)]).is_ok() && tight.specialize(&[("seq", 13)]).is_err());
}

#[test]
fn specialize_follows_a_name_that_is_a_formula() {
    let inputs = r#"x: f32[dyn("b", 4), dyn("n", 8)]; mask: f32[dyn("b + n", 12)];"#;
    let checked = check(&graph(inputs, "", r#"y = reshape(x, newShape=[dyn("b * n", 32)]);"#));
    let checked = checked.unwrap();
    let partly = checked.specialize(&[("b", 2)]).unwrap();
    let written = &partly.graph().nodes[0].options["newShape"];
    assert_eq!(written, &serde_json::json!([{"name": "2 * n", "maxSize": 16}]));
    assert_eq!(partly.conditions(), ["the size named `b + n` is n + 2"]);
    let fixed = partly.specialize(&[("b + n", 5)]).unwrap();
    assert_eq!(["x", "y"].map(|value| shown(&fixed, value)), ["f32[2, 3]", "f32[6]"]);

    let only_a_name = checked.specialize(&[("b", 2), ("n", 3), ("b + n", 6)]).unwrap();
    assert_eq!(
        (shown(&only_a_name, "y").as_str(), warnings(&only_a_name)),
        ("f32[6]", vec!["size_limit"])
    );
}

#[test]
fn a_cut_remembers_its_formulas() {
    let part = decoder_step().subgraph(&["all", "doubled"], &["y", "doubled"]).unwrap();
    let written = serde_json::to_value(&part.graph().inputs["all"].shape).unwrap();
    assert_eq!(written, serde_json::json!([{"name": "past + seq", "maxSize": 527}, 8]));
    assert_eq!(part.conditions(), ["total = past + seq"]);
    for sizes in [&[("past", 15), ("seq", 1)][..], &[("past + seq", 16)], &[("total", 16)]] {
        let fixed = part.specialize(sizes).unwrap();
        assert_eq!(["all", "doubled"].map(|v| shown(&fixed, v)), ["f32[16, 8]", "f32[32, 8]"]);
    }
    assert_eq!(shown(&part.specialize(&[("seq", 1)]).unwrap(), "all"), "f32[past + 1, 8]");
    assert!(part.specialize(&[("past + seq", 3)]).unwrap().specialize(&[("seq", 3)]).is_err());
    assert_eq!(codes(&part.specialize(&[("h", 2)])), ["invalid_size"]);
}

#[test]
fn a_cut_keeps_the_conditions_of_the_nodes_before_it_only() {
    let whole = decoder_step();
    let after = whole.subgraph(&["top"], &["top", "later"]).unwrap();
    assert_eq!(after.conditions(), ["h is even"]);
    assert_eq!(codes(&after.specialize(&[("h", 5)])), ["invalid_size"]);
    let beside = whole.subgraph(&["later"], &["later"]).unwrap();
    assert_eq!(shown(&beside.specialize(&[("h", 5)]).unwrap(), "later"), "f32[5]");
}

#[test]
fn an_open_size_gets_its_formula_as_advice() {
    let inputs = r#"x: f32[dyn("b", 4), dyn("n", 8), 2];"#;
    let reshape =
        |size: &str| check(&graph(inputs, "", &format!("y = reshape(x, newShape=[{size}, 2]);")));
    let advice = r#"dyn("b * n", 32)"#;
    assert!(reshape("-1").unwrap_err().to_string().contains(advice));
    assert_eq!(warnings(&reshape(advice).unwrap()), [""; 0]);
}
