//! Dynamic sizes, held to the static rules at every small size.

mod common;

use common::cases::Verdict;
use common::{codes, graph, has_type, string_map};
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
fn specialize_checks_what_an_assertion_related() {
    let inputs = r#"x: f32[dyn("n", 8)]; z: f32[dyn("m", 16)];"#;
    let checked =
        check(&graph(inputs, "", r#"y: f32[dyn("m", 16)] = concat([x, x], axis=0);"#)).unwrap();
    checked.specialize(&[("n", 3), ("m", 6)]).unwrap();
    checked.specialize(&[("n", 3)]).unwrap();
    assert_eq!(codes(&checked.specialize(&[("n", 3), ("m", 2)])), ["type_assertion"]);
}
