//! Rewrites of pools, transposed convolutions and resampling.

use super::call::{Call, Refusal, Rewritten, Step, Term, step};
use super::writer::{Writer, past_a_limit};
use crate::model::DataType::{Float16, Float32, Int8, Int32, Uint8};
use crate::model::Number;
use crate::ops::Argument;

/// The most elements in a table that a rewrite works out.
const LONGEST_TABLE: i128 = 1 << 20;

/// Where a layout has the height and the width.
fn image_axes(layout: &str) -> [usize; 2] {
    ['h', 'w'].map(|letter| layout.chars().take_while(|&other| other != letter).count())
}

/// A shape of rank 4 that has this length along one axis.
fn along(axis: usize, length: i128) -> [i128; 4] {
    std::array::from_fn(|other| if other == axis { length } else { 1 })
}

fn result_size(call: &Call, axis: usize) -> Result<i128, Refusal> {
    let size = call.results[0].shape[axis].fixed().ok_or_else(Refusal::dynamic)?;
    if size <= LONGEST_TABLE { Ok(size) } else { Err(past_a_limit()) }
}

/// How a pool's window moves along one axis.
struct Sweep {
    axis: usize,
    /// For the whole of a dynamic size, the least that it can be.
    window: i128,
    stride: i128,
    dilation: i128,
    padding: [i128; 2],
}

impl Sweep {
    fn both(call: &Call) -> [Self; 2] {
        let (axes, padding) = (image_axes(call.word("layout")), call.ints("padding"));
        [0, 1].map(|i| Self {
            axis: axes[i],
            window: match call.optional_ints("windowDimensions") {
                Some(window) => window[i],
                None => call.input().ty.shape[axes[i]].bounds().least.max(1),
            },
            stride: call.ints("strides")[i],
            dilation: call.ints("dilations")[i],
            padding: [padding[2 * i], padding[2 * i + 1]],
        })
    }

    fn span(&self) -> i128 {
        (self.window - 1) * self.dilation + 1
    }

    /// How many elements of the window at `place` are in an input of this size.
    fn inside(&self, place: i128, size: i128) -> i128 {
        let start = place * self.stride - self.padding[0];
        let before = |end: i128| (end - start + self.dilation - 1).div_euclid(self.dilation);
        before(size).clamp(0, self.window) - before(0).clamp(0, self.window)
    }

    /// Whether every window has an element of the input and fits the padded input, or overhangs
    /// it only by rounding up.
    fn is_plain(&self, call: &Call) -> bool {
        let (size, [before, after]) = (&call.input().ty.shape[self.axis], self.padding);
        if before.max(after) >= self.window || self.dilation > size.bounds().least && before > 0 {
            return false;
        }
        match (size.fixed(), call.results[0].shape[self.axis].fixed()) {
            _ if call.word("outputShapeRounding") == "floor" => true,
            (Some(size), Some(count)) => {
                self.inside(count - 1, size) > 0 && self.span() <= before + size + after
            }
            _ => self.stride - 1 + after < self.span(),
        }
    }
}

pub(super) fn is_misread_pool(call: &Call) -> bool {
    let sweeps = Sweep::both(call);
    // rustnn turns a dilated average into a convolution, but only the simplest.
    let drops_dilations = call.op.name == "averagePool2d"
        && sweeps.iter().any(|sweep| sweep.dilation > 1)
        && (sweeps.iter().any(|sweep| sweep.padding != [0, 0])
            || call.word("outputShapeRounding") == "ceil"
            || call.optional_ints("windowDimensions").is_none());
    drops_dilations
        || call.optional_ints("outputSizes").is_some()
        || !sweeps.iter().all(|sweep| sweep.is_plain(call))
}

/// Pads with what does not change a window's result, so that the pool needs no padding or rounding.
/// An average is then corrected for the padding, and a window with nothing else gives 0.
pub(super) fn pad_then_pool(w: &mut Writer, call: &Call) -> Rewritten {
    let (input, sweeps) = (call.input(), Sweep::both(call));
    let (mut before, mut after, mut counts) = ([0; 4], [0; 4], Vec::new());
    for sweep in &sweeps {
        let (size, places) = (input.size(sweep.axis)?, result_size(call, sweep.axis)?);
        let reach = (places - 1) * sweep.stride + sweep.span() - sweep.padding[0];
        (before[sweep.axis], after[sweep.axis]) = (sweep.padding[0], (reach - size).max(0));
        counts.push(Vec::from_iter((0..places).map(|place| sweep.inside(place, size))));
    }
    let neutral = if call.op.name == "maxPool2d" { f64::NEG_INFINITY } else { 0.0 };
    let pad = step("pad", [input]).with_sizes("beginningPadding", before);
    let neutral = Number::Float(neutral).cast(input.data_type()).to_json();
    let padded = w.put(pad.with_sizes("endingPadding", after).with("value", neutral))?;
    let mut last = step(call.op.name, [&padded])
        .with_sizes("windowDimensions", sweeps.iter().map(|sweep| sweep.window))
        .with_sizes("strides", sweeps.iter().map(|sweep| sweep.stride))
        .with_sizes("dilations", sweeps.iter().map(|sweep| sweep.dilation))
        .with("layout", call.word("layout"));
    for (sweep, counts) in sweeps.iter().zip(counts) {
        let shape = along(sweep.axis, counts.len() as i128);
        if call.op.name == "averagePool2d" && counts.iter().any(|&count| count < sweep.window) {
            let factor = |count: i128| Number::Float(sweep.window as f64 / count.max(1) as f64);
            let factors = w.constant(input.data_type(), &shape, counts.into_iter().map(factor))?;
            last = step("mul", [&w.put(last)?, &factors]);
        } else if call.op.name == "maxPool2d" && counts.contains(&0) {
            let is_inside = counts.into_iter().map(|count| Number::Integer(count.min(1)));
            let (mask, zero) =
                (w.constant(Uint8, &shape, is_inside)?, w.zeros(input.data_type(), &[])?);
            last = step("where", [&mask, &w.put(last)?, &zero]);
        }
    }
    last.last()
}

