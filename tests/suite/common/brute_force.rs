//! Holds the verdict on a graph's dynamic sizes to trying every assignment on the static rules.
//! The fuzzer uses this too.

use webnn_wg::{Checked, Diagnostics, Dimension, Options, check, check_with};

/// Gives a number below the one given. The graph follows from these.
pub type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

/// What stands for each size in the text, its name and its maximum.
pub const SIZES: [(&str, &str, u32); 3] = [("N", "n", 5), ("M", "m", 4), ("K", "k", 3)];
const INPUTS: &str = "a: f32[N, M]; b: f32[M, K]; c: f32[K, 2]; d: f32[N, 2];";

type Assignment = [u32; 3];

#[derive(Default, Debug)]
pub struct Tally {
    pub accepted_with_conditions: usize,
    pub refused_as_a_whole: usize,
}

pub fn node(pick: Pick, values: &[String], result: &str) -> String {
    let [a, b] = [0; 2].map(|_| &values[pick(values.len())]);
    let [x, y] = [0; 2].map(|_| ["N", "M", "K", "2", "4"][pick(5)]);
    let [axis, p, s] = [pick(2), pick(3), 1 + pick(3)];
    let call = match pick(13) {
        0 | 1 => format!("add({a}, {b})"),
        2..=4 => format!("concat([{a}, {b}], axis={axis})"),
        5 => format!("matmul({a}, {b})"),
        6 => format!("transpose({a})"),
        7 => format!(
            "pad({a}, beginningPadding=[{p}, 0], endingPadding=[0, {axis}], mode=\"reflection\")"
        ),
        8 => format!("tile({a}, repetitions=[{s}, 1])"),
        9 => format!("slice({a}, starts=[{p}, 0], sizes=[{x}, {y}], strides=[{s}, 1])"),
        10 => format!("reshape({a}, newShape=[{x}, {y}])"),
        11 => format!("expand({a}, newShape=[{x}, {y}])"),
        _ => return format!("[{result}, {result}_] = split({a}, splits=2, axis={axis});"),
    };
    format!("{result} = {call};")
}

pub fn text(nodes: &str, size: impl Fn(usize) -> String) -> String {
    let body = format!("inputs {{ {INPUTS} }} nodes {{ {nodes} y = a; }} outputs {{ y; }}");
    let text = format!("webnn_graph \"t\" v2 {{ {body} }}");
    (0..SIZES.len()).fold(text, |text, index| text.replace(SIZES[index].0, &size(index)))
}

/// Without the refusal that one node makes of a graph that works at a few sizes.
fn check_dynamic(nodes: &str, scale: u32) -> Result<Checked, Diagnostics> {
    let text = text(nodes, |i| format!("dyn({:?}, {})", SIZES[i].1, SIZES[i].2 * scale));
    check_with(&text, &Options::new().allow("fixed_dynamic_size"))
}

fn check_at(nodes: &str, sizes: Assignment) -> Result<Checked, Diagnostics> {
    check(&text(nodes, |index| sizes[index].to_string()))
}

fn assignments() -> Vec<Assignment> {
    let [n, m, k] = SIZES.map(|(_, _, max)| max);
    Vec::from_iter((0..n * m * k).map(|i| [i % n + 1, i / n % m + 1, i / (n * m) + 1]))
}

/// A broadcast that works only where a dynamic size is 1 is refused all the same.
fn is_broadcast(errors: &Diagnostics) -> bool {
    errors.errors().any(|error| error.message().contains("broadcast"))
}

/// Grows a graph one node at a time. A node must be refused just if it leaves no valid sizes.
pub fn grow_and_compare(pick: Pick, tally: &mut Tally) {
    let mut values = ["a", "b", "c", "d"].map(String::from).to_vec();
    let (mut nodes, mut valid) = (String::new(), assignments());
    for result in (0..8).map(|step| format!("v{step}")) {
        let longer = format!("{nodes} {}", node(pick, &values, &result));
        let works = |sizes: &Assignment| check_at(&longer, *sizes).is_ok();
        let still_valid = Vec::from_iter(valid.iter().copied().filter(works));
        if let Err(errors) = check_dynamic(&longer, 1) {
            assert!(still_valid.is_empty() || is_broadcast(&errors), "{longer}\n{errors}");
            tally.refused_as_a_whole += usize::from(errors.to_string().contains("no sizes meet"));
        } else {
            assert!(!still_valid.is_empty(), "{longer} works at no size");
            (nodes, valid) = (longer, still_valid);
            values.push(result);
        }
    }
    let general = check_dynamic(&nodes, 1).unwrap();
    assert!(general.warnings().all(|warning| warning.code() != "unproven_sizes"), "{nodes}");
    tally.accepted_with_conditions += usize::from(!general.conditions().is_empty());
    compare_specialized(&general, &nodes, &valid, pick);
    // Larger maxima take no valid sizes away, but `(k + 2) / 3` is then no longer always 1.
    if let Err(errors) = check_dynamic(&nodes, 1 << pick(29)) {
        assert!(is_broadcast(&errors) && errors.to_string().contains(") / "), "{nodes}\n{errors}");
    }
}

/// `specialize` succeeds at just the valid sizes, and fixes just those that a given one implies.
fn compare_specialized(general: &Checked, nodes: &str, valid: &[Assignment], pick: Pick) {
    for sizes in assignments().into_iter().skip(pick(7)).step_by(7).chain([valid[0]]) {
        let fixed = general.specialize(&[0, 1, 2].map(|index| (SIZES[index].1, sizes[index])));
        let [fixed, expected] = [fixed, check_at(nodes, sizes)].map(|r| r.map(Checked::into_graph));
        assert_eq!(fixed.ok(), expected.ok(), "{nodes} at {sizes:?}");
    }
    let given = pick(SIZES.len());
    let (_, name, max) = SIZES[given];
    for size in 1..=max {
        let left = Vec::from_iter(valid.iter().copied().filter(|sizes| sizes[given] == size));
        let partly = general.specialize(&[(name, size)]);
        assert_eq!(partly.is_ok(), !left.is_empty(), "{nodes} at {name} = {size}: {partly:?}");
        let Ok(partly) = partly else { continue };
        for (index, input) in ["a", "b", "c"].into_iter().enumerate() {
            let has_one = |all: &[Assignment]| all.iter().all(|s| s[index] == all[0][index]);
            let first = &partly.graph().inputs[input].shape[0];
            let is_fixed = *first == Dimension::Static(left[0][index]);
            // One that the graph itself leaves one value does not follow from the given size.
            assert!(is_fixed == has_one(&left) || has_one(valid), "{nodes} at {name} = {size}");
        }
    }
}
