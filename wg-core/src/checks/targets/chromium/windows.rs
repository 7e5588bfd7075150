//! What Chromium refuses of convolutions and pools.

use super::{BUILD_REFUSES, BUILDER_THROWS, is_too_large};
use crate::checks::targets::call::{Call, Tensor};
use crate::checks::targets::fact::Fact;

pub(super) const POOLS: &[&str] = &["averagePool2d", "l2Pool2d", "maxPool2d"];
const SLIDING: &[&str] = &["conv2d", "averagePool2d", "l2Pool2d", "maxPool2d"];
const TRANSPOSED: &[&str] = &["convTranspose2d"];

pub(super) const FACTS: &[Fact] = &[
    Fact {
        operators: SLIDING,
        lacks: "a stride above the padded input's size",
        way_round: "the window takes only one place along that axis, so that size will do as the stride",
        found: BUILDER_THROWS,
        test: |call| call.option_if("strides", any(call, |s| s.stride > s.padded())),
    },
    Fact {
        operators: SLIDING,
        lacks: "a dilation above the padded input's size",
        way_round: "use 1 along that axis",
        found: BUILDER_THROWS,
        test: |call| call.option_if("dilations", any(call, |s| s.dilation > s.padded())),
    },
    Fact {
        operators: POOLS,
        lacks: "a window that is larger than the padded input",
        way_round: "make the window no larger than the input and its padding",
        found: BUILDER_THROWS,
        test: |call| call.option_if("windowDimensions", any(call, |s| s.reach() > s.padded())),
    },
    Fact {
        operators: &["conv2d", "convTranspose2d", "averagePool2d", "l2Pool2d", "maxPool2d"],
        lacks: "an input that takes more than 2147483647 bytes with its padding",
        way_round: "pad less, or work in parts",
        found: BUILDER_THROWS,
        test: |call| {
            let [height, width] = slides(call)?.map(|slide| slide.padded());
            let [batch, channels] = ['n', 'c'].map(|axis| size(call.input, layout(call), axis));
            let sizes = [batch, channels, height, width];
            call.option_if("padding", is_too_large(call.input.ty.data_type, sizes))
        },
    },
    Fact {
        operators: POOLS,
        lacks: "a pool with a dilation above 1",
        way_round: "combine one strided `slice` for each element of the window",
        found: BUILD_REFUSES,
        test: |call| call.option_if("dilations", call.ints("dilations") != [1, 1]),
    },
    Fact {
        operators: TRANSPOSED,
        lacks: "a stride above the result's size",
        way_round: "use a stride of 1 along an axis of size 1; or pad less, and `slice` the result",
        found: BUILDER_THROWS,
        test: |call| call.option_if("strides", any(call, |s| s.stride > s.output)),
    },
    Fact {
        operators: TRANSPOSED,
        lacks: "padding that takes away more than there is before `outputPadding` is added",
        way_round: "pad less, and `slice` the result",
        found: BUILDER_THROWS,
        test: |call| call.option_if("padding", any(call, |s| s.spread() < s.before + s.after)),
    },
    Fact {
        operators: TRANSPOSED,
        lacks: "a dilation above 1",
        way_round: "spread the filter out with zeros instead",
        found: BUILD_REFUSES,
        test: |call| call.option_if("dilations", call.ints("dilations") != [1, 1]),
    },
    Fact {
        operators: TRANSPOSED,
        lacks: "more than one group",
        way_round: "`split` the input and the filter, make one call for each group, and `concat` the results",
        found: BUILD_REFUSES,
        test: |call| call.option_if("groups", call.int("groups") > 1),
    },
    Fact {
        operators: TRANSPOSED,
        lacks: "this padding",
        way_round: "it supports no padding, or TensorFlow's \"same\" padding along both axes; \
                    leave it out, and `slice` it off the result",
        found: BUILD_REFUSES,
        test: |call| {
            let is_padded = call.ints("padding") != [0; 4];
            call.option_if("padding", is_padded && any(call, |slide| !slide.is_padded_as_same()))
        },
    },
];

/// The window's motion along the height or the width.
struct Slide {
    input: i128,
    output: i128,
    window: i128,
    stride: i128,
    dilation: i128,
    before: i128,
    after: i128,
}

impl Slide {
    fn padded(&self) -> i128 {
        self.input + self.before + self.after
    }

    fn reach(&self) -> i128 {
        (self.window - 1) * self.dilation + 1
    }

    /// The size of a transposed convolution's result without any padding.
    fn spread(&self) -> i128 {
        (self.input - 1) * self.stride + self.reach()
    }

    /// Whether a convolution of the result with "same" padding has this padding and gives the input.
    fn is_padded_as_same(&self) -> bool {
        let total = (self.spread() - self.output).max(0);
        (self.output + self.stride - 1) / self.stride == self.input
            && [self.before, self.after] == [total / 2, total - total / 2]
    }
}

pub(super) fn layout(call: &Call) -> &'static str {
    call.word(if call.is(POOLS) { "layout" } else { "inputLayout" })
}

fn size(image: Tensor, layout: &str, letter: char) -> i128 {
    image.size(layout.chars().take_while(|&other| other != letter).count())
}

fn slides(call: &Call) -> Option<[Slide; 2]> {
    let extent = |image, layout| ['h', 'w'].map(|letter| size(image, layout, letter));
    let [input, output] = [call.input, call.result].map(|image| extent(image, layout(call)));
    let window = match call.is(POOLS) {
        true => {
            call.optional_ints("windowDimensions").map_or(input, |window| [window[0], window[1]])
        }
        false => extent(call.operand("filter")?, call.word("filterLayout")),
    };
    Some([0, 1].map(|i| Slide {
        input: input[i],
        output: output[i],
        window: window[i],
        stride: call.ints("strides")[i],
        dilation: call.ints("dilations")[i],
        before: call.ints("padding")[2 * i],
        after: call.ints("padding")[2 * i + 1],
    }))
}

fn any(call: &Call, is_refused: fn(&Slide) -> bool) -> bool {
    slides(call).is_some_and(|slides| slides.iter().any(is_refused))
}
