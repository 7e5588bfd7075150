//! Pooling and resampling.

use super::prelude::*;
use super::slicing::by_coordinates;
use super::window::{Slide, four_sizes, unravel};

pub(super) fn average_pool2d(node: &Node) -> Outcome {
    pool(node, &|window| window.mean())
}

pub(super) fn l2_pool2d(node: &Node) -> Outcome {
    pool(node, &|window| window.l2_norm())
}

pub(super) fn max_pool2d(node: &Node) -> Outcome {
    pool(node, &|window| node.extreme(window.max()))
}

/// A window has only the elements of the image: padding is never counted.
fn pool(node: &Node, summary: &dyn Fn(&Lane) -> Wide) -> Outcome {
    let input = node.operand("input").relabeled(node.word("layout"), "nchw");
    let result = Layout::of(node.result.shape()).relabeled(node.word("layout"), "nchw");
    let ([_, _, height, width], taps) = (four_sizes(&input.layout), node.sizes("windowDimensions"));
    let [down, across] = Slide::both(node, [taps[0], taps[1]], [height, width]);
    let mut output = Output::new(node.result)?;
    for index in 0..node.result.element_count() {
        let (plane, y, x) = unravel(index, result.size(2), result.size(3));
        let (rows, columns) = (down.inside(y), across.inside(x));
        let row_length = columns.len();
        let element = |tap| {
            let y = down.coordinate(y, rows.start + tap / row_length).expect(INSIDE);
            let x = across.coordinate(x, columns.start + tap % row_length).expect(INSIDE);
            input.get((plane * height + y) * width + x)
        };
        match rows.len() * row_length {
            0 => node.meet(OpenRule::EmptyWindow),
            len => output.set(result.place(index), summary(&Lane { len, element: &element })),
        }
    }
    Ok(vec![output])
}

const INSIDE: &str = "the tap falls on the image";

pub(super) fn resample2d(node: &Node) -> Outcome {
    if node.word("mode") == "linear" {
        return interpolate(node);
    }
    let (from, to) = (node.value("input").shape(), node.result.shape());
    by_coordinates(node, 0, &|axis, at| Some(Source::of(at, from[axis], to[axis]).nearest()))
}

fn interpolate(node: &Node) -> Outcome {
    let axes = node.sizes("axes");
    let input = node.operand("input").ending_in(&axes);
    let result = Layout::of(node.result.shape()).ending_in(&axes);
    let ([_, _, height, width], mut output) =
        (four_sizes(&input.layout), Output::new(node.result)?);
    for index in 0..node.result.element_count() {
        let (plane, y, x) = unravel(index, result.size(2), result.size(3));
        let (y, x) = (Source::of(y, height, result.size(2)), Source::of(x, width, result.size(3)));
        let sum = y.blend(&|y| x.blend(&|x| input.get((plane * height + y) * width + x).float()));
        // With one division, at the end, a tie between integers is exact.
        let mut value = sum / (y.denominator as f64 * x.denominator as f64);
        if input.data_type.integer_range().is_some() && value != value.round_ties_even() {
            node.meet(OpenRule::IntegerInterpolation);
            value = value.round_ties_even();
        }
        output.set(result.place(index), Float(value));
    }
    Ok(vec![output])
}

/// The coordinate in the input of one in the result, as an exact fraction.
struct Source {
    whole: usize,
    remainder: u64,
    denominator: u64,
}

impl Source {
    /// `(at + 0.5) * from / to - 0.5`, clamped to the input.
    fn of(at: usize, from: usize, to: usize) -> Self {
        let (at, from, to) = (at as u64, from as u64, to as u64);
        let denominator = 2 * to;
        let numerator = ((2 * at + 1) * from).saturating_sub(to).min((from - 1) * denominator);
        Self {
            whole: (numerator / denominator) as usize,
            remainder: numerator % denominator,
            denominator,
        }
    }

    /// Midway, it is the lower one.
    fn nearest(&self) -> usize {
        self.whole + usize::from(2 * self.remainder > self.denominator)
    }

    /// What lies between the elements on either side, times the denominator.
    fn blend(&self, element: &dyn Fn(usize) -> f64) -> f64 {
        let (below, above) = (self.whole, self.whole + usize::from(self.remainder > 0));
        element(below) * (self.denominator - self.remainder) as f64
            + element(above) * self.remainder as f64
    }
}
