//! What Chromium refuses of convolutions and pools.

use super::{BUILD_REFUSES, BUILDER_THROWS, is_too_large};
use crate::checks::targets::fact::Fact;
use crate::checks::targets::slide::{POOLS, Slide, any, layout, slides};
use crate::graph::Call;

const SLIDING: &[&str] = &["conv2d", "averagePool2d", "l2Pool2d", "maxPool2d"];
const TRANSPOSED: &[&str] = &["convTranspose2d"];

pub(super) const FACTS: &[Fact] = &[
    Fact {
        operators: SLIDING,
        what: "a stride above the padded input's size",
        way_round: "the window takes only one place along that axis, so that size will do as the stride",
        found: BUILDER_THROWS,
        test: |call, _| call.option_if("strides", any(call, |s| s.stride > s.padded())),
    },
    Fact {
        operators: SLIDING,
        what: "a dilation above the padded input's size",
        way_round: "use 1 along that axis",
        found: BUILDER_THROWS,
        test: |call, _| call.option_if("dilations", any(call, |s| s.dilation > s.padded())),
    },
    Fact {
        operators: POOLS,
        what: "a window that is larger than the padded input",
        way_round: "make the window no larger than the input and its padding",
        found: BUILDER_THROWS,
        test: |call, _| call.option_if("windowDimensions", any(call, |s| s.reach() > s.padded())),
    },
    Fact {
        operators: &["conv2d", "convTranspose2d", "averagePool2d", "l2Pool2d", "maxPool2d"],
        what: "an input that takes more than 2147483647 bytes with its padding",
        way_round: "pad less, or work in parts",
        found: BUILDER_THROWS,
        test: |call, _| {
            let ([height, width], size) =
                (slides(call)?, |axis| call.input.size_in(layout(call), axis));
            let sizes = [size('n'), size('c'), height.padded(), width.padded()];
            call.option_if("padding", is_too_large(call.input.ty.data_type, &sizes))
        },
    },
    Fact {
        operators: POOLS,
        what: "a pool with a dilation above 1",
        way_round: "combine one strided `slice` for each element of the window",
        found: BUILD_REFUSES,
        test: |call, _| call.option_if("dilations", call.ints("dilations") != [1, 1]),
    },
    Fact {
        operators: TRANSPOSED,
        what: "a stride above the result's size",
        way_round: "use a stride of 1 along an axis of size 1; or pad less, and `slice` the result",
        found: BUILDER_THROWS,
        test: |call, _| call.option_if("strides", any(call, |s| s.stride > s.output)),
    },
    Fact {
        operators: TRANSPOSED,
        what: "padding that takes away more than there is before `outputPadding` is added",
        way_round: "pad less, and `slice` the result",
        found: BUILDER_THROWS,
        test: |call, _| call.option_if("padding", any(call, |s| s.spread() < s.before + s.after)),
    },
    Fact {
        operators: TRANSPOSED,
        what: "a dilation above 1",
        way_round: "spread the filter out with zeros instead",
        found: BUILD_REFUSES,
        test: |call, _| call.option_if("dilations", call.ints("dilations") != [1, 1]),
    },
    Fact {
        operators: TRANSPOSED,
        what: "more than one group",
        way_round: "`split` the input and the filter, make one call for each group, and `concat` the results",
        found: BUILD_REFUSES,
        test: |call, _| call.option_if("groups", call.int("groups") > 1),
    },
    Fact {
        operators: TRANSPOSED,
        what: "this padding",
        way_round: "it supports no padding, or TensorFlow's \"same\" padding along both axes; \
                    leave it out, and `slice` it off the result",
        found: BUILD_REFUSES,
        test: |call, _| {
            let is_padded = call.ints("padding") != [0; 4];
            // A convolution of the result with "same" padding must give the input.
            let is_other = |s: &Slide| {
                (s.output - 1) / s.stride + 1 != s.input || !s.is_padded_as_same(s.output)
            };
            call.option_if("padding", is_padded && any(call, is_other))
        },
    },
];

/// How many zeros Chromium adds to the height and the width in a step of its own. It needs none
/// for TensorFlow's "same" padding, which LiteRT has.
pub(super) fn added_padding(call: &Call) -> Option<[i128; 2]> {
    let [height, width] = slides(call)?;
    Some(if any(call, Slide::is_rounded_up) {
        [height.covered() - height.input, width.covered() - width.input]
    } else if any(call, |slide| !slide.is_padded_as_same(slide.input)) {
        [height.padded() - height.input, width.padded() - width.input]
    } else {
        [0, 0]
    })
}
