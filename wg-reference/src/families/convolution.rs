//! Convolutions, each as a matrix product for each group.

use super::prelude::*;
use super::window::{Slide, four_sizes, unravel};

/// A row for each filter, times a column for each patch of the image. Padding is zeros.
pub(super) fn conv2d(node: &Node) -> Outcome {
    let input = node.operand("input").relabeled(node.word("inputLayout"), "nchw");
    let filter = node.operand("filter").relabeled(node.word("filterLayout"), "oihw");
    let result = Layout::of(node.result.shape()).relabeled(node.word("inputLayout"), "nchw");
    let [batch, channels, height, width] = four_sizes(&input.layout);
    let [features, group_channels, taps_down, taps_across] = four_sizes(&filter.layout);
    let [down, across] = Slide::both(node, [taps_down, taps_across], [height, width]);
    let (bias, groups) = (node.optional("bias"), node.size("groups"));
    let (pixels, depth) =
        (result.size(2) * result.size(3), group_channels * taps_down * taps_across);

    let mut output = Output::new(node.result)?;
    for group in 0..groups {
        let first_feature = group * (features / groups);
        let weights = |row, line: &mut [f64]| filter.read((first_feature + row) * depth, line);
        let patch = |column, line: &mut [f64]| {
            let (image, y, x) = unravel(column, result.size(2), result.size(3));
            let first_plane = image * channels + group * group_channels;
            for tap in 0..taps_down * taps_across {
                let at = down
                    .coordinate(y, tap / taps_across)
                    .zip(across.coordinate(x, tap % taps_across));
                for channel in 0..group_channels {
                    line[channel * taps_down * taps_across + tap] = match at {
                        Some((y, x)) => {
                            input.float(((first_plane + channel) * height + y) * width + x)
                        }
                        None => 0.0,
                    };
                }
            }
        };
        let rows = Lines { count: features / groups, read: &weights };
        let columns = Lines { count: batch * pixels, read: &patch };
        multiply(rows, columns, depth, &mut |row, column, sum| {
            let feature = first_feature + row;
            let index = (column / pixels * features + feature) * pixels + column % pixels;
            output.set(result.place(index), Float(sum + element_or(0.0, &bias, feature)));
        })?;
    }
    Ok(vec![output])
}

/// A row for each tap of each feature, times a column for each pixel of the input. Each product is
/// added where its tap falls on the result.
pub(super) fn conv_transpose2d(node: &Node) -> Outcome {
    let input = node.operand("input").relabeled(node.word("inputLayout"), "nhwc");
    let filter = node.operand("filter").relabeled(node.word("filterLayout"), "ohwi");
    let result = Layout::of(node.result.shape()).relabeled(node.word("inputLayout"), "nchw");
    let [batch, features, height, width] = four_sizes(&result);
    let [group_features, taps_down, taps_across, channels] = four_sizes(&filter.layout);
    let [down, across] = Slide::both(node, [taps_down, taps_across], [height, width]);
    let (bias, groups) = (node.optional("bias"), node.size("groups"));
    let (pixels, depth) = (input.size(1) * input.size(2), channels / groups);

    let mut sums: Vec<f64> = zeros(node.result.element_count() as u64)?;
    for group in 0..groups {
        let weights = |row, line: &mut [f64]| filter.read(row * channels + group * depth, line);
        let pixel = |column, line: &mut [f64]| input.read(column * channels + group * depth, line);
        let rows = Lines { count: group_features * taps_down * taps_across, read: &weights };
        let columns = Lines { count: batch * pixels, read: &pixel };
        multiply(rows, columns, depth, &mut |row, column, sum| {
            let (feature, tap_y, tap_x) = unravel(row, taps_down, taps_across);
            let (image, y, x) = unravel(column, input.size(1), input.size(2));
            if let (Some(y), Some(x)) = (down.coordinate(y, tap_y), across.coordinate(x, tap_x)) {
                let plane = image * features + group * group_features + feature;
                sums[(plane * height + y) * width + x] += sum;
            }
        })?;
    }
    let mut output = Output::new(node.result)?;
    for (index, sum) in sums.iter().enumerate() {
        let feature = index / (height * width) % features;
        output.set(result.place(index), Float(sum + element_or(0.0, &bias, feature)));
    }
    Ok(vec![output])
}
