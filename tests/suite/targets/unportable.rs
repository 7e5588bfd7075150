//! The warning `unportable`.

use fastrand::Rng;
use serde_json::json;
use webnn_wg::{Options, Tensor, Tensors, check, check_with, reference};

use super::{CHROMIUM, under, warnings};
use crate::common::graph;
use crate::javascript::browser::{Job, run};

/// The text that each warning marks.
fn marked<'a>(target: &str, text: &'a str) -> Vec<&'a str> {
    let checked = under(target, text).unwrap_or_else(|errors| panic!("{errors}"));
    let unportable = checked.warnings().filter(|warning| warning.code() == "unportable");
    unportable.map(|warning| &text[warning.range().unwrap()]).collect()
}

#[test]
fn what_a_mac_refuses_is_a_warning_under_portable_alone() {
    let inputs =
        "x: f32[2, 2, 5, 5]; keep: u8[5]; n: i32[5]; steps: f32[1, 1, 2]; given: f32[1, 4, 1];";
    let consts = "w: f32[1, 4, 2] @scalar(1); r: f32[1, 4, 1] @scalar(1);";
    let pad = |before: &str, mode: &str| {
        format!(
            r#"y = pad(x, beginningPadding={before}, endingPadding=[0, 0, 0, 1], mode="{mode}");"#
        )
    };
    let pool = |options: &str| {
        format!("y = maxPool2d(x, windowDimensions=[3, 3], strides=[2, 2], {options});")
    };
    let lstm =
        |weights: &str| format!("[y, cell] = lstm(steps, {weights}, steps=1, hiddenSize=1);");
    let cases: &[(&str, &[&str])] = &[
        ("y = where(keep, x, x);", &["u8[5]"]),
        ("y = where(cast(n, to=u8), x, x);", &[]),
        ("y = greater(x, x);", &["y"]),
        ("y = cast(greater(x, x), to=i32);", &[]),
        (&pad("[0, 1, 0, 0]", "reflection"), &[r#""reflection""#]),
        (&pad("[0, 0, 1, 1]", "reflection"), &[]),
        (&pad("[0, 1, 0, 0]", "constant"), &[]),
        (&pool(r#"padding=[0, 1, 0, 1], outputShapeRounding="ceil""#), &["[0, 1, 0, 1]"]),
        (&pool("padding=[0, 1, 0, 1], outputSizes=[3, 3]"), &["[0, 1, 0, 1]"]),
        (&pool(r#"padding=[1, 1, 0, 0], outputShapeRounding="ceil""#), &[]),
        (&pool("padding=[0, 1, 0, 1]"), &[]),
        ("y = layerNormalization(x, axes=[3, 2]);", &["[3, 2]"]),
        ("y = layerNormalization(x, axes=[1, 3]);", &[]),
        ("y = layerNormalization(x); unneeded = layerNormalization(x, axes=[3, 2]);", &[]),
        (&lstm("w, given"), &["given"]),
        (&lstm("w, r"), &[]),
        (&lstm("w, reshape(r, newShape=[1, 4, 1])"), &[]),
    ];
    for (nodes, expected) in cases {
        let text = graph(inputs, consts, nodes);
        assert_eq!(marked("portable", &text), *expected, "{nodes}");
        assert_eq!(marked(CHROMIUM, &text), [""; 0], "{nodes}");
    }
}

/// Calls on an `f32[1, 1, 4, 6]`, each with what is marked if Chromium gives other numbers.
const NUMBERS: &[(&str, &[&str])] = &[
    ("averagePool2d(x, windowDimensions=[3, 3], padding=[1, 1, 1, 1])", &[]),
    (
        "averagePool2d(x, windowDimensions=[3, 3], padding=[1, 1, 1, 1], strides=[2, 2])",
        &["[1, 1, 1, 1]"],
    ),
    ("averagePool2d(x, windowDimensions=[2, 2], padding=[0, 1, 0, 0], strides=[2, 2])", &[]),
    ("averagePool2d(x, windowDimensions=[2, 2], padding=[2, 0, 0, 0], strides=[2, 2])", &[]),
    ("l2Pool2d(x, windowDimensions=[3, 3], padding=[1, 1, 1, 1])", &["[1, 1, 1, 1]"]),
    ("l2Pool2d(x, windowDimensions=[3, 3], padding=[1, 1, 1, 1], strides=[2, 2])", &[]),
    ("maxPool2d(x, windowDimensions=[3, 3], padding=[1, 1, 1, 1], strides=[2, 2])", &[]),
    ("resample2d(x, sizes=[2, 6])", &["[2, 6]"]),
    ("resample2d(x, scales=[1, 1.5])", &["[1, 1.5]"]),
    ("resample2d(x, sizes=[8, 2])", &[]),
    (r#"resample2d(x, sizes=[2, 6], mode="linear")"#, &[]),
];

#[test]
fn other_numbers_are_a_warning_under_both_targets_and_come_once() {
    for (call, expected) in NUMBERS {
        let text = graph("x: f32[1, 1, 4, 6];", "", &format!("y = {call};"));
        assert_eq!(marked(CHROMIUM, &text), *expected, "{call}");
        assert_eq!(marked("portable", &text), *expected, "{call}");
        let both = Options::new().target("portable").target(CHROMIUM);
        assert_eq!(warnings(&check_with(&text, &both).unwrap()).len(), expected.len(), "{call}");
        assert_eq!(warnings(&check_with(&text, &both.allow("unportable")).unwrap()), [""; 0]);
        assert_eq!(warnings(&check(&text).unwrap()), [""; 0]);
    }
}

fn drawn_pool(random: &mut Rng, image: [usize; 2]) -> String {
    let window = [random.usize(1..5), random.usize(1..5)];
    let strides = [random.usize(1..4), random.usize(1..4)];
    let same =
        |i: usize| ((image[i] - 1) / strides[i] * strides[i] + window[i]).saturating_sub(image[i]);
    let padding = match random.u8(..4) {
        0 => [same(0) / 2, same(0).div_ceil(2), same(1) / 2, same(1).div_ceil(2)],
        1 => [random.usize(..2); 4],
        _ => [(); 4].map(|()| random.usize(..3) * random.usize(..2)),
    };
    let op = random.choice(["averagePool2d", "l2Pool2d"]).unwrap();
    let rounding = random.choice(["floor", "floor", "ceil"]).unwrap();
    format!(
        "{op}(x, windowDimensions={window:?}, strides={strides:?}, padding={padding:?}, \
         outputShapeRounding={rounding:?})"
    )
}

#[test]
#[ignore = "needs Chromium"]
fn the_warning_comes_exactly_where_the_browser_leaves_the_reference() {
    let mut random = Rng::with_seed(158);
    let mut calls = Vec::from_iter(NUMBERS.iter().map(|(call, _)| ([4, 6], call.to_string())));
    for _ in 0..500 {
        let image = [random.usize(1..7), random.usize(1..7)];
        calls.push((image, drawn_pool(&mut random, image)));
    }
    // From 2 to 41 and to 47, the browser's rounding falls on the right side.
    for (from, to) in (1..=6).flat_map(|from| (1..50).map(move |to| (from, to))) {
        calls.push(([1, from], format!("resample2d(x, sizes=[1, {to}])")));
    }
    let mut counts = [0, 0];
    let jobs = Vec::from_iter(calls.into_iter().filter_map(|([height, width], call)| {
        let text = graph(&format!("x: f32[1, 1, {height}, {width}];"), "", &format!("y = {call};"));
        let checked = under(CHROMIUM, &text).ok()?;
        let x = Vec::from_iter((0..height * width).map(|_| 1.0 + random.f32()));
        let inputs =
            Tensors::from([("x".to_owned(), Tensor::new(&[1, 1, height, width], &x).unwrap())]);
        let right = json!({"y": reference::run(checked.graph(), &inputs).unwrap()["y"].to_f64()});
        let job = Job::new(checked.to_js().unwrap(), json!({"x": x}));
        let is_warned = warnings(&checked).contains(&"unportable");
        counts[usize::from(is_warned)] += 1;
        Some(if is_warned { job.not_giving(right) } else { job.giving(right) })
    }));
    println!("{} calls are quiet, and {} get the warning", counts[0], counts[1]);
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    run(jobs);
}
