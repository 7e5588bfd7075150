//! Normalization: `(x - mean) / sqrt(variance + epsilon) * scale + bias`.

use super::prelude::*;

pub(super) fn batch_normalization(node: &Node) -> Outcome {
    let (mean, variance) = (node.operand("mean"), node.operand("variance"));
    let mut others = Vec::from_iter(0..node.result.shape().len());
    others.remove(node.size("axis"));
    let given = |feature, _: &Lane| (mean.float(feature), variance.float(feature));
    normalize(node, &others, &given, &|feature, _| feature)
}

pub(super) fn instance_normalization(node: &Node) -> Outcome {
    let (image, channel) = if node.word("layout") == "nchw" { ([2, 3], 1) } else { ([1, 2], 3) };
    let channels = node.result.shape()[channel];
    normalize(node, &image, &mean_and_variance, &|lane, _| lane % channels)
}

pub(super) fn layer_normalization(node: &Node) -> Outcome {
    normalize(node, &node.sizes("axes"), &mean_and_variance, &|_, index| index)
}

fn mean_and_variance(_: usize, lane: &Lane) -> (f64, f64) {
    let mean = lane.mean();
    (mean.float(), lane.sum_of(&|x| (x - mean) * (x - mean)).float() / lane.len as f64)
}

/// `feature` says which `scale` and `bias` go with a lane's number and an index in that lane.
fn normalize(
    node: &Node,
    axes: &[usize],
    statistics: &dyn Fn(usize, &Lane) -> (f64, f64),
    feature: &dyn Fn(usize, usize) -> usize,
) -> Outcome {
    let (scale, bias) = (node.optional("scale"), node.optional("bias"));
    let epsilon = node.float("epsilon");
    map_lanes(node, axes, &|number, lane, store| {
        let (mean, variance) = statistics(number, lane);
        let deviation = (variance + epsilon).sqrt();
        for index in 0..lane.len {
            let (x, feature) = (lane.get(index).float(), feature(number, index));
            let scaled = (x - mean) / deviation * element_or(1.0, &scale, feature);
            store(index, Float(scaled + element_or(0.0, &bias, feature)));
        }
    })
}
