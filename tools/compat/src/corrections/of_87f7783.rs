//! The wrong results of 87f7783 that have been corrected since.

use super::Correction;
use crate::difference::Difference;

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
];

fn warns(difference: &Difference, code: &str) -> bool {
    matches!(difference, Difference::NewWarning(warning) if warning.code == code)
}
