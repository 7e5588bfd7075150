//! Operators that join tensors, cut them, or add a border.

use super::prelude::*;
use crate::diagnostic::limits::MAX_TENSOR_COUNT;
use crate::diagnostic::{count, list};
use crate::ops::bind::check_result_count;
use crate::ops::call::Axis;
use crate::ops::hints::with_layer;
use crate::ops::respell::written_sizes;
use crate::source::Part;

const PER_AXIS: Kind = Kind::List(Length::PerAxis, 0);

pub(super) const OPS: &[Op] = &[
    op("concat", "Joins tensors along an axis. Their other sizes are equal.")
        .operands(&[operand("inputs", ANY).min_rank(1).count(Count::OneOrMore)])
        .params(&[required("axis", Kind::Axis)])
        .known_as(&["cat", "concatenate"])
        .result(concat),
    op("split", "Cuts along an axis, giving one result for each part.")
        .operands(&[operand("input", ANY).min_rank(1)])
        .params(&[
            param("splits", Kind::Splits, Preset::ResultCount).known_as(&[
                "split",
                "chunks",
                "sections",
                "numoutputs",
                "shape",
                "size",
                "sizes",
            ]),
            param("axis", Kind::Axis, Preset::Int(0)),
        ])
        .known_as(&["chunk"])
        .results(&["outputs"], split),
    op("slice", "A window of each axis. `sizes` is its length before striding.")
        .operands(ANY_INPUT)
        .params(&[
            required("starts", PER_AXIS),
            required("sizes", Kind::Sizes(Length::PerAxis)),
            param("strides", Kind::List(Length::PerAxis, 1), Preset::Ones)
                .or_empty()
                .known_as(&["step", "steps"]),
        ])
        .known_as(&["narrow", "stridedslice"])
        .or_form(&SLICE_BY_ENDS)
        .result(slice),
    op("pad", "Adds a border to each axis.")
        .operands(ANY_INPUT)
        .params(&[
            required("beginningPadding", PER_AXIS)
                .alias("beginning_padding")
                .known_as(&["pad", "pads"]),
            required("endingPadding", PER_AXIS).alias("ending_padding"),
            choice("mode", &["constant", "edge", "reflection"]).words_known_as(&[
                ("reflect", "reflection"),
                ("replicate", "edge"),
                ("zeros", "constant"),
            ]),
            element("value", Number::Integer(0))
                .known_as(&["constantvalue"])
                .used_if(|call| call.word("mode") == "constant"),
        ])
        .result(pad),
];

const SLICE_BY_ENDS: Op = op("slice", "ONNX's form, with an item in each list for each of `axes`.")
    .operands(ANY_INPUT)
    .params(&[
        required("starts", Kind::Positions),
        required("ends", Kind::Positions).respelled_by_rule(),
        axes_from(0).respelled_by_rule(),
        optional("strides", Kind::List(Length::Any, 1), "all 1").misread_alias("steps").or_empty(),
    ])
    .result(slice_by_ends);

fn concat(call: &mut Call) -> Outcome {
    let (first, along) = (call.input(), call.axis("axis"));
    let mut shape = first.shape().to_vec();
    for (_, next) in &call.operands[1..] {
        for (axis, size) in shape.iter_mut().enumerate() {
            *size = match axis == along {
                true => &*size + &next.shape()[axis],
                false => {
                    call.same_size(first.axis(axis), next.axis(axis), "sizes off the joined axis")?
                }
            };
        }
    }
    Ok(first.reshaped(shape))
}

fn split(call: &mut Call) -> Outcome<Vec<TensorType>> {
    let input = call.input();
    let axis = input.axis(call.axis("axis"));
    let error = |code, message: String| call.option_error(code, "splits", message);
    let count = match call.argument("splits") {
        Argument::Ints(sizes) => sizes.len() as i128,
        _ => call.int("splits"),
    };
    if !(1..=MAX_TENSOR_COUNT as i128).contains(&count) {
        let message = format!("there must be from 1 to {MAX_TENSOR_COUNT} parts, not {count}");
        return Err(error(Code::InvalidOption, message));
    }
    // The driver would too, but only after thousands of types might have been made.
    check_result_count(call.site, count as usize)?;
    let parts = match call.argument("splits") {
        Argument::Ints(sizes) => {
            let total = Size::Fixed(sizes.iter().sum());
            call.unify(axis.size, &total, |code| {
                error(code, format!("the parts add up to {total}, but {input}"))
                    .advise(format_args!("they must add up to {axis}"))
            })?;
            sizes.iter().map(|&size| Size::Fixed(size)).collect()
        }
        _ => {
            call.require_multiple(axis.size, &Size::Fixed(count), || {
                let message = format!("{axis} does not divide into {count} equal parts: {input}");
                error(Code::ShapeMismatch, message).advise("give their sizes: `splits=[...]`")
            })?;
            vec![axis.size.floor_div(count); count as usize]
        }
    };
    let part = |size| {
        let mut shape = input.shape().to_vec();
        shape[axis.index] = size;
        input.reshaped(shape)
    };
    Ok(parts.into_iter().map(part).collect())
}

