//! The wrong results of 87f7783 that have been corrected since.

use release_87f7783::check;

use super::Correction;
use crate::difference::Difference;
use crate::reading::Mode;

const FOUND_LET: &str = "`use` or `test`, found `let`";

pub const CORRECTIONS: &[Correction] = &[
    Correction {
        reason: "the release panicked",
        explains: |difference, _, _| matches!(difference, Difference::Panicked),
    },
    Correction {
        reason: "a diagnostic has the same code, and other words or another place",
        explains: |difference, _, _| matches!(difference, Difference::Wording { .. }),
    },
    Correction {
        reason: "text that does not mean what it seems to got no `misleading`",
        explains: |difference, _, _| warns(difference, "misleading"),
    },
    Correction {
        reason: "a graph that another browser refuses or computes otherwise got no `unportable`",
        explains: |difference, _, _| warns(difference, "unportable"),
    },
    Correction {
        reason: "a test with wrong numbers got no `wrong_expectation`",
        explains: |difference, _, _| warns(difference, "wrong_expectation"),
    },
    Correction {
        reason: "a node or argument that nothing needs got no `unused`",
        explains: |difference, _, _| warns(difference, "unused"),
    },
    Correction {
        reason: "a number that cannot be meant got no `suspect_value`",
        explains: |difference, _, _| warns(difference, "suspect_value"),
    },
    Correction {
        reason: "`w = ..` after `let w` in `params`, `outputs` or a test made an entry, and did not assign",
        explains: |_, sample, _| assigns_among_entries(&sample.text),
    },
    Correction {
        reason: "a value named like the weights of a `const` was defined twice",
        explains: |difference, sample, _| {
            if let Difference::LostError { error, .. } = difference
                && let Some(name) = error.shown.split('`').nth(1)
                && error.code == "duplicate_name"
            {
                return sample.text.replace(' ', "").contains(&format!("@weights(\"{name}\")"));
            }
            let has_clash = || match check(&sample.text) {
                Err(found) => found.errors().all(|error| error.code() == "duplicate_name"),
                Ok(_) => false,
            };
            !matches!(difference, Difference::Refused(_))
                && sample.text.contains("const ")
                && has_clash()
                && current::check(&sample.text).is_ok()
        },
    },
    Correction {
        reason: "a `let` at graph level was a syntax error",
        explains: |difference, sample, _| {
            matches!(difference, Difference::Accepted(_) | Difference::LostError { .. })
                && check(&sample.text).is_err_and(|found| found.to_string().contains(FOUND_LET))
        },
    },
    Correction {
        reason: "a test had no `random`, `reference()`, `consts` or `_`",
        explains: |difference, _, _| {
            let old = match difference {
                Difference::Accepted(old) => &old.shown,
                Difference::LostError { error, .. } => &error.shown,
                _ => return false,
            };
            ["= random(", "= reference()", "a test has only `params`", "put `_`"]
                .iter()
                .any(|words| old.contains(words))
        },
    },
    Correction {
        reason: "a tensor could not be compared with `null`",
        explains: |difference, sample, _| {
            accepts_despite(difference, &["invalid_expression"]) && sample.text.contains("= null")
        },
    },
    Correction {
        reason: "a tensor that is like one that is read got no `unread_weights`",
        explains: |difference, _, _| warns(difference, "unread_weights"),
    },
    Correction {
        reason: "there was no `std::nn`, `as`, `@state` or `settings`",
        explains: |difference, sample, _| {
            let is_new = |form: &str| sample.text.contains(form);
            refusal_in(difference).is_some_and(|(old, _)| old == "syntax" || old == "invalid_name")
                && ["use std::nn", "\" as ", "@state(", "settings {"].into_iter().any(is_new)
        },
    },
    Correction {
        reason: "a tensor had no index, a record no field, and `kind` no meaning",
        explains: |difference, _, _| {
            let old = [
                "a tensor has no items",
                "an index is one number",
                "an object has no field",
                "operator `kind`",
                "]: kind: ",
            ];
            refusal_in(difference).is_some_and(|(_, shown)| old.iter().any(|it| shown.contains(it)))
        },
    },
    Correction {
        reason: "unchecked, a call of a variable that holds a function was an operator of that name",
        explains: |_, sample, mode| {
            let calls_a_variable = |error: &release_87f7783::Diagnostic| {
                let name = error.message().split('`').nth(1).unwrap_or_default();
                error.code() == "unknown_op" && has_variable(&sample.text, name)
            };
            let waives =
                matches!(mode, Mode::Check { allowed, .. } if allowed.contains(&"unknown_op"));
            (matches!(mode, Mode::Parse) || waives)
                && check(&sample.text).is_err_and(|found| found.errors().any(calls_a_variable))
        },
    },
    Correction {
        reason: "a function was no value, and a variable could not be called",
        explains: |difference, sample, _| {
            let Some((code, shown)) = refusal_in(difference) else { return false };
            let name = shown.split('`').nth(1).unwrap_or_default();
            let calling = format!("webnn_graph \"g\" v2 {{ nodes {{ y = {name}(); }} }}");
            let is_operator =
                check(&calling).is_err_and(|it| !it.to_string().contains("unknown_op"));
            match code {
                "unknown_name" => is_operator || sample.text.contains(&format!("fn {name}(")),
                "unknown_op" => has_variable(&sample.text, name),
                _ => false,
            }
        },
    },
    Correction {
        reason: "a division such as `x/255.` or `v/scale` was refused for its spelling",
        explains: |difference, sample, _| {
            accepts_despite(difference, &["syntax", "unknown_name"]) && sample.text.contains('/')
        },
    },
    Correction {
        reason: "a browser's target passed quantized tensors that Chromium refuses to move",
        explains: |difference, sample, _| {
            let Difference::Refused(refusal) = difference else { return false };
            refusal.errors.iter().all(|error| error.code == "unsupported")
                && refusal.shown.contains("in Chromium")
                && sample.text.contains("uantizeLinear")
        },
    },
    Correction {
        reason: "a test's `params` did not see those before them",
        explains: |difference, sample, _| {
            let tests = sample.text.split("test \"").skip(1);
            let mut blocks =
                tests.filter_map(|test| test.split_once("params")?.1.split("inputs").next());
            matches!(difference, Difference::Accepted(_) | Difference::Field { key: "cases", .. })
                && blocks.any(|block| block.matches(';').count() > 1)
        },
    },
    Correction {
        reason: "a variable elsewhere of the same name decided between `unknown_name` and `use_before_definition`",
        explains: |difference, sample, _| {
            let Difference::LostError { error, new } = difference else { return false };
            let name = |shown: &str| shown.split('`').nth(1).map(str::to_owned);
            let is_about_a_name =
                |code: &str| ["unknown_name", "use_before_definition"].contains(&code);
            is_about_a_name(&error.code)
                && new
                    .errors
                    .iter()
                    .any(|it| is_about_a_name(&it.code) && name(&it.shown) == name(&error.shown))
                && name(&error.shown).is_some_and(|name| has_variable(&sample.text, &name))
        },
    },
    Correction {
        reason: "a syntax error had an echo, which no `expect` can have rested on",
        explains: |difference, _, _| matches!(difference, Difference::LostError { new, .. } if new.errors.iter().any(|it| it.code == "syntax")),
    },
];

