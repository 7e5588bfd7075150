//! How the window of a convolution or a pool moves over its input.

use crate::graph::{Call, Port};

pub(super) const POOLS: &[&str] = &["averagePool2d", "l2Pool2d", "maxPool2d"];

/// The window's motion along the height or the width.
pub(super) struct Slide {
    pub input: i128,
    pub output: i128,
    pub stride: i128,
    pub dilation: i128,
    pub before: i128,
    pub after: i128,
    window: i128,
}

pub(super) fn layout(call: &Call) -> &'static str {
    call.word(if call.is(POOLS) { "layout" } else { "inputLayout" })
}

/// Along the height and the width. `None` if an unknown operator hides the filter's type.
pub(super) fn slides(call: &Call) -> Option<[Slide; 2]> {
    let extent = |image: Port, layout| [image.size_in(layout, 'h'), image.size_in(layout, 'w')];
    let (input, output) = (extent(call.input, layout(call)), extent(call.result, layout(call)));
    let window = if call.is(POOLS) {
        let [height, width] = call.window(call.input.ty);
        [height.max_dimension().into(), width.max_dimension().into()]
    } else {
        extent(call.operand("filter")?, call.word("filterLayout"))
    };
    let slide = |i: usize| Slide {
        input: input[i],
        output: output[i],
        window: window[i],
        stride: call.ints("strides")[i],
        dilation: call.ints("dilations")[i],
        before: call.ints("padding")[2 * i],
        after: call.ints("padding")[2 * i + 1],
    };
    Some([slide(0), slide(1)])
}

/// Whether it holds along the height or the width.
pub(super) fn any(call: &Call, holds: fn(&Slide) -> bool) -> bool {
    slides(call).is_some_and(|[height, width]| holds(&height) || holds(&width))
}

impl Slide {
    pub(super) fn padded(&self) -> i128 {
        self.input + self.before + self.after
    }

    pub(super) fn reach(&self) -> i128 {
        (self.window - 1) * self.dilation + 1
    }

    /// The size of a transposed convolution's result without any padding.
    pub(super) fn spread(&self) -> i128 {
        (self.input - 1) * self.stride + self.reach()
    }

    /// How much the windows cover, from the first one's start to the last one's end.
    pub(super) fn covered(&self) -> i128 {
        (self.output - 1) * self.stride + self.reach()
    }

    /// Whether the last window passes the padding.
    pub(super) fn is_rounded_up(&self) -> bool {
        self.covered() > self.padded()
    }

    /// Whether the padding is what TensorFlow calls "same", for an image of this size.
    pub(super) fn is_padded_as_same(&self, image: i128) -> bool {
        let total = ((image - 1) / self.stride * self.stride + self.reach() - image).max(0);
        self.before == total / 2 && self.after == total - total / 2
    }

    /// Where the first and the last window that hold any of the input start in it.
    fn inner_windows(&self) -> Option<(i128, i128)> {
        let first = ((self.before - self.reach()).div_euclid(self.stride) + 1).max(0);
        let last = ((self.input - 1 + self.before) / self.stride).min(self.output - 1);
        let start = |window| window * self.stride - self.before;
        (first <= last).then(|| (start(first), start(last)))
    }
}

/// Whether some window holds both elements and padding.
pub(super) fn mixes_in_padding(slides: &[Slide; 2]) -> bool {
    let mut is_mixed = false;
    for slide in slides {
        let Some((first, last)) = slide.inner_windows() else { return false };
        is_mixed |= first < 0 || last + slide.reach() > slide.input;
    }
    is_mixed
}
