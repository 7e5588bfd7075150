//! What only shows once dynamic sizes are fixed.

use crate::common::{brute_force, codes, graph};
use fastrand::Rng;
use webnn_wg::{Checked, check};

fn gathering(index: u32, tests: &str) -> Checked {
    let text = format!(
        "webnn_graph \"t\" v2 {{
           inputs {{ x: f32[dyn(\"n\", 8)]; }} consts {{ i: i32[1] @values([{index}]); }}
           nodes {{ y = gather(x, i); }} outputs {{ y; }}
           for n in {tests} {{
             test \"{{n}}\" {{ inputs {{ x: f32[n] = 1; }} outputs {{ y = 1; }} }}
           }}
         }}"
    );
    check(&text).unwrap()
}

#[test]
fn a_test_gets_the_warnings_of_its_sizes_once() {
    assert_eq!(gathering(5, "[6, 8]").warnings().count(), 0);
    let checked = gathering(5, "[8, 2, 3]");
    let [warning] = Vec::from_iter(checked.warnings())[..] else { panic!("{checked:?}") };
    assert_eq!((warning.code(), warning.line()), ("suspect_value", Some(5)));
    let shown = warning.to_string();
    assert!(shown.contains("with `n` = 2") && shown.contains("y = gather(x, i)"), "{shown}");

    // This one is wrong at every size, which the graph has said.
    let lines = Vec::from_iter(gathering(9, "[2]").warnings().map(|warning| warning.line()));
    assert_eq!(lines, [Some(3)]);
}

#[test]
fn a_partly_fixed_graph_is_marked_only_where_it_must_be() {
    let inputs = r#"a: f32[dyn("n", 4), dyn("m", 4)]; b: f32[dyn("m", 4), dyn("m", 4)];"#;
    let whole = check(&graph(inputs, "", "t = neg(a); y = add(t, b);")).unwrap();
    let marks = |size| {
        let partly = whole.specialize(&[("m", size)]).unwrap().into_graph();
        Vec::from_iter(partly.nodes.iter().map(|node| node.options.contains_key("metadata")))
    };
    assert_eq!([marks(1), marks(2)], [[false, false], [false, true]]);

    let text = whole.specialize(&[("m", 2)]).unwrap().graph().to_wg_text().unwrap();
    let again = check(&text).unwrap();
    let works = [1, 2, 3].map(|n| again.specialize(&[("n", n)]).is_ok());
    assert_eq!(works, [true, true, false]);
    let (in_steps, at_once) =
        (again.specialize(&[("n", 2)]), whole.specialize(&[("n", 2), ("m", 2)]));
    assert_eq!(in_steps.unwrap().graph(), at_once.unwrap().graph());
}

#[test]
fn a_partly_fixed_graph_checks_again() {
    let (mut random, mut marked) = (Rng::with_seed(5), 0);
    let sizes = brute_force::SIZES.map(|(_, name, max)| (name, max));
    let checked = |nodes: &str| {
        check(&brute_force::text(nodes, |i| format!("dyn({:?}, {})", sizes[i].0, sizes[i].1)))
    };
    for _ in 0..200 {
        let (mut values, mut nodes) =
            (["a", "b", "c", "d"].map(String::from).to_vec(), String::new());
        for result in (0..6).map(|step| format!("v{step}")) {
            let node = brute_force::node(&mut |count| random.usize(..count), &values, &result);
            if checked(&format!("{nodes} {node}")).is_ok() {
                nodes += &node;
                values.push(result);
            }
        }
        let whole = checked(&nodes).unwrap();
        for (name, max) in sizes {
            let size = (name, random.u32(1..=max));
            let Ok(partly) = whole.specialize(&[size]) else { continue };
            let text = partly.graph().to_wg_text().unwrap();
            assert_eq!(codes(&check(&text)), [""; 0], "{nodes} at {size:?} gives\n{text}");
            marked += usize::from(text.contains("partlyFixed"));
        }
    }
    assert!(marked > 5, "{marked}");
}