fn slice(call: &mut Call) -> Outcome {
    let input = call.input();
    let mut shape = Vec::with_capacity(input.rank());
    for (index, (size, &start)) in call.sizes("sizes").iter().zip(call.ints("starts")).enumerate() {
        let (axis, end) = (input.axis(index), size + start);
        call.require_at_most(&end, axis.size, || {
            let message = format!("the slice ends at {end}, past {axis}: {input}");
            call.error(Code::ShapeMismatch, message).advise(format_args!(
                "the start ({start}) plus the size ({size}) can be at most {}; `sizes` are lengths, not ends",
                axis.size
            ))
        })?;
        shape.push(size.ceil_div(call.ints("strides")[index]));
    }
    Ok(input.reshaped(shape))
}

fn slice_by_ends(call: &mut Call) -> Outcome {
    let input = call.input();
    let axes = call.axes("axes");
    for name in ["starts", "ends", "strides"] {
        if let Some(items) = call.optional_ints(name).filter(|items| items.len() != axes.len()) {
            let (key, found) = (call.key(name).unwrap_or(name), count(items.len(), "item"));
            let message = format!("`{key}` has {found}, but the axes are {}: {input}", list(&axes));
            return Err(call.option_error(Code::InvalidOption, name, message));
        }
    }
    let (mut starts, mut strides) = (vec![0; input.rank()], vec![1; input.rank()]);
    let mut sizes = input.shape().to_vec();
    for (item, &axis) in axes.iter().enumerate() {
        let start = position(call, "starts", item, input.axis(axis))?;
        let end = position(call, "ends", item, input.axis(axis))?;
        if end <= start {
            let message =
                format!("the slice from {start} to {end} is empty, which no tensor can be");
            return Err(call.site.error(Code::InvalidOption, Part::Item("ends", item), message));
        }
        (starts[axis], sizes[axis]) = (start as u32, Size::Fixed(end - start));
        strides[axis] = call.optional_ints("strides").map_or(1, |strides| strides[item] as u32);
    }
    let shape = sizes.iter().zip(&strides).map(|(size, &stride)| size.ceil_div(stride.into()));
    let result = input.reshaped(shape);
    call.edits.extend([
        Edit::Remove("ends"),
        Edit::Remove("axes"),
        Edit::Set("starts", starts.into()),
    ]);
    call.edits.push(Edit::Set("sizes", written_sizes(&sizes)));
    call.edits.push(match call.is_given("strides") {
        true => Edit::Set("strides", strides.into()),
        false => Edit::Remove("steps"),
    });
    Ok(result)
}

/// One start or end. ONNX counts a negative one from the end and cuts a large one short.
fn position(call: &Call, key: &'static str, item: usize, axis: Axis) -> Outcome<i128> {
    let position = call.ints(key)[item];
    let error = |code, why: &str| {
        let message = format!("`{key}` has {position}, {why}: {}", axis.tensor);
        let error = call.site.error(code, Part::Item(key, item), message);
        match axis.size.fixed() {
            Some(size) if position < 0 => {
                error.advise(format_args!("write {}", (size + position).max(0)))
            }
            Some(size) => error.advise(format_args!("{axis} ends at {size}")),
            None => error.advise(format_args!("{axis} is dynamic, so write `sizes`, which can be")),
        }
    };
    if position < 0 {
        let error = error(Code::InvalidOption, "but WebNN does not count from the end");
        return Err(with_layer(error, "slice", "counts from the end"));
    }
    call.require_at_most(&Size::Fixed(position), axis.size, || {
        error(Code::ShapeMismatch, "which is past the end")
    })?;
    Ok(position)
}

fn pad(call: &mut Call) -> Outcome {
    let input = call.input();
    let mut shape = input.shape().to_vec();
    for side in ["beginningPadding", "endingPadding"] {
        for (index, &padding) in call.ints(side).iter().enumerate() {
            let axis = input.axis(index);
            if call.word("mode") == "reflection" {
                call.require_at_most(&Size::Fixed(padding + 1), axis.size, || {
                    let message =
                        format!("a reflection of {padding} needs more than {axis}: {input}");
                    let error = call.option_error(Code::ShapeMismatch, side, message);
                    error.advise("a reflection is shorter than the axis that it mirrors")
                })?;
            }
            shape[index] = &shape[index] + padding;
        }
    }
    Ok(input.reshaped(shape))
}
