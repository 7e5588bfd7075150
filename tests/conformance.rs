//! Graphs whose verdicts and types were decided elsewhere.

mod common;

use std::collections::HashSet;
use std::fmt::Debug;
use std::fs;

use common::{Case, has_type, size_list, string_map};
use webnn_wg::{Diagnostic, GraphJson, Options, check, check_file, parse_wg_text};

/// What a `quiet` case must not be warned of.
const SIZES_AND_VALUES: [&str; 4] =
    ["size_limit", "unknown_size", "unproven_sizes", "suspect_value"];

fn judge(case: &Case) -> Result<(), String> {
    let field = |key: &str| &case.fields[key];
    let list = |key| field(key).as_array().into_iter().flatten();
    let require = |holds: bool, wish: &str, found: &dyn Debug| match holds {
        true => Ok(()),
        false => Err(format!("wanted {wish}, but got\n{found:?}")),
    };
    let is_expected = |found: &Diagnostic| {
        case.line.is_none_or(|line| found.line() == Some(line))
            && field("code").as_str().is_none_or(|code| found.code() == code)
    };
    let wish = format!("{} {} on line {:?}", case.expect, field("code"), case.line);
    let checked = match check(&case.source) {
        Ok(checked) => checked,
        Err(errors) => {
            let is_right = case.expect == "reject" && errors.errors().take(1).all(is_expected);
            require(is_right, &wish, &errors)?;
            let count = field("errors").as_u64().map(|count| count as usize);
            require(count.is_none_or(|n| errors.errors().count() == n), "another count", &errors)?;
            let text = field("mentions").as_str().unwrap_or_default();
            return require(errors.to_string().contains(text), text, &errors);
        }
    };
    let warnings = Vec::from_iter(checked.warnings());
    let is_warned = warnings.iter().any(|warning| is_expected(warning));
    require(case.expect == "accept" || case.expect == "warn" && is_warned, &wish, &warnings)?;
    let unwanted = if field("quiet") == true { &SIZES_AND_VALUES[..] } else { &["unproven_sizes"] };
    let is_unwanted = |warning: &&Diagnostic| unwanted.contains(&warning.code());
    require(!warnings.iter().any(is_unwanted), "no such warning", &warnings)?;
    for (sizes, holds) in list("holds").map(|s| (s, true)).chain(list("fails").map(|s| (s, false)))
    {
        let fixed = checked.specialize(&size_list(sizes));
        require(fixed.is_ok() == holds, &format!("{holds} at {sizes}"), &fixed.err())?;
    }
    case.types.iter().try_for_each(|(value, ty)| has_type(&checked, value, ty))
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