pub(super) fn is_integer_maximum_of_all(call: &Call) -> bool {
    let is_whole = |sweep: &Sweep| {
        let size = call.input().ty.shape[sweep.axis].fixed();
        let covers = call.optional_ints("windowDimensions").is_none() || size == Some(sweep.window);
        covers && sweep.padding == [0, 0] && sweep.dilation == 1
    };
    match call.op.name {
        _ if call.is_on(&[Float32, Float16]) => false,
        "globalMaxPool" => true,
        _ => !call.is_on(&[Int8, Uint8]) && Sweep::both(call).iter().all(is_whole),
    }
}

pub(super) fn reduce_the_image(_: &mut Writer, call: &Call) -> Rewritten {
    let axes = image_axes(call.word("layout"));
    step("reduceMax", [call.input()]).with("axes", axes).with("keepDimensions", true).last()
}

pub(super) fn output_padding(_: &mut Writer, call: &Call) -> Rewritten {
    let (filter, mut extra) = (&call.operands[1].term, [0; 2]);
    let [axes, filter_axes] = ["inputLayout", "filterLayout"].map(|key| image_axes(call.word(key)));
    for (i, extra) in extra.iter_mut().enumerate() {
        let spread = (call.input().size(axes[i])? - 1) * call.ints("strides")[i];
        let span = (filter.size(filter_axes[i])? - 1) * call.ints("dilations")[i] + 1;
        let padding: i128 = call.ints("padding")[2 * i..][..2].iter().sum();
        *extra = call.ints("outputSizes")[i] - (spread + span - padding);
    }
    call.again().without("outputSizes").with_sizes("outputPadding", extra).last()
}

/// Corners and centres give the same elements only when each is repeated a whole number of times.
pub(super) fn is_uneven_nearest(call: &Call) -> bool {
    let is_whole = |(i, axis): (usize, usize)| {
        let sizes = [&call.input().ty, &call.results[0]].map(|ty| ty.shape[axis].fixed());
        match (sizes, call.optional_ints("sizes"), call.argument("scales")) {
            ([Some(from), Some(to)], ..) => to % from == 0,
            (_, Some(_), _) => false,
            (_, None, Argument::Scales(scales)) => scales.get(i).is_none_or(|it| it.fract() == 0.0),
            _ => true,
        }
    };
    call.word("mode") != "linear" && !call.axes("axes").into_iter().enumerate().all(is_whole)
}

pub(super) fn gather_the_nearest(w: &mut Writer, call: &Call) -> Rewritten {
    let gather = |w: &mut Writer, value: &Term, axis: usize| -> Result<Step, Refusal> {
        let (from, to) = (value.size(axis)?, result_size(call, axis)?);
        // The centre of each new element, in steps of 1 / (2 * to) of an old one.
        let centres = (0..to).map(|index| (2 * index + 1) * from);
        if centres.clone().any(|centre| centre % (2 * to) == 0) {
            let lacks = "a new element midway between two old ones, of which the specification \
                         takes the first and Chromium the second";
            return Err(Refusal::new(lacks, "pick the elements with `slice` or `gather`"));
        }
        let nearest = centres.map(|centre| Number::Integer(centre / (2 * to)));
        Ok(step("gather", [value, &w.constant(Int32, &[to], nearest)?]).with("axis", axis))
    };
    let axes = call.axes("axes");
    let half_done = gather(w, call.input(), axes[0])?;
    let half_done = w.put(half_done)?;
    gather(w, &half_done, axes[1])?.last()
}

pub(super) fn is_linear_across_images(call: &Call) -> bool {
    call.word("mode") == "linear" && !matches!(call.axes("axes")[..], [1 | 3, 2] | [2, 1 | 3])
}

pub(super) fn interpolate_last(w: &mut Writer, call: &Call) -> Rewritten {
    let axes = call.axes("axes");
    let order = Vec::from_iter((0..4).filter(|axis| !axes.contains(axis)).chain(axes.clone()));
    let back = (0..4).map(|axis| order.iter().take_while(|&&other| other != axis).count());
    let moved =
        |_: &str, term: &Term| w.put(step("transpose", [term]).with("permutation", &*order));
    let resampled = call.on_other_operands(moved)?.with("axes", [2, 3]);
    step("transpose", [&w.put(resampled)?]).with("permutation", Vec::from_iter(back)).last()
}
