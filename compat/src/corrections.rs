//! The release's wrong results that have been corrected, which are the only differences allowed.
//!
//! A rule describes the fault and its mend as narrowly as it can. It never names a case.

use crate::difference::Difference;
use crate::reading::Mode;
use crate::sample::Sample;

pub struct Correction {
    pub reason: &'static str,
    pub explains: fn(&Difference, &Sample, &Mode) -> bool,
}

pub const CORRECTIONS: &[Correction] = &[Correction {
    reason: "the graph is valid at no size: the release refuses to specialize it to any",
    explains: |difference, sample, mode| {
        matches!(difference, Difference::Refused(refusal) if !refusal.codes.is_empty())
            && matches!(mode, Mode::Check(_) | Mode::Json(_))
            && sample.is_valid_at_no_size()
    },
}];
