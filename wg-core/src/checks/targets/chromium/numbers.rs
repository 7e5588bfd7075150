//! Calls that Chromium builds, and computes otherwise than the specification.

use super::windows::added_padding;
use crate::checks::targets::fact::{Fact, Found};
use crate::checks::targets::slide::{mixes_in_padding, slides};
use crate::graph::Call;
use crate::source::Part;

pub(in crate::checks::targets) const FACTS: &[Fact] = &[
    Fact {
        operators: &["averagePool2d"],
        what: "a window that passes the edge, with this padding",
        way_round: "to count the zeros everywhere, `pad` first and pool without padding; \
                    to count them nowhere, divide that by the same pool of padded ones",
        found: differs("it counts the padding as zeros, unless that is TensorFlow's \"same\""),
        test: |call, _| padding_if(call, added_padding(call)? != [0, 0]),
    },
    Fact {
        operators: &["l2Pool2d"],
        what: "TensorFlow's \"same\" padding",
        way_round: "`pad` with zeros first, and pool without padding",
        found: differs("it scales up a window that holds padding, as if it were full"),
        test: |call, _| padding_if(call, added_padding(call)? == [0, 0]),
    },
    Fact {
        operators: &["resample2d"],
        what: "a new element midway between two old ones",
        way_round: "pick the elements with `slice` or `gather`",
        found: differs("the specification takes the first of the two, and Chromium the second"),
        test: |call, _| {
            let axes = call.axes("axes");
            let differs = |axis| takes_the_second(call.input.size(axis), call.result.size(axis));
            let option = if call.optional_ints("sizes").is_some() { "sizes" } else { "scales" };
            let is_nearest = call.word("mode") != "linear";
            call.option_if(option, is_nearest && (differs(axes[0]) || differs(axes[1])))
        },
    },
];

const fn differs(observation: &'static str) -> Found {
    let warning = Some("Chromium 158 gives other numbers than the specification for");
    Found { warning, observation, only_if_needed: true }
}

fn padding_if(call: &Call, is_miscounted: bool) -> Option<Part<'static>> {
    call.option_if("padding", is_miscounted && mixes_in_padding(&slides(call)?))
}

/// Whether LiteRT takes the later of two elements that are equally near to a new one. It finds the
/// place in `f32`, which now and then falls just short, and so agrees with the specification.
fn takes_the_second(from: i128, to: i128) -> bool {
    /// Past this many that all fell short, the rest are taken to do so too.
    const MOST_TRIED: i128 = 1000;
    if from.trailing_zeros() <= to.trailing_zeros() {
        return false;
    }
    let (mut ties, mut rest) = (from, to);
    while rest != 0 {
        (ties, rest) = (rest, ties % rest);
    }
    let scale = from as f32 / to as f32;
    (0..ties.min(MOST_TRIED)).any(|tie| {
        let index = (2 * tie + 1) * (to / ties) / 2;
        let second = (2 * tie + 1) * (from / ties) / 2;
        ((index as f32 + 0.5) * scale) as i128 >= second
    })
}