/// The code and the text of the release's first error, or of the one that is gone.
fn refusal_in<'a>(difference: &'a Difference) -> Option<(&'a str, &'a str)> {
    match difference {
        Difference::Accepted(old) => old.errors.first().map(|error| (&*error.code, &*error.shown)),
        Difference::LostError { error, .. } => Some((&error.code, &error.shown)),
        _ => None,
    }
}

fn accepts_despite(difference: &Difference, codes: &[&str]) -> bool {
    let Difference::Accepted(refusal) = difference else { return false };
    refusal.errors.iter().all(|error| codes.contains(&&*error.code))
}

/// Whether a block of entries has `let name`, and then `name =` at the start of an item.
fn assigns_among_entries(text: &str) -> bool {
    let blocks = ["params {", "outputs {", "inputs {"].into_iter();
    let mut blocks = blocks.flat_map(|start| text.split(start).skip(1));
    blocks.any(|rest| {
        let items = Vec::from_iter(rest.split('}').take(1).flat_map(|block| block.split(';')));
        let target = |item: &&str| Some(item.split_once('=')?.0.trim().to_owned());
        let targets = Vec::from_iter(items.iter().filter_map(target));
        targets.iter().any(|name| targets.contains(&format!("let {name}")))
    })
}

fn has_variable(text: &str, name: &str) -> bool {
    let mut headers =
        text.split("fn ").skip(1).filter_map(|rest| rest.split_once('(')?.1.split(')').next());
    let is_argument = |argument: &str| argument.split('=').next().map(str::trim) == Some(name);
    let text = text.replace(' ', "");
    headers.any(|header| header.split(',').any(is_argument))
        || ["let", "let[", "const", "for"].iter().any(|it| text.contains(&format!("{it}{name}")))
}

fn warns(difference: &Difference, code: &str) -> bool {
    matches!(difference, Difference::NewWarning(warning) if warning.code == code)
}
