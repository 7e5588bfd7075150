//! The reference engine: its numbers, its errors, and what it is the judge of.

mod dialect;
mod errors;
mod limits;
mod locate;
mod open_rules;
mod operator_suite;
mod same_bits;
mod seeded;

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use webnn_wg::{check, reference};

use crate::spellings;

#[derive(Deserialize)]
struct Recorded {
    id: String,
    source: String,
    expect: Option<String>,
}

fn judge(case: &Recorded) -> Result<(), Box<dyn std::error::Error>> {
    let checked = check(&case.source)?;
    if let Some(warning) = checked.warnings().find(|it| it.code() == "wrong_expectation") {
        return Err(warning.to_string().into());
    }
    checked.cases().first().ok_or("there is no test with data")?;
    for test in checked.cases() {
        test.verify(&reference::run(test.graph(), test.inputs())?)?;
    }
    Ok(())
}

#[test]
fn recorded_numbers_are_computed_and_get_no_warning() {
    let listed = std::env::var_os("WG_NUMBERS");
    let listed = listed.iter().flat_map(std::env::split_paths);
    let mut failures = Vec::new();
    for path in listed
        .chain(["numbers", "layers"].map(|name| PathBuf::from(format!("tests/cases/{name}.jsonl"))))
    {
        let text = fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
        for line in text.lines() {
            let case: Recorded = serde_json::from_str(line).unwrap();
            if case.expect.as_deref() == Some("reject") {
                continue;
            }
            failures.extend(judge(&case).err().map(|error| format!("{}: {error}", case.id)));
        }
        println!("{}: {} cases", path.display(), text.lines().count());
    }
    assert!(failures.is_empty(), "{} failed\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn each_spelling_gives_the_numbers_that_other_engines_are_held_to() {
    for spelling in spellings::all() {
        let checked = check(&spelling.text).unwrap();
        let shape = checked.type_of("x").unwrap().static_shape().unwrap();
        let shape = Vec::from_iter(shape.into_iter().map(|size| size as usize));
        let x = webnn_wg::Tensor::new(&shape, &spellings::X).unwrap();
        let y = reference::run(checked.graph(), &[("x".into(), x)].into()).unwrap()["y"].to_f64();
        let is_close = |(a, &b): (&f64, &f32)| (a - f64::from(b)).abs() < 1e-5;
        assert_eq!(y.len(), spelling.expected.len(), "{}", spelling.name);
        assert!(y.iter().zip(&spelling.expected).all(is_close), "{}: {y:?}", spelling.name);
    }
}

webnn_wg::wg_module! {
    #[runner(webnn_wg::reference::run)]
    mod as_a_runner {
        webnn_graph "halves" v2 {
            inputs { x: f32[dyn("n", 8), 2]; }
            nodes { y = x / 2; }
            outputs { y; }
            test "two rows" { inputs { x = [[1, 2], [3, 4]]; } outputs { y = [[0.5, 1], [1.5, 2]]; } }
        }
    }
}
