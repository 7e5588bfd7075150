//! How a window slides over an image, for convolutions and pools.

use std::ops::Range;

use crate::layout::Layout;
use crate::node::Node;

/// Along the height or the width. Padded coordinates can be past 32 bits.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    taps: i64,
    /// Of the image, without padding.
    size: i64,
    padding: i64,
    stride: i64,
    dilation: i64,
}

impl Slide {
    /// For a window with these taps on an image with these sizes, both as height and width.
    pub(super) fn both(node: &Node, taps: [usize; 2], sizes: [usize; 2]) -> [Self; 2] {
        let [padding, strides, dilations] =
            ["padding", "strides", "dilations"].map(|n| node.sizes(n));
        [0, 1].map(|axis| Self {
            taps: taps[axis] as i64,
            size: sizes[axis] as i64,
            padding: padding[2 * axis] as i64,
            stride: strides[axis] as i64,
            dilation: dilations[axis] as i64,
        })
    }

    /// The taps of the window at `step` that fall on the image, and not on padding or past it.
    pub(super) fn inside(self, step: usize) -> Range<usize> {
        let start = step as i64 * self.stride - self.padding;
        let taps_before = |coordinate: i64| {
            ((coordinate - start + self.dilation - 1) / self.dilation).clamp(0, self.taps) as usize
        };
        taps_before(0)..taps_before(self.size)
    }

    /// Where a tap of the window at `step` falls, if that is on the image.
    pub(super) fn coordinate(self, step: usize, tap: usize) -> Option<usize> {
        let coordinate = step as i64 * self.stride - self.padding + tap as i64 * self.dilation;
        if 0 <= coordinate && coordinate < self.size { Some(coordinate as usize) } else { None }
    }
}

/// The four sizes of an image or a filter.
pub(super) fn four_sizes(layout: &Layout) -> [usize; 4] {
    [layout.size(0), layout.size(1), layout.size(2), layout.size(3)]
}

/// The coordinates of an index in a stack of images with this height and width.
pub(super) fn unravel(index: usize, height: usize, width: usize) -> (usize, usize, usize) {
    (index / width / height, index / width % height, index % width)
}
