//! Graphs whose verdicts and types were decided elsewhere.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;
use std::fs;

use crate::common;
use crate::common::cases::{Case, Verdict, all_cases, committed_cases};
use crate::common::{has_type, string_map};
use webnn_wg::{
    Checked, ConstInit, Diagnostic, GraphJson, Options, check, check_file, parse_wg_text,
};

/// What a `quiet` case must not be warned of.
const SIZES_AND_VALUES: [&str; 4] =
    ["size_limit", "unknown_size", "unproven_sizes", "suspect_value"];

type Judgement = Result<(), String>;

fn require(holds: bool, wanted: impl Debug, found: impl Debug) -> Judgement {
    if holds { Ok(()) } else { Err(format!("wanted {wanted:?}, but got\n{found:?}")) }
}

fn judge(case: &Case) -> Judgement {
    let result = case.check();
    let is_refused = case.expect == Verdict::Reject;
    require(result.is_err() == is_refused, case.expect, result.as_ref().err())?;
    match &result {
        Err(errors) => judge_diagnostics(case, &Vec::from_iter(errors.errors())),
        Ok(checked) => {
            judge_diagnostics(case, &Vec::from_iter(checked.warnings()))?;
            judge_graph(case, checked)
        }
    }
}

/// Takes the errors of a refused graph, or the warnings of an accepted one.
fn judge_diagnostics(case: &Case, found: &[&Diagnostic]) -> Judgement {
    let is_expected = |found: &&Diagnostic| {
        case.line.is_none_or(|line| found.line() == Some(line))
            && case.code.as_ref().is_none_or(|code| found.code() == code)
    };
    let is_found = match case.expect {
        Verdict::Accept => true,
        Verdict::Warn => found.iter().any(is_expected),
        Verdict::Reject => is_expected(&found[0]),
    };
    require(is_found, (case.expect, &case.code, case.line), found)?;
    let errors = found.iter().filter(|found| found.is_error()).count();
    require(case.errors.is_none_or(|count| count == errors), ("errors", case.errors), found)?;
    if let Some(text) = &case.mentions {
        require(found.iter().any(|found| found.to_string().contains(text)), text, found)?;
    }
    let unwanted = if case.quiet { &SIZES_AND_VALUES[..] } else { &["unproven_sizes"] };
    let is_unwanted = |found: &&Diagnostic| unwanted.contains(&found.code());
    require(!found.iter().any(is_unwanted), ("none of", unwanted), found)
}

fn judge_graph(case: &Case, checked: &Checked) -> Judgement {
    let mut codes = Vec::from_iter(checked.warnings().map(Diagnostic::code));
    codes.sort_unstable();
    codes.dedup();
    require(case.warnings.as_ref().is_none_or(|wanted| *wanted == codes), &case.warnings, codes)?;
    let graph = checked.graph();
    case.types.iter().try_for_each(|(value, ty)| has_type(checked, value, ty))?;
    let ops = graph.nodes.iter().map(|node| &node.op).filter(|op| *op != "identity");
    same_in_any_order(&case.ops, ops)?;
    let weights = graph.consts.values().filter_map(|constant| match &constant.init {
        ConstInit::Weights { r#ref } => Some(r#ref),
        _ => None,
    });
    same_in_any_order(&case.weights, weights)?;
    let ports = Vec::from_iter(graph.inputs.keys().chain(graph.outputs.keys()));
    require(case.names.iter().all(|name| ports.contains(&name)), &case.names, ports)?;
    for (name, bytes) in &case.bytes {
        let wanted = ConstInit::InlineBytes { bytes: bytes.clone() };
        let found = graph.consts.get(name).map(|constant| &constant.init);
        require(found == Some(&wanted), (name, &wanted), found)?;
    }
    for (list, holds) in [(&case.holds, true), (&case.fails, false)] {
        for sizes in list {
            let sizes = Vec::from_iter(sizes.iter().map(|(name, size)| (name.as_str(), *size)));
            let fixed = checked.specialize(&sizes);
            require(fixed.is_ok() == holds, (holds, sizes), fixed.err())?;
        }
    }
    let tests = BTreeMap::from_iter(checked.cases().iter().map(|test| {
        let tensors = test.inputs().iter().chain(test.expected());
        let tensors =
            tensors.map(|(name, tensor)| (name.clone(), (tensor.shape().into(), tensor.to_f64())));
        (test.name().to_owned(), tensors.collect())
    }));
    require(case.cases.as_ref().is_none_or(|wanted| *wanted == tests), &case.cases, tests)
}

fn same_in_any_order<'a>(
    wanted: &Option<Vec<String>>,
    found: impl Iterator<Item = &'a String>,
) -> Judgement {
    let Some(wanted) = wanted else { return Ok(()) };
    let (mut wanted, mut found) = (Vec::from_iter(wanted), Vec::from_iter(found));
    wanted.sort();
    found.sort();
    require(wanted == found, wanted, found)
}

