//! `wrong_expectation`: tests are computed while they are checked.

use webnn_wg::{Options, check, check_with};

fn text(declarations: &str, nodes: &str, outputs: &str, tests: &str) -> String {
    format!(
        "webnn_graph \"t\" v2 {{\n{declarations}\nnodes {{ {nodes} }}\noutputs {{ {outputs} }}\n{tests}\n}}"
    )
}

fn messages(text: &str, options: &Options) -> Vec<String> {
    let checked = check_with(text, options).unwrap();
    let found = checked.warnings().filter(|warning| warning.code() == "wrong_expectation");
    found.map(|warning| warning.message().to_owned()).collect()
}

#[test]
fn the_warning_has_the_worst_element_and_the_right_value() {
    let test = |y: &str| {
        let test = format!(
            "test \"halves\" @ulp(1) {{ inputs {{ x = [[1, 2], [3, nan], [-inf, 6]]; }} outputs {{ y = {y}; }} }}"
        );
        text("inputs { x: f32[dyn(\"n\", 8), 2]; }", "y = x / 2;", "y;", &test)
    };
    let (wrong, right) =
        ("[[0.6, 1], [1.5, nan], [-inf, 3.5]]", "[[0.5, 1], [1.5, nan], [-inf, 3]]");
    let message = format!(
        "the test `halves` expects 3.5 at `y[2, 1]`, but the graph gives 3.0\n\
         note: 2 of 6 elements differ (the tolerance is @ulp(1))\n\
         help: by the specification, y = {right}"
    );
    assert_eq!(messages(&test(wrong), &Options::new()), [message]);
    assert_eq!(check(&test(right)).unwrap().warnings().count(), 0);
    assert!(messages(&test(wrong), &Options::new().allow("wrong_expectation")).is_empty());
}

#[test]
fn each_output_of_each_test_is_judged_alone() {
    let text = text(
        "inputs { x: i32[]; } consts { w: i32[] @weights(\"w\"); most: i32[] @scalar(2147483647); }",
        "a = x + 1; weighed = x + w; unknown: i32[] = mine(x); wrapped = neg(x + most);",
        "a; again = a; x; weighed; unknown; wrapped;",
        "for n in 1..3 { test \"n{n}\" { inputs { x = n; } \
         outputs { a = 0; again = 0; x = 1; weighed = 0; unknown = 0; wrapped = 0; } } }\n\
         test \"fewer\" { inputs { x = 0; } outputs { wrapped = 0; } }",
    );
    let found = messages(&text, &Options::new().allow("unknown_op"));
    let mut found = Vec::from_iter(found.iter().map(|message| message.split(',').next().unwrap()));
    found.sort_unstable();
    assert_eq!(
        found,
        [
            "the test `fewer` expects 0 for `wrapped`",
            "the test `n1` expects 0 for `a`",
            "the test `n1` expects 0 for `again`",
            "the test `n2` expects 0 for `a`",
            "the test `n2` expects 0 for `again`",
            "the test `n2` expects 1 for `x`",
        ]
    );
}

#[test]
fn all_tests_share_one_budget() {
    let text = text(
        "params { N = 128; } inputs { x: f32[]; }",
        "y = reduceMax(exp(expand(x, newShape = [N, N])));",
        "y;",
        "for n in 0..100 { test \"{n}\" { inputs { x = 0; } outputs { y = 2; } } }\n\
         test \"small\" { params { N = 1; } inputs { x = 0; } outputs { y = 2; } }",
    );
    let found = messages(&text, &Options::new());
    assert!((3..50).contains(&found.len()), "{}", found.len());
    assert!(found.last().unwrap().starts_with("the test `small`"));
}

#[test]
fn five_hundred_small_tests_are_all_computed() {
    let text = text(
        "inputs { x: f32[2, 2]; }",
        "y = relu(x + x);",
        "y;",
        "for n in 0..500 { test \"{n}\" { inputs { x = n; } outputs { y = -1; } } }",
    );
    assert_eq!(messages(&text, &Options::new()).len(), 500);
}
