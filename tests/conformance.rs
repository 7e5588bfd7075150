//! Graphs whose verdicts and types were decided elsewhere.

mod common;

use std::collections::HashSet;
use std::fs;

use common::{Case, has_type, string_map};
use webnn_wg::{GraphJson, Options, check, check_file, parse_wg_text};

fn judge(case: &Case) -> Result<(), String> {
    match (check(&case.source), case.expect.as_str()) {
        (Ok(_), "reject") => Err("accepted".to_owned()),
        (Err(errors), "reject") if errors.errors().next().unwrap().line() == case.line => Ok(()),
        (Err(errors), _) => {
            Err(format!("wanted {} {:?}, but got\n{errors}", case.expect, case.line))
        }
        (Ok(checked), "warn") if checked.warnings().all(|warning| warning.line() != case.line) => {
            Err(format!("no warning on line {:?}", case.line))
        }
        (Ok(checked), _) => {
            case.types.iter().try_for_each(|(value, ty)| has_type(&checked, value, ty))
        }
    }
}

#[test]
fn cases_get_their_verdict_line_and_types() {
    let cases = common::all_cases();
    let failure =
        |case: &Case| judge(case).err().map(|why| format!("{}: {why}\n{}", case.id, case.source));
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    let shown = failures[..failures.len().min(10)].join("\n");
    assert!(failures.is_empty(), "{} of {} failed:\n{shown}", failures.len(), cases.len());
}

#[test]
fn checking_the_parsed_graph_agrees_with_checking_the_text() {
    for case in common::all_cases() {
        let Ok(parsed) = parse_wg_text(&case.source) else {
            continue;
        };
        let (from_text, from_graph) = (check(&case.source), parsed.check());
        // Only text has assertions.
        if common::codes(&from_text) != ["type_assertion"] {
            let graphs = [from_text, from_graph].map(|result| result.ok().map(|c| c.into_graph()));
            assert_eq!(graphs[0], graphs[1], "{}", case.id);
        }
    }
}

#[test]
fn every_operator_has_an_accepted_and_a_refused_case() {
    let mut seen = HashSet::new();
    for case in common::committed_cases() {
        if let Ok(GraphJson { nodes, .. }) = parse_wg_text(&case.source)
            && let [node] = &nodes[..]
        {
            seen.insert((node.op.clone(), case.expect == "reject"));
        }
    }
    let reference = include_str!("../docs/operators.md");
    let headings = reference.lines().filter_map(|line| line.strip_prefix("### "));
    let operators: Vec<_> = headings.map(|heading| heading.trim_end_matches(" †")).collect();
    assert!(operators.len() >= 95);
    for op in operators {
        for is_refused in [false, true] {
            assert!(seen.contains(&(op.to_owned(), is_refused)), "{op}, refused: {is_refused}");
        }
    }
}

#[test]
fn models_get_their_verdict_line_and_types() {
    for (path, expected) in common::models() {
        let result = check_file(&path, &Options::new());
        if expected["verdict"] == "invalid" {
            let line = result.unwrap_err().errors().next().unwrap().line();
            assert_eq!(expected["line"], line.unwrap(), "{path:?}");
            continue;
        }
        let checked = result.unwrap();
        assert_eq!(checked.warnings().count(), 0, "{path:?}");
        for (value, ty) in
            string_map(&expected["outputs"]).iter().chain(&string_map(&expected["values"]))
        {
            // A converter's name for the grown cache; the graph itself can only say how it grew.
            let grown = ty.replace("total_sequence_length", "past_sequence_length+1");
            has_type(&checked, value, ty).or_else(|_| has_type(&checked, value, &grown)).unwrap();
        }
        if let Ok(json) = fs::read_to_string(path.with_extension("json")) {
            assert!(
                checked.graph() == &serde_json::from_str::<GraphJson>(&json).unwrap(),
                "{path:?}"
            );
            let from_json = check_file(path.with_extension("json"), &Options::new()).unwrap();
            assert!(checked.graph() == from_json.graph(), "{path:?}");
        }
        let manifest = path.with_extension("manifest.json");
        if manifest.exists() {
            check_file(&path, &Options::new().weights(manifest)).unwrap();
        }
    }
}