#[test]
fn each_field_can_fail_a_case() {
    let valid = common::graph(
        "x: u8[dyn(\"n\", 4)];",
        "c: u8[1] @bytes([7]); w: u8[1] @weights(\"w\");",
        "y = max(max(x, c), w);",
    );
    let invalid = common::graph("x: f32[2];", "", "y = relu(z);");
    let warned = common::graph("x: f32[2];", "c: i32[] @scalar(2);", "y = gather(x, c);");
    for (source, expect, field, right, wrong) in [
        (&invalid, "reject", "line", "4", "3"),
        (&invalid, "reject", "code", r#""unknown_name""#, r#""syntax""#),
        (&invalid, "reject", "errors", "1", "2"),
        (&invalid, "reject", "mentions", r#""`z`""#, r#""`q`""#),
        (&warned, "warn", "code", r#""suspect_value""#, r#""unused""#),
        (&warned, "accept", "warnings", r#"["suspect_value"]"#, "[]"),
        (&warned, "accept", "quiet", "false", "true"),
        (&valid, "accept", "target", "null", r#""portable""#),
        (&valid, "accept", "types", r#"{"y": "u8[?]"}"#, r#"{"y": "u8[4]"}"#),
        (&valid, "accept", "ops", r#"["max", "max"]"#, r#"["max"]"#),
        (&valid, "accept", "weights", r#"["w"]"#, "[]"),
        (&valid, "accept", "names", r#"["x", "y"]"#, r#"["c"]"#),
        (&valid, "accept", "bytes", r#"{"c": [7]}"#, r#"{"c": [8]}"#),
        (&valid, "accept", "holds", r#"[{"n": 4}]"#, r#"[{"n": 5}]"#),
        (&valid, "accept", "cases", "{}", r#"{"a": {}}"#),
        (&valid, "accept", "fails", r#"[{"n": 5}]"#, r#"[{"n": 4}]"#),
    ] {
        let line = |field: &str, value| {
            format!(
                r#"{{"id": "", "source": {source:?}, "expect": "{expect}", "{field}": {value}}}"#
            )
        };
        judge(&Case::parse(&line(field, right)).unwrap()).unwrap();
        assert!(judge(&Case::parse(&line(field, wrong)).unwrap()).is_err(), "{field}");
        assert!(Case::parse(&line(&format!("{field}_"), right)).is_err());
    }
}

#[test]
fn each_committed_refusal_and_warning_names_its_code() {
    for case in committed_cases() {
        assert!(case.expect == Verdict::Accept || case.code.is_some(), "{}", case.id);
    }
}

#[test]
fn cases_get_all_that_they_expect() {
    let cases = all_cases();
    let failure =
        |case: &Case| judge(case).err().map(|why| format!("{}: {why}\n{}", case.id, case.source));
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    let shown = failures[..failures.len().min(10)].join("\n");
    assert!(failures.is_empty(), "{} of {} failed:\n{shown}", failures.len(), cases.len());
}

#[test]
fn checking_the_parsed_graph_agrees_with_checking_the_text() {
    for case in all_cases() {
        let Ok(parsed) = parse_wg_text(&case.source) else {
            continue;
        };
        let (from_text, from_graph) = (check(&case.source), parsed.check());
        // Only text has assertions, tests and functions that are never called. And a flat graph
        // that is not checked has its words whole.
        // Only a check shows that no template gives the name `v/scale`.
        let is_text_only = match &from_text {
            Ok(_) => case.source.contains(".shape") || case.source.contains("}/"),
            Err(_) => ["assert(", "test \"", "fn ", "@state(", "settings {", "std::nn"]
                .iter()
                .any(|item| case.source.contains(item)),
        };
        if !is_text_only && common::codes(&from_text) != ["type_assertion"] {
            let graphs = [from_text, from_graph].map(|result| result.ok().map(|c| c.into_graph()));
            assert_eq!(graphs[0], graphs[1], "{}", case.id);
        }
    }
}

#[test]
fn every_operator_has_an_accepted_and_a_refused_case() {
    let mut seen = HashSet::new();
    for case in committed_cases() {
        if let Ok(GraphJson { nodes, .. }) = parse_wg_text(&case.source)
            && let [node] = &nodes[..]
        {
            seen.insert((node.op.clone(), case.expect == Verdict::Reject));
        }
    }
    let reference = include_str!("../../docs/operators.md");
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
