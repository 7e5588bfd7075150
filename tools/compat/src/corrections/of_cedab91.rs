//! The wrong results of cedab91 that 87f7783 corrected.

use super::{Correction, literals, no_size, respellings};
use crate::difference::Difference;
use crate::reading::Mode;

pub const CORRECTIONS: &[Correction] = &[
    Correction {
        reason: "the graph is valid at no size: the release refuses all sizes that were tried",
        explains: |difference, sample, mode| {
            matches!(difference, Difference::Refused(refusal) if !refusal.errors.is_empty())
                && matches!(mode, Mode::Check { .. } | Mode::Json(_))
                && no_size::is_valid(sample) == Some(false)
        },
    },
    Correction {
        reason: "a literal was rounded to an f64 and again to an f32, and so missed the nearest",
        explains: |difference, sample, _| literals::rounded_twice(difference, sample),
    },
    Correction {
        reason: "a large number with a fraction was rounded to fit an integer type",
        explains: |difference, sample, _| literals::lost_fraction(difference, sample),
    },
    Correction {
        reason: "a GRU without `resetAfter` got rustnn's default, which is not the specification's",
        explains: |difference, _, _| respellings::reset_after(difference),
    },
    Correction {
        reason: "an operand that only repeated a later option was also taken for an earlier one",
        explains: |difference, _, _| respellings::operand_taken_twice(difference),
    },
    Correction {
        reason: "`axes=null` made rustnn drop the other options of `resample2d`",
        explains: |difference, _, _| respellings::null_axes(difference),
    },
    Correction {
        reason: "rustnn rounded a scaled size up, so `resample2d` now names its sizes",
        explains: |difference, sample, _| {
            respellings::misrounded_scales(difference, sample) == Some(true)
        },
    },
    Correction {
        reason: "rustnn took a global pool in the layout nhwc for one in nchw",
        explains: |difference, _, _| respellings::nhwc_global_pool(difference),
    },
    Correction {
        reason: "rustnn cast a number of `clamp` or `pad` otherwise than the specification does",
        explains: |difference, sample, _| {
            respellings::miscast_number(difference, sample) == Some(true)
        },
    },
];
