//! Writes `docs/operators.md` from the table, and tests the table as a whole.

use std::fmt::Write;

use super::entry::{Count, Dtypes, Kind, Op, Param, Position, Preset, Purpose, Rank, StandsFor};
use super::{all, families};
use crate::model::OPERAND_KEYS;

const INTRODUCTION: &str = "\
# Operators

<!-- Generated from the operator table: UPDATE_DOCS=1 cargo test -p wg-core reference -->

Tensors are positional and everything else is named. Every node may also have `label` (a string) and
`metadata` (anything). `null` asks for an option's default, and so does `\"\"` where it takes a word.

A dagger (†) marks what real files use but the WebNN specification does not have; see
[the dialect](language.md#the-dialect). \"Any type\" includes `i4` and `u4`.
";

const RECIPES: &str = "
## What WebNN lacks

A call of one of these is an error that gives its recipe. Those that work along an axis are shown for axis 1.

| Function of `x` | Write |
|---|---|
";

fn page() -> String {
    let mut out = INTRODUCTION.to_owned();
    for (family, ops) in families::ALL {
        writeln!(out, "\n## {family}").unwrap();
        for op in ops {
            section(&mut out, op).unwrap();
        }
    }
    out += RECIPES;
    for (names, recipe) in all().flat_map(|op| op.recipes) {
        writeln!(out, "| {} | `{recipe}` |", names.join(", ")).unwrap();
    }
    out
}

fn dagger(is_standard: bool) -> &'static str {
    if is_standard { "" } else { " †" }
}

fn section(out: &mut String, op: &Op) -> std::fmt::Result {
    writeln!(out, "\n### {}{}\n", op.name, dagger(op.is_standard()))?;
    write!(out, "`{}`: {}", op.signature(), op.summary)?;
    match op.stands_for {
        Some(StandsFor::Call(name)) => write!(out, " It stands for `{name}`.")?,
        Some(StandsFor::Sizes) => write!(out, " It stands for a constant.")?,
        Some(StandsFor::Declaration) | None => {}
    }
    writeln!(out, "\n")?;
    arguments(out, op)?;
    if let Some(form) = op.other_form {
        writeln!(out, "\n`{}` †: {}\n", form.signature(), form.summary)?;
        arguments(out, form)?;
    }
    Ok(())
}

fn arguments(out: &mut String, op: &Op) -> std::fmt::Result {
    writeln!(out, "| Argument | Takes | Default |\n|---|---|---|")?;
    for operand in op.operands {
        let default = match operand.count {
            Count::ZerosLike(_) => "zeros †",
            Count::One | Count::OneOrMore => "required",
        };
        let (name, dtypes, rank) = (operand.name, operand.dtypes, operand.rank);
        writeln!(out, "| `{name}` | {dtypes}; {rank} | {default} |")?;
    }
    for param in op.params {
        let empty = if param.empty_is_default { "; also for `[]` †" } else { "" };
        writeln!(out, "| {} | {} | {}{empty} |", spellings(param), param.kind, param.preset)?;
    }
    Ok(())
}

fn spellings(param: &Param) -> String {
    let mut text = format!("`{}=`{}", param.name, dagger(param.is_standard));
    for alias in param.alias.iter().chain(&param.misread_alias) {
        text += &format!(", `{alias}=` †");
    }
    if param.position != Position::Never {
        text += ", or the next operand †";
    }
    text
}

#[test]
fn reference_page_is_current() {
    crate::library::require_current("operators.md", &page());
}

#[test]
fn table_has_each_standard_operator_once() {
    let names: std::collections::HashSet<_> = all().map(|op| op.name).collect();
    assert_eq!(names.len(), all().count());
    assert_eq!(all().filter(|op| op.is_standard()).count(), 95);
}

#[test]
fn operand_options_are_those_that_the_format_resolves() {
    for param in all().flat_map(|op| op.params) {
        let is_operand = matches!(param.kind, Kind::Operand(_));
        assert_eq!(is_operand, OPERAND_KEYS.contains(&param.name), "{}", param.name);
    }
}

/// A rule that misspells a name panics; this is for the names in the entries themselves.
#[test]
fn entries_name_only_what_they_have() {
    for op in all().chain(all().filter_map(|op| op.other_form)) {
        let operands = op.operands.iter().chain(op.params.iter().filter_map(Param::operand));
        let (mut earlier, mut options) = (Vec::new(), Vec::new());
        for operand in operands {
            let others = [
                if let Dtypes::SameAs(other) = operand.dtypes { Some(other) } else { None },
                if let Rank::SameAs(other) = operand.rank { Some(other) } else { None },
                if let Count::ZerosLike(other) = operand.count { Some(other) } else { None },
            ];
            for other in others.into_iter().flatten() {
                assert!(
                    earlier.contains(&other),
                    "{} has no `{other}` before `{}`",
                    op.name,
                    operand.name
                );
            }
            earlier.push(operand.name);
            if let Some(Purpose::Indices { axis }) = operand.purpose {
                options.push(axis);
            }
        }
        for param in op.params {
            if let Preset::RequiredUnless(other) = param.preset {
                options.push(other);
            }
            if let Position::Named { flag } = param.position {
                options.extend(flag);
            }
            for (_, word) in param.words_known_as {
                assert!(
                    matches!(param.kind, Kind::Choice(words) if words.contains(word)),
                    "{word}"
                );
            }
        }
        for option in options {
            assert!(
                op.params.iter().any(|param| param.name == option),
                "{} has no `{option}`",
                op.name
            );
        }
        if let Some(StandsFor::Call(name)) = op.stands_for {
            let standard = op.standard_op().filter(|standard| standard.is_standard());
            let roles = |op: &Op| Vec::from_iter(op.operands.iter().map(|operand| operand.name));
            assert_eq!(standard.map(roles), Some(roles(op)), "{name}");
        }
    }
}
